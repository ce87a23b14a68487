"""The declaration's pay, for every bet and hand, against every ending of the dealer's."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from numbers import Integral

import numpy as np

from bjodds.charts.plays import SURRENDER
from bjodds.declaration.vocabulary import Amount, Bonus, DealerHand, Hand
from bjodds.engine.hands.dealer import DealerDraws
from bjodds.engine.tables.asking import (
    Answers,
    Asker,
    HandList,
    bust_hands,
    described,
    failure,
    is_a_users,
)
from bjodds.engine.tables.bets import MIXED, Bet
from bjodds.engine.tables.endings import Endings
from bjodds.engine.tables.moves import ONLY_STAND, MoveTables
from bjodds.engine.tables.suits import SUITS, SuitPays
from bjodds.errors import BjoddsError
from bjodds.support.arrays import Array

_MOST_CALLS = 1_000_000  # Several seconds.
_LARGEST_AMOUNT = 10**9

Paid = tuple[Amount, str]  # With its name, if it is a bonus.
Pays = tuple[Paid, ...]  # [ending]


class PayTables:
    """Hands are those of the whole lattice. Adds the bets for suits, where those are paid for."""

    def __init__(
        self,
        pay: Callable[[Hand, DealerHand], Amount],
        hands: HandList,
        moves: MoveTables,
        draws: DealerDraws,
    ) -> None:
        self._pay, self._hands, self._moves, self._calls = pay, hands, moves, 0
        self._endings = endings = Endings(draws)
        self._busts = bust_hands()
        self._ask_all()
        while endings.refine():
            self._ask_all()
        every = [pays for answers in self._answers() for pays in answers.distinct]
        # [outcome]: the ending that stands for it, and so its place in any `Pays`.
        self.dealer, self.ending = endings.merged(list(zip(*every)))
        self.suits = self._add_suits()
        self.counts_cards = any(
            not a.readings.keys().isdisjoint(("size", "cards")) for a in self._answers()
        )

    def standing(self, bet: Bet) -> Answers[Pays]:
        return self._standing[bet._replace(suits=self.suits.examples.get(bet.suits, MIXED))]

    def surrendering(self, bet: Bet) -> Answers[Pays] | None:
        return self._surrendering.get(bet._replace(suits=MIXED))

    def busting(self, bet: Bet) -> Pays:
        """The solver counts a bet as lost to a bust when it is placed, so all must pay alike."""
        answers, natural = self._busting[bet._replace(suits=MIXED)], self._endings.natural
        for answer, pays in enumerate(answers.distinct):
            others = {paid for ending, paid in enumerate(pays) if ending != natural}
            if answer or len(others) > 1:
                hand = described(
                    self._busts.cards_of(self._busts.shortest(answers.place == answer)), bet
                )
                raise BjoddsError(
                    f"The declaration's pay for the bust hand {hand} depends on its cards or on "
                    "the dealer's total. A bust may depend only on the bet and on a natural."
                )
        return answers.distinct[0]

    def _ask_all(self) -> None:
        bets, twice = self._moves.bets, is_a_users(self._pay)
        while True:  # Dividing an ending voids all answers, and the first bet divides the most.
            standing = Asker(self._pays, self._hands, twice=twice)
            standing.about(bets[0])
            if not self._endings.refine():
                break
        busting = Asker(self._pays, self._busts, twice=twice)
        surrendering = Asker(self._pays, self._hands, surrendered=True, twice=twice)
        self._standing = {bet: standing.about(bet) for bet in bets}
        self._busting = {bet: busting.about(bet) for bet in bets}
        self._surrendering = {
            bet: surrendering.about(bet)
            for place, bet in enumerate(bets)
            if (self._moves.legal(place) & (1 << SURRENDER)).any()
        }
        for hands, by_bet in ((self._busts, self._busting), (self._hands, self._surrendering)):
            for bet, answers in by_bet.items():
                if "suit" in answers.readings:
                    named = described(hands.cards_of(answers.readings["suit"]), bet)
                    raise BjoddsError(
                        f"The declaration's pay reads the suit of {named} once it is bust or "
                        "surrendered. Only a hand that stands can be paid by its suit."
                    )
        if any("suit" in answers.readings for answers in self._standing.values()):
            suited = (bet._replace(suits=suit) for bet in bets for suit in SUITS)
            self._standing |= {bet: standing.about(bet) for bet in suited}

    def _answers(self) -> Iterator[Answers[Pays]]:
        tables = (self._standing, self._busting, self._surrendering)
        return iter({id(a): a for table in tables for a in table.values()}.values())

    def _pays(self, hand: Hand) -> Pays:
        """One call serves every ending that agrees with the first in all that was read of it."""
        first = self._endings.first_hand()
        paid = self._call(hand, first)
        alike = self._endings.alike_the_first(first)
        dealers = zip(self._endings.hands, alike)
        return tuple([paid if same else self._call(hand, dealer) for dealer, same in dealers])

    def _call(self, hand: Hand, dealer: DealerHand) -> Paid:
        self._calls += 1
        if self._calls > _MOST_CALLS:
            raise BjoddsError(
                "The declaration's pay reads too much of both hands to be tabulated. Test totals "
                "first, and use is_exactly in place of cards."
            )
        try:
            amount = self._pay(hand, dealer)
            return (
                (amount, "")
                if type(amount) is int and abs(amount) < _LARGEST_AMOUNT
                else _paid(amount)
            )
        except Exception as error:
            raise failure("pay", f"{hand} against the dealer's {dealer}", error) from error

    def _add_suits(self) -> SuitPays:
        """Suits that are paid alike are one kind, and each kind is a bet of its own."""
        bets = self._moves.bets
        plain = list(bets)
        if len(self._standing) == len(plain):
            return SuitPays({}, (), frozenset())
        every = {(bet, s): self._differences(bet, s, MIXED) for bet in plain for s in SUITS}
        differs = {suited: hands for suited, hands in every.items() if hands.any()}
        for (bet, suit), hands in differs.items():
            self._check_suited(bet, suit, hands)
        if not differs:
            return SuitPays({}, (), frozenset())
        paid_for = np.flatnonzero(np.any(list(differs.values()), axis=0)).tolist()
        like = {
            suit: next(
                other
                for other in SUITS
                if not any(self._differences(bet, suit, other).any() for bet in plain)
            )
            for suit in SUITS
        }
        # Three or four suits that are paid alike are just "suited".
        kinds = {s: "suited" if [*like.values()].count(like[s]) > 2 else like[s] for s in SUITS}
        for bet in plain:
            for kind in () if bet.doubles else dict.fromkeys(kinds.values()):
                bets.add(bet._replace(suits=kind))
        told = frozenset(bets.place(bet) for bet, _ in differs)
        return SuitPays(kinds, tuple(map(self._hands.cards_of, paid_for)), told)

    def _differences(self, bet: Bet, one: str, other: str) -> Array:
        """[hand]: whether it is paid differently in these suits."""
        first, second = (self._standing[bet._replace(suits=suit)] for suit in (one, other))
        if first is second:
            return np.zeros(len(first.place), bool)
        places = {pays: place for place, pays in enumerate(second.distinct)}
        in_second = np.array([*(places.get(pays, -2) for pays in first.distinct), -1])
        return in_second[first.place] != second.place

    def _check_suited(self, bet: Bet, suit: str, hands: Array) -> None:
        size = self._hands.size
        unsplit = self._moves.bets.place(bet.split_from(0))
        plays_on = (self._moves.legal(unsplit) != ONLY_STAND).any(axis=1)
        wrong = hands & ((size > 3) | ((size == 3) & plays_on) | (bet.doubles > 0))
        if wrong.any():
            hand = described(
                self._hands.cards_of(self._hands.shortest(wrong)), bet._replace(suits=suit)
            )
            raise BjoddsError(
                f"The declaration pays {hand} by its suit. Suits are followed only for two cards, "
                "and for three that have not doubled and can only stand."
            )


def _paid(amount: object) -> Paid:
    name = str(amount.name) if isinstance(amount, Bonus) else ""
    if isinstance(amount, float) and round(amount, 6) == amount and math.isfinite(amount):
        amount = Fraction(str(amount))
    if isinstance(amount, bool) or not isinstance(amount, Fraction | Integral):
        raise BjoddsError(f"It must return a whole number or a Fraction, not {amount!r}")
    above, below = int(amount.numerator), int(amount.denominator)
    if abs(above) > _LARGEST_AMOUNT * below:
        raise BjoddsError(f"An amount must be at most {_LARGEST_AMOUNT:,} units")
    return (above if below == 1 else Fraction(above, below)), name
