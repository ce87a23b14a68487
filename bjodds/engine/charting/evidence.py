"""The decisions behind the best chart, each kind found only when it is asked for."""

from functools import cache, partial

import numpy as np

from bjodds.charts.plays import SPLIT
from bjodds.engine.charting.cells import by_chart
from bjodds.engine.charting.codes import IS_PAIR_ROW
from bjodds.engine.charting.decisions import Decisions, dealt_decisions, revalued, unsplit_decisions
from bjodds.engine.charting.reasons import Evidence
from bjodds.engine.charting.rough_splits import hopeless_splits
from bjodds.engine.charting.split_decisions import exact_split_decisions
from bjodds.engine.play.deal import Deal
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.strategies import COMPOSITION, TAKEN
from bjodds.engine.tables.table import Table
from bjodds.errors import OutOfCardsError
from bjodds.support.arrays import Array


def evidence_for(deal: Deal, cells: Array, reached: Decisions) -> Evidence:
    @cache
    def solution() -> Solution:
        return Solution(deal, by_chart(deal.table, cells), to_split=True)

    def exactly() -> Decisions:
        return Decisions.joined([unsplit_decisions(solution()), exact_split_decisions(solution())])

    def dealt(needed: Array) -> Decisions:
        return dealt_decisions(solution(), needed)

    return Evidence(reached, exactly, dealt, partial(_with_best_play, deal, cells))


def _with_best_play(deal: Deal, cells: Array, charted: Decisions) -> Decisions:
    """The same decisions, with play by composition after them. Those of pairs are left out where
    the chart splits and is sure to be right.
    """
    table, solution = deal.table, Solution(deal, COMPOSITION, to_split=False)
    is_pair = IS_PAIR_ROW[charted.row]
    others, pairs = charted.where(~is_pair), charted.where(is_pair)
    splits = TAKEN[pairs.codes(table, cells), pairs.legal] == SPLIT
    # Better play after a split can only add to what the chart makes of it.
    otherwise = revalued(pairs, solution).without_splits().legal_gains.max(axis=0)
    in_doubt = _cells_of(table, pairs.where(~splits | (pairs.gains[SPLIT] < otherwise)))
    may_be_best = _cells_of(table, pairs.where(splits))[table.pairs] | ~hopeless_splits(solution)
    to_split = in_doubt[table.pairs] & may_be_best
    try:
        solution.value_splits(to_split)
    except OutOfCardsError:  # Its splits can use up a shoe that the chart's do not.
        return revalued(others, solution)
    pairs = pairs.where(in_doubt[pairs.hand, pairs.start]).splitting_only(table, to_split)
    return revalued(Decisions.joined([others, pairs]), solution)


def _cells_of(table: Table, decisions: Decisions) -> Array:
    """[hand, start]: whether an opening makes one of these decisions in that start's column."""
    marked = np.zeros((len(table.lattice), len(table.starts)), bool)
    marked[decisions.hand, decisions.start] = True
    marked[table.lattice.openings] = table.in_the_same_column(marked[table.lattice.openings])
    return marked
