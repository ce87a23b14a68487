"""BB+1's one term that is not a sum over hands: a dealer's natural after every split hand died.

A hand is dead if the natural cannot take a unit from it: it is bust, given up, or paid already.
The chance is a product of the hands' polynomials. Where that would be too large, it is bracketed.
Counting only short dead hands gives too little. Adding the hands that draw on gives too much.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from bjodds.cards.ranks import ACE, TEN
from bjodds.cards.shoe import Shoe
from bjodds.charts.plays import STAND, SURRENDER
from bjodds.engine.chances.measures import Measure
from bjodds.engine.hands.multisets import CARD_KEYS, key_of, unpack
from bjodds.engine.hands.outcomes import LATE_NATURAL
from bjodds.engine.hands.unions import Unions
from bjodds.engine.play.paths import TAKES_A_CARD
from bjodds.engine.play.patterns import Pattern, patterns
from bjodds.engine.play.split_hands import AllDead, SplitHands
from bjodds.support.arrays import Array

_NATURAL = key_of((ACE, TEN))
_MOST_PRODUCTS = 1_500_000  # In adding a third hand: a tenth of a second. Later ones get a fifth.
_MOST_CARDS = 56  # So that no rank overflows its place in a key.
_SHORT_HAND = 4
_PRODUCTS_AT_A_TIME = 100_000
SMALL_SHOE = 52  # Only in such a shoe is it worth dropping the terms that cannot be dealt.


class Dead(NamedTuple):
    """Ways for some hands all to be dead."""

    keys: Array  # [term]: their cards.
    ways: Array  # [term]
    lost: Array  # [term]: the ways, times what the hands lose, in shares of `_unit`.

    def some(self, kept: Array) -> "Dead":
        return Dead(self.keys[kept], self.ways[kept], self.lost[kept])


class DeadRounds(NamedTuple):
    pattern: Pattern
    dead: Dead  # For its first hands.
    counted: int  # How many those are.
    share: Any  # What the ways are to be multiplied by.


def all_dead(hands: SplitHands, pair: int, start: int, measure: Measure) -> AllDead:
    dealer, chance, lost = hands.table.dealer, 0, 0
    naturals = Fraction(int(dealer.natural_ways(LATE_NATURAL)[start]), dealer.draws.scale)
    for _, dead, _, share in dead_rounds(hands, pair, start, measure.shoe):
        weights, factor = measure.weights(dead.keys + _NATURAL), share * naturals
        chance += measure.cast(dead.ways) @ weights * measure.number(factor)
        lost += measure.cast(dead.lost) @ weights * measure.number(factor / _unit(hands))
    bound = sum(
        measure.number(factor) * (measure.cast(ways) @ measure.weights(keys))
        for keys, ways, factor in bounding_terms(hands, pair, start, measure.shoe)
    )
    return AllDead(chance, lost, bound)


def dead_rounds(
    hands: SplitHands, pair: int, start: int, shoe: Shoe | None = None
) -> list[DeadRounds]:
    """The rounds that are counted in the value, with all their hands."""
    return _rounds(hands, pair, start, shoe)[0]


def bounding_terms(
    hands: SplitHands, pair: int, start: int, shoe: Shoe | None = None
) -> Iterator[tuple[Array, Array, Any]]:
    """Keys, their ways and a factor, whose sum bounds the chance of the rounds left out."""
    one, dealer = CARD_KEYS[hands.cards[pair] - 1], hands.table.dealer
    naturals = Fraction(int(dealer.natural_ways(LATE_NATURAL)[start]), dealer.draws.scale)
    for pattern, dead, counted, share in _rounds(hands, pair, start, shoe)[1]:
        # The hands that were not counted may do anything, but their second cards must fall so.
        unpaired = max(pattern.unpaired - counted, 0)
        for pairs in range(unpaired + 1):
            keys = dead.keys + _NATURAL + (pattern.hands - counted + pairs) * one
            yield keys, dead.ways, (-1) ** pairs * math.comb(unpaired, pairs) * share * naturals


def _rounds(
    hands: SplitHands, pair: int, start: int, shoe: Shoe | None
) -> tuple[list[DeadRounds], list[DeadRounds]]:
    table = hands.table
    if not table.dealer.natural_ways(LATE_NATURAL)[start]:
        return [], []
    counts = shoe.counts if shoe and not shoe.infinite and shoe.size <= SMALL_SHOE else None
    roles = np.flatnonzero(hands.pair_of == pair).tolist()
    terms = [np.array(dead, np.int64) for role in roles for dead in _one_hand(hands, role, start)]
    common = int(np.gcd.reduce(np.hstack(terms)[1:], axis=None)) or 1  # Suits make the ways large.
    packed = tuple((each // [[1], [common], [common]]).tobytes() for each in terms)
    most_hands = table.most_hands(hands.cards[pair])
    return _products(packed, common * table.suits.per_way, most_hands, counts)


def _one_hand(hands: SplitHands, role: int, start: int) -> tuple[Dead, Dead]:
    """Its ways to die, and to be a short hand of the greatest length that draws again."""
    table, paths, lattice = hands.table, hands.paths, hands.table.lattice
    state = np.flatnonzero((paths.role == role) & (paths.arrived[:, start] > 0))
    hand, bet, action = paths.hand[state], paths.bet[state], paths.action[state, start]
    arrived, draws = paths.arrived[state, start].astype(np.int64), TAKES_A_CARD[action]
    busts, card = np.nonzero(draws[:, None] & (lattice.after[hand] == len(lattice)))
    ending = np.where(action == SURRENDER, table.surrender[bet, hand], table.stand[bet, hand])
    ended = np.flatnonzero(np.isin(action, (STAND, SURRENDER)) & table.settlement.dead[ending])
    busted = table.settlement.bust[table.bets_after(bet, hand, action)[busts]]
    results = table.settlement.results[np.append(busted, ending[ended]), LATE_NATURAL]
    keys = np.append(lattice.keys[hand[busts]] + CARD_KEYS[card], lattice.keys[hand[ended]])
    ways = arrived[np.append(busts, ended)]
    dead = _merged(Dead(keys, ways, -ways * (results * _unit(hands)).astype(np.int64)))
    drawing = Dead(lattice.keys[hand], arrived, arrived)
    return dead, drawing.some(draws & (lattice.size[hand] == _SHORT_HAND))


def _unit(hands: SplitHands) -> int:
    """So many parts of a bet make every dead hand's result a whole number."""
    settlement = hands.table.settlement
    return math.lcm(*(r.denominator for r in settlement.results[settlement.dead, LATE_NATURAL]))


