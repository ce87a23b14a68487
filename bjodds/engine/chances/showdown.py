"""The kernel: the sum over the dealer's sets d of ways(d, start) * g(hand + d).

Nearly all of the analyzer's time is spent here.
"""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from bjodds.cards.shoe import Shoe
from bjodds.engine.chances import inner_sum
from bjodds.engine.chances.blocks import Columns, blocks_for, halves_for
from bjodds.engine.chances.factors import Factor
from bjodds.engine.chances.measures import Measure, OtherHands
from bjodds.engine.chances.runs import in_runs
from bjodds.engine.chances.tallies import HandTallies, Tallies, each_outcome
from bjodds.engine.hands.dealer import Dealer
from bjodds.engine.hands.multisets import Multisets, Part
from bjodds.support.arrays import Array


class _Sums(NamedTuple):
    """The kernel's results, in the order in which it worked."""

    totals: Array  # [sum, place, start]
    place: Array  # [row]


class Showdown:
    """Meets some hands with the dealer, in one shoe.

    g(hand + d) is a product of three factors: one for the low ranks, one for the high ranks, and
    one that couples them. Each has few distinct values, which are tabulated.
    """

    def __init__(
        self, measure: Measure, hands: Multisets, dealer: Dealer, *, sum_busts: bool = False
    ) -> None:
        """`sum_busts` prepares the shorter sums that weak hands have."""
        _keep_freed_memory()
        self._measure, self._hands, self._outcomes = measure, hands, dealer.outcomes
        self.starts = len(dealer.starts)
        self._sums_busts = sum_busts and measure.ranks_pool
        self._lowest_busting_card = 22 - dealer.draws.most_pips_drawn_to
        self._dealer = blocks_for(dealer, measure.shoe, stiffs=self._sums_busts)
        self._room = _room_for_aces(measure.shoe, hands, self._dealer.sets)
        self._ways = measure.cast(self._dealer.ways.T)  # [start, set]
        self._ways_in_one = dealer.draws.scale
        self._halves = list(map(self._half, halves_for(hands, measure.shoe), self._dealer.halves))

    def outcomes(self, hand: Array, others: OtherHands | None = None) -> Array:
        """[outcome, row, start]: the weight of `hand[row]` with each of the dealer's outcomes."""
        tallies = each_outcome(self._outcomes)
        return _by_row([self._sums(hand, tallies, np.zeros_like(hand), others, None)])

    def chances(
        self,
        hand: Array,
        tallies: HandTallies,
        classes: Array,
        others: OtherHands | None,
        wanted: Array | None,
    ) -> _Sums:
        """One shoe's part of `chances_in`, for the starts `wanted[start, row]`."""
        sums_busts: Array | bool = self._sums_busts
        if others:  # A split tells the pair's rank from the rest, so that rank cannot be pooled.
            sums_busts = ((others.pair + 1 < self._lowest_busting_card) & sums_busts)[others.role]
        tally = np.where(sums_busts, tallies.quickest[classes], tallies.by_leftover[classes])
        return self._sums(hand, tallies.tallies, tally, others, wanted)

    def _half(self, hands: Part, sets: Columns) -> Factor:
        """The factor of the low ranks, or of the high ones."""
        table = hands.products_with(sets.cards, self._measure.by_rank)
        if stiffs := len(sets.busted_by):
            busting = self._measure.at_least(sets.busted_by, hands.cards, sets.cards[-stiffs:])
            table[:, -stiffs:] *= busting
        return Factor.of(hands.place, table, sets.of_set)

    def _sums(
        self,
        hand: Array,
        tallies: Tallies,
        tally: Array,
        others: OtherHands | None,
        wanted: Array | None,
    ) -> _Sums:
        """The sums that `tally[row]` makes for `hand[row]`."""
        measure, dealer, starts = self._measure, self._dealer, self.starts
        room = self._room[hand]
        if others:
            room[~measure.has_room(self._hands, hand, others)] = -1
        if room.max(initial=-1) < 0 or not len(dealer.sets):
            return _Sums(np.zeros((tallies.sums, 1, starts), self._ways.dtype), np.zeros_like(hand))
        rows, runs = in_runs(dealer, tallies, tally, room, wanted)
        place = np.full(len(hand), len(rows))  # A row that cannot be dealt reads the last total, 0.
        place[rows] = np.arange(len(rows))
        hand, others = hand[rows], others and others.of_rows(rows)
        low, high = (half.of_rows(hand) for half in self._halves)
        factors = measure.coupling(self._hands, hand, others, dealer.sets), low, high
        totals = np.zeros((tallies.sums, len(rows) + 1, starts), self._ways.dtype)
        add = (not measure.exact and inner_sum.chosen.get()) or inner_sum.in_numpy
        add(inner_sum.Meeting(dealer, self._ways, factors, room[rows], runs, tallies), totals)
        return _Sums(measure.divided(totals, self._ways_in_one), place)


def _room_for_aces(shoe: Shoe, hands: Multisets, sets: Multisets) -> Array:
    """[hand]: the most aces in any set that it leaves room for; -1 if it cannot be dealt."""
    room = np.full(len(hands), sets.most[0])
    if not shoe.infinite:
        room = np.minimum(room, shoe.counts[0] - hands.cards[:, 0])
    return np.where(hands.within(shoe), room, -1)


def chances_in(
    showdowns: Sequence[Showdown],
    hand: Array,
    tallies: HandTallies,
    classes: Array,
    others: OtherHands | None,
    wanted: Array | None,
) -> Array:
    """[sum, row, start]: weights of one order of `hand[row]`, if it takes no more cards.

    The starts are those of each showdown in turn. The sums over the dealer's totals are made only
    for the starts `wanted[row, start]`.
    """
    by_start = (
        [None] * len(showdowns) if wanted is None else np.split(wanted.T.copy(), len(showdowns))
    )
    pairs = zip(showdowns, by_start)
    return _by_row([each.chances(hand, tallies, classes, others, own) for each, own in pairs])


def _by_row(each: Sequence[_Sums]) -> Array:
    """[sum, row, start], with the starts of each in turn."""
    sums, _, starts = each[0].totals.shape
    ends = list(accumulate(one.totals.shape[1] for one in each))
    totals = np.concatenate([one.totals for one in each], 1) if each[1:] else each[0].totals
    place = np.array([one.place + first for one, first in zip(each, [0, *ends])]).T
    return totals.take(place, 1).reshape(sums, len(place), starts * len(each))


@cache
def _keep_freed_memory() -> None:
    """glibc hands freed memory back, to be faulted in again for the next shoe, unless it has once
    seen a block this large. The block is never touched, so it costs nothing.
    """
    np.empty(30 << 20, np.uint8)
