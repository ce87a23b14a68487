"""The chart for a count that is known at the decision, with the hand and the upcard in it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bjodds.engine.charting.cells import by_chart, with_plainer_rows
from bjodds.engine.charting.codes import IS_PAIR_ROW
from bjodds.engine.charting.decisions import Decisions, dealt_decisions, unsplit_decisions
from bjodds.engine.charting.reasons import Evidence
from bjodds.engine.charting.rough_splits import rough_split_decisions
from bjodds.engine.charting.scores import lengths_told, scores_of
from bjodds.engine.charting.search import best_cells, best_pair_codes
from bjodds.engine.play.solution import Solution
from bjodds.support.arrays import Array


class EarlierCount(NamedTuple):
    """A count before the deal, from which some hands lead to the count that is known."""

    solution: Solution
    chance: float  # Beside that of the known count.
    steps: int  # What those hands and the dealer's start add to the count.


def chart_at_count(
    fresh: Solution, earlier: Sequence[EarlierCount], steps: Array, *, by_cards: bool
) -> tuple[Array, Solution, Evidence]:
    """The cells, a round played by them that begins at the count, and the decisions behind them.

    `fresh` is such a round by composition, and `steps[hand, start]` are added to the count.
    """
    table = fresh.table
    lowest, highest = earlier[0].steps, earlier[-1].steps

    def across(find: Callable[[Solution], Decisions], added: Array) -> Decisions:
        return Decisions.joined(
            found.where(added[found.hand, found.start] == each.steps).times(each.chance)
            for each in earlier
            for found in [find(each.solution)]
        )

    def dealt(needed: Array) -> Decisions:
        # These only settle ties, so a long hand beyond the counts solved may take the nearest.
        added = np.where(table.lattice.size[:, None] > 2, steps.clip(lowest, highest), steps)
        return across(lambda solution: dealt_decisions(solution, needed & shown), added)

    reached = across(lambda solution: unsplit_decisions(solution, fresh.paths), steps)
    shown = np.bincount(reached.start, minlength=len(table.starts)) > 0  # The count may bar some.
    cells = best_cells(table, scores_of(table, reached, lengths_told(by_cards)), dealt)
    pairs = best_pair_codes(table, scores_of(table, reached, 1))
    cells = with_plainer_rows(table, np.where(IS_PAIR_ROW[:, None, None], pairs[:, None], cells))
    played = Solution(fresh.deal, by_chart(table, cells))
    every = Decisions.joined([unsplit_decisions(played), rough_split_decisions(played).decisions])
    frequency = scores_of(table, every, 1).chance[:, 0]
    return cells, played, Evidence(reached, lambda: reached, dealt, lambda same: same, frequency)
