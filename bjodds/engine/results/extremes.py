"""The largest win and the largest loss of a round, resplits included.

The best result of each hand, times the most hands, is only a bound: one deck cannot deal four
seven-card 21s. So a branch-and-bound search looks for hands and a dealer that fit in the shoe.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from bjodds.cards.ranks import ACE, RANKS, TEN
from bjodds.cards.shoe import Shoe
from bjodds.charts.plays import STAND, SURRENDER
from bjodds.engine.hands.multisets import CARD_KEYS, key_of, unpack
from bjodds.engine.hands.outcomes import BUST, LATE_NATURAL, NATURAL
from bjodds.engine.play.paths import TAKES_A_CARD, Paths
from bjodds.engine.play.patterns import patterns
from bjodds.engine.tables.settlement import NOTHING, SPLITTING
from bjodds.engine.tables.table import Table
from bjodds.engine.terms.endings import Played
from bjodds.engine.terms.merged import in_whole_units
from bjodds.support.arrays import Array

_MOST_STEPS = 5000  # A second or two. Only many long hands in a small shoe take so many.
_NO_LIMIT = 1000  # Cards of each rank, in an infinite deck.
# [rank, list]: lists of prices for the cards, as shares of a hand's largest result. Each bounds
# what the seats can make: the price of the cards left, plus each seat's best result less its price.
_SCARCE = np.hstack(
    [np.eye(10), np.maximum(np.arange(2, 10) - np.array(RANKS)[:, None], 0) / np.arange(1, 9)]
)
_SHARES = (100, 1, 1 / 2, 1 / 3, 1 / 4, 1 / 6, 1 / 9)
_PRICES = np.hstack([np.zeros((10, 1)), *(_SCARCE * share for share in _SHARES)])


class _Seat(NamedTuple):
    """The ways in which one hand can end. The dealer has a seat too, whose payoff is NOTHING."""

    keys: Array  # [ending]: its cards.
    payoff: Array  # [ending]

    def some(self, kept: Array) -> "_Seat":
        return _Seat(self.keys[kept], self.payoff[kept])


class _Round(NamedTuple):
    """A kind of round, in which each seat takes one of its endings."""

    outcome: int  # The dealer's.
    seats: list[_Seat]
    besides: int = 0  # What is paid apart from the seats' own results.


class Extremes(NamedTuple):
    lowest: Fraction
    highest: Fraction
    error: Fraction  # How much further either may lie, if the search was cut short.


def extremes_of(played: Played) -> Extremes:
    """The net results that this play can have in its shoe."""
    assert played.shoe
    results, unit = in_whole_units(played.table.settlement.results)
    shoe = np.full(10, _NO_LIMIT) if played.shoe.infinite else np.array(played.shoe.counts)
    rounds = list(_rounds(played, played.shoe, results))
    losing = [each._replace(besides=-each.besides) for each in rounds]
    loss, win = _Search(losing, -results, shoe), _Search(rounds, results, shoe)
    error = max(search.bound - search.best for search in (loss, win))
    return Extremes(*(Fraction(int(units), unit) for units in (-loss.best, win.best, error)))


def _rounds(played: Played, shoe: Shoe, results: Array) -> Iterator[_Round]:
    table, openings = played.table, played.openings()
    for start in range(len(table.starts)):
        dealers = _dealers(table, start)
        if NATURAL in dealers:
            dealt = openings.some(openings.start == start)
            yield _Round(
                NATURAL, [_Seat(dealt.keys[dealt.hand], dealt.payoff), dealers.pop(NATURAL)]
            )
        unsplit = _endings(table, played.paths, True, start)
        for hands in [[unsplit], *_splits(played, shoe, start)]:
            for outcome, dealer in dealers.items():
                if outcome == LATE_NATURAL and hands[1:] and table.settlement.all_dead_refund:
                    yield from _sharing_one_unit(table, hands, dealer, results)
                else:
                    yield _Round(outcome, [*hands, dealer])
            if not played.lasts:  # The dealer need not finish if no hand depends on it.
                settled = [hand.some(~table.settlement.meets_dealer[hand.payoff]) for hand in hands]
                yield _Round(BUST, [*settled, _two_cards(table, start)])


def _splits(played: Played, shoe: Shoe, start: int) -> Iterator[list[_Seat]]:
    """The seats of each split against this start, for each way that the second cards can fall."""
    if not (splits := played.splits):
        return
    for pair in np.flatnonzero(played.made[:, start]).tolist():
        card = splits.cards[pair]
        by_role = {
            role: _endings(played.table, splits.paths, splits.paths.role == place, start)
            for place, role in enumerate(splits.roles)
            if role.pair == card
        }
        # By whether it is the first seat, which is never free, and whether it may hold a pair.
        seats = {}
        for is_first, may_pair in product((True, False), repeat=2):
            endings = (
                own
                for role, own in by_role.items()
                if role.free != is_first and (may_pair or not role.paired)
            )
            seats[is_first, may_pair] = _Seat(*map(np.concatenate, zip(*endings)))
        for pattern in patterns(played.table.most_hands(card)):
            if shoe.holds((card,) * pattern.hands):
                yield [seats[seat == 0, seat >= pattern.unpaired] for seat in range(pattern.hands)]


def _sharing_one_unit(
    table: Table, hands: list[_Seat], dealer: _Seat, results: Array
) -> Iterator[_Round]:
    """Under BB+1 a late natural takes one unit from a split, unless all its hands are dead."""
    dead = table.settlement.dead
    yield _Round(LATE_NATURAL, [*(hand.some(dead[hand.payoff]) for hand in hands), dealer])
    for seat, hand in enumerate(hands):
        seats = [*hands[:seat], hand.some(~dead[hand.payoff]), *hands[seat + 1 :], dealer]
        yield _Round(LATE_NATURAL, seats, int(results[SPLITTING, LATE_NATURAL]))


def _endings(table: Table, paths: Paths, states: Array | bool, start: int) -> _Seat:
    """Every hand that stands, surrenders or busts from these states."""
    lattice, reached = table.lattice, np.flatnonzero(states & (paths.arrived[:, start] > 0))
    hand, bet, action = paths.hand[reached], paths.bet[reached], paths.action[reached, start]
    stops = (action == STAND) | (action == SURRENDER)
    stopped = np.where(action == STAND, table.stand[bet, hand], table.surrender[bet, hand])
    busts, card = np.nonzero(TAKES_A_CARD[action, None] & (lattice.after[hand] == len(lattice)))
    busted = table.settlement.bust[table.bets_after(bet, hand, action)]
    return _Seat(
        np.append(lattice.keys[hand[stops]], lattice.keys[hand[busts]] + CARD_KEYS[card]),
        np.append(stopped[stops], busted[busts]),
    )


def _dealers(table: Table, start: int) -> dict[int, _Seat]:
    """By outcome, the dealer's final hands from this start."""
    dealer = table.dealer
    hands, last_card = dealer.draws.finals
    keys = table.lattice.keys[hands] + np.append(0, CARD_KEYS)[last_card]
    reached = (dealer.ways_to(hands)[:, start] > 0) & (dealer.outcome != NATURAL)
    finals = {
        outcome: keys[reached & (dealer.outcome == outcome)]
        for outcome in set(dealer.outcome[reached].tolist())
    }
    for kind in (NATURAL, LATE_NATURAL):
        if dealer.natural_ways(kind)[start]:
            finals[kind] = np.array([key_of((ACE, TEN))], np.int64)
    return {outcome: _Seat(keys, np.full(len(keys), NOTHING)) for outcome, keys in finals.items()}


