"""A shoe of which only a count is known: how many cards are unseen, and the sum of their tags.

The unseen cards are any such part of the shoe, each as likely as another. Those that hold the
cards m are counted by one coefficient of a polynomial, which a Fourier sum picks out.
"""

import math
from itertools import pairwise

import numpy as np

from bjodds.cards.shoe import Shoe
from bjodds.engine.chances.coins import Coins, Tags
from bjodds.engine.chances.factors import Factor
from bjodds.engine.chances.measures import LONGEST, Measure, OtherHands, running_products
from bjodds.engine.hands.multisets import Multisets, distinct, distinct_small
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
        # Rows share a line if they agree in their role, their kinds and their pair cards.
        kinds, kind = distinct(self._tags.keys(hands.cards))
        held = others.held(hands, hand) if others.terms.shape[1] > 1 else np.zeros_like(hand)
        example, line = _one_of_each(others.role * len(kinds) + kind[hand], held)
        others, held = others.of_rows(example), held[example]
        counted, grown, set_kinds = self._by_kinds(kinds[kind[hand[example]]], others, sets)
        if others.terms.shape[1] == 1:
            return Factor.of(line, counted[grown[:, 0]] * others.terms[others.role], set_kinds)
        # Each pair has a range of lines. For those, sets share a column in the same way.
        pairs = others.pair[others.role]
        first_line = np.flatnonzero(np.diff(pairs, prepend=-1, append=-1))
        in_sets = sets.cards.T[pairs[first_line[:-1]]]  # [range, set]: pair cards.
        one_sets, columns = zip(*(_one_of_each(set_kinds, in_set) for in_set in in_sets))
        pair_terms = self.pair_terms(others, held.max() + max(sets.most) + 1)
        table = np.zeros((len(example), max(map(len, one_sets))))
        for (first, stop), in_set, one_set in zip(pairwise(first_line), in_sets, one_sets):
            own = slice(first, stop)
            both_hold = held[own, None] + np.arange(in_set.max() + 1)
            terms = pair_terms[others.role[own, None], both_hold]  # [line, the set's pair cards, j]
            for j in np.flatnonzero(terms.any(axis=(0, 1))):
                added = terms[..., j].take(in_set[one_set], 1)
                added *= counted.take(grown[own, j], 0).take(set_kinds[one_set], 1)
                table[own, : len(one_set)] += added
        return Factor(line, table, np.array(columns), first_line)

    def _by_kinds(
        self, keys: Array, others: OtherHands, sets: Multisets
    ) -> tuple[Array, Array, Array]:
        """The factors that go by kinds alone, [hand's kinds, set's kinds]; each row's kinds with j
        further pair cards, [row, j]; and each set's kinds.
        """
        tags = self._tags
        one_pair_card = tags.keys(np.eye(10, dtype=int))[others.pair[others.role], None]
        grown = keys[:, None] + np.arange(others.terms.shape[1]) * one_pair_card
        hand_keys, hand_kinds = distinct(np.where(others.terms[others.role] != 0, grown, 0))
        set_keys, set_kinds = distinct(tags.keys(sets.cards))
        sizes = np.add.outer(*(tags.held(each).sum(axis=0) for each in (hand_keys, set_keys)))
        factors = self._count_factors(hand_keys, set_keys) * self.by_size.take(sizes)
        return factors, hand_kinds, set_kinds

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
    found, place = distinct_small(kinds * (pair_cards.max() + 1) + pair_cards)
    example = np.empty(len(found), int)
    example[place] = np.arange(len(place))
    return example, place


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
