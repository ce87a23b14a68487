"""One factor of g(hand + d), for many hands and all the dealer's sets d."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bjodds.engine.hands.multisets import distinct_small
from bjodds.support.arrays import Array


class Factor(NamedTuple):
    """Many hands agree in it, and so do many sets. So it is a small table, with a line for each
    class of hands and a column for each class of sets.

    Sets that are alike for one split may differ for another. So the lines fall in ranges, and
    each range has its own way to give the sets their columns.
    """

    line: Array  # [row]
    table: Array  # [line, column]
    column: Array  # [range, set]
    first_line: Array  # [range], and then the number of lines.

    @classmethod
    def of(cls, line: Array, table: Array, column: Array) -> "Factor":
        """With one range, whose `column[set]` serves every line."""
        return cls(line, table, column[None], np.array([0, len(table)]))

    def of_rows(self, rows: Array) -> "Factor":
        return self._replace(line=self.line[rows])

    def trimmed(self) -> "Factor":
        """Without the lines that no row reads."""
        used, line = distinct_small(self.line)
        table = self.table.take(used, 0) if len(used) < len(self.table) else self.table
        return Factor(line, table, self.column, used.searchsorted(self.first_line))

    def by_set(self, sets: Array | slice) -> Array:
        """[line, set]"""
        if len(self.column) == 1:
            return self.table.take(self.column[0, sets], 1)
        columns = self.column[:, sets]
        table = np.empty((len(self.table), columns.shape[1]), self.table.dtype)
        for column, (first, stop) in zip(columns, pairwise(self.first_line.tolist())):
            self.table[first:stop].take(column, 1, out=table[first:stop], mode="clip")
        return table
