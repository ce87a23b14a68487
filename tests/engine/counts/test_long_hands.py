"""Splits with stand-ins for their long hands, against those with none."""

import numpy as np
import pytest

from bjodds.cards.systems import System
from bjodds.engine.chances.counted import CountedMeasure
from bjodds.engine.counts import long_hands
from bjodds.engine.counts.long_hands import RoughDeal, StandIns
from bjodds.engine.counts.squares import split_squares
from bjodds.engine.play.deal import Deal
from bjodds.engine.play.solution import Solution
from bjodds.engine.play.strategies import COMPOSITION
from bjodds.support.tolerances import ROUGH_SPLIT
from tests.helpers import game


@pytest.mark.parametrize(
    ("rules", "system", "unseen", "steps"),
    [
        ("8D H17 RSA HSA", "zen", 260, -30),
        ("free-bet 4D", "hi-lo", 110, 9),
        ("spanish-21 2D ENHC", "ko", 50, -4),
        ("british-pontoon 2D", "hi-lo", 60, 5),
        ("1D BB+1 CDP1", "hi-lo", 29, 4),
    ],
)
def test_stand_ins_keep_every_split_within_the_tolerance(rules, system, unseen, steps, monkeypatch):
    monkeypatch.setattr(long_hands, "_LEAST_SHARE", 0)
    table = game(rules).analyzer.table
    measure = CountedMeasure(game(rules).shoe, System.parse(system).steps, unseen, steps)
    exact, rough = (Solution(kind(table, measure), COMPOSITION) for kind in (Deal, RoughDeal))
    dealt = exact.deal.unsplit.dealt[exact.splits.hands.pairs]
    assert 0 < abs((rough.splits.values - exact.splits.values) / dealt).max() < ROUGH_SPLIT
    assert rough.splits.stakes.dealt == pytest.approx(exact.splits.stakes.dealt, abs=1e-16)


def test_in_six_decks_most_split_hands_have_a_stand_in():
    solution = game().analyzer.solution("composition")
    hands = solution.splits.hands
    found = StandIns.of(solution.deal, hands.paths.hand, hands.others(hands.paths.role))
    assert len(found.row) < len(found.group) / 5
    assert found.group[found.row].tolist() == list(range(len(found.row)))


def test_stand_ins_hardly_change_the_squares_of_a_split(monkeypatch):
    solution = game("free-bet 2D").analyzer.solution("basic")
    rough = np.array(split_squares(solution.deal, solution.splits.hands))
    monkeypatch.setattr(long_hands, "_is_long", lambda _, hand: hand < 0)
    exact = np.array(split_squares(solution.deal, solution.splits.hands))
    assert rough == pytest.approx(exact, rel=5e-3)
