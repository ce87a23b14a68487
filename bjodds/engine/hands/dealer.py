"""The sets of cards with which the dealer ends, and in how many orders each can be drawn."""

import math
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from bjodds.cards.hands import Cards
from bjodds.cards.ranks import ACE, RANKS, TEN, spell
from bjodds.declaration.hole_reads import Read
from bjodds.engine.hands.lattice import lattice_of
from bjodds.engine.hands.multisets import CARD_KEYS, distinct, key_of
from bjodds.engine.hands.outcomes import BUST, DEALT, LATE_NATURAL, NATURAL
from bjodds.support.arrays import Array, put_rows


class Start(NamedTuple):
    """What the player knows of the dealer's two cards. Each start is a game of its own."""

    shown: Cards  # The upcard, both cards, or neither.
    read: str = ""  # What was read of the hole card.

    def __str__(self) -> str:
        return (spell(self.shown) or "hidden cards") + (f" over {self.read}" if self.read else "")


class View(NamedTuple):
    """What the player sees of the dealer's cards, and when a natural is found."""

    face_up: int
    reads: tuple[Read, ...]
    ends_round_under: tuple[int, ...]  # The upcards whose natural is NATURAL, not LATE_NATURAL.


class DealerDraws:
    """Every hand that the dealer can come to hold. Ways are counted in shares of `scale`, since a
    read may take in only some cards of a rank.
    """

    def __init__(self, hits: Array, view: View) -> None:
        """`hits[hand]` says where the dealer draws again."""
        self.hits, self.view = hits, view
        self._lattice = lattice = lattice_of(())
        reads = view.reads or (Read("", (1,) * len(RANKS)),)  # type: ignore[arg-type]
        self.scale = math.lcm(*(share.denominator for read in reads for share in read.shares))
        # Each way to deal the two cards: its start, the upcard, the hole card, and its ways.
        self.deals = [
            (Start(tuple(sorted((up, hole)[: view.face_up])), name), up, hole, ways)
            for (name, shares), up, hole in product(reads, RANKS, RANKS)
            if (ways := int(shares[hole - 1] * self.scale))
        ]
        self.starts = tuple(dict.fromkeys(start for start, *_ in self.deals))
        self.place = {start: place for place, start in enumerate(self.starts)}
        self.arrivals = self._arrivals()  # [hand, start]: the ways to come to hold it.
        self.naturals = self._naturals()  # [NATURAL or LATE_NATURAL][start]: their ways.
        reached = self.arrivals.any(axis=1)
        self.drawing = np.flatnonzero(reached & hits)
        self.standing = np.flatnonzero(reached & ~hits)
        self.stiffs = self.drawing[lattice.hard[self.drawing] + TEN > 21]  # They may bust.
        self.most_pips_drawn_to = int(lattice.hard[self.drawing].max(initial=TEN))

    @cached_property
    def finals(self) -> tuple[Array, Array]:
        """[final]: every way to end, as a hand of the lattice and the card that busts it, or 0."""
        stiff, rank = np.nonzero(self._lattice.hard[self.stiffs, None] + np.array(RANKS) > 21)
        hands = np.concatenate([self.standing, self.stiffs[stiff]])
        return hands, np.concatenate([np.zeros_like(self.standing), rank + 1])

    def hits_on(self, cards: Cards) -> bool:
        return bool(self.hits[self._lattice.index(cards)])

    @property
    def is_usual(self) -> bool:
        """Whether the dealer draws to 17, and to every soft 17 or to none."""
        total, soft = self._lattice.total, self._lattice.soft
        usual = (total < 17) | ((total == 17) & soft & self.hits_on((ACE, 6)))
        return bool(usual[self.drawing].all() and not usual[self.standing].any())

    @property
    def cards_dealt(self) -> int:
        """The cards in a set of DEALT. A hole card of which nothing is known need not be there."""
        return 1 if self.view.face_up == 1 and not self.view.reads else 2

    def _arrivals(self) -> Array:
        lattice = self._lattice
        ways = np.zeros((len(lattice), len(self.starts)), np.int64)
        two_cards = lattice.after[lattice.after[0]].tolist()  # [rank][rank]
        for start, up, hole, dealt in self.deals:
            ways[two_cards[up - 1][hole - 1], self.place[start]] += dealt
        for total, level in lattice.levels.items():
            if self.hits[level].any():
                # The draws from the hands of one total all differ, so none is added twice.
                drawn = lattice.draws[total]
                put_rows(ways, drawn, ways.take(drawn, 0) + ways[level] * self.hits[level, None])
        return ways

    def _naturals(self) -> dict[int, Array]:
        ways = {kind: np.zeros(len(self.starts), np.int64) for kind in (NATURAL, LATE_NATURAL)}
        for start, up, hole, dealt in self.deals:
            if {up, hole} == {ACE, TEN}:
                kind = NATURAL if up in self.view.ends_round_under else LATE_NATURAL
                ways[kind][self.place[start]] += dealt
        return {kind: by_start for kind, by_start in ways.items() if by_start.any()}


