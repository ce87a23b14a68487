"""A round's value under one chart, as `sum(coefficient(m) * g(m))`, for many shoes at once.

g(m) is a factor for the low ranks, times one for the high ranks, times one for the number of cards.
So the coefficients are laid out as matrices [high part, low part]. One matrix product then sums
over the low parts, for many high parts and many shoes.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bjodds.cards.shoe import Shoe
from bjodds.declaration.declaration import Declaration
from bjodds.engine.chances.measures import Measure, float_factors
from bjodds.engine.charting.cells import by_chart
from bjodds.engine.hands.multisets import distinct_small, part_of, unpack
from bjodds.engine.hands.unions import HIGH, LOW
from bjodds.engine.play.all_dead import SMALL_SHOE
from bjodds.engine.play.deal import Deal
from bjodds.engine.play.exhaustion import lasts
from bjodds.engine.play.solution import Solution
from bjodds.engine.tables.table import table_of
from bjodds.engine.terms.hand_terms import round_terms
from bjodds.engine.terms.merged import ANY_SHOE, Merged, WithDealer
from bjodds.support.arrays import Array

# BLAS orders its sums by the matrices' shapes, and treats leftover columns apart. So every product
# has this many columns, which leaves none over, and a shoe's value is the same in any company.
_SHOES_AT_A_TIME = 128
_HIGH_PARTS_AT_A_TIME = 64


class _Block(NamedTuple):
    """The coefficients of some high parts, as far as the last low part that any of them has."""

    halves: list[Array]  # [half][row]: places of the two halves whose product is its factor.
    coefficients: Array  # [row, low part]


class _OfOneSize(NamedTuple):
    """The terms whose high parts have one number of cards."""

    low: Array  # The low parts that they have, the commonest first.
    size: Array  # [low part]: the cards in its terms.
    blocks: list[_Block]


class Polynomial:
    def __init__(self, terms: Merged) -> None:
        self._low, self._high = part_of(terms.low_keys, LOW), part_of(terms.high_keys, HIGH)
        low_size, high_size = (unpack(k).sum(axis=1) for k in (terms.low_keys, terms.high_keys))
        coefficients = terms.coefficients * float(terms.share)
        self._by_size = []
        for size in distinct_small(high_size)[0]:
            term = np.flatnonzero((high_size == size)[terms.high])
            # With the commonest low parts first, most rows end early and the blocks are narrow.
            uses = np.bincount(terms.low[term])
            order = np.argsort(-uses, kind="stable")
            low, column = order[: np.count_nonzero(uses)], order.argsort()[terms.low[term]]
            blocks = self._blocks(terms.high[term], column, coefficients[term])
            self._by_size.append(_OfOneSize(low, low_size[low] + size, list(blocks)))

    def _blocks(self, high: Array, column: Array, coefficients: Array) -> Iterator[_Block]:
        """Each high part is a row, and rows of about the same width share a block."""
        highs, row = distinct_small(high)
        matrix = np.zeros((len(highs), column.max() + 1))
        matrix[row, column] = coefficients
        widths = np.zeros(len(highs), int)
        np.maximum.at(widths, row, column + 1)
        order = widths.argsort(kind="stable")
        for first in range(0, len(order), _HIGH_PARTS_AT_A_TIME):
            rows = order[first : first + _HIGH_PARTS_AT_A_TIME]
            parts = self._high.place[highs[rows]]
            halves = [half.place[parts] for half in self._high.halves]
            yield _Block(halves, matrix[rows, : widths[rows[-1]]])

    def values(self, counts: Array) -> Array:
        """[shoe], from `counts[shoe, rank]`. The shoes must not be able to run out."""
        whole = np.pad(counts, ((0, -len(counts) % _SHOES_AT_A_TIME), (0, 0)), "edge")
        values = map(self._values, whole.reshape(-1, _SHOES_AT_A_TIME, counts.shape[1]))
        return np.concatenate(list(values))[: len(counts)]

    def _values(self, counts: Array) -> Array:
        _, by_rank, by_size = float_factors(counts)
        by_rank, by_size = by_rank.transpose(1, 2, 0).copy(), by_size.T.copy()  # The shoe is last.
        of_low, of_first_half, of_second_half = (  # [part, shoe]
            part.products(lambda rank, held: by_rank[rank][held])
            for part in (self._low, *self._high.halves)
        )
        values = np.zeros(len(counts))
        for same in self._by_size:
            of_low_and_size = of_low.take(self._low.place[same.low], 0)
            of_low_and_size *= by_size.take(same.size, 0)
            for (first, second), coefficients in same.blocks:
                by_high = coefficients @ of_low_and_size[: coefficients.shape[1]]  # [row, shoe]
                by_high *= of_first_half.take(first, 0)
                values += np.einsum("rs,rs->s", by_high, of_second_half.take(second, 0))
        return values


def can_use_polynomial(game: Declaration, shoe: Shoe) -> bool:
    """Whether the shoe is finite, and large enough that it needs no check or term of its own."""
    table = table_of(game)
    if shoe.infinite or (table.settlement.all_dead_refund and shoe.size <= SMALL_SHOE):
        return False
    return lasts(shoe, table)


def polynomial_of(game: Declaration, cells: Array) -> Polynomial:
    """For a chart's codes, [row, cards, column]."""
    return _polynomial(game, cells.tobytes(), cells.shape)


@lru_cache(maxsize=2)
def _polynomial(game: Declaration, cells: bytes, shape: tuple[int, ...]) -> Polynomial:
    table = table_of(game)
    chart = by_chart(table, np.frombuffer(cells, np.int8).reshape(shape))
    plan = Solution(Deal(table, Measure(ANY_SHOE)), chart, to_split=False).plan()
    keys, coefficients = round_terms(table, plan)
    return Polynomial(WithDealer(keys, table.dealer).merged(coefficients))
