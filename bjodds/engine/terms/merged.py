"""Terms in all the cards of a round, the player's and the dealer's together.

Many hands and dealer's sets make up the same cards. Their coefficients are small, so they are added
up in floats. Far fewer terms are then left to be multiplied by the large integers of an exact
measure, or by the chances of many shoes.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from bjodds.cards.ranks import RANKS
from bjodds.cards.shoe import Shoe
from bjodds.engine.chances.blocks import blocks_for
from bjodds.engine.hands.dealer import Dealer
from bjodds.engine.hands.multisets import CARD_KEYS, distinct_small, unpack
from bjodds.engine.hands.unions import HIGH, LOW, Unions
from bjodds.engine.terms.endings import Terms
from bjodds.engine.terms.hand_terms import coefficients_of, joined, without_others
from bjodds.support.arrays import Array

ANY_SHOE = Shoe.decks(math.inf)
_WHOLE_IN_A_FLOAT, _WHOLE_IN_64_BITS = 2**53, 2**62
_PRODUCTS_AT_A_TIME = 50_000


class Merged(NamedTuple):
    """`sum(share * coefficient * g(low part + high part))`. Terms are in order of `high`."""

    low_keys: Array  # [part]
    high_keys: Array  # [part]
    low: Array  # [term]: a place in `low_keys`.
    high: Array  # [term]: a place in `high_keys`.
    coefficients: Array  # [term]
    share: Fraction = Fraction(1)

    @property
    def longest(self) -> int:
        """The most cards in a term."""
        low, high = (unpack(keys).sum(axis=1) for keys in (self.low_keys, self.high_keys))
        return int((low[self.low] + high[self.high]).max(initial=0))

    def weight(self, by_rank: Array, by_size: Array) -> Fraction:
        """The sum, from an exact measure's factors. The coefficients must be whole numbers."""
        if not len(self.low):
            return Fraction(0)
        low, high = unpack(self.low_keys), unpack(self.high_keys)
        of_low = math.prod(by_rank[rank].take(low[:, rank]) for rank in LOW)
        of_high = math.prod(by_rank[rank].take(high[:, rank]) for rank in HIGH)
        # Products of two large integers are slow, so they are made for parts and not for terms.
        sizes, size = distinct_small(high.sum(axis=1))
        of_low_and_size = of_low * by_size.take(sizes[:, None] + low.sum(axis=1), mode="clip")
        coefficients = self.coefficients.astype(np.int64).astype(object)
        terms = of_low_and_size[size[self.high], self.low] * coefficients
        by_high = np.add.reduceat(terms, np.flatnonzero(np.diff(self.high, prepend=-1)))
        return self.share * int(by_high @ of_high)