def _two_cards(table: Table, start: int) -> _Seat:
    """The dealer's first two cards, where they are not a natural."""
    hands = table.lattice.openings
    hands = hands[(table.dealer.ways_to(hands)[:, start] > 0) & ~table.natural[hands]]
    return _Seat(table.lattice.keys[hands], np.full(len(hands), NOTHING))


class _Choices(NamedTuple):
    """A seat's endings, as the search sees them."""

    cards: Array  # [ending, rank]
    result: Array  # [ending]
    profit: Array  # [ending, list of prices]: the result, less the price of the cards.

    def some(self, kept: Array) -> "_Choices":
        return _Choices(*(column[kept] for column in self))


class _Search:
    """Finds the `best` result of any of the rounds. No result can pass `bound`."""

    def __init__(self, rounds: list[_Round], results: Array, shoe: Array) -> None:
        self.best = self.bound = -math.inf
        self._results, self._steps = results.astype(float), 0
        # By seat, its best result for each outcome. Many rounds share a seat.
        seats = {id(seat): seat for each in rounds for seat in each.seats}
        self._tops = {name: self._top_results(seat) for name, seat in seats.items()}
        # Rounds of few hands are quick to search, and what they find rules out most of the others.
        hopes = list(map(self._hope, rounds))
        for place in sorted(range(len(rounds)), key=lambda n: (len(rounds[n].seats), -hopes[n])):
            if hopes[place] > self.best and self._steps < _MOST_STEPS:
                self._search(rounds[place], shoe)
            if self._steps >= _MOST_STEPS:
                self.bound = max(self.bound, hopes[place])
        self.bound = max(self.bound, self.best)

    def _top_results(self, seat: _Seat) -> list[float]:
        payoffs = np.flatnonzero(np.bincount(seat.payoff, minlength=1))
        return list(self._results[payoffs].max(axis=0, initial=-math.inf).tolist())

    def _hope(self, kind: _Round) -> float:
        """Its result if the shoe had cards enough for every seat's best."""
        return kind.besides + sum(self._tops[id(seat)][kind.outcome] for seat in kind.seats)

    def _search(self, kind: _Round, shoe: Array) -> None:
        largest = max(1, *(abs(self._tops[id(seat)][kind.outcome]) for seat in kind.seats))
        self._prices, self._seen = _PRICES * largest, set[object]()
        seats, hope = [], self._hope(kind)
        for seat in kind.seats:
            # Most endings fall short even beside the other seats' best, and need not be priced.
            result = self._results[seat.payoff, kind.outcome]
            kept = self._may_be_best(hope - self._tops[id(seat)][kind.outcome] + result)
            cards, result = unpack(seat.keys[kept]), result[kept]
            seats.append(_Choices(cards, result, result[:, None] - cards @ self._prices))
        self._fill(seats, shoe, kind.besides)

    def _fill(self, seats: list[_Choices], left: Array, won: float) -> None:
        """Tries each ending of the first seat that the cards `left` allow, and goes on from it."""
        if not seats:
            self.best = max(self.best, won)
            return
        if (position := (len(seats), won, left.tobytes())) in self._seen:
            return
        self._seen.add(position)
        self._steps += 1
        seats = [seat.some(np.all(seat.cards <= left, axis=1)) for seat in seats]
        if not all(len(seat.result) for seat in seats):
            return
        tops = [seat.profit.max(axis=0) for seat in seats]
        bound = won + left @ self._prices + sum(tops)  # [list of prices]
        bounds = [(bound - top + seat.profit).min(axis=1) for seat, top in zip(seats, tops)]
        first, *rest = seats
        rest = [seat.some(self._may_be_best(own)) for seat, own in zip(rest, bounds[1:])]
        for ending in np.lexsort((first.cards.sum(axis=1), -bounds[0])):
            if not self._may_be_best(bounds[0][ending]) or self._steps >= _MOST_STEPS:
                break
            self._fill(rest, left - first.cards[ending], won + first.result[ending])

    def _may_be_best(self, bound: Array) -> Any:
        """Results are whole numbers, so a better one is better by 1, less the bound's rounding."""
        return bound > self.best + 0.99
