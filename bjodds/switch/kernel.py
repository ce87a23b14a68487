"""Meets hands with the dealer for all 55 other hands at once.

With r the cards that a hand m leaves, and d one of the dealer's sets, the other hand a,b comes in
(r_a - d_a)(r_b - d_b) ways, or one fewer of b for a pair. Multiplied out, that needs the sums over
d of only 1, d_a and d_a d_b. So g(m + d) is found once, and not once for each other hand.
"""

from functools import reduce

import numpy as np

from bjodds.engine.chances.factors import Factor
from bjodds.engine.chances.inner_sum import summed
from bjodds.engine.chances.measures import Measure
from bjodds.engine.hands.dealer import Dealer, final_sets
from bjodds.engine.hands.multisets import distinct, unpack
from bjodds.engine.hands.outcomes import BUST, DEALT
from bjodds.engine.hands.unions import HIGH, LOW, only
from bjodds.support.arrays import Array
from bjodds.switch.deals import OPENINGS

_FIRST, _SECOND = np.array(OPENINGS).T - 1  # [other opening]: its ranks.


class AgainstOneStart:
    """Weighs some hands, each with every other opening dealt beside it."""

    def __init__(self, measure: Measure, dealer: Dealer, start: int, keys: Array) -> None:
        sets = final_sets(dealer)
        served = sets.ways[:, start] > 0
        self._measure, self._hands = measure, unpack(keys)  # [hand, rank]
        self._sets, self._outcome = unpack(sets.keys[served]), sets.outcome[served]
        self._ways = measure.cast(sets.ways[served, start])
        self._keys = sets.keys[served]
        self._factors = [
            *(self._rank_factor(keys, ranks) for ranks in (LOW, HIGH)),
            self._size_factor(),
        ]

    def gains(self, hands: Array, results: Array) -> Array:
        """[hand, other opening]: what one order of the cards gains, paid `results[outcome]`."""
        # Busts are not listed. Every deal is paid as one, and the listed sets make up the rest.
        results = self._measure.cast(results)
        paid = np.where(self._outcome == DEALT, 0, results[self._outcome] - results[BUST])
        paid = np.where(self._outcome == DEALT, results[BUST], paid) * self._ways
        sets = np.flatnonzero(paid)
        taken = self._gone(self._sets[sets])
        powers = [np.ones_like(taken, shape=(len(sets), 1)), taken]
        powers.append(taken[:, _FIRST] * taken[:, _SECOND])
        sums = self._summed(hands, sets, paid[sets, None] * np.hstack(powers))
        plain, by_rank, by_two_ranks = np.split(sums, [1, 1 + taken.shape[1]], axis=1)
        left = self._measure.next_card[:, 0] - self._gone(self._hands[hands])
        first, second = left[:, _FIRST], left[:, _SECOND] - self._gone(_FIRST == _SECOND)
        return (
            first * (second * plain - by_rank[:, _SECOND])
            - second * by_rank[:, _FIRST]
            + by_two_ranks
        )

    def _summed(self, hands: Array, sets: Array, amounts: Array) -> Array:
        """[hand, column]: the sum over the sets of g(hand + set) * `amounts[set, column]`."""
        factors = [factor.of_rows(hands).trimmed() for factor in self._factors]
        return summed([f.line for f in factors], [f.by_set(sets) for f in factors], amounts)

    def _gone(self, cards: Array) -> Array:
        """What so many cards take from `next_card`. An infinite deck loses nothing."""
        measure = self._measure
        one = 0 if measure.shoe.infinite else 1 if measure.exact else 1 / measure.shoe.size
        return measure.cast(cards.astype(int)) * one

    def _rank_factor(self, keys: Array, ranks: range) -> Factor:
        """The factor of g for these ranks."""
        (hands, line), (sets, column) = (distinct(only(each, ranks)) for each in (keys, self._keys))
        held, drawn = unpack(hands), unpack(sets)

        def of_rank(rank: int) -> Array:
            counts = np.arange(held[:, rank].max() + 1)[:, None] + drawn[:, rank]
            return self._measure.by_rank[rank].take(counts).take(held[:, rank], 0)

        return Factor.of(line, reduce(np.multiply, map(of_rank, ranks)), column)

    def _size_factor(self) -> Factor:
        """The same for the number of cards, of which the other hand has two."""
        held, drawn = self._hands.sum(axis=1), self._sets.sum(axis=1)
        sizes = np.arange(held.max() + 1)[:, None] + np.arange(drawn.max(initial=0) + 1) + 2
        return Factor.of(held, self._measure.by_size.take(sizes), drawn)
