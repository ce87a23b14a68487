"""The memoized recursion over hands that do not split.

Each call settles all hands of one hard total against all upcards, as arrays [hand, upcard].
"""

from collections.abc import Callable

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
        self._played: dict[int, Array] = {}
        # values[action][hand, upcard], filled in as the recursion returns.
        self.values = {STAND: standing.stand} | {a: np.zeros_like(standing.stand) for a in moves}
        self.actions = np.zeros(standing.stand.shape, np.int8)
        self.play(min(self._lattice.levels))

    def stand(self, total: int) -> Array:
        return self._standing.stand[self._lattice.levels[total]]

    def hit(self, total: int) -> Array:
        return self._after_one_card(total, self.play)

    def double(self, total: int) -> Array:
        second_bet = self._standing.at_risk[self._lattice.levels[total]]
        doubled: Array = 2 * self._after_one_card(total, self.stand) - second_bet
        return doubled

    def play(self, total: int) -> Array:
        """The value of playing on by the strategy."""
        if total not in self._played:
            hands = self._lattice.levels[total]
            self.values[HIT][hands] = self.hit(total)
            if self._moves[DOUBLE][hands].any():
                self.values[DOUBLE][hands] = self.double(total)
            options = self.options(hands, self._moves)
            self.actions[hands] = self._strategy.choose(options)
            self._played[total] = options.value_of(self.actions[hands])
        return self._played[total]

    def _after_one_card(self, total: int, then: Callable[[int], Array]) -> Array:
        """The sum of `then` over the next card. A bust gets nothing back, so it is left out."""
        value = np.zeros_like(self.stand(total))
        for card, hands in enumerate(self._lattice.draws[total], start=1):
            value += then(total + card).take(hands, 0)
        return value

    def options(self, hands: Array | slice, moves: Moves) -> Options:
        return Options(
            self._lattice,
            hands,
            {action: values[hands] for action, values in self.values.items()},
            {action: legal[hands] for action, legal in moves.items()},
            self._standing.margin[hands],
        )
