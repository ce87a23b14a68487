"""A plan's results as terms in the player's cards, before the dealer draws. They need no shoe."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from bjodds.engine.hands.multisets import CARD_KEYS, distinct, distinct_small
from bjodds.engine.hands.outcomes import BUST, DEALT
from bjodds.engine.play.strategies import Plan
from bjodds.engine.tables.table import Table
from bjodds.engine.terms.endings import Played, Terms
from bjodds.support.arrays import Array


class HandTerms(NamedTuple):
    """Terms with their amounts filled in. Each multiset m meets each of the dealer's sets d:

        coefficients[m, outcome of d, start] * (ways of d from the start) * g(m + d)

    The dealer's busts are not listed. So the coefficient of DEALT is the amount against a bust,
    and each other outcome has what it adds to that.
    """

    keys: Array  # [multiset]
    coefficients: Array  # [multiset, outcome, start]


def round_terms(table: Table, plan: Plan) -> HandTerms:
    """For a round's result."""
    terms = plain_terms(Played.by_plan(table, plan).result())
    return hand_terms(table, terms, table.settlement.results.astype(float))


def plain_terms(parts: Iterable[Terms]) -> Terms:
    """The terms of all the parts, in floats and with no `others`."""
    return joined([without_others(_in_floats(part)) for part in parts])


def hand_terms(table: Table, plain: Terms, amounts: Array) -> HandTerms:
    """For the function `amounts[payoff, outcome]`."""
    return HandTerms(plain.keys, coefficients_of(plain, amounts, len(table.starts)))


def _in_floats(terms: Terms) -> Terms:
    """The same sum, with the share taken into the ways."""
    ways = terms.ways.astype(float) * terms.share.numerator / terms.share.denominator
    return terms._replace(ways=ways, share=Fraction(1))


def without_others(terms: Terms) -> Terms:
    """The same sum with no `others`, and with no key that is not in use.

    The other hands of a split stand for a sum over further pair cards. So a term becomes several,
    whose hands hold those cards too.
    """
    others = terms.others
    if not others:
        used, hand = distinct_small(terms.hand)
        return terms._replace(keys=terms.keys[used], hand=hand)
    # A row is a hand in a role. `places[row, further pair cards]` is its place in the new keys.
    rows, row = distinct_small(others.role * len(terms.keys) + terms.hand)
    role, hand = np.divmod(rows, len(terms.keys))
    grown, further = np.nonzero(others.terms[role])
    places = np.zeros(others.terms[role].shape, int)
    keys, places[grown, further] = distinct(
        terms.keys[hand[grown]] + further * CARD_KEYS[others.pair[role[grown]]]
    )
    term, further = np.nonzero((others.terms != 0)[others.role])
    ways = terms.ways[term] * others.terms[others.role[term], further]
    hand = places[row[term], further]
    return Terms(keys, hand, terms.start[term], terms.payoff[term], ways, terms.share)


def joined(parts: list[Terms]) -> Terms:
    """The terms of all the parts, which must have equal shares and no `others`."""
    if len(parts) == 1:
        return parts[0]
    keys, place = distinct(np.concatenate([part.keys for part in parts]))
    places = np.split(place, np.cumsum([len(part.keys) for part in parts]))
    columns = [(at[p.hand], p.start, p.payoff, p.ways) for at, p in zip(places, parts)]
    hand, start, payoff, ways = map(np.concatenate, zip(*columns))
    return Terms(keys, hand, start, payoff, ways, parts[0].share)


def coefficients_of(terms: Terms, amounts: Array, starts: int) -> Array:
    """Those of `HandTerms`, for terms with no `others`. Their share is left out."""
    outcomes = amounts.shape[1]
    amounts = amounts - amounts[:, [BUST]] * (np.arange(outcomes) != DEALT)
    coefficients = np.zeros((outcomes, len(terms.keys) * starts), terms.ways.dtype)
    if not (is_paid := amounts.any(axis=1)).all():
        terms = terms.some(np.flatnonzero(is_paid[terms.payoff]))
    cells = terms.hand * starts + terms.start
    for sums, amount in zip(coefficients, amounts.T.astype(terms.ways.dtype)):
        if amount.any():
            np.add.at(sums, cells, terms.ways * amount[terms.payoff])
    return coefficients.reshape(outcomes, -1, starts).transpose(1, 0, 2)
