from contextvars import copy_context

import numpy as np
import pytest
from hypothesis import Phase, given, reject, settings
from hypothesis import strategies as st

from bjodds import BjoddsError, Game, Shoe, analysis
from bjodds.charts.plays import NOT_DEALT
from bjodds.engine.chances import inner_sum
from tests.helpers import any_rules, game

shoes = st.lists(st.integers(0, 6), min_size=9, max_size=9).map(lambda low: Shoe((*low, 26)))


def assert_the_play_is_the_best_shown(chart):
    cells = chart.reasons.cells
    assert cells.keys() == {place for place, cell in chart.cells.items() if cell != NOT_DEALT}
    for place, cell in cells.items():
        assert cell.code == chart.cells[place]
        assert cell.margin is None or cell.margin > -1e-12, place
        # Where no round gets, one code serves all the numbers of cards that a hidden chart shows.
        for pool in () if chart.layout.hidden and not cell.chance else cell.pools:
            assert pool.values[pool.play] > max(pool.values.values()) - 1e-12, (place, pool)


@settings(max_examples=12, phases=[Phase.generate])  # Shrinking would solve hundreds of games.
@given(any_rules().filter(lambda rules: rules.splits <= 3 and rules.hole_card != "bb+1"), shoes)
def test_the_charts_play_has_the_highest_value_in_every_pool(rules, shoe):
    try:
        chart = Game(rules, shoe).chart()
    except BjoddsError:  # Some mixes of rules have no plain meaning.
        reject()
    assert_the_play_is_the_best_shown(chart)


def test_with_hidden_cards_each_number_of_cards_has_its_own_values():
    solved = game("british-pontoon")
    assert_the_play_is_the_best_shown(solved.chart())
    cell = solved.chart().reasons.cells["hard 8", "hidden"]
    parts = [cell.with_cards(range(n, n + 1)) for n in (2, 3, 4)]
    assert [part.code for part in parts] == ["H", "H", "Dh"]
    assert sum(part.chance for part in parts) == pytest.approx(cell.chance)
    # Only 2,2,2,2 is a hard 8 of four cards, and a few of those come after a split.
    values = solved.ev("2,2,2,2", None, "basic").actions
    assert parts[2].pools[0].values == pytest.approx(values, abs=1e-3)


@pytest.mark.parametrize("rules", ["2D LS", "spanish-21", "free-bet"])
def test_so_it_has_at_a_count(rules):
    assert_the_play_is_the_best_shown(analysis.CountedGame(game(rules), true_count=3).chart())


def test_a_margin_is_what_changing_the_cell_costs_split_hands_included():
    solved = game("", "4 4 4 4 0 4 4 4 4 16")
    chart = solved.chart()
    cell = chart.reasons.cells["hard 7", 6]
    assert (cell.code, cell.runner_up) == ("Dh", "hit")
    assert solved.ev("hard 7", 6, "basic").best == "hit"  # It is the split hands that tip it.
    doubling = sum(pool.chance for pool in cell.pools if pool.play == "double")
    cost = chart.ev - solved.round_ev(chart.changed({("hard 7", 6): "H"}))
    assert cell.margin * doubling == pytest.approx(cost, rel=1e-9)


def test_frequencies_at_a_count_are_those_of_hands_of_any_length():
    counted = analysis.CountedGame(game(), true_count=3).chart().reasons.cells
    plain = game().chart().reasons.cells
    assert round(1 / plain["hard 16", 10].chance) == 29
    for place in (("hard 16", 10), ("hard 20", 10), ("hard 21", 10)):
        assert counted[place].chance == pytest.approx(plain[place].chance, rel=0.3)


def test_an_example_has_the_values_of_its_own_cards():
    solved = game("spanish-21 2D")
    examples = solved.chart().reasons.examples
    for place, doubled in ((("hard 14", 4), 0), (("doubled hard 15", 9), 1)):
        for example in (each for each in examples[place] if not each.after_split):
            values = solved.ev(example.cards, example.dealer, "basic", doubled=doubled)
            assert example.values == pytest.approx(values.actions)


def test_footnotes_give_the_suits_that_do_best_to_leave_the_chart():
    solved = game("spanish-21")
    plays = solved.chart().reasons.suit_plays
    assert {play.suits for play in plays} == {"mixed", "spades"}
    for hand, upcard, suits, play in plays:
        first, second = hand.split(",")
        typed = {"mixed": f"{first}h {second}c", "spades": f"{first}♠ {second}♠"}[suits]
        assert solved.ev(typed, upcard).best == play
        assert play[0].upper() != solved.chart()[hand, upcard]


@pytest.mark.parametrize("count", [None, 2])
@pytest.mark.parametrize(("rules", "reached"), [("2D", False), ("2D HSA", True), ("2D NSA", False)])
def test_soft_12_is_reached_where_its_cells_have_hands(rules, reached, count):
    solved = game(rules) if count is None else analysis.CountedGame(game(rules), true_count=count)
    reasons = solved.chart().reasons
    assert ("soft 12" in reasons.rows_reached) == reached
    assert (reasons.cells["soft 12", 6].chance > 0) == reached


def test_a_page_does_not_change_with_the_last_digit_of_a_sum():
    """Equally likely hands must keep their order, and an exact half its rounding."""
    random, page = np.random.default_rng(0), Game.parse("1D H17 LS").chart().render("html")

    def jittered(meeting, totals):
        inner_sum.in_numpy(meeting, totals)
        totals *= 1 + random.integers(-2, 3, totals.shape) * 2.0**-52

    def page_on_another_machine():
        inner_sum.chosen.set(jittered)
        return Game.parse("1D H17 LS").chart().render("html")

    assert len({page, copy_context().run(page_on_another_machine)}) == 1
