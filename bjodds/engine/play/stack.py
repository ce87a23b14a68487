"""Several shoes, solved as one table that has the dealer's starts once for each.

Starts never affect one another, so only the kernel needs to know. The solver and the walk then pay
NumPy's fixed costs once for all. Every sum over hands is taken in order, so the hands that only
another shoe reaches add exact zeros, and a value does not depend on its neighbours.
"""

import math

import numpy as np

from bjodds.cards.ranks import RANKS
from bjodds.cards.shoe import MOST_CARDS, Shoe
from bjodds.declaration.declaration import Declaration
from bjodds.engine.chances.blocks import in_groups
from bjodds.engine.chances.measures import Measure
from bjodds.engine.play.deal import Deal
from bjodds.engine.play.exhaustion import lasts
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.strategies import COMPOSITION
from bjodds.engine.tables.table import table_of

_MOST_STARTS = 80  # More would not stay in the processor's cache.


def can_stack(game: Declaration, shoe: Shoe) -> bool:
    """Whether the shoe needs no check or term of its own."""
    table = table_of(game)
    return not shoe.infinite and not table.settlement.all_dead_refund and lasts(shoe, table)


def stacked_values(game: Declaration, shoes: list[Shoe]) -> list[float]:
    """The value of a round in each shoe, played by composition."""
    depth = max(_MOST_STARTS // len(table_of(game).starts), 1)
    stacks = (shoes[first : first + depth] for first in range(0, len(shoes), depth))
    return [value for stack in stacks for value in _values(game, stack)]


def _values(game: Declaration, shoes: list[Shoe]) -> list[float]:
    if len(shoes) == len(table_of(game).starts) == 1:  # NumPy sums a lone column out of order.
        return _values(game, shoes * 2)[:1]
    table = table_of(game, (), in_groups(table_of(game).starts) * len(shoes))
    # Outside the kernel, a shoe says only which splits there are cards for.
    most = np.max([shoe.counts for shoe in shoes], axis=0).clip(max=MOST_CARDS // len(RANKS))
    deal = Deal(table, Measure(Shoe.from_counts(most.tolist())), list(map(Measure, shoes)))
    return list(map(math.fsum, Solution(deal, COMPOSITION).gains.reshape(len(shoes), -1)))
