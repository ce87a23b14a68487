"""Counts the orders of drawing in which a fixed way of playing reaches each hand."""

from typing import NamedTuple

import numpy as np

from bjodds.engine import Array
from bjodds.engine.lattice import Lattice
from bjodds.plays import DOUBLE, HIT, STAND


class Starts(NamedTuple):
    """Where play begins. Tracks are separate games that are walked together."""

    hand: Array  # [start]
    track: Array  # [start]
    ways: Array  # [start, upcard]


class Paths(NamedTuple):
    """The states (a hand on a track) that play reaches. Counts are [state, upcard]."""

    hand: Array  # [state]
    track: Array  # [state]
    started: Array
    arrived: Array  # To make a decision here, at the start or after a hit.
    action: Array
    doubled: Array  # Ended here, with the one card of a double.

    def taking(self, action: int) -> Array:
        taken: Array = self.arrived * (self.action == action)
        return taken

    @property
    def stakes_standing(self) -> Array:
        """The bets that meet the dealer with this hand."""
        return self.taking(STAND) + 2 * self.doubled

    @property
    def stakes_placed(self) -> Array:
        """The bets that go down on this hand."""
        return self.started + self.taking(DOUBLE)


def walk(lattice: Lattice, policies: Array, policy_of: Array, starts: Starts) -> Paths:
    """Follows `policies[policy_of[track], hand, upcard]` from the starts."""
    tracks, upcards = len(policy_of), policies.shape[2]
    hitting = _Frontier(len(lattice), tracks, upcards)
    start_states = starts.hand * tracks + starts.track
    hitting.add(start_states, starts.ways)
    doubles = []
    for total, level in lattice.levels.items():
        states = hitting.reached(level)
        if total == 21 or not len(states):
            continue
        hand, track = np.divmod(states, tracks)
        ways, action = hitting.ways(states), policies[policy_of[track], hand]
        drawn = lattice.draws[total].T[hand - level.start] * tracks + track[:, None]
        hits, doubled = ways * (action == HIT), ways * (action == DOUBLE)
        moving = hits.any(axis=1)
        hitting.add(drawn[moving], hits[moving, None])
        if doubled.any():
            moving = doubled.any(axis=1)
            doubles.append((drawn[moving], doubled[moving, None]))
            hitting.add(drawn[moving], 0)
    states = hitting.reached(slice(0, len(lattice)))
    hand, track = np.divmod(states, tracks)
    arrived = hitting.ways(states)
    started, doubled = np.zeros_like(arrived), np.zeros_like(arrived)
    started[states.searchsorted(start_states)] = starts.ways
    for drawn, ways in doubles:
        doubled[states.searchsorted(drawn)] += ways
    return Paths(hand, track, started, arrived, policies[policy_of[track], hand], doubled)


class _Frontier:
    """Ways of reaching each state. Few states are reached, so rows are given out on demand."""

    def __init__(self, hands: int, tracks: int, upcards: int) -> None:
        self._tracks = tracks
        self._row = np.zeros(hands * tracks, np.int32)  # 0 until the state is reached.
        self._ways = np.zeros((hands * tracks + 1, upcards), np.int32)
        self._rows_used = 1

    def add(self, states: Array, ways: Array | int) -> None:
        """The states must differ, as the draws from the hands of one total do."""
        new = states[self._row[states] == 0]
        self._row[new] = np.arange(self._rows_used, self._rows_used + len(new))
        self._rows_used += len(new)
        self._ways[self._row[states]] += ways

    def reached(self, hands: slice) -> Array:
        first = hands.start * self._tracks
        states: Array = first + self._row[first : hands.stop * self._tracks].nonzero()[0]
        return states

    def ways(self, states: Array) -> Array:
        return self._ways.take(self._row[states], 0)
