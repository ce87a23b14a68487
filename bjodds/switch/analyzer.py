"""A game of Switch, solved as one hand in the shoe less each other hand."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from bjodds.cards.hands import Cards
from bjodds.cards.ranks import RANKS
from bjodds.cards.shoe import Shoe
from bjodds.charts.chart import Chart
from bjodds.charts.layout import Place
from bjodds.declaration.declaration import Declaration
from bjodds.engine.analyzer import Analyzer, Player
from bjodds.engine.charting.cells import named
from bjodds.engine.charting.decisions import dealt_cells
from bjodds.engine.charting.reasons import ChartReasons
from bjodds.engine.hands import outcomes
from bjodds.engine.hands.dealer import Start
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.strategies import COMPOSITION, Plan, Strategy
from bjodds.rules.setting import Setting
from bjodds.support import progress
from bjodds.support.arrays import Array
from bjodds.switch.chart import SwitchChart
from bjodds.switch.chart_search import ChartPlay, best_play
from bjodds.switch.deals import NATURAL, OPENING_KEYS, OPENING_OF, OPENINGS
from bjodds.switch.gains import Gains, fixed_play_gains, opening_gains
from bjodds.switch.kernel import AgainstOneStart
from bjodds.switch.limits import check_cards_last, check_rules
from bjodds.switch.plain_21 import plain_21_results
from bjodds.switch.points import points_for


class Play(NamedTuple):
    """Every decision of a strategy, for a simulator. A rank is 0 for an ace, up to 9 for a ten."""

    swaps: Array  # [a, b, c, d, start]: whether the hands a,b and c,d become a,d and c,b.
    plans: list[Plan]
    plan_of: Array  # [rank, rank]: by the other hand's first two cards, a place in `plans`.


class SwitchAnalyzer:
    """By composition, the swap is the best for the four cards, and each hand plays by its own cards
    and the other's first two. Any other player sees one hand at a time, and swaps by its points.
    """

    def __init__(self, game: Declaration, shoe: Shoe, *, exact: bool = False) -> None:
        # One hand, of a player who has not looked at the other.
        self.one_hand = Analyzer(replace(game, switch=False), shoe, exact=exact)
        self.table, self._shoe, self._exact = self.one_hand.table, shoe, exact
        check_rules(game, self.table)
        self._floats = Analyzer(self.one_hand.declaration, shoe) if exact else self.one_hand
        self._best_plays: dict[bool, ChartPlay] = {}
        self._chart_gains: dict[bool, Gains] = {}

    @cached_property
    def plain_21(self) -> Array:
        """[outcome]: the result of an ace and a ten made by swapping."""
        return plain_21_results(self.table)

    def beside(self, other: Cards) -> Analyzer:
        """One hand, once the other's cards are gone."""
        self.check_cards_last()
        return Analyzer(self.one_hand.declaration, self._shoe.without(other), exact=self._exact)

    def check_cards_last(self) -> None:
        check_cards_last(self._shoe, self.table)

    def for_one_hand(self, player: Player) -> Player:
        """The same player, for an analyzer of one hand, whose own basic chart is another."""
        return Chart(self._cells(self._basic)) if player == "basic" else player

    def swapped_21_value(self, other: Cards, start: Start) -> Any:
        """That of an ace and a ten made by swapping, in a round that the dealer has not ended."""
        measure, place = self.one_hand.measure, self.table.starts.index(start)
        against = AgainstOneStart(measure, self.table.dealer, place, OPENING_KEYS)
        played_out = np.arange(len(self.plain_21)) != outcomes.NATURAL
        gain, chance = (
            against.gains(np.array([NATURAL]), results)[0, OPENINGS.index(tuple(sorted(other)))]
            for results in (self.plain_21, played_out.astype(int))
        )
        return measure.ratio(gain, chance)

    def round_value(self, player: Player) -> tuple[Any, float]:
        """The value of one of the two bets, and the most by which it may fall short."""
        gains, swaps = self._solved(player)
        return self._value(gains, swaps), 0.0

    def chart(self, setting: Setting, *, by_cards: bool) -> SwitchChart:
        play, gains = self._best_play(by_cards), self._gains_by_chart(by_cards)
        return SwitchChart(
            setting,
            self._cells(play),
            self._value(gains, play.points.swaps),
            ChartReasons(self.table, play.cells, play.evidence()),
            points=play.points.by_place,
            best_swap_ev=self._value(gains, gains.best_swaps()),
        )

    def play(self, player: Player) -> Play:
        self.check_cards_last()
        plans: list[Plan] = []
        plan_of = np.zeros(len(OPENINGS), int)
        if player == "composition":
            swaps = self._by_composition.best_swaps()
            for others, solution in self._beside_each(COMPOSITION):
                plan_of[others] = len(plans)
                plans.append(solution.plan())
        else:
            solution = self._basic if player == "basic" else self._floats.solution(player)
            swaps, plans = points_for(solution, self.plain_21).swaps, [solution.plan()]
        return Play(swaps.reshape(*[len(RANKS)] * 4, -1), plans, plan_of[OPENING_OF])

    def _solved(self, player: Player) -> tuple[Gains, Array]:
        """The player's gains, and its `swaps[deal, start]`."""
        self.check_cards_last()
        if player == "composition":
            return self._by_composition, self._by_composition.best_swaps()
        if player == "basic":
            return self._gains_by_chart(self.one_hand.counts_cards), self._basic.points.swaps
        solution = self._floats.solution(player)
        return self._gains(solution.strategy), points_for(solution, self.plain_21).swaps

    def _value(self, gains: Gains, swaps: Array) -> Any:
        measure = self.one_hand.measure
        return measure.ratio(gains.of_one_bet(swaps), measure.scale)

    @property
    def _basic(self) -> ChartPlay:
        return self._best_play(self.one_hand.counts_cards)

    def _best_play(self, by_cards: bool) -> ChartPlay:
        if by_cards not in self._best_plays:
            self.check_cards_last()
            deal = self._floats.deal
            self._best_plays[by_cards] = best_play(deal, self.plain_21, by_cards=by_cards)
        return self._best_plays[by_cards]

    def _cells(self, play: ChartPlay) -> dict[Place, str]:
        return named(self.table, play.cells, dealt_cells(play.deal))

    def _gains_by_chart(self, by_cards: bool) -> Gains:
        if by_cards not in self._chart_gains:
            self._chart_gains[by_cards] = self._gains(self._best_play(by_cards).strategy)
        return self._chart_gains[by_cards]

    @cached_property
    def _by_composition(self) -> Gains:
        return self._gains(COMPOSITION)

    def _gains(self, strategy: Strategy) -> Gains:
        """Play that ignores the other hand is valued beside all of them at once, in floats."""
        measure = self.one_hand.measure
        if strategy is COMPOSITION or self._exact:
            whole = self._gains_shoe_by_shoe(strategy)
        else:
            whole = fixed_play_gains(Solution(self.one_hand.deal, strategy))
        return Gains.of(self.table, measure, whole, self.plain_21)

    def _gains_shoe_by_shoe(self, strategy: Strategy) -> Array:
        measure = self.one_hand.measure
        dealt = measure.weights(OPENING_KEYS)
        whole = np.zeros((len(OPENINGS), len(OPENINGS), len(self.table.starts)), dealt.dtype)
        for others, solution in self._beside_each(strategy):
            for other in others:
                share = measure.ratio(dealt[other], solution.deal.measure.scale)
                whole[other] = share * opening_gains(solution)
        return whole

    def _beside_each(self, strategy: Strategy) -> Iterator[tuple[list[int], Solution]]:
        """One hand's solution in each shoe that the other can leave, with the openings that do."""
        leaving: dict[Shoe, list[int]] = {}
        for other, cards in enumerate(OPENINGS):
            if self._shoe.holds(cards):
                leaving.setdefault(self._shoe.without(cards), []).append(other)
        for others in progress.track(list(leaving.values()), "Other hands"):
            yield others, Solution(self.beside(OPENINGS[others[0]]).deal, strategy)
