"""Which of the dealer's outcomes the kernel adds up for each kind of hand.

The dealer's busts are not listed, so their chance is found in one of two ways. It is what the
listed outcomes leave of the deal. Or it is summed as a stiff hand and then any card too high. The
second way is the shorter for a weak hand, which wins in few ways.
"""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from bjodds.engine.hands.dealer import Dealer
from bjodds.engine.hands.outcomes import BUST, DEALT, FIRST_TOTAL
from bjodds.support.arrays import Array


class Feed(NamedTuple):
    """One outcome's part in one sum, for a range of tallies."""

    sum: int
    sign: int
    first: int
    stop: int


class Tallies:
    """Ways to add up outcomes: `signs[tally, sum, outcome]`, each -1, 0 or 1. After the dealer's
    outcomes comes one more, for a stiff hand and then a bust.

    The work is least when the tallies that use an outcome are neighbours.
    """

    def __init__(self, signs: Array) -> None:
        self.signs = signs
        self.uses: Array = np.transpose(signs.any(axis=1))  # [outcome, tally]
        self.count, self.sums, outcomes = signs.shape
        self.feeds: list[list[Feed]] = [[] for _ in range(outcomes)]  # [outcome]
        for feeds, by_sum in zip(self.feeds, signs.T.tolist()):
            for fed, by_tally in enumerate(by_sum):
                first = 0
                for sign, run in groupby(by_tally):
                    stop = first + len(list(run))
                    if sign:
                        feeds.append(Feed(fed, sign, first, stop))
                    first = stop


class HandTallies(NamedTuple):
    tallies: Tallies
    # [classes]: a hand's tally if busts are what is left over, and if they may be summed.
    by_leftover: Array
    quickest: Array


@lru_cache(maxsize=16)
def each_outcome(outcomes: int) -> Tallies:
    """One tally, whose sums are the outcomes themselves."""
    signs = np.eye(outcomes, outcomes + 1, dtype=int)
    signs[BUST, 1:outcomes] = -1
    return Tallies(signs[None])


@lru_cache(maxsize=64)
def tallies_for(dealer: Dealer, classes: tuple[tuple[int, ...], ...]) -> HandTallies:
    """The sums are those of `Settlement.by_sum`, for each way to put the outcomes in classes.

    But the first, the chance to be dealt, still includes the dealer's naturals.
    """
    sets = np.bincount(dealer.outcome, minlength=dealer.outcomes + 1)  # The work of each outcome.
    sets[:FIRST_TOTAL], sets[-1] = 0, len(dealer.draws.stiffs)
    sums = 1 + len(dealer.draws.naturals) + max(map(max, classes))

    def work(signs: Array) -> int:
        return int(sets[signs.any(axis=0)].sum())

    by_leftover = [_signs(dealer, own, sums, sum_busts=False) for own in classes]
    summed = [_signs(dealer, own, sums, sum_busts=True) for own in classes]
    weak = [n for n in range(len(classes)) if work(summed[n]) < work(by_leftover[n])]
    # In this order, the tallies that use any one of the dealer's totals are neighbours.
    weak.sort(key=lambda n: work(summed[n]))
    order = sorted(range(len(classes)), key=lambda n: -work(by_leftover[n]))
    tallies = Tallies(np.array([*(summed[n] for n in weak), *(by_leftover[n] for n in order)]))
    places = len(weak) + np.argsort(order)
    quickest = places.copy()
    quickest[weak] = range(len(weak))
    return HandTallies(tallies, places, quickest)


def _signs(dealer: Dealer, classes: tuple[int, ...], sums: int, *, sum_busts: bool) -> Array:
    """[sum, outcome]"""
    naturals, stiff_then_bust = dealer.draws.naturals, dealer.outcomes
    signs = np.zeros((sums, dealer.outcomes + 1), int)
    for place, outcome in enumerate((DEALT, *naturals)):
        signs[place, outcome] = 1
    for outcome in range(FIRST_TOTAL, dealer.outcomes):
        if classes[outcome]:
            signs[len(naturals) + classes[outcome], outcome] = 1
    if classes[BUST]:
        with_bust = signs[len(naturals) + classes[BUST]]
        if sum_busts:
            listed_busts = set(dealer.outcome[dealer.draws.finals[1] > 0].tolist()) - {BUST}
            with_bust[stiff_then_bust] = 1
            with_bust[list(listed_busts)] -= 1
        else:
            with_bust[DEALT] = 1
            with_bust[1:stiff_then_bust] -= 1
    return signs
