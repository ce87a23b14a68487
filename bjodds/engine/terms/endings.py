"""The ways in which fixed play ends, as terms with whole numbers of ways. They need no shoe."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, Self

import numpy as np

from bjodds.cards.ranks import TEN
from bjodds.cards.shoe import Shoe
from bjodds.charts.plays import HIT, RAISES, STAND, SURRENDER
from bjodds.engine.chances.measures import Measure, OtherHands
from bjodds.engine.hands.multisets import CARD_KEYS, Multisets, distinct, unpack
from bjodds.engine.play.exhaustion import lasts
from bjodds.engine.play.paths import Paths, round_paths, ways_to_split
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.split_hands import SplitHands
from bjodds.engine.play.strategies import Plan
from bjodds.engine.tables.settlement import NOTHING, SPLITTING
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array

_SELDOM_BUSTS = 13  # Up to this hard total, more ranks leave a hand stiff than bust it.


class Terms(NamedTuple):
    """Hands that end with some payoff, each in so many orders of drawing.

    They can be summed for any `function[payoff, outcome]`, such as the result or its square. Each
    term meets each of the dealer's final sets d, and adds

        share * ways * function[payoff, outcome of d] * (ways of d from the start) * g(hand + d)
    """

    keys: Array  # [multiset]
    hand: Array  # [term]: a place in `keys`.
    start: Array  # [term]
    payoff: Array  # [term]
    ways: Array  # [term]: negative where a payoff that was counted earlier is taken back.
    share: Fraction
    others: OtherHands | None = None  # For split hands. Its `role` is by term.

    def some(self, kept: Array) -> "Terms":
        columns = (column[kept] for column in (self.hand, self.start, self.payoff, self.ways))
        hand, start, payoff, ways = columns
        others = self.others and self.others.of_rows(kept)
        return Terms(self.keys, hand, start, payoff, ways, self.share, others)

    def within(self, shoe: Shoe) -> "Terms":
        """Those whose hands the shoe can deal."""
        if not len(self.hand):
            return self
        held = Multisets(unpack(self.keys)).within(shoe)
        return self if held.all() else self.some(np.flatnonzero(held[self.hand]))


class _Changes(NamedTuple):
    """In so many ways, a hand's `payoff` takes the place of the one that it `replaces`."""

    role: Array  # [change]
    keys: Array  # [change]: the hand's cards.
    payoff: Array  # [change]
    replaces: Array  # [change]
    ways: Array  # [change, start]


class Played(NamedTuple):
    """All the hands that some fixed play reaches, before a split and after one."""

    table: Table
    paths: Paths
    splits: SplitHands | None
    shoe: Shoe | None = None  # If it is for one shoe only.
    lasts: bool = False  # Whether that shoe is sure not to run out.

    @classmethod
    def by_plan(cls, table: Table, plan: Plan, paths: Paths | None = None) -> Self:
        """For any shoe. Play begins with every opening hand, unless other `paths` are given."""
        standing = np.zeros((len(table.lattice), len(table.starts)), np.int8)
        paths = paths or round_paths(table, lambda bet: plan.policies.get((0, bet), standing))
        made, splits = ways_to_split(paths, table.pairs) > 0, None
        if (kept := made.any(axis=1)).any():
            splits = SplitHands(
                table, table.pairs[kept], made[kept], lambda *key: plan.policies.get(key, standing)
            )
        return cls(table, paths, splits)

    @classmethod
    def of(cls, solution: Solution) -> Self:
        """For the solution's shoe, or any part of it."""
        splits = solution.splits.hands if solution.splits else None
        return cls(solution.table, solution.paths, splits)

    @classmethod
    def in_shoe(cls, solution: Solution) -> Self:
        """For the solution's own shoe."""
        measure = solution.deal.measure
        lasts = _never_short(solution.table, measure)
        return cls.of(solution)._replace(shoe=measure.shoe, lasts=lasts)

    @property
    def made(self) -> Array:
        """[pair, start]: the ways in which each split is made."""
        assert self.splits
        return self.splits.wanted * ways_to_split(self.paths, self.splits.pairs)

    def openings(self) -> Terms:
        """The first two cards, as they are paid when a dealer's natural ends the round."""
        table, paths = self.table, self.paths
        first, start = np.nonzero(paths.arrived[paths.first])
        state = paths.first[first]
        bet, hand = paths.bet[state], paths.hand[state]
        gave_up = (paths.action[state, start] == SURRENDER) & table.whole.moves.early[hand]
        payoff = np.where(gave_up, table.surrender[bet, hand], table.stand[bet, hand])
        ways = paths.arrived[state, start].astype(np.int64)
        return Terms(table.lattice.keys, hand, start, payoff, ways, table.suits.per_way)

    def unsplit(self) -> Terms:
        """The rounds that are not split. One that is split ends here with the payoff SPLITTING."""
        return self._terms(self.paths)

    def split_hands(self) -> Iterator[Terms]:
        """Each hand of each split, with a weight that stands for the split's other hands."""
        if self.splits:
            terms = self._terms(self.splits.paths, self.splits)
            assert terms.others
            made = self.made[self.splits.pair_of[terms.others.role], terms.start]
            for ways in sorted(set(made.tolist()) - {0}):
                share = terms.share * ways * self.table.suits.per_way
                yield terms.some(made == ways)._replace(share=share)

    def all_dead(self) -> Iterator[Terms]:
        """BB+1 takes back the split's own payoff where none of its hands is live."""
        if not self.splits or not self.table.settlement.all_dead_refund:
            return
        from bjodds.engine.play.all_dead import dead_rounds

        for pair, start in np.argwhere(made := self.made).tolist():
            for _, dead, _, share in dead_rounds(self.splits, pair, start, self.shoe):
                term = np.arange(len(dead.keys))
                starts, payoff = (np.full_like(term, n) for n in (start, SPLITTING))
                share *= -int(made[pair, start]) * self.table.suits.per_way
                yield Terms(dead.keys, term, starts, payoff, dead.ways, share)

    def result(self) -> list[Terms]:
        """All the terms of the round's result."""
        return [self.unsplit(), *self.split_hands(), *self.all_dead()]

    def _terms(self, paths: Paths, splits: SplitHands | None = None) -> Terms:
        state, payoff, replaces, ways = paths.endings(self.table)
        keys = self.table.lattice.keys[paths.hand[state]]
        changes = [_Changes(paths.role[state], keys, payoff, replaces, ways)]
        if self.lasts:
            changes += _cancelling_stiffs(self.table, paths)
        terms, role = _added_up(self.table, _Changes(*map(np.concatenate, zip(*changes))))
        if splits:
            terms = terms._replace(others=splits.others(role))
        return terms.within(self.shoe) if self.shoe else terms


