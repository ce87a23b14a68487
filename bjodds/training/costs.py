"""What a mistake costs on average, in money. docs/training.md gives each basis."""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from bjodds.cards.at_count import FEWEST_UNSEEN, ShoeAtCount
from bjodds.cards.hands import Cards
from bjodds.charts.layout import Place
from bjodds.counting.betting.spread import Wager
from bjodds.counting.model.counts import whole_counts
from bjodds.counting.model.table_model import model_of, unseen_at
from bjodds.counting.playing.index_plays import place_of, switches
from bjodds.counting.ramps.ramp_result import Ramp, Step
from bjodds.engine.counts.choices import Choices
from bjodds.engine.hand_values import HandWeights
from bjodds.engine.hands.dealer import Start
from bjodds.engine.tables.bets import Bet
from bjodds.errors import BjoddsError
from bjodds.support.arrays import Array, quotient
from bjodds.training.pack import Unseen

CARDS_A_HAND = 2.7  # On average, the dealer's too.
_MOST_DEPTHS = 24  # At which the rest of a shoe is valued.
_DEVIATIONS = 4  # How far from its mean a later count is followed.


class BetCost(NamedTuple):
    edge: float
    lost_win: float  # Below 0 if the wrong bet wins more.
    added_risk: float

    @property
    def total(self) -> float:
        return self.lost_win + self.added_risk


