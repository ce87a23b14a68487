"""The basic chart, as a result to print, explore and save."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Protocol

from bjodds.cards import TEN, UPCARDS, label
from bjodds.chart import Cell, Chart, Departure, Place
from bjodds.errors import check_range
from bjodds.output.report import Column, Report, Table, Tone
from bjodds.plays import NOT_DEALT, ROWS, describe_cell
from bjodds.results.base import ROUND_CONVENTION, Number, Result, Setting, house_edge

CHART_FORMAT = 1  # Of the JSON export.
LONGEST_TITLE = 120
# The fills are tints of Okabe and Ito's colours, which colour-blind readers can tell apart.
TONES = {
    code: Tone(describe_cell(code), terminal, fill)
    for code, terminal, fill in (
        ("H", "red", "#eeeeee"),
        ("S", "yellow", "#f5e96b"),
        ("Dh", "blue", "#6cbcea"),
        ("Ds", "cyan", "#b3ddf5"),
        ("P", "green", "#4dbb9d"),
        ("Rh", "magenta", "#e8935a"),
        ("Rs", "magenta", "#e8935a"),
        ("Rp", "magenta", "#e8935a"),
        (NOT_DEALT, "bright_black", "#bbbbbb"),
    )
}
_SECTIONS = {"hard": "Hard", "soft": "Soft", "pair": "Pairs"}
_HEADINGS = [label(card) for card in UPCARDS]
_DEPARTURES_IN_A_CELL = 5


class Reasons(Protocol):
    """Worked out only when they are asked for."""

    @property
    def cells(self) -> Mapping[Place, Cell]: ...

    @property
    def departures(self) -> Sequence[Departure]: ...

    @property
    def stiff_sixteen(self) -> Sequence[float]:
        """What standing gains over hitting against a ten: with two cards, and with more."""


class BasicChart(Chart, Result):
    def __init__(
        self,
        setting: Setting,
        cells: Mapping[Place, str],
        ev: Number,
        reasons: Reasons,
        title: str = "",
    ) -> None:
        super().__init__(cells, "the basic chart")
        check_range("The title's length", len(title), 0, LONGEST_TITLE)
        self.setting, self.ev, self.reasons = setting, ev, reasons
        self.title = "".join(c if c.isprintable() else " " for c in title) or "Basic strategy"

    def titled(self, title: str) -> "BasicChart":
        return BasicChart(self.setting, self.cells, self.ev, self.reasons, title)

    def values(self) -> "CellValues":
        return CellValues(self)

    def exceptions(self, top: int | None = None) -> "Exceptions":
        return Exceptions(self, top)

    def report(self) -> Report:
        codes = {row: [self.cells[row, card] for card in UPCARDS] for row in ROWS}
        tables = [
            _grid(
                name, [[_span(rows), *codes[rows[0]]] for rows in _runs(kind, codes)], tones=TONES
            )
            for kind, name in _SECTIONS.items()
        ]
        data = self.setting.data() | {
            "format": CHART_FORMAT,
            "title": self.title,
            "ev": float(self.ev),
            "chart": {row: dict(zip(_HEADINGS, codes[row])) for row in ROWS},
        }
        return Report(
            self.title,
            self.setting.lines(),
            tables,
            data,
            [f"House edge: {house_edge(self.ev)}."],
            [*self._footnote(), ROUND_CONVENTION],
            _grid("hand", [[row, *codes[row]] for row in ROWS]),
            explanations=self._explanations,
        )

    def _footnote(self) -> list[str]:
        two, more = self.reasons.stiff_sixteen
        if not two < 0 < more:
            return []
        return [
            f"Hard 16 v 10 ({self.cells['hard 16', TEN]}) is close. On average, hitting beats standing "
            f"by {-two:.4f} with two cards, but standing wins by {more:.4f} with three or more, "
            "which use up small cards. The cell weighs the hands that must choose."
        ]

    def _explanations(self) -> dict[str, Any]:
        departures: dict[Place, list[Departure]] = {}
        for departure in self.reasons.departures:
            departures.setdefault((departure.row, departure.upcard), []).append(departure)
        sections = [
            {
                "name": name,
                "rows": [
                    (_span([row]), [self.cells[row, card] for card in UPCARDS])
                    for row in _rows(kind)
                ],
            }
            for kind, name in _SECTIONS.items()
        ]
        cells = [
            _explained(place, self.reasons.cells.get(place), departures.get(place, []))
            for place in ((row, card) for row in ROWS for card in UPCARDS)
        ]
        return {"headings": _HEADINGS, "sections": sections, "cells": cells}


def _rows(kind: str) -> list[str]:
    return [row for row in ROWS if row.startswith(kind)]


def _runs(kind: str, codes: Mapping[str, list[str]]) -> list[list[str]]:
    return [list(rows) for _, rows in groupby(_rows(kind), codes.get)]


def _span(rows: list[str]) -> str:
    """`4-8` for totals, `2,2-3,3` for pairs."""
    ends = dict.fromkeys(tuple(row.split()) for row in (rows[0], rows[-1]))
    return "-".join(f"{name},{name}" if kind == "pair" else name for kind, name in ends)


def _grid(
    name: str,
    rows: Sequence[Sequence[Any]],
    style: str = "",
    tones: Mapping[str, Tone] | None = None,
) -> Table:
    corner = Column(name, f"{name:7}" if tones else None)  # One width lines the three tables up.
    return Table(
        [corner, *(Column(up, f"{up:2}" if tones else up, style) for up in _HEADINGS)],
        rows,
        tones=tones,
    )


def _explained(place: Place, cell: Cell | None, departures: list[Departure]) -> dict[str, Any]:
    """What the page shows for one cell: paragraphs, and tables as lists of rows."""
    title = (
        f"{place[0]} against {label(place[1])}: {describe_cell(cell.code if cell else NOT_DEALT)}"
    )
    blocks: list[Any] = []
    if cell:
        pools = {
            "Two cards": cell.two_cards,
            f"{'Other' if cell.code[1:] else 'All'} hands": cell.hit_or_stand,
        }
        pools = {name: values for name, values in pools.items() if values}
        rows = [
            [action, *(f"{pool[action]:+.4f}" if action in pool else "" for pool in pools.values())]
            for action in cell.two_cards | cell.hit_or_stand
        ]
        blocks.append([["Action", *pools], *rows])
        if cell.runner_up:
            blocks.append(
                f"The second-best play, {cell.runner_up}, costs {cell.margin:.4f} of a bet."
            )
        often = (
            f"once in {1 / cell.chance:,.0f} rounds"
            if cell.chance > 1e-9
            else "hardly ever or never"
        )
        blocks.append(f"Under this chart, the hand comes up {often}.")
        listed = [
            [d.hand, d.best_play, f"{d.gain:.4f}"] for d in departures[:_DEPARTURES_IN_A_CELL]
        ]
        blocks += [[["These cards differ", "Play", "Gain"], *listed]] * bool(listed)
        if unlisted := len(departures) - len(listed):
            blocks.append(f"And {unlisted} more, each worth less in a round.")
    # Fully shaded where the runner-up costs 0.002 or less; not at all from 0.2.
    margin = cell.margin if cell and cell.margin is not None else 1
    closeness = min(1, max(0, math.log10(0.2 / max(margin, 1e-9)) / 2))
    return {
        "title": title[0].upper() + title[1:],
        "blocks": blocks,
        "closeness": round(closeness, 2),
    }


@dataclass(frozen=True)
class CellValues(Result):
    chart: BasicChart

    def report(self) -> Report:
        chart, cells = self.chart, self.chart.reasons.cells
        values = {
            row: [cells[row, card].value if (row, card) in cells else None for card in UPCARDS]
            for row in ROWS
        }
        tables = [
            _grid(
                name,
                [[_span([row]), *(v and 100 * v for v in values[row])] for row in _rows(kind)],
                "+.1f",
            )
            for kind, name in _SECTIONS.items()
        ]
        plain = chart.report()
        data = {**plain.data, "values": {row: dict(zip(_HEADINGS, values[row])) for row in ROWS}}
        peek = ", after the dealer's peek" * (chart.setting.rules.hole_card == "peek")
        peek += " unless the hand may surrender early" * bool(
            peek and "early" in chart.setting.rules.surrender
        )
        note = f"Each is the value of the cell's first choice in percent of the bet{peek}, averaged over the hands that make it."
        sheet = _grid("hand", [[row, *values[row]] for row in ROWS])
        return Report(
            f"{chart.title}: values", plain.setting, tables, data, plain.summary, [note], sheet
        )


@dataclass(frozen=True)
class Exceptions(Result):
    chart: BasicChart
    top: int | None = None

    def report(self) -> Report:
        found, setting = self.chart.reasons.departures, self.chart.setting
        columns = [
            Column("hand"),
            Column("upcard", "Up"),
            Column("total"),
            Column("chart_play", "Chart"),
            Column("best_play", "Best"),
            Column("gain", None, ".5f"),
            Column("gain_per_round", "Per round", ".2e"),
        ]
        rows = [
            [
                d.hand.replace(",", " "),
                label(d.upcard),
                d.row,
                d.chart_play,
                d.best_play,
                d.gain,
                d.gain * d.chance,
            ]
            for d in found[: self.top]
        ]
        table, gained = Table(columns, rows), sum(d.gain * d.chance for d in found)
        summary = [
            f"{len(rows)} of {len(found)} exceptions. Together, all gain about {gained:.4%} of a bet a round."
        ]
        note = "Gain is for each time the hand is held. Per round weighs it by how often the chart reaches the hand."
        data = setting.data() | {"exceptions": table.records()}
        return Report(
            "Hands that do not play as their total", setting.lines(), [table], data, summary, [note]
        )
