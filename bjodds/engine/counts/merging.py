"""Meets a round's hands with the dealer, and adds up the terms that a count cannot tell apart."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from bjodds.engine.chances.blocks import Blocks
from bjodds.engine.chances.coins import Tags
from bjodds.engine.chances.measures import float_factors
from bjodds.engine.counts.depths import MergedTerms
from bjodds.engine.hands.multisets import Multisets, distinct, unpack
from bjodds.engine.terms.hand_terms import HandTerms
from bjodds.support.arrays import Array

_PAIRS_AT_A_TIME = 40_000


def merge(
    tags: Tags, dealer: Blocks, terms: HandTerms, negligible: float
) -> tuple[MergedTerms, Array]:
    """Also gives [rank]: the sum of the terms, each times its cards of that rank."""
    # In the full shoe, a chance is a product of `by_rank[rank, its cards]` and `by_size[cards]`.
    _, by_rank, by_size = float_factors(np.array(tags.shoe.counts))
    by_outcome = terms.coefficients.swapaxes(0, 1)  # [outcome, hand, start]
    cards = unpack(terms.keys)
    chance = by_rank[np.arange(cards.shape[1]), cards].prod(axis=1)
    matters = np.array([abs(each) * chance[:, None] > negligible for each in by_outcome])
    kept = _alike_together(tags, cards, np.flatnonzero(matters.any(axis=(0, 2))))
    hands = Multisets(cards[kept])
    sums, by_card = _Sums(tags, hands, dealer.sets), np.zeros(cards.shape[1])
    for block in dealer.blocks:
        sets = _alike_together(tags, dealer.sets.cards, np.arange(len(dealer.sets))[block.sets])
        starts = np.flatnonzero(dealer.ways[sets].any(axis=0))
        met = np.flatnonzero(matters[block.outcome][:, starts].any(axis=1)[kept])
        if not len(met):
            continue
        coefficients = by_outcome[block.outcome][kept[met, None], starts]
        ways = dealer.ways[sets[:, None], starts].T.astype(float)
        factors = _rank_factors(by_rank, hands, dealer.sets.cards[sets])
        by_hand, by_kinds, firsts = np.empty(len(met)), [], []
        for some in _of_one_size(hands.size[met], _PAIRS_AT_A_TIME // len(sets) + 1):
            own = met[some]
            sized = by_size[hands.size[own[0]] + dealer.sets.size[sets]]
            amounts = coefficients[some] @ (ways * sized)  # [hand, set]
            for place, table in factors:
                amounts *= table.take(place[own], 0)
            by_hand[some] = amounts.sum(axis=1)
            runs = _runs(sums.hand_keys[own])
            by_kinds.append(np.add.reduceat(amounts, runs))
            firsts.append(own[runs])
        amounts = np.concatenate(by_kinds)
        by_card += by_hand @ hands.cards[met] + amounts.sum(axis=0) @ dealer.sets.cards[sets]
        sums.add(np.concatenate(firsts), sets, amounts)
    return sums.merged(negligible), by_card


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
    keys = np.unique(np.concatenate([each.ravel() for each in lists]))
    order = tags.held(keys).sum(axis=0).argsort(kind="stable")
    return keys[order], [order.argsort()[keys.searchsorted(each)] for each in lists]


def _alike_together(tags: Tags, cards: Array, rows: Array) -> Array:
    """These rows of `cards[multiset, rank]`, in order of their sizes and then of their kinds."""
    return rows[np.lexsort((tags.keys(cards[rows]), cards[rows].sum(axis=1)))]


def _of_one_size(sizes: Array, most: int) -> Iterator[slice]:
    for first, stop in pairwise([*_runs(sizes).tolist(), len(sizes)]):
        for start in range(first, stop, most):
            yield slice(start, min(start + most, stop))


def _rank_factors(by_rank: Array, hands: Multisets, sets: Array) -> list[tuple[Array, Array]]:
    """The low ranks' and the high ranks' factors, for a hand with one of `sets[set, rank]`.

    Each is a place for every hand, and a table [place, set].
    """

    def of_rank(rank: int, held: Array) -> Array:
        return by_rank[rank][held[:, None] + sets[:, rank]]

    return [(half.place, half.products(of_rank)) for half in hands.halves]


class _Sums:
    """The terms so far, by what the hand and the dealer's set together hold of each kind."""

    def __init__(self, tags: Tags, hands: Multisets, sets: Multisets) -> None:
        self.hand_keys, self._set_keys = tags.keys(hands.cards), tags.keys(sets.cards)
        self._low, self._high = (
            _Part(tags, self.hand_keys, self._set_keys, mask) for mask in _masks(tags)
        )
        self._amounts = np.zeros((len(self._low.keys), len(self._high.keys)))

    def add(self, hands: Array, sets: Array, amounts: Array) -> None:
        """`amounts[hand, set]`. Alike sets must be next to each other."""
        runs = _runs(self._set_keys[sets])
        at = hands, sets[runs]
        cells = self._low.places(*at) * len(self._high.keys) + self._high.places(*at)
        np.add.at(self._amounts.ravel(), cells.ravel(), np.add.reduceat(amounts, runs, 1).ravel())

    def merged(self, negligible: float) -> MergedTerms:
        """The smallest terms join that of no cards, which is the same at every count."""
        rest, used = 0.0, np.empty(self._amounts.shape, bool)
        for row, kept in zip(self._amounts, used):  # With many tags, a copy would be huge.
            kept[:] = abs(row) >= negligible
            rest += row @ ~kept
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
    return np.flatnonzero(np.diff(keys, prepend=-1))
