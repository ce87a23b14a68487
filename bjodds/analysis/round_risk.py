"""A game's return and its spread of results, and what they mean for a bankroll."""

import math
from dataclasses import replace
from typing import Any

from bjodds.analysis.round_risk_result import Risk, Session
from bjodds.analysis.ruin import check_money, risk_of_ruin
from bjodds.batches.shoes import whole
from bjodds.counting.betting.spread import SEATS
from bjodds.engine.covariance import check_seats, covariance_of
from bjodds.engine.play.solution import Solution
from bjodds.engine.results.extremes import extremes_of
from bjodds.engine.results.frequencies import frequencies_of
from bjodds.engine.results.moments import Moments
from bjodds.engine.results.single_hands import SingleHands
from bjodds.errors import BjoddsError
from bjodds.game.game import Game, check_game
from bjodds.game.strategy_names import StrategyName, describe, resolve
from bjodds.output.result import Number
from bjodds.support.cores import one_blas_thread
from bjodds.support.tolerances import NEGLIGIBLE

_POINTS_OF_A_CURVE = 50


@one_blas_thread
def risk(
    game: Game,
    strategy: StrategyName = "composition",
    *,
    hands: int = 1,
    bet: float | None = None,
    rounds: int | None = None,
    bankroll: float | None = None,
) -> Risk:
    """With a bet, rounds or a bankroll, also a session: by default 100 rounds at a bet of 1.

    Each of several `hands` has the whole bet.
    """
    check_game(game)
    asked = any(part is not None for part in (bet, rounds, bankroll))
    bet, rounds = 1 if bet is None else bet, 100 if rounds is None else rounds
    check_money(bet, bankroll)
    if asked:
        game.rule_text.check_bet(bet)
    rounds = whole("The number of rounds", rounds, 1, 10**12)
    hands = whole("The number of hands", hands, 1, SEATS)
    if hands > 1:
        if game.declaration.first_card:
            raise BjoddsError("--first-card is one hand's. Leave it out, or play one hand.")
        check_seats(game.analyzer.deal, hands)
    strategy = resolve(strategy)
    solution = game.analyzer.solution(strategy)
    found = _one_hand(game, describe(strategy), solution)
    if hands > 1:
        found = replace(found, hands=hands, covariance=covariance_of(solution))
    return _with_session(found, bet, rounds, bankroll) if asked else found


def _one_hand(game: Game, strategy: str, solution: Solution) -> Risk:
    chance, hands = solution.deal.chance, SingleHands(solution)
    least = 0 if game.exact else NEGLIGIBLE  # A smaller chance in floats may be only rounding.

    def frequency(weight: Any) -> Number:
        return chance(weight if chance(weight) > least else 0)

    moments, frequencies = Moments(hands), frequencies_of(hands)
    extremes = extremes_of(hands.played)
    ev, resplit = chance(solution.gains.sum()), frequency(moments.resplit_chance)
    chances = {result: frequency(weight) for result, weight in sorted(moments.results.items())}
    bonuses = {name: frequency(weight) for name, weight in frequencies.bonuses.items()}
    return Risk(
        game.setting,
        strategy,
        hand_ev=ev,
        hand_variance=max(chance(moments.square) - ev**2, 0 * ev),
        distribution={result: p for result, p in chances.items() if p},
        resplit_chance=resplit,
        resplit_mean=resplit and chance(moments.resplit_gain) / resplit,
        mean_stake=chance(frequencies.stake),
        events={name: frequency(weight) for name, weight in frequencies.events.items()},
        bonuses=dict(sorted(bonuses.items(), key=lambda bonus: -round(float(bonus[1]), 14))),
        largest_win=extremes.highest,
        largest_loss=-extremes.lowest,
        extremes_error=extremes.error,
        error_bound=float(chance(solution.error_bounds.sum())),
    )


def _with_session(found: Risk, bet: float, rounds: int, bankroll: float | None) -> Risk:
    ev, variance = float(found.ev), float(found.variance)
    mean, deviation = bet * rounds * ev, bet * math.sqrt(rounds * variance)
    if bankroll is None:
        return replace(found, session=Session(bet, rounds, None, mean, deviation, None, None))
    lengths = [rounds * point / _POINTS_OF_A_CURVE for point in range(1, _POINTS_OF_A_CURVE + 1)]
    *ruin, ever = (risk_of_ruin(ev, variance, bankroll / bet, n) for n in (*lengths, math.inf))
    session = Session(bet, rounds, bankroll, mean, deviation, ruin[-1], ever)
    return replace(found, session=session, ruin_by_rounds=list(zip(lengths, ruin)))
