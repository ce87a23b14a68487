"""A game's tables, for the hands that grow from some cards against some of the dealer's starts."""

import copy
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from bjodds.cards.hands import Cards
from bjodds.cards.ranks import ACE, TEN
from bjodds.charts.layout import column_of
from bjodds.charts.plays import ACTIONS, DOUBLE, HIT, RAISES, SPLIT, SURRENDER, USUAL_ACTIONS
from bjodds.declaration.declaration import FIRST_BET, ONE_UNIT, Declaration
from bjodds.engine.hands.dealer import Start, View
from bjodds.engine.hands.lattice import Lattice, lattice_of
from bjodds.engine.hands.outcomes import LATE_NATURAL, NATURAL
from bjodds.engine.tables.asking import live_hands
from bjodds.engine.tables.bets import MIXED, Bet
from bjodds.engine.tables.endings import dealer_draws
from bjodds.engine.tables.moves import ONLY_STAND, Moves, MoveTables
from bjodds.engine.tables.pay import PayTables
from bjodds.engine.tables.rows import ChartRows, layout_of
from bjodds.engine.tables.settlement import Settlement
from bjodds.engine.tables.suits import Suits
from bjodds.errors import BjoddsError, quoted
from bjodds.support.arrays import Array

DRAWS = sum(1 << action for action in (HIT, *RAISES))  # The actions that take a card, as bits.


class WholeGame:
    """The declaration's three functions, tabulated over the whole lattice."""

    def __init__(self, parts: "_Parts") -> None:
        lattice, hands = lattice_of(()), live_hands()
        draws = dealer_draws(parts.dealer_hits, hands, parts.view)
        shown = list(dict.fromkeys(start.shown for start in draws.starts))
        self.moves = MoveTables(parts.moves, hands, shown)
        self.pay = PayTables(parts.pay, hands, self.moves, draws)
        self.settlement = Settlement(self.moves, self.pay, one_unit=parts.one_unit)
        every = [self.moves.legal(bet) for bet in range(len(self.moves.bets))]
        anywhere = np.bitwise_or.reduce([np.bitwise_or.reduce(legal, 1) for legal in every])
        self.legal_with_any_bet: Array = anywhere  # [hand]: as bits.
        self.actions = Moves.of(anywhere).actions
        self.layout = layout_of(self.moves, self.pay)
        # The most pips that a hand can take from the shoe, with aces as 1.
        self.most_pips = TEN + int(lattice.hard[(anywhere & DRAWS) != 0].max(initial=20))


class _Parts(NamedTuple):
    """Those of a declaration that the tables depend on. Games that share them share the tables."""

    moves: Callable[..., Any]
    pay: Callable[..., Any]
    dealer_hits: Callable[..., Any]
    view: View
    one_unit: bool
    version: str


GAMES_KEPT = 12  # The tables of one game take a few megabytes.
_tabulated = lru_cache(maxsize=GAMES_KEPT)(WholeGame)


@lru_cache(maxsize=GAMES_KEPT)
def _whole_game(game: Declaration) -> WholeGame:
    ends_round_under = (ACE, TEN) if game.late_natural == FIRST_BET else game.peek_under
    view = View(game.face_up, game.reads, ends_round_under)
    one_unit = game.late_natural == ONE_UNIT
    return _tabulated(_Parts(game.moves, game.pay, game.dealer_hits, view, one_unit, game.version))


