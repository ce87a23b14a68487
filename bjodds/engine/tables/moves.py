"""The declaration's moves, for every bet and hand, and the bets that they lead to."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from bjodds.cards.hands import Cards
from bjodds.cards.ranks import ACE, RANKS, TEN, spell
from bjodds.charts.plays import ACTIONS, HIT, RAISES, SPLIT, STAND, SURRENDER
from bjodds.declaration.vocabulary import Amount, Hand, Move, Shown
from bjodds.engine.hands.lattice import lattice_of
from bjodds.engine.tables.asking import Answers, Asker, HandList, described, failure, is_a_users
from bjodds.engine.tables.bets import Bet, Bets
from bjodds.errors import BjoddsError, did_you_mean, quoted
from bjodds.support.arrays import Array

_MOST_HANDS = 8
ONLY_STAND = 1 << STAND


class Moves(NamedTuple):
    """What some hands with one bet may do."""

    legal: Array  # [hand, start or 1]: one bit for each action.
    actions: tuple[int, ...]  # Those besides standing that any of the hands may take, in order.
    may_stand: bool  # Whether they all may.

    @classmethod
    def of(cls, legal: Array) -> "Moves":
        anywhere = int(np.bitwise_or.reduce(legal, axis=None))
        everywhere = int(np.bitwise_and.reduce(legal, axis=None))
        actions = tuple(a for a in range(len(ACTIONS)) if a != STAND and anywhere >> a & 1)
        return cls(legal, actions, bool(everywhere & ONLY_STAND))

    def allow(self, action: int) -> Array:
        """[hand, start or 1]"""
        return (self.legal & (1 << action)) != 0

    def some(self, hands: Array | slice) -> "Moves":
        return Moves(self.legal[hands], self.actions, self.may_stand)

    @property
    def choose(self) -> Array:
        """[hand]: whether it can do anything but stand."""
        return (self.legal != ONLY_STAND).any(axis=1)


class _Details(NamedTuple):
    """Those of a `Move` that its action uses."""

    adds: Amount = 0
    free: bool = False
    aces_low: bool = False
    hands: int = 0
    early: bool = False


_NO_DETAILS = _Details()


class _Offer(NamedTuple):
    """All the moves of one hand."""

    legal: tuple[int, ...]  # As bits: for each set of face-up cards, or one for them all.
    details: tuple[tuple[int, _Details], ...]  # By action.


class _NotedShown(Shown):
    _cards: Cards
    was_read: bool

    def __init__(self, cards: Cards) -> None:
        vars(self).update(_cards=cards, was_read=False)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("The dealer's face-up cards cannot be changed")

    def __getattr__(self, name: str) -> Any:
        if name not in ("cards", "upcard"):
            raise AttributeError(f"The dealer's face-up cards have no {name}, but cards and upcard")
        vars(self)["was_read"] = True
        if name == "cards":
            return self._cards
        return self._cards[0] if len(self._cards) == 1 else 0


class MoveTables:
    """Hands are those of the whole lattice."""

    def __init__(
        self, moves: Callable[[Hand, Shown], Iterable[str]], hands: HandList, shown: list[Cards]
    ) -> None:
        """`shown` lists the cards that the dealer can have face up."""
        self._moves, self._hands, self.shown = moves, hands, shown
        asker = Asker(self._offer, hands, twice=is_a_users(moves))
        self.bets = Bets()
        self.most_hands = dict.fromkeys(RANKS, 1)  # By the pair's card.
        self.free_splits: set[int] = set()
        self.early = np.zeros(len(hands.keys), bool)  # [hand]: it surrenders before the peek.
        self._legal: list[Array] = []  # [bet][hand, shown or 1]
        self._raised: list[dict[int, Array]] = []  # [bet][action][hand]
        for bet in self.bets:  # The list grows as moves lead to new bets.
            self._add(bet, asker.about(bet))
        for place, bet in enumerate(self.bets):
            if bet.split:
                self._check_split_moves(place)

    def legal(self, bet: int) -> Array:
        """[hand, shown or 1]: one bit for each action."""
        return self._legal[self.bets.mixed(bet)]

    def raised(self, bet: int) -> dict[int, Array]:
        """By action, [hand]: the bet after that raise. Where it is not legal, the bet itself."""
        return self._raised[self.bets.mixed(bet)]

    def _add(self, bet: Bet, offers: Answers[_Offer]) -> None:
        if "suit" in offers.readings:
            hand = described(self._hands.cards_of(offers.readings["suit"]), bet)
            raise BjoddsError(f"The declaration's moves read the suit of {hand}. Only pay may.")
        # The last row is for the hands that cannot have this bet.
        rows = [*(offer.legal for offer in offers.distinct), (ONLY_STAND,)]
        width = max(map(len, rows))
        legal = np.array([row * (width // len(row)) for row in rows], np.int8)
        self._legal.append(legal.take(offers.place, 0))
        self._raised.append({})
        for answer, offer in enumerate(offers.distinct):
            for action, details in offer.details:
                self._add_move(bet, action, details, offers, answer)
        if max(self.most_hands.values()) > 1:
            # Split hands play as the same cards would unsplit, so each bet needs all its forms.
            for card in (0, TEN, ACE):
                self.bets.add(bet.split_from(card))

    def _add_move(
        self, bet: Bet, action: int, details: _Details, offers: Answers[_Offer], answer: int
    ) -> None:
        if action in RAISES:
            self._add_raise(bet, action, details, np.flatnonzero(offers.place == answer))
        elif action == SPLIT or details.early:
            lattice, hands = lattice_of(()), np.flatnonzero(offers.place == answer)
            allowed = lattice.pair[hands] > 0 if action == SPLIT else lattice.size[hands] == 2
            if not (allowed & bet.is_first).all():
                hand = described(
                    lattice.cards_of(hands[np.lexsort((lattice.size[hands], allowed))[0]]), bet
                )
                raise BjoddsError(
                    f"The declaration lets {hand} split. Only an opening pair may; for resplits, "
                    'give Move("split", hands=4).'
                    if action == SPLIT
                    else f"The declaration lets {hand} surrender early. Only an opening hand may."
                )
            if details.early and len(self.shown[0]) == 2:
                hand = described(lattice.cards_of(hands[0]), bet)
                raise BjoddsError(
                    f"The declaration lets {hand} surrender early, but an exposed natural ends "
                    "the round at once."
                )
            self.early[hands] |= details.early
            if action == SPLIT:
                self._add_split(lattice.pair[hands].tolist(), details)

    def _add_split(self, cards: list[int], details: _Details) -> None:
        self.most_hands |= dict.fromkeys(cards, details.hands)
        if details.free:
            self.free_splits.update(cards)
            self.bets.add(Bet(real=0, free=1, free_hand=True))

    def _add_raise(self, bet: Bet, action: int, details: _Details, hands: Array) -> None:
        added = _whole_if_possible(details.adds * (bet.real + bet.free))
        raised = bet._replace(
            real=bet.real + (0 if details.free else added),
            free=bet.free + (added if details.free else 0),
            doubles=bet.doubles + 1,
        )
        after = self._raised[-1].setdefault(action, np.full(len(self.early), self.bets.place(bet)))
        if not details.aces_low:
            after[hands] = self.bets.add(raised)
            return
        # From hard 11 up, no ace can count 11 once another card is drawn.
        aces = self._hands.aces[hands] * (self._hands.hard[hands] <= 10)
        for count in set(aces.tolist()):
            after[hands[aces == count]] = self.bets.add(raised._replace(low_aces=count))

    def _check_split_moves(self, bet: int) -> None:
        extra = self._legal[bet] & ~self._legal[self.bets.unsplit(bet)] & ~ONLY_STAND
        if extra.any():
            hand = self._hands.shortest(extra.max(axis=1) > 0)
            action = ACTIONS[int(extra[hand].max()).bit_length() - 1]
            raise BjoddsError(
                f"The declaration lets {described(self._hands.cards_of(hand), self.bets[bet])} "
                f"{action}, but not the same cards unsplit. Split hands play as unsplit ones "
                "would, so they can have no move of their own."
            )

    def _offer(self, hand: Hand) -> _Offer:
        legal, details = [], dict[int, _Details]()
        for cards in self.shown:
            dealer = _NotedShown(cards)
            try:
                moves = _checked(self._moves(hand, dealer))
                if any(details.setdefault(action, own) != own for action, own in moves.items()):
                    raise BjoddsError("A move's details may not depend on the dealer's cards")
            except Exception as error:
                against = f" against {spell(cards)}" if dealer.was_read and cards else ""
                raise failure("moves", f"{hand}{against}", error) from error
            legal.append(sum(1 << action for action in moves))
            if not dealer.was_read and len(legal) == 1:
                break
        same_for_all = len(set(legal)) == 1
        return _Offer(tuple(legal[:1] if same_for_all else legal), tuple(sorted(details.items())))


def _checked(moves: Iterable[str]) -> dict[int, _Details]:
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        raise BjoddsError(f'It must return a list such as ["stand", "hit"], not {quoted(moves)}')
    found: dict[int, _Details] = {}
    for move in moves:
        if move not in ACTIONS:
            hint = did_you_mean(str(move), ACTIONS, f"The moves are {', '.join(ACTIONS)}")
            raise BjoddsError(f"Unknown move {quoted(move)}. {hint}")
        action = ACTIONS.index(move)
        details = _details_of(action, move)
        if found.setdefault(action, details) != details:
            raise BjoddsError(f"It gives {move} twice. Other sizes are triple and quadruple")
    if not found:
        raise BjoddsError('It gives no move at all. A hand that is finished has ["stand"]')
    return found


def _details_of(action: int, name: str) -> _Details:
    if not isinstance(name, Move) and action in (STAND, HIT, SURRENDER):
        return _NO_DETAILS
    move = name if isinstance(name, Move) else Move(name)
    if action in RAISES:
        if not isinstance(move.adds, int | Fraction) or not 0 < move.adds <= 1000:
            raise BjoddsError(f"A raise adds a whole number or a Fraction above 0, not {move.adds}")
        details = _Details(move.adds, bool(move.free), bool(move.aces_low))
    elif action == SPLIT:
        if move.hands not in range(2, _MOST_HANDS + 1):
            raise BjoddsError(f"A split goes to 2 to {_MOST_HANDS} hands, not {move.hands}")
        details = _Details(free=bool(move.free), hands=int(move.hands))
    else:
        details = _Details(early=action == SURRENDER and bool(move.early))
    for detail in ("adds", "free", "aces_low", "early"):
        if getattr(move, detail) and not getattr(details, detail):
            raise BjoddsError(f"The move {name} has no use for {detail}")
    return details


def _whole_if_possible(amount: Amount) -> Amount:
    return int(amount) if amount == int(amount) else amount
