"""The kernel's inner sum, compiled. inner_sum.py says what it is."""

from typing import Any

import numpy as np

from bjodds.support.arrays import Array
from bjodds.support.compiling import compiled

Five = tuple[float, float, float, float, float]
_IN_LANES = {"reassoc", "contract"}  # The sums must be free to run in vector lanes.
_place = np.uintp  # numba checks a signed index for being negative, which is slow.


def in_one_loop(meeting: Any, totals: Array) -> None:
    dealer, ways, factors, room, runs, tallies = meeting
    blocks = _in_c_order((dealer.first_set, dealer.outcome, dealer.sets.cards[:, 0], ways))
    factors = tuple(map(_in_c_order, factors))
    _add_runs(totals, blocks, factors, room, _in_c_order(runs), tallies.signs)


def _in_c_order(arrays: tuple[Array, ...]) -> tuple[Array, ...]:
    """numba would compile again for each other order in memory."""
    return tuple(map(np.ascontiguousarray, arrays))


@compiled()
def _add_runs(
    totals: Array, blocks: Any, factors: Any, room: Array, runs: Any, signs: Array
) -> None:
    (first_set, outcome, aces, ways), (block_of, first_row, served) = blocks, runs
    lines = factors[0][0], factors[1][0], factors[2][0]
    most_lines = max(len(factors[0][1]), len(factors[1][1]), len(factors[2][1]))
    run = 0
    for block in range(len(outcome)):
        first, stop = first_set[block], first_set[block + 1]
        tables = np.empty((len(factors), most_lines, stop - first))  # [factor, line, set]
        filled = np.zeros((len(factors), most_lines), np.bool_)
        while run < len(block_of) and block_of[run] == block:
            rows = first_row[run]
            for n in range(len(factors)):
                _fill(tables[n], filled[n], factors[n], lines[n][rows[0] : rows[-1]], first)
            starts = served[run].nonzero()[0]
            sets = _copy_of(ways, starts, first, stop), aces[first:stop], starts
            _add_run(totals, rows, signs[:, :, outcome[block]], sets, room, lines, tables)
            run += 1


@compiled()
def _fill(by_set: Array, filled: Array, factor: Any, needed: Array, first_set: int) -> None:
    """As `Factor.by_set`, for the `needed` lines that are not yet `filled`."""
    _, table, column, first_line = factor
    for line in needed:
        if not filled[line]:
            filled[line], its_range = True, 0
            while first_line[its_range + 1] <= line:
                its_range += 1
            for d in range(by_set.shape[1]):
                by_set[line, d] = table[line, _place(column[its_range, _place(first_set + d)])]


@compiled()
def _copy_of(ways: Array, starts: Array, first: int, stop: int) -> Array:
    """`ways[starts, first:stop]`, as an array of its own."""
    own = np.empty((len(starts), stop - first))
    for place in range(len(starts)):
        for d in range(stop - first):
            own[place, d] = ways[starts[place], first + d]
    return own


@compiled(fastmath=_IN_LANES)
def _add_run(
    totals: Array, first_row: Array, signs: Array, sets: Any, room: Array, lines: Any, tables: Array
) -> None:
    """Two rows are met at a time, if they have room for the same sets."""
    ways, aces, starts = sets
    met, known_room, fitting = np.empty((2, len(ways))), -1, 0
    for tally in range(len(signs)):
        row, last = first_row[tally], first_row[tally + 1] - 1
        while row <= last:
            other = row + 1 if row < last and room[row + 1] == room[row] else row
            if room[row] != known_room:
                known_room, fitting = room[row], len(aces)
                while fitting and aces[fitting - 1] > known_room:
                    fitting -= 1
            _meet(met, ways, fitting, tables, _lines_of(lines, row), _lines_of(lines, other))
            for fed in range(len(totals)):
                sign = signs[tally, fed]
                if sign:
                    for n in range(other - row + 1):
                        for u in range(len(starts)):
                            totals[fed, _place(row + n), _place(starts[u])] += sign * met[n, u]
            row = other + 1


@compiled(fastmath=_IN_LANES, inline="always")
def _meet(met: Array, ways: Array, sets: int, tables: Array, one: Any, other: Any) -> None:
    """Makes `met[row, start]` for two rows. Five starts each are as many sums as registers hold."""
    in_fives = len(ways) - len(ways) % 5
    for u in range(0, in_fives, 5):
        five1 = five2 = (0.0, 0.0, 0.0, 0.0, 0.0)
        for d in range(sets):
            w = ways[u, d], ways[u + 1, d], ways[u + 2, d], ways[u + 3, d], ways[u + 4, d]
            five1 = _added(five1, _product(tables, one, d), w)
            five2 = _added(five2, _product(tables, other, d), w)
        for n in range(5):
            met[0, u + n], met[1, u + n] = five1[n], five2[n]
    for u in range(in_fives, len(ways)):
        sum1 = sum2 = 0.0
        for d in range(sets):
            sum1 += _product(tables, one, d) * ways[u, d]
            sum2 += _product(tables, other, d) * ways[u, d]
        met[0, u], met[1, u] = sum1, sum2


@compiled()
def _lines_of(lines: Any, row: int) -> Any:
    return _place(lines[0][row]), _place(lines[1][row]), _place(lines[2][row])


@compiled(fastmath=_IN_LANES)
def _product(tables: Array, lines: Any, d: int) -> float:
    return tables[0, lines[0], d] * tables[1, lines[1], d] * tables[2, lines[2], d]


@compiled(fastmath=_IN_LANES)
def _added(s: Five, g: float, w: Five) -> Five:
    return s[0] + g * w[0], s[1] + g * w[1], s[2] + g * w[2], s[3] + g * w[3], s[4] + g * w[4]
