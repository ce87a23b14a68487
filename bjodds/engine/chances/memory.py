"""Keeps the kernel's results for split hands, which do not depend on how the hands are played.

The search for a chart asks about much the same hands in each of its trials, and so do games that
differ in one rule.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bjodds.engine.chances.measures import OtherHands
from bjodds.support.arrays import Array

# From `hand[row]`, its split and `wanted[row, start]`, the chances [sum, row, start].
Kernel = Callable[[Array, OtherHands, Array], Array]
_Roles = dict[tuple[int, ...], int]  # A role's place, by its pair and its terms.
_NO_ROW = -1


class Memory(NamedTuple):
    """For one shoe, one dealer, and one way to sum each hand's outcomes.

    It never changes, so threads and games can share one. Learning makes a new memory.
    """

    roles: _Roles
    row: Array  # [role, hand]
    chances: Array  # [sum, row, start]
    known: Array  # [row, start]

    @classmethod
    def empty(cls, hands: int) -> "Memory":
        return cls({}, np.zeros((0, hands), np.int32), np.zeros((0, 0, 0)), np.zeros((0, 0), bool))

    def recall(
        self, kernel: Kernel, hand: Array, others: OtherHands, wanted: Array
    ) -> tuple[Array, "Memory"]:
        """What the kernel would give, and a memory that holds it. The kernel is asked only for
        what is not yet known.
        """
        roles, role = _with_roles(self.roles, others)
        new_roles = np.full((len(roles) - len(self.row), self.row.shape[1]), _NO_ROW, np.int32)
        row_of = np.concatenate([self.row, new_roles])
        if not len(self.known):
            row_of[role, hand], found = np.arange(len(hand)), kernel(hand, others, wanted)
            return found, Memory(roles, row_of, found, wanted)
        row = row_of[role, hand]
        known = self.known.take(row, 0) & (row != _NO_ROW)[:, None]
        missing, is_asked = wanted & ~known, row == _NO_ROW
        is_asked[np.flatnonzero(missing) // missing.shape[1]] = True
        if not len(asked := np.flatnonzero(is_asked)):
            return self.chances.take(row, 1), self
        found = kernel(hand[asked], others.of_rows(asked), missing[asked])
        np.copyto(found, self.chances.take(row[asked], 1), where=known[asked])
        row[asked] = row_of[role[asked], hand[asked]] = len(self.known) + np.arange(len(asked))
        chances = np.concatenate([self.chances, found], axis=1)
        known = np.concatenate([self.known, (known | missing)[asked]])
        return chances.take(row, 1), Memory(roles, row_of, chances, known)


def _with_roles(roles: _Roles, others: OtherHands) -> tuple[_Roles, Array]:
    """With those of this split added, and the place of each of its rows' roles."""
    roles, places = dict(roles), []
    for pair, terms in zip(others.pair.tolist(), others.terms.tolist()):
        while terms and not terms[-1]:  # They are padded to the longest of this split.
            terms.pop()
        places.append(roles.setdefault((pair, *terms), len(roles)))
    return roles, np.array(places)[others.role]
