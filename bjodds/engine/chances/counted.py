"""A shoe of which only a count is known: how many cards are unseen, and the sum of their tags.

The unseen cards are any such part of the shoe, each as likely as another. Those that hold the
cards m are counted by one coefficient of a polynomial, which a Fourier sum picks out.
"""

import math

import numpy as np

from bjodds.cards.shoe import Shoe
from bjodds.engine.chances.coins import Coins, Tags
from bjodds.engine.chances.factors import Factor
from bjodds.engine.chances.measures import LONGEST, Measure, OtherHands, running_products
from bjodds.engine.hands.multisets import Multisets, distinct
from bjodds.support.arrays import Array
from bjodds.support.tolerances import FOURIER_NOISE, FOURIER_TERM, ROUGH_FOURIER_TERM

_HANDS_AT_A_TIME = 1024


class CountedMeasure(Measure):
    """`likelihood` is the chance of the count itself. If it is 0, the measure has no meaning.

    A `rough` one sums far fewer frequencies, and is right to about six digits. With `red_only`
    the colours of the hand's cards and of the dealer's are taken as independent.
    """

    ranks_pool = False

    def __init__(
        self,
        shoe: Shoe,
        steps: tuple[int, ...],
        unseen: int,
        tag_sum: int,
        *,
        red_only: int = 0,
        rough: bool = False,
    ) -> None:
        super().__init__(shoe)
        self.unseen, self.likelihood = unseen, 0.0
        self._tags = tags = Tags(shoe, steps, red_only)
        if tags.nearest_sum(unseen, tag_sum) != tag_sum:
            return
        coins = Coins(tags, _tilted(tags.values, tags.counts, unseen, tag_sum))
        at = coins.frequencies(*((5.5, ROUGH_FOURIER_TERM) if rough else (10, FOURIER_TERM)))
        self._base = coins.whole(at) * np.exp(-1j * (unseen * at.of_size + tag_sum * at.of_sum))
        tilted_chance = self._base.real.sum()
        if tilted_chance < (ROUGH_FOURIER_TERM if rough else FOURIER_NOISE):
            return
        self._base /= tilted_chance
        # The coins' chances go with the ranks' factors, so that the sums stay near 1.
        of_kind = coins.unseen[np.arange(len(tags.values)).clip(max=tags.kinds - 1)]
        self._factors = coins.known_unseen(at) / of_kind[:, None]
        self.likelihood = tilted_chance * _untilting(coins, unseen, tag_sum)
        self.next_card = self.next_card * (of_kind[tags.kind_of] * shoe.size / unseen)[:, None]
        self.by_rank = running_products(self.next_card)
        self.by_size[:] = 0
        by_size = running_products(unseen / (unseen - np.arange(min(unseen, LONGEST))))
        self.by_size[: len(by_size)] = by_size

    def coupling(
        self, hands: Multisets, hand: Array, others: OtherHands | None, sets: Multisets
    ) -> Factor:
        """At a count, it also depends on how many cards of each kind the hand and the set hold."""
        others = others or OtherHands(np.zeros(1, int), np.ones((1, 1), int), np.zeros_like(hand))
        further = np.arange(others.terms.shape[1])  # The numbers of further pair cards.
        keys = self._tags.keys(hands.cards[hand])
        held = others.held(hands, hand) if len(further) > 1 else np.zeros_like(hand)
        counted, hand_class, set_class = self._by_kinds(keys, others, sets)
        pair_terms = self.pair_terms(others, held.max() + max(sets.most) + 1)
        by_size = self.by_size[further[:, None, None] + np.arange(LONGEST)]
        place, tables = np.zeros_like(hand), list[Array]()
        for role in np.flatnonzero(np.bincount(others.role)):
            rows, pair_cards = np.flatnonzero(others.role == role), sets.cards[:, others.pair[role]]
            # Hands, and sets, are alike if they agree in their kinds and their pair cards.
            one_row, row_class = _one_of_each(distinct(keys[rows])[1], held[rows])
            one_set, set_place = _one_of_each(set_class, pair_cards)
            examples = rows[one_row]
            both_hold = held[examples, None] + pair_cards[one_set]
            cell = both_hold * LONGEST + hands.size[hand[examples], None] + sets.size[one_set]
            uncounted = pair_terms[role].T[..., None] * by_size  # [j, pair cards, cards in all]
            table = np.zeros(cell.shape)
            for j in np.flatnonzero(others.terms[role]):
                of_the_count = counted[hand_class[examples, j]].take(set_class[one_set], 1)
                table += uncounted[j].take(cell) * of_the_count
            place[rows] = sum(map(len, tables)) + row_class
            tables.append(table.take(set_place, 1))
        return Factor.of(place, np.concatenate(tables), np.arange(len(sets)))

    def _by_kinds(
        self, keys: Array, others: OtherHands, sets: Multisets
    ) -> tuple[Array, Array, Array]:
        """The count's factors [hand class, set class]; each row's class with j further pair cards,
        [row, j]; and each set's class.
        """
        one_pair_card = self._tags.keys(np.eye(10, dtype=int))[others.pair[others.role], None]
        grown = keys[:, None] + np.arange(others.terms.shape[1]) * one_pair_card
        hand_keys, hand_class = distinct(np.where(others.terms[others.role] != 0, grown, 0))
        set_keys, set_class = distinct(self._tags.keys(sets.cards))
        return self._count_factors(hand_keys, set_keys), hand_class, set_class

    def _count_factors(self, hand_keys: Array, set_keys: Array) -> Array:
        """[hand, set]: what the count does to the chance of their union."""
        tags = self._tags
        powers = tags.powers(self._factors, tags.held(np.append(hand_keys, set_keys)).max())
        of_sets = (tags.products(powers, set_keys) * self._base).conj().view(float).T
        factors = np.empty((len(hand_keys), len(set_keys)))
        for start in range(0, len(hand_keys), _HANDS_AT_A_TIME):
            keys, some = (part[start : start + _HANDS_AT_A_TIME] for part in (hand_keys, factors))
            # As real pairs, the product is the real part of the complex sum.
            np.matmul(tags.products(powers, keys).view(float), of_sets, out=some)
            some[some < FOURIER_NOISE] = 0
        return factors