@lru_cache(maxsize=64)
def _products(
    packed: tuple[bytes, ...], per_way: Fraction, most_hands: int, counts: tuple[int, ...] | None
) -> tuple[list[DeadRounds], list[DeadRounds]]:
    """The rounds counted, and those that bound the rest. Shoes that are alike share them."""
    dead, drawing, paired_dead, paired_drawing = (
        Dead(*np.frombuffer(each, np.int64).reshape(3, -1)) for each in packed
    )
    short, paired_short = (each.some(_cards(each) <= _SHORT_HAND) for each in (dead, paired_dead))
    exact, too_little = _Chains(dead, paired_dead, counts), _Chains(short, paired_short, counts)
    too_much = _Chains(_plus(short, drawing), _plus(paired_short, paired_drawing), counts)
    counted, bounding = [], []
    for pattern, orders in patterns(most_hands).items():
        if (whole := exact.rounds(pattern, orders, per_way)).counted == pattern.hands:
            counted.append(whole)
            continue
        bounding.append(upper := too_much.rounds(pattern, orders, per_way))
        # Where even the short hands are too many, nothing is counted and all is in the bound.
        if upper.counted == pattern.hands:
            counted.append(lower := too_little.rounds(pattern, orders, per_way))
            bounding.append(lower._replace(share=-lower.share))
    return counted, bounding


