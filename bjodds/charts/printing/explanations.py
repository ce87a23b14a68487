"""What the chart's page says about each cell."""

import math
from collections import defaultdict
from collections.abc import Sequence, Set
from typing import NamedTuple

from bjodds.cards.hands import parse_hand, total_of
from bjodds.charts.by_cards import MOST_CARDS
from bjodds.charts.layout import DealerShows, Place, heading, read_of
from bjodds.charts.plays import NOT_DEALT, describe_cell
from bjodds.charts.printing.legend import RESCUE
from bjodds.charts.printing.practice import KEYS, Question, questions
from bjodds.charts.reasons import Cell, Departure, Pool, Reasons, SuitPlay
from bjodds.output.words import capitalized, counted, money
from bjodds.support.tolerances import POOLED_TIE

_DEPARTURES_SHOWN = 5  # The rest are folded away.
_CLOSE, _CLEAR = 0.002, 0.2  # The margins at which a cell is shaded fully, and not at all.
_RAREST = 1e9  # In rounds.
_SPLIT_OR_LONGER = "Split or longer"
_NOT_REACHED = "No such hand gets here under this chart."
_SUITS = {"mixed": "in mixed suits", "suited": "if suited"}


class Listing(NamedTuple):
    """A small table in an explanation. Its first row holds the headings."""

    rows: Sequence[Sequence[str]]
    stressed: Sequence[int] = ()  # For each column after the first, the row to stress.
    fold: str = ""  # If given, the table stays folded away under these words.


class Explanation(NamedTuple):
    title: str
    blocks: Sequence[str | Listing] = ()
    closeness: float = 0  # From 0 for a clear decision to 1.
    questions: Sequence[Question] = ()


class Subject(NamedTuple):
    """What a box on the page stands for."""

    code: str
    row: str
    column: DealerShows
    cards: range | None  # The numbers of cards that it is for, if they are its column.
    remarks: Sequence[str]  # Its index plays, in words.


def shades() -> list[tuple[str, float]]:
    """The key to the shading: words, and a closeness."""
    margins = {" or less": _CLOSE, "": math.sqrt(_CLOSE * _CLEAR), " or more": _CLEAR}
    return [(money(100 * m) + words, _closeness(m)) for words, m in margins.items()]


def explained(subjects: Sequence[Subject], reasons: Reasons) -> list[Explanation]:
    departures: dict[Place, list[Departure]] = defaultdict(list)
    for departure in reasons.departures:
        departures[departure.row, departure.upcard].append(departure)
    rows = {subject.row for subject in subjects}
    suit_plays: dict[Place, list[SuitPlay]] = defaultdict(list)
    for play in reasons.suit_plays:
        suit_plays[_row_of(play.hand, rows), play.upcard].append(play)
    explanations = []
    for subject in subjects:
        place = subject.row, subject.column
        cell, examples = reasons.cells.get(place), reasons.examples.get(place, ())
        departing, by_suits = departures[place], suit_plays[place]
        if cards := subject.cards:
            cell = cell and cell.with_cards(cards)
            examples = [example for example in examples if len(example.cards) in cards]
            departing = [each for each in departing if each.hand.count(",") + 1 in cards]
            by_suits = by_suits if 2 in cards else []
        title = _title(subject, by_suits)
        if subject.code == NOT_DEALT or cell is None:
            explanations.append(Explanation(title, [_NOT_REACHED] * (subject.code != NOT_DEALT)))
            continue
        blocks = [
            *subject.remarks,
            *_verdict(cell, suits_matter=bool(by_suits)),
            *_values(cell.pools, cell.chance),
            *_exceptions(departing),
        ]
        in_mixed_suits = {each.hand: each.play for each in by_suits if each.suits == "mixed"}
        asked = questions(place, cell, examples, in_mixed_suits)
        explanations.append(Explanation(title, blocks, _closeness(cell.margin), asked))
    return explanations


def _row_of(hand: str, rows: Set[str]) -> str:
    """For two cards, in a chart that has these rows."""
    first, second = hand.split(",")
    own = f"pair {first}" if first == second else f"cards {hand}"
    return own if own in rows else total_of(parse_hand(hand).pool[0])


