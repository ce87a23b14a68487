"""What each action does to the mean square of a round's result, in the full shoe."""

import copy

import numpy as np

from bjodds.charts.plays import SPLIT
from bjodds.engine.charting.decisions import Decisions, revalued
from bjodds.engine.counts.groups import Groups
from bjodds.engine.counts.long_hands import StandIns
from bjodds.engine.hand_values import INSURANCE
from bjodds.engine.play.deal import Deal, Stakes
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.split_hands import SplitHands
from bjodds.engine.tables.settlement import NOTHING
from bjodds.support.arrays import Array, quotient


class _Squared(Stakes):
    """Every result is squared, so the solver sums squares as it sums results."""

    def __init__(self, deal: Deal) -> None:
        super().__init__(deal.table, deal.measure, deal.unsplit.chances)
        self._amounts = deal.settlement.by_sum(deal.settlement.results.astype(float) ** 2)


def action_squares(decisions: Decisions, solution: Solution) -> Array:
    """[action, decision]: the mean square of its result, with later play as in the solution."""
    table, deal = solution.table, copy.copy(solution.deal)
    deal.unsplit = _Squared(solution.deal)
    squares = revalued(decisions, Solution(deal, solution.plan(), to_split=False)).means
    is_split = decisions.may(SPLIT)
    wanted = np.zeros((len(table.pairs), len(table.starts)), bool)
    pair = table.pairs.searchsorted(decisions.hand[is_split])
    wanted[pair, decisions.start[is_split]] = True
    if wanted.any():
        hands = SplitHands(table, table.pairs, wanted, solution.split_policy, deal.measure)
        given = deal.unsplit.condition(hands.pairs, table.natural_ends_round)
        of_splits = quotient(np.add(*split_squares(deal, hands)), given)
        squares[SPLIT, is_split] = of_splits[pair, decisions.start[is_split]]
    return squares


def split_squares(deal: Deal, hands: SplitHands) -> tuple[Array, Array]:
    """[pair, start]: the weights of the sums of its hands' squares, and of their products.

    The products are estimated: the hands are taken as independent once the dealer has played.
    """
    paths, (state, payoff, replaces, ways) = hands.paths, hands.endings
    row, group, dealt = StandIns.of(deal, paths.hand, hands.others(paths.role))
    by_outcome = deal.showdowns[0].outcomes(paths.hand[row], hands.others(paths.role[row]))
    # Endings that have one stand-in and are paid alike are pooled.
    alike = Groups(np.array([group[state], payoff, replaces]))
    weights = alike.sums(dealt[state] * ways) / deal.table.suits.scale  # [ending, start]
    group, payoff, replaces = alike.keys
    weights = quotient(weights, dealt[row[group]])
    pair = hands.pair_of[paths.role[row[group]]]
    of_pair = 1.0 * (pair == np.arange(len(hands.pairs))[:, None])
    sums = []
    for with_outcome, results in zip(by_outcome, deal.settlement.results.astype(float).T):
        won, lost = results[payoff], results[replaces]
        amounts = np.array([replaces == NOTHING, won - lost, won**2 - lost**2])
        sums.append((amounts[:, None] * of_pair) @ (with_outcome[group] * weights))
    number, won, squared = np.swapaxes(sums, 0, 1)  # [outcome, pair, start]
    splitting = deal.unsplit.dealt[hands.pairs]
    extra = (quotient(number.sum(axis=0), splitting) - 2).clip(0)  # Hands beyond two, on average.
    others = (2 + 4 * extra + extra**2) / (2 + extra)  # That share a round with any one hand.
    return squared.sum(axis=0), quotient(won**2, number).sum(axis=0) * others


def insurance_squares(solution: Solution, hands: Array, ace: int) -> Array:
    """[hand]: what insuring it adds to the mean square, where insurance just breaks even."""
    deal, options = solution.deal, solution.options(hands)
    won = options.value_of(solution.strategy.choose(options))
    won = (won + deal.unsplit.net(deal.settlement.bust[0], hands))[:, ace]
    dealt, natural = (
        deal.unsplit.dealt[hands, ace],
        deal.unsplit.natural[hands, ace],
    )
    against_natural = deal.unsplit.against_natural(deal.table.stand[0, hands], hands)[:, ace]
    on_natural = quotient(against_natural, natural)
    otherwise = quotient(won - natural * on_natural, dealt - natural)
    lost, paid = map(float, INSURANCE)
    even = lost / (lost - paid)
    return even * paid * (paid + 2 * on_natural) + (1 - even) * lost * (lost + 2 * otherwise)