def _one_of_each(kinds: Array, pair_cards: Array) -> tuple[Array, Array]:
    """One entry for each distinct pair of these numbers, and each entry's place among those."""
    _, first, place = np.unique(kinds * 64 + pair_cards, return_index=True, return_inverse=True)
    return first, place


def _tilted(values: Array, counts: Array, unseen: float, tag_sum: float) -> Array:
    """[pile]: coins under which this count is the likeliest, which keeps the sum accurate.

    A coin's log odds are linear in its tag. Newton's method finds the line for which the expected
    number of unseen cards, and the expected sum of their tags, are the known ones.
    """
    features = np.stack([np.ones_like(values), values])
    # A step toward the middle keeps the coins off 0 and 1 at the most extreme counts.
    share = 0.5 / counts.sum()
    target = (1 - share) * np.array([unseen, tag_sum]) + share * (features @ counts) / 2
    logits = np.zeros(2)
    for _ in range(60):
        chance = 1 / (1 + np.exp(-logits @ features))
        slopes = features * counts * chance * (1 - chance) @ features.T
        step = np.linalg.solve(slopes + 1e-9 * np.eye(2), target - features @ (counts * chance))
        change = abs(step @ features).max()
        logits += step / max(1, change)
        if change < 1e-6:
            break
    return chance


def _untilting(coins: Coins, unseen: int, tag_sum: int) -> float:
    """Turns the chance of a count under the coins into its chance after a fair shuffle."""
    values, counts, chance = coins.tags.values, coins.tags.counts, coins.unseen
    logits, low, high = np.log(chance / (1 - chance)), values.argmin(), values.argmax()
    slope = (logits[high] - logits[low]) / (values[high] - values[low])
    one_part = counts @ np.log1p(-chance) + unseen * logits[low]
    one_part += slope * (tag_sum - unseen * values[low])
    size = counts.sum()
    subsets = math.lgamma(size + 1) - math.lgamma(unseen + 1) - math.lgamma(size - unseen + 1)
    return math.exp(-one_part - subsets)