class _Chains:
    """The products of a pattern's first hands, as far as they are small enough."""

    def __init__(self, unpaired: Dead, paired: Dead, counts: tuple[int, ...] | None) -> None:
        self._counts = counts
        self._known: dict[tuple[bool, ...], Dead] = {  # By whether each hand is at the limit.
            (False,): self._dealable(unpaired),
            (True,): self._dealable(_plus(unpaired, paired)),
        }

    def rounds(self, pattern: Pattern, orders: int, per_way: Fraction) -> DeadRounds:
        """Multiplies in one hand after another. Patterns that begin alike share that work."""
        at_limit = tuple(seat >= pattern.unpaired for seat in range(pattern.hands))
        counted = 1
        while counted < pattern.hands and self._extend(at_limit[: counted + 1], pattern.hands):
            counted += 1
        dead = self._known[at_limit[:counted]]
        return DeadRounds(pattern, dead, counted, orders * per_way**counted)

    def _extend(self, at_limit: tuple[bool, ...], hands: int) -> bool:
        """Whether the product of these hands is known, or small enough to make now."""
        if at_limit not in self._known:
            before, last = self._known[at_limit[:-1]], self._known[at_limit[-1:]]
            most = _MOST_PRODUCTS if len(at_limit) <= 3 else _MOST_PRODUCTS // 5
            if hands > 2 and _too_large(before, last, most):
                return False
            self._known[at_limit] = self._dealable(_times(before, last))
        return True

    def _dealable(self, dead: Dead) -> Dead:
        if not self._counts:
            return dead
        return dead.some((unpack(dead.keys) - self._counts).max(axis=1, initial=0) == 0)


def _cards(dead: Dead) -> Array:
    return unpack(dead.keys).sum(axis=1)


def _too_large(first: Dead, second: Dead, most_products: int) -> bool:
    if len(first.keys) * len(second.keys) > most_products:
        return True
    return _cards(first).max(initial=0) + _cards(second).max(initial=0) > _MOST_CARDS


def _plus(first: Dead, second: Dead) -> Dead:
    return _merged(Dead(*np.hstack([first, second])))


def _largest_sum(dead: Dead) -> float:
    return max(float(abs(column.astype(float)).sum()) for column in (dead.ways, dead.lost))


def _times(first: Dead, second: Dead) -> Dead:
    if 2 * _largest_sum(first) * _largest_sum(second) >= 2**62:
        first = Dead(first.keys, first.ways.astype(object), first.lost.astype(object))
    if not len(first.keys) or not len(second.keys):
        return first.some(first.keys < 0)
    unions = Unions(first.keys, second.keys)
    ways, lost = np.zeros((2, unions.size), first.ways.dtype)
    step = _PRODUCTS_AT_A_TIME // len(second.keys) + 1
    for start in range(0, len(first.keys), step):
        rows = np.arange(start, min(start + step, len(first.keys)))
        cells, some = unions.cells(rows, slice(None)).ravel(), first.some(rows)
        both_lose = np.outer(some.lost, second.ways) + np.outer(some.ways, second.lost)
        np.add.at(ways, cells, np.outer(some.ways, second.ways).ravel())
        np.add.at(lost, cells, both_lose.ravel())
    cells = np.flatnonzero(ways)
    low, high = unions.parts_of(cells)
    return Dead(unions.low[low] + unions.high[high], ways[cells], lost[cells])


def _merged(dead: Dead) -> Dead:
    order = dead.keys.argsort()
    firsts = np.flatnonzero(np.diff(dead.keys[order], prepend=-1))
    sums = (np.add.reduceat(column[order], firsts) for column in dead[1:])
    return Dead(dead.keys[order[firsts]], *sums)
