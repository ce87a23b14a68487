"""The memoized recursion over hands that do not split.

Each call settles all hands of one hard total against all upcards, as arrays [hand, upcard].
"""

import numpy as np

from bjodds.engine import Array
from bjodds.engine.deal import Standing
from bjodds.engine.strategies import Options, Strategy
from bjodds.engine.table import Moves, Table
from bjodds.plays import DOUBLE, HIT, STAND


class Solver:
    def __init__(self, table: Table, standing: Standing, moves: Moves, strategy: Strategy) -> None:
        self._lattice, self._standing = table.lattice, standing
        self._moves, self._strategy = moves, strategy
        self._settled: set[int] = set()
        # values[action][hand, upcard], and the rest, are filled in as the recursion returns.
        self.values = {STAND: standing.stand} | {a: np.zeros_like(standing.stand) for a in moves}
        self.actions = np.zeros(standing.stand.shape, np.int8)
        self._played = np.zeros_like(standing.stand)
        self.play(min(self._lattice.levels))

    def hit(self, total: int) -> Array:
        """Take a card and play on."""
        for card in range(1, len(self._lattice.draws[total]) + 1):
            self.play(total + card)
        return self._after_one_card(total, self._played)

    def double(self, total: int) -> Array:
        """Put down a second bet, take a card and stand."""
        second_bet = self._standing.at_risk[self._lattice.levels[total]]
        doubled: Array = 2 * self._after_one_card(total, self._standing.stand) - second_bet
        return doubled

    def play(self, total: int) -> None:
        """Value each action, and take the one that the strategy chooses."""
        if total in self._settled:
            return
        self._settled.add(total)
        hands = self._lattice.levels[total]
        self.values[HIT][hands] = self.hit(total)
        self.values[DOUBLE][hands] = self.double(total)
        options = self.options(hands, self._moves)
        self.actions[hands] = self._strategy.choose(options)
        self._played[hands] = options.value_of(self.actions[hands])

    def _after_one_card(self, total: int, values: Array) -> Array:
        """The sum over the next card. A bust gets nothing back, so it is left out."""
        summed: Array = values.take(self._lattice.draws[total], 0).sum(axis=0)
        return summed

    def options(self, hands: Array | slice, moves: Moves) -> Options:
        return Options(
            self._lattice,
            hands,
            {action: values[hands] for action, values in self.values.items()},
            {action: legal[hands] for action, legal in moves.items()},
            self._standing.margin[hands],
        )
