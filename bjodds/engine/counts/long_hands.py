"""Spares most split hands the kernel, where five digits are enough.

Most split hands are long and rare. So for those that have one role and one class, as a rule one
total, a single stand-in meets the dealer. Each hand keeps its own exact chance to be dealt.
"""

import math
from typing import NamedTuple

import numpy as np

from bjodds.engine.chances.inner_sum import summed
from bjodds.engine.chances.measures import OtherHands
from bjodds.engine.hands.dealer import final_sets
from bjodds.engine.hands.multisets import Multisets, distinct_small, unpack
from bjodds.engine.hands.outcomes import DEALT
from bjodds.engine.play.deal import Deal, Stakes
from bjodds.support.arrays import Array, quotient
from bjodds.support.tolerances import ROUGH_SPLIT

# If hands of four cards or more have stand-ins, a split's value errs by up to about this, over the
# unseen cards squared. That falls by the second number for each further card. Both are measured.
_ERROR_FROM_FOUR_CARDS, _RARER_BY_A_CARD = 1.8, 6
_LEAST_SHARE = 0.5  # Where fewer of the hands are long, stand-ins cost more than they save.


class StandIns(NamedTuple):
    """Some split hands in groups. A short hand is a group of its own."""

    row: Array  # [group]: its stand-in.
    group: Array  # [row]
    dealt: Array  # [row, start]: the weight of one order of its cards and the dealer's.

    @classmethod
    def of(cls, deal: Deal, hand: Array, others: OtherHands) -> "StandIns":
        lattice, classes = deal.lattice, deal.table.classes_of[hand]
        kind = np.where(_is_long(deal, hand), len(lattice) + classes, hand)
        group = distinct_small(kind * len(others.terms) + others.role)[1]
        dealt = _dealt(deal, hand, others)
        # The likeliest hand stands in, since a small shoe may lack the cards for another.
        order = np.lexsort((-dealt.sum(axis=1), group))
        return cls(order[np.flatnonzero(np.diff(group[order], prepend=-1))], group, dealt)


class RoughDeal(Deal):
    """A long split hand meets the dealer as the same cards do unsplit. To that is added what the
    split's other cards do to the chances of its stand-in.
    """

    def stakes(
        self, hand: Array, others: OtherHands | None = None, wanted: Array | None = None
    ) -> Stakes:
        if others is None or wanted is None or _is_long(self, hand).mean() < _LEAST_SHARE:
            return super().stakes(hand, others, wanted)
        row, group, dealt = StandIns.of(self, hand, others)
        wanted_by_group = np.zeros((len(row), wanted.shape[1]), bool)
        member, start = np.nonzero(wanted)
        wanted_by_group[group[member], start] = True
        split = super().stakes(hand[row], others.of_rows(row), wanted_by_group)
        # [sum, hand or group, start]: chances, given that the cards are dealt.
        unsplit = quotient(self.unsplit.chances, self.unsplit.dealt)
        effect = quotient(split.chances, split.dealt) - unsplit[:, hand[row]] * (split.dealt != 0)
        chances = unsplit.take(hand, 1)
        for own, added in zip(chances, effect):
            own += added.take(group, 0)
            own *= dealt
        return Stakes(self.table, self.measure, chances)


def _is_long(deal: Deal, hand: Array) -> Array:
    """[row]"""
    excess = _ERROR_FROM_FOUR_CARDS / deal.measure.unseen**2 / ROUGH_SPLIT
    return deal.lattice.size[hand] >= 4 + math.log(max(excess, 1), _RARER_BY_A_CARD)


def _dealt(deal: Deal, hand: Array, others: OtherHands) -> Array:
    """[row, start]. The dealer's first cards make so few sets that this needs no kernel."""
    measure, hands, dealer = deal.measure, deal.lattice.hands, deal.table.dealer
    keys, outcome, ways = final_sets(dealer)
    sets = Multisets(unpack(keys[outcome == DEALT]))
    coupling = measure.coupling(hands, hand, others, sets)
    lines = [coupling.line, *(half.place[hand] for half in hands.halves)]
    by_half = [half.products_with(sets.cards, measure.by_rank) for half in hands.halves]
    tables = [coupling.by_set(slice(None)), *by_half]
    return summed(lines, tables, ways[outcome == DEALT] / dealer.draws.scale)
