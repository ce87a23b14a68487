"""How often things happen in a round, and how much is staked on it.

Each figure is a sum over single hands, so it takes in every resplit. All are weights, to be divided
by the measure's scale.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from bjodds.charts.plays import ACTIONS, RAISES, SPLIT, STAND, SURRENDER
from bjodds.engine.hands.outcomes import LATE_NATURAL, NATURAL
from bjodds.engine.play.deal import Stakes
from bjodds.engine.play.paths import Paths
from bjodds.engine.play.solution import Solution
from bjodds.engine.results.single_hands import SingleHands
from bjodds.engine.tables.settlement import NOTHING, SPLITTING, Settlement
from bjodds.engine.terms.weights import Weighed
from bjodds.support.arrays import Array


class Frequencies(NamedTuple):
    stake: Any  # The player's own money: the first bet, and what doubles and splits add.
    events: dict[str, Any]
    bonuses: dict[str, Any]  # By the name that the game's pay gave.


def frequencies_of(single: SingleHands) -> Frequencies:
    counts = _count_moves(single.solution)
    rounds = single.solution.deal.measure.scale
    (wins, pushes, losses), bonuses = _count_pays(single)
    hands = rounds - counts["pairs split"] + counts["split hands"]
    events = {
        "hands": hands,
        "wins": wins,
        "pushes": pushes,
        "losses": losses,
        "busts": counts["hands played"] - counts["hands ended"],
        "surrenders": counts["surrenders"] + counts["early surrenders"],
        "doubles": counts["doubles"],
        "splits": hands - rounds,
    }
    return Frequencies(rounds + counts["added stake"], events, bonuses)


def _count_pays(hands: SingleHands) -> tuple[list[Any], dict[str, Any]]:
    """The hands that win, push and lose money, and those that are paid each bonus."""
    table, settlement = hands.solution.table, hands.solution.table.settlement
    names = np.array([payoff.bonuses for payoff in settlement.payoffs])  # [payoff, outcome]
    bonuses = [name for name in dict.fromkeys(names.ravel().tolist()) if name]
    is_natural = np.arange(table.dealer.outcomes) == NATURAL
    is_hand = ~np.isin(np.arange(len(names)), (NOTHING, SPLITTING))[:, None]

    def count(terms: Weighed, results: Array, counted: Array) -> Array:
        tests = [results > 0, results == 0, results < 0, *(names == name for name in bonuses)]
        return np.array(terms.sums([test & counted for test in tests]), object)

    counts = (
        count(hands.weighed([hands.played.openings()]), settlement.results, is_natural)
        + count(hands.unsplit, settlement.results, is_hand & ~is_natural)
        + count(hands.split, _split_hands_results(settlement), is_hand & ~is_natural)
    ).tolist()
    return counts[:3], dict(zip(bonuses, counts[3:]))


def _split_hands_results(settlement: Settlement) -> Array:
    """[payoff, outcome]. Hands that share the loss of one unit under BB+1 all count as losing."""
    results = settlement.results.copy()
    if settlement.all_dead_refund:
        results[~settlement.dead, LATE_NATURAL] = -1
    return results


def _count_moves(solution: Solution) -> Counter[str]:
    table, number = solution.table, solution.deal.measure.number
    stake = np.array([number(Fraction(bet.real)) for bet in table.bets])
    counts: Counter[str] = Counter()
    for paths, weights in _states_in_play(solution):
        # [action][state]: the weight of taking it.
        taking = [(weights * (paths.action == a)).sum(axis=1) for a in range(len(ACTIONS))]
        dealt = weights[paths.first].sum(axis=1)
        counts["hands played"] += dealt.sum()
        counts["hands ended"] += sum(taking[action].sum() for action in (STAND, SURRENDER, SPLIT))
        counts["surrenders"] += taking[SURRENDER].sum()
        counts["pairs split"] += taking[SPLIT].sum()
        for action in RAISES:
            state = np.flatnonzero(taking[action])  # Fractions are slow, and few states raise.
            bet, taken = paths.bet[state], taking[action][state]
            raised = table.bets_after(bet, paths.hand[state], np.full(len(state), action))
            counts["doubles"] += taken.sum()
            counts["added stake"] += taken @ (stake[raised] - stake[bet])
        if paths is not solution.paths:
            counts["split hands"] += dealt.sum()
            counts["added stake"] += dealt @ stake[paths.bet[paths.first]]
    counts["added stake"] -= counts["pairs split"]  # The first bet moved to one of the split hands.
    counts["early surrenders"] = _surrenders_before_a_natural(solution)
    return counts


def _states_in_play(solution: Solution) -> Iterator[tuple[Paths, Array]]:
    """The unsplit paths and then the split ones, each with its `weights[state, start]` in the
    rounds that a dealer's natural does not end at once.
    """
    deal, paths = solution.deal, solution.paths
    weights = (deal.unsplit.dealt - _ending_naturals(deal.unsplit))[paths.hand]
    yield paths, deal.without_suit_scale(deal.measure.cast(paths.arrived) * weights)
    if splits := solution.splits:
        paths = splits.hands.paths
        made = deal.measure.cast(solution.made()[splits.hands.pair_of[paths.role]])
        weights = (splits.stakes.dealt - _ending_naturals(splits.stakes))[splits.row]
        weights = deal.without_suit_scale(made * weights)
        yield paths, deal.without_suit_scale(deal.measure.cast(paths.arrived) * weights)


def _surrenders_before_a_natural(solution: Solution) -> Any:
    """The early surrenders in the rounds that a dealer's natural would have ended."""
    deal, paths = solution.deal, solution.paths
    early = solution.table.whole.moves.early[paths.hand[paths.first], None]
    ways = deal.measure.cast(paths.taking(SURRENDER)[paths.first] * early)
    naturals = _ending_naturals(deal.unsplit)[paths.hand[paths.first]]
    return deal.without_suit_scale((ways * naturals).sum())


def _ending_naturals(stakes: Stakes) -> Array:
    """[hand, start]: the weight of the hand with a dealer's natural that ends the round."""
    kinds = stakes.table.settlement.naturals
    return stakes.chances[1 + kinds.index(NATURAL)] if NATURAL in kinds else 0 * stakes.dealt
