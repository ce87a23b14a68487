"""Explains each cell by the values of the hands that reach it.

A cell's hands fall in parts. Those that read its first code are in three: a round's first two
cards, two cards after a split, and longer hands. Each change with the number of cards starts one
more part. A pool is one part or several, and is a column of values in the explanation.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from bjodds.charts.layout import Place
from bjodds.charts.plays import ACTIONS, CELLS, CODES, HIT, SPLIT, STAND, action_name
from bjodds.charts.reasons import Cell, Example, Pool
from bjodds.engine.charting.cells import cell_of
from bjodds.engine.charting.decisions import Decisions
from bjodds.engine.play.strategies import FALLBACK, FIRST_LEGAL, TAKEN
from bjodds.engine.tables.bets import MIXED
from bjodds.engine.tables.rows import ROWS
from bjodds.engine.tables.table import Table
from bjodds.support.arrays import Array
from bjodds.support.tolerances import POOLED_TIE

_FIRST_TWO, _AFTER_SPLIT, _LONGER = range(3)
# The first three parts are pooled no more than they must be for the chart's play to be the best in
# each pool. It is always the best over all three.
_POOLINGS = (
    ((_FIRST_TWO,), (_AFTER_SPLIT,), (_LONGER,)),
    ((_FIRST_TWO, _AFTER_SPLIT), (_LONGER,)),
    ((_FIRST_TWO,), (_AFTER_SPLIT, _LONGER)),
    ((_FIRST_TWO, _AFTER_SPLIT, _LONGER),),
)
_NAMES = {
    (_FIRST_TWO,): "First two cards",
    (_AFTER_SPLIT,): "After a split",
    (_FIRST_TWO, _AFTER_SPLIT): "Two cards",
    (_AFTER_SPLIT, _LONGER): "Split or longer",
}
_EXAMPLES_OF_A_PART = 2
# [whether the hand has doubled][action]
_ACTION_NAMES = [[action_name(a, doubled=d) for a in range(len(ACTIONS))] for d in (False, True)]


class _Hands(NamedTuple):
    """The sums over some hands of one cell, all of which read one code."""

    chance: float
    gains: Sequence[float]  # By action. A hand that may not take it takes the code's fallback.
    legal: int  # One bit for each action that any of them may take.
    fewest_cards: int
    most_cards: int
    code: int

    def joined(self, other: "_Hands") -> "_Hands":
        return _Hands(
            self.chance + other.chance,
            [mine + theirs for mine, theirs in zip(self.gains, other.gains)],
            self.legal | other.legal,
            min(self.fewest_cards, other.fewest_cards),
            max(self.most_cards, other.most_cards),
            self.code,
        )


def explained(
    table: Table, cells: Array, decisions: Decisions, frequency: Array
) -> dict[Place, Cell]:
    """`frequency[row, column]` is how many hands a round reach the cell."""
    codes, frequencies = cells.transpose(0, 2, 1).tolist(), frequency.tolist()
    found = {}
    for (row, column), parts in _parts_of_cells(table, cells, decisions).items():
        chance = frequencies[row][column]
        pools = _pools(parts, _ACTION_NAMES[ROWS[row].startswith("doubled")], chance)
        cell = Cell.of(cell_of(codes[row][column]), chance, pools)
        found[ROWS[row], table.layout.columns[column]] = cell
    return found


def _parts_of_cells(
    table: Table, cells: Array, decisions: Decisions
) -> dict[tuple[int, int], dict[int, _Hands]]:
    """By row and column, and then by part. Only the parts that have hands are listed."""
    shape = (len(ROWS), cells.shape[2], _LONGER + cells.shape[1])
    group = np.ravel_multi_index(_places(table, cells, decisions), shape)
    code, cards = decisions.codes(table, cells), table.lattice.size[decisions.hand]
    chance = np.bincount(group, decisions.chance)
    used = np.flatnonzero(chance)

    def over_groups(operation: np.ufunc, values: Array, start: int) -> list[int]:
        results = np.full(len(chance), start, values.dtype)
        operation.at(results, group, values)
        return results[used].tolist()

    gains = [np.bincount(group, each)[used] for each in _with_fallbacks(decisions, code)]
    sums = map(
        _Hands,
        chance[used].tolist(),
        np.transpose(gains).tolist(),
        over_groups(np.bitwise_or, decisions.legal, 0),
        over_groups(np.minimum, cards, int(cards.max(initial=0))),
        over_groups(np.maximum, cards, 0),
        over_groups(np.maximum, code, 0),
    )
    found: dict[tuple[int, int], dict[int, _Hands]] = defaultdict(dict)
    for (row, column, part), hands in zip(
        np.transpose(np.unravel_index(used, shape)).tolist(), sums
    ):
        found[row, column][part] = hands
    return found


def _places(table: Table, cells: Array, decisions: Decisions) -> tuple[Array, Array, Array]:
    """[entry]: its row, its column, and its part of the cell's hands."""
    changes = np.diff(cells, axis=1, prepend=cells[:, :1]) != 0  # [row, cards, column]
    if table.layout.hidden:  # Each number of cards is printed apart, up to the last change.
        last = np.flatnonzero(changes[table.chart.in_layout].any(axis=(0, 2))).max(initial=0)
        changes[:, 1 : last + 1] = True
    stage = decisions.codes(table, changes.cumsum(axis=1))
    is_longer = table.lattice.size[decisions.hand] > 2
    is_split = np.array([bet.split for bet in table.bets])[decisions.bet]
    part = np.where(is_longer, _LONGER + stage, np.where(is_split, _AFTER_SPLIT, _FIRST_TWO))
    return decisions.row, table.column[decisions.start], part


