"""The decisions of split hands: quickly at the values of the same cards unsplit, or exactly."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from bjodds.engine.charting.codes import allowed_codes
from bjodds.engine.charting.decisions import Decisions, values_of
from bjodds.engine.charting.scores import Scores, best_code, hands_moved, with_card_counts
from bjodds.engine.hands.multisets import distinct_small
from bjodds.engine.hands.outcomes import NATURAL
from bjodds.engine.play.deal import Stakes
from bjodds.engine.play.paths import Held, after_any_draw, with_ways
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.solver import Solver
from bjodds.engine.play.strategies import ByChart
from bjodds.engine.tables.table import GAMES_KEPT, Table
from bjodds.support.arrays import Array, quotient

# The other pair cards move the gap between two actions of a split hand by well under this, divided
# by the number of cards in the shoe.
_SPLIT_EFFECT = 16
_COLUMNS_AT_A_TIME = 24


def rough_split_decisions(solution: Solution) -> Decisions:
    """Their chances are exact. Their values leave the other pair cards in the shoe."""
    if not (splits := solution.splits):
        return Decisions.joined([])
    table, paths = solution.table, splits.hands.paths
    parts, ways = [], _ways(solution)
    for bet, states in _choosing(solution, ways):
        chance = ways[states] * splits.stakes.condition(splits.row[states], table.is_peeked)
        hands, chance = _summed_by_hand(paths.hand[states], chance)
        options = solution.solver.options(table.bets.unsplit(bet), hands, table.moves(bet))
        options = options._replace(bet=bet)
        values = values_of(solution.deal.unsplit, options)
        like_unsplit = quotient(chance, values.condition)
        parts.append(Decisions.of(values, options, table.chart.rows(bet), like_unsplit))
    return Decisions.joined(parts)


def too_close_to_call(solution: Solution, cells: Array, scores: Scores, rough: Decisions) -> Array:
    """[row, column]: whether the cell could give way to another, if its split hands had their
    exact values. Each other code is given the benefit of the doubt.
    """
    table = solution.table
    moved = hands_moved(table, rough, cells)
    if _split_hands_differ(table):
        return np.asarray(moved.any(axis=(0, 2)))
    doubt = _SPLIT_EFFECT / solution.deal.measure.unseen * moved
    favoured = scores._replace(gains=scores.gains + doubt)
    plain = best_code(allowed_codes(table)[..., None], favoured.gains.sum(axis=2), scores.tie)
    rivals = with_card_counts(table, plain, favoured)
    return (abs(favoured.of(rivals) - scores.of(cells)) > scores.tie) & doubt.any(axis=(0, 2))


@lru_cache(maxsize=GAMES_KEPT)
def _split_hands_differ(table: Table) -> bool:
    """Whether a split hand that draws has other moves or pay than the same cards unsplit."""
    if table.settlement.all_dead_refund:
        return True
    results = np.delete(table.settlement.results, NATURAL, axis=1)  # The split itself has that.
    _, pays = np.unique(results.astype(float), axis=0, return_inverse=True)
    drawn = table.lattice.size > 2
    for bet, held in enumerate(table.bets):
        if held.split and (held.doubles or table.moves(bet).actions):
            both = bet, table.bets.unsplit(bet)
            moves, other_moves = (table.moves(each, after_a_draw=True).legal for each in both)
            pay, other_pay = (pays.ravel()[table.stand[each, drawn]] for each in both)
            if (not held.doubles and (moves != other_moves).any()) or (pay != other_pay).any():
                return True
    return False


def exact_split_decisions(solution: Solution, needed: Array | None = None) -> Decisions:
    """Under a chart, in the rows where `needed[row, start]`."""
    if not (splits := solution.splits):
        return Decisions.joined([])
    table, paths, ways = solution.table, splits.hands.paths, _ways(solution)
    deciding: dict[int, Held] = {}  # By bet.
    for bet, states in _choosing(solution, ways):
        held = Held(paths.hand[states], paths.bet[states], paths.role[states], ways[states])
        if needed is not None:
            held = held._replace(ways=held.ways * needed[table.chart.rows(bet)[held.hand]])
        if len(kept := with_ways(held.ways)):
            deciding[bet] = held.some(kept)
    if not deciding:
        return Decisions.joined([])
    met = _hands_met(solution, Held(*map(np.concatenate, zip(*deciding.values()))))
    chances, row_of = _chances_of(solution, *met)
    # Each role against each start is a game of its own, and the solver takes them side by side.
    games = distinct_small(met[0] * len(table.starts) + met[2])[0]
    parts = []
    for first in range(0, len(games), _COLUMNS_AT_A_TIME):
        role, start = np.divmod(games[first : first + _COLUMNS_AT_A_TIME], len(table.starts))
        columns = chances.take(row_of[role].T * len(table.starts) + start, 1)
        solver = _solver_for(solution, columns, start)
        for bet, held in deciding.items():
            in_columns = held.ways.take(start, 1) * (held.role[:, None] == role)
            if len(kept := with_ways(in_columns)):
                options = solver.options(bet, held.hand[kept], solver.stakes.table.moves(bet))
                values = values_of(solver.stakes, options)
                found = Decisions.of(values, options, table.chart.rows(bet), in_columns[kept])
                parts.append(found._replace(start=start[found.start]))
    return Decisions.joined(parts)


def _chances_of(solution: Solution, role: Array, hand: Array, start: Array) -> tuple[Array, Array]:
    """The kernel's [sum, row * start] for these split hands, and their rows [role, hand].

    The last row, of zeros, serves all other hands.
    """
    assert solution.splits
    hands, lattice = solution.splits.hands, solution.lattice
    rows, row = distinct_small(role * len(lattice) + hand)
    wanted = np.zeros((len(rows), len(solution.table.starts)), bool)
    wanted[row, start] = True
    role, hand = np.divmod(rows, len(lattice))
    chances = solution.deal.stakes(hand, hands.others(role), wanted).chances
    row_of = np.full((len(hands.roles), len(lattice)), len(rows))
    row_of[role, hand] = np.arange(len(rows))
    return np.pad(chances, ((0, 0), (0, 1), (0, 0))).reshape(len(chances), -1), row_of


def _solver_for(solution: Solution, chances: Array, start: Array) -> Solver:
    """Under the solution's chart, for `chances[sum, hand, column]` against `start[column]`."""
    assert isinstance(solution.strategy, ByChart)
    table = solution.table.against(tuple(solution.table.starts[n] for n in start.tolist()))
    chart = ByChart(solution.strategy.cells[..., start])
    return Solver(Stakes(table, solution.deal.measure, chances), chart)


