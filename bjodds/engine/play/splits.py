"""The value of splitting."""

from fractions import Fraction

import numpy as np

from bjodds.engine.hands.multisets import distinct_small
from bjodds.engine.play.deal import Deal, Stakes
from bjodds.engine.play.split_hands import AllDead, SplitHands
from bjodds.engine.tables.settlement import SPLITTING
from bjodds.support.arrays import Array


class Splits:
    """Split hands, valued in one shoe."""

    def __init__(self, deal: Deal, hands: SplitHands) -> None:
        self.deal, self.hands = deal, hands
        paths, endings, lattice = hands.paths, hands.endings, deal.lattice
        # States with the same cards and weights meet the dealer alike, whatever their bets.
        role = hands.weighed_as[paths.role]
        met, self.row = distinct_small(role * len(lattice) + paths.hand)  # [state]
        role, hand = np.divmod(met, len(lattice))
        wanted = self._meeting_the_dealer(len(met))
        self.stakes: Stakes = deal.stakes(hand, hands.others(role), wanted)  # By row.
        self.all_dead: dict[tuple[int, int], AllDead] = {}  # By pair and start.
        # [pair, start]: what splitting gets back, comparable with the pair's other actions.
        gains = self.stakes.net(endings.payoff, self.row[endings.state], endings.replaces)
        split = deal.unsplit.back(SPLITTING, 0, hands.pairs)
        self.values: Array = np.where(hands.wanted, self._by_pair(gains) + split, 0)
        self.error_bounds = np.zeros_like(self.values)  # How far a value may fall short.

    def _meeting_the_dealer(self, rows: int) -> Array:
        """[row, start]: whether the hand ends there, in a way that needs the dealer's total."""
        state, payoff, _, ways = self.hands.endings
        ending, starts = np.flatnonzero(self.deal.settlement.meets_dealer[payoff]), ways.shape[1]
        cells = self.row[state[ending], None] * starts + np.arange(starts)
        wanted = np.zeros(rows * starts, bool)
        wanted[cells[ways.take(ending, 0) > 0]] = True
        return wanted.reshape(rows, starts)

    def count_all_dead(self, needed: Array) -> None:
        """Adds BB+1's refund to the values where `needed[pair, start]`."""
        from bjodds.engine.play.all_dead import all_dead

        refund = self.deal.settlement.all_dead_refund
        for pair, start in np.argwhere(needed).tolist():
            self.all_dead[pair, start] = dead = all_dead(self.hands, pair, start, self.deal.measure)
            self.values[pair, start] += refund * dead.chance
            self.error_bounds[pair, start] = refund * dead.bound

    @property
    def most_all_dead(self) -> Array:
        """[pair, start]: a quick bound on that refund, since it takes two dead hands."""
        is_dead, (state, payoff, replaces, _) = self.deal.settlement.dead, self.hands.endings
        dying = self.deal.measure.cast(is_dead[payoff].astype(int) - is_dead[replaces])
        dead = self._by_pair(dying[:, None] * self.stakes.natural[self.row[state]])
        return dead * self.deal.measure.number(Fraction(self.deal.settlement.all_dead_refund, 2))

    def _by_pair(self, amounts: Array) -> Array:
        """[pair, start]: the sum of `amounts[ending, start]` over all the ways to end."""
        hands, cast = self.hands, self.deal.measure.cast
        pair = hands.pair_of[hands.paths.role[hands.endings.state]]
        sums = np.zeros(hands.wanted.shape, amounts.dtype)
        place = np.arange(sums.size).reshape(sums.shape).take(pair, 0)
        # Added in order, as a stack of shoes needs, which a matrix product would not do.
        np.add.at(sums.ravel(), place.ravel(), (cast(hands.endings.ways) * amounts).ravel())
        return self.deal.without_suit_scale(sums)
