"""The counts at which plays change."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bjodds import progress
from bjodds.analysis.depth import OPENING_CARDS, Depth
from bjodds.cards import ACE, label
from bjodds.counting import Spread, System
from bjodds.engine import Array
from bjodds.engine.counted import sum_chances
from bjodds.engine.reach import by_row, quotient, values_of
from bjodds.engine.strategies import COMPOSITION, FALLBACK, FIRST
from bjodds.errors import BjoddsError, check_range, quoted
from bjodds.game import Game
from bjodds.output.report import Column, Curve, Report, Table
from bjodds.plays import ACTIONS, HIT, ROWS, STAND, TOTAL_ROWS
from bjodds.results.base import Result, Setting

ROUNDINGS = {"nearest": lambda count: math.floor(count + 0.5), "up": math.ceil, "down": math.floor}
_TRUE_COUNTS = 10  # Each way from the middle, for a level-1 system.
_MOST_SOLUTIONS = 70
_MOST_SOLUTIONS_OF_MANY_TAGS = 35  # Each takes longer.
_TIE = 1e-12


class Index(NamedTuple):
    hand: str  # A chart's row, or "insurance".
    upcard: str
    at_or_above: str
    below: str
    index: int  # type: ignore[assignment]
    crossing: float
    gain: float  # A round, over the basic chart.
    rising: bool  # Whether it is the play at or above the index that departs from the chart.
    fallback: bool = False  # Whether it is for hands that may not double or surrender.


@dataclass(frozen=True)
class Indices(Result):
    setting: Setting
    system: System
    unseen: int
    rounding: str
    plays: list[Index]  # The most valuable first.
    notes: list[str]

    def report(self) -> Report:
        columns = [Column("hand"), Column("upcard", "Up"), Column("at_or_above"), Column("below")]
        columns += [
            Column("index", None, "+d"),
            Column("crossing", None, "+.2f"),
            Column("gain", None, ".5%"),
        ]
        main = Table(columns, [play[:7] for play in self.plays if not play.fallback])
        rest = Table(
            columns,
            [play[:7] for play in self.plays if play.fallback],
            "Where the hand may not double or surrender",
        )
        data = self.setting.data() | {
            "system": self.system.name,
            "tags": self.system.tags,
            "index_type": self.system.count_name,
            "decks_left": self.unseen / 52,
            "rounding": self.rounding,
            "indices": main.records(),
            "fallback_indices": rest.records(),
            "notes": self.notes,
        }
        sheet = Table(
            [*columns, Column("fallback")], [(*play[:7], int(play.fallback)) for play in self.plays]
        )
        gained = np.cumsum([0, *(100 * play.gain for play in self.plays)]).tolist()
        curve = Curve(
            "What the best plays gain together",
            "Plays learned",
            "Percent of a unit",
            list(enumerate(gained)),
        )
        tables = [main] + [rest] * bool(rest.rows)
        title = f"Indices by {self.system.count_name}"
        return Report(title, self.setting.lines(), tables, data, (), self.notes, sheet, [curve])


def indices(
    game: Game,
    system: str = "hi-lo",
    *,
    decks_left: float | None = None,
    rounding: str = "nearest",
    top: int | None = None,
    spread: str = "1",
) -> Indices:
    """Plays are ranked by what they gain when the bets follow `spread`."""
    if rounding not in ROUNDINGS:
        raise BjoddsError(
            f"Unknown rounding {quoted(rounding)}. Choose from {', '.join(ROUNDINGS)}."
        )
    check_range("The number of plays", 1 if top is None else top, 1, 1e6)
    depth = Depth(game, System.parse(system), decks_left)
    bets = Spread.parse(spread, depth.system, depth.unseen)
    sweep = _Sweep(depth)
    bet = np.array([bets.bet(count) for count in sweep.counts])
    plays = [
        Index(
            hand,
            label(upcard),
            above,
            below,
            ROUNDINGS[rounding](crossing),
            crossing,
            gain,
            rising,
            fallback,
        )
        for hand, upcard, names, values, chance, basic, fallback in _decisions(game, sweep)
        for above, below, crossing, gain, rising in _crossings(
            sweep.counts, names, values, chance, bet, basic
        )
    ]
    firsts = {(p.hand, p.upcard, p.crossing) for p in plays if not p.fallback}
    plays = [p for p in plays if not (p.fallback and (p.hand, p.upcard, p.crossing) in firsts)]
    notes = [
        f"{depth.system.convention()} The player's cards and the upcard are in the count. Counts from "
        f"{sweep.counts[0]:+.0f} to {sweep.counts[-1]:+.0f} were searched.",
        f"A crossing is interpolated between running counts {float(sweep.stride * depth.system.unit):g} apart, "
        f"for the row's two-card hands. Rounding: {rounding}.",
        f"Gain is an estimate, in units a round at this depth, with bets of {bets}: it takes longer hands to gain as two-card hands do.",
    ]
    setting = game.setting._replace(count=f"{depth.system} with {depth}.")
    return Indices(
        setting,
        depth.system,
        depth.unseen,
        rounding,
        sorted(plays, key=lambda p: -p.gain)[:top],
        notes,
    )


class _Sweep:
    """The opening hands at each count, from low to high. Arrays are [..., count, opening, upcard]."""

    def __init__(self, depth: Depth) -> None:
        game, system, shoe = depth.game, depth.system, depth.game.shoe
        middle = np.dot(system.steps, shoe.counts) * depth.unseen / shoe.size
        reach = _TRUE_COUNTS * max(map(abs, system.steps)) * depth.unseen / 52
        sums = sum_chances(shoe, system.steps, depth.unseen)[0][::-1]
        sums = sums[abs(sums - middle) <= reach]
        self.counts = np.array([system.count(steps, depth.unseen) for steps in sums])
        before_deal = sums[:, None, None] + depth.opening_steps
        possible, chances = sum_chances(shoe, system.steps, depth.unseen + OPENING_CARDS)
        needed = possible[(possible >= before_deal.min()) & (possible <= before_deal.max())]
        most = _MOST_SOLUTIONS if len(set(system.steps)) <= 3 else _MOST_SOLUTIONS_OF_MANY_TAGS
        self.stride = math.ceil(len(needed) / most)
        solved, samples = [], []
        for steps in progress.track(
            sorted({*needed[:: self.stride].tolist(), int(needed[-1])}), "Counts"
        ):
            if solution := depth.solution(steps, COMPOSITION):
                hands, unsplit = solution.lattice.openings, solution.deal.unsplit
                net, basis, self.legal = values_of(solution, hands)
                solved.append(steps)
                samples.append([*net, basis, unsplit.dealt[hands], unsplit.natural[hands]])
        # Between the counts that were solved, each weight is interpolated.
        place = np.interp(before_deal, solved, range(len(solved)))
        stacked, cell = np.moveaxis(samples, 1, 0), tuple(np.indices(before_deal.shape[1:]))
        low, high = (stacked[:, side(place).astype(int), *cell] for side in (np.floor, np.ceil))
        at = possible.searchsorted(before_deal).clip(max=len(possible) - 1)
        chance = chances[at] * (possible[at] == before_deal) * game.deal.lattice.orders[:, None]
        *nets, self.basis, self.dealt, self.natural = (low + (high - low) * (place % 1)) * chance
        self.net = np.array(nets)


def _decisions(
    game: Game, sweep: _Sweep
) -> Iterator[tuple[str, int, list[str], Array, Array, str, bool]]:
    """Each decision's row, upcard and choices; their values [choice, count]; its chance at each
    count; the basic chart's choice; and whether it is a fallback.
    """
    lattice, chart, codes = game.deal.lattice, game.chart(), game.codes("basic")
    rows = lattice.opening_row[lattice.openings]
    if game.rules.insurance != "none":
        insurable = ~game.deal.table.natural[lattice.openings] | (game.rules.insurance == "any")
        dealt, natural = (
            part[:, insurable, ACE - 1].sum(axis=1) for part in (sweep.dealt, sweep.natural)
        )
        values = np.array([0 * dealt, quotient(3 * natural - dealt, 2 * dealt)])
        yield "insurance", ACE, ["decline", "insure"], values, dealt, "decline", False
    chance, legal = by_row(rows, sweep.basis), by_row(rows, 1.0 * sweep.legal) > 0
    means = quotient(by_row(rows, sweep.net), chance)
    for row, up in np.argwhere(legal[HIT] & (chance.sum(axis=0) > 0)).tolist():
        actions, values, two_cards = (
            np.flatnonzero(legal[:, row, up]),
            means[:, :, row, up],
            chance[:, row, up],
        )
        # Longer hands and split hands also hit or stand on this row.
        cell = chart.reasons.cells.get((ROWS[row], up + 1))
        others = max(cell.chance / two_cards.sum() - 1, 0) if cell and row < TOTAL_ROWS else 0
        names, basic = [ACTIONS[action] for action in actions], ACTIONS[FIRST[codes[row, up]]]
        plain = values[actions].argmax(axis=0) <= HIT
        yield (
            ROWS[row],
            up + 1,
            names,
            values[actions],
            two_cards * (1 + others * plain),
            basic,
            False,
        )
        if others > 1e-3:
            fallback = ACTIONS[FALLBACK[codes[row, up]]]
            yield (
                ROWS[row],
                up + 1,
                names[:2],
                values[[STAND, HIT]],
                two_cards * others,
                fallback,
                True,
            )


def _crossings(
    counts: Array, names: list[str], values: Array, chance: Array, bet: Array, basic: str
) -> Iterator[tuple[str, str, float, float, bool]]:
    """The plays at or above and below, the crossing, the gain, and the side that departs."""
    dealt = chance > 1e-14 * chance.max()
    counts, values, weight = counts[dealt], values[:, dealt], (chance * bet)[dealt]
    if len(counts) < 2:
        return
    best = (values >= values.max(axis=0) - _TIE).argmax(axis=0)
    home = int(np.argmax(chance[dealt] * np.where(np.array(names)[best] == basic, 1, 1e-9)))
    for place, (below, above) in enumerate(pairwise(best.tolist())):
        if below != above:
            lead = values[above] - values[below]
            share = lead[place] / (lead[place] - lead[place + 1])
            rising = place >= home
            gain = (
                (weight * lead)[place + 1 :].sum()
                if rising
                else -(weight * lead)[: place + 1].sum()
            )
            crossing = counts[place] + share * (counts[place + 1] - counts[place])
            yield names[above], names[below], float(crossing), max(float(gain), 0.0), rising
