"""The specification: deals a small shoe card by card, exactly, one hand after another.

It counts ways and divides last. A card can be drawn in as many ways as the shoe holds of it, and
the n cards that a round leaves can lie in n! ways, so all the ways are equally likely.

It shares no method with the engine. Keep its shoes sparse, since it grows quickly.
"""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from math import factorial
from typing import NamedTuple

from bjodds import Rules
from tests.oracle_declared import DeclaredBook
from tests.oracle_hands import (
    FREE,
    MIXED,
    ORDER,
    REAL,
    Hand,
    chance_of_same_suit,
    is_natural,
    plus,
    total_name,
)
from tests.oracle_rules import RuleBook

LETTERS = dict(zip("SHDPRTQ", (action for action in ORDER if action != "rescue")))
SIGNS = "A23456789T"


class RanOut(Exception):
    pass


def without(shoe, *cards):
    return tuple(count - cards.count(card) for card, count in enumerate(shoe, start=1))


def draws(shoe):
    if not sum(shoe):
        raise RanOut
    for card, count in enumerate(shoe, start=1):
        if count:
            yield card, count, without(shoe, card)


def mixed(branches):
    """The ways to each result, from the ways to each branch and from there to the results."""
    results = {}
    for ways, onward in branches:
        for result, more in onward.items():
            results[result] = results.get(result, 0) + ways * more
    return results


def as_chances(results):
    every = sum(results.values())
    return Counter({result: Fraction(ways, every) for result, ways in results.items()})


def mean(distribution):
    return sum(result * chance for result, chance in distribution.items())


def variance(distribution):
    square = sum(result**2 * chance for result, chance in distribution.items())
    return square - mean(distribution) ** 2


def label(card):
    return "A" if card == 1 else card


class Seen(NamedTuple):
    """What the player knows of the dealer's two cards."""

    shown: tuple
    read: str = ""

    @property
    def column(self):
        if self.read:
            return f"{label(self.shown[0])} over {self.read}"
        if len(self.shown) == 2:
            return total_name(self.shown)
        return self.shown[0] if self.shown else "hidden"


class Round(NamedTuple):
    shoe: tuple
    seen: Seen
    dealer: tuple  # Both cards.
    pair: int = 0  # The card that was split.
    waiting: int = 0  # Split hands that have one card.
    finished: tuple = ()  # Hands, as the book's `ended` gives them.


