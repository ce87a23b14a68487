"""The sets of cards with which the dealer ends, and in how many orders each can be drawn."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from bjodds.cards import ACE, RANKS, TEN
from bjodds.engine import Array
from bjodds.engine.lattice import lattice_of
from bjodds.engine.paths import Paths, Starts, walk
from bjodds.plays import HIT, STAND

# Outcomes 0 to 4 are the totals 17 to 21. DEALT is the upcard and nothing more, so it is the sum
# of all outcomes, and a bust is what the others leave of it.
NATURAL, DEALT = 5, 6
OUTCOMES = 7


class Block(NamedTuple):
    """Neighbouring sets that have one outcome and serve much the same upcards."""

    sets: slice
    outcome: int
    upcards: Array  # [upcard]: whether any of the sets starts with it.


class Dealer(NamedTuple):
    cards: Array  # [set, rank], the upcard included
    ways: Array  # [set, upcard]
    outcome: Array  # [set]
    block: Array  # [set], ascending

    def where(self, kept: Array) -> "Dealer":
        return Dealer(*(column[kept] for column in self))

    def blocks(self) -> list[Block]:
        edges = [0, *(np.flatnonzero(np.diff(self.block)) + 1).tolist(), len(self.block)]
        served = np.add.reduceat(self.ways, edges[:-1]) > 0
        return [
            Block(slice(start, stop), int(self.outcome[start]), upcards)
            for start, stop, upcards in zip(edges, edges[1:], served)
        ]


@cache
def dealer_paths(hit_soft_17: bool) -> Paths:
    """The dealer is one more player, who starts from the upcard and has no choice."""
    lattice = lattice_of(())
    hits = (lattice.total < 17) | ((lattice.total == 17) & lattice.soft & hit_soft_17)
    policy = np.where(hits, HIT, STAND)[None, :, None].repeat(10, axis=2)
    starts = Starts(lattice.after[0], np.zeros(10, int), np.eye(10, dtype=int))
    return walk(lattice, policy, np.zeros(1, int), starts)


@lru_cache(maxsize=64)
def dealer_of(hit_soft_17: bool, upcards: tuple[int, ...] = RANKS) -> Dealer:
    lattice, paths = lattice_of(()), dealer_paths(hit_soft_17)
    ways = (paths.taking(STAND) + paths.started)[:, [card - 1 for card in upcards]]
    hands, ways = paths.hand[ways.any(axis=1)], ways[ways.any(axis=1)]
    outcome = np.where(lattice.size[hands] == 1, DEALT, lattice.total[hands] - 17)
    outcome[hands == lattice.index((ACE, TEN))] = NATURAL
    # Split hands run long against a high upcard, which needs few of the sets: keep those apart.
    high = ways[:, [card >= 7 or card == ACE for card in upcards]].any(axis=1)
    block = 2 * outcome + (high & (outcome < NATURAL))
    order = np.argsort(block, kind="stable")
    return Dealer(lattice.cards[hands], ways, outcome, block).where(order)


def unfinished_draws(hit_soft_17: bool, upcard: int) -> set[int]:
    """The keys of the multisets after which the dealer, with this upcard, must draw again."""
    lattice, paths = lattice_of(()), dealer_paths(hit_soft_17)
    hands = paths.hand[paths.taking(HIT)[:, upcard - 1] > 0]
    return set((lattice.keys[hands] - lattice.keys[lattice.index((upcard,))]).tolist())
