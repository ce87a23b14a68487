"""A whole round under one strategy: the first decision, with splits and surrender."""

import copy
from functools import cached_property

import numpy as np

from bjodds.charts.plays import SPLIT, STAND
from bjodds.engine.play.deal import Deal
from bjodds.engine.play.exhaustion import check_splits, check_unsplit
from bjodds.engine.play.paths import UNDECIDED, Paths, no_play, round_paths, ways_to_split
from bjodds.engine.play.solver import Solver
from bjodds.engine.play.split_hands import SplitHands
from bjodds.engine.play.splits import Splits
from bjodds.engine.play.strategies import COMPOSITION, Options, Plan, Strategy
from bjodds.engine.tables.table import table_of
from bjodds.support.arrays import Array


class Solution:
    def __init__(
        self,
        deal: Deal,
        strategy: Strategy,
        *,
        to_split: Array | bool | None = None,
        starts: Array | bool = True,
    ) -> None:
        """Splits are valued where `to_split[pair, start]`; by default, where they may be made.
        Either way, only against the `starts` that are marked.

        Raises OutOfCardsError if the play that is valued can use up the shoe.
        """
        self.deal, self.strategy = deal, strategy
        self.table, self.lattice = deal.table, deal.lattice
        self.solver = Solver(deal.unsplit, strategy)
        self.first_bets = self.table.by_suits(0)
        allows_for_the_pair = self.table.declaration.split_strategy == "cdp1"
        self._pairs_play_apart = allows_for_the_pair and strategy is COMPOSITION
        self._split_solvers: dict[int, Solver] = {}
        self._split_policies: dict[tuple[int, int], Array] = {}
        self.splits: Splits | None = None
        if to_split is not False:
            self.value_splits(to_split, starts)

    def value_splits(self, to_split: Array | bool | None, starts: Array | bool = True) -> None:
        """For a solution that was made without them, before any first decision is asked for."""
        deal, pairs = self.deal, self.table.pairs
        if not len(pairs):
            return
        wanted = deal.played_out(pairs) & starts & self.table.moves().some(pairs).allow(SPLIT)
        wanted &= self._may_split() if to_split is None else to_split
        if not (kept := wanted.any(axis=1)).any():
            return
        hands = SplitHands(self.table, pairs[kept], wanted[kept], self.split_policy, deal.measure)
        check_splits(deal.measure.shoe, hands)
        self.splits = Splits(deal, hands)
        if deal.settlement.all_dead_refund:
            # The refund is slow to find, so best play needs it only where it could matter.
            every = to_split is True or (to_split is None and self.strategy is not COMPOSITION)
            self.splits.count_all_dead(hands.wanted & (every or self._may_be_best(self.splits)))

    def opened_by(self, strategy: Strategy) -> "Solution":
        """Under a strategy that differs from this one only in the first decision."""
        other = copy.copy(self)
        other.strategy = strategy
        for name in ("opening_actions", "gains", "paths"):
            vars(other).pop(name, None)
        return other

    def split_policy(self, pair: int, bet: int) -> Array:
        """[hand, start]: the actions of the hands with this bet that are split from this pair."""
        if isinstance(self.strategy, Plan):
            return self.strategy.policies.get((pair, bet), self._standing)
        if not (moves := self.table.moves(bet)).actions:
            return self._standing
        key = pair if self._pairs_play_apart else 0, bet
        if key not in self._split_policies:
            unsplit = self.table.bets.unsplit(bet)
            self._split_policies[key] = self.split_solver(pair).policy(unsplit, moves)
        return self._split_policies[key]

    def split_solver(self, pair: int) -> Solver:
        """The one whose values decide the play of hands split from this pair."""
        if not self._pairs_play_apart:
            return self.solver
        if pair not in self._split_solvers:
            holding = table_of(self.table.declaration, (pair,), self.table.starts)
            check_unsplit(self.deal.measure.shoe.without([pair]), holding)
            self._split_solvers[pair] = Solver(self.deal.one_gone(pair), COMPOSITION, pair)
        return self._split_solvers[pair]

    def options(self, hands: Array, bet: int = 0) -> Options:
        """Every action of these hands. With a first bet, they are the round's first hand."""
        options = self.solver.options(bet, hands, self.table.moves(bet))
        if not self.table.bets[bet].is_first:
            return options
        options.values[SPLIT] = np.zeros_like(options.values[STAND])
        if self.splits:
            hand, pair = np.nonzero(hands[:, None] == self.splits.hands.pairs)
            options.values[SPLIT][hand] = self.splits.values[pair]
        return options._replace(opening=True)

    @cached_property
    def openings(self) -> list[Options]:
        """For each of `first_bets`."""
        return [self.options(self.lattice.openings, bet) for bet in self.first_bets]

    @cached_property
    def opening_actions(self) -> list[Array]:
        """[first bet][opening, start]"""
        chosen = list(map(self.strategy.choose, self.openings))
        for _, opening, start in np.argwhere(np.array(chosen) == UNDECIDED)[:1]:
            raise no_play(self.table, self.lattice.openings[opening], start)
        return chosen

    @cached_property
    def gains(self) -> Array:
        """[start]: its share of the round's value, as a weight."""
        deal, hands = self.deal, self.lattice.openings
        bust = deal.unsplit.net(deal.settlement.bust[0], hands)
        ways = deal.measure.cast(self.table.suit_shares(0)[:, hands] * self.table.opening_ways)
        # Not a matrix product, whose rounding can depend on a shoe's place in its stack.
        gains = (
            (dealt[:, None] * (options.value_of(actions) + bust)).sum(axis=0)
            for dealt, options, actions in zip(ways, self.openings, self.opening_actions)
        )
        return deal.without_suit_scale(sum(gains))

    @property
    def error_bounds(self) -> Array:
        """[start]: the most by which `gains` may fall short."""
        if not self.splits or not self.splits.all_dead:
            return np.zeros_like(self.gains)
        return (self.splits.error_bounds * (self.made() > 0)).sum(axis=0)

    def policy(self, bet: int) -> Array:
        """[hand, start]: the actions of a hand that has not been split."""
        if not (moves := self.table.moves(bet)).actions:
            return self._standing
        if not self.table.bets[bet].is_first:
            return self.solver.policy(bet, moves)
        policy = self.solver.policy_after_a_draw(bet)
        # Where only split hands are paid for their suits, a first hand's make no difference.
        place = self.first_bets.index(bet) if bet in self.first_bets else 0
        policy[self.lattice.openings] = self.opening_actions[place]
        return policy

    @cached_property
    def paths(self) -> Paths:
        """The round, as far as the decision to split."""
        return round_paths(self.table, self.policy)

    def made(self) -> Array:
        """[pair, start]: the ways in which each split that was valued is made."""
        assert self.splits
        hands = self.splits.hands
        return hands.wanted * ways_to_split(self.paths, hands.pairs)

    def plan(self) -> Plan:
        """All its decisions, for the pairs that the shoe can deal."""
        shoe, pairs = self.deal.measure.shoe, self.lattice.pair[self.table.pairs].tolist()
        policies = {}
        for bet, held in enumerate(self.table.bets):
            if not held.split:
                policies[0, bet] = self.policy(bet)
            for pair in pairs:
                if held == held.split_from(pair) and shoe.holds((pair, pair)):
                    policies[pair, bet] = self.split_policy(pair, bet)
        return Plan(policies)

    @cached_property
    def _standing(self) -> Array:
        return np.full(self.deal.unsplit.dealt.shape, STAND, np.int8)

    def _may_split(self) -> Array | bool:
        """[pair, start]: False where the strategy does not split, whatever that is worth."""
        if self.strategy is COMPOSITION:
            return True
        options = (self.options(self.table.pairs, bet) for bet in self.first_bets)
        return np.any([self.strategy.choose(each) == SPLIT for each in options], axis=0)

    def _may_be_best(self, splits: Splits) -> Array:
        """[pair, start]: whether the refund for dead hands can make splitting the best play."""
        options = self.options(splits.hands.pairs)
        best = options.value_of(COMPOSITION.choose(options))
        return options.values[SPLIT] + splits.most_all_dead >= best
