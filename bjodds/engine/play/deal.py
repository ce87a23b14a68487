"""One shoe at one table: all that can be known of a hand before any decision is made.

Values here are weights: a result times the chance of one order of the hand's cards. So hands are
pooled by adding, and nothing is divided until the end.
"""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np

from bjodds.engine.chances.measures import Measure, OtherHands
from bjodds.engine.chances.memory import Memory
from bjodds.engine.chances.showdown import Showdown, chances_in
from bjodds.engine.chances.tallies import tallies_for
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array

_MANY = 500  # Hands, for which it pays to pick out the few that an amount is for.


class Stakes:
    """Turns the kernel's `chances[sum, hand, start]` into money.

    A hand's value is counted as what it gets back: its result, less that of a bust with the same
    bet. A bust is then worth 0, so the many hands that are bust need not be listed.
    """

    def __init__(self, table: Table, measure: Measure, chances: Array) -> None:
        self.table, self.chances, self._rounding = table, chances, measure.rounding
        self._amounts, parts = table.settlement.amounts(measure.exact)
        self._in_bets = partial(measure.divided, whole_number=parts)
        self._naturals = range(1, 1 + len(table.settlement.naturals))  # Their sums.
        self._standing: dict[int, Array] = {}

    @property
    def dealt(self) -> Array:
        """[hand, start]: the weight of one order of its cards and the dealer's."""
        return self.chances[0]

    @cached_property
    def natural(self) -> Array:
        """[hand, start]: the same, with a dealer's natural."""
        first, *others = (self.chances[kind] for kind in self._naturals)
        return sum(others, first)

    def standing(self, bet: int) -> Array:
        """[hand, start]"""
        if bet not in self._standing:
            payoffs, mixed = self.table.stand[bet], self.table.bets.mixed(bet)
            if bet == mixed:
                self._standing[bet] = self.back(payoffs, bet)
            else:  # Suits change the pay of only a few hands.
                few = np.flatnonzero(payoffs != self.table.stand[mixed])
                self._standing[bet] = self.standing(mixed).copy()
                self._standing[bet][few] = self.back(payoffs[few], bet, few)
        return self._standing[bet]

    def back(self, payoff: Array | int, bet: int, hands: Array | slice = slice(None)) -> Array:
        """[hand, start]: for `payoff`, or `payoff[hand]`, in place of a bust with this bet."""
        return self.net(payoff, hands, self.table.settlement.bust[bet])

    def net(self, payoff: Array | int, hands: Array | slice, instead_of: Array | int = 0) -> Array:
        """[hand, start]: the result of one payoff less that of another."""
        value: Any = None
        for amount, chance in zip(self._less(payoff, instead_of), self._apart):
            if not (paid := np.count_nonzero(amount)):
                continue
            if value is None:
                value = amount[:, None] * rows_of(chance, hands)
            elif 8 * paid < len(amount) - _MANY:
                few = amount.nonzero()[0]
                value[few] += amount[few, None] * chance[np.arange(len(chance))[hands][few]]
            else:
                value += amount[:, None] * rows_of(chance, hands)
        return np.zeros_like(self.dealt[hands]) if value is None else self._in_bets(value)

    def against_natural(self, payoff: Array | int, hands: Array, instead_of: int = 0) -> Array:
        """[hand, start]: the part of `net` that comes from the dealer's natural."""
        amounts = self._less(payoff, instead_of)
        first, *others = (
            amounts[kind][:, None] * self.chances[kind].take(hands, 0) for kind in self._naturals
        )
        return self._in_bets(sum(others, first))

    @cached_property
    def _apart(self) -> list[Array]:
        """The sums, with naturals taken out of the first. Most payoffs then need none of theirs."""
        return [self.dealt - self.natural, *self.chances[1:]]

    @cached_property
    def margin(self) -> Array:
        """[hand, start]: closer values are a tie."""
        return self.dealt * self._rounding

    def condition(self, hands: Array, no_natural: Array) -> Array:
        """[hand, start]: the weight of the deal; where marked, of the deal with `no_natural`."""
        dealt = self.dealt.take(hands, 0)
        given = dealt - no_natural * self.natural.take(hands, 0)
        return given * (given > dealt * self._rounding)

    def _less(self, payoff: Array | int, instead_of: Array | int) -> Array:
        """[sum, hand or 1]"""
        own, other = (self._amounts.take(each, 1) for each in (payoff, instead_of))
        return own.reshape(len(own), -1) - other.reshape(len(own), -1)


