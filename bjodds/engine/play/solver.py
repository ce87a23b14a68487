"""The memoized recursion over hands that do not split.

Its state is a bet and a hand. Each step settles, for one bet, all the hands of one hard total
against all the dealer's starts. Values are what a hand gets back, as arrays [hand, start].
"""

from typing import NamedTuple

import numpy as np

from bjodds.charts.plays import HIT, SPLIT, STAND, SURRENDER
from bjodds.engine.play.deal import Stakes, rows_of
from bjodds.engine.play.strategies import COMPOSITION, Options, Strategy
from bjodds.engine.tables.bets import MIXED
from bjodds.engine.tables.moves import Moves
from bjodds.support.arrays import Array


class _Solved(NamedTuple):
    """For one bet. The choices are those of hands that have drawn a card."""

    values: dict[int, Array]  # By action.
    actions: Array
    played: Array  # The value of the action chosen.


class Solver:
    def __init__(self, stakes: Stakes, strategy: Strategy, pair: int = 0) -> None:
        """With `pair`, hands make only the moves of those that are split from that card."""
        self.stakes, self._strategy, self._pair = stakes, strategy, pair
        self._table, self._lattice = stakes.table, stakes.table.lattice
        self._solved: dict[int, _Solved] = {}
        self._fixed: dict[int, Array] = {}

    def stand(self, bet: int) -> Array:
        return self.stakes.standing(bet)

    def hit(self, played: Array, total: int) -> Array:
        """Take a card and play on. The cards that bust are left out, as they get nothing back."""
        return played.take(self._lattice.draws[total], 0).sum(axis=0)

    def double(self, bet: int, action: int) -> Array:
        """Raise the bet, take one card, and play on as a hand with the new bet may."""
        value, raised_to = np.zeros_like(self.stand(bet)), self._table.raised(bet)[action]
        legal = self._moves(bet).allow(action).any(axis=1)
        for raised in set(raised_to[legal].tolist()):
            hands = np.flatnonzero(legal & (raised_to == raised))
            further_stake = self.stakes.back(self._table.settlement.bust[raised], bet, hands)
            value[hands] = self._after_a_card(raised, hands) + further_stake
        return value

    def surrender(self, bet: int, hands: Array | slice = slice(None)) -> Array:
        return self.stakes.back(self._table.surrender[bet, hands], bet, hands)

    def options(self, bet: int, hands: Array | slice, moves: Moves) -> Options:
        """For a split, the caller adds the value."""
        if self._is_quicker_by_hand(bet, hands):
            values = {STAND: self.stakes.back(self._table.stand[bet, hands], bet, hands)}
        else:
            values = {a: rows_of(value, hands) for a, value in self._solve(bet).values.items()}
        if SURRENDER in moves.actions and SURRENDER not in values:
            values[SURRENDER] = self.surrender(bet, hands)
        return self._choices(bet, hands, moves)._replace(values=values)

    def policy(self, bet: int, moves: Moves) -> Array:
        """[hand, start]: the strategy's choice among these moves, by the values found here."""
        policy, known = self.policy_after_a_draw(bet), self._moves(bet, after_a_draw=True)
        hands = np.flatnonzero((moves.legal != known.legal).any(axis=1))
        options = self.options if self._strategy is COMPOSITION else self._choices
        policy[hands] = self._strategy.choose(options(bet, hands, moves))
        return policy

    def policy_after_a_draw(self, bet: int) -> Array:
        """[hand, start]. Two-card hands are left standing."""
        if self._strategy is COMPOSITION:
            return self._solve(bet).actions.copy()
        return self._fixed_actions(self._table.bets.mixed(bet)).copy()

    def _fixed_actions(self, bet: int) -> Array:
        """The same, for a strategy that does not read the values."""
        if bet not in self._fixed:
            later = self._moves(bet, after_a_draw=True)
            self._fixed[bet] = self._strategy.choose(self._choices(bet, slice(None), later))
        return self._fixed[bet]

    def _choices(self, bet: int, hands: Array | slice, moves: Moves) -> Options:
        """Without their values."""
        margin = rows_of(self.stakes.margin, hands)
        return Options(self._table, bet, hands, {}, moves.some(hands), margin)

    def _is_quicker_by_hand(self, bet: int, hands: Array | slice) -> bool:
        """A few hands that can take no more cards need no other hand to be solved."""
        if bet in self._solved or isinstance(hands, slice) or 2 * len(hands) > len(self._lattice):
            return False
        return set(self._moves(bet).actions) <= {SURRENDER}

    def _solve(self, bet: int) -> _Solved:
        if bet not in self._solved:
            if self._table.bets[bet].suits == MIXED:
                self._solve_mixed(bet)
            else:
                self._solve_suited(bet)
        return self._solved[bet]

    def _solve_mixed(self, bet: int) -> None:
        moves, later, stand = self._moves(bet), self._moves(bet, after_a_draw=True), self.stand(bet)
        values = {STAND: stand, HIT: np.zeros_like(stand)}
        for action in set(moves.actions) - {HIT, SPLIT, SURRENDER}:
            values[action] = self.double(bet, action)
        if SURRENDER in later.actions:
            values[SURRENDER] = self.surrender(bet)
        if self._strategy is not COMPOSITION:
            self._follow(bet, values)
            return
        solved = self._solved[bet] = _Solved(values, np.zeros(stand.shape, np.int8), stand.copy())
        if HIT not in moves.actions:
            self._settle(bet, slice(None))
            return
        for total, hands in reversed(self._lattice.levels.items()):  # A hit leads only upward.
            values[HIT][hands] = self.hit(solved.played, total)
            self._settle(bet, hands)

    def _settle(self, bet: int, hands: slice) -> None:
        """Takes the best action."""
        solved = self._solved[bet]
        options = self.options(bet, hands, self._moves(bet, after_a_draw=True))
        solved.actions[hands] = COMPOSITION.choose(options)
        solved.played[hands] = options.value_of(solved.actions[hands])

    def _follow(self, bet: int, values: dict[int, Array]) -> None:
        """Where the choices are known beforehand, only the hands that hit must wait for others."""
        actions, later = self._fixed_actions(bet), self._moves(bet, after_a_draw=True)
        played = self._choices(bet, slice(None), later)._replace(values=values).value_of(actions)
        if HIT in self._moves(bet).actions:
            played, hits = played.copy(), actions == HIT
            for total, hands in reversed(self._lattice.levels.items()):
                values[HIT][hands] = self.hit(played, total)
                np.copyto(played[hands], values[HIT][hands], where=hits[hands])
        self._solved[bet] = _Solved(values, actions, played)

    def _solve_suited(self, bet: int) -> None:
        """Suited cards do as mixed ones do, but for their own pay and that of a matching card."""
        mixed = self._solve(self._table.bets.mixed(bet))
        stand, hit = self.stand(bet), mixed.values[HIT].copy()
        for two, three, match in self._table.suits.third_cards:
            share = match if hit.dtype == object else float(match)
            hit[two] += share * (stand[three] - mixed.values[STAND][three])
        self._solved[bet] = mixed._replace(values=mixed.values | {STAND: stand, HIT: hit})

    def _after_a_card(self, bet: int, hands: Array) -> Array:
        """What these hands get back if they take a card with this bet."""
        lattice, later = self._lattice, self._moves(bet, after_a_draw=True)
        after = lattice.after[hands].T  # [card, hand]
        if after.size > len(lattice):  # It is then quicker to draw to every hand.
            played = self._solve(bet).played if later.actions else self.stand(bet)
            every = np.concatenate([self.hit(played, total) for total in lattice.levels])
            return every.take(hands, 0)
        is_live = after < len(lattice)
        options = self.options(bet, after[is_live], later)
        drawn = np.zeros((*after.shape, len(self._table.starts)), self.stakes.dealt.dtype)
        drawn[is_live] = options.value_of(self._strategy.choose(options))
        return drawn.sum(axis=0)

    def _moves(self, bet: int, *, after_a_draw: bool = False) -> Moves:
        own = self._table.bets.split_from(bet, self._pair) if self._pair else bet
        return self._table.moves(own, after_a_draw=after_a_draw)
