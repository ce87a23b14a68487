"""Why a chart is as it is. Each part is worked out when it is asked for."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bjodds.cards.ranks import TEN, UPCARDS, spell
from bjodds.charts.layout import Place
from bjodds.charts.plays import ACTIONS, CELLS, DOUBLE, HIT, STAND, SURRENDER, Play, action_name
from bjodds.charts.reasons import Cell, Departure, Example, SuitPlay
from bjodds.engine.charting.codes import IS_PAIR_ROW
from bjodds.engine.charting.decisions import Decisions
from bjodds.engine.charting.scores import scores_of
from bjodds.engine.play.strategies import TAKEN
from bjodds.engine.tables.rows import ROW, ROWS
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array, quotient
from bjodds.support.tolerances import POOLED_TIE


class Evidence(NamedTuple):
    """The decisions behind a chart. All but the first take time to find."""

    reached: Decisions  # Split hands may have the values of the same cards unsplit.
    exactly: Callable[[], Decisions]
    dealt: Callable[[Array], Decisions]  # As `dealt_decisions`.
    by_composition: Callable[[Decisions], Decisions]  # The same, with the best play after them.
    frequency: Array | None = None  # [row, column], where it is not that of the decisions.


class ChartReasons:
    def __init__(self, table: Table, cells: Array, evidence: Evidence) -> None:
        self._table, self._cells, self._evidence = table, cells, evidence

    @cached_property
    def cells(self) -> dict[Place, Cell]:
        from bjodds.engine.charting.pools import explained

        table, frequency = self._table, self._evidence.frequency
        reached = scores_of(table, self._exactly, 1).chance[:, 0]
        unreached = self._evidence.dealt((reached == 0)[:, table.column]).without_splits()
        decisions = Decisions.joined([self._exactly, unreached])
        cells = explained(
            table, self._cells, decisions, reached if frequency is None else frequency
        )
        for action in (DOUBLE, SURRENDER):
            cells |= self._with_first_choices(cells, action)
        return cells

    def _with_first_choices(self, cells: dict[Place, Cell], action: int) -> dict[Place, Cell]:
        """A cell may call for an action that no hand that reaches it may take. It is then explained
        first by the hands that could.
        """
        from bjodds.engine.charting.pools import explained

        table = self._table
        lacking = {
            place: cell
            for place, cell in cells.items()
            if CELLS[Play.of(cell.code).code][0] == action
            and not any(pool.play in (ACTIONS[action], "rescue") for pool in cell.pools)
        }
        if not lacking:
            return {}
        needed = np.array([[(row, up) in lacking for up in table.layout.columns] for row in ROWS])
        dealt = self._evidence.dealt(needed[:, table.column]).without_splits()
        able = dealt.where(dealt.may(action))
        return {
            place: cell._replace(
                chance=lacking[place].chance,
                pools=[
                    cell.pools[0]._replace(name=f"May {ACTIONS[action]}"),
                    *lacking[place].pools,
                ],
            )
            for place, cell in explained(table, self._cells, able, np.zeros(needed.shape)).items()
        }

    @cached_property
    def rows_reached(self) -> set[str]:
        reached, frequency = self._evidence.reached, self._evidence.frequency
        hands = np.bincount(reached.row) if frequency is None else frequency.sum(axis=1)
        return {ROWS[row] for row in np.flatnonzero(hands)}

    @cached_property
    def examples(self) -> dict[Place, list[Example]]:
        from bjodds.engine.charting.pools import examples

        return examples(self._table, self._cells, self._exactly)

    @cached_property
    def departures(self) -> list[Departure]:
        """Ranked by what they gain in a round."""
        found: dict[tuple[str, str, int | str, str, str], list[float]] = {}
        for hand, row, column, _, played, best, gain, chance in self._better_plays(by_suits=False):
            sums = found.setdefault((hand, row, column, played, best), [0, 0])
            sums[:] = sums[0] + gain, sums[1] + chance
        listed = [Departure(*key, gain / chance, chance) for key, (gain, chance) in found.items()]
        return sorted(listed, key=lambda d: -float(f"{d.gain * d.chance:.9e}"))

    @cached_property
    def suit_plays(self) -> list[SuitPlay]:
        if len(self._table.suits.kinds) == 1:
            return []
        better = {
            SuitPlay(hand, column, suits, best)
            for hand, row, column, suits, _, best, _, _ in self._better_plays(by_suits=True)
            if not row.startswith("free")
        }
        columns = self._table.layout.columns
        # One suit goes without saying where any will do, and suits where they make no difference.
        plays = [
            play
            for play in better
            if not {play._replace(suits=suits) for suits in self._table.suits.kinds} <= better
            and (play.suits in ("mixed", "suited") or play._replace(suits="suited") not in better)
        ]
        return sorted(plays, key=lambda play: (play.hand, columns.index(play.upcard), play.suits))

    @property
    def stiff_sixteen(self) -> list[float]:
        table, reached = self._table, self._evidence.reached
        if table.layout.columns != UPCARDS:
            return []
        sixteens = (reached.row == ROW["hard 16"]) & (reached.start == TEN - 1)
        sixteens = reached.where(sixteens & reached.may(HIT) & reached.may(STAND))
        longer, gain = (
            table.lattice.size[sixteens.hand] > 2,
            sixteens.gains[STAND] - sixteens.gains[HIT],
        )
        return quotient(
            np.bincount(longer, gain, 2), np.bincount(longer, sixteens.chance, 2)
        ).tolist()

    @cached_property
    def _exactly(self) -> Decisions:
        return self._evidence.exactly().merged()

    def _better_plays(
        self, *, by_suits: bool
    ) -> list[tuple[str, str, int | str, str, str, str, float, float]]:
        """Hand, row, column and suits; the chart's play and the best; the gain and the chance."""
        table, reached = self._table, self._evidence.reached
        lattice, bets = table.lattice, table.bets
        kept = (lattice.pair[reached.hand] == 0) | IS_PAIR_ROW[reached.row]
        if by_suits:  # Only a first hand's suits are worth a footnote.
            kept &= table.suits.shares[0, reached.hand] < table.suits.scale
            kept &= ~np.array([bet.split for bet in bets])[reached.bet]
        found = self._evidence.by_composition(reached.where(kept))
        # A column's starts are one decision, and so are hands whose suits are not told apart.
        start = np.unique(table.column, return_index=True)[1][table.column]
        like = np.array(list(map(bets.unsplit, range(len(bets)))))
        like = like if by_suits else table.mixed_bets[like]
        found = found._replace(start=start[found.start], bet=like[found.bet]).merged()
        best = found.legal_gains.argmax(axis=0)
        played, entry = TAKEN[found.codes(table, self._cells), found.legal], np.arange(len(best))
        gain = found.gains[best, entry] - found.gains[played, entry]
        return [
            (
                spell(lattice.cards_of(found.hand[place])),
                ROWS[found.row[place]],
                table.layout.columns[table.column[found.start[place]]],
                (bet := bets[found.bet[place]]).suits,
                action_name(played[place], doubled=bet.doubles > 0),
                action_name(best[place], doubled=bet.doubles > 0),
                float(gain[place]),
                float(found.chance[place]),
            )
            for place in np.flatnonzero(gain > POOLED_TIE * found.chance).tolist()
        ]
