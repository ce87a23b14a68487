"""One cell, solved at further counts where that could change its index."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bjodds.charts.layout import Place
from bjodds.charts.plays import SPLIT
from bjodds.engine.counts.choices import Choices, PlannedDecisions, at_the_decision
from bjodds.engine.counts.sweep import Sweep
from bjodds.support.tolerances import INTERPOLATED_SPLIT, INTERPOLATED_VALUE


class SweptCell(NamedTuple):
    """A value bends wherever a later decision changes, which a cubic cannot follow."""

    planned: PlannedDecisions
    place: Place
    sweep: Sweep
    hands: list[Choices]

    def pooled(self) -> list[Choices]:
        """Its hands pooled by their moves, by the count once the hand is seen."""
        return at_the_decision(self.sweep, self.hands)

    def refined(self, actions: Sequence[int], density: float, lead: float) -> "SweptCell | None":
        """With one more count, unless it is sure which action is better at this density.

        `lead` is the difference of their values there, as it is now read.
        """
        hands = [each for each in self.hands if set(actions) <= set(each.legal)]
        weights = np.array([each.chance.sum() for each in hands])
        gaps = [self.sweep.gap(density, *each.shift) for each in hands]
        doubts = weights * [distance for distance, _ in gaps]
        error = INTERPOLATED_SPLIT if SPLIT in actions else INTERPOLATED_VALUE
        if abs(lead) * weights.sum() >= error * doubts.sum():
            return None
        steps = gaps[doubts.argmax()][1]
        if not (solved := self.planned.of_cell(self.place, self.sweep, steps)):
            return None
        likelihood, further = solved
        at, sweep = self.sweep.with_count(steps, likelihood)
        joined = [
            old._replace(
                net=np.insert(old.net, [at], new.net, axis=-1),
                chance=np.insert(old.chance, [at], new.chance),
            )
            for old, new in zip(self.hands, further, strict=True)
        ]
        return self._replace(sweep=sweep, hands=joined)
