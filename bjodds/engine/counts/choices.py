"""The decisions that a plan meets, by a chart's cell, with each action's worth at every count."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from bjodds.cards.ranks import ACE
from bjodds.charts.layout import Place
from bjodds.charts.plays import ACTIONS, HIT, SPLIT, STAND
from bjodds.engine.chances.coins import Tags
from bjodds.engine.charting.decisions import Decisions, revalued, unsplit_decisions
from bjodds.engine.charting.rough_splits import rough_split_decisions
from bjodds.engine.counts.groups import Groups
from bjodds.engine.counts.long_hands import RoughDeal
from bjodds.engine.counts.squares import action_squares, insurance_squares
from bjodds.engine.counts.stored import Stored
from bjodds.engine.counts.sweep import Sweep, rough_measure
from bjodds.engine.counts.switches import Switch, Switcher
from bjodds.engine.hand_values import INSURANCE
from bjodds.engine.hands.multisets import distinct_small
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.strategies import COMPOSITION
from bjodds.engine.tables.rows import ROWS
from bjodds.engine.tables.table import Table, table_of
from bjodds.support.arrays import Array, quotient
from bjodds.support.tolerances import RAREST_COUNT

# Insurance is a decision like another, with two actions.
_ACE_UP = 0  # The first of the dealer's starts.
_INSURANCE: Place = ("insurance", ACE)
DECLINE: int = STAND
INSURE: int = HIT


class Choices(NamedTuple):
    """Some hands of one cell that have the same moves. Counts are the last axis."""

    legal: tuple[int, ...]
    usual: int  # The plan's action.
    net: Array  # By action: the mean result, times `chance`.
    chance: Array
    squares: Array  # [action]: the mean square result, in the full shoe.
    shift: tuple[int, int] = (0, 0)  # The cards that are seen since the deal, and their steps.


class PlannedDecisions:
    """Those of a full shoe's solution that the switcher covers."""

    def __init__(self, solution: Solution, switcher: Switcher) -> None:
        self._table, self._switcher = solution.table, switcher
        # The same play, without the splits' arrays, which are large.
        self._solution = Solution(solution.deal, switcher.plan, to_split=False)
        hands, dealt = self._table.lattice.openings, solution.deal.unsplit.dealt
        self._insurable = hands[self._table.insurable[hands] & (dealt[hands, _ACE_UP] > 0)]
        self._insurance_squares = insurance_squares(solution, self._insurable, _ACE_UP)
        parts = unsplit_decisions(solution), rough_split_decisions(solution).decisions
        self._met = Decisions.joined(map(self._switchable, parts))
        columns = len(self._table.layout.columns)
        self._cell = self._met.row * columns + self._table.column[self._met.start]  # [decision]
        self._further: dict[tuple[Place, int, int], tuple[float, list[Choices]]] = {}

    def _switchable(self, met: Decisions) -> Decisions:
        covered = self._switcher.covers(met.hand, met.bet, met.row, self._table.column[met.start])
        met = met._replace(gains=met.gains[:0])  # They are found anew at each count.
        return met.where(covered & (met.legal != 1 << STAND) & (met.chance > RAREST_COUNT))

    def legal(self) -> dict[Place, set[int]]:
        """The actions that some hand of each cell may take."""
        legal = {_INSURANCE: {DECLINE, INSURE}} if len(self._insurable) else {}
        met = self._met
        for row, column, bits in {*zip(met.row, self._table.column[met.start], met.legal)}:
            legal.setdefault(self._place(row, column), set()).update(_actions(bits))
        return legal

    def with_best_play(
        self, sweep: Sweep, places: Collection[Place] | None = None, *, squares: bool = True
    ) -> dict[Place, list[Choices]]:
        """For these cells or all: at the counts that were solved, given the count before the deal.

        The `squares` take time, and are 0 unless asked for.
        """
        met = self._met if places is None else self._met.where(self._in_cells(places))
        # One at a time, so that the tables of each are freed once it is read.
        solutions = (each.played(COMPOSITION) for each in sweep.solutions)
        found = self._by_shift(sweep, solutions, met, squares=squares)
        return self._insurance(sweep) | found if places is None or _INSURANCE in places else found

    def of_cell(self, place: Place, sweep: Sweep, steps: int) -> tuple[float, list[Choices]] | None:
        """The same for one cell at a further count, with that count's chance, if it has any."""
        key, table = (place, sweep.before_deal, steps), self._table
        if key not in self._further:
            met = self._met.where(self._in_cells([place]))
            starts = distinct_small(met.start)[0]
            narrow = table_of(table.declaration, (), tuple(table.starts[start] for start in starts))
            if not (deal := _further_deal(narrow, sweep.tags, sweep.before_deal, steps)):
                return None
            to_split = (table.pairs[:, None] == met.hand[met.may(SPLIT)]).any(axis=1, keepdims=True)
            solution = Solution(deal, COMPOSITION, to_split=to_split)
            hands = self._by_shift(sweep, [solution], met, starts, squares=False)[place]
            self._further[key] = deal.measure.likelihood, hands
        return self._further[key]

    def with_switches(
        self, sweep: Sweep, switches: Sequence[Switch], counts: Callable[[Array, Array], Array]
    ) -> dict[Place, list[Choices]]:
        """The same for the switches' cells, with later decisions made by the count as it then is.

        `counts` takes the unseen cards and their steps. A split keeps its value with the best play.
        """
        cards, steps = self._seen(sweep)

        def replayed(best: Stored, state: tuple[int, int]) -> Solution:
            count = counts((state[0] - cards).clip(1), state[1] - steps)
            return best.played(self._switcher.switched(switches, count, splits=False))

        solutions = map(replayed, sweep.solutions, sweep.states)  # One at a time, to save memory.
        met = self._met.where(self._in_cells({switch.place for switch in switches}))
        return self._insurance(sweep) | self._by_shift(sweep, solutions, met, squares=True)

    def _in_cells(self, places: Iterable[Place]) -> Array:
        """[decision]: whether it is in one of these cells."""
        wanted = np.zeros((len(ROWS), len(self._table.layout.columns)), bool)
        for place in set(places) - {_INSURANCE}:
            if place[1] in self._table.layout.columns:
                wanted[self._switcher.cell(place)] = True
        return wanted.take(self._cell)

    def _seen(self, sweep: Sweep) -> tuple[Array, Array]:
        """[hand, start]: the cards that are shown, and their steps."""
        lattice = self._table.lattice
        starts = np.array([start.shown for start in self._table.starts], int) - 1  # [start, card]
        steps = (lattice.cards @ sweep.tags.steps)[:, None] + sweep.tags.steps[starts].sum(axis=1)
        return np.broadcast_to(lattice.size[:, None] + starts.shape[1], steps.shape), steps

    def _by_shift(
        self,
        sweep: Sweep,
        solutions: Iterable[Solution],
        met: Decisions,
        starts: Array | None = None,
        *,
        squares: bool,
    ) -> dict[Place, list[Choices]]:
        """The decisions, pooled by their cell, their moves, their usual play and shift.

        `starts` are those of the solutions, if they have only some.
        """
        found: dict[Place, list[Choices]] = {}
        if not len(met.hand):
            return found
        met = met._replace(gains=np.broadcast_to(0.0, (self._table.action_count, len(met.hand))))
        shifts = (part[met.hand, met.start] for part in self._seen(sweep))
        columns = self._table.column[met.start]
        groups = Groups(np.array([met.row, columns, met.legal, self._usual(met), *shifts]))
        valued = self._valued(met, solutions, starts)
        weights = np.stack([groups.sums(each, 1).T for each in valued], -1)
        mean_squares = np.zeros(weights[:, :-1, 0].shape)
        if squares:
            summed = groups.sums(action_squares(met, self._solution) * met.chance, 1)
            mean_squares = (summed / groups.sums(met.chance)).T
        for key, weight, square in zip(groups.keys.T.tolist(), weights, mean_squares):
            row, column, legal, usual, cards, steps = key
            hands = Choices(_actions(legal), usual, weight[:-1], weight[-1], square, (cards, steps))
            found.setdefault(self._place(row, column), []).append(hands)
        return found

    def _valued(
        self, met: Decisions, solutions: Iterable[Solution], starts: Array | None
    ) -> Iterator[Array]:
        """For each solution, [each action and then the chance, decision]."""
        ways = quotient(met.chance, self._chance(met, self._solution))
        own = met if starts is None else met._replace(start=starts.searchsorted(met.start))
        for solution in solutions:
            at_count = own._replace(chance=ways * self._chance(own, solution))
            yield np.vstack([revalued(at_count, solution).gains, at_count.chance])

    def _insurance(self, sweep: Sweep) -> dict[Place, list[Choices]]:
        if not len(self._insurable):
            return {}
        hands, lattice, steps = self._insurable, self._table.lattice, sweep.tags.steps
        orders, ace = np.where(lattice.pair[hands, None] > 0, 1, 2), _ACE_UP
        stakes = (each.stakes() for each in sweep.solutions)
        chances = [(each.dealt[hands, ace], each.natural[hands, ace]) for each in stakes]
        dealt, natural = orders * np.stack(chances, axis=2)  # [hand, solution]
        net, squares = (
            np.zeros((len(hands), self._table.action_count, len(chances))),
            np.zeros((len(hands), self._table.action_count)),
        )
        net[:, INSURE] = float(INSURANCE[0]) * (dealt - natural) + float(INSURANCE[1]) * natural
        squares[:, INSURE] = self._insurance_squares
        shown = (lattice.cards[hands] @ steps + steps[ACE - 1]).tolist()
        choices = [
            Choices((DECLINE, INSURE), DECLINE, net[n], dealt[n], squares[n], (3, shown[n]))
            for n in range(len(hands))
        ]
        return {_INSURANCE: choices}

    def _place(self, row: int, column: int) -> Place:
        return ROWS[row], self._table.layout.columns[column]

    def _usual(self, met: Decisions) -> Array:
        """[decision]. All split hands are taken to play as those of the highest pair do."""
        usual, policies = np.zeros_like(met.hand), self._switcher.plan.policies
        held = set(distinct_small(met.bet)[0].tolist())
        for pair, bet in sorted(key for key in policies if key[1] in held):
            own = np.flatnonzero(met.bet == bet)
            actions = policies[pair, bet][met.hand[own], met.start[own]]
            usual[own] = np.where(met.legal[own] >> actions & 1, actions, usual[own])
        return usual

    def _chance(self, met: Decisions, solution: Solution) -> Array:
        """[decision]: of one order of its cards, and of no natural after a peek."""
        stakes, at = solution.deal.unsplit, (met.hand, met.start)
        return stakes.dealt[at] - stakes.natural[at] * solution.table.is_peeked[met.start]


