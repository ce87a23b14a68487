"""The sum of some terms in one shoe. Floats use the kernel, and exact values use merged terms."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from bjodds.engine.chances.measures import Measure
from bjodds.engine.chances.showdown import Showdown
from bjodds.engine.hands.dealer import Dealer
from bjodds.engine.hands.multisets import Multisets, distinct_small, unpack
from bjodds.engine.terms.endings import Terms
from bjodds.engine.terms.merged import merged_exactly
from bjodds.support.arrays import Array

_HANDS_AT_A_TIME = 40_000  # Each counted once for each start. This bounds the kernel's tables.


class Weighed:
    """Some terms in one shoe. In floats they meet the dealer once, for all their sums."""

    def __init__(self, measure: Measure, dealer: Dealer, parts: Iterable[Terms]) -> None:
        self._measure, self._dealer, self.parts = measure, dealer, list(parts)
        self._by_payoff: Array | None = None

    def sums(self, functions: Sequence[Array]) -> list[Any]:
        """For each of `functions[payoff, outcome]`."""
        measure, dealer, shoe = self._measure, self._dealer, self._measure.shoe
        if measure.exact:
            merged = merged_exactly(self.parts, functions, dealer, shoe, shoe.counts)
            return [sum(m.weight(measure.by_rank, measure.by_size) for m in own) for own in merged]
        if self._by_payoff is None:
            self._by_payoff = weights = np.zeros(functions[0].shape)
            for part in self.parts:
                for some in _in_pieces(part, _HANDS_AT_A_TIME // len(dealer.starts)):
                    weights += _by_payoff(measure, dealer, some, len(weights)) * float(part.share)
        return [float(np.vdot(self._by_payoff, amounts.astype(float))) for amounts in functions]


def weights_of(
    measure: Measure, dealer: Dealer, parts: Iterable[Terms], functions: Sequence[Array]
) -> list[Any]:
    """The terms' sum for each of `functions[payoff, outcome]`."""
    return Weighed(measure, dealer, parts).sums(functions)


def _in_pieces(terms: Terms, hands: int) -> Iterator[Terms]:
    """Each with no more than so many hands, and with no key that it does not use."""
    used, hand = distinct_small(terms.hand)
    for first in range(0, len(used), hands):
        own = np.flatnonzero((hand >= first) & (hand < first + hands))
        keys = terms.keys[used[first : first + hands]]
        yield terms.some(own)._replace(keys=keys, hand=hand[own] - first)


def _by_payoff(measure: Measure, dealer: Dealer, terms: Terms, payoffs: int) -> Array:
    """[payoff, outcome]: the weight of the terms that have each payoff, without their share."""
    # A row is a hand in a role, which meets the dealer once for all the terms that share it.
    role, roles = (terms.others.role, len(terms.others.pair)) if terms.others else (0, 1)
    rows, row = distinct_small(terms.hand * roles + role)
    hand_of_row, role_of_row = np.divmod(rows, roles)
    others = terms.others and terms.others._replace(role=role_of_row)
    showdown = Showdown(measure, Multisets(unpack(terms.keys)), dealer)
    weights = showdown.outcomes(hand_of_row, others)
    cells, ways = row * len(dealer.starts) + terms.start, terms.ways.astype(float)
    by_outcome = [np.bincount(terms.payoff, ways * each.take(cells), payoffs) for each in weights]
    return np.array(by_outcome).T