def rows_of(array: Array, rows: Array | slice) -> Array:
    return array[rows] if isinstance(rows, slice) else array.take(rows, 0)


class Deal:
    def __init__(
        self,
        table: Table,
        measure: Measure,
        stack: Sequence[Measure] = (),
        *,
        like: "Deal | None" = None,
    ) -> None:
        """With a `stack` of shoes, the table has the dealer's starts once for each.

        If the hands meet the dealer as they do in the deal `like`, its results are used again.
        """
        self.table, self.measure = table, measure
        self.lattice, self.settlement = table.lattice, table.settlement
        self._tallies = tallies_for(self.settlement.dealer, self.settlement.classes)
        self._one_gone: dict[int, Stakes] = {}
        self._memory: Memory | None = None
        if like and self._meets_the_dealer_as(like):
            self.showdowns: list[Showdown] = like.showdowns
            self.unsplit: Stakes = Stakes(table, measure, like.unsplit.chances)
            self._memory = like._memory
            return
        dealer = table.dealer._replace(
            starts=table.starts[: len(table.starts) // (len(stack) or 1)]
        )
        self.showdowns = [
            Showdown(each, self.lattice.hands, dealer, sum_busts=True)
            for each in stack or [measure]
        ]
        self.unsplit = self.stakes(np.arange(len(self.lattice)))

    def _meets_the_dealer_as(self, other: "Deal") -> bool:
        return (
            self.measure.is_same(other.measure)
            and self.lattice is other.lattice
            and self.table.dealer == other.table.dealer
            and self.settlement.classes == other.settlement.classes
            and np.array_equal(self.table.classes_of, other.table.classes_of)
        )

    def remember_splits(self) -> None:
        """From now on, a split hand meets the dealer only once."""
        self._memory = self._memory or Memory.empty(len(self.lattice))

    def forget_splits(self) -> None:
        """Frees what was remembered."""
        self._memory = None

    def stakes(
        self, hand: Array, others: OtherHands | None = None, wanted: Array | None = None
    ) -> Stakes:
        """For `hand[row]`. It meets the dealer only for the starts `wanted[row, start]`."""
        if (memory := self._memory) and others and wanted is not None:
            chances, self._memory = memory.recall(self._chances, hand, others, wanted)
        else:
            chances = self._chances(hand, others, wanted)
        return Stakes(self.table, self.measure, chances)

    def _chances(self, hand: Array, others: OtherHands | None, wanted: Array | None) -> Array:
        classes = self.table.classes_of[hand]
        return chances_in(self.showdowns, hand, self._tallies, classes, others, wanted)

    def one_gone(self, pair: int) -> Stakes:
        """For every hand that holds this card, once one more of its rank is gone."""
        if pair not in self._one_gone:
            hands = np.flatnonzero(self.lattice.cards[:, pair - 1])
            gone = OtherHands(np.array([pair - 1]), np.array([[0, 1]]), np.zeros_like(hands))
            chances = np.zeros_like(self.unsplit.chances)
            chances[:, hands] = self.stakes(hands, gone).chances
            self._one_gone[pair] = Stakes(self.table, self.measure, chances)
        return self._one_gone[pair]

    def played_out(self, hands: Array) -> Array:
        """[hand, start]: whether there is any round in which the hand's play can matter."""
        return self.unsplit.condition(hands, self.table.natural_ends_round) > 0

    def without_suit_scale(self, weights: Any) -> Any:
        """For weights that were multiplied by the ways of some paths."""
        per_way = self.table.suits.per_way
        return weights if per_way == 1 else weights * self.measure.number(per_way)

    def chance(self, weight: Any) -> Any:
        return self.measure.ratio(weight, self.measure.scale)