class WithDealer:
    """Some hands, each with every final set of the dealer's that the shoe can deal."""

    def __init__(
        self, keys: Array, dealer: Dealer, shoe: Shoe = ANY_SHOE, alike: Sequence[object] = RANKS
    ) -> None:
        """Ranks with equal `alike[rank]` must have equal counts in any shoe that is valued."""
        self._dealer = blocks_for(dealer, shoe, stiffs=False)
        self._per_way = Fraction(1, dealer.draws.scale)
        self._unions = Unions(keys, self._dealer.sets.cards @ CARD_KEYS, alike)

    def merged(self, coefficients: Array, share: Fraction = Fraction(1)) -> Merged:
        """From the hands' `coefficients[hand, outcome, start]`, as `HandTerms` has them."""
        unions, sums = self._unions, np.zeros(self._unions.size)
        is_paid = coefficients != 0
        for block, serves in zip(self._dealer.blocks, self._dealer.serves):
            of_hands = coefficients[:, block.outcome]  # [hand, start]
            ways = self._dealer.ways[block.sets].T.astype(float)  # [start, set]
            # A matrix product over one start is many times slower than the plain one.
            times = np.multiply if len(ways) == 1 else np.matmul
            meeting = np.flatnonzero(times(is_paid[:, block.outcome], serves[:, None]))
            step = _PRODUCTS_AT_A_TIME // ways.shape[1]
            for first in range(0, len(meeting), step):
                hands = meeting[first : first + step]
                products = times(of_hands.take(hands, 0), ways)
                np.add.at(sums, unions.cells(hands, block.sets).ravel(), products.ravel())
        cells = np.flatnonzero(sums != 0)
        (lows, low), (highs, high) = map(distinct_small, unions.parts_of(cells))
        share *= self._per_way
        return Merged(unions.low[lows], unions.high[highs], low, high, sums[cells], share)

    def exactly(self, coefficients: Array, share: Fraction) -> Iterator[Merged]:
        """Sums that add up to the exact one, for whole coefficients of any size."""
        if share.denominator == 1:
            yield from self._digit_by_digit(coefficients, share)
            return
        # Suits make every coefficient large, though only a few hands have a fraction of a way.
        whole, rest = _digits(coefficients, share.denominator)
        yield from self._digit_by_digit(whole, Fraction(share.numerator))
        yield from self._digit_by_digit(rest, share)

    def _digit_by_digit(self, coefficients: Array, share: Fraction) -> Iterator[Merged]:
        """Cuts the coefficients into digits so small that no sum of them is rounded in floats."""
        ways = np.zeros(coefficients.shape[1:])  # [outcome, start]: over all the dealer's sets.
        for block in self._dealer.blocks:
            ways[block.outcome] += self._dealer.ways[block.sets].sum(axis=0)

        def largest_sum(numbers: Array) -> float:
            return float(np.einsum("hou,ou->", abs(numbers.astype(float)), ways))

        while (largest := largest_sum(coefficients)) >= _WHOLE_IN_A_FLOAT / 2:
            base = int(_WHOLE_IN_A_FLOAT // largest_sum(coefficients != 0))
            coefficients, digit = _digits(coefficients, base)
            yield self.merged(digit.astype(float), share)
            share *= base
        if largest:
            yield self.merged(coefficients.astype(float), share)


def merged_exactly(
    parts: Iterable[Terms],
    functions: Sequence[Array],
    dealer: Dealer,
    shoe: Shoe,
    alike: Sequence[object],
) -> list[list[Merged]]:
    """For each of the exact `functions[payoff, outcome]`: sums that add up to the terms' own."""
    scaled = list(map(in_whole_units, functions))
    largest_amount = max(int(abs(amounts).max()) for amounts, _ in scaled)
    by_share = defaultdict(list)
    for part in parts:
        by_share[part.share].append(part.within(shoe))
    found: list[list[Merged]] = [[] for _ in functions]
    for share, same in by_share.items():
        if not (ways := sum(map(_most_ways, same))):
            continue
        number = whole_type(2 * largest_amount * ways)
        plain = joined([without_others(p._replace(ways=p.ways.astype(number))) for p in same])
        with_dealer = WithDealer(plain.keys, dealer, shoe, alike)
        for sums, (amounts, unit) in zip(found, scaled):
            coefficients = coefficients_of(plain, amounts, len(dealer.starts))
            exact = with_dealer.exactly(coefficients, share)
            sums += (each._replace(share=each.share / unit) for each in exact)
    return found


def _most_ways(terms: Terms) -> float:
    """A bound on the ways that the terms can give any one hand."""
    of_others = abs(terms.others.terms).max() if terms.others else 1
    return float(abs(terms.ways.astype(float)).sum() * of_others)


def whole_type(most: float) -> type:
    """The quickest type that holds whole numbers of up to this size."""
    return np.int64 if most < _WHOLE_IN_64_BITS else object


def in_whole_units(amounts: Array) -> tuple[Array, int]:
    """The amounts as whole numbers of some unit, and how many of that unit make 1."""
    if amounts.dtype != object:
        return amounts.astype(np.int64), 1
    unit = math.lcm(*{amount.denominator for amount in amounts.flat})
    return amounts * unit // 1, unit


def _digits(numbers: Array, base: int) -> tuple[Array, Array]:
    """Like `divmod`, but a small negative number has no high digit."""
    numbers = numbers if base < _WHOLE_IN_64_BITS else numbers.astype(object)
    high = (numbers + base // 2) // base
    return high, numbers - high * base
