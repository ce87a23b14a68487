"""Which hands must meet which blocks of the dealer's sets, and against which starts."""

from typing import NamedTuple

import numpy as np

from bjodds.engine.chances.blocks import GROUPS, Blocks
from bjodds.engine.chances.tallies import Tallies
from bjodds.engine.hands.outcomes import FIRST_TOTAL
from bjodds.support.arrays import Array

_NO_GROUP = len(GROUPS)  # For the rows that want no start.


class Runs(NamedTuple):
    """Each is some neighbouring rows, which meet one block. They are in order of their blocks."""

    block: Array  # [run]
    first_row: Array  # [run, tally], and then the row after the last. A tally may have no rows.
    served: Array  # [run, start]


def in_runs(
    dealer: Blocks, tallies: Tallies, tally: Array, room: Array, wanted: Array | None
) -> tuple[Array, Runs]:
    """An order of the rows that are possible, and the runs in that order.

    `room[row]` is how many aces a set may hold beside it, and is negative if it cannot be dealt.
    Rows go by the weakest group of the starts `wanted[start, row]`, then by tally, then by room.
    """
    kinds, rooms = (_NO_GROUP + 1) * tallies.count, int(room.max()) + 1
    kind = tally if wanted is None else tally + tallies.count * _weakest(wanted, dealer.group)
    key = np.where(room < 0, kinds * rooms, kind * rooms + room)
    key = key.astype(np.min_scalar_type(kinds * rooms))  # Short integers sort fastest.
    rows = key.argsort(kind="stable")[: np.count_nonzero(room >= 0)]
    bounds = key[rows].searchsorted(np.arange(kinds + 1) * rooms)
    present = (bounds[1:] > bounds[:-1]).nonzero()[0]
    wants = np.zeros((kinds, len(dealer.group)), bool)
    if wanted is None:
        wants[present] = True
    else:
        wants[present] = np.logical_or.reduceat(wanted.take(rows, 1), bounds[present], axis=1).T
    return rows, _runs(dealer, tallies, bounds, wants)


def _weakest(wanted: Array, group: Array) -> Array:
    """[row]"""
    return _NO_GROUP - (wanted * (_NO_GROUP - group)[:, None]).max(axis=0).astype(np.intp)


def _runs(dealer: Blocks, tallies: Tallies, bounds: Array, wants: Array) -> Runs:
    """A kind of row is `group * tallies + tally`, with `bounds[kind]` and `wants[kind, start]`."""
    by_group = (-1, tallies.count)
    uses = tallies.uses[dealer.outcome]  # [block, tally]
    needs = uses[:, None] & (bounds[1:] > bounds[:-1]).reshape(by_group)  # [block, group, tally]
    served = (uses @ wants.reshape(*by_group, wants.shape[1])).swapaxes(0, 1)
    # A hand's chances to be dealt and to meet a natural are needed for every start.
    served |= needs.any(axis=2, keepdims=True) & (dealer.outcome < FIRST_TOTAL)[:, None, None]
    served &= dealer.serves[:, None]  # [block, group, start]
    block, group = np.nonzero(served.any(axis=2))
    needs = needs[block, group]
    first, stop = needs.argmax(axis=1), tallies.count - needs[:, ::-1].argmax(axis=1)
    tally = np.minimum(np.maximum(np.arange(tallies.count + 1), first[:, None]), stop[:, None])
    return Runs(block, bounds[tallies.count * group[:, None] + tally], served[block, group])
