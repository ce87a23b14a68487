"""Counts the orders of drawing in which a fixed way of playing reaches each hand, and ends."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bjodds.cards.hands import total_of
from bjodds.cards.ranks import spell
from bjodds.charts.plays import ACTIONS, HIT, RAISES, SPLIT, STAND, SURRENDER
from bjodds.engine.hands.multisets import distinct_small
from bjodds.engine.tables.settlement import NOTHING, SPLITTING
from bjodds.engine.tables.table import Table
from bjodds.errors import BjoddsError
from bjodds.support.arrays import Array, put_rows

UNDECIDED = len(ACTIONS)  # In place of an action, where a strategy gave none that is legal.
Policies = Callable[[int, int], Array]  # From a role and a bet, the actions [hand, start].
TAKES_A_CARD = np.isin(np.arange(UNDECIDED + 1), (HIT, *RAISES))  # [action]
_RAISE_BITS = np.int8(sum(1 << action for action in RAISES))


class Held(NamedTuple):
    """States: a hand, with a bet, in a role. Roles are separate games, walked together."""

    hand: Array  # [state]
    bet: Array  # [state]
    role: Array  # [state]
    ways: Array  # [state, start]

    def some(self, kept: Array) -> "Held":
        return Held(*(column[kept] for column in self))


class Endings(NamedTuple):
    """All the money of some paths: in so many `ways`, `payoff` takes the place of `replaces`.

    Every stake is counted as lost to a bust when it is placed. A hand that ends otherwise takes
    that back, so bust hands need not be listed. Any function of the result sums in this way.
    """

    state: Array  # [ending]
    payoff: Array  # [ending]
    replaces: Array  # [ending]
    ways: Array  # [ending, start]


class Paths(NamedTuple):
    """The states that play reaches. Ways are in shares of the table's `suits.scale`."""

    hand: Array  # [state]
    bet: Array  # [state]
    role: Array  # [state]
    arrived: Array  # [state, start]: the ways to make a decision here.
    action: Array  # [state, start]
    first: Array  # The states where play begins, which no other leads to.

    def taking(self, action: int) -> Array:
        return self.arrived * (self.action == action)

    def endings(self, table: Table) -> Endings:
        bust = table.settlement.bust[self.bet]
        placing = self.first, bust[self.first], NOTHING * self.first, self.arrived[self.first]
        parts = [placing]
        for action in (STAND, *table.whole.actions):
            if action != HIT and (taken := self.action == action).any():
                ways = self.arrived * taken
                state = with_ways(ways)
                payoff = _payoffs(table, action, self.bet[state], self.hand[state])
                parts.append((state, payoff, bust[state], ways.take(state, 0)))
        return Endings(*map(np.concatenate, zip(*parts)))


def _payoffs(table: Table, action: int, bet: Array, hand: Array) -> Array:
    """A raise places a larger stake, which is counted as lost in its turn."""
    if action in RAISES:
        return table.settlement.bust[table.bets_after(bet, hand, np.full(len(bet), action))]
    if action == SPLIT:
        return np.full(len(bet), SPLITTING)
    return (table.surrender if action == SURRENDER else table.stand)[bet, hand]


def round_paths(table: Table, policy: Callable[[int], Array], times: Array | int = 1) -> Paths:
    """From every opening hand as far as the decision to split, by `policy(bet)`.

    Each counts so many `times[opening, start]`.
    """
    hands = table.lattice.openings
    ways = table.opening_ways[:, None].repeat(len(table.starts), axis=1) * times
    dealt = with_suits(table, Held(hands, np.zeros_like(hands), np.zeros_like(hands), ways))
    return walk(table, lambda _, bet: policy(bet), dealt)


def ways_to_split(paths: Paths, pairs: Array) -> Array:
    """[pair, start], for the paths of a round."""
    first = paths.first
    splitting = paths.arrived[first] * (paths.action[first] == SPLIT)
    return (paths.hand[first] == pairs[:, None]) @ splitting


def with_suits(table: Table, dealt: Held) -> Held:
    """Two-card hands, told apart by their suits where the pay can depend on them."""
    if len(table.suits.kinds) == 1:
        return dealt
    parts = []
    for bet in set(dealt.bet.tolist()):
        for suited, shares in zip(table.by_suits(bet), table.suit_shares(bet)):
            own = dealt.some((dealt.bet == bet) & (shares[dealt.hand] > 0))
            ways = own.ways * shares[own.hand, None]
            parts.append(own._replace(bet=np.full_like(own.bet, suited), ways=ways))
    return Held(*map(np.concatenate, zip(*parts)))


