"""The shoe, as the analyzer sees it: g(m), the chance of one order of the cards m.

g(m) is a product of one factor for each rank and a `coupling` of the ranks, which for a plain
shoe depends only on how many cards m holds.
"""

import copy
import math
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from bjodds.cards.ranks import RANKS, TEN
from bjodds.cards.shoe import Shoe
from bjodds.engine.chances.factors import Factor
from bjodds.engine.hands.multisets import CARD_KEYS, Multisets, distinct_small, unpack
from bjodds.support.arrays import Array
from bjodds.support.tolerances import TIE

# Two hands of 21 aces, 19 dealer's cards and the second cards of eight split hands.
LONGEST = 78


class OtherHands(NamedTuple):
    """Stands for the other hands of a split, which have taken some further pair cards.

    In place of g(m), a hand in a role weighs the sum over j of `terms[role, j] * g(m + j pair
    cards)`. docs/method.md derives the terms.
    """

    pair: Array  # [role]: the pair's rank, from 0.
    terms: Array  # [role, j]
    role: Array  # [row]

    def of_rows(self, rows: Array) -> "OtherHands":
        return self._replace(role=self.role[rows])

    def held(self, hands: Multisets, hand: Array) -> Array:
        """[row]: the pair cards in its hand."""
        return hands.cards.T.take(self.pair.take(self.role) * len(hands) + hand)


class Measure:
    """Floats are chances. Exact values are integers: chances times `scale`."""

    ranks_pool = True  # Whether the coupling is blind to ranks, so that `at_least` can pool them.
    likelihood = 1.0  # The chance of what is known about the shoe.

    def __init__(self, shoe: Shoe, *, exact: bool = False, longest: int = LONGEST) -> None:
        """Only multisets of up to `longest` cards count, which keeps exact integers short."""
        self.shoe, self.exact = shoe, exact
        self.rounding = 0 if exact else TIE
        self.unseen = math.inf if shoe.infinite else shoe.size  # The cards that may come next.
        # next_card[rank, cards of it gone] is the factor of one more card of that rank.
        # by_rank[rank, cards of it] is the product of those, and by_size[cards in all] the rest.
        factors = _whole_factors(shoe, longest) if exact else _float_factors_of(shoe)
        self.next_card, self.by_rank, by_size = factors
        self.by_size = np.zeros(2 * LONGEST, by_size.dtype)
        self.by_size[: len(by_size)] = by_size
        self.scale = by_size[0] if exact else 1

    def is_same(self, other: "Measure") -> bool:
        """Whether both are sure to give every multiset the same weight."""
        return (
            type(self) is type(other) is Measure
            and (self.shoe, self.exact) == (other.shoe, other.exact)
            and np.array_equal(self.by_size, other.by_size)
        )

    def has_room(self, hands: Multisets, hand: Array, others: OtherHands) -> Array:
        """[row]: whether the shoe has the pair cards that the hand and the others need."""
        in_shoe = np.array(self.shoe.counts)[others.pair] + (LONGEST if self.shoe.infinite else 0)
        fewest_taken = (others.terms != 0).argmax(axis=1)  # [role]
        return others.held(hands, hand) <= (in_shoe - fewest_taken)[others.role]

    def at_least(self, lowest: Array, hands: Array, sets: Array) -> Array:
        """[hand, set]: the factor of one more card, of any rank from `lowest[set]` up, once the
        cards `hands[hand, rank]` and `sets[set, rank]` are gone.
        """
        one_card = 0 if self.shoe.infinite else 1 if self.exact else 1 / self.shoe.size
        left = self.next_card[:, 0] - one_card * self.cast(hands)  # [hand, rank]
        from_the_top = left[:, ::-1].cumsum(axis=1)
        in_sets = (sets * (np.array(RANKS) >= lowest[:, None])).sum(axis=1)
        return from_the_top.take(TEN - lowest, 1) - one_card * self.cast(in_sets)

    def number(self, ratio: Fraction) -> Any:
        return ratio if self.exact else float(ratio)

    def ratio(self, above: Any, below: Any) -> Any:
        return Fraction(above) / below if self.exact else float(above / below)

    def chances(self, weights: Array) -> Array:
        """As floats."""
        return (weights / self.scale).astype(float) if self.exact else weights

    def cast(self, whole_numbers: Array) -> Array:
        return whole_numbers.astype(self.by_size.dtype)

    def divided(self, weights: Array, whole_number: int) -> Array:
        """Exact weights have many small factors, so nearly all stay integers, which are quick."""
        if whole_number == 1:
            return weights
        return _exact_quotient(weights, whole_number) if self.exact else weights / whole_number

    def given(self, card: int) -> "Measure":
        """The same shoe, where it is known that the first card to come is this one."""
        known = copy.copy(self)
        [chance] = self.weights(CARD_KEYS[card - 1 : card])
        if self.exact:
            known.scale = chance
        else:
            known.by_size = self.by_size / chance
        return known

    def weights(self, keys: Array) -> Array:
        """[multiset]: g itself."""
        sets, nothing = Multisets(unpack(keys)), Multisets(np.zeros((1, 10), int))
        if not len(sets):
            return self.cast(keys)
        coupling = self.coupling(sets, np.arange(len(sets)), None, nothing)
        coupled = coupling.by_set(slice(None))[coupling.line, 0]
        return math.prod(map(np.take, self.by_rank, sets.cards.T), start=coupled)

    def coupling(
        self, hands: Multisets, hand: Array, others: OtherHands | None, sets: Multisets
    ) -> Factor:
        """What the rank factors leave of the weight of `hands[hand[row]] + sets[set]`."""
        size, set_sizes = hands.size[hand], int(sets.size.max()) + 1
        if others is None:  # It depends only on the number of cards.
            table = self.by_size.take(np.arange(size.max() + 1)[:, None] + np.arange(set_sizes))
            return Factor.of(size, table, sets.size)
        # In a split, it also depends on the role and on how many pair cards are held.
        # The table is not sized by the rows, since a product's shape can change how it rounds.
        helds, sizes = max(hands.most) + max(sets.most) + 1, hands.size.max() + set_sizes
        further = np.arange(others.terms.shape[1])
        # [role, pair cards held, cards in all]
        table = self.pair_terms(others, helds) @ self.by_size[further[:, None] + np.arange(sizes)]
        # A line begins at the place in that table of a hand alone. A set moves on from there.
        held = others.held(hands, hand)
        begins, line = distinct_small((others.role * helds + held) * sizes + size)
        first_roles = np.flatnonzero(np.diff(others.pair, prepend=-1))  # Of each pair.
        moves, column = distinct_small(sets.cards.T[others.pair[first_roles]] * sizes + sets.size)
        first_line = begins.searchsorted(np.append(first_roles, len(table)) * helds * sizes)
        return Factor(line, table.take(begins[:, None] + moves), column, first_line)

    def pair_terms(self, others: OtherHands, helds: int) -> Array:
        """[role, pair cards held, j]: term j, times the rank factor of j further pair cards."""
        gone = np.arange(helds)[:, None] + np.arange(others.terms.shape[1] - 1)
        further = running_products(self.next_card[others.pair][:, gone])
        return further * self.cast(others.terms)[:, None, :]


