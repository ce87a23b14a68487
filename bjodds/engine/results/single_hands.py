"""Sums over the single hands of a round, which its moments and its frequencies share."""

from collections.abc import Iterable

from bjodds.engine.play.solution import Solution
from bjodds.engine.terms.endings import Played, Terms
from bjodds.engine.terms.weights import Weighed


class SingleHands:
    """The ways in which one hand of a solution ends, weighed in its shoe."""

    def __init__(self, solution: Solution) -> None:
        self.solution, self.played = solution, Played.in_shoe(solution)
        self.unsplit = self.weighed([self.played.unsplit()])
        self.split = self.weighed(self.played.split_hands())

    def weighed(self, parts: Iterable[Terms]) -> Weighed:
        return Weighed(self.solution.deal.measure, self.solution.table.dealer, parts)
