"""The HTML of a chart's page. It is written without Jinja, which takes longer to load than this
takes to run. `Markup.format` escapes all that is put into it.
"""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

from bjodds.charts.printing.explanations import Explanation, shades
from bjodds.charts.printing.practice import KEYS, USUAL_KEYS
from bjodds.output.figure import Box, Card, Grid, after_the_code
from bjodds.output.page import each, filled

_LINES_ON_A_SHEET, _MOST_LANES = 40, 3
_MOST_COLUMNS_SIDE_BY_SIDE = 4
_LEGEND_ENTRY = '<li><b class="toned" data-code="{0}">{0}</b> {1}</li>\n'


class Page(NamedTuple):
    card: Card
    explanations: Sequence[Explanation] = ()  # One for each box, in reading order, or none.
    marks_key: Mapping[str, str] = {}  # How to read the index plays.
    insurance: str = ""
    tens: Sequence[str] = ()  # The faces that a ten may be dealt with.

    def html(self, details: Sequence[str]) -> Markup:
        """`details` are the lines that the page around it already shows."""
        return _chart(self, details)

    @property
    def actions(self) -> list[tuple[str, str]]:
        """Each one's name and key, if there are hands to practise."""
        most = max((len(q.values) for cell in self.explanations for q in cell.questions), default=0)
        return [*KEYS.items()][: max(most, USUAL_KEYS)] if most else []

    @property
    def reads(self) -> list[str]:
        """What can be read of the hole card."""
        return [read for read in dict.fromkeys(grid.read for grid in self.card.grids) if read]

    @property
    def lanes(self) -> int:
        """How many tables stand side by side on an upright sheet of paper."""
        grids = [grid for grid in self.card.grids if grid.read == self.card.grids[0].read]
        rows = [boxes for grid in grids for _, boxes in grid.rows]
        lines = sum(1 + max(len(box.marks) for box in boxes) for boxes in rows)
        return min(math.ceil(lines / _LINES_ON_A_SHEET), _MOST_LANES)

    def packed(self) -> dict[str, Any]:
        """For chart.js. Cells say much the same, so each paragraph is stored once, by number."""
        numbers: dict[str, int] = {}

        def number(words: str) -> int:
            return numbers.setdefault(words, len(numbers))

        cells = [
            [
                title,
                [number(block) if isinstance(block, str) else block for block in blocks],
                closeness,
                [[cards, dealer, number(words), *rest] for cards, dealer, words, *rest in asked],
            ]
            for title, blocks, closeness, asked in self.explanations
        ]
        return {"words": list(numbers), "cells": cells}


def _chart(page: Page, details: Sequence[str]) -> Markup:
    card = page.card
    fills = ((code, tone.fill) for code, tone in card.legend.items())
    marks = each('<p class="note on-screen"><b>{}</b> {}</p>\n', page.marks_key.items())
    return filled(
        "chart/chart.html",
        fills=each('.parts [data-code="{}"] {{ --fill: {}; }}\n', fills),
        tools=_tools(page) + marks + _read_buttons(page),
        grids=Markup().join(_grids(page, read) for read in page.reads or [""]),
        insurance=page.insurance,
        legend=_legend(card, card.legend)
        + each("<li><b>{}</b> {}</li>\n", card.key.items())
        + each("<li>{}</li>\n", [line for line in card.advice if line not in details]),
        practice=_practice(page),
        panel=filled("chart/panel.html", explanations=_json(page.packed()))
        if page.explanations
        else "",
    )


def _tools(page: Page) -> Markup:
    if not page.explanations:
        return Markup()
    start = Markup('<button type="button" id="start">Practice</button>') if page.actions else ""
    key = each('<li><b class="toned" style="--close: {1}">{0}</b></li>\n', shades())
    return filled("chart/tools.html", start=start, shades=key)


def _read_buttons(page: Page) -> Markup:
    if not (page.reads and page.explanations):
        return Markup()
    group = '<p id="reads" role="group" aria-label="Hole card" hidden><b>Hole card</b>\n{}</p>\n'
    return Markup(group).format(each('<button type="button">{}</button>\n', page.reads))


def _grids(page: Page, read: str) -> Markup:
    """All of them, or those for one read of the hole card."""
    grids = [grid for grid in page.card.grids if grid.read == read]
    is_narrow = len(grids[0].headings) <= _MOST_COLUMNS_SIDE_BY_SIDE
    return Markup('<div class="{}" style="--lanes: {}">\n{}{}</div>\n').format(
        "grids narrow" if is_narrow else "grids",
        page.lanes,
        Markup("<h2>Hole card: {}</h2>\n").format(read) if read else "",
        Markup().join(_grid(grid, page.card) for grid in grids),
    )


def _grid(grid: Grid, card: Card) -> Markup:
    rows = ((name, Markup().join(map(_box, boxes))) for name, boxes in grid.rows)
    return filled(
        "chart/grid.html",
        name=grid.name,
        caption=", ".join(words for words, _ in grid.groups),
        headings=each('<th scope="col">{}</th>', grid.headings),
        rows=each('<tr><th scope="row">{}</th>{}</tr>\n', rows),
        legend=_legend(card, grid.codes) + each("<li>{}</li>\n", filter(None, [grid.note])),
    )


@lru_cache(maxsize=1024)
def _box(box: Box) -> Markup:
    marks = ((tone, _breakable(text)) for text, tone in box.marks)
    return Markup('<td data-code="{}"{}>{}{}</td>').format(
        box.tone,
        Markup(' class="long"') if len(box.text) > 3 else "",
        _breakable(box.text),
        each('<small data-code="{}">{}</small>', marks),
    )


def _breakable(text: str) -> Markup:
    """A narrow cell may break after its first code."""
    return Markup("<wbr>").join(after_the_code(text))


def _legend(card: Card, codes: Iterable[str]) -> Markup:
    return each(_LEGEND_ENTRY, ((code, card.legend[code].meaning) for code in codes))


def _practice(page: Page) -> Markup:
    if not (actions := [(name, key, name.capitalize()) for name, key in page.actions]):
        return Markup()
    button = (
        '<button type="button" value="{0}" aria-keyshortcuts="{1}">'
        "{2} <kbd>{1}</kbd><small></small></button>\n"
    )
    return filled("chart/practice.html", tens=",".join(page.tens), actions=each(button, actions))


def _json(data: object) -> Markup:
    """With no `<` in it, no text can end the script element that holds it."""
    text = json.dumps(data, separators=(",", ":"), check_circular=False)
    return Markup(text.replace("<", "\\u003c"))
