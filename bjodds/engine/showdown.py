"""Meets hands with the dealer: the sum over dealer's sets d of ways(d, upcard) * g(hand + d).

Nearly all of the analyzer's time is spent here.
"""

from typing import NamedTuple

import numpy as np

from bjodds import progress
from bjodds.engine import Array
from bjodds.engine.dealer import DEALT, NATURAL, OUTCOMES, Dealer
from bjodds.engine.measures import Measure, Weights
from bjodds.engine.multisets import Multisets

# Entries of g filled at a time: few enough to stay in the processor's cache.
_TILE = 32_000
# glibc returns freed memory to the system, to be faulted in again for the next shoe, unless it has
# once seen a block this large. The block is never touched, so it costs nothing.
np.empty(30 << 20, np.uint8)


class Factor(NamedTuple):
    """One factor of g(hand + d), which many hands share."""

    place: Array  # [row]: its class.
    tables: list[Array]  # [block][class, set]


class Showdown:
    def __init__(self, measure: Measure, hands: Multisets, dealer: Dealer) -> None:
        self._measure, self._hands = measure, hands
        self._dealer = dealer.within(measure.shoe)
        self._possible = hands.within(measure.shoe)
        self._ways = measure.cast(self._dealer.ways.T)
        self._halves = [
            self._factor(half.place, half.products(self._rank)) for half in hands.halves
        ]

    def _rank(self, rank: int, held: Array) -> Array:
        """[held, set]: the factor of one rank."""
        return self._measure.by_rank[rank].take(held[:, None] + self._dealer.sets.cards[:, rank])

    def _factor(self, place: Array, table: Array) -> Factor:
        return Factor(place, [table[:, block.sets].copy() for block in self._dealer.blocks])

    def sums(
        self,
        hand: Array,
        recipes: Array,
        recipe: Array,
        weights: Weights | None = None,
        wanted: Array | None = None,
    ) -> Array:
        """[sum, row, upcard]: the weight of `hand[row]` with each of the dealer's outcomes, times
        `recipes[sum, outcome, recipe[row]]`, added up.

        The dealer's totals are counted only where `wanted[row, upcard]`.
        """
        measure, dealer = self._measure, self._dealer
        sums = np.zeros((len(recipes), len(hand), len(self._ways)), self._ways.dtype)
        possible = self._possible[hand]
        if weights:
            possible &= weights.held(self._hands, hand) <= measure.room(weights)[weights.track]
        first_outcome = recipes.any(axis=0).argmax(axis=0)[recipe]
        rows, batches = _in_batches(dealer, possible, first_outcome, wanted)
        if not len(rows):
            return sums
        hand, weights = hand[rows], weights and weights.of_rows(rows)
        factors = [self._factor(*measure.coupling(self._hands, hand, weights, dealer.sets))]
        factors += [half._replace(place=half.place[hand]) for half in self._halves]
        shares: list[list[tuple[int, Array]]] = [[] for _ in range(OUTCOMES)]
        for fed, outcome in np.argwhere(recipes.any(axis=2)).tolist():
            shares[outcome].append((fed, measure.cast(recipes[fed, outcome])[recipe[rows]]))
        totals = np.zeros((len(recipes), len(self._ways), len(rows)), self._ways.dtype)
        for number, block in enumerate(progress.track(dealer.blocks, "Dealer", measure.exact)):
            for some, upcards in batches[block.outcome]:
                if (served := _places(block.upcards & upcards)) is not None:
                    met = _summed(factors, number, some, self._ways[served, block.sets])
                    for fed, share in shares[block.outcome]:
                        totals[fed, served, some] += share[some] * met
        sums[:, rows] = totals.transpose(0, 2, 1)
        return sums

    def outcomes(self, hand: Array, weights: Weights | None = None) -> Array:
        """[outcome, row, upcard], with the dealer's bust in the place of DEALT."""
        each = np.eye(OUTCOMES, dtype=np.int8)[:, :, None]
        outcomes = self.sums(hand, each, np.zeros_like(hand), weights)
        outcomes[DEALT] -= outcomes[:DEALT].sum(axis=0)
        return outcomes


def _in_batches(
    dealer: Dealer, possible: Array, first_outcome: Array, wanted: Array | None
) -> tuple[Array, list[list[tuple[slice, Array | bool]]]]:
    """Orders the rows so that those which need an outcome for much the same upcards are together.

    Returns the order, and for each outcome its runs of rows, with the upcards that they want.
    """
    kind = np.zeros(len(possible), int) if wanted is None else dealer.kinds_needed(wanted)
    key = np.where(possible, kind * OUTCOMES + first_outcome, 127).astype(np.int8)
    rows = key.argsort(kind="stable")[: possible.sum()]
    bounds = key[rows].searchsorted(np.arange(4 * OUTCOMES)).tolist()
    batches: list[list[tuple[slice, Array | bool]]] = [[] for _ in range(NATURAL)]
    for first in range(0, 3 * OUTCOMES, OUTCOMES):
        start, stops = bounds[first], bounds[first + 1 : first + 1 + NATURAL]
        upcards = (
            wanted is None or np.ones(stops[-1] - start, bool) @ wanted[rows[start : stops[-1]]]
        )
        for runs, stop in zip(batches, stops):
            runs += [(slice(start, stop), upcards)] * (stop > start)
    return rows, batches + [[(slice(0, len(rows)), True)]] * (OUTCOMES - NATURAL)


def _places(marked: Array) -> Array | slice | None:
    """As a slice where that is possible, since NumPy then makes no copy."""
    places: Array = marked.nonzero()[0]
    if not len(places):
        return None
    return slice(places[0], places[-1] + 1) if places[-1] - places[0] < len(places) else places


def _summed(factors: list[Factor], block: int, rows: slice, ways: Array) -> Array:
    """[upcard, row]: the sum over the block's sets of `ways[upcard, set]` times every factor."""
    (first_place, first_table), *others = [(f.place[rows], f.tables[block]) for f in factors]
    sums = np.empty((len(ways), len(first_place)), ways.dtype)
    step = _TILE // ways.shape[1]
    for start in range(0, len(first_place), step):
        tile = slice(start, start + step)
        chances = first_table.take(first_place[tile], 0)
        for place, table in others:
            chances *= table.take(place[tile], 0)
        np.matmul(ways, chances.T, out=sums[:, tile])
    return sums
