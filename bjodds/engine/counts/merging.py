"""Meets a round's hands with the dealer, and adds up the terms that a count cannot tell apart."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bjodds.engine.chances.blocks import Blocks
from bjodds.engine.chances.coins import Tags
from bjodds.engine.chances.measures import float_factors
from bjodds.engine.counts.depths import MergedTerms
from bjodds.engine.hands.multisets import Multisets, distinct, unpack
from bjodds.engine.terms.hand_terms import HandTerms
from bjodds.support.arrays import Array

_PAIRS_AT_A_TIME = 40_000

_Tile = tuple[Array, Array]  # Some hands, and their terms with some sets: [hand, set].


def merge(
    tags: Tags, dealer: Blocks, terms: HandTerms, negligible: float
) -> tuple[MergedTerms, Array]:
    """Also gives [rank]: the sum of the terms, each times its cards of that rank."""
    chances = _Chances(*float_factors(np.array(tags.shoe.counts))[1:])
    by_outcome, cards = terms.coefficients.swapaxes(0, 1), unpack(terms.keys)
    chance = chances.by_rank[np.arange(cards.shape[1]), cards].prod(axis=1, keepdims=True)
    # [outcome, hand, start]
    matters = np.array([abs(each) * chance > negligible for each in by_outcome])
    kept = _alike_together(tags, cards, np.flatnonzero(matters.any(axis=(0, 2))))
    hands = Multisets(cards[kept])
    sums = _Sums(tags, hands, dealer.sets)
    for block, serves in zip(dealer.blocks, dealer.serves):
        sets = _alike_together(tags, dealer.sets.cards, np.arange(len(dealer.sets))[block.sets])
        if len(met := np.flatnonzero((matters[block.outcome] @ serves)[kept])):
            coefficients = by_outcome[block.outcome].take(kept[met], 0).compress(serves, 1)
            ways = dealer.ways[sets].compress(serves, 1).T.astype(float)
            tiles = chances.weighed(hands, met, coefficients, dealer.sets.cards[sets], ways)
            sums.add(tiles, sets)
    return sums.merged(negligible), sums.by_card


def side_by_side(tags: Tags, values: Sequence[MergedTerms]) -> MergedTerms:
    """The terms of several values, over the same parts."""
    low, in_low = _fewest_cards_first(tags, [each.low for each in values])
    high, in_high = _fewest_cards_first(tags, [each.high for each in values])
    amounts = np.zeros((len(values), len(low), len(high)))
    for own, each, lows, highs in zip(amounts, values, in_low, in_high):
        np.add.at(own, (lows[:, None], highs), each.amounts[0])
    return MergedTerms(low, high, amounts)


def _fewest_cards_first(tags: Tags, lists: list[Array]) -> tuple[Array, list[Array]]:
    """The distinct keys of some lists, and the places among them of each list's."""
    keys = distinct(np.concatenate([each.ravel() for each in lists]))[0]
    order = tags.held(keys).sum(axis=0).argsort(kind="stable")
    return keys[order], [order.argsort()[keys.searchsorted(each)] for each in lists]


def _alike_together(tags: Tags, cards: Array, rows: Array) -> Array:
    """These rows of `cards[multiset, rank]`, in order of their sizes and then of their kinds."""
    return rows[np.lexsort((tags.keys(cards[rows]), cards[rows].sum(axis=1)))]


class _Chances(NamedTuple):
    """In the full shoe, the chance of some cards in one order is a product of these factors."""

    by_rank: Array  # [rank, its cards]
    by_size: Array  # [cards in all]

    def weighed(
        self, hands: Multisets, met: Array, coefficients: Array, sets: Array, ways: Array
    ) -> Iterator[_Tile]:
        """For the hands `met`, in order of size, with their `coefficients[hand, start]`; and for
        `sets[set, rank]`, with their `ways[start, set]`.
        """
        factors = [
            (half.place[met], half.products_with(sets, self.by_rank)) for half in hands.halves
        ]
        sizes, set_sizes, step = hands.size[met], sets.sum(axis=1), _PAIRS_AT_A_TIME // len(sets)
        for first, stop in pairwise([*_runs(sizes).tolist(), len(met)]):
            # For hands of one size, that factor goes by the set alone.
            sized_ways = ways * self.by_size[sizes[first] + set_sizes]
            for start in range(first, stop, step):
                some = slice(start, min(start + step, stop))
                amounts = coefficients[some] @ sized_ways
                for place, table in factors:
                    amounts *= table.take(place[some], 0)
                yield met[some], amounts


