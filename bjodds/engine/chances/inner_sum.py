"""The kernel's inner sum, in NumPy, and the choice of when to use the compiled one."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from bjodds.engine.chances.blocks import Blocks
from bjodds.engine.chances.factors import Factor
from bjodds.engine.chances.runs import Runs
from bjodds.engine.chances.tallies import Tallies
from bjodds.support import progress
from bjodds.support.arrays import Array

_TILE = 32_000  # Products made at a time: few enough to stay in the processor's cache.
# So many take about a second. Loading the compiled sum takes a third of that.
_SOLUTIONS_BEFORE_COMPILING = 40
_solutions = count()


class Meeting(NamedTuple):
    """Some rows of hands, and the dealer's sets.

    For each row of a run and each start that it serves, the inner sum adds up `ways` times the
    factors over the sets of its block. The row's tally says which totals that is added to.
    """

    dealer: Blocks
    ways: Array  # [start, set]
    factors: tuple[Factor, Factor, Factor]
    room: Array  # [row]: with a set of more aces than this, a factor is 0.
    runs: Runs
    tallies: Tallies


InnerSum = Callable[[Meeting, Array], None]  # It adds to the totals [sum, row, start].


def in_numpy(meeting: Meeting, totals: Array) -> None:
    dealer, ways, _, _, runs, tallies = meeting
    factors = [factor.trimmed() for factor in meeting.factors]
    first_run = runs.block.searchsorted(range(len(dealer.outcome) + 1)).tolist()
    first_rows = runs.first_row.tolist()
    for block, (sets, outcome) in enumerate(
        progress.track(dealer.blocks, "Dealer", ways.dtype == object)
    ):
        own_runs = range(first_run[block], first_run[block + 1])
        tables = [factor.by_set(sets) for factor in factors] if own_runs else []
        for run in own_runs:
            first_row, served = first_rows[run], _places(runs.served[run].tobytes())
            offset = first_row[0]
            lines = [factor.line[offset : first_row[-1]] for factor in factors]
            met = summed(lines, tables, ways[served, sets].T)
            for feed in tallies.feeds[outcome]:
                first, stop = first_row[feed.first], first_row[feed.stop]
                if first < stop:
                    own = met[first - offset : stop - offset]
                    totals[feed.sum, first:stop][:, served] += own if feed.sign > 0 else -own


def summed(lines: list[Array], tables: list[Array], amounts: Array) -> Array:
    """[row, column]: the sum over the sets of `amounts[set, column]` times some factors.

    Each factor is a `line[row]` in a `table[line, set]`.
    """
    (first_line, first_table), *others = zip(lines, tables)
    sums = np.empty((len(first_line), amounts.shape[1]), amounts.dtype)
    step = _TILE // max(len(amounts), 1) + 1
    for first in range(0, len(first_line), step):
        tile = slice(first, first + step)
        products = first_table.take(first_line[tile], 0)
        for line, table in others:
            products *= table.take(line[tile], 0)
        np.matmul(products, amounts, out=sums[tile])
    return sums


@lru_cache(maxsize=1024)
def _places(marks: bytes) -> Array | slice:
    """Those that are marked: as a slice where that is possible, since NumPy then makes no copy."""
    places = [place for place, marked in enumerate(marks) if marked]
    if places[-1] - places[0] < len(places):
        return slice(places[0], places[-1] + 1)
    return np.array(places)


chosen: ContextVar[InnerSum | None] = ContextVar("inner sum", default=None)  # None means NumPy's.


@contextmanager
def compiled_kernel(wanted: bool = True) -> Iterator[None]:
    """Fixes the choice: the compiled sum, if it is wanted and numba is there."""
    token = chosen.set(_compiled_sum() if wanted else in_numpy)
    try:
        yield
    finally:
        chosen.reset(token)


def compiled_once_it_pays() -> AbstractContextManager[None]:
    """For one solution, in a program that may ask for shoe after shoe. The later ones use the
    compiled sum, whose results may differ in the last digit. They are counted and not timed, so
    that a program gives the same results on every run.
    """
    if chosen.get() or next(_solutions) < _SOLUTIONS_BEFORE_COMPILING:
        return nullcontext()
    return compiled_kernel()


@cache
def _compiled_sum() -> InnerSum:
    try:
        from bjodds.engine.chances.fused import in_one_loop
    except ImportError:
        return in_numpy
    return in_one_loop
