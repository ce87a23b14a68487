"""A strategy by totals and pairs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from bjodds.cards import label, parse_card
from bjodds.errors import BjoddsError, quoted
from bjodds.hands import is_pair, parse_hand, total_of

CHART_FORMAT = 1  # Of the JSON export.
LONGEST_TITLE = 120

Place = tuple[str, int]  # A row, such as "hard 16", and an upcard.


class Chart:
    """`chart["hard 16", "T"]` is a cell: one of H S Dh Ds P Rh Rs Rp, or - if it is not dealt."""

    def __init__(
        self,
        cells: Mapping[Place, str],
        name: str = "a given chart",
        *,
        without_das: Mapping[Place, str] | None = None,
        filled: tuple[str, ...] = (),
    ) -> None:
        self.cells, self.name = dict(cells), name
        self.without_das = dict(without_das or {})  # Replaces cells that split only with DAS.
        self.filled = filled  # What the chart's file left unsaid, and how it was read.

    def __getitem__(self, place: tuple[str | int, str | int]) -> str:
        hand, upcard = parse_hand(place[0]), parse_card(place[1])
        cards = hand.pool[0]
        row = f"pair {label(cards[0])}" if is_pair(cards) and not hand.is_total else total_of(cards)
        if (row, upcard) not in self.cells:
            raise BjoddsError(f"The chart has no cell for {quoted(row)} against {label(upcard)}.")
        return self.cells[row, upcard]

    def under(self, *, double_after_split: bool) -> dict[Place, str]:
        return self.cells if double_after_split else self.cells | self.without_das


class Departure(NamedTuple):
    """A hand whose best play is not its total's."""

    hand: str
    row: str
    upcard: int
    chart_play: str
    best_play: str
    gain: float  # Each time the hand is held.
    chance: float  # Of holding it in a round.


class Cell(NamedTuple):
    """Why a cell is what it is. Values are averages over the hands that reach it."""

    code: str
    value: float
    chance: float  # Hands a round.
    two_cards: dict[str, float]  # Each action's value for the hands of two cards.
    hit_or_stand: dict[str, float]  # For all hands; if the cell has a fallback, those that use it.
    runner_up: str | None
    margin: float | None  # What the runner-up costs, on the hands that can make both plays.


class Reasons(Protocol):
    """Why a chart is as it is. Each part is worked out when it is asked for."""

    @property
    def cells(self) -> Mapping[Place, Cell]: ...

    @property
    def departures(self) -> Sequence[Departure]: ...

    @property
    def stiff_sixteen(self) -> Sequence[float]:
        """What standing gains over hitting against a ten: with two cards, and with more."""
