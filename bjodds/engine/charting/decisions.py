"""The decisions that come up under a strategy, how often, and what each action is then worth."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bjodds.charts.plays import ACTIONS, SPLIT, STAND
from bjodds.engine.hands.multisets import distinct_small
from bjodds.engine.play.deal import Deal, Stakes
from bjodds.engine.play.paths import Paths
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.strategies import Options
from bjodds.engine.tables.bets import MIXED
from bjodds.engine.tables.rows import ROWS
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array, quotient


class Values(NamedTuple):
    """Some hands' actions, in a form that can be pooled by adding: [..., hand, start]."""

    net: Array  # By action: the player's gain, times `condition`.
    condition: Array  # The weight of one order of the cards, and of no natural after a peek.
    legal: Array  # One bit for each action.
    peeked: Array


def values_of(stakes: Stakes, options: Options) -> Values:
    """Adds the lost stake back in. After a peek, it takes out what a natural would have brought."""
    table, bet = options.table, options.bet
    hands, bust = np.arange(len(table.lattice))[options.hands], table.settlement.bust[bet]
    peeked = np.broadcast_to(table.peeked(hands, bet), options.margin.shape)
    lost = stakes.net(bust, hands) - peeked * stakes.against_natural(bust, hands)
    net = np.repeat(lost[None], table.action_count, axis=0)
    for action in (STAND, *options.moves.actions):
        net[action] += options.values[action]
    if table.bets[bet].is_first:  # Only a hand as it was dealt can fare otherwise than a bust.
        dealt = np.flatnonzero(table.lattice.size[hands] == 2)
        standing = stakes.against_natural(table.stand[bet, hands[dealt]], hands[dealt], bust)
        net[STAND, dealt] -= peeked[dealt] * standing
    legal = np.broadcast_to(options.moves.legal, lost.shape)
    return Values(net, stakes.condition(hands, peeked), legal, peeked)


class Decisions(NamedTuple):
    """Floats, one entry for each hand, bet and start at which the player has or had a choice."""

    hand: Array
    bet: Array
    start: Array
    row: Array  # In a chart.
    legal: Array  # One bit for each action.
    chance: Array  # How many such hands a round has, on average.
    gains: Array  # [action, entry]: the mean result of the action, times `chance`.

    @classmethod
    def of(cls, values: Values, options: Options, rows: Array, ways: Array) -> "Decisions":
        """For the hands that are held in `ways[hand, start]` ways."""
        chance = ways * values.condition
        entry = np.flatnonzero(chance)
        place, start = np.divmod(entry, chance.shape[1])
        hand = np.arange(len(rows))[options.hands][place]
        gains = values.net.reshape(len(values.net), -1).take(entry, 1) * ways.take(entry)
        bet = np.full(len(entry), options.bet)
        return cls(
            hand, bet, start, rows[hand], values.legal.take(entry), chance.take(entry), gains
        )

    @classmethod
    def joined(cls, parts: Iterable["Decisions"]) -> "Decisions":
        listed = list(parts)
        kept = [part for part in listed if len(part.hand)] or listed[:1] or [_NONE]
        if len(kept) == 1:
            return kept[0]
        return cls(*(np.concatenate(column, axis=-1) for column in zip(*kept)))

    def where(self, kept: Array) -> "Decisions":
        return Decisions(*(column.compress(kept, axis=-1) for column in self))

    def times(self, factor: Array | float) -> "Decisions":
        return self._replace(chance=self.chance * factor, gains=self.gains * factor)

    def merged(self) -> "Decisions":
        """With one entry for each hand, bet, start and set of legal actions."""
        keys = np.zeros(len(self.hand), np.int64)
        for column in self[:5]:
            keys = keys * (int(column.max(initial=0)) + 1) + column
        _, first, place = np.unique(keys, return_index=True, return_inverse=True)
        sums = (np.bincount(place, each, len(first)) for each in (self.chance, *self.gains))
        return Decisions._make(
            [*(each[first] for each in self[:5]), next(sums), np.array(list(sums))]
        )

    def codes(self, table: Table, cells: Array) -> Array:
        """[entry]: the code that it reads in `cells[row, cards, column]`."""
        length = np.minimum(table.lattice.size[self.hand] - 2, cells.shape[1] - 1)
        return cells[self.row, length, table.column[self.start]]

    def may(self, action: int) -> Array:
        """[entry]"""
        return (self.legal & (1 << action)) != 0

    def without_splits(self) -> "Decisions":
        return self._replace(legal=self.legal & ~(1 << SPLIT))

    def splitting_only(self, table: Table, may_split: Array | bool) -> "Decisions":
        """Where `may_split[pair, start]`, for the table's pairs."""
        splits = np.zeros((len(table.lattice), len(table.starts)), bool)
        splits[table.pairs] = may_split
        barred = self.without_splits().legal
        return self._replace(legal=np.where(splits[self.hand, self.start], self.legal, barred))

    @property
    def legal_gains(self) -> Array:
        """[action, entry]: minus infinity for an action that is not legal."""
        return np.where(self.legal >> np.arange(len(self.gains))[:, None] & 1, self.gains, -np.inf)

    @property
    def means(self) -> Array:
        """[action, entry]"""
        return quotient(self.gains, self.chance)


