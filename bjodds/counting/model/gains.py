"""What index plays gain, when bets follow the count before the deal and plays the count after."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bjodds.cards.shoe import Shoe
from bjodds.cards.systems import System
from bjodds.charts.layout import Place
from bjodds.counting.model.counts import whole_counts
from bjodds.counting.model.seating import Seat
from bjodds.counting.model.table_model import TableModel, unseen_at
from bjodds.counting.playing.index_plays import place_of, switches
from bjodds.counting.playing.indices_result import INSURANCE, Index
from bjodds.engine.chances.coins import Tags
from bjodds.engine.counts.choices import Choices
from bjodds.engine.counts.depths import States
from bjodds.engine.counts.sweep import Sweep
from bjodds.engine.counts.switches import Switch
from bjodds.engine.hands.multisets import distinct_small
from bjodds.support.arrays import Array

_CARDS_A_HAND = 2.75  # Those of a hand that has been played. Insurance comes when each has two.
_FEWEST_UNSEEN = 4
_OFFSETS = np.arange(-5, 6)  # Of the other hands' steps, in about 0.6 of a standard deviation.


class _Span(NamedTuple):
    """The counts from `start` to before `stop`, at which some hands make one of the plays."""

    play: int
    start: float
    stop: float


def gains_by_count(
    model: TableModel,
    seat: Seat,
    states: States,
    row: Array,
    hands: Array,
    shoe: Shoe | None = None,
) -> Array:
    """[mean or square, play, row]: sums over the states, each in its `row`, times their chances.

    `hands[row]` are the counter's. The gains are those in the game's shoe, unless another is given.
    """
    system, plays = seat.betting.system, seat.plays
    sweep = model.sweep(unseen_at(model.game), frozenset(map(place_of, plays)), shoe)
    decisions = model.decisions(sweep, system, plays)
    sums = np.zeros((2, len(plays), len(hands)))
    for insurance in (False, True):
        others = _cards_seen_first(seat, hands, 2 if insurance else _CARDS_A_HAND)
        origin, seen = _after_other_cards(model.tags, states, others[row])
        deals = _Deals(sweep, system, seen, row[origin], len(hands))
        for shift, changes in _changes(decisions, plays, insurance=insurance).items():
            of_play = [span.play for span in changes] == np.arange(len(plays))[:, None]
            sums += of_play @ deals.gains(shift, changes)
    return sums


def _cards_seen_first(seat: Seat, hands: Array, cards_a_hand: float) -> Array:
    """[row]: the mean number of other hands' cards that are seen at one of the counter's decisions.

    Of the counter's own other hands, those before have been played, and those after hold two cards.
    """
    of_others = 0 if seat.face_down else cards_a_hand * seat.others
    return of_others + (2 + cards_a_hand) / 2 * (hands - 1)


class _Deals:
    """The states in which the counter's own cards come, each with the row of its bet.

    A state's density is its unseen cards' mean step, and is kept as a place in the sweep's grid.
    """

    def __init__(self, sweep: Sweep, system: System, states: States, row: Array, rows: int) -> None:
        self._sweep, self._system, self._states = sweep, system, states
        self._row, self._rows = row, rows
        self._density_before = sweep.nearest(states.steps / states.unseen)
        self._depth = sweep.depth_share(states.unseen)

    def gains(self, shift: tuple[int, int], changes: dict[_Span, Array]) -> Array:
        """[mean or square, span, row], for hands that show so many cards and steps."""
        sweep, states, points = self._sweep, self._states, len(self._sweep.densities)
        left, steps = (states.unseen - shift[0]).clip(_FEWEST_UNSEEN), states.steps - shift[1]
        density = sweep.nearest(steps / left)
        *solved, chance = np.stack(list(changes.values()), axis=1)
        reading = sweep.at_any_depth(
            shift, chance.sum(axis=0), self._density_before, density, self._depth
        )
        weight = states.chance * reading.factor
        made, band = _bands(list(changes), whole_counts(self._system, left, steps))
        # States with one band and one density gain the same, so each such group is valued once.
        groups, group = distinct_small(band * points + density)
        values = solved @ sweep.between(*shift)[:, groups % points] * made[:, groups // points]
        gains = values @ self._summed(group, weight, len(groups))
        by_depth = made @ self._summed(band, weight * self._depth, made.shape[1])
        return gains + (solved @ reading.depth_effect)[..., None] * by_depth

    def _summed(self, group: Array, weight: Array, groups: int) -> Array:
        """[group, row]"""
        cells = group * self._rows + self._row
        return np.bincount(cells, weight, groups * self._rows).reshape(groups, -1)


def _bands(spans: list[_Span], counts: Array) -> tuple[Array, Array]:
    """Cuts the counts into bands at the spans' ends.

    Gives [span, band]: whether the span covers the band, and [state]: the band of its count.
    """
    _, start, stop = np.array(spans).T
    ends = np.array(sorted({-np.inf, *start, *stop}))
    return (start[:, None] <= ends) & (ends < stop[:, None]), ends.searchsorted(counts, "right") - 1


def _after_other_cards(tags: Tags, states: States, cards: Array) -> tuple[Array, States]:
    """Each state spreads into those that so many more cards lead to. Also gives their origins.

    The sum of those cards' steps is taken as normal, at a few values around its mean.
    """
    if not cards.any():
        return np.arange(len(cards)), states
    unseen, steps = states.unseen, states.steps
    cards = np.minimum(cards, (unseen - 2 * _FEWEST_UNSEEN).clip(0))
    left = unseen - np.rint(cards).astype(int)
    # A whole number of cards is dealt, but they move the density as far as the mean number would.
    variance = left**2 * tags.variance * cards / ((unseen - cards) * (unseen - 1))
    mean = steps * left / unseen
    apart = tags.spacing * np.rint(0.6 * np.sqrt(variance) / tags.spacing).clip(1)
    middle = steps - tags.spacing * np.rint((steps - mean) / tags.spacing)
    sums = (middle + apart * _OFFSETS[:, None]).astype(int)  # [offset, state]
    shares = np.exp(-((sums - mean) ** 2) / (2 * variance.clip(1e-3)))
    chance = states.chance * shares / shares.sum(axis=0)
    kept = _, origin = np.nonzero(shares > 1e-3)
    return origin, States(left[origin], sums[kept], chance[kept], np.zeros((0, len(origin))))


def _changes(
    decisions: Mapping[Place, list[Choices]], plays: Sequence[Index], *, insurance: bool
) -> dict[tuple[int, int], dict[_Span, Array]]:
    """By the cards and steps that hands show: each span's [gain, square or chance; solution]."""
    by_place: dict[Place, list[tuple[Switch, int]]] = defaultdict(list)
    for switch, play in switches(p for p in plays if (p.hand == INSURANCE) == insurance).items():
        by_place[switch.place].append((switch, plays.index(play)))
    changes: dict[tuple[int, int], dict[_Span, Array]] = defaultdict(dict)
    for place, own in by_place.items():
        for hands in decisions.get(place, ()):
            for span, old, new in _made(own, hands):
                gained, known = hands.net[new] - hands.net[old], changes[hands.shift]
                added = (hands.squares[new] - hands.squares[old]) * hands.chance
                known[span] = known.get(span, 0) + np.array([gained, added, hands.chance])
    return changes


def _made(own: list[tuple[Switch, int]], hands: Choices) -> Iterator[tuple[_Span, int, int]]:
    """For each span of counts between a cell's indices, the switches that these hands make."""
    for start, stop in pairwise(sorted({end for switch, _ in own for end in switch[-2:]})):
        action = hands.usual
        for switch, play in own:
            if (new := switch.applied(action, start)) != action and new in hands.legal:
                yield _Span(play, start, stop), action, new
                action = new
