"""The counts at which plays change."""

import math
from collections.abc import Callable, Collection
from itertools import islice

import numpy as np

from bjodds.cards.systems import System
from bjodds.counting.betting.spread import USUAL_SPREAD, Spread
from bjodds.counting.model.table_model import (
    Places,
    check_countable,
    model_of,
    system_for,
    unseen_at,
)
from bjodds.counting.playing.crossings import CountScale, Crossing, crossings_of
from bjodds.counting.playing.index_plays import actions_of, place_of
from bjodds.counting.playing.indices_result import INSURANCE, Index, Indices
from bjodds.engine.counts.refining import SweptCell
from bjodds.errors import BjoddsError, check_range, quoted
from bjodds.game.game import Game, check_uncounted
from bjodds.support.arrays import Array
from bjodds.support.cores import one_blas_thread
from bjodds.support.tolerances import WHOLE_COUNT

ROUNDINGS: dict[str, Callable[[float], int]] = {
    "nearest": lambda count: math.floor(count + 0.5),
    "up": math.ceil,
    "down": math.floor,
}
_MOST_REFINEMENTS = 8


def indices(
    game: Game,
    system: str | None = None,
    *,
    decks_left: float | None = None,
    rounding: str = "nearest",
    top: int | None = None,
    spread: str | None = None,
    risk_averse: bool = False,
    deck_estimate: float | None = None,
    initial_count: float | None = None,
) -> Indices:
    """Plays are ranked by what they gain when the bets follow `spread`."""
    check_uncounted(game, "Indices")
    if rounding not in ROUNDINGS:
        raise BjoddsError(
            f"Unknown rounding {quoted(rounding)}. Choose from {', '.join(ROUNDINGS)}."
        )
    check_range("The number of plays", 1 if top is None else top, 1, 1e6)
    tags = system_for(game, system, deck_estimate, initial_count)
    check_countable(game, tags)
    unseen = unseen_at(game, decks_left)
    bets = Spread.parse((game.rule_text.spread or "1") if spread is None else spread, tags, unseen)
    search = _Search(game, tags, unseen, bets, risk_averse)
    decks = f"{unseen / tags.deck_size:.3g} deck{'s' * (unseen != tags.deck_size)}"
    dealing = f"{tags} with {decks} ({unseen} cards) unseen."
    return Indices(
        game.setting._replace(dealing=dealing),
        tags,
        unseen,
        rounding,
        search.plays(rounding, top),
        (search.counts[0], search.counts[-1]),
        bets.in_units,
        search.averse_for,
    )


def find_indices(
    game: Game,
    system: System,
    unseen: int,
    spread: Spread,
    *,
    risk_averse: bool,
    top: int | None,
    named: Collection[tuple[str, str, str, str]],
) -> list[Index]:
    """The most valuable first. If any plays are `named`, only those."""
    # A risk-averse index needs the whole round's value, and so every cell.
    places = frozenset(place_of(Index(*play, 0)) for play in named)
    search = _Search(
        game, system, unseen, spread, risk_averse, None if risk_averse else places or None
    )
    return search.plays("nearest", top, named)


class _Search:
    """Arrays are [..., count], from the lowest count to the highest."""

    @one_blas_thread
    def __init__(
        self,
        game: Game,
        system: System,
        unseen: int,
        spread: Spread,
        risk_averse: bool,
        places: Places = None,
    ) -> None:
        self._model = model_of(game, system, "basic")
        self._cells = self._model.cells(unseen, places, squares=risk_averse)
        self._sweep = sweep = self._model.sweep(unseen, places)
        self._densities = sweep.densities[sweep.searched]
        self.counts = system.acted_on(self._densities * unseen, unseen)
        self.averse_for, price = "", np.zeros(len(self.counts))
        if risk_averse:
            varied = spread if spread.changes else Spread.parse(USUAL_SPREAD, system, unseen)
            self.averse_for, price = self._price_of_risk(varied)
        self._scale = CountScale(self.counts, self._bets(spread), price)

    @one_blas_thread
    def plays(
        self, rounding: str, top: int | None, named: Collection[tuple[str, ...]] = ()
    ) -> list[Index]:
        """Each is refined by itself, so it is the same whichever others are asked for."""
        found = [each for cell in self._cells for each in crossings_of(cell, self._scale)]
        best: dict[frozenset[str], Crossing] = {}
        for each in sorted(found, key=lambda each: -(each.play.gain or 0)):
            best.setdefault(each.play.choice, each)  # A close choice may change more than once.
        wanted = (each for each in best.values() if not named or each.play[:4] in named)
        return list(islice(filter(None, (self._refined(each, rounding) for each in wanted)), top))

    def _bets(self, spread: Spread) -> Array:
        return np.array([spread.bet(count + WHOLE_COUNT) for count in self.counts])

    def _price_of_risk(self, spread: Spread) -> tuple[str, Array]:
        """Names the bets, and gives what a play must gain for each unit of added mean square.

        SCORE rises where the gain beats the added square, times bet x mean / (2 x mean square).
        """
        (edge, chance), bets = self._sweep.round_at_each_count(), self._bets(spread)
        mean, square = chance @ (bets * edge), chance @ bets**2 * self._model.square
        if mean > 0:
            return f"bets of {spread.in_units}", bets * mean / (2 * square)
        return "Kelly bets", edge.clip(0) / (2 * self._model.square)

    def _refined(self, crossing: Crossing, rounding: str) -> Index | None:
        """Solves further counts, until it is sure how the crossing rounds or that there is none."""
        play = crossing.play
        has_bends = play.hand != INSURANCE
        for _ in range(_MOST_REFINEMENTS if has_bends else 0):
            if not (finer := self._finer_cell(crossing, rounding)):
                break
            found = crossings_of(finer, self._scale)
            if not (same := [each for each in found if each.play[:4] == play[:4]]):
                return None
            crossing = same[np.argmin([abs(each.at - crossing.at) for each in same])]
        return play._replace(index=ROUNDINGS[rounding](crossing.at), crossing=crossing.at)

    def _finer_cell(self, crossing: Crossing, rounding: str) -> SweptCell | None:
        """The cell with one more solved count, if the crossing may lie past an edge of rounding."""
        half = 0.5 if rounding == "nearest" else 0
        below = math.floor(crossing.at - half) + half
        for edge in sorted((below, below + 1), key=lambda edge: abs(edge - crossing.at)):
            density = float(np.interp(edge, self.counts, self._densities))
            lead = crossing.slope * (edge - crossing.at)
            if finer := crossing.cell.refined(actions_of(crossing.play), density, lead):
                return finer
        return None
