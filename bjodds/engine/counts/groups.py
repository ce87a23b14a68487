"""Adds up the rows of an array that have equal keys."""

import numpy as np

from bjodds.support.arrays import Array


class Groups:
    """The rows that have the same `keys[part, row]`, in order of the last part and then back."""

    def __init__(self, keys: Array) -> None:
        self._order = np.lexsort(keys)
        in_order = keys[:, self._order]
        self._firsts = np.flatnonzero(np.diff(in_order, prepend=in_order[:, :1] - 1).any(axis=0))
        self.keys: Array = in_order[:, self._firsts]  # [part, group]

    def sums(self, values: Array, axis: int = 0) -> Array:
        """Along the axis of the rows."""
        return np.add.reduceat(values.take(self._order, axis), self._firsts, axis)
