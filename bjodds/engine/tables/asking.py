"""Runs a declaration's function on every hand, but only once for all hands that must agree.

The function is given a hand that notes what is read of it. If it reads only the total, its answer
holds for every hand of that total. So no shortcut can hide anything that the function looks at.
"""

import os
from collections.abc import Callable, Hashable, Iterable
from functools import cache, cached_property, lru_cache
from itertools import compress, pairwise
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from bjodds.cards.hands import Cards
from bjodds.cards.ranks import RANKS, spell
from bjodds.declaration.vocabulary import DealerHand, Hand
from bjodds.engine.hands.lattice import lattice_of
from bjodds.engine.hands.multisets import CARD_KEYS, key_of, unpack
from bjodds.engine.tables.bets import MIXED, Bet
from bjodds.errors import BjoddsError
from bjodds.support.arrays import Array

Answer = TypeVar("Answer", bound=Hashable)
Reading = str | Cards  # An attribute's name, or the cards that were given to `is_exactly`.

_OF_THE_BET: dict[Reading, Callable[[Bet], Any]] = {
    "stake": lambda bet: bet.real,
    "free": lambda bet: bet.free,
    "doubles": lambda bet: bet.doubles,
    "split": lambda bet: bet.split,
    "split_aces": lambda bet: bet.split_aces,
    "suit": lambda bet: "" if bet.suits == MIXED else bet.suits,
}
_FIRST_BET = Bet()
_ONLY_WITH_THE_FIRST_BET = ("natural", "opening")


