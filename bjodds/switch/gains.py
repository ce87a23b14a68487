"""What each opening hand gains beside each other one, and so what a round of Switch is worth.

Gains are weights in the whole shoe: a result, times the chance of one order of the four cards and
the dealer's. Arrays are [other opening, opening, start].
"""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from bjodds.engine.chances.measures import Measure
from bjodds.engine.hands import outcomes
from bjodds.engine.hands.multisets import CARD_KEYS, distinct, distinct_small
from bjodds.engine.play.paths import Held, Paths, walk
from bjodds.engine.play.solution import Solution
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array, quotient
from bjodds.switch.deals import (
    KEPT,
    NATURAL,
    OPENING_KEYS,
    OPENING_OF,
    OPENINGS,
    SWAPPED,
    of_both,
    ways_to_hold,
)
from bjodds.switch.kernel import AgainstOneStart

_EVERY_OPENING = np.arange(len(OPENINGS))


class Gains(NamedTuple):
    kept: Array  # Of a hand that is played as it was dealt.
    swapped: Array  # Of one that a swap made.
    ended: Array  # Of one that a dealer's natural settles first. The other two leave that out.
    margin: Array  # Closer gains are a tie.

    @classmethod
    def of(cls, table: Table, measure: Measure, whole: Array, plain_21: Array) -> "Gains":
        """From the `whole` gains of hands as dealt, and a swapped 21's results by outcome."""
        ended, dealt, swapped_21 = np.zeros_like(whole), np.zeros_like(whole), []
        always = np.ones(table.dealer.outcomes, int)
        to_a_natural = np.arange(table.dealer.outcomes) == outcomes.NATURAL
        settled = table.settlement.results[table.stand[0, table.lattice.openings], outcomes.NATURAL]
        for start in range(len(table.starts)):
            against = AgainstOneStart(measure, table.dealer, start, OPENING_KEYS)
            natural = against.gains(_EVERY_OPENING, to_a_natural.astype(int)).T
            ended[..., start] = natural * measure.cast(settled)
            dealt[..., start] = against.gains(_EVERY_OPENING, always).T
            swapped_21.append(against.gains(np.array([NATURAL]), plain_21)[0])
        kept = whole - ended
        swapped = kept.copy()
        swapped[:, NATURAL] = np.transpose(swapped_21)
        return cls(kept, swapped, ended, dealt * measure.rounding)

    def best_swaps(self) -> Array:
        """[deal, start]: whether swapping gains. A tie keeps the cards."""
        gain = of_both(SWAPPED, self.swapped) - of_both(KEPT, self.kept)
        return np.array(gain > of_both(KEPT, self.margin))

    def of_one_bet(self, swaps: Array) -> Any:
        """The round's weight, with `swaps[deal, start]`. The two hands fare alike on average."""
        kept, swapped = ways_to_hold(swaps)
        as_dealt = ways_to_hold(np.zeros_like(swaps))[0]
        return (kept * self.kept + swapped * self.swapped + as_dealt * self.ended).sum()


def opening_gains(solution: Solution) -> Array:
    """[opening, start]: in the solution's own shoe, with a dealer's natural included."""
    bust = solution.deal.unsplit.net(solution.table.settlement.bust[0], solution.lattice.openings)
    return solution.openings[0].value_of(solution.opening_actions[0]) + bust


class _Terms(NamedTuple):
    """An opening comes in so many ways to a set of cards, which is given a payoff."""

    opening: Array
    keys: Array
    payoff: Array
    start: Array
    ways: Array


def fixed_play_gains(solution: Solution) -> Array:
    """The whole gains, for a solution in floats whose play does not look at the other hand."""
    terms = _Terms(*map(np.concatenate, zip(*_unsplit_terms(solution), *_split_terms(solution))))
    gains = []
    for start in range(len(solution.table.starts)):
        own = np.flatnonzero(terms.start == start)
        gains.append(_gains_against(solution, start, _Terms(*(column[own] for column in terms))))
    return np.stack(gains, axis=-1)


def _gains_against(solution: Solution, start: int, terms: _Terms) -> Array:
    """[other opening, opening]"""
    table, gains = solution.table, np.zeros((len(OPENINGS), len(OPENINGS)))
    keys, hand = distinct(terms.keys)
    against = AgainstOneStart(solution.deal.measure, table.dealer, start, keys)
    # Payoffs that differ only in size, as those of a double do, meet the dealer together.
    results = table.settlement.results.astype(float)
    size = abs(results).max(axis=1)
    shapes, shape = np.unique(quotient(results, size[:, None]), axis=0, return_inverse=True)
    shape, amounts = shape.ravel()[terms.payoff], terms.ways * size[terms.payoff]
    for number in np.flatnonzero(np.bincount(shape)).tolist():
        paid = np.flatnonzero(shape == number)
        hands, place = distinct_small(hand[paid])
        cells = place * len(OPENINGS) + terms.opening[paid]
        ways = np.bincount(cells, amounts[paid], len(hands) * len(OPENINGS))
        gains += against.gains(hands, shapes[number]).T @ ways.reshape(len(hands), -1)
    return gains


def _unsplit_terms(solution: Solution) -> Iterator[_Terms]:
    """Each opening is walked in a role of its own, so that its endings stay apart."""
    table, hands, policy = solution.table, solution.lattice.openings, cache(solution.policy)
    once = np.ones((len(hands), len(table.starts)), int)
    dealt = Held(hands, np.zeros_like(hands), _EVERY_OPENING, once)
    yield from _terms_of(table, walk(table, lambda _, bet: policy(bet), dealt))


def _split_terms(solution: Solution) -> Iterator[_Terms]:
    """The rest of a split stands as further pair cards in the hand, as docs/method.md derives."""
    if not solution.splits:
        return
    hands, made = solution.splits.hands, solution.made()
    for role, keys, payoff, start, ways in _terms_of(solution.table, hands.paths):
        others, ways = hands.others(role), ways * made[hands.pair_of[role], start]
        term, further = np.nonzero(others.terms[role] * ways[:, None])
        rank = others.pair[role[term]]
        yield _Terms(
            OPENING_OF[rank, rank],
            keys[term] + further * CARD_KEYS[rank],
            payoff[term],
            start[term],
            ways[term] * others.terms[role[term], further],
        )


def _terms_of(table: Table, paths: Paths) -> Iterator[_Terms]:
    """With each ending's role in the opening's place. An ending pays, and takes back a bust."""
    state, payoff, replaced, by_start = paths.endings(table)
    ending, start = np.nonzero(by_start)
    role, keys = paths.role[state[ending]], table.lattice.keys[paths.hand[state[ending]]]
    ways = by_start[ending, start].astype(np.int64)
    yield _Terms(role, keys, payoff[ending], start, ways)
    yield _Terms(role, keys, replaced[ending], start, -ways)
