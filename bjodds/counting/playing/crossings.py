"""Where the best play of a chart's cell changes, as the count rises."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bjodds.charts.layout import heading
from bjodds.charts.plays import CELLS, HIT, STAND
from bjodds.counting.playing.index_plays import name_of
from bjodds.counting.playing.indices_result import Index
from bjodds.engine.counts.choices import Choices
from bjodds.engine.counts.refining import SweptCell
from bjodds.support.arrays import Array, quotient
from bjodds.support.tolerances import POOLED_TIE


class CountScale(NamedTuple):
    """The counts that are searched, from the lowest. Arrays are [count]."""

    counts: Array
    bets: Array
    price_of_risk: Array  # What a play must gain for each unit of mean square that it adds.


class Crossing(NamedTuple):
    play: Index  # Its index is not yet set.
    at: float
    slope: float  # Of the difference between the two plays' values, by the count.
    cell: SweptCell


def crossings_of(cell: SweptCell, scale: CountScale) -> list[Crossing]:
    kinds = cell.pooled()  # Those with the most moves come first.
    if not scale.price_of_risk.any() and all(map(_keeps_one_action, kinds)):
        return []
    return list(_Cell(cell, kinds, scale).crossings())


def _keeps_one_action(kind: Choices) -> bool:
    """Whether the chart's action is the best at every count, as it is in most cells."""
    is_best = kind.net.take(kind.legal, 0) <= kind.net[kind.usual]
    return kind.usual in kind.legal and bool(is_best.all())


class _Cell:
    """A code, such as "double, else hit", names an action for each kind of hand in the cell.

    Only the counts at which the cell can be dealt are kept.
    """

    def __init__(self, cell: SweptCell, kinds: list[Choices], scale: CountScale) -> None:
        chance = np.sum([kind.chance for kind in kinds], axis=0)
        dealt = np.flatnonzero(chance > POOLED_TIE * chance.max())
        self._cell, self._usual = cell, [kind.usual for kind in kinds]
        self._counts, self._bets, price = (part[dealt] for part in scale)
        self._chance = chance[dealt]
        self._chances = np.array([kind.chance[dealt] for kind in kinds])  # [kind, count]
        # [kind, action, count]: values, each times the chance of its hands.
        self._values = np.array(
            [k.net[:, dealt] - np.outer(k.squares, k.chance[dealt] * price) for k in kinds]
        )
        codes = (tuple(_action(code, kind) for kind in kinds) for code in CELLS.values())
        self._codes = np.array(list(dict.fromkeys(codes)))  # [code, kind]
        self._scores = self._values[np.arange(len(kinds)), self._codes].sum(axis=1)  # [code, count]
        is_best = self._scores >= self._scores.max(axis=0) - POOLED_TIE * self._chance
        self._best = is_best.argmax(axis=0)  # [count]: a code.

    def crossings(self) -> Iterator[Crossing]:
        """One for each pair of actions that changes, wherever the best code does."""
        for turn in np.flatnonzero(np.diff(self._best)).tolist():
            below, above = self._codes[self._best[turn : turn + 2]].tolist()
            changes = list(zip(above, below))
            for change in sorted({(new, old) for new, old in changes if new != old}):
                kinds = [kind for kind, own in enumerate(changes) if own == change]
                yield self._crossing(turn, kinds, *change)

    def _crossing(self, turn: int, kinds: list[int], above: int, below: int) -> Crossing:
        """Between the count at `turn` and the next, these kinds of hand change their action."""
        ends, (row, column) = slice(turn, turn + 2), self._cell.place
        lead = (self._values[kinds, above] - self._values[kinds, below]).sum(axis=0)
        rising, gains = turn >= self._home(kinds[0]), lead * self._bets
        gain = gains[turn + 1 :].sum() if rising else -gains[: turn + 1].sum()
        lead_of_a_hand = quotient(lead[ends], self._chances[kinds, ends].sum(axis=0))
        slope = np.diff(lead_of_a_hand)[0] / np.diff(self._counts[ends])[0]
        at = self._level_at(turn)
        play = Index(
            hand=row,
            upcard=heading(column),
            at_or_above=name_of(above, row),
            below=name_of(below, row),
            index=0,
            crossing=at,
            gain=max(float(gain), 0.0),
            rising=rising,
            fallback=0 not in kinds,
        )
        return Crossing(play, at, float(slope), self._cell)

    def _level_at(self, turn: int) -> float:
        """The count at which the best codes on each side are worth the same, along a line."""
        ends = slice(turn, turn + 2)
        below, above = self._scores[self._best[ends], ends] / self._chance[ends]
        before, after = above - below
        share = np.clip(before / (before - after), 0, 1) if after > before else 0.5
        return float(np.interp(share, [0, 1], self._counts[ends]))

    def _home(self, kind: int) -> int:
        """The place of the commonest count at which this kind of hand keeps to the basic chart."""
        keeps = self._codes[self._best, kind] == self._usual[kind]
        return int(np.argmax(self._chance * np.where(keeps, 1, POOLED_TIE)))


def _action(code: tuple[int, int], kind: Choices) -> int:
    """Where a code names no legal action, the hand stands if it may, or else hits."""
    return next(action for action in (*code, STAND, HIT, *kind.legal) if action in kind.legal)