@lru_cache(maxsize=32)
def draws_of(hits: bytes, view: View) -> DealerDraws:
    """Games whose dealers play alike share one object, and so all that is cached by it."""
    return DealerDraws(np.frombuffer(hits, bool), view)


class Dealer(NamedTuple):
    """The dealer of one game, against some starts."""

    draws: DealerDraws
    outcome_bytes: bytes  # `outcome`, in a form that can be a cache's key.
    names: tuple[str, ...]  # [outcome]
    starts: tuple[Start, ...]

    @property
    def outcome(self) -> Array:
        """[final]: for `draws.finals`. Either kind of natural is marked NATURAL."""
        return np.frombuffer(self.outcome_bytes, np.uint8)

    @property
    def outcomes(self) -> int:
        return len(self.names)

    @property
    def places(self) -> list[int]:
        """[start]: its place among all the game's starts."""
        return [self.draws.place[start] for start in self.starts]

    def ways_to(self, hands: Array) -> Array:
        """[hand, start]"""
        return self.draws.arrivals[hands].take(self.places, 1)

    def natural_ways(self, kind: int) -> Array:
        """[start], for NATURAL or LATE_NATURAL."""
        if kind not in self.draws.naturals:
            return np.zeros(len(self.starts), np.int64)
        return self.draws.naturals[kind].take(self.places)


class DealerSets(NamedTuple):
    keys: Array  # [set]: its cards, the first two included.
    outcome: Array  # [set]
    ways: Array  # [set, start]


@lru_cache(maxsize=128)
def final_sets(dealer: Dealer) -> DealerSets:
    """The sets of each outcome but BUST, in whose place are those of DEALT."""
    lattice, outcome = lattice_of(()), dealer.outcome.astype(np.intp)
    hands, last_card = dealer.draws.finals
    standing = (last_card == 0) & (outcome != NATURAL)
    parts = [
        _dealt_sets(dealer),
        *(
            DealerSets(CARD_KEYS[:1] + CARD_KEYS[-1:], np.array([kind]), ways[None])
            for kind in dealer.draws.naturals
            for ways in [dealer.natural_ways(kind)]
        ),
        DealerSets(
            lattice.keys[hands[standing]], outcome[standing], dealer.ways_to(hands[standing])
        ),
    ]
    if (listed := (last_card > 0) & (outcome != BUST)).any():
        parts.append(_bust_sets(dealer, hands[listed], last_card[listed], outcome[listed]))
    sets = DealerSets(*map(np.concatenate, zip(*parts)))
    dealt = sets.ways.any(axis=1)
    return DealerSets(*(column[dealt] for column in sets))


def _dealt_sets(dealer: Dealer) -> DealerSets:
    if dealer.draws.cards_dealt == 2:
        lattice = lattice_of(())
        keys, ways = lattice.keys[lattice.openings], dealer.ways_to(lattice.openings)
    else:
        upcards = np.array([start.shown[0] for start in dealer.starts])
        keys, ways = CARD_KEYS, (np.array(RANKS)[:, None] == upcards).astype(np.int64)
    return DealerSets(keys, np.full(len(keys), DEALT), ways)


def _bust_sets(dealer: Dealer, stiffs: Array, last_card: Array, outcome: Array) -> DealerSets:
    """Several stiff hands bust into the same set, each with another last card."""
    keys, place = distinct(lattice_of(()).keys[stiffs] + CARD_KEYS[last_card - 1])
    ways, of_set = np.zeros((len(keys), len(dealer.starts)), np.int64), np.zeros(len(keys), np.intp)
    np.add.at(ways, place, dealer.ways_to(stiffs))
    of_set[place] = outcome
    return DealerSets(keys, of_set, ways)


def stiff_hands(dealer: Dealer) -> Array:
    """The hands of the lattice that these starts lead to, and that the next card can bust."""
    stiffs = dealer.draws.stiffs
    return stiffs[dealer.ways_to(stiffs).any(axis=1)]


@lru_cache(maxsize=256)
def unfinished_draws(draws: DealerDraws, start: Start) -> Array:
    """The keys of the cards, besides those shown, with which the dealer must draw again."""
    reached = draws.drawing[draws.arrivals[draws.drawing, draws.place[start]] > 0]
    return lattice_of(()).keys[reached] - key_of(start.shown)
