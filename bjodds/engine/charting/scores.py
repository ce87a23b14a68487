"""What each code would be worth in each cell of a chart, over the hands that reach it."""

import math
from typing import NamedTuple

import numpy as np

from bjodds.charts.plays import LATER_CODES
from bjodds.engine.charting.codes import FALLBACK_CODES, allowed_codes, codes_in, marked
from bjodds.engine.charting.decisions import Decisions
from bjodds.engine.hands.multisets import distinct_small
from bjodds.engine.play.strategies import TAKEN
from bjodds.engine.tables.rows import ROWS
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array
from bjodds.support.tolerances import POOLED_TIE

_LONGEST_HAND = 9  # A cell can tell hands of up to this many cards apart.
# A cell changes with the number of cards only if that gains this much a round: a chart with many
# such cells is harder to learn, and hardly better.
LEAST_GAIN_BY_CARDS = 1e-7


class Scores(NamedTuple):
    """The axis of cards starts at two, and its last place takes in all longer hands."""

    gains: Array  # [code, row, cards, column]: what the cell's hands gain in a round.
    chance: Array  # [row, cards, column]

    def of(self, cells: Array) -> Array:
        """[row, column]: the score of each of these cells."""
        place = cells.astype(np.intp) * cells.size + np.arange(cells.size).reshape(cells.shape)
        return self.gains.take(place).sum(axis=1)

    def plus(self, other: "Scores") -> "Scores":
        return Scores(self.gains + other.gains, self.chance + other.chance)

    def only(self, cells: Array) -> "Scores":
        """In the `cells[row, column]` that are marked, and 0 elsewhere."""
        return Scores(self.gains * cells[:, None], self.chance * cells[:, None])

    @property
    def tie(self) -> Array:
        """[row, column]: closer scores are equal."""
        return POOLED_TIE * self.chance.sum(axis=1)


def scores_of(table: Table, decisions: Decisions, lengths: int) -> Scores:
    """Hands fall in so many `lengths`."""
    pools = _Pools(table, decisions, lengths)
    by_action = np.zeros((len(decisions.gains), len(pools.cell)))
    for action in np.flatnonzero(np.bincount(pools.taken.ravel())):
        by_action[action] = pools.summed(decisions.gains[action])
    by_code = by_action[pools.taken, np.arange(len(pools.cell))]
    return Scores(pools.by_cell(by_code), pools.by_cell(pools.summed(decisions.chance)[None])[0])


def hands_moved(table: Table, decisions: Decisions, cells: Array) -> Array:
    """[code, row, cards, column]: how often a hand would act otherwise, if that were its cell."""
    pools = _Pools(table, decisions, cells.shape[1])
    now = TAKEN[cells.ravel()[pools.cell], pools.legal]
    return pools.by_cell((pools.taken != now) * pools.summed(decisions.chance))


class _Pools:
    """Under any code, the hands of one cell that have the same legal actions take the same one."""

    def __init__(self, table: Table, decisions: Decisions, lengths: int) -> None:
        self._shape = shape = (len(ROWS), lengths, len(table.layout.columns))
        length = np.minimum(table.lattice.size - 2, lengths - 1).take(decisions.hand)
        cell = (decisions.row * lengths + length) * shape[2] + table.column.take(decisions.start)
        legal_sets, legal_set = distinct_small(decisions.legal.astype(np.intp))
        pools, self._pool = distinct_small(legal_set * math.prod(shape) + cell)
        legal_set, self.cell = np.divmod(pools, math.prod(shape))  # [pool]
        self.legal = legal_sets[legal_set]  # [pool]
        self.taken = TAKEN[: len(codes_in(table))].take(self.legal, 1)  # [code, pool]

    def summed(self, by_decision: Array) -> Array:
        """[pool]"""
        return np.bincount(self._pool, by_decision, len(self.cell))

    def by_cell(self, amounts: Array) -> Array:
        """[n, row, cards, column], from `amounts[n, pool]`."""
        cells = math.prod(self._shape)
        place = np.arange(len(amounts))[:, None] * cells + self.cell
        sums = np.bincount(place.ravel(), amounts.ravel(), len(amounts) * cells)
        return sums.astype(float, copy=False).reshape(-1, *self._shape)


def lengths_told(by_cards: bool) -> int:
    return _LONGEST_HAND - 1 if by_cards else 1


def leaders(running: Array, scores: Array, tie: Array) -> Array:
    """[code, row, column]: those of the codes still `running` that tie for the best score."""
    scores = np.where(running, scores, -np.inf)
    return scores >= scores.max(axis=0) - tie


def with_best_fallback(running: Array, scores: Array, tie: Array) -> Array:
    """[row, column]: of the codes that tie, the first of those whose fallback scores best."""
    return leaders(running, scores[FALLBACK_CODES[: len(scores)]], tie).argmax(axis=0)


def with_card_counts(table: Table, plain: Array, scores: Scores) -> Array:
    """[row, cards, column]: the codes `plain[row, column]`, changed for longer hands if it pays."""
    cells = plain[:, None].repeat(scores.gains.shape[2], axis=1).astype(np.int8)
    if cells.shape[1] == 1:
        return cells
    # A chart with one column has room to give each number of cards its own play.
    change = _changed_freely if table.layout.hidden else _changed_once
    return change(table, cells, scores)


def _changed_once(table: Table, cells: Array, scores: Scores) -> Array:
    lengths, allowed = cells.shape[1], allowed_codes(table)[..., None]
    later_allowed = allowed & marked(table, LATER_CODES)[..., None]
    best, tie = scores.of(cells) + LEAST_GAIN_BY_CARDS, scores.tie
    every_length, shorter = scores.gains.sum(axis=2), np.zeros_like(scores.gains[:, :, 0])
    for length in range(1, lengths):
        shorter += scores.gains[:, :, length - 1]
        longer = every_length - shorter
        score = _best_score(allowed, shorter) + _best_score(later_allowed, longer)
        row, column = at = np.nonzero(score > best + tie)
        if len(row):
            first = best_code(allowed[:, row, 0], shorter[:, row, column], tie[at])
            later = best_code(later_allowed[:, row, 0], longer[:, row, column], tie[at])
            cells[row, :length, column] = first[:, None]
            cells[row, length:, column] = later[:, None]
            best[at] = score[at]
    return cells


def _best_score(allowed: Array, gains: Array) -> Array:
    return np.where(allowed, gains, -np.inf).max(axis=0)


def _changed_freely(table: Table, cells: Array, scores: Scores) -> Array:
    """Each length keeps the code before it, unless its own hands do better with another."""
    allowed, code = allowed_codes(table)[..., None], cells[:, 0]
    first_reached = (scores.chance > 0).argmax(axis=1)  # [row, column]
    for length in range(cells.shape[1]):
        gains = scores.gains[:, :, length]
        best = best_code(allowed, gains, scores.tie)
        gain, kept = (np.take_along_axis(gains, each[None], 0)[0] for each in (best, code))
        code = cells[:, length] = np.where(gain > kept + scores.tie, best, code)
    first_code = np.take_along_axis(cells, first_reached[:, None], 1)
    return np.where(np.arange(cells.shape[1])[:, None] < first_reached[:, None], first_code, cells)


def best_code(allowed: Array, gains: Array, tie: Array) -> Array:
    return with_best_fallback(leaders(allowed, gains, tie), gains, tie)
