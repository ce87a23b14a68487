"""Finds the basic chart: the best strategy that looks at totals and pairs, not at the cards.

Each cell is scored over the hands that reach it under the chart so far, and takes its best code.
That changes which hands are reached, so it is repeated until no cell changes.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from bjodds.charts.plays import ACTIONS, CODES, LARGER_RAISES, SPLIT
from bjodds.engine.charting.cells import by_chart, with_plainer_rows
from bjodds.engine.charting.codes import IS_PAIR_ROW, allowed_codes, marked
from bjodds.engine.charting.decisions import (
    Decisions,
    dealt_decisions,
    pair_decisions,
    unsplit_decisions,
)
from bjodds.engine.charting.rough_splits import (
    hopeless_splits,
    rough_split_decisions,
    too_close_to_call,
)
from bjodds.engine.charting.scores import (
    LEAST_GAIN_BY_CARDS,
    Scores,
    leaders,
    lengths_told,
    scores_of,
    with_best_fallback,
    with_card_counts,
)
from bjodds.engine.charting.split_decisions import exact_split_decisions
from bjodds.engine.play.deal import Deal
from bjodds.engine.play.paths import round_paths
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.strategies import COMPOSITION, FALLBACK, FIRST
from bjodds.engine.tables.rows import ROWS
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array
from bjodds.support.tolerances import NEGLIGIBLE

Dealt = Callable[[Array], Decisions]  # As `dealt_decisions`, for the cells `needed[row, start]`.

# For the first guess, a pair that may be split is taken to play on this seldom. Otherwise its long
# hands, such as 2,2,2,2,3, would call for changes with the cards that the next trial only undoes.
_UNSPLIT_ONCE_IN = 16


class BestChart(NamedTuple):
    cells: Array  # [row, cards, column]: places in `plays.CODES`.
    gains: Array  # [start]: as `Solution.gains`.
    error_bounds: Array  # [start]
    reached: Callable[[], Decisions]  # Joining them takes time, and a value does not need them.


class _Part(NamedTuple):
    """Some decisions, of which only those in the cells `counted[row, start]` count."""

    decisions: Decisions
    counted: Array

    def within(self, starts: Array) -> "_Part":
        return _Part(self.decisions, self.counted & starts)


def _joined(parts: Sequence[_Part] = ()) -> Decisions:
    return Decisions.joined(each.where(counted[each.row, each.start]) for each, counted in parts)


def best_chart(deal: Deal, *, by_cards: bool) -> BestChart:
    deal.remember_splits()
    return _Search(deal, lengths_told(by_cards)).run()


class _Search:
    """The dealer's columns do not affect one another, so one solution advances them all."""

    def __init__(self, deal: Deal, lengths: int) -> None:
        self._deal, self._table = deal, deal.table
        self._trial = _first_guess(deal, lengths)
        columns, starts = self._trial.shape[2], len(deal.table.starts)
        self._reached: list[_Part] = []  # Under the best cells so far.
        self._best = BestChart(self._trial, np.zeros(starts), np.zeros(starts), _joined)
        self._best_merit = np.full(columns, -np.inf)
        self._promised = np.zeros((len(ROWS), columns))  # What each cell's last change would gain.
        self._tried: set[tuple[int, bytes]] = set()

    def run(self) -> BestChart:
        unsettled = np.ones(self._trial.shape[2], bool)  # [column]
        while unsettled.any():
            solution = self._solve_trial(unsettled)
            improved = self._keep_if_better(solution, unsettled)
            self._tried |= {self._column(place) for place in np.flatnonzero(unsettled).tolist()}
            self._propose(solution, improved)
            unsettled &= [self._column(place) not in self._tried for place in range(len(unsettled))]
        return self._best._replace(reached=partial(_joined, self._reached))

    def _solve_trial(self, columns: Array) -> Solution:
        """Pairs decide first and only once, so their rows can be settled on the way."""
        table = self._table
        solution = Solution(self._deal, by_chart(table, self._trial), to_split=False)
        to_split = columns[table.column] & ~hopeless_splits(solution)
        solution.value_splits(to_split)
        pairs = best_pair_codes(table, scores_of(table, pair_decisions(solution, to_split), 1))
        self._trial = np.where(IS_PAIR_ROW[:, None, None], pairs[:, None], self._trial)
        return solution.opened_by(by_chart(table, self._trial))

    def _keep_if_better(self, solution: Solution, columns: Array) -> Array:
        """[column]: whether the trial is the best so far. A cell that counts cards has a price."""
        table, trial, best = self._table, self._trial, self._best
        counts_cards = (trial != trial[:, :1]).any(axis=1) & table.chart.in_layout[:, None]
        merit = np.bincount(table.column, solution.gains, len(columns))
        merit -= LEAST_GAIN_BY_CARDS * counts_cards.sum(axis=0)
        improved = columns & (merit >= self._best_merit - NEGLIGIBLE)
        self._best_merit[improved] = merit[improved]
        self._best = best._replace(
            cells=np.where(improved, trial, best.cells),
            gains=np.where(improved[table.column], solution.gains, best.gains),
            error_bounds=np.where(improved[table.column], solution.error_bounds, best.error_bounds),
        )
        return improved

    def _propose(self, solution: Solution, improved: Array) -> None:
        """A column that improved takes every cell's best code next. One that did not had changes
        that each gain alone but lose together, so it tries only the largest of them.
        """
        table, trial, best = self._table, self._trial, self._best
        largest = np.arange(len(ROWS))[:, None] == self._promised.argmax(axis=0)
        proposed = np.where(largest[:, None], trial, best.cells)
        if improved.any():
            scores, reached = _scored(solution, trial, improved)
            cells = _best_totals(solution, scores, trial, improved)
            proposed = np.where(improved, cells, proposed)
            gains = scores.of(cells) - scores.of(trial)
            self._promised = np.where(improved, gains, self._promised)
            renewed = improved[table.column]
            self._reached = [part.within(~renewed) for part in self._reached]
            self._reached += [part.within(renewed) for part in reached]
        self._trial = with_plainer_rows(table, proposed)

    def _column(self, place: int) -> tuple[int, bytes]:
        return place, self._trial[~IS_PAIR_ROW, :, place].tobytes()


