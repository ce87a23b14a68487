"""Which rows and columns a game's chart has, and which of them each hand reads."""

from functools import cached_property, lru_cache

import numpy as np

from bjodds.cards.ranks import RANKS, UPCARDS, label
from bjodds.charts.layout import (
    ALL_ROWS,
    DEALER_TOTALS,
    HIDDEN,
    RARE_ROWS,
    SECTIONS,
    DealerShows,
    Layout,
    column_of,
    plainer_row,
)
from bjodds.engine.hands.lattice import Lattice, lattice_of
from bjodds.engine.hands.multisets import key_of
from bjodds.engine.tables.bets import Bet, Bets
from bjodds.engine.tables.moves import ONLY_STAND, MoveTables
from bjodds.engine.tables.pay import PayTables
from bjodds.support.arrays import Array

# A row has the same place in every game, whichever rows the game's chart has.
ROWS = ALL_ROWS
ROW = {row: place for place, row in enumerate(ROWS)}
# The rows for particular cards, each with its total's row.
CARD_ROWS = {ROW[row]: ROW[plainer_row(row) or row] for row in SECTIONS["cards"]}
_NO_ROW = ROW["hard 21"]  # For the hands that have no choice to make.


def layout_of(moves: MoveTables, pay: PayTables) -> Layout:
    lattice = lattice_of(())
    doubled_rows: set[str] = set()
    for place, bet in enumerate(moves.bets):
        if bet.doubles and (choose := (moves.legal(place) != ONLY_STAND).any(axis=1)).any():
            rows = _rows(lattice, _section_of(bet), bet.low_aces)[choose]
            doubled_rows.update(ROWS[row] for row in np.flatnonzero(np.bincount(rows)))
    standing = (pay.standing(bet).place for bet in moves.bets if bet.is_first)
    bonus, plain = lattice.index((6, 7, 8)), lattice.index((5, 7, 9))
    needed = {
        "cards": any(place[bonus] != place[plain] for place in standing),
        "free": bool(moves.free_splits),
        "doubled": bool(doubled_rows),
    }
    sections = tuple(name for name in SECTIONS if needed.get(name.split()[0], True))
    rare_rows = tuple(row for row in RARE_ROWS if row in doubled_rows)
    view = pay.dealer.draws.view
    columns: tuple[DealerShows, ...] = ((HIDDEN,), UPCARDS, DEALER_TOTALS)[view.face_up]
    if view.reads:
        columns = tuple(column_of((up,), read.name) for read in view.reads for up in UPCARDS)
    return Layout(sections, columns, rare_rows)


def _section_of(bet: Bet) -> str:
    return "doubled " if bet.doubles else "free " if bet.free_hand else ""


@lru_cache(maxsize=256)
def _rows(lattice: Lattice, section: str, low_aces: int, has_card_rows: bool = False) -> Array:
    """[hand]"""
    names = (f"{section}{kind} {total}" for kind in ("hard", "soft") for total in range(22))
    by_total = np.array([ROW.get(name, _NO_ROW) for name in names])
    soft = lattice.soft & (lattice.cards[:, 0] > low_aces)
    rows = by_total[22 * soft + lattice.hard + 10 * soft]
    for row in CARD_ROWS if has_card_rows and not section else ():
        rows[lattice.keys == key_of(map(int, ROWS[row].split()[1].split(",")))] = row
    return rows


class ChartRows:
    """The rows of a chart that the hands of one lattice read."""

    def __init__(self, lattice: Lattice, bets: Bets, layout: Layout) -> None:
        self._lattice, self._bets, self._layout = lattice, bets, layout

    def rows(self, bet: int = 0, *, any_chart: bool = False) -> Array:
        """[hand]: its place in ROWS.

        The rows for particular cards are used if the game's own chart has them, or for `any_chart`.
        """
        held = self._bets[bet]
        has_card_rows = any_chart or "cards" in self._layout.sections
        return _rows(self._lattice, _section_of(held), held.low_aces, has_card_rows)

    def has_row(self, bet: int) -> Array:
        """[hand]: whether it can have this bet, and the game's chart has a row for it."""
        lattice, held = self._lattice, self._bets[bet]
        possible = (lattice.size >= 2 + held.doubles) & (lattice.cards[:, 0] >= held.low_aces)
        listed = self.in_layout[self.rows(bet)]
        return possible & listed & (self.rows(bet) != _NO_ROW if held.doubles else True)

    @cached_property
    def in_layout(self) -> Array:
        """[row]"""
        listed = set(self._layout.rows)
        return np.array([row in listed for row in ROWS])

    @cached_property
    def opening_rows(self) -> Array:
        """[hand]: its row as the round's first hand, where a pair has its own."""
        pair_rows = np.array([0, *(ROW[f"pair {label(card)}"] for card in RANKS)])
        return np.where(self._lattice.pair > 0, pair_rows[self._lattice.pair], self.rows())
