"""A game solved at a few counts of one depth, and read between them.

A value goes mostly by the density: the unseen cards' mean step. The depth's own effect is found by
comparing with the full shoe.
"""

import copy
import math
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bjodds.engine.chances.coins import Tags
from bjodds.engine.chances.counted import CountedMeasure
from bjodds.engine.counts.long_hands import RoughDeal
from bjodds.engine.counts.stored import Stored
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.strategies import COMPOSITION, Strategy
from bjodds.engine.tables.table import Table
from bjodds.support import progress
from bjodds.support.arrays import Array, quotient

_SOLVED = np.array([0.1, 0.22, 0.38, 0.62, 1])  # Each way from the middle, of the furthest.
_FURTHEST = 25  # As a true count, for tags of about one.
_MOST_DEVIATIONS = 9
_SEARCHED = 10  # The true counts each way that indices are sought in, times the largest step.
_DENSITIES = 521
_DEEPEST_SHARE = -3
_LARGEST_FACTOR = 20  # Beyond it, a hand can hardly be dealt, and its chance is noise.
_NEIGHBOURS = 4  # Values are read from a cubic through so many solved counts.
_OUTER_SHARE = 0.25  # Of the error, which is left once the inner two are adjacent.


class AtDepth(NamedTuple):
    """A hand's chance goes by the density before it, and its value by the density after it."""

    factor: Array  # [state]: for a weight that is read at the density after.
    depth_effect: Array  # [solution]: what the full shoe adds to such a weight.


def rough_solution(
    table: Table,
    tags: Tags,
    unseen: int,
    steps: int,
    strategy: Strategy,
    to_split: Array | None = None,
) -> Solution | None:
    """Before the deal, to five or six digits. None if the count cannot come about."""
    measure = rough_measure(tags, unseen, steps)
    if not measure.likelihood:
        return None
    return Solution(RoughDeal(table, measure), strategy, to_split=to_split)


def rough_measure(tags: Tags, unseen: int, steps: int) -> CountedMeasure:
    return CountedMeasure(
        tags.shoe, tuple(tags.steps), unseen, steps, red_only=tags.red_only, rough=True
    )


def _sums_to_solve(tags: Tags, cards: int) -> list[int]:
    """Sums of so many unseen cards' steps: close together in the middle, where most indices lie."""
    size, deck = tags.shoe.size, sum(tags.shoe.deck)
    middle, (lowest, highest) = tags.mean * cards, tags.sum_range(cards)
    deviation = math.sqrt(tags.variance * cards * (size - cards) / size)
    reach = math.sqrt(tags.variance) * (_FURTHEST * cards / deck + 4)
    reach = min(reach, _MOST_DEVIATIONS * deviation)
    below, above = min(reach, 0.9 * (middle - lowest)), min(reach, 0.9 * (highest - middle))
    wanted = middle + np.concatenate([-below * _SOLVED, [0], above * _SOLVED])
    return sorted({tags.nearest_sum(cards, steps) for steps in wanted.tolist()})


