"""The dealer's sets as the kernel wants them: in blocks, each with one outcome and few starts."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bjodds.cards.ranks import ACE, RANKS
from bjodds.cards.shoe import Shoe
from bjodds.engine.hands.dealer import Dealer, Start, final_sets, stiff_hands
from bjodds.engine.hands.lattice import lattice_of
from bjodds.engine.hands.multisets import (
    CARD_KEYS,
    LOW_RANKS,
    LOW_RANKS_IN_A_SMALL_SHOE,
    Multisets,
    Part,
    distinct,
    unpack,
)
from bjodds.engine.hands.outcomes import DEALT
from bjodds.support.arrays import Array

# Split hands run long only against a strong start, which needs few of the dealer's sets. So the
# starts fall in groups, and work is skipped a group at a time.
_WEAK, _AN_ACE, _STRONG = GROUPS = range(3)
_LARGE_SHOE = 78  # A smaller one deals too few of the ace's sets to give them their own blocks.


class Block(NamedTuple):
    """Neighbouring sets that have one outcome and serve much the same starts."""

    sets: slice
    outcome: int  # The one after the dealer's last is a stiff hand and then a bust.


class Columns(NamedTuple):
    """The sets, in classes that agree in their low ranks, or in their high ones."""

    of_set: Array  # [set]
    cards: Array  # [column, rank]
    busted_by: Array  # The last columns are stiff hands that bust: the lowest card that does it.


class Blocks(NamedTuple):
    """Within a block, the sets with fewer aces come first."""

    sets: Multisets
    ways: Array  # [set, start]
    first_set: Array  # [block], and then the number of sets.
    outcome: Array  # [block]
    serves: Array  # [block, start]
    group: Array  # [start]
    halves: tuple[Columns, ...]  # As `Multisets.halves`.

    @property
    def blocks(self) -> list[Block]:
        bounds = pairwise(self.first_set.tolist())
        return [
            Block(slice(*sets), outcome) for sets, outcome in zip(bounds, self.outcome.tolist())
        ]

    def within(self, shoe: Shoe) -> "Blocks":
        """Without the sets that the shoe cannot deal."""
        kept = self.sets.within(shoe)
        if kept.all():
            return self
        first_set = np.append(0, kept.cumsum())[self.first_set]
        left = np.flatnonzero(np.diff(first_set))
        return Blocks(
            self.sets.subset(kept),
            self.ways.compress(kept, 0),
            np.append(first_set[left], first_set[-1]),
            self.outcome[left],
            self.serves[left],
            self.group,
            tuple(half._replace(of_set=half.of_set[kept]) for half in self.halves),
        )


def blocks_for(dealer: Dealer, shoe: Shoe, *, stiffs: bool) -> Blocks:
    return _blocks(dealer, stiffs, _is_large(shoe)).within(shoe)


def halves_for(hands: Multisets, shoe: Shoe) -> list[Part]:
    """Cut at the same rank as the dealer's sets are."""
    halves = hands.halves if _is_large(shoe) else hands.halves_in_a_small_shoe
    return [half.within(shoe) for half in halves]


def in_groups(starts: tuple[Start, ...]) -> tuple[Start, ...]:
    """Their quickest order, in which the starts that a block serves are neighbours."""
    return tuple(sorted(starts, key=lambda start: _group(start, large=True)))


def _is_large(shoe: Shoe) -> bool:
    return shoe.infinite or shoe.size > _LARGE_SHOE


def _group(start: Start, large: bool) -> int:
    if ACE in start.shown:
        return _AN_ACE if large else _STRONG
    total = sum(start.shown)
    return _STRONG if total >= 7 and not 12 <= total <= 16 else _WEAK


@lru_cache(maxsize=256)
def _blocks(dealer: Dealer, stiffs: bool, large: bool) -> Blocks:
    keys, outcome, ways = final_sets(dealer)
    if stiffs:
        hands = stiff_hands(dealer)
        keys = np.concatenate([keys, lattice_of(()).keys[hands]])
        outcome = np.concatenate([outcome, np.full(len(hands), dealer.outcomes)])
        ways = np.concatenate([ways, dealer.ways_to(hands)])
    group = np.array([_group(start, large) for start in dealer.starts], np.int8)
    strongest = ((ways > 0) * group).max(axis=1)
    block = len(GROUPS) * outcome + strongest * (outcome != DEALT)
    order = np.lexsort((keys % CARD_KEYS[1], block))
    keys, outcome, ways = keys[order], outcome[order], ways[order]
    firsts = np.flatnonzero(np.diff(block[order], prepend=-1))
    is_stiff = outcome == dealer.outcomes
    sets = Multisets(unpack(keys), unnamed=is_stiff)
    serves = np.logical_or.reduceat(ways > 0, firsts, axis=0)
    low_ranks = LOW_RANKS if large else LOW_RANKS_IN_A_SMALL_SHOE
    halves = _halves(keys, np.where(is_stiff, 22 - sets.cards @ RANKS, 0), low_ranks)
    return Blocks(sets, ways, np.append(firsts, len(keys)), outcome[firsts], serves, group, halves)


def _halves(keys: Array, busted_by: Array, low_ranks: int) -> tuple[Columns, Columns]:
    """Every card that can bust the dealer is a high rank, so its chance goes with that half."""
    low_keys = keys % CARD_KEYS[low_ranks]
    lows, low = distinct(low_keys)
    # The high ranks move down, which makes room to order their parts by `busted_by` first.
    highs, high = distinct(keys // CARD_KEYS[low_ranks] + busted_by * CARD_KEYS[-1])
    busts, highs = np.divmod(highs, CARD_KEYS[-1])
    return (
        Columns(low, unpack(lows), busts[:0]),
        Columns(high, unpack(highs * CARD_KEYS[low_ranks]), busts[busts > 0]),
    )
