from contextvars import copy_context

import pytest

from bjodds import Game, Shoe, analysis, batch
from bjodds.engine.chances import fused, inner_sum
from bjodds.engine.chances.inner_sum import compiled_kernel


@pytest.mark.parametrize(
    ("rules", "shoe"),
    [
        ("", "1 4 4 3 4 4 2 4 4 16"),
        ("RSA HSA ENHC", "3 9 9 9 9 9 9 9 9 30"),
        ("free-bet INF", None),
        ("double-exposure 1D", None),
        ("british-pontoon", None),
    ],
)
def test_the_compiled_sum_equals_the_plain_one(rules, shoe):
    meetings = []

    def both_ways(meeting, totals):
        compiled = totals.copy()
        fused.in_one_loop(meeting, compiled)
        inner_sum.in_numpy(meeting, totals)
        meetings.append(abs(compiled - totals) <= 1e-12 * totals[0])  # The chance to be dealt.

    def solve():
        inner_sum.chosen.set(both_ways)
        Game.parse(rules, shoe).round_ev()

    copy_context().run(solve)
    assert [equal.all() for equal in meetings] == [True, True]  # Unsplit hands, and split ones.


@pytest.mark.parametrize("rules", ["1D H17", "spanish-21", "double-exposure"])
def test_a_round_is_worth_the_same_either_way(rules):
    with compiled_kernel():
        compiled = Game.parse(rules).round_ev()
    assert compiled == pytest.approx(Game.parse(rules).round_ev(), abs=1e-14)


def test_a_value_in_a_long_batch_does_not_depend_on_its_place():
    shoes = list(analysis.sample_shoes(Shoe.decks(1), 104, 0.2))
    assert list(batch(shoes)) == list(batch(shoes[::-1]))[::-1]


def test_a_long_loop_over_shoes_turns_to_the_compiled_sum(monkeypatch):
    calls = []
    monkeypatch.setattr(inner_sum, "_SOLUTIONS_BEFORE_COMPILING", 2)
    monkeypatch.setattr(inner_sum, "_compiled_sum", lambda: calls.append(1) or fused.in_one_loop)
    values = [(Game("1D SPL0").round_ev(), len(calls)) for _ in range(3)]
    assert [loaded for _, loaded in values] == [0, 0, 1]
    assert values[2][0] == pytest.approx(values[0][0], abs=1e-15)
