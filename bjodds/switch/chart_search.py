"""The best chart for the hands that swapping leaves.

Swapping makes strong hands commoner and spoils some others, so a cell is not reached as often as in
a game of one hand, nor by the same cards. The search starts from that game's chart. It scores each
cell over the hands that the points leave, takes the best codes, and repeats until none changes.
"""

from functools import cached_property

import numpy as np

from bjodds.engine.charting.cells import by_chart
from bjodds.engine.charting.codes import IS_PAIR_ROW
from bjodds.engine.charting.decisions import (
    Decisions,
    dealt_decisions,
    pair_decisions,
    unsplit_decisions,
)
from bjodds.engine.charting.evidence import evidence_for
from bjodds.engine.charting.reasons import Evidence
from bjodds.engine.charting.scores import scores_of
from bjodds.engine.charting.search import best_cells, best_chart, best_pair_codes
from bjodds.engine.charting.split_decisions import exact_split_decisions
from bjodds.engine.hands.multisets import key_of
from bjodds.engine.play.deal import Deal
from bjodds.engine.play.paths import Held, Paths, walk
from bjodds.engine.play.solution import Solution
from bjodds.support.arrays import Array, quotient
from bjodds.switch.deals import NATURAL, OPENING_KEYS, ways_to_hold
from bjodds.switch.points import Points, points_for

_HANDS = 2  # In a round.
_FINENESS = 4096  # Paths count whole ways, so one way is cut into so many.


class ChartPlay(Solution):
    """One hand under a chart. Its paths begin with the hands that the points leave."""

    def __init__(self, deal: Deal, cells: Array, plain_21: Array) -> None:
        super().__init__(deal, by_chart(deal.table, cells), to_split=True)
        self.cells = cells
        self.points: Points = points_for(self, plain_21)

    @cached_property
    def paths(self) -> Paths:
        hands, ways = self.lattice.openings, np.rint(_FINENESS * self._ways_after_the_swap())
        held = Held(hands, np.zeros_like(hands), np.zeros_like(hands), ways.astype(int))
        return walk(self.table, lambda _, bet: self.policy(bet), held)

    @cached_property
    def reached(self) -> Decisions:
        """The decisions of both hands."""
        one_hand = Decisions.joined([unsplit_decisions(self), exact_split_decisions(self)])
        return one_hand.times(_HANDS / _FINENESS)

    def evidence(self) -> Evidence:
        usual = evidence_for(self.deal, self.cells, self.reached)
        return usual._replace(exactly=lambda: self.reached)

    def better_cells(self) -> Array:
        """[row, cards, column]: each cell's best code, if the others stay as they are."""
        table = self.table
        scores = scores_of(table, self.reached, self.cells.shape[1])
        totals = best_cells(table, scores, lambda cells: dealt_decisions(self, cells, forced=False))
        pairs = best_pair_codes(table, scores_of(table, pair_decisions(self), 1))
        return np.where(IS_PAIR_ROW[:, None, None], pairs[:, None], totals).astype(np.int8)

    def _ways_after_the_swap(self) -> Array:
        """[opening, start]: its chance to be played, over that of one order of its cards."""
        weights = self.deal.measure.weights
        kept, swapped = ways_to_hold(self.points.swaps)
        swapped[:, NATURAL] = 0  # A swapped 21 has no cell.
        shown = np.array([key_of(start.shown) for start in self.table.starts], np.int64)
        alone = OPENING_KEYS[:, None] + shown
        both, place = np.unique(OPENING_KEYS[:, None, None] + alone, return_inverse=True)
        played = (kept + swapped) * weights(both)[place].reshape(kept.shape)
        return quotient(played.sum(axis=0), weights(alone.ravel()).reshape(alone.shape))


def best_play(deal: Deal, plain_21: Array, *, by_cards: bool) -> ChartPlay:
    cells, tried = best_chart(deal, by_cards=by_cards).cells.astype(np.int8), set()
    while cells.tobytes() not in tried:
        tried.add(cells.tobytes())
        play = ChartPlay(deal, cells, plain_21)
        cells = play.better_cells()
    return play
