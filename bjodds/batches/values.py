"""The value of a round in each of many shoes."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from itertools import chain, islice, repeat
from typing import NamedTuple

import numpy as np

from bjodds.batches.shoes import ShoeLike, checked_shoes, whole
from bjodds.cards.shoe import Shoe
from bjodds.charts.basic import BasicChart
from bjodds.charts.chart import Chart
from bjodds.declaration.declaration import Declaration
from bjodds.engine.chances.inner_sum import compiled_kernel
from bjodds.engine.play.stack import can_stack, stacked_values
from bjodds.engine.terms.error_bound import error_bounds_of
from bjodds.engine.terms.polynomial import can_use_polynomial, polynomial_of
from bjodds.errors import BjoddsError, quoted
from bjodds.game.game import Game, StrategyName, as_rules, resolve
from bjodds.game.strategy_names import Player
from bjodds.rules.rules import Rules
from bjodds.support.cores import one_blas_thread

# Shoes in one task: enough to fill a stack, and that sending it costs little beside the work.
_SOLVED_A_TASK, _CHARTED_A_TASK = 8, 512
# Fewer shoes are solved sooner than the compiled kernel loads. The choice is made once for a batch,
# so that no value depends on where its shoe falls.
_WORTH_COMPILING = 100


class _Value(NamedTuple):
    ev: float | None
    error: str | None = None  # Why there is no value.


class ShoeValue(_Value):
    error_bound = 0.0  # The most by which `ev` may fall short. It is not part of the tuple.


def _value(ev: float, error_bound: float) -> ShoeValue:
    value = ShoeValue(ev)
    if error_bound:
        value.error_bound = error_bound
    return value


def batch(
    shoes: Iterable[ShoeLike],
    rules: Rules | Declaration | str = "",
    strategy: StrategyName = "composition",
    *,
    executor: Executor | None = None,
    tasks_ahead: int = 64,
) -> Iterator[ShoeValue]:
    """One value for each shoe, in order, as they are ready. A bad shoe does not stop the rest.

    At most `tasks_ahead` tasks wait in the executor, so memory does not grow with the input.
    """
    remaining = checked_shoes(shoes)
    if executor is not None and not hasattr(executor, "submit"):
        raise BjoddsError(
            f"The executor is a concurrent.futures.Executor, not {quoted(executor)}. "
            "Give one such as ProcessPoolExecutor(4), or None."
        )
    tasks_ahead = whole("tasks_ahead", tasks_ahead, 1, 10**6)
    rules = Game(as_rules(rules)).declaration
    if rules.first_card or rules.switch:
        which = "SWITCH, which has two hands" if rules.switch else "a first card that is known"
        raise BjoddsError(f"A batch cannot value {which}. Use edge with --shoe for each shoe.")
    strategy = resolve(strategy)
    if isinstance(strategy, Chart):
        Game(rules).analyzer.cells(strategy)  # Refuses a chart with gaps at once.
        if executor is not None and isinstance(strategy, BasicChart):
            strategy = Chart(strategy.cells, strategy.name)  # Workers need only its cells.
    elif isinstance(executor, ProcessPoolExecutor):
        _check_sendable(strategy)
    if isinstance(executor, ProcessPoolExecutor):
        _check_sendable(rules)
    size = _CHARTED_A_TASK if isinstance(strategy, Chart) else _SOLVED_A_TASK

    def values() -> Iterator[ShoeValue]:
        first = list(islice(remaining, 0 if isinstance(strategy, Chart) else _WORTH_COMPILING))
        long, every = len(first) == _WORTH_COMPILING, chain(first, remaining)
        tasks = iter(lambda: list(islice(every, size)), [])
        waiting: deque[Future[list[ShoeValue]]] = deque()
        try:
            for task in tasks:
                if executor is None:
                    yield from _values(rules, strategy, long, task)
                    continue
                waiting.append(executor.submit(_values, rules, strategy, long, task))
                while waiting and (len(waiting) >= tasks_ahead or waiting[0].done()):
                    yield from waiting.popleft().result()
            while waiting:
                yield from waiting.popleft().result()
        finally:
            for future in waiting:
                future.cancel()

    return values()


def _check_sendable(functions: Player | Declaration) -> None:
    try:
        pickle.dumps(functions)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise BjoddsError(
            "A lambda or a nested function cannot be sent to other processes. "
            "Define it with def at the top of a module, or use threads."
        ) from error


@one_blas_thread
def _values(
    rules: Declaration, strategy: Player, long: bool, shoes: list[Shoe | BjoddsError]
) -> list[ShoeValue]:
    with compiled_kernel(long):
        found = _together(rules, strategy, shoes)
        return [
            found.get(place) or _solved(rules, strategy, shoe) for place, shoe in enumerate(shoes)
        ]


def _together(
    rules: Declaration, strategy: Player, shoes: list[Shoe | BjoddsError]
) -> dict[int, ShoeValue]:
    """By their places, the values of the shoes that can share their work."""

    def those(can_share: Callable[[Declaration, Shoe], bool]) -> dict[int, Shoe]:
        return {at: s for at, s in enumerate(shoes) if isinstance(s, Shoe) and can_share(rules, s)}

    if isinstance(strategy, Chart) and (safe := those(can_use_polynomial)):
        return dict(zip(safe, _charted(rules, strategy, list(safe.values()))))
    if strategy == "composition" and (safe := those(can_stack)):
        return dict(zip(safe, map(ShoeValue, stacked_values(rules, list(safe.values())))))
    return {}


def _charted(rules: Declaration, chart: Chart, shoes: list[Shoe]) -> Iterator[ShoeValue]:
    game = Game(rules)
    cells, counts = game.analyzer.cells(chart), np.array([shoe.counts for shoe in shoes])
    values = polynomial_of(rules, cells).values(counts).tolist()
    bounds = (
        error_bounds_of(rules, cells, counts) if game.setting.traits.may_be_inexact else repeat(0.0)
    )
    return map(_value, values, bounds)


def _solved(rules: Declaration, strategy: Player, shoe: Shoe | BjoddsError) -> ShoeValue:
    try:
        if isinstance(shoe, BjoddsError):
            raise shoe
        return _value(*Game(rules, shoe).analyzer.round_value(strategy))
    except BjoddsError as error:
        return ShoeValue(None, str(error).replace("\n", " "))
