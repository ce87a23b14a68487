"""One shoe at one table: all that can be known of a hand before any decision is made."""

from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from bjodds.engine import Array
from bjodds.engine.dealer import DEALT, NATURAL, dealer_of
from bjodds.engine.measures import Measure, Weights
from bjodds.engine.showdown import Showdown
from bjodds.engine.table import Table


class Standing:
    """Weights of hands that take no more cards, [hand, upcard].

    Here and in the solver, a value is what the player gets back, stake included, times the hand's
    chance. So a bust is 0, and nothing is divided until the end.
    """

    def __init__(self, table: Table, measure: Measure, hand: Array, outcomes: Array) -> None:
        returned = measure.cast(table.payoffs.returned).T.take(table.strength[hand], 1)
        self.outcomes = outcomes
        self.dealt, self.natural = outcomes[DEALT], outcomes[NATURAL]
        self.stand: Array = np.einsum("oh,ohu->hu", returned, outcomes)
        self.at_risk: Array = self.dealt + int(table.payoffs.at_risk[NATURAL]) * self.natural
        self.margin: Array = self.dealt * measure.rounding  # Closer values are a tie.


class Deal:
    def __init__(self, table: Table, measure: Measure) -> None:
        self.table, self.measure = table, measure
        self.rules, self.lattice = table.rules, table.lattice
        dealer = dealer_of(self.rules.hit_soft_17, table.upcards)
        self.showdown = Showdown(measure, self.lattice.hands, dealer)
        hands = np.arange(len(self.lattice))
        self.unsplit = Standing(table, measure, hands, self.showdown.outcomes(hands, table.lowest))
        self._after_split: dict[int, Standing] = {}

    def after_split(self, pair: int) -> Standing:
        """Every hand's weights once one more card of this rank is gone."""
        if pair not in self._after_split:
            hands = np.arange(len(self.lattice))
            holding = np.flatnonzero(self.lattice.cards[:, pair - 1])
            one_gone = Weights(np.array([pair - 1]), np.array([[0, 1]]))
            outcomes = np.zeros_like(self.unsplit.outcomes)
            outcomes[:, holding] = self.showdown.outcomes(
                holding, self.table.lowest[holding], None, np.zeros_like(holding), one_gone
            )
            self._after_split[pair] = Standing(self.table, self.measure, hands, outcomes)
        return self._after_split[pair]

    def weigh(self, coefficients: Array, hands: Array | slice) -> Array:
        """[hand, upcard]: the sum of the outcomes' weights times `coefficients[outcome]`."""
        terms = [
            self.measure.number(Fraction(coefficient)) * outcome[hands]
            for coefficient, outcome in zip(coefficients.tolist(), self.unsplit.outcomes)
            if coefficient
        ]
        total: Array = sum(terms[1:], terms[0])
        return total

    @cached_property
    def basis(self) -> Array:
        """[hand, upcard]: the chance of the event that the hand's values are conditioned on."""
        return self.basis_of(self.unsplit, slice(None))

    def basis_of(self, standing: Standing, hands: Array | slice) -> Array:
        basis = standing.dealt - np.where(self.table.peeked[hands], standing.natural, 0)
        return np.where(basis > standing.margin, basis, 0)

    def net(self, values: Array, hands: Array) -> Array:
        """The player's gain in `values[..., hand, upcard]`, within the hand's `basis`."""
        dropped = self.table.peeked[hands] & self.table.natural[hands, None]  # Naturals push.
        net: Array = values - self.basis[hands] - np.where(dropped, self.unsplit.natural[hands], 0)
        return net

    def chance(self, weight: Any) -> Any:
        return self.measure.ratio(weight, self.measure.scale)
