"""The shoe, as the analyzer sees it: g(m), the chance of one order of the cards m.

g(m) is a product of one factor for each rank and a `coupling` of the ranks, which for a plain
shoe depends only on how many cards m holds.
"""

from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from bjodds.engine import Array
from bjodds.engine.multisets import distinct
from bjodds.shoe import Shoe

# Two hands of 21 aces, 13 dealer's cards and the second cards of eight split hands.
LONGEST = 72
# Floats that differ by less than this share of a hand's chance are a tie.
_ROUNDING = 2e-14


class Weights(NamedTuple):
    """For each track, the weight `sum(terms[track, j] * g(m + j pair cards))` in place of g(m)."""

    pair: Array  # [track]: the pair's rank
    terms: Array  # [track, j]


UNSPLIT = Weights(np.zeros(1, int), np.ones((1, 1), int))


class Measure:
    """Floats are chances. Exact values are integers: chances times `scale`."""

    def __init__(self, shoe: Shoe, *, exact: bool = False, longest: int = LONGEST) -> None:
        """Only multisets of up to `longest` cards count, which keeps exact integers short."""
        self.shoe, self.exact = shoe, exact
        self.rounding = 0 if exact else _ROUNDING
        gone = np.arange(LONGEST) * (not shoe.infinite)
        left = np.maximum(np.array(shoe.counts)[:, None] - gone, 0)  # [rank, gone]
        in_all = shoe.size - gone[: longest if shoe.infinite else min(longest, shoe.size)]
        if exact:
            self.next_card = left.astype(object)
            by_size = _running_products(in_all[::-1].astype(object))[::-1]
        else:  # Shares of the shoe, since the counts' own products would overflow.
            self.next_card = left / shoe.size
            by_size = _running_products(shoe.size / in_all)
        self.by_rank = _running_products(self.next_card)  # [rank, cards of that rank]
        self.by_size = np.zeros(2 * LONGEST, by_size.dtype)  # [cards in all]
        self.by_size[: len(by_size)] = by_size
        self.scale = by_size[0]

    @property
    def unseen(self) -> float:
        """How many cards the next one is drawn from."""
        return np.inf if self.shoe.infinite else self.shoe.size

    def can_deal(self, cards: Array) -> Array:
        """[multiset]: whether the shoe holds it."""
        counts = np.array(self.shoe.counts) * (LONGEST if self.shoe.infinite else 1)
        held: Array = (cards <= counts).all(axis=1)
        return held

    def number(self, ratio: Fraction) -> Any:
        return ratio if self.exact else float(ratio)

    def ratio(self, above: Any, below: Any) -> Any:
        return Fraction(above) / below if self.exact else float(above / below)

    def cast(self, whole_numbers: Array) -> Array:
        return whole_numbers.astype(self.by_size.dtype)

    def coupling(
        self, cards: Array, size: Array, track: Array | None, weights: Weights, others: Array
    ) -> tuple[Array, Array]:
        """What the rank factors leave of the weight of `cards[row] + others[other]`.

        Returns each row's class, and a table [class, other].
        """
        other_size = others.sum(axis=1)
        if track is None:
            sizes = np.arange(size.max(initial=0) + 1)
            return size, self.by_size.take(sizes[:, None] + other_size)
        held = cards[np.arange(len(cards)), weights.pair[track]]
        other_held = others.T[weights.pair]  # [track, other]
        helds, sizes = held.max() + other_held.max() + 1, size.max() + other_size.max() + 1
        further = np.arange(weights.terms.shape[1])
        # [track, pair cards held, cards in all]
        table = self.pair_terms(weights, helds) @ self.by_size[further[:, None] + np.arange(sizes)]
        classes, place = distinct((track * helds + held) * sizes + size)
        shifts = (other_held * sizes + other_size).take(classes // (helds * sizes), 0)
        shifts += classes[:, None]
        return place, table.take(shifts)

    def pair_terms(self, weights: Weights, helds: int) -> Array:
        """[track, pair cards held, j]: term j, times the rank factor of j further pair cards."""
        gone = np.arange(helds)[:, None] + np.arange(weights.terms.shape[1] - 1)
        further = _running_products(self.next_card[weights.pair][:, gone])
        terms: Array = further * self.cast(weights.terms)[:, None, :]
        return terms


def _running_products(factors: Array) -> Array:
    """Along the last axis, the products of the first 0, 1, 2, ... factors."""
    products = np.ones((*factors.shape[:-1], factors.shape[-1] + 1), factors.dtype)
    np.cumprod(factors, axis=-1, out=products[..., 1:])
    return products
