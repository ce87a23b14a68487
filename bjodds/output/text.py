"""Plain text for a terminal, and Markdown."""

import re
import textwrap
from collections.abc import Iterable

import click
from tabulate import tabulate

from bjodds.output.report import Report, Table

WIDTH = 80


def as_table(report: Report, *, colour: bool = False) -> str:
    def painted(text: str) -> str:
        tone = report.legend.get(text.strip()) if colour else None
        return click.style(text, fg=tone.terminal, bold=True) if tone else text

    # Non-breaking spaces keep each entry of the legend on one line.
    entries = (
        f"{text} {tone.meaning}".replace(" ", "\xa0") for text, tone in report.legend.items()
    )
    blocks = [
        click.style(_wrapped([report.title]), bold=True) if colour else _wrapped([report.title])
    ]
    blocks[0] += "\n" + _wrapped(report.setting)
    for table in report.tables:
        rows = [[_printable(cell) for cell in row] for row in table.shown()]
        if table.tones:
            rows = [[name, *map(painted, cells)] for name, *cells in rows]
        blocks.append(f"{table.title}\n{_tabulated(table, rows, 'simple')}".lstrip("\n"))
    blocks += [_wrapped(["   ".join(entries)]), _wrapped(report.summary), _wrapped(report.notes)]
    return "\n\n".join(filter(None, blocks)).replace("\xa0", " ") + "\n"


def as_markdown(report: Report) -> str:
    blocks = [f"# {_escaped(report.title)}", *map(_escaped, report.setting)]
    for table in report.tables:
        rows = [[_escaped(cell) for cell in row] for row in table.shown()]
        columns = [column._replace(title=_escaped(column.heading)) for column in table.columns]
        blocks += [f"## {_escaped(table.title)}"] * bool(table.title)
        blocks.append(_tabulated(table._replace(columns=columns), rows, "pipe"))
    blocks.append("; ".join(f"**{text}** {tone.meaning}" for text, tone in report.legend.items()))
    blocks += map(_escaped, (*report.summary, *report.notes))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _tabulated(table: Table, rows: list[list[str]], style: str) -> str:
    return tabulate(
        rows,
        [_printable(column.heading) for column in table.columns],
        tablefmt=style,
        disable_numparse=True,
        colalign=(
            ["right" if column.style else "left" for column in table.columns] if rows else None
        ),
    )


def _wrapped(paragraphs: Iterable[str]) -> str:
    lines = (textwrap.fill(_printable(text), WIDTH, break_on_hyphens=False) for text in paragraphs)
    return "\n".join(lines)


def _printable(text: str) -> str:
    """A user's text must not steer the terminal or break a row."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _escaped(text: str) -> str:
    return (
        re.sub(r"([\\`*_\[\]|])", r"\\\1", _printable(text))
        .replace("&", "&amp;")
        .replace("<", "&lt;")
    )
