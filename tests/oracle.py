"""The specification: deals a small shoe card by card, in fractions, one hand after another.

It shares no method with the engine. Keep its shoes sparse, since it grows quickly.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

ORDER = ("stand", "hit", "double", "split", "surrender")
CHARLIE, BUST = 99, -1


class RanOut(Exception):
    pass


def without(shoe, *cards):
    return tuple(count - cards.count(card) for card, count in enumerate(shoe, start=1))


def draws(shoe):
    if not sum(shoe):
        raise RanOut
    for card, count in enumerate(shoe, start=1):
        if count:
            yield card, Fraction(count, sum(shoe)), without(shoe, card)


def total(cards):
    return sum(cards) + 10 * (1 in cards and sum(cards) <= 11)


def plus(cards, card):
    return tuple(sorted((*cards, card)))


def is_natural(cards):
    return len(cards) == 2 and total(cards) == 21


def mixed(branches):
    """One distribution of results, from (chance, distribution) pairs."""
    results = Counter()
    for chance, distribution in branches:
        for result, share in distribution.items():
            results[result] += chance * share
    return results


def mean(distribution):
    return sum(result * chance for result, chance in distribution.items())


class Round(NamedTuple):
    shoe: tuple
    dealer: tuple  # The upcard and the hole card.
    pair: int = 0  # The card that was split.
    waiting: int = 0  # Split hands that have one card.
    finished: tuple = ()  # (total, bet)


class Oracle:
    def __init__(self, rules, shoe, chart=None):
        self.rules, self.shoe, self.chart = rules, tuple(shoe), chart
        for name in ("value", "decide", "act", "next_hand", "dealer_ends"):
            setattr(self, name, cache(getattr(self, name)))

    def round(self):
        return mixed(
            (a * b * c, self.results(cards, up, self.decide(cards, up, 0, 0, True), self.shoe))
            for first, a, shoe in draws(self.shoe)
            for second, b, rest in draws(shoe)
            for up, c, _ in draws(rest)
            for cards in [plus((first,), second)]
        )

    def hand(self, cards, up):
        """Each legal action's value, under the stated convention for the peek."""
        early = self.rules.surrender == "early" or (self.rules.surrender == "early-10" and up != 1)
        peeked = self.rules.hole_card == "peek" and not (early and len(cards) == 2)
        return {
            action: mean(self.results(cards, up, action, self.shoe, peeked=peeked))
            for action in self.legal(cards, up, 0, first=True)
        }

    def legal(self, cards, up, pair, first):
        rules = self.rules
        if total(cards) >= 21 or len(cards) >= (rules.charlie or 99):
            return ["stand"]
        doubles = {
            "any-two": len(cards) == 2,
            "9-11": len(cards) == 2 and total(cards) in (9, 10, 11),
            "10-11": len(cards) == 2 and total(cards) in (10, 11),
            "any-cards": True,
            "never": False,
        }[rules.double]
        if pair:
            doubles &= rules.split_aces == "double" if pair == 1 else rules.double_after_split
        opening = first and len(cards) == 2
        allowed = (
            True,
            pair != 1 or rules.split_aces in ("hit", "double"),
            doubles,
            opening and cards[0] == cards[1] and self.may_split(cards[0], 1),
            opening and rules.surrender != "none" and (rules.surrender, up) != ("early-10", 1),
        )
        return [action for action, legal in zip(ORDER, allowed) if legal]

    def may_split(self, card, hands):
        if card == 1 and (
            self.rules.split_aces == "none" or (hands > 1 and not self.rules.resplit_aces)
        ):
            return False
        return hands <= self.rules.splits

    def decide(self, cards, up, pair, gone, first=False):
        """`gone` is a card that the player knows to be out of the shoe, besides these."""
        legal = self.legal(cards, up, pair, first)
        if self.chart:
            soft = total(cards) != sum(cards)
            rows = [f"{'soft' if soft else 'hard'} {total(cards)}"]
            if first and len(cards) == 2 and cards[0] == cards[1]:
                rows.insert(0, f"pair {'A' if cards[0] == 1 else cards[0]}")
            letters = dict(zip("SHDPR", ORDER))
            wishes = [letters[c] for row in rows for c in self.chart.cells[row, up].upper()]
            return next(action for action in [*wishes, "stand"] if action in legal)
        return max(
            legal, key=lambda action: self.value(cards, up, action, gone) if legal[1:] else 0
        )

    def value(self, cards, up, action, gone):
        return mean(self.results(cards, up, action, without(self.shoe, gone), gone=gone))

    def results(self, cards, up, action, shoe, peeked=False, gone=0):
        """Deals the hole card, and plays one hand from this action on."""
        branches = []
        for hole, chance, rest in draws(without(shoe, *cards, up)):
            natural = is_natural((up, hole))
            if natural and peeked:
                continue
            if action == "surrender":
                result = {
                    Fraction(-1, 2) if "early" in self.rules.surrender or not natural else -1: 1
                }
            elif is_natural(cards) and not gone:
                result = {0 if natural else self.rules.payout: 1}
            elif natural and self.rules.hole_card == "peek":
                result = {-1: 1}
            else:
                result = self.act(Round(rest, (up, hole)), cards, action, gone)
            branches.append((chance, result))
        whole = sum(chance for chance, _ in branches)
        return mixed((chance / whole, result) for chance, result in branches)

    def act(self, now, cards, action, gone):
        if action == "split":
            return self.next_hand(now._replace(pair=cards[0], waiting=2))
        if action == "stand":
            return self.finish(now, cards, 1)
        return mixed(
            (
                chance,
                self.finish(then, grown, 2) if action == "double" else self.play(then, grown, gone),
            )
            for card, chance, shoe in draws(now.shoe)
            for then, grown in [(now._replace(shoe=shoe), plus(cards, card))]
        )

    def play(self, now, cards, gone):
        if total(cards) > 21:
            return self.finish(now, cards, 1)
        return self.act(now, cards, self.decide(cards, now.dealer[0], now.pair or gone, gone), gone)

    def finish(self, now, cards, bet):
        charlie = len(cards) >= (self.rules.charlie or 99)
        score = BUST if total(cards) > 21 else CHARLIE if charlie else max(total(cards), 16)
        return self.next_hand(now._replace(finished=tuple(sorted((*now.finished, (score, bet))))))

    def next_hand(self, now):
        if not now.waiting:
            return self.settle(now)
        gone = now.pair if self.rules.split_strategy == "cdp1" else 0
        branches = []
        for card, chance, shoe in draws(now.shoe):
            if card == now.pair and self.may_split(card, now.waiting + len(now.finished)):
                result = self.next_hand(now._replace(shoe=shoe, waiting=now.waiting + 1))
            else:
                then = now._replace(shoe=shoe, waiting=now.waiting - 1)
                result = self.play(then, plus((now.pair,), card), gone)
            branches.append((chance, result))
        return mixed(branches)

    def settle(self, now):
        if is_natural(now.dealer) and self.rules.hole_card != "plain":
            return {-1 if self.rules.hole_card == "obo" else -sum(b for _, b in now.finished): 1}
        needed = any(score not in (BUST, CHARLIE) for score, _ in now.finished)
        ends = self.dealer_ends(now.shoe, tuple(sorted(now.dealer))) if needed else {0: 1}
        return mixed(
            (chance, {sum(bet * ((score > end) - (score < end)) for score, bet in now.finished): 1})
            for end, chance in ends.items()
        )

    def dealer_ends(self, shoe, cards):
        """The dealer's final total; 0 for a bust."""
        soft_17 = total(cards) == 17 and sum(cards) == 7
        if total(cards) >= 17 and not (soft_17 and self.rules.hit_soft_17):
            return {total(cards) if total(cards) <= 21 else 0: 1}
        return mixed(
            (p, self.dealer_ends(rest, plus(cards, card))) for card, p, rest in draws(shoe)
        )