_NONE = Decisions._make([*[np.zeros(0, int)] * 5, np.zeros(0), np.zeros((len(ACTIONS), 0))])


def unsplit_decisions(
    solution: Solution, paths: Paths | None = None, *, forced: bool = True
) -> Decisions:
    """Those that a round reaches before any split, on its own paths or on these.

    The `forced` ones are those of hands that can only stand.
    """
    table, paths, parts = solution.table, paths or solution.paths, []
    for bet in np.flatnonzero(np.bincount(paths.bet)).tolist():
        if bet in solution.first_bets or table.moves(bet).actions:
            states = np.flatnonzero((paths.bet == bet) & _charted(table, bet, forced)[paths.hand])
            ways = paths.arrived[states] / table.suits.scale
            parts.append(_unsplit(solution, paths.hand[states], bet, ways, opening=True))
    return Decisions.joined(parts)


def pair_decisions(solution: Solution, may_split: Array | bool = True) -> Decisions:
    """Those of every pair, as it is dealt. The table's pairs split only where `may_split`."""
    table, pairs = solution.table, np.flatnonzero(solution.lattice.pair)
    shares = table.suit_shares(0)[:, pairs] / table.suits.scale
    found = Decisions.joined(
        _unsplit(solution, pairs, bet, ways[:, None].repeat(len(table.starts), 1), opening=True)
        for bet, ways in zip(solution.first_bets, shares)
    )
    return found.splitting_only(table, may_split)


def dealt_decisions(solution: Solution, needed: Array, *, forced: bool = True) -> Decisions:
    """Every hand once, whatever the strategy, in its total's row if `needed[row, start]`."""
    table, parts, in_needed_row = solution.table, [], needed.any(axis=1)
    for bet in _charted_bets(table):
        rows = table.chart.rows(bet)
        hands = np.flatnonzero(_charted(table, bet, forced) & in_needed_row.take(rows))
        parts.append(_unsplit(solution, hands, bet, needed.take(rows[hands], 0), opening=False))
    return Decisions.joined(parts)


def revalued(decisions: Decisions, solution: Solution) -> Decisions:
    """With the values that this solution gives to the same cards unsplit."""
    gains = np.zeros_like(decisions.gains)
    for bet in np.flatnonzero(np.bincount(decisions.bet)).tolist():
        entry = np.flatnonzero(decisions.bet == bet)
        hands, place = distinct_small(decisions.hand[entry])
        options = solution.options(hands, solution.table.bets.unsplit(bet))
        values, at = values_of(solution.deal.unsplit, options), (place, decisions.start[entry])
        ways = quotient(decisions.chance[entry], values.condition[at])
        gains[:, entry] = values.net[:, *at] * ways
    return decisions._replace(gains=gains)


def dealt_cells(deal: Deal) -> Array:
    """[row, column]: whether the shoe has a hand that reads the cell."""
    table = deal.table
    hands = np.flatnonzero(deal.lattice.size >= 2)
    dealt = deal.unsplit.condition(hands, table.peeked(hands, 0)) > 0
    marked = np.zeros((len(ROWS), len(table.starts)), bool)
    for bet in _charted_bets(table):
        hand, start = np.nonzero(dealt & table.chart.has_row(bet)[hands, None])
        marked[table.chart.rows(bet)[hands[hand]], start] = True
        if not bet:
            marked[table.chart.opening_rows[hands[hand]], start] = True
    return marked @ (table.column[:, None] == np.arange(len(table.layout.columns)))


def _charted_bets(table: Table) -> list[int]:
    """The first bet, and the other bets with which a hand that is not split has a choice."""
    return [
        bet
        for bet, held in enumerate(table.bets)
        if not held.split and held.suits == MIXED and (not bet or table.moves(bet).actions)
    ]


def _charted(table: Table, bet: int, forced: bool) -> Array:
    """[hand]: whether it can have this bet and has a row; unless `forced`, also a choice."""
    return table.chart.has_row(bet) & (forced or table.moves(bet).choose)


def _unsplit(
    solution: Solution, hands: Array, bet: int, ways: Array, *, opening: bool
) -> Decisions:
    chart, options = solution.table.chart, solution.options(hands, bet)
    rows = chart.opening_rows if opening and options.opening else chart.rows(bet)
    return Decisions.of(values_of(solution.deal.unsplit, options), options, rows, ways)
