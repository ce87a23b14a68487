"""CSV and JSON, at full precision."""

import csv
import io
import json
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from bjodds.output.report import Report

_FORMULA = re.compile(r"\s*(?:[=@]|[-+](?![0-9.,]*(?:[eE][-+]?[0-9]+)?%?\s*$))")


def as_json(report: Report) -> str:
    return json.dumps(report.data, indent=2, allow_nan=False, default=_ratio) + "\n"


def as_csv(report: Report) -> str:
    table = report.sheet or report.tables[0]
    return csv_lines([[column.key for column in table.columns], *table.rows])


def csv_lines(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _ratio(number: Fraction) -> str:
    return f"{number.numerator}/{number.denominator}"


def _inert(cell: Any) -> Any:
    """An apostrophe keeps a spreadsheet from reading text as a formula, or a fraction as a date."""
    if isinstance(cell, str):
        return f"'{cell}" if _FORMULA.match(cell) else cell
    return f"'{_ratio(cell)}" if type(cell) is Fraction else cell
