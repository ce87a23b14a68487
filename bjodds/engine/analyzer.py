"""The engine's front door: one game's questions, solved as far as each needs, and remembered."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from bjodds.cards.hands import Cards, is_pair
from bjodds.cards.ranks import ACE, TEN
from bjodds.cards.shoe import Shoe
from bjodds.charts.chart import Chart
from bjodds.charts.layout import DealerShows, Place, column_of
from bjodds.declaration.declaration import Declaration
from bjodds.engine.chances.measures import Measure
from bjodds.engine.chances.showdown import Showdown
from bjodds.engine.charting.cells import by_chart, codes_of, named
from bjodds.engine.charting.decisions import Decisions, dealt_cells
from bjodds.engine.charting.evidence import evidence_for
from bjodds.engine.charting.reasons import ChartReasons, Evidence
from bjodds.engine.charting.scores import scores_of
from bjodds.engine.charting.search import BestChart, best_chart
from bjodds.engine.hand_values import INSURANCE, HandWeights, hand_weights
from bjodds.engine.hands.dealer import Start
from bjodds.engine.hands.multisets import Multisets, key_of
from bjodds.engine.hands.outcomes import BUST, FIRST_TOTAL, LATE_NATURAL, NATURAL
from bjodds.engine.play.deal import Deal
from bjodds.engine.play.exhaustion import check_dealer, check_unsplit
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.strategies import COMPOSITION, Strategy
from bjodds.engine.tables.bets import MIXED, Bet
from bjodds.engine.tables.rows import ROWS
from bjodds.engine.tables.table import Table, table_of
from bjodds.support import progress
from bjodds.support.arrays import Array

if TYPE_CHECKING:
    from bjodds.cards.at_count import ShoeAtCount
    from bjodds.engine.charting.at_count import EarlierCount

Player = Any  # "composition", "basic", a Chart, or a function of the hand and the upcard.


class Analyzer:
    """At a `count`, a hand's values are for that count once the hand and the dealer's start are
    seen, and a round's are for that count before the deal.
    """

    def __init__(
        self,
        game: Declaration,
        shoe: Shoe,
        count: "ShoeAtCount | None" = None,
        *,
        exact: bool = False,
    ) -> None:
        self.declaration, self.shoe, self.count, self.exact = game, shoe, count, exact
        self.table = table_of(game)
        self._best_charts: dict[bool, BestChart] = {}
        self._like: Deal | None = None

    @cached_property
    def measure(self) -> Measure:
        if self.count:
            return self._before(0, 0)
        measure, first_card = Measure(self.shoe, exact=self.exact), self.declaration.first_card
        return measure.given(first_card) if first_card else measure

    @cached_property
    def deal(self) -> Deal:
        return Deal(self.table, self.measure, like=self._like)

    def build_on(self, other: "Analyzer") -> None:
        """Uses what a like game has found, where that holds for this one too."""
        self._like = other.deal

    def check_cards_last(self) -> None:
        """Refuses a shoe that some legal play of an unsplit hand can use up."""
        check_unsplit(self.shoe, self.table)

    def solution(self, player: Player) -> Solution:
        """The whole round."""
        if player == "composition":
            return self._by_composition
        solution = Solution(self.deal, self.strategy(player))
        check_unsplit(self.shoe, self.table, lambda: solution.paths)
        return solution

    def round_value(self, player: Player) -> tuple[Any, float]:
        """The value of a round, and the most by which it may fall short."""
        if self.exact:
            return self._exact_value(self._floats.solution(player))
        if player == "basic" and not self.count:
            best = self._best_chart(self.counts_cards)
            return float(best.gains.sum()), float(best.error_bounds.sum())
        return self._value_of(self.solution(player))

    def strategy(self, player: Player, table: Table | None = None) -> Strategy:
        if player == "composition":
            return COMPOSITION
        if callable(player):
            from bjodds.engine.play.by_function import ByFunction

            return ByFunction(player)
        return by_chart(table or self.table, self.cells(player))

    def cells(self, chart: str | Chart) -> Array:
        """[row, cards, column]: the codes of a chart, or of the basic one for the whole shoe."""
        if isinstance(chart, Chart):
            return codes_of(self.table, chart, lambda: self._plain._dealt_cells)
        return self._best_chart(self.counts_cards).cells

    @property
    def counts_cards(self) -> bool:
        """Whether the game pays for a hand's number of cards, so that a chart should see it."""
        return self.table.whole.pay.counts_cards

    def chart(self, *, by_cards: bool) -> tuple[dict[Place, str], Any, ChartReasons]:
        """The best chart's cells, its value and its reasons."""
        table = self.table
        if self.count:
            cells, value, evidence = self._chart_at_count(by_cards)
            every_cell = np.ones((len(ROWS), len(table.starts)), bool)
            every = Decisions.joined([evidence.reached, evidence.dealt(every_cell)])
            dealt = scores_of(table, every, 1).chance[:, 0] > 0
        else:
            best, floats = self._best_chart(by_cards), self._plain
            cells, value, dealt = best.cells, float(best.gains.sum()), floats._dealt_cells
            evidence = evidence_for(floats.deal, cells, best.reached())
            if self.exact:
                value = self._exact_value(Solution(floats.deal, by_chart(table, cells)))[0]
        return named(table, cells, dealt), value, ChartReasons(table, cells, evidence)

    def grade(self, chart: Chart) -> tuple[Any, Iterator[tuple[str, DealerShows, str, str, Any]]]:
        """Its value, and each cell that is not the best chart's, as `mend` gives them."""
        from bjodds.engine.charting.mending import mend

        given = self.cells(chart)
        best = self._best_chart(self.counts_cards or given.shape[1] > 1).cells
        gains = self.solution(chart).gains
        return self.deal.chance(gains.sum()), mend(self.deal, given, gains, best)

    def hand(
        self, cards: Cards, start: Start, player: Player, bet: Bet, *, may_split: bool
    ) -> HandWeights:
        """`bet.suits` may be empty, for suits that are not known."""
        measure, chance = self.measure, 1.0 if self.count else 1
        if self.count:
            seen = (*cards, *start.shown)
            earlier = self._before(len(seen), self.count.steps_of(seen))
            # If the count rules the hand out, any measure will do, as its weights are times 0.
            measure, chance = earlier if earlier.likelihood else measure, earlier.likelihood
        solution = self.hand_solution(cards, start, player, measure, may_split=may_split)
        return weights_of(solution, cards, bet, chance)

    def hand_solution(
        self, cards: Cards, start: Start, player: Player, measure: Measure, *, may_split: bool
    ) -> Solution:
        """No more than the hands that can grow from these cards, against one start."""
        splits = may_split and is_pair(cards) and self.table.most_hands(cards[0]) > 1
        table = table_of(self.declaration, cards[:1] if splits else cards, (start,))
        check_unsplit(self.shoe, table)
        return Solution(Deal(table, measure), self.strategy(player, table), to_split=splits)

    def openings(self, player: Player) -> dict[tuple[Cards, Start], HandWeights]:
        """Every two-card hand against every start."""
        self.check_cards_last()
        hands = self.table.lattice.openings
        if not self.count and player == "composition" and not self.table.settlement.all_dead_refund:
            return hand_weights(self._by_composition, hands)  # It has valued every split.
        if not self.count:
            return hand_weights(Solution(self.deal, self.strategy(player), to_split=True), hands)
        found = hand_weights(Solution(self.deal, COMPOSITION, to_split=False), hands, chance=0.0)
        for solution, chance, steps in self._earlier_counts(player):
            every = hand_weights(solution, hands, chance=chance).items()
            leads_here = (self._steps[hands] == steps).ravel()
            found.update(item for item, kept in zip(every, leads_here) if kept)
        return found

    def dealer(self) -> dict[DealerShows, dict[str, Any]]:
        """For each column that the shoe can deal, the chance of each outcome by its name."""
        table, measure, names = self.table, self.measure, self.table.dealer.names
        check_dealer(self.shoe, table)
        nobody = Multisets(np.zeros((1, 10), int))
        outcomes = Showdown(measure, nobody, table.dealer).outcomes(np.zeros(1, int))[:, 0]
        outcomes[NATURAL] += outcomes[LATE_NATURAL]
        listed = [*range(FIRST_TOTAL, len(names)), NATURAL, BUST]
        columns, found = [column_of(*start) for start in table.starts], {}
        for column in dict.fromkeys(columns):
            weights = outcomes[listed][:, [column == each for each in columns]].sum(axis=1)
            if dealt := weights.sum():
                weights = np.where(weights > dealt * measure.rounding, weights, 0)
                found[column] = {names[n]: measure.ratio(w, dealt) for n, w in zip(listed, weights)}
        return found

    def insurance_gain(self, *, by_hand: bool) -> Any:
        """What a round gains by insuring wherever that pays, judged by what is known of the
        dealer's cards, and perhaps `by_hand` too.
        """
        table, measure, hands = self.table, self.measure, self.table.lattice.openings
        ways = measure.cast(table.opening_ways * table.insurable[hands])
        with_an_ace = table.lattice.keys[hands] + key_of([ACE])
        gains: dict[Start, Any] = {}  # [opening]
        for start, upcard, hole_card, dealt in table.dealer.draws.deals:
            if upcard == ACE:
                result = INSURANCE[hole_card == TEN] * dealt / table.dealer.draws.scale
                weights = measure.weights(with_an_ace + key_of([hole_card]))
                gains[start] = gains.get(start, 0) + measure.number(result) * ways * weights
        choices = (gain if by_hand else [gain.sum()] for gain in gains.values())
        return measure.ratio(sum(max(gain, 0) for each in choices for gain in each), measure.scale)

    def _value_of(self, solution: Solution) -> tuple[Any, float]:
        chance = solution.deal.chance
        return chance(solution.gains.sum()), float(chance(solution.error_bounds.sum()))

    def _exact_value(self, in_floats: Solution) -> tuple[Any, float]:
        from bjodds.engine.terms.exact_round import exact_value

        return exact_value(in_floats, self.measure), self._value_of(in_floats)[1]

    @cached_property
    def _floats(self) -> "Analyzer":
        return Analyzer(self.declaration, self.shoe)

    @property
    def _plain(self) -> "Analyzer":
        """For the whole shoe, in floats."""
        return self._floats if self.count or self.exact else self

    def _best_chart(self, by_cards: bool) -> BestChart:
        if by_cards not in self._best_charts:
            self.check_cards_last()
            self._best_charts[by_cards] = best_chart(self._plain.deal, by_cards=by_cards)
        return self._best_charts[by_cards]

    @cached_property
    def _by_composition(self) -> Solution:
        self.check_cards_last()
        return Solution(self.deal, COMPOSITION)

    @cached_property
    def _dealt_cells(self) -> Array:
        return dealt_cells(self.deal)

    def _before(self, cards: int, steps: int) -> Measure:
        """The shoe before so many cards, with these steps, brought it to the count."""
        from bjodds.engine.chances.counted import CountedMeasure

        assert self.count
        count = self.count.before(cards, steps)
        return CountedMeasure(self.shoe, count.system.steps, count.unseen, count.unseen_steps)

    @cached_property
    def _steps(self) -> Array:
        """[hand, start]: what their cards add to the count."""
        assert self.count
        starts = [self.count.steps_of(start.shown) for start in self.table.starts]
        return (self.table.lattice.cards @ self.count.system.steps)[:, None] + starts

    def _earlier_counts(self, player: Player) -> Iterator["EarlierCount"]:
        """Each count before the deal that some opening brings to this one, lowest steps first."""
        from bjodds.engine.charting.at_count import EarlierCount

        table, strategy = self.table, self.strategy(player)
        sums = sorted(set(self._steps[table.lattice.openings].ravel().tolist()))
        for steps in progress.track(sums, "Counts"):
            measure = self._before(2 + self.declaration.face_up, steps)
            if measure.likelihood:
                to_split = self._steps[table.pairs] == steps
                solution = Solution(Deal(table, measure), strategy, to_split=to_split)
                yield EarlierCount(solution, measure.likelihood / self.measure.likelihood, steps)

    def _chart_at_count(self, by_cards: bool) -> tuple[Array, float, Evidence]:
        from bjodds.engine.charting.at_count import chart_at_count

        fresh, earlier = self._by_composition, list(self._earlier_counts("composition"))
        cells, played, evidence = chart_at_count(fresh, earlier, self._steps, by_cards=by_cards)
        return cells, self._value_of(played)[0], evidence


def weights_of(solution: Solution, cards: Cards, bet: Bet, chance: float = 1) -> HandWeights:
    """For a solution against one start."""
    place = solution.table.bets.place(bet._replace(suits=MIXED))
    hand = np.array([solution.lattice.index(cards)])
    [weights] = hand_weights(solution, hand, place, bet.suits, chance).values()
    return weights
