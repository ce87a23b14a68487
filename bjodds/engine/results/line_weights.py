"""The weights of all pairs of a split's hands, in floats, summed by the lines that they are in.

A line is any set of hands, each with a number of ways. The sums are for ordered pairs, but a pair
may stand for its mirror image too.
"""

from typing import NamedTuple

import numpy as np

from bjodds.engine.chances.measures import Measure, OtherHands
from bjodds.engine.hands.dealer import Dealer
from bjodds.engine.hands.outcomes import BUST, DEALT
from bjodds.engine.results.union_weights import UnionWeights
from bjodds.support.arrays import Array

_HANDS_IN_A_TILE = 24  # So few have few lines, and their weights with all others stay in the cache.


class _Tile(NamedTuple):
    """Neighbouring hands, which have few lines between them."""

    hands: slice
    lines: Array
    ways: Array  # [line, hand], for those only.


def weights_by_lines(
    measure: Measure,
    dealer: Dealer,
    keys: Array,
    ways: Array,
    like_a_bust: Array,
    others: OtherHands,
) -> Array:
    """[outcome, line, line, role], from the hands' `keys` and `ways[line, hand]`.

    Where `like_a_bust[outcome, line]` for both lines, the outcome's weight may be given to BUST.
    """
    # [outcome, hand]. The hands for which the fewest outcomes matter come last.
    matters = ~like_a_bust @ (ways != 0)
    order = np.lexsort((*(ways != 0), -matters.sum(axis=0)))
    keys, ways, matters = keys[order], ways[:, order], matters[:, order]
    unions, tiles = UnionWeights(measure, keys, others), _tiles(ways)
    lines, roles = len(ways), len(others.terms)
    # Each tile meets itself and all later hands.
    cells = [unions.cell[tile.hands, tile.hands.start :].copy() for tile in tiles]
    sums = np.zeros((dealer.outcomes, lines, lines, roles))
    for outcome, by_union in unions.by_outcome(dealer):
        by_hand = np.zeros((lines, len(keys), roles))  # One line, with each other hand.
        last = np.flatnonzero(matters[outcome]).max(initial=-1)
        for tile, cell in zip(tiles[: last // _HANDS_IN_A_TILE + 1], cells):
            weights = by_union.take(cell, 0, mode="clip").reshape(len(cell), -1)
            met = (tile.ways @ weights).reshape(len(tile.lines), -1, roles)
            met[:, : len(cell)] /= 2  # The tile's own pairs are met in both orders.
            by_hand[tile.lines, tile.hands.start :] += met
        hands_first = by_hand.swapaxes(0, 1).reshape(len(keys), -1)
        own = np.zeros((lines, lines * roles))
        for tile in tiles:
            own[tile.lines] += tile.ways @ hands_first[tile.hands]
        sums[outcome] = 2 * own.reshape(lines, lines, roles).swapaxes(0, 1)
    sums[BUST] = sums[DEALT] - sums[DEALT + 1 :].sum(axis=0)
    return sums


def _tiles(ways: Array) -> list[_Tile]:
    tiles = []
    for first in range(0, ways.shape[1], _HANDS_IN_A_TILE):
        hands = slice(first, first + _HANDS_IN_A_TILE)
        lines = np.flatnonzero(ways[:, hands].any(axis=1))
        tiles.append(_Tile(hands, lines, ways[lines, hands].astype(float)))
    return tiles