def _title(subject: Subject, by_suits: Sequence[SuitPlay]) -> str:
    code, row, column, cards, _ = subject
    if not cards:
        where = f"against {heading(column)}"
    elif cards[-1] < MOST_CARDS:
        where = f"with {cards[0]} cards"
    else:
        where = f"with {cards[0]} or more cards"
    is_total = not row.startswith(("pair", "cards"))
    buts = "".join(
        f", but {play}{f' with {hand}' * is_total} {_SUITS.get(suits, f'in {suits}')}"
        for hand, _, suits, play in by_suits
    )
    is_idle = code == NOT_DEALT and (cards or read_of(column))
    play = "nothing to play" if is_idle else describe_cell(code)
    return f"{capitalized(row)} {where}: {play}{buts}"


def _verdict(cell: Cell, *, suits_matter: bool) -> list[str]:
    said = []
    if cell.runner_up and cell.margin is not None:
        cost = f"costs {money(100 * cell.margin)} for each $100 that you bet"
        tied = abs(cell.margin) <= POOLED_TIE
        said.append(
            f"The second-best play, {cell.runner_up}, {'is worth the same' if tied else cost}."
        )
    if suits_matter:
        said.append("The suits change the bonus. The figures here are for all suits together.")
    if any("rescue" in pool.values for pool in cell.pools):
        said.append(f"To rescue is to {RESCUE}.")
    return said


def _values(pools: Sequence[Pool], chance: float) -> list[str | Listing]:
    legal = {action for pool in pools for action in pool.values}
    actions = [action for action in KEYS if action in legal]
    rows = [["Per $100", *(pool.name for pool in pools)]]
    for action in actions:
        rows.append([action] + [_dollars(pool.values.get(action)) for pool in pools])
    if len(pools) > 1 and chance > 0:
        rows.append(["share", *(_share(pool.chance / chance) for pool in pools)])
    blocks: list[str | Listing] = [Listing(rows, [1 + actions.index(p.play) for p in pools])]
    if chance > 0 and not pools[0].chance:
        blocks.append(
            f"Under this chart, no hand that gets here may {pools[0].play}. The first column is"
            " for one that could."
        )
    if any(pool.name == _SPLIT_OR_LONGER for pool in pools):
        blocks.append(f"{_SPLIT_OR_LONGER}: hands after a split, and those of three or more cards.")
    if any(_is_mixed(pool) for pool in pools):
        blocks.append("Where a hand may not make a play, it counts as hitting or standing.")
    return [*blocks, _frequency(chance)]


def _is_mixed(pool: Pool) -> bool:
    """Its hands may not all have the same choices."""
    joined = pool.name == "Two cards" or pool.fewest_cards == 2 < pool.most_cards
    return joined and len(pool.values) > 2


def _frequency(chance: float) -> str:
    if chance <= 0:
        return "No hand reaches this cell under the chart. The values are for one that did."
    if chance < 1 / _RAREST:
        return f"You will meet this hand less than once in {_RAREST:,.0f} rounds."
    rounds = round(1 / chance, 6)  # Many are exact halves, which rounding error must not tip.
    return f"You will meet this hand about once in {rounds:,.{int(chance > 0.1)}f} rounds."


def _exceptions(departures: Sequence[Departure]) -> list[str | Listing]:
    """The most valuable are shown, and so is every hand of two cards."""
    if not departures:
        return []
    headings = ["These cards", "Best play", "Gain per $100"]
    shown, folded = [headings], [headings]
    for rank, (hand, *_, best_play, gain, _) in enumerate(departures):
        listed = shown if rank < _DEPARTURES_SHOWN or hand.count(",") == 1 else folded
        listed.append([hand, best_play, f"{100 * gain:.2f}" if gain >= 0.00005 else "<0.01"])
    blocks: list[str | Listing] = [
        "A chart has one play for all of a cell's hands. If you go by the exact cards, now and"
        " later, these hands do better with another.",
        Listing(shown),
    ]
    if more := len(folded) - 1:
        blocks.append(Listing(folded, fold=f"Show {counted(more, 'more hand')}"))
    return blocks


def _dollars(value: float | None) -> str:
    """For a bet of $100. Rounding error must not tip a half cent, or print as -0.00."""
    return "" if value is None else f"{round(1e14 * value) / 1e12:+.2f}"


def _share(share: float) -> str:
    if share in (0, 1):
        return f"{share:.0%}"
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def _closeness(margin: float | None) -> float:
    margin = _CLEAR if margin is None else min(max(margin, _CLOSE), _CLEAR)
    return round(math.log(_CLEAR / margin, _CLEAR / _CLOSE), 2)
