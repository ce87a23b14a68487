"""The decisions of split hands, at their exact values."""

from collections.abc import Iterator

import numpy as np

from bjodds.engine.charting.decisions import Decisions, values_of
from bjodds.engine.hands.multisets import distinct_small
from bjodds.engine.play.deal import Stakes
from bjodds.engine.play.paths import Held, after_any_draw, with_ways
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.solver import Solver
from bjodds.engine.play.strategies import ByChart
from bjodds.support.arrays import Array

_COLUMNS_AT_A_TIME = 16  # More would not stay in the processor's cache.


def exact_split_decisions(solution: Solution, needed: Array | None = None) -> Decisions:
    """Under a chart, in the rows where `needed[row, start]`."""
    if not (splits := solution.splits):
        return Decisions.joined([])
    table, paths, ways = solution.table, splits.hands.paths, split_ways(solution)
    deciding: dict[int, Held] = {}  # By bet.
    for bet, states in choosing(solution, ways):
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

    No decision leads to any other hand, so the first row may stand in for those.
    """
    assert solution.splits
    hands, lattice = solution.splits.hands, solution.lattice
    rows, row = distinct_small(role * len(lattice) + hand)
    wanted = np.zeros((len(rows), len(solution.table.starts)), bool)
    wanted[row, start] = True
    role, hand = np.divmod(rows, len(lattice))
    chances = solution.deal.stakes(hand, hands.others(role), wanted).chances
    row_of = np.zeros((len(hands.roles), len(lattice)), np.intp)
    row_of[role, hand] = np.arange(len(rows))
    return chances.reshape(len(chances), -1), row_of


def _solver_for(solution: Solution, chances: Array, start: Array) -> Solver:
    """Under the solution's chart, for `chances[sum, hand, column]` against `start[column]`."""
    assert isinstance(solution.strategy, ByChart)
    table = solution.table.against(tuple(solution.table.starts[n] for n in start.tolist()))
    chart = ByChart(solution.strategy.cells[..., start])
    return Solver(Stakes(table, solution.deal.measure, chances), chart)


def split_ways(solution: Solution) -> Array:
    """[state, start]: to each split hand, in the splits that are made."""
    assert solution.splits
    hands, scale = solution.splits.hands, float(solution.table.suits.scale)
    return hands.paths.arrived * (solution.made() / scale**2)[hands.pair_of[hands.paths.role]]


def choosing(solution: Solution, ways: Array) -> Iterator[tuple[int, Array]]:
    """Each bet, with its states that are reached and have a choice. Only those read a chart."""
    assert solution.splits
    table, paths = solution.table, solution.splits.hands.paths
    reached = np.einsum("su->s", ways) > 0
    for bet in distinct_small(paths.bet)[0].tolist():
        states = np.flatnonzero(reached & (paths.bet == bet) & table.moves(bet).choose[paths.hand])
        if len(states):
            yield bet, states


def _hands_met(solution: Solution, deciding: Held) -> tuple[Array, Array, Array]:
    """Each role, hand and start that any action of these states, and then the chart, leads to."""
    assert solution.splits
    reached = [deciding._replace(ways=(deciding.ways > 0).astype(np.int32))]
    if len((drawn := after_any_draw(solution.table, reached[0])).hand):
        reached.append(Held(*solution.splits.hands.walk(solution.split_policy, drawn)[:4]))
    hand, _, role, ways = map(np.concatenate, zip(*reached))
    state, start = np.divmod(np.flatnonzero(ways), ways.shape[1])
    return role[state], hand[state], start
