"""Every hand that is not bust, as a multiset of ranks. None of this depends on the shoe."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from bjodds.cards.ranks import RANKS
from bjodds.engine.hands.multisets import CARD_KEYS, Multisets, key_of, unpack
from bjodds.support.arrays import Array


class Lattice:
    """The hands that hold the cards `root`, in order of hard total (aces count 1)."""

    def __init__(self, root: tuple[int, ...]) -> None:
        self.root = root
        self._rising_keys, hard = _hands_holding(root)
        order = hard.astype(np.int8).argsort(kind="stable")
        self._by_key = np.empty_like(order)  # [rising key]: its hand.
        self._by_key[order] = np.arange(len(order))
        self.keys, self.hard = self._rising_keys[order], hard[order]
        totals = range(sum(root), 22)
        firsts = self.hard.searchsorted([*totals, 22]).tolist()
        # A level holds the hands of one hard total, in order of their keys.
        self.levels = {total: slice(*hands) for total, hands in zip(totals, pairwise(firsts))}
        # [hand, rank]: the hand with one more card; `len(self)` for a bust.
        self.after = np.full((len(self), len(RANKS)), len(self))
        for card in RANKS:
            live = slice(self.hard.searchsorted(22 - card))
            self.after[live, card - 1] = self._hands_with(self.keys[live] + CARD_KEYS[card - 1])
        # [total][card - 1, hand of the level]: the same, for the cards that do not bust it.
        self.draws = {t: self.after[hands, : 21 - t].T.copy() for t, hands in self.levels.items()}
        self.hands = Multisets(unpack(self.keys))
        self.cards = self.hands.cards  # [hand, rank]
        self.size = self.hands.size
        self.soft = (self.cards[:, 0] > 0) & (self.hard <= 11)
        self.total = self.hard + 10 * self.soft
        self.openings = np.flatnonzero(self.size == 2)
        self.pair = np.where(  # The card of a pair, and 0 for any other hand.
            (self.size == 2) & (self.cards.max(axis=1) == 2), self.hard // 2, 0
        )

    def _hands_with(self, keys: Array) -> Array:
        return self._by_key[self._rising_keys.searchsorted(keys)]

    def __len__(self) -> int:
        return len(self.keys)

    def index(self, cards: Iterable[int]) -> int:
        listed = tuple(cards)
        level = self.levels[sum(listed)]
        return level.start + int(self.keys[level].searchsorted(key_of(listed)))

    def holds(self, cards: tuple[int, ...]) -> bool:
        return all(cards.count(card) >= self.root.count(card) for card in self.root)

    def cards_of(self, hand: int) -> tuple[int, ...]:
        held = zip(RANKS, self.cards[hand].tolist())
        return tuple(card for card, count in held for _ in range(count))

    @cached_property
    def places(self) -> Array:
        """[hand]: its place in the whole lattice."""
        return lattice_of(())._hands_with(self.keys)


def _hands_holding(root: tuple[int, ...]) -> tuple[Array, Array]:
    """Their keys in rising order, and their hard totals. Each rank in turn is added to every hand
    so far, as many times as it fits.
    """
    keys, hard = np.array([key_of(root)], np.int64), np.array([sum(root)])
    for card in RANKS:
        times, hand = np.nonzero(np.arange(0, 22, card)[:, None] + hard <= 21)
        keys, hard = (
            keys[hand] + times.astype(np.int64) * CARD_KEYS[card - 1],
            hard[hand] + times * card,
        )
    return keys, hard


@lru_cache(maxsize=256)
def lattice_of(root: tuple[int, ...]) -> Lattice:
    return Lattice(root)
