"""Sums over pairs of hands by tiles and grids, against each pair met with the dealer."""

import numpy as np
import pytest

from bjodds.engine.chances.measures import OtherHands
from bjodds.engine.chances.showdown import Showdown
from bjodds.engine.hands.multisets import Multisets, unpack
from bjodds.engine.hands.outcomes import BUST, FIRST_TOTAL, NATURAL
from bjodds.engine.results.line_weights import weights_by_lines
from tests.helpers import game


@pytest.mark.parametrize(("rules", "start"), [("2D H17", 0), ("free-bet", 1), ("1D ENHC", 9)])
def test_the_sums_by_lines_are_those_of_every_pair(rules, start):
    solved, random = game(rules).analyzer, np.random.default_rng(1)
    lattice, table = solved.table.lattice, solved.table
    dealer = table.dealer._replace(starts=(table.starts[start],))
    keys = random.choice(lattice.keys[(lattice.cards[:, 1] > 0) & (lattice.size < 6)], 80, False)
    ways = random.integers(1, 5, len(keys)) * (np.arange(len(keys)) % 2 == np.arange(2)[:, None])
    others = OtherHands(np.array([1]), np.array([[1, -2]]), np.zeros(len(keys) ** 2, int))
    unions = Multisets(unpack((keys[:, None] + keys).ravel()))
    met = Showdown(solved.measure, unions, dealer).outcomes(np.arange(len(unions)), others)
    expected = ways @ met.reshape(-1, len(keys), len(keys)) @ ways.T  # [outcome, line, line]
    expected[NATURAL] = 0

    like_a_bust = np.zeros((dealer.outcomes, 2), bool)
    like_a_bust[FIRST_TOTAL, 0] = True
    found = weights_by_lines(solved.measure, dealer, keys, ways, like_a_bust, others)[..., 0]
    found = (found + found.swapaxes(1, 2)) / 2
    assert found[FIRST_TOTAL, 0, 0] < expected[FIRST_TOTAL, 0, 0]
    for sums in (found, expected):
        sums[BUST, 0, 0] += sums[FIRST_TOTAL, 0, 0]
        sums[FIRST_TOTAL, 0, 0] = 0
    assert found == pytest.approx(expected, rel=1e-11)