def walk(table: Table, policies: Policies, dealt: Held) -> Paths:
    """Follows the policies from the hands dealt, which must all differ."""
    is_suited = table.mixed_bets[dealt.bet] != dealt.bet
    if is_suited.any():
        paths = _hits_with_suits(table, policies, dealt.some(~is_suited), dealt.some(is_suited))
    else:
        paths = _hits(table, policies, dealt)
    parts = [paths]
    while raised := _after_raising(table, parts[-1]):
        may_hit = any(HIT in table.moves(bet).actions for bet in set(raised.bet.tolist()))
        parts.append(_later((_hits if may_hit else _deciding)(table, policies, raised)))
    paths = _joined(parts)
    if (undecided := (paths.action == UNDECIDED) & (paths.arrived > 0)).any():
        state, start = np.argwhere(undecided)[0]
        raise no_play(table, paths.hand[state], start, " after a split")
    return paths


def no_play(table: Table, hand: int, start: int, when: str = "") -> BjoddsError:
    cards = table.lattice.cards_of(hand)
    return BjoddsError(
        f"The strategy has no legal play for {spell(cards)} ({total_of(cards)}) against "
        f"{table.starts[start]}{when}. Choose from hand.legal, or return plays in "
        'order of preference, as ("double", "hit").'
    )


def _hits(table: Table, policies: Policies, dealt: Held) -> Paths:
    """As far as any raise. A line is one role with one bet, and a state is a hand in a line."""
    lattice, bets = table.lattice, len(table.bets)
    lines, line = distinct_small(dealt.role * bets + dealt.bet)
    actions, width = _Actions(policies, lines, bets), len(lines)
    reached = np.zeros(len(lattice) * width, bool)  # [hand * width + line]
    whole = np.int32 if table.suits.scale == 1 else np.int64
    ways = np.zeros((len(reached), len(table.starts)), whole)
    first = dealt.hand * width + line
    reached[first], ways[first] = True, dealt.ways
    for total, level in list(lattice.levels.items())[:-1]:  # Any card busts a hard 21.
        if not actions.any_hit(level):
            continue
        own = slice(level.start * width, level.stop * width)
        states = own.start + reached[own].nonzero()[0]
        hand, line = np.divmod(states, width)
        hits = ways.take(states, 0) * (actions.of(hand, line) == HIT)
        if len(hitting := with_ways(hits)):
            drawn = lattice.draws[total].take(hand[hitting] - level.start, 1)  # [card, state]
            targets = drawn * width + line[hitting]
            # The draws from the hands of one total all differ, so none is added twice.
            reached[targets] = True
            put_rows(ways, targets, ways.take(targets, 0) + hits.take(hitting, 0))
    states = reached.nonzero()[0]
    hand, line = np.divmod(states, width)
    role, bet = np.divmod(lines[line], bets)
    arrived = ways.take(states, 0)
    return Paths(hand, bet, role, arrived, actions.of(hand, line), states.searchsorted(first))


def _hits_with_suits(table: Table, policies: Policies, mixed: Held, suited: Held) -> Paths:
    """Suited cards that hit go on as mixed ones, but for a matching card that is paid for."""
    deciding = _deciding(table, policies, suited)
    state, card = np.nonzero(table.lattice.after[suited.hand] < len(table.lattice))
    hand, ways = table.lattice.after[suited.hand[state], card], deciding.taking(HIT)[state]
    matching = np.zeros_like(ways)
    for two, three, match in table.suits.third_cards:
        draws = (suited.hand[state] == two) & (hand == three)
        matching[draws] = ways[draws] // match.denominator * match.numerator
    drawn = Held(hand, suited.bet[state], suited.role[state], matching)
    matched = drawn.some(with_ways(matching))
    others = drawn._replace(bet=table.mixed_bets[drawn.bet], ways=ways - matching)
    others = _merged(table, others.some(with_ways(others.ways)))
    standing = np.full(matched.ways.shape, STAND, np.int8)
    parts = [deciding, Paths(*matched, standing, matched.hand[:0])]
    if len(mixed.hand) + len(others.hand):
        paths = _hits(table, policies, Held(*map(np.concatenate, zip(mixed, others))))
        parts.append(paths._replace(first=paths.first[: len(mixed.hand)]))
    return _joined(parts)