def _added_up(table: Table, changes: _Changes) -> tuple[Terms, Array]:
    """One term for each role, hand, payoff and start whose ways do not cancel, and their roles."""
    keys, hand = distinct(changes.keys)
    shape = changes.role.max(initial=0) + 1, len(keys), len(table.settlement.payoffs)
    payoffs = np.stack([changes.payoff, changes.replaces])
    rows, (paid, taken_back) = distinct(np.ravel_multi_index((changes.role, hand, payoffs), shape))
    change, start = np.nonzero(changes.ways)
    ways, starts = changes.ways[change, start].astype(np.int64), len(table.starts)
    summed = np.zeros((len(rows), starts), np.int64)
    np.add.at(summed.ravel(), paid[change] * starts + start, ways)
    np.add.at(summed.ravel(), taken_back[change] * starts + start, -ways)
    role, hand, payoff = np.unravel_index(rows, shape)
    summed[payoff == NOTHING] = 0
    row, start = np.nonzero(summed)
    terms = Terms(keys, hand[row], start, payoff[row], summed[row, start], table.suits.per_way)
    return terms, role[row]


def _never_short(table: Table, measure: Measure) -> bool:
    return measure.unseen >= measure.shoe.size and lasts(measure.shoe, table)


def _cancelling_stiffs(table: Table, paths: Paths) -> list[_Changes]:
    """Changes that sum to nothing, but leave far fewer terms.

    A low hand that draws is paid at once as if it stood stiff, and that is taken back from each of
    the ten hands that it can become. The chances of those add up to its own, as long as the shoe
    lasts. Those that do stand stiff now cancel, and the few that bust get a term in their place.
    That helps for doubles, and for hits against the starts where most stiff hands stand.
    """
    lattice, bust = table.lattice, table.settlement.bust
    is_stiff = (lattice.hard > 21 - TEN) & (lattice.total < 17)
    if not is_stiff.any():
        return []
    stiff = table.stand[:, np.argmax(is_stiff & (lattice.size == 3))]  # [bet]: a payoff.
    stands, hits = (  # [start]: how many stiff hands do so.
        np.count_nonzero(paths.taking(action)[is_stiff[paths.hand]], axis=0)
        for action in (STAND, HIT)
    )
    changes = []
    for action in {HIT, *RAISES} & set(table.whole.actions):
        ways = paths.taking(action)
        if action == HIT:
            ways[:, stands <= 2 * hits] = 0
        state = np.flatnonzero(ways.any(axis=1) & (lattice.hard[paths.hand] <= _SELDOM_BUSTS))
        role, hand, ways = paths.role[state], paths.hand[state], ways[state]
        bet = table.bets_after(paths.bet[state], hand, np.full(len(state), action))
        keys = lattice.keys[hand]
        changes.append(_Changes(role, keys, stiff[bet], bust[bet], ways))
        changes += [_Changes(role, keys + card, bust[bet], stiff[bet], ways) for card in CARD_KEYS]
    return changes