class _Sums:
    """The terms so far, by what the hand and the dealer's set together hold of each kind."""

    def __init__(self, tags: Tags, hands: Multisets, sets: Multisets) -> None:
        self._hands, self._sets = hands, sets
        self._hand_keys, self._set_keys = tags.keys(hands.cards), tags.keys(sets.cards)
        self._low, self._high = (
            _Part(tags, self._hand_keys, self._set_keys, mask) for mask in _masks(tags)
        )
        self._amounts = np.zeros((len(self._low.keys), len(self._high.keys)))
        self.by_card = np.zeros(hands.cards.shape[1])

    def add(self, tiles: Iterable[_Tile], sets: Array) -> None:
        """Alike hands, and alike sets, must be next to each other."""
        by_hand, ones, pooled = np.zeros(len(self._hands)), np.ones(len(sets)), []
        for hands, amounts in tiles:
            by_hand[hands] = amounts @ ones
            runs = _runs(self._hand_keys[hands])
            pooled.append((hands[runs], np.add.reduceat(amounts, runs)))
        hands, amounts = map(np.concatenate, zip(*pooled))
        self.by_card += by_hand @ self._hands.cards + amounts.sum(axis=0) @ self._sets.cards[sets]
        runs = _runs(self._set_keys[sets])
        at = hands, sets[runs]
        cells = self._low.places(*at) * len(self._high.keys) + self._high.places(*at)
        np.add.at(self._amounts.ravel(), cells.ravel(), np.add.reduceat(amounts, runs, 1).ravel())

    def merged(self, negligible: float) -> MergedTerms:
        """The smallest terms join that of no cards, which is the same at every count."""
        rest, used = 0.0, np.empty(self._amounts.shape, bool)
        for row, kept in zip(self._amounts, used):  # With many tags, a copy would be huge.
            kept[:] = abs(row) >= negligible
            rest += float(row @ ~kept)
            row *= kept
        lows, highs = np.flatnonzero(used.any(axis=1)), np.flatnonzero(used.any(axis=0))
        amounts = np.pad(self._amounts[lows[:, None], highs], ((1, 0), (1, 0)))
        amounts[0, 0] = rest
        low, high = np.append(0, self._low.keys[lows]), np.append(0, self._high.keys[highs])
        return MergedTerms(low, high, amounts[None])


class _Part:
    """What the unions of hands and dealer's sets hold of some kinds, fewest cards first."""

    def __init__(self, tags: Tags, hand_keys: Array, set_keys: Array, mask: int) -> None:
        (hands, self._hand), (sets, self._set) = (
            distinct(hand_keys & mask),
            distinct(set_keys & mask),
        )
        self.keys, [self._union] = _fewest_cards_first(tags, [hands[:, None] + sets])

    def places(self, hands: Array, sets: Array) -> Array:
        """[hand, set]"""
        return self._union[self._hand[hands]][:, self._set[sets]]


def _masks(tags: Tags) -> tuple[int, int]:
    """Of the low and the high part. The kinds of the lowest ranks, which vary most, are the low."""
    kinds = list(dict.fromkeys(tags.kind_of.tolist()))[: max(1, min(tags.kinds // 2, 3))]
    low = sum(63 << 6 * kind for kind in kinds)
    return low, ~low


def _runs(keys: Array) -> Array:
    """Where each run of equal keys begins."""
    begins = np.ones(len(keys), bool)
    begins[1:] = keys[1:] != keys[:-1]
    return begins.nonzero()[0]