class Oracle:
    """Plays `Rules` by its own rule book, or a `Declaration` by calling its functions."""

    def __init__(self, game, shoe, chart=None, *, hole_read="", first_card=0):
        is_rules = isinstance(game, Rules)
        self.book, self.shoe = (RuleBook if is_rules else DeclaredBook)(game), tuple(shoe)
        self.hole_read = hole_read or getattr(game, "hole_read", "")
        self.first_card = first_card or getattr(game, "first_card", 0)
        self.cells = chart and chart.under(
            double_after_split=not is_rules or game.double_after_split
        )
        cached = (
            "value",
            "decide",
            "act",
            "next_hand",
            "dealer_ends",
            "results",
            "grown",
            "with_a_card",
            "dealers",
        )
        for name in cached:
            setattr(self, name, cache(getattr(self, name)))

    def round(self):
        """The chance of each result."""
        branches = (
            (a * b, self.results(hand, seen, self.decide(hand, seen, 0, 0), self.shoe))
            for a, hand, rest in self.openings(self.shoe)
            for b, seen, _, _ in self.dealers(rest)
        )
        return as_chances(mixed(branches))

    def hand(self, cards, shown, bet=REAL, suit=None, read=""):
        """Each legal action's value, under the stated convention for the peek.

        With no `suit`, a value is the mean over suits.
        """
        seen = Seen(tuple(sorted(shown)), read)
        may_be_early = len(cards) == 2 and bet == REAL
        peeked = self.is_peeked(seen) and len(shown) < 2
        peeked &= not (may_be_early and self.book.offers_early_surrender(seen.shown))
        hands = [(1, Hand(cards[:1], bet))]
        for card in cards[1:]:
            hands = [(a * b, grown) for a, hand in hands for b, grown in self.grown(hand, card, 0)]
        hands = hands if suit is None else [(1, Hand(cards, bet, suit))]
        return {
            action: sum(
                chance * mean(self.results(hand, seen, action, self.shoe, peeked))
                for chance, hand in hands
            )
            for action in self.book.legal(Hand(cards, bet), seen.shown, 0)
        }

    def grown(self, hand, card, pair):
        """The hand with one more card, in each kind of suits, with their chances."""
        book, grown = self.book, Hand(plus(hand.cards, card), hand.bet)
        is_second = len(hand.cards) == 1
        shares = book.suits_that_matter(grown, pair) if is_second or hand.suit != MIXED else {}
        if not shares:
            return [(1, grown)]
        same = chance_of_same_suit(hand.cards, card, book.deck, book.decks)
        shares = shares if is_second else {hand.suit: 1}
        suited = [(same * share, grown._replace(suit=suit)) for suit, share in shares.items()]
        return [(1 - same, grown), *(suited if same else [])]

    def with_a_card(self, hand, shoe, pair=0):
        return [
            (ways * share, grown, rest)
            for card, ways, rest in draws(shoe)
            for share, grown in self.grown(hand, card, pair)
        ]

    def openings(self, shoe):
        known = self.first_card
        for first, a, rest in [(known, 1, without(shoe, known))] if known else draws(shoe):
            for b, hand, left in self.with_a_card(Hand((first,)), rest):
                yield a * b, hand, left

    def dealers(self, shoe):
        """Each deal of the dealer's cards: its ways, what is seen, the cards and the shoe."""
        deals = Counter()
        for up, a, rest in draws(shoe):
            for hole, b, left in draws(rest):
                shown = tuple(sorted((up, hole)[: self.book.face_up]))
                for read, share in self.reads(hole).items():
                    deals[Seen(shown, read), plus((up,), hole), left] += a * b * share
        return [(ways, *deal) for deal, ways in deals.items() if ways]

    def reads(self, hole):
        """The chance of each thing that can be read of this hole card."""
        sign = SIGNS[hole - 1]
        if self.hole_read == "paint":
            paint = Fraction(12, self.book.deck[9]) if hole == 10 else 0
            return {"paint": paint, "no paint": 1 - paint}
        groups = SIGNS if self.hole_read == "exact" else self.hole_read.split("/")
        return {next((group for group in groups if sign in group), ""): 1}

    def is_peeked(self, seen):
        """Whether a natural under what is seen ends the round."""
        peek_under = self.book.peek_under
        return seen.shown[0] in peek_under if len(seen.shown) == 1 else bool(peek_under)

    def decide(self, hand, seen, pair, gone):
        """`gone` is a card that the player knows to be out of the shoe, besides these."""
        legal = self.book.legal(hand, seen.shown, pair)
        if len(legal) == 1 or is_natural(seen.shown):
            return legal[0]
        if self.cells:
            return next(wish for wish in self.wishes(hand, seen.column, pair) if wish in legal)
        return max(legal, key=lambda action: self.value(hand, seen, action, gone))

    def wishes(self, hand, column, pair):
        """The chart's actions for a hand, in the order in which it tries them."""
        cards, name = hand.cards, total_name(hand.cards, hand.bet.low_aces)
        if hand.bet.doubles:
            rows = [f"doubled {name}"]
        elif hand.bet == FREE:
            rows = [f"free {name}", name]
        else:
            rows = [f"cards {','.join(map(str, cards))}", name]
        cells = [self.cells[row, column] for row in rows if (row, column) in self.cells][:1]
        if hand.is_opening(pair) and cards[0] == cards[1]:
            cells.insert(0, self.cells[f"pair {label(cards[0])}", column])
        letters = LETTERS | ({"R": "rescue"} if hand.bet.doubles else {})
        for cell in cells:
            codes = re.findall(r"([A-Za-z]+)(\d*)", cell)
            code = [code for code, size in codes if len(cards) >= int(size or 0)][-1]
            yield from (letters[letter] for letter in code.upper())
        yield from ORDER

    def value(self, hand, seen, action, gone):
        """What the action is worth to a hand that was not split."""
        return mean(self.results(hand, seen, action, without(self.shoe, gone), gone=gone))

    def results(self, hand, seen, action, shoe, peeked=False, gone=0):
        """Deals the dealer's cards to fit what is seen, and plays one hand from this action on."""
        branches = [
            (ways, self.start(Round(rest, seen, dealer), hand, action, gone))
            for ways, fits, dealer, rest in self.dealers(without(shoe, *hand.cards))
            if fits == seen and not (peeked and is_natural(dealer))
        ]
        return as_chances(mixed(branches))

    def start(self, now, hand, action, gone):
        is_peeked = self.is_peeked(now.seen)
        if not is_natural(now.dealer) or not (is_peeked or self.book.first_bet_only):
            return self.act(now, hand, action, gone)
        if not is_peeked:
            self.act(now, hand, action, gone)  # It changes nothing, but the cards may run out.
        return self.paid(now, self.book.as_dealt(hand, now.seen.shown, action))

    def paid(self, now, amount):
        """The round is over for this player before the dealer plays."""
        return {amount: factorial(sum(now.shoe))}

    def act(self, now, hand, action, gone):
        book, shown, pair = self.book, now.seen.shown, now.pair
        if action == "split":
            return self.next_hand(now._replace(pair=hand.cards[0], waiting=2))
        if action == "stand":
            return self.finish(now, book.ended(hand, pair))
        if action in ("surrender", "rescue"):
            return self.finish(now, book.surrendered(hand, shown, pair))
        if action != "hit":
            hand = hand._replace(bet=book.raised(hand, shown, pair or gone, action))
        return mixed(
            (ways, self.play(now._replace(shoe=shoe), grown, gone))
            for ways, grown, shoe in self.with_a_card(hand, now.shoe, pair)
        )

    def play(self, now, hand, gone):
        return self.act(now, hand, self.decide(hand, now.seen, now.pair or gone, gone), gone)

    def finish(self, now, ended):
        return self.next_hand(now._replace(finished=plus(now.finished, ended)))

    def next_hand(self, now):
        if not now.waiting:
            return self.settle(now)
        book, pair, branches = self.book, now.pair, []
        gone = pair if book.split_strategy == "cdp1" else 0
        bet = FREE if book.splits_free(pair) and now.finished else REAL
        may_resplit = now.waiting + len(now.finished) < book.most_hands(pair)
        for ways, hand, shoe in self.with_a_card(Hand((pair,), bet), now.shoe, pair):
            if hand.cards == (pair, pair) and may_resplit:
                result = self.next_hand(now._replace(shoe=shoe, waiting=now.waiting + 1))
            else:
                result = self.play(now._replace(shoe=shoe, waiting=now.waiting - 1), hand, gone)
            branches.append((ways, result))
        return mixed(branches)

    def settle(self, now):
        return mixed(
            (ways, {self.book.net(now.finished, ending): 1})
            for ending, ways in self.dealer_plays(now.shoe, now.dealer, now.finished).items()
        )

    def dealer_plays(self, shoe, dealer, hands):
        if any(map(self.book.needs_dealer, hands)):
            return self.dealer_ends(shoe, dealer)
        return {self.book.dealer_ending(dealer): factorial(sum(shoe))}

    def dealer_ends(self, shoe, cards):
        if self.book.dealer_stands(cards):
            return {self.book.dealer_ending(cards): factorial(sum(shoe))}
        return mixed(
            (ways, self.dealer_ends(rest, plus(cards, card))) for card, ways, rest in draws(shoe)
        )
