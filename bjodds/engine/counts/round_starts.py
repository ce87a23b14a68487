"""At which depths and counts rounds start. This is the cut card's effect.

High cards make short rounds, so more rounds start after them. The chance that some round starts at
a depth, given the count there, hardly depends on the size of the shoe. So it is found for cards
that are drawn with replacement, by following the rounds' numbers of cards and sums of steps.
"""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bjodds.engine.chances.coins import Tags
from bjodds.engine.counts.depths import States
from bjodds.engine.counts.round_cards import RoundCards, longest_round
from bjodds.engine.play.strategies import Plan
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array
from bjodds.support.tolerances import RAREST_COUNT, RAREST_START

_TILT = 0.01  # The most by which a rank is made likelier, to find a derivative.
_SHORTEST_ROUND = 4


class Seating(NamedTuple):
    """Who is dealt to. The other players follow the first plan."""

    others: int
    plans: Sequence[Plan]
    seats: Sequence[tuple[int, int]]  # Each way for the counter to play: hands, and a plan.
    # From the unseen cards and their steps to [way, ...]: its share of the rounds that start so.
    shares: Callable[[Array, Array], Array]
    # For a counter who comes and goes: whether each way follows a round in a seat, and is one.
    # Its share is then of the rounds that follow such a round. By default the counter is seated.
    turns: Sequence[tuple[bool, bool]] = ()
    seated_at_shuffle: bool = True


class RoundStarts:
    """In the tilted shoe each rank is likelier in proportion to its effect of `removal`. That shows
    what the cards dealt before a round have done to its value, beyond what their count says.
    """

    def __init__(
        self, table: Table, tags: Tags, seating: Seating, removal: Array, depths: int
    ) -> None:
        self._tags, self._depths, self._shares = tags, depths, seating.shares
        self._turns = np.array(seating.turns or [(True, True)] * len(seating.seats), int)
        self._seated_at_shuffle = int(seating.seated_at_shuffle)
        self._points = 2 * int(7 * math.sqrt(tags.variance * depths) + 8 * abs(tags.values).max())
        self._tilt = _TILT / (abs(removal).max() or 1)
        hands = seating.others + max(hands for hands, _ in seating.seats)
        # One round's sums of steps span far less than a shoe's, so a shorter grid holds them.
        lowest, highest = (longest_round(hands) * end(0, *tags.values) for end in (min, max))
        sums = np.arange(lowest, highest + 1)[: self._points]
        # Several hands make few, long rounds, so a small error in their length can add or lose one.
        cards = RoundCards(
            table, tags, seating.plans, self._tilt * removal, len(sums), rarer_pairs=hands > 1
        )
        self._card = self._on_the_whole_grid(cards.card, sums)
        self._rounds = self._on_the_whole_grid(cards.rounds(seating.others, seating.seats), sums)

    def _on_the_whole_grid(self, spectrum: Array, sums: Array) -> Array:
        """From a grid that holds only these sums."""
        by_sum = np.zeros((*spectrum.shape[:-1], self._points))
        by_sum[..., sums % self._points] = np.fft.irfft(spectrum, len(sums))[..., sums % len(sums)]
        return np.fft.rfft(by_sum)

    def with_cut_card(self, states: States, seated: bool = True) -> tuple[Array, Array]:
        """[state]: the chance that a round starts there, and what that adds to its mean.

        Only the rounds count that follow one in which the counter was `seated`, or was not.
        """
        tags, points = self._tags, self._points
        starts = self._starts_by_count[int(seated)]
        anyhow = self._card[:, 0, 1:2] ** np.arange(self._depths)[:, None]
        at = tags.shoe.size - states.unseen, (tags.total - states.steps) % points
        started, possible = (np.fft.irfft(part, points)[:, *at] for part in (starts, anyhow))
        plain, tilted = started / possible.clip(RAREST_COUNT**2)
        can_start = (plain > RAREST_START) & (tilted > 0)
        change = np.divide(tilted, plain, out=np.ones(len(plain)), where=can_start) - 1
        return plain * can_start, change / self._tilt

    def without_cut_card(self, states: States) -> Array:
        """[state]: the same chance, were the cards to make no difference to a round's length."""
        shares, depth = self._shares(*states[:2]), self._tags.shoe.size - states.unseen
        cards = self._rounds[:, 0, :, 0].real @ np.arange(self._rounds.shape[2]) @ shares
        if depth.max() >= self._depths:  # So many rounds start evenly.
            return cards[0] / cards
        as_at_first = shares[:, :1, None].repeat(self._depths, axis=1)
        chance = self._starts(as_at_first)[1, 0, depth, 0].real
        return np.where(chance > RAREST_START, chance, 0) * cards[0] / cards

    @cached_property
    def _starts_by_count(self) -> Array:
        tags, points, depths = self._tags, self._points, np.arange(self._depths)[:, None]
        lowest = np.rint(depths * tags.mean).astype(int) - points // 2
        dealt = lowest + (np.arange(points) - lowest) % points  # [depth, place in the grid]
        unseen = np.broadcast_to(tags.shoe.size - depths, dealt.shape)
        return self._starts(self._shares(unseen, tags.total - dealt))

    def _starts(self, shares: Array) -> Array:
        """[seated before, plain or tilted, depth, frequency]: a spectrum of the cards that are gone
        when a round starts, from `shares[way, depth, sum]`.
        """
        rounds, longest = self._rounds[:, :, _SHORTEST_ROUND:], self._rounds.shape[2]
        before, after = self._turns.T
        leading_to = {seated: np.flatnonzero(after == seated) for seated in set(after.tolist())}
        # [plain or tilted, frequency, way, cards]
        of_ways = {at: rounds[ways].transpose(1, 3, 0, 2).copy() for at, ways in leading_to.items()}
        starts = np.zeros((2, 2, self._depths + longest, rounds.shape[-1]), complex)
        starts[self._seated_at_shuffle, :, 0] = 1
        # No round leads from one of these neighbouring depths to another, so they go together.
        for first in range(0, self._depths, _SHORTEST_ROUND):
            depths = slice(first, min(first + _SHORTEST_ROUND, self._depths))
            by_sum = np.fft.irfft(starts[:, :, depths])[before] * shares[:, None, depths]
            by_way = np.fft.rfft(by_sum).transpose(1, 3, 2, 0)  # [..., frequency, depth, way]
            for seated, ways in leading_to.items():
                ends = (by_way.take(ways, 3) @ of_ways[seated]).transpose(2, 0, 3, 1)
                for depth, own in enumerate(ends, start=first):
                    starts[seated, :, depth + _SHORTEST_ROUND : depth + longest] += own
        return starts[:, :, : self._depths]
