from fractions import Fraction

import pytest

from bjodds import Game, analysis
from bjodds.engine.results import line_weights, union_weights
from bjodds.engine.results.moments import Moments
from bjodds.engine.results.single_hands import SingleHands
from bjodds.engine.terms import endings, weights
from tests.helpers import game
from tests.oracle import Oracle, variance

GAMES = ["RSA HSA LS", "BB+1 SPL2", "spanish-21", "free-bet SPL2", "double-exposure", "CHARLIE4"]
FEW_RANKS = "3 0 0 4 0 0 6 4 0 14"


def chances(solved):
    solution = solved.analyzer.solution("composition")
    moments, chance = (
        Moments(SingleHands(solution)),
        solved.analyzer.deal.chance,
    )
    found = {name: getattr(moments, name) for name in ("square", "resplit_chance", "resplit_gain")}
    return {key: chance(weight) for key, weight in (found | moments.results).items() if weight}


@pytest.mark.parametrize("rules", GAMES)
def test_the_results_and_the_resplits_make_up_the_round(rules):
    solved = game(rules, FEW_RANKS, exact=True)
    found = chances(solved)
    results = {result: p for result, p in found.items() if isinstance(result, Fraction)}
    assert min(results.values()) > 0
    assert sum(results.values()) + found.get("resplit_chance", 0) == 1
    gain = sum(result * p for result, p in results.items()) + found.get("resplit_gain", 0)
    assert gain == solved.round_ev()


@pytest.mark.parametrize("rules", GAMES)
def test_floats_equal_fractions(rules):
    floats, exact = (chances(game(rules, FEW_RANKS, exact=exact)) for exact in (False, True))
    for key in {*floats, *exact}:
        assert floats.get(key, 0) == pytest.approx(exact.get(key, 0), abs=1e-13), key


@pytest.mark.parametrize("rules", GAMES)
def test_no_shortcut_or_size_of_piece_changes_a_moment(rules, monkeypatch):
    expected = [chances(game(rules, FEW_RANKS, exact=exact)) for exact in (False, True)]
    monkeypatch.setattr(endings, "_never_short", lambda *_: False)
    monkeypatch.setattr(line_weights, "_HANDS_IN_A_TILE", 5)
    monkeypatch.setattr(union_weights, "_PIPS_IN_A_BLOCK", 1)
    monkeypatch.setattr(weights, "_HANDS_AT_A_TIME", 100)
    floats, exact = (chances(game(rules, FEW_RANKS, exact=exact)) for exact in (False, True))
    assert exact == expected[1]
    assert floats["square"] == pytest.approx(expected[0]["square"], abs=1e-13)


@pytest.mark.parametrize("rules", ["SPL1", "SPL1 ENHC", "SPL1 BB+1", "SPL1 free-bet"])
def test_with_one_split_the_distribution_is_the_oracles(rules):
    solved = Game.parse(rules, "1 0 3 0 0 0 0 3 0 6", exact=True)
    dealt, found = Oracle(solved.rules, solved.shoe.counts).round(), analysis.risk(solved)
    assert found.distribution == {result: p for result, p in dealt.items() if p}
    assert found.variance == variance(dealt)