_further_measure = lru_cache(maxsize=16)(rough_measure)


@lru_cache(maxsize=16)
def _further_deal(table: Table, tags: Tags, unseen: int, steps: int) -> RoughDeal | None:
    """In a small shoe, many cells ask for the same few counts."""
    measure = _further_measure(tags, unseen, steps)
    return RoughDeal(table, measure) if measure.likelihood else None


def at_the_decision(sweep: Sweep, cell: list[Choices]) -> list[Choices]:
    """A cell's hands pooled by their moves, at the searched densities. Most moves come first."""
    pooled = []
    for legal in sorted({hands.legal for hands in cell}, key=lambda legal: (-len(legal), legal)):
        same = [hands for hands in cell if hands.legal == legal]
        reading = np.concatenate([sweep.reading(*hands.shift) for hands in same])
        net = np.concatenate([hands.net for hands in same], axis=-1)
        chance = np.concatenate([hands.chance for hands in same])
        weights = chance.reshape(len(same), -1).sum(axis=1)
        squares = weights @ np.array([hands.squares for hands in same]) / (weights.sum() or 1)
        pooled.append(
            Choices(legal, same[weights.argmax()].usual, net @ reading, chance @ reading, squares)
        )
    return pooled


@cache
def _actions(bits: int) -> tuple[int, ...]:
    return tuple(action for action in range(len(ACTIONS)) if bits >> action & 1)
