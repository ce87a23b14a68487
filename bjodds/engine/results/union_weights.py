"""The weight of any two split hands with each of the dealer's outcomes, in floats.

Two hands meet the dealer by their union, and a split has up to 100,000 unions. That is too many for
the kernel, but unions fill a grid. Each has a low part (its aces, and its pair cards or else its
twos) and a high part (the rest), and g is a product of a factor for each part and one for the
number of cards. So all the unions whose high parts have one size take one matrix product:

    weight[high, low] = sum over the dealer's sets d of  factor[high, d] * factor[d, low]

A count ties the ranks together in another way, so a shoe at a count cannot be weighed here.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bjodds.cards.ranks import RANKS
from bjodds.engine.chances.measures import LONGEST, Measure, OtherHands
from bjodds.engine.hands.dealer import Dealer, final_sets
from bjodds.engine.hands.multisets import distinct, part_of, unpack
from bjodds.engine.hands.outcomes import DEALT, NATURAL
from bjodds.engine.hands.unions import only
from bjodds.support.arrays import Array

_PIPS_IN_A_BLOCK = 2  # High parts with about this much room share a product, which saves calls.


class _Parts(NamedTuple):
    """The low or the high parts of the unions of some hands."""

    keys: Array  # [part]
    single: Array  # [hand]: the place of its own part, among those of single hands.
    union: Array  # [single, single]: a place in `keys`.

    @classmethod
    def of(cls, keys: Array) -> "_Parts":
        singles, single = distinct(keys)
        unions, union = distinct(singles[:, None] + singles)
        return cls(unions, single, union)

    def in_order(self, rank: Array) -> "_Parts":
        """From the lowest `rank[part]` to the highest."""
        order = rank.argsort(kind="stable")
        return _Parts(self.keys[order], self.single, order.argsort()[self.union])

    def most(self, amounts: Array) -> Array:
        """[part]: the largest sum of `amounts[hand]` for two hands whose union has it."""
        of_single, of_union = np.zeros(len(self.union), int), np.zeros(len(self.keys), int)
        np.maximum.at(of_single, self.single, amounts)
        np.maximum.at(of_union, self.union.ravel(), (of_single[:, None] + of_single).ravel())
        return of_union

    def by_hands(self, by_singles: Array) -> Array:
        """[hand, hand], from [single, single]."""
        return by_singles.take(self.single, 1).take(self.single, 0)


class _Block(NamedTuple):
    """High parts of one size that each meet the first `width` low parts."""

    highs: slice
    width: int
    cells: slice


class UnionWeights:
    """For the unions of any two of some hands. `cell[hand, hand]` is their place in the grid."""

    def __init__(self, measure: Measure, keys: Array, others: OtherHands) -> None:
        self._measure, self._pair = measure, int(others.pair[0])
        self._other_rank = 0 if self._pair else 1
        self._low_ranks = self._pair, self._other_rank
        lows = only(keys, self._low_ranks)
        low, high = _Parts.of(lows), _Parts.of(keys - lows)
        # Each high part has a run of cells: one for each low part, up to the most pips it meets.
        low_pips = unpack(low.keys) @ RANKS
        low = low.in_order(low_pips)
        room = high.most(unpack(lows) @ RANKS) // _PIPS_IN_A_BLOCK * _PIPS_IN_A_BLOCK
        widths = np.sort(low_pips).searchsorted(room + _PIPS_IN_A_BLOCK)
        sizes = unpack(high.keys).sum(axis=1)
        order = np.lexsort((-widths, sizes))
        high, widths, sizes = high.in_order(order.argsort()), widths[order], sizes[order]
        self._lows, self._highs = unpack(low.keys), part_of(high.keys, range(1, len(RANKS)))
        self._by_pair_and_size = _pair_and_size_factors(measure, others)
        bounds = np.append(0, widths.cumsum())
        self.cell = high.by_hands(bounds[high.union]) + low.by_hands(low.union)
        self._cells = bounds[-1]
        self._blocks = {  # By the size of their high parts, and then the widest first.
            int(sizes[same_size.start]): [
                _Block(run, int(widths[run.start]), slice(bounds[run.start], bounds[run.stop]))
                for run in _runs(widths[same_size], same_size.start)
            ]
            for same_size in _runs(sizes)
        }

    def by_outcome(self, dealer: Dealer) -> Iterator[tuple[int, Array]]:
        """Each outcome of a dealer with one start, and its `weights[cell, role]`.

        No hand is played against a natural that ends the round, so DEALT leaves that out.
        """
        keys, outcomes, ways = final_sets(dealer)
        lows = only(keys, self._low_ranks)
        high_keys, high = distinct(keys - lows)
        of_highs, cards = self._high_factors(unpack(high_keys)), unpack(keys)
        ends_round = outcomes == NATURAL
        ways = np.where(ends_round, -1, 1) * ways[:, 0] / dealer.draws.scale
        outcomes = np.where(ends_round, DEALT, outcomes)
        # Sets that agree in their low part and their size form a group, which is summed first.
        group = distinct(lows)[1] * LONGEST + cards.sum(axis=1)
        order = np.lexsort((group, outcomes))
        for same_outcome in _runs(outcomes[order]):
            sets = order[same_outcome]
            groups = [sets[run] for run in _runs(group[sets])]
            of_high = np.array([ways[own] @ of_highs.take(high[own], 0) for own in groups])
            yield outcomes[sets[0]], self._weights(of_high.T, cards[[own[0] for own in groups]])

    def _high_factors(self, sets: Array) -> Array:
        """[high part of a set, high part of a union]"""
        by_rank, highs = self._measure.by_rank, self._highs
        factors = highs.products(lambda rank, held: by_rank[rank][held[:, None] + sets[:, rank]])
        return factors.take(highs.place, 0).T.copy()

    def _weights(self, of_high: Array, sets: Array) -> Array:
        """[cell, role], from `of_high[high part, group]` and the cards of one set of each group."""
        pair, other, lows = self._pair, self._other_rank, self._lows
        _, sizes, roles = self._by_pair_and_size.shape
        factors = self._by_pair_and_size.reshape(-1, roles)
        of_sets, of_lows = (part[:, pair] * sizes + part.sum(axis=1) for part in (sets, lows))
        place = of_sets[:, None] + of_lows  # [group, low part]
        of_other = self._measure.by_rank[other].take(sets[:, other, None] + lows[:, other])
        of_other = of_other.repeat(roles, axis=1)
        weights = np.empty((self._cells, roles))
        for size, blocks in self._blocks.items():
            of_low = factors[size:].take(place[:, : blocks[0].width], 0).reshape(len(sets), -1)
            of_low *= of_other[:, : of_low.shape[1]]  # [group, low part and role]
            for highs, width, cells in blocks:
                products = weights[cells].reshape(-1, width * roles)
                np.matmul(of_high[highs], of_low[:, : width * roles], out=products)
        return weights


def _pair_and_size_factors(measure: Measure, others: OtherHands) -> Array:
    """[pair cards, cards in all, role]: the factors of g in which the other hands have a part."""
    further = np.arange(others.terms.shape[1])
    most = LONGEST - len(further)
    factors = measure.pair_terms(others, most) @ measure.by_size[further[:, None] + np.arange(most)]
    factors *= measure.by_rank[others.pair[0], :most, None]
    return factors.transpose(1, 2, 0).copy()


def _runs(values: Array, offset: int = 0) -> list[slice]:
    """The runs of equal values."""
    changes = (values[1:] != values[:-1]).nonzero()[0] + (offset + 1)
    return [slice(*ends) for ends in pairwise([offset, *changes.tolist(), offset + len(values)])]