def _first_guess(deal: Deal, lengths: int) -> Array:
    """The best cells for the hands that play by composition reaches, without splits."""
    table, solution = deal.table, Solution(deal, COMPOSITION, to_split=False)
    times = np.full((len(table.lattice.openings), len(table.starts)), _UNSPLIT_ONCE_IN)
    pairs = table.lattice.openings.searchsorted(table.pairs)
    times[pairs] = np.where(hopeless_splits(solution), _UNSPLIT_ONCE_IN, 1)
    reached = unsplit_decisions(solution, round_paths(table, solution.policy, times), forced=False)
    scores = Scores(*(each / _UNSPLIT_ONCE_IN for each in scores_of(table, reached, lengths)))
    return best_cells(table, scores, lambda needed: dealt_decisions(solution, needed, forced=False))


def _scored(solution: Solution, cells: Array, columns: Array) -> tuple[Scores, list[_Part]]:
    """Split hands are valued exactly only in those cells of these columns where it could matter."""
    table, lengths = solution.table, cells.shape[1]
    unsplit, rough = unsplit_decisions(solution, forced=False), rough_split_decisions(solution)
    of_unsplit, of_rough = (scores_of(table, each, lengths) for each in (unsplit, rough.decisions))
    scores = of_unsplit.plus(of_rough)
    doubtful = too_close_to_call(table, cells, scores, rough) & columns
    needed = doubtful[:, table.column]
    reached = [_Part(unsplit, np.ones_like(needed)), _Part(rough.decisions, ~needed)]
    if not doubtful.any():
        return scores, reached
    exact = exact_split_decisions(solution, needed)
    scores = of_unsplit.plus(of_rough.only(~doubtful)).plus(scores_of(table, exact, lengths))
    return scores, [*reached, _Part(exact, needed)]


def _best_totals(solution: Solution, scores: Scores, cells: Array, columns: Array) -> Array:
    """The cells, with the best codes in all rows but the pairs'. Only these columns are wanted."""
    wanted = columns[solution.table.column] & ~IS_PAIR_ROW[:, None]
    best = best_cells(
        solution.table,
        scores,
        lambda needed: dealt_decisions(solution, needed & wanted, forced=False),
    )
    return np.where(IS_PAIR_ROW[:, None, None], cells, best)


def best_cells(table: Table, reached: Scores, dealt: Dealt) -> Array:
    """[row, cards, column]. Hands never reached leave ties, which all the hands dealt settle."""
    running = leaders(allowed_codes(table)[..., None], reached.gains.sum(axis=2), reached.tie)
    tied = running.sum(axis=0) > 1
    scores = scores_of(table, dealt(tied[:, table.column]).without_splits(), 1)
    gains = scores.gains[:, :, 0]
    plain = with_best_fallback(leaders(running, gains, scores.tie), gains, scores.tie)
    return with_plainer_rows(table, with_card_counts(table, plain, reached))


def best_pair_codes(table: Table, scores: Scores) -> Array:
    """[row, column], for the pair rows. A fallback is the best play where the first is barred."""
    gains, allowed = scores.gains.sum(axis=2), allowed_codes(table)

    def best_action(*codes: str) -> Array:
        # A code whose first choice is not legal ties with its fallback's, which comes before it.
        running = (marked(table, codes) & allowed)[..., None]
        return FIRST[leaders(running, gains, scores.tie).argmax(axis=0)]

    playing_on = ("S", "H", "Ds", "Dh", "P", *LARGER_RAISES)
    first, splits = best_action(*playing_on, "Rs", "Rh"), best_action(*playing_on) == SPLIT
    code_of = np.zeros((len(ACTIONS), len(ACTIONS)), np.int8)  # [first, fallback]
    code_of[FIRST, FALLBACK] = range(len(CODES))
    return code_of[first, np.where(splits, SPLIT, best_action("S", "H"))]
