"""The distribution of a round's result, and its mean square.

Split hands share a dealer, so their results are not independent. But the square of their sum needs
only pairs of hands, and so does the distribution of a round that ends with two.
"""

from collections import Counter
from fractions import Fraction
from typing import Any

import numpy as np

from bjodds.engine.hands.outcomes import LATE_NATURAL, NATURAL
from bjodds.engine.play.splits import Splits
from bjodds.engine.results.single_hands import SingleHands
from bjodds.engine.results.two_hands import TwoHands
from bjodds.engine.tables.settlement import SPLITTING
from bjodds.engine.terms.endings import Terms


class Moments:
    """All amounts are weights, to be divided by the measure's scale."""

    def __init__(self, hands: SingleHands) -> None:
        solution, played, self._hands = hands.solution, hands.played, hands
        self.results: Counter[Fraction] = Counter()  # For the rounds of one or two hands.
        self.square: Any = 0  # The sum of result squared times weight, over all rounds.
        self.resplit_chance: Any = 0
        self.resplit_gain: Any = 0
        self._table, self._measure, self._played = solution.table, solution.deal.measure, played
        # [outcome]: whether the hands are played, since no natural has ended the round.
        self._goes_on = np.arange(solution.table.dealer.outcomes) != NATURAL
        self._add_unsplit()
        if solution.splits and played.made.any():
            self._add_splits(solution.splits)

    def _add_unsplit(self) -> None:
        [terms], results = self._hands.unsplit.parts, self._table.settlement.results
        ends_round = np.zeros(results.shape, bool)  # [payoff, outcome]
        ends_round[terms.payoff] = True
        ends_round[SPLITTING, self._goes_on] = False
        possible = sorted(set(results[ends_round]))
        tests = [ends_round & (results == result) for result in possible]
        for result, weight in zip(possible, self._hands.unsplit.sums(tests)):
            self.results[Fraction(result)] += weight
            self.square += self._measure.number(result) ** 2 * weight

    def _add_splits(self, splits: Splits) -> None:
        """A split's result is B + the sum of its hands' results X, where B is its own payoff.

        So its square is B * B, plus X * (X + 2 * B) for each hand, plus X * Y for each two hands.
        """
        results = self._table.settlement.results * self._goes_on
        own, one_hand = results[SPLITTING], self._hands.split
        chance, own_gain, own_square = self._hands.weighed([self._splitting(splits)]).sums(
            [each[None] for each in (self._goes_on, own, own * own)]
        )
        gain, square = one_hand.sums([results, results * (results + 2 * own)])
        refund_gain, refund_square = self._refund(splits)
        two_hands = TwoHands(self._measure, splits.hands, one_hand.parts)
        self.square += own_square + square + refund_square + two_hands.products
        self.results.update(two_hands.results)
        made = np.array(splits.hands.cards)[self._played.made.any(axis=1)]
        if max(map(self._table.most_hands, made.tolist())) > 2:
            # The resplits are all the splits, less the rounds of two hands.
            number, rounds = self._measure.number, two_hands.results.items()
            self.resplit_chance = chance - sum(weight for _, weight in rounds)
            self.resplit_gain = own_gain + gain + refund_gain
            self.resplit_gain -= sum(number(result) * weight for result, weight in rounds)

    def _splitting(self, splits: Splits) -> Terms:
        """The pairs that are split, all with payoff 0."""
        made, keys = self._played.made, self._table.lattice.keys[splits.hands.pairs]
        pair, start = np.nonzero(made)
        payoff = np.zeros_like(pair)
        return Terms(keys, pair, start, payoff, made[pair, start], self._table.suits.per_way)

    def _refund(self, splits: Splits) -> tuple[Any, Any]:
        """What BB+1's refund to a split of dead hands adds to the gain, and to the square."""
        settlement, made = self._table.settlement, self._played.made
        refund, own = settlement.all_dead_refund, settlement.results[SPLITTING, LATE_NATURAL]
        gain = square = 0
        for place, dead in splits.all_dead.items():
            worth = self._measure.number(int(made[place]) * self._table.suits.per_way * refund)
            gain += worth * dead.chance
            square += worth * ((2 * own + refund) * dead.chance - 2 * dead.lost)
        return gain, square
