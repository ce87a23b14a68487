"""What a result has to show, whatever the format."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple


class Column(NamedTuple):
    key: str  # Its name in CSV and JSON.
    title: str | None = None  # Its name for people, where that is not the key.
    style: str = ""  # A format for numbers, such as "+.4f". Text has none.

    @property
    def heading(self) -> str:
        return self.key.replace("_", " ").capitalize() if self.title is None else self.title

    def show(self, value: Any) -> str:
        if value is None or isinstance(value, str) or not self.style:
            return "" if value is None else str(value)
        # Rounding noise must not print as "-0.00".
        return format(
            value if isinstance(value, int) else round(float(value), 14) + 0.0, self.style
        )


class Table(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    title: str = ""
    tones: Mapping[str, "Tone"] | None = None  # Cells with these texts are coloured.

    def shown(self) -> list[list[str]]:
        return [[column.show(cell) for column, cell in zip(self.columns, row)] for row in self.rows]

    def records(self) -> list[dict[str, Any]]:
        return [{column.key: cell for column, cell in zip(self.columns, row)} for row in self.rows]


class Tone(NamedTuple):
    meaning: str
    terminal: str  # A colour that click knows.
    fill: str  # A light colour, for dark text.


class Curve(NamedTuple):
    title: str
    x_label: str
    y_label: str
    points: Sequence[tuple[float, float]]
    bars: bool = False


class Report(NamedTuple):
    title: str
    setting: Sequence[str]  # Lines that say what was asked.
    tables: Sequence[Table]
    data: Mapping[str, Any]  # For JSON.
    summary: Sequence[str] = ()  # The answer in words.
    notes: Sequence[str] = ()  # Conventions and limits.
    sheet: Table | None = None  # For CSV, where that is not the first table.
    curves: Sequence[Curve] = ()
    # A chart has a page of its own, and can be drawn. This gives what the page explains.
    explanations: Callable[[], Mapping[str, Any]] | None = None

    @property
    def legend(self) -> Mapping[str, Tone]:
        """The tones that the tables use."""
        tones: dict[str, Tone] = {}
        for table in self.tables:
            tones |= table.tones or {}
        used = {cell for table in self.tables if table.tones for row in table.rows for cell in row}
        return {text: tone for text, tone in tones.items() if text in used}
