"""How the player chooses. A strategy is an input of the one solver."""

from typing import NamedTuple, Protocol

import numpy as np

from bjodds.charts.plays import ACTIONS, CELLS, STAND
from bjodds.engine.tables.moves import Moves
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array

FIRST, FALLBACK = np.array(list(CELLS.values()), np.int8).T  # [code]: its two actions.
_LEGAL_SETS = np.arange(2 ** len(ACTIONS))  # As bits.
# [legal set]: its first action, which is to stand wherever that is allowed.
FIRST_LEGAL = np.array([max((bits & -bits).bit_length() - 1, 0) for bits in _LEGAL_SETS.tolist()])
FIRST_LEGAL = FIRST_LEGAL.astype(np.int8)


def play_codes(codes: Array, legal: Array, otherwise: Array) -> Array:
    """Each code's first choice where that is `legal`, else its fallback, else `otherwise`."""
    actions = otherwise
    for choice in (FALLBACK.take(codes), FIRST.take(codes)):
        actions = np.where((legal >> choice) & 1, choice, actions)
    return actions


TAKEN = play_codes(np.arange(len(CELLS))[:, None], _LEGAL_SETS, FIRST_LEGAL)  # [code, legal set]


class Options(NamedTuple):
    """What some hands with one bet may do, and what each action gets back: [hand, start]."""

    table: Table
    bet: int
    hands: Array | slice
    values: dict[int, Array]  # By action.
    moves: Moves
    margin: Array  # Closer values are a tie.
    opening: bool = False  # Whether they are a round's first hand, which may be a pair.

    def value_of(self, actions: Array) -> Array:
        value = self.values[STAND]
        for action in self.moves.actions:
            value = np.where(actions == action, self.values[action], value)
        return value


class Strategy(Protocol):
    def choose(self, options: Options) -> Array:
        """[hand, start]: a legal action."""


class ByComposition:
    """The best action for the very cards held. It is the one strategy that reads the values."""

    def choose(self, options: Options) -> Array:
        moves, best = options.moves, options.values[STAND]
        actions = np.zeros(best.shape, np.int8)
        if not moves.may_stand:
            actions += FIRST_LEGAL.take(moves.legal)
            best = options.value_of(actions)
        for action in moves.actions:  # They come in order, so a tie keeps the earlier one.
            better = moves.allow(action) & (options.values[action] - best > options.margin)
            np.maximum(actions, better * np.int8(action), out=actions)
            if action != moves.actions[-1]:
                best = np.where(better, options.values[action], best)
        return actions


class ByChart:
    """The action in a chart's cell.

    `cells[row, cards, start]` are places in `plays.CODES`. The second axis starts at two cards,
    and its last place serves all longer hands.
    """

    def __init__(self, cells: Array) -> None:
        self.cells = np.ascontiguousarray(cells)

    def choose(self, options: Options) -> Array:
        table, hands, legal = options.table, options.hands, options.moves.legal
        length = np.minimum(np.maximum(table.lattice.size[hands] - 2, 0), self.cells.shape[1] - 1)
        rows = table.chart.rows(options.bet, any_chart=True)
        actions = TAKEN.take(
            self._codes(rows[hands], length).astype(np.int16) * len(_LEGAL_SETS) + legal
        )
        if options.opening:  # A pair that may not do as its own row says plays as its total.
            rows = np.where(table.lattice.pair > 0, table.chart.opening_rows, rows)
            actions = play_codes(self._codes(rows[hands], length), legal, actions)
        return actions

    def _codes(self, row: Array, length: Array) -> Array:
        """[hand, start]"""
        _, lengths, starts = self.cells.shape
        return self.cells.reshape(-1, starts).take(row * lengths + length, 0)


class Plan(NamedTuple):
    """Decisions made for one shoe, to be followed in another.

    `policies[pair, bet]` are actions [hand, start], for hands split from that card, or with 0 for
    a hand that is not split. A bet that has none stands.
    """

    policies: dict[tuple[int, int], Array]

    def choose(self, options: Options) -> Array:
        policy = self.policies.get((0, options.bet))
        return np.zeros(options.margin.shape, np.int8) if policy is None else policy[options.hands]


COMPOSITION = ByComposition()
