"""One game, set of tags and strategy, solved once for every counter who might sit down to it."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, partial

import numpy as np

from bjodds.cards import at_count
from bjodds.cards.ranks import RANKS, label
from bjodds.cards.shoe import Shoe
from bjodds.cards.systems import System
from bjodds.charts.chart import Chart
from bjodds.charts.layout import Place
from bjodds.charts.plays import Play
from bjodds.counting.model.counts import BettingCount, whole_counts
from bjodds.counting.playing.index_plays import switches
from bjodds.counting.playing.indices_result import Index
from bjodds.engine.chances.coins import Tags
from bjodds.engine.counts.choices import Choices, PlannedDecisions
from bjodds.engine.counts.depths import States, states_at
from bjodds.engine.counts.refining import SweptCell
from bjodds.engine.counts.round_cards import RoundCards
from bjodds.engine.counts.round_starts import RoundStarts, Seating
from bjodds.engine.counts.sweep import Sweep, rough_solution
from bjodds.engine.counts.switches import Switcher
from bjodds.engine.counts.terms import CountedTerms, counted_terms
from bjodds.engine.covariance import covariance_of
from bjodds.engine.hands.multisets import distinct
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.strategies import Plan
from bjodds.errors import BjoddsError
from bjodds.game.game import Game, check_only_face_up
from bjodds.game.strategy_names import Player
from bjodds.support.arrays import Array

LARGEST_CUT_CARD_SHOE = 20 * 52
_DEPTHS_OF_A_LARGE_SHOE = 200
_COVARIANCE_COUNTS = (-5, 0, 3, 5, 7, 11)  # True counts, for tags of about one.
_PAIR_IN_ROW = {f"pair {label(card)}": card for card in RANKS}

Places = frozenset[Place] | None


def check_one_hand(game: Game, what: str) -> None:
    """The model is of a player who is dealt one hand for each bet, and sees only face-up cards."""
    check_only_face_up(game, what)
    if game.declaration.switch:
        raise BjoddsError(
            f"{what} cannot be given for Switch: the counting model does not swap cards."
        )


def check_countable(game: Game, system: System) -> None:
    check_one_hand(game, "A counter's results")
    at_count.check_countable(game.shoe, system, game.cards_seen)
    if game.exact:
        raise BjoddsError("Values at a count have no fractions. Leave out --exact.")
    game.analyzer.check_cards_last()


def unseen_at(game: Game, decks_left: float | None = None) -> int:
    """The cards that are unseen at the decisions for which indices are found."""
    return at_count.unseen_cards(game.shoe, decks_left, game.cards_seen)


def system_for(
    game: Game, typed: str | None, deck_estimate: float | None, initial_count: float | None
) -> System:
    """The system that was typed, or else the one in the text of the rules, or else Hi-Lo."""
    name = (game.rule_text.system or "hi-lo") if typed is None else typed
    return System.of(
        name,
        game.shoe,
        game.declaration.decks,
        deck_estimate=deck_estimate,
        initial_count=initial_count,
    )


class TableModel:
    def __init__(self, game: Game, system: System, strategy: Player) -> None:
        self.game, self._system, self.strategy = game, system, strategy
        self.tags = Tags(game.shoe, system.steps, system.red_only)
        self._states: States | None = None
        self._swept: dict[tuple[int, Places, bool], list[SweptCell]] = {}

    @cached_property
    def plan(self) -> Plan:
        return self._solution.plan()

    def plan_at(self, plays: Sequence[Index], count: int) -> Plan:
        return self._switcher.switched(list(switches(plays)), count) if plays else self.plan

    def choices(self) -> dict[Place, set[int]]:
        return self._planned.legal()

    @property
    def square(self) -> float:
        """Of a round in the full shoe."""
        return float(self._terms.merged.amounts[1].sum())

    def sweep(self, unseen: int, places: Places = None, shoe: Shoe | None = None) -> Sweep:
        """Good for the given cells, or for all. It is of the game's shoe, unless given one."""
        pairs = None if places is None else frozenset(_PAIR_IN_ROW.get(row, 0) for row, _ in places)
        return _sweeps(self.game, shoe or self.game.shoe, self._system, unseen).valuing(pairs)

    def decisions(
        self, sweep: Sweep, system: System, plays: Sequence[Index]
    ) -> dict[Place, list[Choices]]:
        """Those of the plays' cells, for a counter who makes the plays."""
        counts = partial(whole_counts, system)
        return self._planned.with_switches(sweep, list(switches(plays)), counts)

    def cells(
        self, unseen: int, places: Places = None, *, squares: bool = False
    ) -> list[SweptCell]:
        """The given cells or all, each with its decisions at the solved counts."""
        key = unseen, places, squares
        if key not in self._swept:
            # In this order, the search for the chart has freed its memory before the sweep.
            planned, sweep = self._planned, self.sweep(unseen, places)
            decisions = planned.with_best_play(sweep, places, squares=squares)
            cells = [SweptCell(planned, at, sweep, hands) for at, hands in decisions.items()]
            self._swept = {key: cells}
        return self._swept[key]

    def round_starts(
        self, cut: int, seating: Seating, cut_card: bool, terms: CountedTerms | None = None
    ) -> tuple[States, Array]:
        """The states in which rounds start, and for each whether the counter was seated before.

        A state's chance is the number of rounds in a shoe that start in it. Its values are those
        of the hand, unless other `terms` are given.
        """
        unseen = self._depths_before(cut)
        states = states_at(self.tags, terms.merged, unseen) if terms else self._hand_at(unseen)
        is_large = self.tags.shoe.size > LARGEST_CUT_CARD_SHOE
        table, depths = self.game.analyzer.table, 1 if is_large else cut
        starts = RoundStarts(table, self.tags, seating, (terms or self._terms).removal, depths)
        if is_large or not cut_card:
            states = states._replace(chance=states.chance * starts.without_cut_card(states))
            return states.some(states.chance > 0), np.ones(np.count_nonzero(states.chance), bool)
        parts, was_seated = [], []
        for seated in sorted({before for before, _ in seating.turns}):
            chance, change = starts.with_cut_card(states, seated)
            values = np.vstack([states.values[0] + change, states.values[1:]])
            parts.append(States(*states[:2], states.chance * chance, values).some(chance > 0))
            was_seated.append(np.full(len(parts[-1].chance), seated))
        return States.joined(parts), np.concatenate(was_seated)

    def cards_a_round(self, hands: int) -> float:
        """The mean, with so many hands at the table."""
        cards = RoundCards(
            self.game.analyzer.table, self.tags, [self.plan], np.zeros(len(RANKS)), 2
        )
        chances = cards.rounds(hands - 1, [(1, 0)])[0, 0, :, 0].real
        return float(chances @ np.arange(len(chances)))

    def _depths_before(self, cut: int) -> Array:
        """The numbers of unseen cards at which rounds are valued."""
        size = self.tags.shoe.size
        if size <= LARGEST_CUT_CARD_SHOE:
            return size - np.arange(cut)
        evenly = (np.arange(_DEPTHS_OF_A_LARGE_SHOE) + 0.5) * cut / _DEPTHS_OF_A_LARGE_SHOE
        return size - distinct(evenly.astype(int))[0]

    def _hand_at(self, unseen: Array) -> States:
        """The states of the deepest cut so far are kept."""
        if self._states is None or not np.isin(unseen, self._states.unseen).all():
            self._states = states_at(self.tags, self._terms.merged, unseen)
        return self._states.some(np.isin(self._states.unseen, unseen))

    def typical(self, count: BettingCount, true_counts: Iterable[float]) -> dict[int, int]:
        """Sums of steps at the indices' depth, and the counts that the counter makes of them.

        `true_counts` are on the scale of tags of about one.
        """
        tags, unseen = self.tags, unseen_at(self.game)
        scale = math.sqrt(tags.variance) / count.system.deck_size
        sums = (tags.nearest_sum(unseen, (tags.mean - at * scale) * unseen) for at in true_counts)
        return {steps: int(count.whole(np.array(unseen), np.array(steps))) for steps in sums}

    def covariances(self, betting: BettingCount, plays: Sequence[Index], densities: Array) -> Array:
        """Of two hands: found at a few counts, with their index plays, and read between them."""
        table, unseen, known = self.game.analyzer.table, unseen_at(self.game), {}
        for steps, count in self.typical(betting, _COVARIANCE_COUNTS).items():
            plan = self.plan_at(plays, count)
            if solution := rough_solution(table, self.tags, unseen, steps, plan):
                known[steps / unseen] = covariance_of(solution, quick=True)
        if not known:
            known[self.tags.mean] = covariance_of(self._solution, quick=True)
        return np.interp(densities, sorted(known), [known[density] for density in sorted(known)])

    @cached_property
    def _solution(self) -> Solution:
        return self.game.analyzer.solution(self.strategy)

    @cached_property
    def _terms(self) -> CountedTerms:
        return counted_terms(self._solution, self.tags)

    @cached_property
    def _switcher(self) -> Switcher:
        """Where a basic cell changes with the number of cards, longer hands keep their play."""
        cells = self.game.chart().cells if self.game.analyzer.counts_cards else {}
        too_long = {place: Play.of(cell).cards for place, cell in cells.items() if "/" in cell}
        return Switcher(self.game.analyzer.table, self.plan, too_long)

    @cached_property
    def _planned(self) -> PlannedDecisions:
        planned = PlannedDecisions(self._solution, self._switcher)
        del self._solution  # It is large, and a model that only finds indices is done with it.
        return planned


