"""Keeps the kernel's results for split hands, which do not depend on how the hands are played.

The search for a chart asks about much the same hands in each of its trials, and so do games that
differ in one rule.
"""

import copy
from collections.abc import Callable

import numpy as np

from bjodds.engine.chances.measures import OtherHands
from bjodds.support.arrays import Array

# From `hand[row]`, its split and `wanted[row, start]`, the chances [sum, row, start].
Kernel = Callable[[Array, OtherHands, Array], Array]
_NO_ROW = -1


class Memory:
    """For one shoe, one dealer, and one way to sum each hand's outcomes."""

    def __init__(self, hands: int) -> None:
        self._roles: dict[tuple[int, ...], int] = {}  # A role's place, by its pair and its terms.
        self._row = np.full((0, hands), _NO_ROW, np.int32)  # [role, hand]
        self._chances = np.zeros((0, 0, 0))  # [sum, row, start]
        self._known = np.zeros((0, 0), bool)  # [row, start]

    def copy(self) -> "Memory":
        """What the copy learns stays its own."""
        other = copy.copy(self)
        other._roles, other._row = dict(self._roles), self._row.copy()
        return other

    def chances(self, kernel: Kernel, hand: Array, others: OtherHands, wanted: Array) -> Array:
        """What the kernel would give. It is asked only for what is not yet known."""
        role = self._places_of(others)[others.role]
        if not len(self._known):
            self._chances, self._known = kernel(hand, others, wanted), wanted
            self._row[role, hand] = np.arange(len(hand))
            return self._chances
        row = self._row[role, hand]
        known = self._known.take(row, 0) & (row != _NO_ROW)[:, None]
        missing = wanted & ~known
        is_asked = row == _NO_ROW
        is_asked[np.flatnonzero(missing) // missing.shape[1]] = True
        if len(asked := np.flatnonzero(is_asked)):
            found = kernel(hand[asked], others.of_rows(asked), missing[asked])
            np.copyto(found, self._chances.take(row[asked], 1), where=known[asked])
            # They become new rows, since a copy of this memory may read the old ones.
            row[asked] = self._row[role[asked], hand[asked]] = len(self._known) + np.arange(
                len(asked)
            )
            self._chances = np.concatenate([self._chances, found], axis=1)
            self._known = np.concatenate([self._known, (known | missing)[asked]])
        return self._chances.take(row, 1)

    def _places_of(self, others: OtherHands) -> Array:
        """[role]"""
        places = []
        for pair, terms in zip(others.pair.tolist(), others.terms.tolist()):
            while terms and not terms[-1]:  # They are padded to the longest of this split.
                terms.pop()
            places.append(self._roles.setdefault((pair, *terms), len(self._roles)))
        if new := len(self._roles) - len(self._row):
            self._row = np.pad(self._row, ((0, new), (0, 0)), constant_values=_NO_ROW)
        return np.array(places)
