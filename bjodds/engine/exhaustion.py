"""Refuses the questions in which the cards can really run out.

The sums count a dealer who cannot finish as bust, so they would give such a question a wrong value.
"""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from bjodds.cards import RANKS, label, plural
from bjodds.engine import Array
from bjodds.engine.dealer import unfinished_draws
from bjodds.engine.multisets import CARD_KEYS, unpack
from bjodds.engine.paths import Paths
from bjodds.engine.splits import Splits
from bjodds.engine.table import CHARLIE, Table
from bjodds.errors import OutOfCardsError
from bjodds.plays import DOUBLE, HIT
from bjodds.shoe import Shoe

# What a hand still needs: the dealer's second card, the dealer's whole hand, or a card of its own.
_SETTLED, _STANDING, _DRAWING = range(3)
# [rank, size]: ways to measure a pile of cards: its pips, and its cards of each rank or higher.
_SIZES = np.column_stack([RANKS, np.tri(10, dtype=int)])


def pips_that_last(hands: int) -> int:
    """A hand takes at most 30 pips (aces count 1), and the dealer draws to at most 16."""
    return 30 * hands + 17


def lasts(shoe: Shoe, hands: int) -> bool:
    pips = sum(card * count for card, count in zip(RANKS, shoe.counts))
    return shoe.infinite or pips >= pips_that_last(hands)


class _Hands(NamedTuple):
    """The states that one hand can be in."""

    cards: Array  # [state, rank]
    needs: Array  # [state]

    @classmethod
    def of(cls, table: Table, ended: Array, drawing: Array) -> Self:
        """From hands of the lattice; the busts follow from those that draw."""
        lattice = table.lattice
        hand, rank = np.nonzero(lattice.hard[drawing, None] + RANKS > 21)
        busts = unpack(np.unique(lattice.keys[drawing[hand]] + CARD_KEYS[rank]))
        cards = [lattice.cards[ended], lattice.cards[drawing], busts]
        standing = np.where(table.strength[ended] == CHARLIE, _SETTLED, _STANDING)
        needs = [standing, [_DRAWING] * len(drawing), [_SETTLED] * len(busts)]
        return cls(np.concatenate(cards), np.concatenate(needs).astype(int))

    @classmethod
    def along(cls, table: Table, paths: Paths, states: Array, upcard: int) -> Self:
        ended = (paths.stakes_standing[:, upcard] > 0) & states
        drawing = ((paths.taking(HIT) + paths.taking(DOUBLE))[:, upcard] > 0) & states
        return cls.of(table, paths.hand[ended], paths.hand[drawing])

    def plus(self, cards: Array, needs: Array) -> "_Hands":
        return _Hands(np.concatenate([self.cards, cards]), np.concatenate([self.needs, needs]))


def check_dealer(shoe: Shoe, hit_soft_17: bool) -> None:
    nobody = _Hands(np.zeros((1, 10), int), np.array([_STANDING]))
    for upcard in RANKS:
        if not lasts(shoe, 0) and _runs_out(shoe, hit_soft_17, upcard, nobody, 1):
            raise _refusal(shoe, f"The dealer, showing {label(upcard)},", 0)


def check_unsplit(shoe: Shoe, table: Table, paths: Callable[[], Paths] | None = None) -> None:
    """Checks the play along `paths`, or else every legal play of the table's hands."""
    if lasts(shoe, 1):
        return
    lattice = table.lattice
    if not lattice.root and shoe.size < 4:
        raise _refusal(shoe, "The deal", 1)
    for place, upcard in enumerate(table.upcards):
        if paths:
            hands = _Hands.along(table, paths(), ~table.natural[paths().hand], place)
        else:
            held = (lattice.size >= 2) & (lattice.size <= (table.rules.charlie or np.inf))
            ended, drawing = held & ~table.natural, held & table.can_hit[:, 0]
            hands = _Hands.of(table, ended.nonzero()[0], drawing.nonzero()[0])
        naturals = lattice.cards[table.natural]
        hands = hands.plus(naturals, np.full(len(naturals), _SETTLED))
        if _runs_out(shoe, table.rules.hit_soft_17, upcard, hands, 1):
            raise _refusal(shoe, f"One hand and the dealer, showing {label(upcard)},", 1)


def check_splits(splits: Splits) -> None:
    """Split hands follow the strategy, so only its play is checked."""
    shoe, table, paths = splits.deal.measure.shoe, splits.deal.table, splits.paths
    for pair, card in enumerate(splits.cards):
        limit = table.rules.most_hands(card)
        if lasts(shoe, min(limit, shoe.counts[card - 1])):
            continue
        for place in np.flatnonzero(splits.wanted[pair]):
            upcard = table.upcards[place]
            waiting = np.eye(10, dtype=int)[[card - 1]], np.array([_DRAWING])
            plain = _Hands.along(table, paths, paths.track == 2 * pair, place).plus(*waiting)
            # Only at the table's limit can a hand keep a pair card as its second.
            free = plain.plus(*_Hands.along(table, paths, paths.track == 2 * pair + 1, place))

            def runs_out(hands: int, states: _Hands, upcard: int = upcard) -> bool:
                return _runs_out(shoe, table.rules.hit_soft_17, upcard, states, hands)

            if runs_out(limit, free) or any(runs_out(hands, plain) for hands in range(2, limit)):
                safe = next(hands for hands in range(2, limit + 1) if runs_out(hands, free)) - 1
                who = f"Splitting {plural(card)} against {label(upcard)}"
                raise _refusal(shoe, who, limit, f"allow fewer splits (SPL{safe - 1}), or ")


def _refusal(shoe: Shoe, who: str, hands: int, other_fix: str = "") -> OutOfCardsError:
    return OutOfCardsError(
        f"{who} can run out of cards in this {shoe.size}-card shoe.\nTo get an answer, {other_fix}"
        f"add cards: {pips_that_last(hands)} pips in all (aces count 1) are always enough."
    )


def _runs_out(shoe: Shoe, hit_soft_17: bool, upcard: int, states: _Hands, hands: int) -> bool:
    """Whether that many hands can take so much of the shoe that someone lacks a card."""
    unfinished = unfinished_draws(hit_soft_17, upcard)
    dealer_leaves = (unpack(np.append(unfinished, CARD_KEYS)) @ _SIZES).max(axis=0)
    searched = set()

    def search(left: Array, cards: Array, needs: Array, hands: int) -> bool:
        fits = (cards <= left).all(axis=1)
        if not fits.any():
            return False
        cards, needs = cards[fits], needs[fits]
        rests, most_taken = left - cards, (cards @ _SIZES).max(axis=0)
        short = ((rests @ _SIZES) <= (hands - 1) * most_taken + dealer_leaves).all(axis=1)
        rests, rest_needs = rests[short], needs[short]
        if hands == 1:
            stuck = np.isin(rests @ CARD_KEYS, unfinished) & (rest_needs == _STANDING)
            return bool((stuck | (rests.sum(axis=1) <= (rest_needs == _DRAWING))).any())
        for state in np.argsort(rests @ RANKS):
            rest, need = rests[state], rest_needs[state]
            if (key := (rest.tobytes(), need, hands)) not in searched:
                searched.add(key)
                if search(rest, cards, np.maximum(needs, need), hands - 1):
                    return True
        return False

    left = np.array(shoe.counts) - (np.array(RANKS) == upcard)
    return search(left, *states, hands)