def model_of(game: Game, system: System, strategy: Player) -> TableModel:
    """The last few are kept. How decks are judged and where the count starts do not enter."""
    player = tuple(strategy.written().items()) if isinstance(strategy, Chart) else strategy
    return _model_of(game, system._replace(deck_estimate=None, initial_count=None), player)


@lru_cache(maxsize=6)
def _model_of(
    game: Game, system: System, player: Player | tuple[tuple[Place, str], ...]
) -> TableModel:
    """A chart comes as its cells, since its file is read anew for each question."""
    return TableModel(game, system, Chart(dict(player)) if isinstance(player, tuple) else player)


class _Sweeps:
    """Those of one depth, by the pairs whose splits they value. None stands for all pairs."""

    def __init__(self, game: Game, shoe: Shoe, system: System, unseen: int) -> None:
        self._game = game if shoe == game.shoe else game.with_shoe(shoe)
        self._tags, self._unseen = Tags(shoe, system.steps, system.red_only), unseen
        self._solved: dict[frozenset[int] | None, Sweep] = {}

    def valuing(self, pairs: frozenset[int] | None) -> Sweep:
        for valued, sweep in self._solved.items():
            if valued is None or (pairs is not None and pairs <= valued):
                return sweep
        full = self._game.analyzer.solution("composition")
        full.deal.forget_splits()  # The sweep needs the room.
        self._solved = {pairs: Sweep(full, self._tags, self._unseen, pairs)}
        return self._solved[pairs]


_sweeps = lru_cache(maxsize=2)(_Sweeps)