class HandList:
    """Some hands, bust or not, with a column for each thing that can be read of their cards."""

    def __init__(self, keys: Array, hard: Array, size: Array) -> None:
        self.keys, self.hard, self.size = keys, hard, size
        self._columns: dict[tuple[Reading, int, bool], Array] = {}

    @cached_property
    def shortest_first(self) -> Array:
        """The rows. A group is asked about through its first, so an error names a plain hand."""
        return self.column("size", _FIRST_BET).argsort(kind="stable")

    def shortest(self, marked: Array) -> int:
        return int(self.shortest_first[marked[self.shortest_first].argmax()])

    @cached_property
    def aces(self) -> Array:
        return self.keys & 63

    def column(self, reading: Reading, bet: Bet) -> Array:
        key = reading, bet.low_aces, reading in _ONLY_WITH_THE_FIRST_BET and bet.is_first
        if key not in self._columns:
            self._columns[key] = self._made(reading, bet)
        return self._columns[key]

    def _made(self, reading: Reading, bet: Bet) -> Array:
        match reading:
            case "cards":
                return self.keys
            case "size":
                return self.size.astype(np.int8)  # Bytes sort fastest.
            case "two_cards":
                return self.size == 2
            case "bust":
                return self.hard > 21
            case "soft":
                return (self.hard <= 11) & (self.aces > bet.low_aces)
            case "total":
                return (self.hard + 10 * self.column("soft", bet)).astype(np.int8)
            case "pair":
                return (self.size == 2) & (
                    self.keys == 2 * CARD_KEYS.take(self.hard // 2 - 1, mode="clip")
                )
            case "opening":
                return (self.size == 2) & bet.is_first
            case "natural":
                return (self.keys == key_of((1, 10))) & bet.is_first
        assert not isinstance(reading, str)
        return self.keys == key_of(reading)

    def cards_of(self, row: int) -> Cards:
        held = zip(RANKS, unpack(self.keys[row : row + 1])[0].tolist())
        return tuple(card for card, count in held for _ in range(count))

    def divided(self, rows: Array, reading: Reading, bet: Bet) -> list[Array]:
        """The rows, in groups that agree in this reading. Each group keeps its rows' order."""
        values = self.column(reading, bet).take(rows)
        if values.dtype == bool:
            marked = np.count_nonzero(values)
            return [rows] if marked in (0, len(rows)) else [rows[~values], rows[values]]
        order = values.argsort(kind="stable")
        values, rows = values.take(order), rows.take(order)
        bounds = [0, *((values[1:] != values[:-1]).nonzero()[0] + 1).tolist(), len(rows)]
        return [rows[start:stop] for start, stop in pairwise(bounds)]

    def alike(self, rows: Array, readings: Iterable[Reading]) -> list[Array]:
        """The same for several readings, of hands that have no bet."""
        groups = [rows]
        for reading in readings:
            groups = [part for group in groups for part in self.divided(group, reading, _FIRST_BET)]
        return groups


@cache
def live_hands() -> HandList:
    """Those of the whole lattice."""
    lattice = lattice_of(())
    return HandList(lattice.keys, lattice.hard, lattice.size)


@cache
def bust_hands() -> HandList:
    lattice = lattice_of(())
    hand, rank = np.nonzero(lattice.after == len(lattice))
    keys = lattice.keys[hand] + CARD_KEYS[rank]
    return HandList(keys, lattice.hard[hand] + rank + 1, lattice.size[hand] + 1)


class NotedDealerHand(DealerHand):
    """One row of a list. Python calls `__getattr__` only the first time that a name is read."""

    _NAMES = frozenset(DealerHand.__annotations__)
    _WHO = "The dealer's hand"
    _hands: HandList
    _row: int
    _bet: Bet
    readings: dict[Reading, None]  # In order.

    def __init__(self, hands: HandList, row: int, bet: Bet = _FIRST_BET, **known: bool) -> None:
        vars(self).update(_hands=hands, _row=row, _bet=bet, readings={}, **known)

    def __setattr__(self, name: str, value: object) -> None:
        """One hand serves many calls, so a change to it would spoil the later ones."""
        raise AttributeError(f"{self._WHO} cannot be changed")

    def __getattr__(self, name: str) -> Any:
        if name not in self._NAMES:
            known = ", ".join(sorted(self._NAMES))
            raise AttributeError(f"{self._WHO} has no {name}. It has {known} and is_exactly")
        self.readings[name] = None
        if name in _OF_THE_BET:
            value = _OF_THE_BET[name](self._bet)
        elif name == "cards":
            value = self._hands.cards_of(self._row)
        else:
            value = self._hands.column(name, self._bet).item(self._row)
        vars(self)[name] = value
        return value

    def is_exactly(self, *cards: int) -> bool:
        key = _key_of_exactly(cards)
        self.readings[cards] = None
        return self._hands.keys.item(self._row) == key

    def __str__(self) -> str:
        return spell(self.cards)


@lru_cache(maxsize=256)
def _key_of_exactly(cards: Cards) -> int:
    if not all(card in RANKS for card in cards) or len(cards) > 22:
        raise ValueError(f"is_exactly takes a hand's cards, each from 1 to 10, not {cards}")
    return key_of(cards)


class NotedHand(NotedDealerHand, Hand):
    _NAMES = NotedDealerHand._NAMES | frozenset(Hand.__annotations__)
    _WHO = "A hand"

    def __str__(self) -> str:
        self.readings.update(dict.fromkeys(_OF_THE_BET))
        return described(self.cards, self._bet, self.surrendered)


def described(cards: Cards, bet: Bet, surrendered: bool = False) -> str:
    """A hand as an error names it, such as `6,7,8 (split, doubled)`."""
    marks = {
        bet.suits: bet.suits != MIXED,
        "split": bet.split,
        "free": bet.free_hand,
        "doubled": bet.doubles > 0,
        "surrendered": surrendered,
    }
    listed = ", ".join(mark for mark, applies in marks.items() if applies)
    return f"{spell(cards)} ({listed})" if listed else spell(cards)


class Answers(NamedTuple, Generic[Answer]):
    distinct: list[Answer]
    place: Array  # [hand]: its answer's place; -1 for a hand that was not asked about.
    readings: dict[Reading, int]  # All that was read, each with a hand of which it was.


class _Group(NamedTuple, Generic[Answer]):
    """Hands that agree in all that was read of the first of them, and so share its answer."""

    rows: Array
    answer: Answer
    readings: list[Reading]
    of_the_bet: frozenset[Reading]  # The readings, less those that no other bet can change.


class _Tabulated(NamedTuple, Generic[Answer]):
    bet: Bet
    groups: list[_Group[Answer]]
    answers: Answers[Answer]

    def outdated_by(self, bet: Bet) -> list[bool]:
        """[group]: whether its answer may be another with this bet."""
        changed = {name for name, of in _OF_THE_BET.items() if of(bet) != of(self.bet)}
        if bet.is_first != self.bet.is_first:
            changed.update(_ONLY_WITH_THE_FIRST_BET)
        return [not changed.isdisjoint(group.of_the_bet) for group in self.groups]


class Asker(Generic[Answer]):
    """Tabulates one question over a list of hands, for one bet after another."""

    def __init__(
        self,
        question: Callable[[Any], Answer],
        hands: HandList,
        kind: type[NotedDealerHand] = NotedHand,
        *,
        surrendered: bool = False,
        twice: bool = False,
    ) -> None:
        """Asking `twice` finds a function that does not keep to its answers."""
        self._question, self._hands, self._kind = question, hands, kind
        self._surrendered, self._twice = surrendered, twice
        # By the doubles and the low aces, which decide what hands there are and their totals.
        self._known: dict[tuple[int, int], list[_Tabulated[Answer]]] = {}

    def about(self, bet: Bet) -> Answers[Answer]:
        """For every hand that can have this bet. An answer for an earlier bet still holds if
        nothing was read in which the two differ.
        """
        known = self._known.setdefault((bet.doubles, bet.low_aces), [])
        if not known:
            possible = (self._hands.size >= 2 + bet.doubles) & (self._hands.aces >= bet.low_aces)
            groups = self._groups(possible, bet)
        else:
            nearest = min(known, key=lambda other: sum(other.outdated_by(bet)))
            if not any(outdated := nearest.outdated_by(bet)):
                return nearest.answers
            again = np.zeros(len(self._hands.keys), bool)
            rows = np.concatenate([group.rows for group in compress(nearest.groups, outdated)])
            again[rows] = True
            groups = [group for group, old in zip(nearest.groups, outdated) if not old]
            groups += self._groups(again, bet)
        known.append(_Tabulated(bet, groups, self._answers(groups)))
        return known[-1].answers

    def _groups(self, marked: Array, bet: Bet) -> list[_Group[Answer]]:
        """Asks about the hands that are marked."""
        hands, groups = self._hands, []
        rows = hands.shortest_first[marked[hands.shortest_first]]
        # Each group of rows is known to agree in some readings.
        waiting = [(rows, frozenset(_OF_THE_BET))] if len(rows) else []
        while waiting:
            rows, agreed = waiting.pop()
            asked = rows.item(0)
            hand = self._hand(asked, bet)
            answer, readings = self._question(hand), list(hand.readings)
            # The function goes the same way for the rows that agree in each thing that it reads.
            for reading in readings:
                if reading not in agreed and len(rows) > 1:
                    agreed |= {reading}
                    for group in hands.divided(rows, reading, bet):
                        if group.item(0) == asked:
                            rows = group
                        else:
                            waiting.append((group, agreed))
            if self._twice:
                self._check(answer, asked, bet)
            groups.append(_Group(rows, answer, readings, _read_of_the_bet(hand, bet)))
        return groups

    def _answers(self, groups: list[_Group[Answer]]) -> Answers[Answer]:
        places, read = dict[Answer, int](), dict[Reading, int]()
        # No list has more hands than 16 bits can number.
        place = np.full(len(self._hands.keys), -1, np.int16)
        for rows, answer, readings, _ in groups:
            place[rows] = places.setdefault(answer, len(places))
            for reading in readings:
                if reading not in read:
                    read[reading] = rows.item(0)
        return Answers(list(places), place, read)

    def _hand(self, row: int, bet: Bet) -> NotedDealerHand:
        if self._kind is NotedHand:
            return NotedHand(self._hands, row, bet, surrendered=self._surrendered)
        return self._kind(self._hands, row, bet)

    def _check(self, answer: Answer, row: int, bet: Bet) -> None:
        if any(self._question(self._hand(row, bet)) != answer for _ in range(2)):
            raise BjoddsError(
                f"The declaration gives two different answers for {self._hand(row, bet)}. "
                "Its functions must depend only on what they are given."
            )


def _read_of_the_bet(hand: NotedDealerHand, bet: Bet) -> frozenset[Reading]:
    """A hand that is no natural or opening even with the first bet is none with any bet."""
    settled = {
        name for name in _ONLY_WITH_THE_FIRST_BET if bet.is_first and vars(hand).get(name) is False
    }
    return frozenset(hand.readings.keys() - settled)


def is_a_users(function: Callable[..., Any]) -> bool:
    return not str(getattr(function, "__module__", "")).startswith("bjodds.")


def failure(part: str, about: str, error: Exception) -> BjoddsError:
    """For an error in a declaration's function, with the last line of its own that was reached."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    package = os.path.dirname(os.path.dirname(os.path.dirname(__file__))) + os.sep
    lines = [f for f in frames if not f.filename.startswith(package)]
    where = f" ({os.path.basename(lines[-1].filename)}, line {lines[-1].lineno})" if lines else ""
    kind = "" if isinstance(error, BjoddsError) else f"{type(error).__name__}: "
    return BjoddsError(
        f"The declaration's {part} failed for {about}{where}: {kind}{str(error).rstrip('.')}."
    )