def _cubic(known: Array, wanted: Array) -> tuple[Array, Array]:
    """[neighbour, wanted]: places in `known`, and their shares in Lagrange's polynomial."""
    count = min(_NEIGHBOURS, len(known))
    wanted = np.minimum(np.maximum(wanted, known[0]), known[-1])
    first = np.minimum(np.maximum(known.searchsorted(wanted) - count // 2, 0), len(known) - count)
    near = first + np.arange(count)[:, None]
    own = known.astype(float).take(near)
    shares = np.ones(own.shape)
    for offset in range(1, count):
        other = own[np.arange(count) - offset]
        shares *= (wanted - other) / (own - other)
    return near, shares


class Sweep:
    """`solutions` are in order of their sums of steps, and then comes that of the full shoe."""

    def __init__(
        self, full: Solution, tags: Tags, unseen: int, pairs: Collection[int] | None = None
    ) -> None:
        """`unseen` cards remain after the player's two and those that the dealer shows.

        Splits take most of the work. If `pairs` are given, only theirs are valued.
        """
        table, self.tags = full.table, tags
        self.before_deal = cards = unseen + 2 + table.declaration.face_up
        size, deck = tags.shoe.size, sum(tags.shoe.deck)
        to_split = None
        if pairs is not None:
            to_split = np.isin(table.lattice.pair[table.pairs], list(pairs))[:, None]

        def solved_at(steps: int) -> Stored | None:
            """The whole solution is large, and is freed before the next is made."""
            solution = rough_solution(table, tags, cards, steps, COMPOSITION, to_split)
            return Stored(solution) if solution else None

        sums = progress.track(_sums_to_solve(tags, cards), "Counts")
        solved = {steps: solution for steps in sums if (solution := solved_at(steps))}
        self._sums = np.array(list(solved))
        self.solutions = [*solved.values(), Stored(full)]
        self.states = [*((cards, steps) for steps in solved), (size, tags.total)]
        self._log_likelihoods = np.log([each.likelihood for each in self.solutions])
        # From the lowest count to the highest.
        dealt = (cards - unseen) * abs(tags.values).max()
        ends = self._sums[-1] + dealt, self._sums[0] - dealt
        self.densities = np.linspace(*ends, _DENSITIES) / unseen
        self.searched = abs(self.densities - tags.mean) <= _SEARCHED * abs(tags.steps).max() / deck
        self._between: dict[tuple[int, int], Array] = {}
        self._readings: dict[tuple[int, int], Array] = {}

    def nearest(self, densities: Array) -> Array:
        """Their places in `densities`."""
        first, last = self.densities[[0, -1]]
        place = (densities - first) * ((_DENSITIES - 1) / (last - first))
        return np.rint(place).astype(int).clip(0, _DENSITIES - 1)

    def gap(self, density: float, cards: int, steps: int) -> tuple[float, int]:
        """For hands that show these: how far this density is from a solved count, as a true count
        for tags of about one, and the sum to solve next. It is 0 if the cubic has no gaps.
        """
        tags, left, sums = self.tags, self.before_deal - cards, self._sums.tolist()
        before = density * left + steps
        below = sums[0] + (before - sums[0]) // tags.spacing * tags.spacing
        near = (int(below) + place * tags.spacing for place in range(-1, _NEIGHBOURS - 1))
        unsolved = [s for s in near if sums[0] < s < sums[-1] and s not in sums]
        if not unsolved:
            return 0, 0
        nearest = min(unsolved, key=lambda s: abs(s - before))
        distance = min(abs(s - before) for s in sums) / left * sum(tags.shoe.deck)
        share = 1 if abs(nearest - before) < tags.spacing else _OUTER_SHARE
        return share * distance / math.sqrt(tags.variance), nearest

    def with_count(self, steps: int, likelihood: float) -> tuple[int, "Sweep"]:
        """Its place, and a sweep that reads weights which have one more count there."""
        at, finer = int(self._sums.searchsorted(steps)), copy.copy(self)
        finer._sums = np.insert(self._sums, at, steps)
        finer._log_likelihoods = np.insert(self._log_likelihoods, at, math.log(likelihood))
        finer._between, finer._readings = {}, {}
        finer.solutions, finer.states = [], []  # They lack that count.
        return at, finer

    def between(self, cards: int, steps: int) -> Array:
        """[solution, density]: reads a weight at the density that is left once these are seen."""
        if (cards, steps) not in self._between:
            weights = np.zeros((len(self._sums) + 1, _DENSITIES))  # The full shoe has none.
            near, shares = _cubic(self._sums, self._before(cards, steps))
            weights[near, np.arange(_DENSITIES)] = shares
            self._between[cards, steps] = weights
        return self._between[cards, steps]

    def at_any_depth(
        self, shift: tuple[int, int], chance: Array, before: Array, after: Array, depth: Array
    ) -> AtDepth:
        """For hands that show so many cards and steps, and have `chance[solution]`.

        Each state has its places in `densities` `before` and `after` them, and a `depth_share`.
        """
        tags, between = self.tags, self.between(*shift)
        as_dealt, as_read = chance @ self.between(0, 0), chance @ between
        densities = np.array([tags.mean, (tags.total - shift[1]) / (tags.shoe.size - shift[0])])
        full_before, full_after = self.nearest(densities)
        in_full_shoe = chance[-1] / as_dealt[full_before] if as_dealt[full_before] > 0 else 1
        factor = quotient(as_dealt[before], as_read[after]) * in_full_shoe**depth
        effect = -between[:, full_after]
        effect[-1] = quotient(as_read[full_after], chance[-1])
        return AtDepth(factor.clip(0, _LARGEST_FACTOR), effect)

    def depth_share(self, unseen: Array) -> Array:
        """How much of the full shoe's effect a depth has, which goes by one over the unseen."""
        whole = 1 / self.tags.shoe.size - 1 / self.before_deal
        return ((1 / unseen - 1 / self.before_deal) / (whole or np.inf)).clip(_DEEPEST_SHARE)

    def reading(self, cards: int, steps: int) -> Array:
        """[solution, searched density]: as `between`, times the chance of the count it reads."""
        if (cards, steps) not in self._readings:
            weights = self.between(cards, steps) * self._likelihood(cards, steps)
            self._readings[cards, steps] = weights[:, self.searched] / self._total_likelihood
        return self._readings[cards, steps]

    def round_at_each_count(self) -> tuple[Array, Array]:
        """[searched density]: a round's value with the best play, and the count's chance."""
        return (self._edges @ self.between(0, 0))[self.searched], self.reading(0, 0).sum(axis=0)

    @cached_property
    def _edges(self) -> Array:
        return np.array([each.played(COMPOSITION).gains.sum() for each in self.solutions])

    @cached_property
    def _total_likelihood(self) -> float:
        return float(self._likelihood(0, 0).sum())

    def _likelihood(self, cards: int, steps: int) -> Array:
        before, half = self._before(cards, steps), self.tags.spacing / 2
        possible = (before >= self._sums[0] - half) & (before <= self._sums[-1] + half)
        chance = np.exp(self._log_likelihoods @ self.between(cards, steps))
        return chance * possible * max(self.before_deal - cards, 1)

    def _before(self, cards: int, steps: int) -> Array:
        return self.densities * (self.before_deal - cards) + steps