def _after_raising(table: Table, before: Paths) -> Held | None:
    """The hands that these states raise and draw to, without the busts."""
    raises = (_RAISE_BITS >> before.action & 1 > 0) & (before.arrived > 0)
    state, start = np.divmod(np.flatnonzero(raises), len(table.starts))
    bet = table.bets_after(before.bet[state], before.hand[state], before.action[state, start])
    after = table.lattice.after[before.hand[state]]
    draw, card = np.nonzero(after < len(table.lattice))
    if not len(draw):
        return None
    state, start = state[draw], start[draw]
    held, place = _distinct_states(table, after[draw, card], bet[draw], before.role[state])
    ways = np.zeros((len(held[0]), len(table.starts)), before.arrived.dtype)
    np.add.at(ways.ravel(), place * len(table.starts) + start, before.arrived[state, start])
    return Held(*held, ways)


def after_any_draw(table: Table, held: Held) -> Held:
    """The states that these can reach by any one action that takes a card."""
    parts = []
    for action in {HIT, *RAISES} & set(table.whole.actions):
        bet = table.mixed_bets[held.bet]
        raised = table.bets_after(bet, held.hand, np.full(len(bet), action))
        after = table.lattice.after[held.hand]
        may_draw = (raised != bet) | (action == HIT)
        state, card = np.nonzero((after < len(table.lattice)) & may_draw[:, None])
        parts.append(Held(after[state, card], raised[state], held.role[state], held.ways[state]))
    return _merged(table, Held(*map(np.concatenate, zip(*parts))))


def _deciding(table: Table, policies: Policies, held: Held) -> Paths:
    """The states with their actions, which are not followed further."""
    action = np.full(held.ways.shape, STAND, np.int8)
    if any(table.moves(bet).actions for bet in set(held.bet.tolist())):
        lines, line = distinct_small(held.role * len(table.bets) + held.bet)
        action = _Actions(policies, lines, len(table.bets)).of(held.hand, line)
    return Paths(*held, action, np.arange(len(held.hand)))


def _merged(table: Table, held: Held) -> Held:
    """With each state once."""
    states, place = _distinct_states(table, held.hand, held.bet, held.role)
    ways = np.zeros((len(states[0]), held.ways.shape[1]), held.ways.dtype)
    state, start = np.nonzero(held.ways)
    np.add.at(ways.ravel(), place[state] * ways.shape[1] + start, held.ways[state, start])
    return Held(*states, ways)


def _distinct_states(
    table: Table, hand: Array, bet: Array, role: Array
) -> tuple[tuple[Array, Array, Array], Array]:
    """The distinct hands, bets and roles, and each state's place among them."""
    lines, line = distinct_small(role * len(table.bets) + bet)
    states, place = distinct_small(line * len(table.lattice) + hand)
    line, hand = np.divmod(states, len(table.lattice))
    role, bet = np.divmod(lines[line], len(table.bets))
    return (hand, bet, role), place


def _later(paths: Paths) -> Paths:
    """For paths that go on from others, so that play begins nowhere in them."""
    return paths._replace(first=paths.first[:0])


def _joined(parts: list[Paths]) -> Paths:
    if len(parts) == 1:
        return parts[0]
    offsets = np.cumsum([0, *(len(part.hand) for part in parts)])
    parts = [part._replace(first=part.first + offset) for part, offset in zip(parts, offsets)]
    return Paths(*map(np.concatenate, zip(*parts)))


def with_ways(ways: Array) -> Array:
    """The states that have any `ways[state, start]`. einsum sums short rows fastest."""
    return np.einsum("su->s", ways).nonzero()[0]


class _Actions:
    """The policies of some lines. Most lines share one, which is then stored once."""

    def __init__(self, policies: Policies, lines: Array, bets: int) -> None:
        each = [policies(*divmod(line, bets)) for line in lines.tolist()]
        shared = {id(policy): policy for policy in each}
        self._rows = np.concatenate(list(shared.values()))
        self._hits = (self._rows == HIT).reshape(len(shared), *each[0].shape)
        self._first_row = len(each[0]) * np.array([list(shared).index(id(p)) for p in each])

    def any_hit(self, hands: slice) -> bool:
        return bool(np.count_nonzero(self._hits[:, hands]))

    def of(self, hand: Array, line: Array) -> Array:
        """[state, start]"""
        return self._rows.take(self._first_row[line] + hand, 0)