def _with_fallbacks(decisions: Decisions, code: Array) -> list[Array]:
    """[action][entry]: the gain of the action, or of the code's fallback where it is not legal."""
    fallback = np.where(FALLBACK == SPLIT, HIT, FALLBACK)[code]
    taken = np.where(decisions.legal >> fallback & 1, fallback, FIRST_LEGAL[decisions.legal])
    instead = decisions.gains[taken, np.arange(len(code))]
    return [np.where(decisions.may(a), gains, instead) for a, gains in enumerate(decisions.gains)]


def _pools(parts: Mapping[int, _Hands], names: Sequence[str], frequency: float) -> list[Pool]:
    """Of one cell, which so many hands reach in a round. `names` are its actions'."""
    whole = sum(hands.chance for hands in parts.values())

    def pool(held: tuple[int, ...]) -> Pool:
        hands = reduce(_Hands.joined, [parts[part] for part in held])
        values = {
            names[action]: gain / hands.chance
            for action, gain in enumerate(hands.gains)
            if hands.legal >> action & 1
        }
        wanted = (names[action] for action in CELLS[CODES[hands.code]])
        play = next(name for name in (*wanted, *values) if name in values)
        share, cards = hands.chance / whole, (hands.fewest_cards, hands.most_cards)
        return Pool(_name(held, parts, *cards), share * frequency, play, values, *cards, share)

    for pooling in _POOLINGS:
        held = [tuple(part for part in together if part in parts) for together in pooling]
        pools = [pool(together) for together in held if together]
        if all(max(each.values.values()) - each.values[each.play] <= POOLED_TIE for each in pools):
            break
    return pools + [pool((part,)) for part in parts if part > _LONGER]


def _name(held: tuple[int, ...], parts: Mapping[int, _Hands], fewest: int, most: int) -> str:
    """For the pool that holds these of a cell's parts, with so many cards."""
    if len(held) == len(parts) and (len(held) > 1 or most > 2):
        return "All hands"
    if held[0] < _LONGER:
        return _NAMES.get(held, f"Up to {most} cards")
    if held[0] == max(parts):
        return f"{fewest} or more cards"
    return f"{fewest} cards" if fewest == most else f"{fewest} to {most} cards"


def examples(table: Table, cells: Array, decisions: Decisions) -> dict[Place, list[Example]]:
    """The commonest hands of each part that have a choice, in mixed suits.

    The decisions must be merged.
    """
    is_mixed = np.array([bet.suits == MIXED for bet in table.bets])[decisions.bet]
    decisions = decisions.where(is_mixed & (decisions.legal != 1 << STAND))
    kept = _commonest(decisions, _places(table, cells, decisions))
    decisions = Decisions._make(column[..., kept] for column in decisions)
    played = TAKEN[decisions.codes(table, cells), decisions.legal].tolist()
    cards_of = {hand: table.lattice.cards_of(hand) for hand in set(decisions.hand.tolist())}
    bets, columns = list(table.bets), [table.layout.columns[column] for column in table.column]
    found: dict[Place, list[Example]] = {}
    for hand, bet, start, row, legal, chance, means, play in zip(
        *(column.tolist() for column in decisions[:-1]), decisions.means.T.tolist(), played
    ):
        names = _ACTION_NAMES[bets[bet].doubles > 0]
        values = {names[action]: mean for action, mean in enumerate(means) if legal >> action & 1}
        shown = table.starts[start].shown
        example = Example(cards_of[hand], shown, bets[bet].split, chance, names[play], values)
        found.setdefault((ROWS[row], columns[start]), []).append(example)
    return found


def _commonest(decisions: Decisions, places: tuple[Array, Array, Array]) -> Array:
    """The few commonest entries at each place, in one list with the commonest first."""
    group = np.ravel_multi_index(places, [each.max(initial=0) + 1 for each in places])
    rarity = -decisions.chance.astype(np.float32)  # Rounding error must not order equal chances.
    order = np.lexsort((rarity, group))
    rank_in_group = np.arange(len(order)) - group[order].searchsorted(group[order])
    kept = order[rank_in_group < _EXAMPLES_OF_A_PART]
    return kept[rarity[kept].argsort(kind="stable")]
