"""The sets of cards with which the dealer ends, and in how many orders each can be drawn."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from bjodds.cards import ACE, RANKS, TEN
from bjodds.engine import Array
from bjodds.engine.lattice import lattice_of
from bjodds.engine.multisets import Multisets
from bjodds.engine.paths import Paths, Starts, walk
from bjodds.plays import HIT, STAND
from bjodds.shoe import Shoe

# Outcomes 0 to 4 are the totals 17 to 21. DEALT is the upcard and nothing more, so it is the sum
# of all outcomes, and a bust is what the others leave of it.
NATURAL, DEALT = 5, 6
OUTCOMES = 7


class Block(NamedTuple):
    """Neighbouring sets that have one outcome and serve much the same upcards."""

    sets: slice
    outcome: int
    upcards: Array  # [upcard]: whether any of the sets starts with it.


class Dealer:
    def __init__(self, cards: Array, ways: Array, outcome: Array, upcards: tuple[int, ...]) -> None:
        # A low upcard needs most of the sets, an ace fewer, and a high one fewest. Sets are kept
        # in that order, so that work can be skipped a block at a time.
        card = np.array(upcards)
        self._kinds = [(card > ACE) & (card < 7), card == ACE, card >= 7]
        kind = np.maximum(ways @ self._kinds[1] > 0, 2 * (ways @ self._kinds[2] > 0))
        block = 3 * outcome + kind * (outcome < NATURAL)
        order = np.argsort(block, kind="stable")
        self.upcards, self.sets = upcards, Multisets(cards[order])
        self.ways, self.outcome = ways[order], outcome[order]  # [set, upcard], [set]
        starts = np.flatnonzero(np.diff(block[order], prepend=-1)).tolist()
        served = np.add.reduceat(self.ways, starts) > 0
        self.blocks = [
            Block(slice(start, stop), int(self.outcome[start]), serves)
            for start, stop, serves in zip(starts, [*starts[1:], None], served)
        ]

    def within(self, shoe: Shoe) -> "Dealer":
        kept = self.sets.within(shoe) | (self.outcome == DEALT)
        if kept.all():
            return self
        return Dealer(self.sets.cards[kept], self.ways[kept], self.outcome[kept], self.upcards)

    def kinds_needed(self, wanted: Array) -> Array:
        """[row]: the first kind of set that `wanted[row, upcard]` calls for; 3 for none."""
        kinds = wanted.astype(np.float32) @ np.array(self._kinds, np.float32).T > 0
        return np.select(list(kinds.T), range(3), 3)


def dealer_hits(hit_soft_17: bool) -> Array:
    """[hand]"""
    lattice = lattice_of(())
    hits: Array = (lattice.total < 17) | ((lattice.total == 17) & lattice.soft & hit_soft_17)
    return hits


@cache
def dealer_paths(hit_soft_17: bool) -> Paths:
    """The dealer is one more player, who starts from the upcard and has no choice."""
    lattice = lattice_of(())
    policy = np.where(dealer_hits(hit_soft_17), HIT, STAND)[None, :, None].repeat(10, axis=2)
    starts = Starts(lattice.after[0], np.zeros(10, int), np.eye(10, dtype=int))
    return walk(lattice, policy, np.zeros(1, int), starts)


@lru_cache(maxsize=64)
def dealer_of(hit_soft_17: bool, upcards: tuple[int, ...] = RANKS) -> Dealer:
    lattice, paths = lattice_of(()), dealer_paths(hit_soft_17)
    ways = (paths.taking(STAND) + paths.started)[:, [card - 1 for card in upcards]]
    hands, ways = paths.hand[ways.any(axis=1)], ways[ways.any(axis=1)]
    outcome = np.where(lattice.size[hands] == 1, DEALT, lattice.total[hands] - 17)
    outcome[hands == lattice.index((ACE, TEN))] = NATURAL
    return Dealer(lattice.cards[hands], ways, outcome, upcards)


@cache
def unfinished_draws(hit_soft_17: bool, upcard: int) -> Array:
    """The keys of the multisets after which the dealer, with this upcard, must draw again."""
    lattice, paths = lattice_of(()), dealer_paths(hit_soft_17)
    hands = paths.hand[paths.taking(HIT)[:, upcard - 1] > 0]
    draws: Array = lattice.keys[hands] - lattice.keys[lattice.index((upcard,))]
    return draws
