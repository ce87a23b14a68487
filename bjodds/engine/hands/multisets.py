"""Lists of card multisets, and the shared parts that make products over them cheap."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bjodds.cards.shoe import Shoe
from bjodds.support.arrays import Array

# A multiset packs into one integer, six bits a rank, so that adding keys unites multisets.
_SHIFTS = 6 * np.arange(10, dtype=np.int64)  # The default integer may have only 32 bits.
CARD_KEYS = 1 << _SHIFTS
LOW_RANKS, LOW_RANKS_IN_A_SMALL_SHOE = 2, 3  # How many are in the first of two halves.


def key_of(cards: Iterable[int]) -> int:
    return sum(1 << 6 * (card - 1) for card in cards)


def unpack(keys: Array) -> Array:
    """[multiset, rank]: how many of each rank the keys hold."""
    held = keys[:, None] >> _SHIFTS
    held &= 63
    return held.astype(np.intp, copy=False)


def distinct(keys: Array) -> tuple[Array, Array]:
    """The distinct keys in order, and each key's place among them."""
    return np.unique(keys, return_inverse=True)


def distinct_small(numbers: Array) -> tuple[Array, Array]:
    """`distinct` for small whole numbers, which need no sorting."""
    present = np.zeros(numbers.max(initial=0) + 1, bool)
    present[numbers] = True
    values, place = present.nonzero()[0], np.empty(len(present), int)
    place[values] = np.arange(len(values))
    return values, place[numbers]


class Part(NamedTuple):
    """The distinct things that some multisets hold of a few ranks."""

    place: Array  # [multiset]: which of the distinct parts it holds.
    cards: Array  # [part, rank]
    rank: int  # The first of the ranks.
    halves: tuple["Part", ...]  # For several ranks: the parts of these parts.

    def products(self, factor: Callable[[int, Array], Array]) -> Array:
        """[part, ...]: the product over its ranks of `factor(rank, counts)[count, ...]`."""
        if not self.halves:
            return factor(self.rank, self.cards[:, self.rank])
        low, high = (half.products(factor).take(half.place, 0) for half in self.halves)
        low *= high
        return low

    def products_with(self, sets: Array, by_rank: Array) -> Array:
        """[part, set]: the product over its ranks of `by_rank[rank, cards]`, for the cards that
        the part and `sets[set, rank]` hold together.
        """
        return self.products(lambda rank, held: by_rank[rank].take(held[:, None] + sets[:, rank]))

    def within(self, shoe: Shoe) -> "Part":
        """Without the parts that the shoe cannot deal, whose multisets get any place."""
        kept = (self.cards <= shoe.counts).all(axis=1)
        if shoe.infinite or kept.all() or not kept.any():
            return self
        halves = tuple(half._replace(place=half.place[kept]) for half in self.halves)
        return Part((kept.cumsum() - 1)[self.place], self.cards[kept], self.rank, halves)


def part_of(keys: Array, ranks: range) -> Part:
    parts, place = distinct(keys & (63 * int(CARD_KEYS[ranks].sum())))
    middle = len(ranks) * 2 // 5 or 1
    halves = (part_of(parts, ranks[:middle]), part_of(parts, ranks[middle:])) if ranks[1:] else ()
    return Part(place, unpack(parts), ranks[0], halves)


class Multisets:
    def __init__(self, cards: Array, unnamed: Array | int = 0) -> None:
        """`unnamed[multiset]` more cards, of no one rank, count toward its size."""
        self.cards = np.asfortranarray(cards)  # [multiset, rank]
        self.size: Array = self.cards.sum(axis=1) + unnamed

    def subset(self, kept: Array) -> "Multisets":
        subset = Multisets(self.cards.T.compress(kept, 1).T)
        subset.size = self.size[kept]
        return subset

    def __len__(self) -> int:
        return len(self.cards)

    def within(self, shoe: Shoe) -> Array:
        """[multiset]: whether the shoe can deal it."""
        held = np.ones(len(self), bool)
        for rank, most in enumerate(self.most):
            if shoe.counts[rank] < most and not shoe.infinite:
                held &= self.cards[:, rank] <= shoe.counts[rank]
        return held

    @cached_property
    def most(self) -> list[int]:
        """[rank]: the most that any one multiset holds."""
        return list(self.cards.max(axis=0, initial=0).tolist())

    @cached_property
    def halves(self) -> tuple[Part, Part]:
        """Aces and twos, and the rest: 3,000 hands have only a few hundred of each."""
        return self._cut_after(LOW_RANKS)

    @cached_property
    def halves_in_a_small_shoe(self) -> tuple[Part, Part]:
        """It can deal few of the parts that have aces and twos, so the threes join them."""
        return self._cut_after(LOW_RANKS_IN_A_SMALL_SHOE)

    def _cut_after(self, card: int) -> tuple[Part, Part]:
        keys = self.cards @ CARD_KEYS
        return part_of(keys, range(card)), part_of(keys, range(card, 10))
