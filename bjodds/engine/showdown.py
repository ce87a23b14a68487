"""Meets hands with the dealer: the sum over dealer's sets d of ways(d, upcard) * g(hand + d).

Nearly all of the analyzer's time is spent here.
"""

import numpy as np

from bjodds import progress
from bjodds.engine import Array
from bjodds.engine.dealer import NATURAL, OUTCOMES, Dealer
from bjodds.engine.measures import UNSPLIT, Measure, Weights
from bjodds.engine.multisets import Multisets

# Entries of g filled at a time: few enough to stay in the processor's cache.
_TILE = 24_000


class Showdown:
    def __init__(self, measure: Measure, hands: Multisets, dealer: Dealer) -> None:
        self.measure, self.hands = measure, hands
        self.dealer = dealer.where(measure.can_deal(dealer.cards))
        self._blocks = self.dealer.blocks()
        self._ways = measure.cast(self.dealer.ways)
        self._halves = [
            (half.place, self._by_block(half.products(measure.by_rank, self.dealer.cards)))
            for half in hands.halves
        ]

    def _by_block(self, table: Array) -> list[Array]:
        return [np.ascontiguousarray(table[:, block.sets]) for block in self._blocks]

    def outcomes(
        self,
        hand: Array,
        lowest: Array,
        wanted: Array | None = None,
        track: Array | None = None,
        weights: Weights = UNSPLIT,
    ) -> Array:
        """[outcome, row, upcard]: the weight of `hand[row]` and that outcome together.

        A dealer's total is filled in only from the outcome `lowest[row]` up, and only where
        `wanted[row, upcard]`.
        """
        outcomes = np.zeros((OUTCOMES, len(hand), self._ways.shape[1]), self._ways.dtype)
        if not len(hand):
            return outcomes
        cards = self.hands.cards.take(hand, 0)
        place, coupling = self.measure.coupling(
            cards, self.hands.size[hand], track, weights, self.dealer.cards
        )
        factors = [(place, self._by_block(coupling))]
        factors += [(place[hand], tables) for place, tables in self._halves]
        possible = self.measure.can_deal(cards)
        with progress.shown(progress.wanted() and self.measure.exact):
            for number, block in enumerate(progress.track(self._blocks, "Dealer's hands")):
                needed = possible
                if block.outcome < NATURAL:
                    needed = needed & (lowest <= block.outcome)
                    if wanted is not None:
                        needed &= wanted @ block.upcards
                rows = needed.nonzero()[0]
                tables = [(place[rows], tables[number]) for place, tables in factors]
                outcomes[block.outcome, rows] += _summed(tables, self._ways[block.sets])
        return outcomes


def _summed(factors: list[tuple[Array, Array]], ways: Array) -> Array:
    """[row, upcard]: the sum over sets of ways times the product of `table[place[row], set]`."""
    (first_place, first_table), *others = factors
    sums = np.empty((len(first_place), ways.shape[1]), ways.dtype)
    step = _TILE // len(ways)
    for start in range(0, len(sums), step):
        rows = slice(start, start + step)
        chances = first_table.take(first_place[rows], 0)
        for place, table in others:
            chances *= table.take(place[rows], 0)
        np.matmul(chances, ways, out=sums[rows])
    return sums
