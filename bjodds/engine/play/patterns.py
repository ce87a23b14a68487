"""How the second cards of split hands can fall, and the weights that follow for any one hand."""

from collections import Counter
from functools import cache
from itertools import permutations
from math import comb
from typing import NamedTuple

import numpy as np

from bjodds.engine.chances.measures import OtherHands
from bjodds.support.arrays import Array


class Pattern(NamedTuple):
    unpaired: int  # The first hands, whose second card was not a pair card.
    at_limit: int  # The rest, which take any second card, since no more splits are allowed.

    @property
    def hands(self) -> int:
        return self.unpaired + self.at_limit


class Role(NamedTuple):
    """A kind of split hand."""

    pair: int
    paired: bool  # Whether its second card is a pair card.
    free: bool | None = None  # In a free split, whether it is any hand but the first.


@cache
def patterns(most_hands: int) -> dict[Pattern, int]:
    """Each pattern, and the number of orders in which it comes about."""
    found: Counter[Pattern] = Counter()

    def deal(hands: int, unpaired: int) -> None:
        if hands == most_hands or unpaired == hands:
            found[Pattern(unpaired, hands - unpaired)] += 1
        else:
            deal(hands + 1, unpaired)
            deal(hands, unpaired + 1)

    deal(2, 0)
    return found


@cache
def other_terms(most_hands: int, roles: tuple[Role, ...], resplit: bool = True) -> tuple[int, ...]:
    """The terms, by further pair cards, that stand for all hands but those in these roles.

    Without `resplit`, only the rounds that end with two hands count.
    """
    terms = [0] * (2 * most_hands)
    for pattern, orders in patterns(most_hands).items():
        for seats in permutations(range(pattern.hands), len(roles)):
            if (resplit or pattern.hands == 2) and all(
                (seat >= pattern.unpaired or not role.paired) and role.free in (None, seat > 0)
                for seat, role in zip(seats, roles)
            ):
                unpaired = pattern.unpaired - sum(seat < pattern.unpaired for seat in seats)
                for pairs in range(unpaired + 1):  # "Not a pair card" is any, less a pair card.
                    terms[pattern.hands - 2 + pairs] += (
                        orders * (-1) ** pairs * comb(unpaired, pairs)
                    )
    return tuple(terms)


def mean_other_hands(most_hands: int, paired: bool, pair_share: float) -> float:
    """About how many other hands a split hand has beside it, if that share are pair cards."""
    if paired:  # It keeps a pair card only at the limit.
        return most_hands - 1
    hands = others = 0.0
    for (unpaired, at_limit), orders in patterns(most_hands).items():
        seats = unpaired + at_limit
        chance = orders * pair_share ** (seats - 2) * (1 - pair_share) ** unpaired
        hands += chance * seats
        others += chance * seats * (seats - 1)
    return others / hands


def other_hands(by_role: list[tuple[int, tuple[int, ...]]], role: Array) -> OtherHands:
    """From each role's pair card and terms, and each row's role."""
    terms: Array = np.zeros((len(by_role), max(len(row) for _, row in by_role)), int)
    for padded, (_, row) in zip(terms, by_role):
        padded[: len(row)] = row
    used = np.flatnonzero(terms.any(axis=0)).max(initial=0) + 1
    return OtherHands(np.array([pair - 1 for pair, _ in by_role]), terms[:, :used], role)
