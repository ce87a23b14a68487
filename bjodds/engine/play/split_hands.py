"""The hands that a split leads to, each with a weight that stands for all the others."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from bjodds.engine.chances.measures import Measure, OtherHands
from bjodds.engine.play.paths import Endings, Held, Paths, walk, with_suits
from bjodds.engine.play.patterns import Role, other_hands, other_terms
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array


class AllDead(NamedTuple):
    """Weights of the rounds in which a split's hands all die and the dealer has a natural."""

    chance: Any = 0
    lost: Any = 0  # That, times the units that the hands lose.
    bound: Any = 0  # The most that the rounds left out can add to `chance`.


class SplitHands:
    """The hands that some splits lead to."""

    def __init__(
        self,
        table: Table,
        pairs: Array,
        wanted: Array,
        policy: Callable[[int, int], Array],
        measure: Measure | None = None,
    ) -> None:
        """`pairs` are hands, to be split where `wanted[pair, start]` and played by `policy(card,
        bet)`. A `measure` leaves out hands for which its shoe has too few pair cards.
        """
        self.table, self.pairs, self.wanted = table, pairs, wanted
        self.cards: list[int] = table.lattice.pair[pairs].tolist()
        self.roles = [
            Role(card, paired, free)
            for card in self.cards
            for free in ((False, True) if table.splits_free(card) else (None,))
            for paired in (False, True)
        ]
        self.pair_of = np.array([self.cards.index(role.pair) for role in self.roles])  # [role]
        self.bets = np.array([table.split_bet(r.pair, free=bool(r.free)) for r in self.roles])
        terms = [  # The leading 0 takes the pair's other card out of the shoe.
            (role.pair, (0, *other_terms(table.most_hands(role.pair), (role,))))
            for role in self.roles
        ]
        self.weighed_as = np.array(list(map(terms.index, terms)))  # [role]: the first like it.
        role, hand = self._second_cards()
        self._others = other_hands(terms, role)
        dealt = np.count_nonzero(self._others.terms, axis=1)[role] > 0
        if measure:
            dealt &= measure.has_room(table.lattice.hands, hand, self._others)
        held = Held(hand, self.bets[role], role, wanted[self.pair_of[role]].astype(np.intp))
        self.paths = self.walk(policy, with_suits(table, held.some(dealt)))

    def _second_cards(self) -> tuple[Array, Array]:
        """Each role, with each two-card hand that it can begin with."""
        lattice = self.table.lattice
        alone = [lattice.index((card,)) for card in self.cards]
        hands = lattice.after[alone][self.pair_of]  # [role, second card]
        paired = np.array([role.paired for role in self.roles])
        role, card = np.nonzero((hands == self.pairs[self.pair_of, None]) == paired[:, None])
        return role, hands[role, card]

    def walk(self, policy: Callable[[int, int], Array], held: Held) -> Paths:
        """The policy is not kept: it belongs to the solution, and a cycle would hold its arrays."""
        return walk(self.table, lambda role, bet: policy(self.roles[role].pair, bet), held)

    @cached_property
    def endings(self) -> Endings:
        return self.paths.endings(self.table)

    def others(self, role: Array) -> OtherHands:
        """For rows in these roles."""
        return self._others._replace(role=role)
