"""Sums over any two hands of one split, which share the dealer and the shoe."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from bjodds.engine.chances.measures import Measure, OtherHands
from bjodds.engine.hands.dealer import Dealer
from bjodds.engine.hands.multisets import distinct, distinct_small
from bjodds.engine.hands.outcomes import BUST, FIRST_TOTAL, LATE_NATURAL, NATURAL
from bjodds.engine.play.patterns import Role, other_hands, other_terms
from bjodds.engine.play.split_hands import SplitHands
from bjodds.engine.results.line_weights import weights_by_lines
from bjodds.engine.tables.settlement import NOTHING, SPLITTING, Settlement
from bjodds.engine.terms.endings import Terms
from bjodds.engine.terms.merged import in_whole_units, whole_type
from bjodds.engine.terms.weights import weights_of
from bjodds.support import progress
from bjodds.support.arrays import Array

_ALL_ROUNDS, _NO_RESPLIT = _ROUNDS = range(2)


class _Split(NamedTuple):
    """The hands of one split against one start.

    A line is a role with a change, in which one payoff is paid in place of another.
    """

    dealer: Dealer
    keys: Array  # [hand]
    ways: Array  # [line, hand]
    paid: Array  # [line]: a place among the payoffs of split hands.
    replaced: Array  # [line]
    others: OtherHands  # Its `role` is by [rounds, line, line].
    share: Fraction  # What the product of two hands' ways is to be multiplied by.


class TwoHands:
    """Weights, summed over ordered pairs of hands."""

    def __init__(self, measure: Measure, splits: SplitHands, one_hand: list[Terms]) -> None:
        self.products: Any = 0  # Of the two hands' results, in all rounds.
        self.results: Counter[Fraction] = Counter()  # Of the rounds that have no third hand.
        self._measure, settlement = measure, splits.table.settlement
        payoffs = distinct(np.concatenate([[NOTHING], *(terms.payoff for terms in one_hand)]))[0]
        played = np.arange(splits.table.dealer.outcomes) != NATURAL
        results = measure.cast(settlement.results[payoffs] * played)
        self._product = results[:, None] * results  # [payoff, payoff, outcome]
        # [payoff, outcome]: the dealer's totals that it does not tell from a bust.
        self._like_a_bust = results == results[:, [BUST]]
        self._like_a_bust[:, :FIRST_TOTAL] = False
        self._totals, self._total = _totals(settlement, payoffs)
        each = [split for terms in one_hand for split in _by_pair_and_start(splits, terms, payoffs)]
        add = self._add_by_grid if measure.ranks_pool and not measure.exact else self._add_by_terms
        for split in progress.track(each, "Splits"):
            add(split)

    def _add_by_grid(self, split: _Split) -> None:
        """The quick way, which needs floats and a shoe with no count."""
        changes = np.eye(len(self._product))
        changes = changes[split.paid] - changes[split.replaced]  # [line, payoff]
        like_a_bust = (self._like_a_bust[split.paid] & self._like_a_bust[split.replaced]).T
        # [rounds, outcome, payoff, payoff], and then with the outcome last.
        weights = changes.T @ _weights_by_rounds(self._measure, split, like_a_bust) @ changes
        weights = np.moveaxis(weights, 1, -1) * float(split.share)
        self.products += np.vdot(weights[_ALL_ROUNDS], self._product)
        counted = self._total >= 0
        by_total = np.bincount(self._total[counted], weights[_NO_RESPLIT][counted])
        self._add_results(by_total.tolist())

    def _add_by_terms(self, split: _Split) -> None:
        def by_lines(function: Array, rounds: int) -> Array:
            """From [payoff, payoff, outcome] to [rounds and line and line, outcome]."""
            function = function[split.paid] - function[split.replaced]
            function = function[:, split.paid] - function[:, split.replaced]
            by_rounds = np.stack([function * int(each == rounds) for each in _ROUNDS])
            return by_rounds.reshape(-1, function.shape[-1])

        # The commonest total is what the others leave of all the rounds, which are quick to sum.
        tests = [self._total == place for place in range(len(self._totals))]
        commonest = int(np.argmax([test.sum() for test in tests]))
        tests[commonest] = self._total >= 0
        functions = [by_lines(self._product, _ALL_ROUNDS)]
        functions += [by_lines(test.astype(np.int8), _NO_RESPLIT) for test in tests]
        terms = _pair_terms(split, exact=self._measure.exact)
        products, *by_total = weights_of(self._measure, split.dealer, [terms], functions)
        by_total[commonest] -= sum(by_total) - by_total[commonest]
        self.products += products
        self._add_results(by_total)

    def _add_results(self, by_total: list[Any]) -> None:
        half = self._measure.number(Fraction(1, 2))  # A round's two hands are met in both orders.
        self.results.update({total: half * weight for total, weight in zip(self._totals, by_total)})


def _totals(settlement: Settlement, payoffs: Array) -> tuple[list[Fraction], Array]:
    """The results of rounds of two hands, and their places [payoff, payoff, outcome] or -1."""
    results, unit = in_whole_units(settlement.results[np.append(payoffs, SPLITTING)])
    hands, splitting = results[:-1], results[-1]
    totals, dead = hands[:, None] + hands + splitting, settlement.dead[payoffs]
    totals[dead[:, None] & dead, LATE_NATURAL] += settlement.all_dead_refund * unit
    counted = np.ones(totals.shape, bool)
    counted[NOTHING] = counted[:, NOTHING] = counted[..., NATURAL] = False
    places = np.full(totals.shape, -1)
    kinds, places[counted] = distinct(totals[counted])
    return [Fraction(int(total), unit) for total in kinds], places


def _by_pair_and_start(splits: SplitHands, one_hand: Terms, payoffs: Array) -> Iterator[_Split]:
    """From the terms of any one hand, whose payoffs are all among `payoffs`."""
    assert one_hand.others
    table, roles = splits.table, one_hand.others.role
    one_hand = one_hand._replace(payoff=payoffs.searchsorted(one_hand.payoff))
    groups, group = distinct_small(splits.pair_of[roles] * len(table.starts) + one_hand.start)
    for number in range(len(groups)):
        terms, replaced = _as_changes(one_hand.some(np.flatnonzero(group == number)))
        assert terms.others
        used, hand = distinct_small(terms.hand)
        shape = len(splits.roles), len(payoffs), len(payoffs)
        lines, line = distinct(
            np.ravel_multi_index((terms.others.role, terms.payoff, replaced), shape)
        )
        role, paid, replaced = np.unravel_index(lines, shape)
        ways = np.zeros((len(lines), len(used)), np.int64)
        ways[line, hand] = terms.ways
        yield _Split(
            table.dealer._replace(starts=(table.starts[terms.start[0]],)),
            terms.keys[used],
            ways,
            paid,
            replaced,
            _rest_of_the_split(splits, role),
            terms.share * table.suits.per_way,
        )


def _as_changes(terms: Terms) -> tuple[Terms, Array]:
    """Fewer terms with the same sum, and the payoff that each replaces.

    A hand that stands has one term for standing, and one that takes back its bust. As a change
    from the bust to standing, they are one.
    """
    assert terms.others
    held = terms.others.role * len(terms.keys) + terms.hand
    order = np.lexsort((terms.ways, held))  # A hand's first term is the one most taken back.
    terms, is_first = terms.some(order), np.diff(held[order], prepend=-1) != 0
    firsts = np.flatnonzero(is_first)
    replaced, ways = terms.payoff[firsts][is_first.cumsum() - 1], terms.ways.copy()
    replaced[firsts], ways[firsts] = NOTHING, np.add.reduceat(ways, firsts)
    return terms._replace(ways=ways).some(ways != 0), replaced[ways != 0]


def _rest_of_the_split(splits: SplitHands, role_of_line: Array) -> OtherHands:
    """By [rounds, line, line], with -1 where no such round has both those roles."""
    places, place = distinct_small(role_of_line)
    roles: list[Role] = [splits.roles[each] for each in places.tolist()]
    card = roles[0].pair
    rows = [
        other_terms(splits.table.most_hands(card), (one, other), rounds == _ALL_ROUNDS)
        for rounds in _ROUNDS
        for one in roles
        for other in roles
    ]
    kinds = [row for row in dict.fromkeys(rows) if any(row)] or rows[:1]
    kind = np.array([kinds.index(row) if any(row) else -1 for row in rows])
    by_lines = kind.reshape(len(_ROUNDS), len(roles), -1)[:, place[:, None], place]
    return other_hands([(card, row) for row in kinds], by_lines)


def _weights_by_rounds(measure: Measure, split: _Split, like_a_bust: Array) -> Array:
    """[rounds, outcome, line, line]. A pair of hands may stand for its mirror image too."""
    others = split.others
    roles, further = others.terms.shape
    mixing = np.eye(roles)
    if further < roles:  # It is less work to weigh each number of pair cards, and mix afterwards.
        mixing = others.terms
        others = others._replace(pair=others.pair[:further], terms=np.eye(further, dtype=int))
    sums = weights_by_lines(measure, split.dealer, split.keys, split.ways, like_a_bust, others)
    mixing = mixing[others.role] * (others.role >= 0)[..., None]  # [rounds, line, line, role]
    return np.einsum("oabk,rabk->roab", sums, mixing)


def _pair_terms(split: _Split, *, exact: bool) -> Terms:
    """A term's payoff is a place in [rounds, line, line]. It may stand for its mirror image too."""
    line, hand = np.nonzero(split.ways)
    ways = split.ways[line, hand]
    ways = ways.astype(whole_type(2 * abs(ways).sum(dtype=float) ** 2) if exact else float)
    one, other = np.triu_indices(len(ways))
    # A union is the same in either order, so only half of them need sorting.
    first, second = np.triu_indices(len(split.keys))
    unions, place = distinct(split.keys[first] + split.keys[second])
    union = np.empty((len(split.keys),) * 2, np.intp)
    union[first, second] = union[second, first] = place
    lines = (line[one] * len(split.ways) + line[other]).astype(np.int64)
    cells, cell = distinct(lines * len(unions) + union[hand[one], hand[other]])
    summed = np.zeros(len(cells), ways.dtype)
    np.add.at(summed, cell, ways[one] * ways[other] * np.where(one == other, 1, 2))
    lines, union = (part.astype(np.intp) for part in np.divmod(cells, len(unions)))
    roles = split.others.role.reshape(len(_ROUNDS), -1)[:, lines]  # [rounds, cell]
    rounds, cell = np.nonzero(roles >= 0)
    payoff = rounds * len(split.ways) ** 2 + lines[cell]
    others = split.others._replace(role=roles[rounds, cell])
    return Terms(
        unions, union[cell], np.zeros_like(cell), payoff, summed[cell], split.share, others
    )
