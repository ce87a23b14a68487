"""A solution at one count, kept small, from which any strategy can be played again."""

import copy

import numpy as np

from bjodds.charts.plays import SPLIT
from bjodds.engine.play.deal import Deal, Stakes
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.strategies import Options, Strategy
from bjodds.support.arrays import Array


class Stored:
    """It holds only the kernel's sums for unsplit hands, and the values of splitting."""

    def __init__(self, solution: Solution) -> None:
        self.likelihood = solution.deal.measure.likelihood
        self._split_values = solution.options(solution.table.pairs).values[SPLIT]  # [pair, start]
        self._deal = copy.copy(solution.deal)
        self._deal.showdowns = []  # Its tables are large, and their work is done.
        del self._deal.unsplit
        chances = solution.deal.unsplit.chances
        # Some sums, such as that of a natural, are 0 for most starts.
        self._shape, self._starts = chances.shape, np.ones(chances.shape[1]) @ abs(chances) > 0
        self._sums = [own.compress(starts, 1) for own, starts in zip(chances, self._starts)]

    def stakes(self) -> Stakes:
        chances: Array = np.zeros(self._shape)
        for own, starts, sums in zip(chances, self._starts, self._sums):
            own[:, slice(None) if starts.all() else starts] = sums
        return Stakes(self._deal.table, self._deal.measure, chances)

    def played(self, strategy: Strategy) -> Solution:
        """A split keeps the value that it had."""
        deal = copy.copy(self._deal)
        deal.unsplit = self.stakes()
        return _Replayed(deal, strategy, self._split_values)


class _Replayed(Solution):
    def __init__(self, deal: Deal, strategy: Strategy, split_values: Array) -> None:
        super().__init__(deal, strategy, to_split=False)
        self._split_values = split_values

    def options(self, hands: Array, bet: int = 0) -> Options:
        options = super().options(hands, bet)
        if bet in self.first_bets:
            hand, pair = np.nonzero(hands[:, None] == self.table.pairs)
            options.values[SPLIT][hand] = self._split_values[pair]
        return options