def _ways(solution: Solution) -> Array:
    """[state, start]: to each split hand, in the splits that are made."""
    assert solution.splits
    hands, scale = solution.splits.hands, float(solution.table.suits.scale)
    return hands.paths.arrived * (solution.made() / scale**2)[hands.pair_of[hands.paths.role]]


def _choosing(solution: Solution, ways: Array) -> Iterator[tuple[int, Array]]:
    """Each bet, with its states that are reached and have a choice. Only those read a chart."""
    assert solution.splits
    table, paths = solution.table, solution.splits.hands.paths
    reached = np.einsum("su->s", ways) > 0
    for bet in distinct_small(paths.bet)[0].tolist():
        states = np.flatnonzero(reached & (paths.bet == bet) & table.moves(bet).choose[paths.hand])
        if len(states):
            yield bet, states


def _summed_by_hand(hands: Array, chance: Array) -> tuple[Array, Array]:
    """The same hand comes from many splits."""
    order = hands.argsort(kind="stable")
    firsts = np.flatnonzero(np.diff(hands[order], prepend=-1))
    return hands[order[firsts]], np.add.reduceat(chance[order], firsts)


def _hands_met(solution: Solution, deciding: Held) -> tuple[Array, Array, Array]:
    """Each role, hand and start that any action of these states, and then the chart, leads to."""
    assert solution.splits
    reached = [deciding._replace(ways=(deciding.ways > 0).astype(np.int32))]
    if len((drawn := after_any_draw(solution.table, reached[0])).hand):
        reached.append(Held(*solution.splits.hands.walk(solution.split_policy, drawn)[:4]))
    hand, _, role, ways = map(np.concatenate, zip(*reached))
    state, start = np.divmod(np.flatnonzero(ways), ways.shape[1])
    return role[state], hand[state], start
