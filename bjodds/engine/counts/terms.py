"""A round's mean and mean square under one plan, as terms that any count can value."""

from typing import NamedTuple

import numpy as np

from bjodds.engine.chances.blocks import blocks_for
from bjodds.engine.chances.coins import Tags
from bjodds.engine.counts.depths import MergedTerms
from bjodds.engine.counts.merging import merge, side_by_side
from bjodds.engine.counts.squares import split_squares
from bjodds.engine.hands.outcomes import DEALT
from bjodds.engine.play.solution import Solution
from bjodds.engine.terms.endings import Played
from bjodds.engine.terms.hand_terms import HandTerms, hand_terms, plain_terms
from bjodds.support.arrays import Array, quotient
from bjodds.support.tolerances import MERGED_SQUARE, MERGED_TERM


class CountedTerms(NamedTuple):
    merged: MergedTerms  # Its values are the mean and the mean square.
    removal: Array  # [rank]: what one card less does to the mean, to first order.


def counted_terms(solution: Solution, tags: Tags) -> CountedTerms:
    """`solution` is that of the full shoe."""
    table, played = solution.table, Played.of(solution)
    dealer = blocks_for(table.dealer, tags.shoe, stiffs=False)
    results = table.settlement.results.astype(float)
    hands = plain_terms([played.unsplit(), *played.split_hands()])
    refunds = list(played.all_dead())
    means = hand_terms(table, plain_terms([hands, *refunds]) if refunds else hands, results)
    mean, by_card = merge(tags, dealer, means, MERGED_TERM)
    del means  # With many starts, each of these is large.
    squares = hand_terms(table, hands, results**2)
    del hands
    square, _ = merge(tags, dealer, _with_products(solution, squares), MERGED_SQUARE)
    counts = np.array(tags.shoe.counts)
    removal = by_card.sum() / counts.sum() - quotient(by_card, counts)
    return CountedTerms(side_by_side(tags, [mean, square]), removal)


def _with_products(solution: Solution, squares: HandTerms) -> HandTerms:
    """Adds the products of a split's hands, which are taken to be the same at every count."""
    if solution.splits:
        table, hands = solution.table, solution.splits.hands
        products = split_squares(solution.deal, hands)[1]
        each = quotient(products, solution.deal.unsplit.dealt[hands.pairs])
        made = solution.made() / table.suits.scale
        pair, start = np.nonzero(made)
        place = squares.keys.searchsorted(table.lattice.keys[hands.pairs[pair]])
        squares.coefficients[place, DEALT, start] += (made * each)[pair, start]
    return squares
