"""Why a chart's cells are as they are."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple, Protocol, Self

from bjodds.cards.hands import Cards
from bjodds.charts.layout import DealerShows, Place
from bjodds.charts.plays import CELLS, Play, action_name
from bjodds.support.tolerances import POOLED_TIE


class Pool(NamedTuple):
    """Some of the hands that reach a cell, all of which it plays by one code."""

    name: str
    chance: float  # Hands a round.
    play: str  # Its value is the highest.
    values: dict[str, float]  # By action. Hands that may not take it take the cell's fallback.
    fewest_cards: int
    most_cards: int
    share: float  # Of the cell's hands, even where no round reaches them.


class Cell(NamedTuple):
    """Why a cell is what it is. Values are averages over the hands that reach it."""

    code: str
    value: float  # Of its first choice.
    chance: float  # Hands a round.
    pools: list[Pool]
    runner_up: str | None
    margin: float | None  # What the runner-up costs, on the hands that can make both plays.

    @classmethod
    def of(cls, code: str, chance: float, pools: list[Pool]) -> Self:
        choosing = _making_the_first_choice(code, pools)
        value = _mean([(pool.values[pool.play], pool.share) for pool in choosing])
        losses: dict[str, list[tuple[float, float]]] = {}  # By action: each pool's, and its share.
        for pool in choosing:
            for action, worth in pool.values.items():
                if action != pool.play:
                    loss = pool.values[pool.play] - worth
                    losses.setdefault(action, []).append((loss, pool.share))
        costs = {action: _mean(each) for action, each in losses.items()}
        cheapest = min(costs.values(), default=0) + POOLED_TIE  # Rounding must not settle a tie.
        runner_up = next((action for action, cost in costs.items() if cost <= cheapest), None)
        return cls(code, value, chance, pools, runner_up, costs[runner_up] if runner_up else None)

    def with_cards(self, cards: range) -> Self | None:
        """For the hands of these lengths, which read one code. None if no such hand gets here."""
        pools = [pool for pool in self.pools if pool.fewest_cards in cards]
        code = Play.of(self.code).with_cards(cards[0])
        return self.of(code, sum(pool.chance for pool in pools), pools) if pools else None


def _making_the_first_choice(cell: str, pools: list[Pool]) -> list[Pool]:
    """Failing those, the pools that read the cell's first code; and failing those, all."""
    if len(pools) == 1:
        return pools
    play = Play.of(cell)
    first = [action_name(CELLS[play.code][0], doubled=doubled) for doubled in (False, True)]
    early = [pool for pool in pools if not play.later or pool.fewest_cards < play.cards]
    return [pool for pool in early if pool.play in first] or early or pools


def _mean(weighted: list[tuple[float, float]]) -> float:
    if len(weighted) == 1:
        return weighted[0][0]
    return sum(value * weight for value, weight in weighted) / sum(w for _, w in weighted)


class Example(NamedTuple):
    """A real hand that reaches a cell."""

    cards: Cards
    dealer: Cards
    after_split: bool
    chance: float
    play: str  # The chart's.
    values: dict[str, float]  # Of each legal action, with the chart's play after it.


class Departure(NamedTuple):
    """A hand whose best play is not the chart's."""

    hand: str
    row: str
    upcard: DealerShows
    chart_play: str
    best_play: str
    gain: float  # Each time the hand is held.
    chance: float  # Of holding it in a round.


class SuitPlay(NamedTuple):
    """A hand that does best to leave the chart, for the bonus that its suits can or cannot make."""

    hand: str
    upcard: DealerShows
    suits: str  # "mixed", one suit's name, or "suited", which takes in every suit.
    play: str


class Reasons(Protocol):
    """Why a chart is as it is. Each part is worked out when it is asked for."""

    @property
    def cells(self) -> Mapping[Place, Cell]: ...

    @property
    def rows_reached(self) -> Set[str]:
        """Those in which some hand makes a choice. They are far quicker to find than `cells`."""

    @property
    def examples(self) -> Mapping[Place, Sequence[Example]]:
        """The commonest first, with some of every pool."""

    @property
    def departures(self) -> Sequence[Departure]: ...

    @property
    def suit_plays(self) -> Sequence[SuitPlay]: ...

    @property
    def stiff_sixteen(self) -> Sequence[float]:
        """What standing gains over hitting against a ten: with two cards, and with more."""


class WorkedOut(NamedTuple):
    """`Reasons`, all as plain data."""

    cells: Mapping[Place, Cell]
    rows_reached: Set[str]
    examples: Mapping[Place, Sequence[Example]]
    departures: Sequence[Departure]
    suit_plays: Sequence[SuitPlay]
    stiff_sixteen: Sequence[float]

    @classmethod
    def of(cls, reasons: Reasons) -> Self:
        return cls._make(getattr(reasons, part) for part in cls._fields)
