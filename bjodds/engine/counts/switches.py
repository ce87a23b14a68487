"""Changes a plan as a counter's index plays do."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bjodds.charts.layout import Place
from bjodds.engine.play.strategies import Plan
from bjodds.engine.tables.rows import ROWS
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array


class Switch(NamedTuple):
    """From the count `start` to before `stop`, a cell's hands give up one action if they may."""

    place: Place
    old: int
    new: int
    start: float
    stop: float

    def applied(self, action: int, count: float) -> int:
        return self.new if action == self.old and self.start <= count < self.stop else action


class Switcher:
    """Switches are for hands of mixed suits, with fewer cards than `too_long[place]`."""

    def __init__(self, table: Table, plan: Plan, too_long: Mapping[Place, int]) -> None:
        self.table, self.plan = table, plan
        self._too_long = np.full((len(ROWS), len(table.layout.columns)), np.inf)
        for place, cards in too_long.items():
            self._too_long[self.cell(place)] = cards
        self._mixed = np.array([bet.suits == "mixed" for bet in table.bets])
        self._open_to: dict[tuple[Place, int, int, bool], tuple[Array, Array]] = {}

    def cell(self, place: Place) -> tuple[int, int]:
        return ROWS.index(place[0]), self.table.layout.columns.index(place[1])

    def covers(self, hand: Array, bet: Array | int, row: Array | int, column: Array | int) -> Array:
        return (self.table.lattice.size[hand] < self._too_long[row, column]) & self._mixed[bet]

    def switched(
        self, switches: Sequence[Switch], counts: Array | int, *, splits: bool = True
    ) -> Plan:
        """The switches are made in turn, at one count or at `counts[hand, start]`."""
        counts = np.broadcast_to(counts, self.plan.policies[0, 0].shape)
        lowest, highest = counts.min(), counts.max()
        made = [
            switch
            for switch in switches
            if switch.place[0] in ROWS and switch.start <= highest and lowest < switch.stop
        ]
        policies, shared = dict(self.plan.policies), dict[tuple[int, int, bool], Array]()
        for (pair, bet), policy in self.plan.policies.items():
            if splits or not pair:
                # The hands of most pairs share one policy, which is then switched once.
                key = id(policy), bet, not pair and bet in self.table.by_suits(0)
                if key not in shared:
                    shared[key] = self._switched_policy(policy, *key[1:], made, counts)
                policies[pair, bet] = shared[key]
        return Plan(policies)

    def _switched_policy(
        self, policy: Array, bet: int, is_opening: bool, switches: Sequence[Switch], counts: Array
    ) -> Array:
        """`policy[hand, start]` is for hands with this bet, which may be a round's first."""
        policy = policy.copy()
        for place, old, new, start, stop in switches:
            key = place, new, bet, is_opening
            if key not in self._open_to:
                self._open_to[key] = self._may_switch(*key)
            hands, starts = self._open_to[key]
            if len(hands):
                count = counts[hands, starts]
                changes = (policy[hands, starts] == old) & (start <= count) & (count < stop)
                policy[hands[changes], starts[changes]] = new
        return policy

    def _may_switch(
        self, place: Place, action: int, bet: int, is_opening: bool
    ) -> tuple[Array, Array]:
        """The hands and starts of this cell that are covered, and may take this action."""
        table, (row, column) = self.table, self.cell(place)
        rows = table.chart.opening_rows if is_opening else table.chart.rows(bet)
        hands = np.flatnonzero(rows == row)
        hands = hands[self.covers(hands, bet, row, column)]
        hand, start = np.nonzero(
            table.moves(bet).some(hands).allow(action) & (table.column == column)
        )
        return hands[hand], start