class Costs:
    """`count` is the true one, and `believed` is that which the trainee acts on."""

    def __init__(self, ramp: Ramp) -> None:
        self._ramp, self._counter = ramp, ramp.counter
        self._game, self._system = ramp.counter.game, ramp.counter.system
        self._switches = list(switches(ramp.counter.plays))
        self._indexed = frozenset(map(place_of, ramp.counter.plays))
        self.cards_a_round = CARDS_A_HAND * (ramp.counter.players + 2)
        self.index_depth = unseen_at(self._game)
        # A session is replayed for each answer, and must not be costed afresh each time.
        self._solved = cache(self._solve)
        self.hand_values = cache(self._hand_values)
        self.of_wrong_count = cache(self._of_wrong_count)
        self.of_carried_error = cache(self._of_carried_error)

    def stake(self, wager: Wager) -> float:
        return self._counter.in_money_terms(wager.bet * wager.hands)

    def of_bet(self, count: int, right: Wager, made: Wager) -> BetCost:
        """Too large a bet may win more, so it also pays for the variance that it adds.

        The price of variance is a Kelly bettor's, with the bankroll that suits the ramp.
        """
        step, ramp = self._step(count), self._ramp
        lost_win = (self.stake(right) - self.stake(made)) * step.ev
        added = self._variance(made, step) - self._variance(right, step)
        return BetCost(step.ev, lost_win, max(added, 0) * max(ramp.ev, 0) / (2 * ramp.variance))

    def rounds_left(self, unseen: Unseen) -> float:
        return max(unseen.cards - self._behind_the_cut, 0) / self.cards_a_round

    def typical(self, count: int) -> Unseen:
        """At the depth of the indices, in the middle of the running counts that give this count."""
        system, cards = self._system._replace(deck_estimate=None), self.index_depth
        steps = system.unseen_steps(self._middle(count), cards)
        return Unseen(cards, math.floor(steps + 0.5), 0)

    def chance_of(self, place: Place, count: int, changing_at: int | None = None) -> float:
        """That a round at this count brings a decision in a cell.

        With `changing_at`, only the hands whose play changes at that count are taken.
        """
        return sum(
            self._at(hands.chance, count)
            for hands in self._decisions_in(place)
            if changing_at is None
            or self._action(place, hands, changing_at)
            != self._action(place, hands, changing_at - 1)
        )

    def of_wrong_plays(self, count: int, believed: int) -> float:
        """For a round with a bet of 1, from making the index plays of the wrong count."""
        lost = 0.0
        for place in dict.fromkeys(switch.place for switch in self._switches):
            for hands in self._decisions_in(place):
                right, made = (self._action(place, hands, at) for at in (count, believed))
                if right != made:
                    lost += self._at(hands.net[right] - hands.net[made], count)
        return lost

    def _of_wrong_count(self, count: int, believed: int) -> float:
        """For one round that is bet and played by it."""
        right, made = self._counter.wager(count), self._counter.wager(believed)
        by_plays = self.stake(made) * self.of_wrong_plays(count, believed)
        return max(self.of_bet(count, right, made).total + by_plays, 0)

    def _of_carried_error(self, unseen: Unseen, error: float) -> float:
        """For a running count that stays wrong by `error` until the shuffle."""
        rounds = self.rounds_left(unseen)
        if not rounds:
            return 0
        number = min(math.ceil(rounds), _MOST_DEPTHS)
        depths = np.linspace(unseen.cards, self._behind_the_cut, number, endpoint=False)
        wrong_by = error / float(self._system.unit)
        costs = []
        for cards in depths.astype(int).tolist():
            steps, chances = self._later_steps(unseen, cards)
            counts = whole_counts(self._system, np.array(cards), steps).tolist()
            believed = whole_counts(self._system, np.array(cards), steps - wrong_by).tolist()
            costs.append(chances @ list(map(self.of_wrong_count, counts, believed)))
        return rounds * float(np.mean(costs))

    def _later_steps(self, unseen: Unseen, cards: int) -> tuple[Array, Array]:
        """The sums that the last so many cards may have, and their chances by the normal curve."""
        if cards >= unseen.cards:
            return np.array([unseen.steps]), np.ones(1)
        mean = unseen.steps * cards / unseen.cards
        variance = self._tag_variance * cards * (unseen.cards - cards) / (unseen.cards - 1)
        reach = math.ceil(_DEVIATIONS * math.sqrt(variance))
        steps = np.arange(round(mean) - reach, round(mean) + reach + 1)
        weights = np.exp(-((steps - mean) ** 2) / (2 * variance))
        return steps, weights / weights.sum()

    def _hand_values(
        self, cards: Cards, shown: Cards, bet: Bet, unseen: Unseen
    ) -> HandWeights | None:
        """Over all shoes with this count. None where the count is too extreme to be valued.

        The model knows no colours, so it may not reach a count of Red 7 in the first few cards.
        It then takes the same mean tag at the depth of the indices.
        """
        game = self._game
        for depth in (max(unseen.cards, FEWEST_UNSEEN), self.index_depth):
            steps = round(unseen.steps * depth / max(unseen.cards, 1))
            with suppress(BjoddsError):
                at_count = game.with_shoe(ShoeAtCount(game.shoe, self._system, depth, steps))
                values = at_count.analyzer.hand(
                    cards, Start(shown), "composition", bet, may_split=bet.is_first
                )
                if values.dealt:
                    return values
        return None

    def _step(self, count: int, steps: Iterable[Step] = ()) -> Step:
        """The ramp pools the rarest counts with their neighbours."""
        return min(steps or self._ramp.steps, key=lambda step: abs(step.count - count))

    def _variance(self, wager: Wager, step: Step) -> float:
        paired = [each for each in self._ramp.steps if each.covariance is not None]
        covariance = self._step(step.count, paired).covariance or 0
        of_units = wager.hands * (step.variance + (wager.hands - 1) * covariance)
        return self._counter.in_money_terms(wager.bet) ** 2 * of_units

    def _action(self, place: Place, hands: Choices, count: int) -> int:
        action = hands.usual
        for switch in self._switches:
            if switch.place == place and switch.new in hands.legal:
                action = switch.applied(action, count)
        return action

    def _middle(self, count: int) -> float:
        """Counts are rounded down, so those that are taken as +2 lie a little above it."""
        system = self._system._replace(deck_estimate=None)
        return count + max(1 - float(system.unit) / system.divisor(self.index_depth), 0) / 2

    def _at(self, weights: Array, count: int) -> float:
        """From weights that hold the chance of each count, the value given one count."""
        counts, chances = self._searched
        return float(np.interp(self._middle(count), counts, quotient(weights, chances)))

    @property
    def _behind_the_cut(self) -> int:
        return self._game.shoe.size - self._counter.cut

    @cached_property
    def _tag_variance(self) -> float:
        _, steps, numbers = zip(*self._system.cards(self._game.shoe))
        return float(np.repeat(steps, numbers).var())

    def _decisions_in(self, place: Place) -> list[Choices]:
        """By the count. The index plays' cells are solved together, as for their indices."""
        places = self._indexed if place in self._indexed else frozenset([place])
        return self._solved(places).get(place, [])

    def _solve(self, places: frozenset[Place]) -> dict[Place, list[Choices]]:
        cells = model_of(self._game, self._system, "basic").cells(self.index_depth, places)
        return {cell.place: cell.pooled() for cell in cells}

    @cached_property
    def _searched(self) -> tuple[Array, Array]:
        """The counts of `_decisions_in`, and the chance of each."""
        depth, system = self.index_depth, self._system._replace(deck_estimate=None)
        sweep = model_of(self._game, system, "basic").sweep(depth, self._indexed)
        counts = system.acted_on(sweep.densities[sweep.searched] * depth, depth)
        return counts, sweep.round_at_each_count()[1]