def _quotient(above: Any, below: int) -> Any:
    return Fraction(above, below) if above % below else above // below


_exact_quotient = np.frompyfunc(_quotient, 2, 1)


def _cards_left(counts: Array, infinite: bool) -> tuple[Array, Array]:
    """[..., rank, cards of it gone] and [..., cards gone]."""
    gone = np.zeros(LONGEST, int) if infinite else np.arange(LONGEST)
    return np.maximum(counts[..., None] - gone, 0), counts.sum(axis=-1)[..., None] - gone


def _whole_factors(shoe: Shoe, longest: int) -> tuple[Array, Array, Array]:
    """A chance's denominator is left out, and made up to that of the longest multiset."""
    left, in_all = (a.astype(object) for a in _cards_left(np.array(shoe.counts), shoe.infinite))
    dealt = longest if shoe.infinite else min(longest, shoe.size)
    return left, running_products(left), running_products(in_all[:dealt][::-1])[::-1]


def _float_factors_of(shoe: Shoe) -> tuple[Array, Array, Array]:
    return float_factors(np.array(shoe.counts), shoe.infinite)


def float_factors(counts: Array, infinite: bool = False) -> tuple[Array, Array, Array]:
    """A measure's `next_card`, `by_rank` and `by_size`, for one shoe or for a stack of them.

    They are made of shares of the shoe, since products of the counts themselves would overflow.
    """
    left, in_all = _cards_left(counts, infinite)
    size = in_all[..., :1]
    next_card = left / size[..., None]
    by_size = running_products(size / np.maximum(in_all, 1))
    return next_card, running_products(next_card), by_size


def running_products(factors: Array) -> Array:
    """Along the last axis, the products of the first 0, 1, 2, ... factors."""
    products = np.ones((*factors.shape[:-1], factors.shape[-1] + 1), factors.dtype)
    np.cumprod(factors, axis=-1, out=products[..., 1:])
    return products
