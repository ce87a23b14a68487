"""The cards of each hand, as a spectrum, if tags are drawn with replacement.

A spectrum gives chances as [plain or tilted, ..., cards, frequency of the sum of steps]. In the
tilted shoe some ranks are a little likelier.
"""

import numpy as np

from bjodds.engine.chances.coins import Tags
from bjodds.engine.hands.lattice import Lattice
from bjodds.support.arrays import Array

LONGEST_HAND = 24


class HandSpectra:
    """For every hand of a lattice: as it stands, and with one more card that busts it."""

    def __init__(
        self, lattice: Lattice, tags: Tags, tilts: Array, points: int, *, rarer_pairs: bool
    ) -> None:
        """`tilts[rank]` are logarithms, and `points` is the length of the grid of sums.

        With `rarer_pairs`, the ranks that share a tag are not replaced within a hand.
        """
        self._tags, self._rarer_pairs, self._size = tags, rarer_pairs, lattice.size
        shares = np.array(tags.shoe.counts) * np.exp(np.outer([0, 1], tilts))
        shares /= shares.sum(axis=1, keepdims=True)  # [plain or tilted, rank]
        phases = np.exp(-2j * np.pi * np.outer(tags.values, np.fft.rfftfreq(points)))
        powers = tags.powers(phases, LONGEST_HAND, replacing=True)
        cards = lattice.cards
        # [plain or tilted, hand]: the chance of one order of its cards.
        replaced = (shares[:, None] ** cards).prod(axis=2)
        self._chances = replaced * self.among_like_tags(cards)
        self._phases = tags.products(powers, tags.keys(cards))  # [hand, frequency]
        among = np.transpose([self.among_like_tags(cards + one) for one in np.eye(10, dtype=int)])
        last_card = shares[:, None] * among * (lattice.after == len(lattice))  # [..., hand, rank]
        self._busts = (replaced[..., None] * last_card) @ powers[tags.kind_of, 1].view(float)
        self._busts = self._busts.view(complex) * self._phases  # [..., hand, frequency]

    def stopping(self, hands: Array, ways: Array) -> Array:
        """By column, for hands that take no more cards in `ways[hand, column]` ways."""
        spectrum = self._nothing(ways)
        for size, own in self._by_size(hands, ways):
            weights = ways[own].T * self._chances[:, None, hands[own]]
            spectrum[:, :, size] = (weights @ self._phases[hands[own]].view(float)).view(complex)
        return spectrum

    def busting(self, hands: Array, ways: Array) -> Array:
        """The same for the busts of hands that take a card in so many ways."""
        spectrum = self._nothing(ways)
        for size, own in self._by_size(hands, ways):
            busts = self._busts.take(hands[own], 1).view(float)
            spectrum[:, :, size + 1] = (ways[own].T.astype(float) @ busts).view(complex)
        return spectrum

    def among_like_tags(self, cards: Array) -> Array:
        """[multiset]: the factor on its chance, if ranks with one tag are not replaced in a hand.

        Given the count, the tags may be taken as replaced. But pairs are rarer than that implies.
        """
        if not self._rarer_pairs:
            return np.ones(len(cards))
        in_shoe, of_kind = np.array(self._tags.shoe.counts), np.eye(10)[self._tags.kind_of]
        by_rank = _unreplaced(cards, in_shoe)
        by_kind = _unreplaced(cards @ of_kind, in_shoe @ of_kind)
        return np.divide(by_rank, by_kind, out=np.ones(len(cards)), where=by_kind > 0)

    def _nothing(self, ways: Array) -> Array:
        return np.zeros((2, ways.shape[1], LONGEST_HAND, self._phases.shape[1]), complex)

    def _by_size(self, hands: Array, ways: Array) -> list[tuple[int, Array]]:
        """Each number of cards, with the places of the hands that have it and have any ways."""
        sizes = self._size[hands] * (np.einsum("hc->h", ways) > 0)
        present = np.flatnonzero(np.bincount(sizes)).tolist()
        return [(size, np.flatnonzero(sizes == size)) for size in present if size]


def _unreplaced(drawn: Array, held: Array) -> Array:
    """[multiset]: the chance of `drawn[multiset, pile]` cards, over that with replacement."""
    left = (1 - np.arange(drawn.max(initial=0))[:, None] / held.clip(1)).clip(0)
    factors = np.vstack([np.ones(len(held)), left.cumprod(axis=0)])
    return np.take_along_axis(factors, drawn.astype(int), axis=0).prod(axis=1)