class Table:
    """A hand is a place in `lattice`, a bet in `bets`, and a start in `starts`."""

    def __init__(self, declaration: Declaration, root: Cards) -> None:
        if declaration.switch:
            raise BjoddsError(
                "This analysis is for a game of one hand, and SWITCH deals two whose values depend "
                "on each other. Under SWITCH, use edge, ev, chart, dealer or simulate."
            )
        self.declaration, self.whole = declaration, _whole_game(declaration)
        self.settlement = settlement = self.whole.settlement
        self.bets, self.layout = self.whole.moves.bets, self.whole.layout
        self.lattice: Lattice = lattice_of(root)
        self.dealer, self.starts = settlement.dealer, settlement.dealer.starts
        self.suits = Suits(self.whole.pay.suits, self.lattice, declaration.deck, declaration.decks)
        self.chart = ChartRows(self.lattice, self.bets, self.layout)
        # [bet, hand]: the payoffs of standing and of surrendering.
        self.stand, self.surrender = map(self._own, (settlement.stand, settlement.surrender))
        self.classes_of = self._own(settlement.classes_of)  # [hand]
        # Arrays by action are this long. Few games have the last actions.
        usual = all(action < USUAL_ACTIONS for action in self.whole.actions)
        self.action_count = USUAL_ACTIONS if usual else len(ACTIONS)
        self._moves: dict[tuple[int, bool], Moves] = {}  # By the dealer's face-up cards.
        self._raised: dict[int, dict[int, Array]] = {}

    def against(self, starts: tuple[Start, ...]) -> "Table":
        """The same hands against these starts, which may repeat."""
        other = copy.copy(self)
        other.dealer, other.starts = self.dealer._replace(starts=starts), starts
        for by_start in ("natural_ends_round", "is_peeked", "column", "_shown"):
            vars(other).pop(by_start, None)
        return other

    def moves(self, bet: int = 0, *, after_a_draw: bool = False) -> Moves:
        """With `after_a_draw`, only hands of three or more cards are given their moves."""
        if (bet, after_a_draw) not in self._moves:
            legal = self._own(self.whole.moves.legal(bet).T).T
            if after_a_draw:
                legal = np.where(self.lattice.size[:, None] > 2, legal, np.int8(ONLY_STAND))
                legal = legal[:, :1] if (legal == legal[:, :1]).all() else legal
            self._moves[bet, after_a_draw] = Moves.of(legal)
        moves = self._moves[bet, after_a_draw]
        if moves.legal.shape[1] == 1:
            return moves
        return moves._replace(legal=moves.legal.take(self._shown, 1))

    def raised(self, bet: int) -> dict[int, Array]:
        """By action, [hand]: the bet after that raise, where it is legal."""
        if bet not in self._raised:
            every = self.whole.moves.raised(bet)
            self._raised[bet] = {action: self._own(after) for action, after in every.items()}
        return self._raised[bet]

    def bets_after(self, bet: Array, hand: Array, action: Array) -> Array:
        """For each of these states, the bet once it has taken its action."""
        after = bet.copy()
        for place in np.flatnonzero(np.bincount(bet)).tolist():
            for raising, raised in self.raised(place).items():
                state = np.flatnonzero((bet == place) & (action == raising))
                after[state] = raised[hand[state]]
        return after

    def by_suits(self, bet: int) -> list[int]:
        """The bets that two cards with this one may have, once their suits are seen."""
        if bet not in self.whole.pay.suits.bets:
            return [bet]
        return [self.bets.changed(bet, suits=kind) for kind in self.suits.kinds]

    def suit_shares(self, bet: int) -> Array:
        """[bet of `by_suits`, hand]: of `suits.scale` two-card hands, those that have it."""
        shares = self.suits.shares
        return shares if bet in self.whole.pay.suits.bets else shares.sum(axis=0, keepdims=True)

    @cached_property
    def opening_ways(self) -> Array:
        """[opening]: the orders in which each two-card hand can be dealt."""
        lattice, first_card = self.lattice, self.declaration.first_card
        if first_card:
            return (lattice.cards[lattice.openings, first_card - 1] > 0).astype(np.intp)
        return np.where(lattice.pair[lattice.openings] > 0, 1, 2)

    @cached_property
    def pairs(self) -> Array:
        """The hands that may be split. A lattice that grows from two cards has no split hands."""
        pairs = np.flatnonzero(self.moves().allow(SPLIT).any(axis=1))
        return pairs[:0] if len(self.lattice.root) > 1 else pairs

    def most_hands(self, card: int = 0) -> int:
        """How many hands a pair of this card, or of any, may be split into."""
        by_card = self.whole.moves.most_hands
        return by_card[card] if card else max(by_card.values())

    def splits_free(self, card: int) -> bool:
        return card in self.whole.moves.free_splits

    def split_bet(self, card: int, *, free: bool = False) -> int:
        """The bet of a hand that was split from this card."""
        bet = Bet(real=0, free=1, free_hand=True) if free else Bet()
        return self.bets.place(bet.split_from(card))

    def bet_held(self, doubles: float, *, free: bool, suits: str) -> Bet:
        """The bet of a hand that a user asks about. Its doubles are taken to have been paid for."""
        if free and not self.whole.moves.free_splits:
            raise BjoddsError("A free hand comes from a free split. Add FREESPLIT to the rules.")
        chain = [self.bets.place(Bet(real=0, free=1, free_hand=True)) if free else 0]
        while after := self._after_a_double(chain[-1]):
            chain.append(after)
        if doubles not in range(len(chain)):
            raise BjoddsError(
                f"Under these rules a hand can have doubled 0 to {len(chain) - 1} times, "
                f"not {quoted(doubles)}."
            )
        return self.bets[chain[int(doubles)]]._replace(suits=suits)

    def _after_a_double(self, bet: int) -> int | None:
        raised = set(self.whole.moves.raised(bet).get(DOUBLE, np.array([bet])).tolist()) - {bet}
        return min(raised, key=lambda n: (self.bets[n].free, self.bets[n].low_aces), default=None)

    @cached_property
    def mixed_bets(self) -> Array:
        """[bet]: the same bet, on cards of mixed suits."""
        return np.array([self.bets.changed(bet, suits=MIXED) for bet in range(len(self.bets))])

    @cached_property
    def natural_ends_round(self) -> Array:
        """[start]: whether no play can matter against a natural."""
        return self.dealer.natural_ways(NATURAL) > 0

    @cached_property
    def is_peeked(self) -> Array:
        """[start]: whether the player knows, when playing, that the dealer has no natural."""
        peeks, late = self.declaration.peek_under, self.dealer.natural_ways(LATE_NATURAL) > 0
        unpeeked = [
            len(s.shown) == 1 and s.shown[0] in {ACE, TEN} - set(peeks) for s in self.starts
        ]
        return ~late & ~np.array(unpeeked) & bool(peeks)

    def peeked(self, hands: Array, bet: int) -> Array:
        """[hand or 1, start]: the same for these hands.

        Against a start that offers early surrender, the first two cards decide before the peek.
        """
        moves = self.whole.moves
        if not self.bets[bet].is_first or not moves.early.any():
            return self.is_peeked[None]
        offered = (moves.legal(0)[moves.early] & (1 << SURRENDER)).any(axis=0)  # [shown or 1]
        offered = offered.take(self._shown, mode="clip")
        return self.is_peeked & ~(offered & (self.lattice.size[hands, None] == 2))

    @cached_property
    def natural(self) -> Array:
        """[hand]"""
        return (self.lattice.size == 2) & (self.lattice.total == 21)

    @cached_property
    def insurable(self) -> Array:
        """[hand]: whether it may insure against an ace."""
        game = self.declaration
        return (~self.natural | (game.insurance == "any")) & game.offers_insurance

    @cached_property
    def column(self) -> Array:
        """[start]: its column's place. An exposed natural, which has none, gets the first."""
        places = {column: place for place, column in enumerate(self.layout.columns)}
        return np.array([places.get(column_of(*start), 0) for start in self.starts])

    def in_the_same_column(self, marked: Array) -> Array:
        """[..., start]: whether any start of its column is marked."""
        return marked @ (self.column[:, None] == self.column)

    @cached_property
    def _shown(self) -> list[int]:
        return [self.whole.moves.shown.index(start.shown) for start in self.starts]

    def _own(self, by_hand: Array) -> Array:
        """From the whole lattice's hands on the last axis, this table's."""
        return by_hand.take(self.lattice.places, -1) if self.lattice.root else by_hand

    def can_be_held(self) -> Array:
        """[hand]: whether some legal play from the table's first hands leads to it."""
        lattice, draws = self.lattice, self.may_draw()
        held = np.append(lattice.size == max(2, len(lattice.root)), False)
        for level in lattice.levels.values():
            held[lattice.after[level][held[level] & draws[level]]] = True
        return held[:-1]

    def may_draw(self) -> Array:
        """[hand]: whether it may take a card with some bet."""
        return (self._own(self.whole.legal_with_any_bet) & DRAWS) != 0


def table_of(game: Declaration, root: Cards = (), starts: tuple[Start, ...] = ()) -> Table:
    """By default, for every hand against every start."""
    return _tables_of(game)(root, starts)


@lru_cache(maxsize=GAMES_KEPT)
def _tables_of(game: Declaration) -> Callable[[Cards, tuple[Start, ...]], Table]:
    @lru_cache(maxsize=1024)
    def table(root: Cards, starts: tuple[Start, ...]) -> Table:
        return table_of(game, root).against(starts) if starts else Table(game, root)

    return table
