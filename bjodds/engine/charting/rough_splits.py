"""Split hands at the values of the same cards unsplit, and how far that can mislead.

Those values leave the other pair cards in the shoe. They are quick to find, and show where the
exact ones are needed.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bjodds.charts.plays import STAND, SURRENDER
from bjodds.engine.charting.codes import allowed_codes
from bjodds.engine.charting.decisions import Decisions, Values, values_of
from bjodds.engine.charting.scores import Scores, best_code, hands_moved, with_card_counts
from bjodds.engine.charting.split_decisions import choosing, split_ways
from bjodds.engine.hands.outcomes import NATURAL
from bjodds.engine.play.exhaustion import lasts
from bjodds.engine.play.patterns import mean_other_hands
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.strategies import Options
from bjodds.engine.tables.table import GAMES_KEPT, Table
from bjodds.support.arrays import Array, quotient
from bjodds.support.tolerances import POOLED_TIE

# One card less in a shoe of N moves a hand's value, or the gap between two of its actions, by well
# under this over N, times the span from the hand's worst result to its best.
_CARD_EFFECT = 3
_NEVER = -1e30  # The gain of an action that is not legal. Infinity times a share of 0 has no value.


class Rough(NamedTuple):
    decisions: Decisions  # Their chances are exact.
    doubt: Array  # [entry]: the most by which a gap between two of its gains may be off.


def rough_split_decisions(solution: Solution) -> Rough:
    if not (splits := solution.splits):
        return Rough(Decisions.joined([]), np.zeros(0))
    table, paths = solution.table, splits.hands.paths
    parts, doubts, ways = [], [np.zeros(0)], split_ways(solution)
    errors = _one_cards_effect(solution) * _other_hands(solution)  # [role]
    for bet, states in choosing(solution, ways):
        states = states[paths.hand[states].argsort(kind="stable")]
        chance = ways.take(states, 0) * splits.stakes.condition(splits.row[states], table.is_peeked)
        # The same hand comes from many splits.
        firsts = np.flatnonzero(np.diff(paths.hand[states], prepend=-1))
        units = float(table.bets[bet].real + table.bets[bet].free)
        doubt = units * np.add.reduceat(chance * errors[paths.role[states], None], firsts)
        options, values = _as_if_unsplit(solution, paths.hand[states[firsts]], bet)
        like_unsplit = quotient(np.add.reduceat(chance, firsts), values.condition)
        parts.append(Decisions.of(values, options, table.chart.rows(bet), like_unsplit))
        doubts.append(doubt[like_unsplit * values.condition != 0])
    return Rough(Decisions.joined(parts), np.concatenate(doubts))


def too_close_to_call(table: Table, cells: Array, scores: Scores, rough: Rough) -> Array:
    """[row, column]: whether the cell could give way to another, if its split hands had their
    exact values. Each other code is given the benefit of the doubt.
    """
    if _split_hands_differ(table):
        return np.asarray(hands_moved(table, rough.decisions, cells).any(axis=(0, 2)))
    doubt = hands_moved(table, rough.decisions._replace(chance=rough.doubt), cells)
    favoured = scores._replace(gains=scores.gains + doubt)
    plain = best_code(allowed_codes(table)[..., None], favoured.gains.sum(axis=2), scores.tie)
    rivals = with_card_counts(table, plain, favoured)
    return (abs(favoured.of(rivals) - scores.of(cells)) > scores.tie) & doubt.any(axis=(0, 2))


def hopeless_splits(solution: Solution) -> Array:
    """[pair, start], for the table's pairs: whether playing on is sure to beat splitting.

    It is where two hands of one card each are worth less than the pair itself, played as one of
    them. A resplit then only makes the same bad trade again. A chart has one play for all the
    starts of a column, so that must hold for each of them.
    """
    table, lattice = solution.table, solution.lattice
    hopeless = np.zeros((len(table.pairs), len(table.starts)), bool)
    # A split that can use up the shoe has no value, and must be refused.
    if _split_hands_differ(table) or not lasts(solution.deal.measure.shoe, table):
        return hopeless
    error = 2 * _one_cards_effect(solution) + POOLED_TIE
    dealt = solution.deal.unsplit.condition(lattice.openings, table.natural_ends_round)
    cards = lattice.pair[table.pairs].tolist()
    bets = np.array([-1 if table.splits_free(card) else table.split_bet(card) for card in cards])
    for bet in set(bets.tolist()) - {-1}:
        pairs, (best, playing_on) = table.pairs[bets == bet], _opening_gains(solution, bet)
        holds = lattice.cards[lattice.openings].T[lattice.pair[pairs] - 1] > 0  # [pair, opening]
        own = lattice.openings.searchsorted(pairs)
        one_card = quotient(holds @ best, holds @ dealt)
        is_worse = 2 * one_card + error < quotient(playing_on[own], dealt[own])
        hopeless[bets == bet] = is_worse | (dealt[own] == 0)
    return ~table.in_the_same_column(~hopeless)


def _opening_gains(solution: Solution, bet: int) -> Array:
    """[2, opening, start]: over all its suits, with a split hand's best first action; and with
    the best that the round's first hand may take too, besides surrender.
    """
    table, hands = solution.table, solution.lattice.openings
    gains = np.zeros((2, len(hands), len(table.starts)))
    playing_on = table.moves().legal[hands] & ~(1 << SURRENDER)
    for suited, shares in zip(table.by_suits(bet), table.suit_shares(bet)):
        _, values = _as_if_unsplit(solution, hands, suited)
        action = np.arange(len(values.net))[:, None, None]
        best = [
            np.where(legal >> action & 1, values.net, _NEVER).max(axis=0)
            for legal in (values.legal, values.legal & playing_on)
        ]
        gains += np.array(best) * (shares[hands, None] / table.suits.scale)
    return gains


def _as_if_unsplit(solution: Solution, hands: Array, bet: int) -> tuple[Options, Values]:
    """For hands with a split bet. They stand for their own pay."""
    table, stakes = solution.table, solution.deal.unsplit
    options = solution.solver.options(table.bets.unsplit(bet), hands, table.moves(bet))
    two_cards = np.flatnonzero(table.lattice.size[hands] == 2)
    payoffs = table.stand[bet, hands[two_cards]]
    options.values[STAND][two_cards] = stakes.back(payoffs, bet, hands[two_cards])
    options = options._replace(bet=bet)
    return options, values_of(stakes, options)


def _one_cards_effect(solution: Solution) -> float:
    return _CARD_EFFECT * _span_of_results(solution.table) / solution.deal.measure.unseen


def _other_hands(solution: Solution) -> Array:
    """[role]: about how many, each of which has taken a pair card."""
    assert solution.splits
    table, shoe = solution.table, solution.deal.measure.shoe
    return np.array(
        [
            mean_other_hands(table.most_hands(card), paired, shoe.counts[card - 1] / shoe.size)
            for card, paired, _ in solution.splits.hands.roles
        ]
    )


@lru_cache(maxsize=GAMES_KEPT)
def _span_of_results(table: Table) -> float:
    """Of split hands, for each unit of their bets."""
    results, span = table.settlement.results.astype(float), 0.0
    for place, bet in enumerate(table.bets):
        if bet.split:
            paid = results[np.flatnonzero(np.bincount(table.stand[place]))]
            span = max(span, np.ptp(paid) / (bet.real + bet.free))
    return max(span, 2)


@lru_cache(maxsize=GAMES_KEPT)
def _split_hands_differ(table: Table) -> bool:
    """Whether a split hand that draws has other moves or pay than the same cards unsplit, or a
    pair that stands has other pay.
    """
    if table.settlement.all_dead_refund:
        return True
    results = np.delete(table.settlement.results, NATURAL, axis=1)  # The split itself has that.
    places: dict[tuple[object, ...], int] = {}
    pays = np.array([places.setdefault(tuple(row), len(places)) for row in results.tolist()])
    drawn = table.lattice.size > 2
    for bet, held in enumerate(table.bets):
        if held.split:
            unsplit = table.bets.unsplit(bet)
            paid_otherwise = pays[table.stand[bet]] != pays[table.stand[unsplit]]
            moves, others = (table.moves(each, after_a_draw=True).legal for each in (bet, unsplit))
            draws = held.doubles or table.moves(bet).actions
            if (
                paid_otherwise[table.pairs].any()
                or (draws and paid_otherwise[drawn].any())
                or (draws and not held.doubles and (moves != others).any())
            ):
                return True
    return False
