from dataclasses import replace

import numpy as np
import pytest

from bjodds import BjoddsError, Game, preset
from bjodds.charts.plays import SPLIT, SURRENDER
from bjodds.engine.charting.cells import by_chart
from bjodds.engine.charting.rough_splits import hopeless_splits, rough_split_decisions
from bjodds.engine.charting.scores import hands_moved, scores_of
from bjodds.engine.charting.split_decisions import exact_split_decisions
from bjodds.engine.play.patterns import mean_other_hands
from bjodds.engine.play.solution import Solution
from tests.helpers import game

GAMES = [
    ("OBO", None),
    ("INF double-exposure SAN", None),  # Tens surrender against 20, and else split.
    ("1D SPL7 RSA DSA", None),
    ("2D SPL1 DAN RESCUE REDOUBLE", None),
    ("ENHC 777SUITED=50:1", "9 3 20 14 6 11 25 8 5 40"),
]


@pytest.fixture(scope="module", params=GAMES, ids=str)
def solved(request):
    """The basic chart's cells, and its solution with every split valued."""
    analyzer = game(*request.param).analyzer
    cells = analyzer.cells("basic")
    return cells, Solution(analyzer.deal, by_chart(analyzer.table, cells), to_split=True)


def test_a_hopeless_split_is_worth_less_than_playing_on(solved):
    _, solution = solved
    options = solution.options(solution.table.pairs)
    playing_on = [
        np.where(options.moves.allow(action), values, -np.inf)
        for action, values in options.values.items()
        if action not in (SPLIT, SURRENDER)
    ]
    is_best = options.values[SPLIT] >= np.max(playing_on, axis=0)
    is_best &= solution.deal.played_out(solution.table.pairs)
    assert not (hopeless_splits(solution) & is_best).any()


def test_in_six_decks_every_split_of_fives_or_tens_is_hopeless():
    analyzer = game().analyzer
    hopeless = hopeless_splits(analyzer.solution("basic"))
    assert np.flatnonzero(hopeless.all(axis=1)).tolist() == [4, 9]


def test_the_doubt_covers_what_the_exact_values_change(solved):
    cells, solution = solved
    table, rough = solution.table, rough_split_decisions(solution)

    def gaps(decisions):
        gains = scores_of(table, decisions, cells.shape[1]).gains
        return gains - np.take_along_axis(gains, cells[None].astype(int), 0)

    error = abs(gaps(exact_split_decisions(solution)) - gaps(rough.decisions))
    doubt = hands_moved(table, rough.decisions._replace(chance=rough.doubt), cells)
    assert (error <= doubt + 1e-15).all()
    assert (error > doubt / 100 + 1e-15).any() or solution.deal.measure.shoe.infinite


def test_a_hand_that_keeps_a_pair_card_is_one_of_the_most_hands():
    assert mean_other_hands(4, paired=True, pair_share=0.1) == pytest.approx(3)
    # Two hands with chance 1/4, and three otherwise, each of which is a hand to count.
    assert mean_other_hands(3, paired=False, pair_share=0.5) == pytest.approx(5 / 2.75)


def test_a_column_of_exposed_cards_is_judged_by_all_its_starts_together():
    solved = game("double-exposure", "6 1 7 3 1 6 8 6 6 24")
    chart = solved.chart()
    assert solved.round_ev(chart) == pytest.approx(chart.ev, abs=1e-15)
    assert ("7,7", "hard 8") not in [(d.hand, d.upcard) for d in chart.reasons.departures]


def test_a_chart_is_refused_if_even_a_poor_split_can_use_up_the_shoe():
    with pytest.raises(BjoddsError, match="Splitting tens"):
        game("SPL7 RSA DSA", "2 5 2 3 2 2 3 1 3 11").chart()


@pytest.mark.parametrize(
    ("rules", "shoe", "pair", "upcard"),
    [("", "3 4 4 4 1 2 5 4 4 12", "7,7", 9), ("spanish-21", "2 3 1 3 4 4 5 3 3 14", "2,2", 3)],
)
def test_a_pair_departs_where_better_play_after_it_turns_the_split(rules, shoe, pair, upcard):
    solved = game(rules, shoe)
    departures = {(each.hand, each.upcard): each for each in solved.chart().reasons.departures}
    found, values = departures[pair, upcard], solved.ev(pair, upcard)
    assert {found.chart_play, found.best_play} == {"hit", "split"}
    assert found.gain == pytest.approx(values[found.best_play] - values[found.chart_play])


def test_a_split_that_must_be_made_is_valued_however_poor_it_is():
    usual = preset("6D")

    def moves(hand, dealer):
        if hand.is_exactly(10, 10):
            return ["split"] if hand.opening else ["stand"]
        return usual.moves(hand, dealer)

    solved = Game(replace(usual, moves=moves))
    assert solved.round_ev("basic") == pytest.approx(solved.round_ev(), abs=1e-4)
