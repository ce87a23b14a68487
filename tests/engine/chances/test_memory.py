from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bjodds import Game, analysis
from bjodds.engine.chances.measures import OtherHands
from bjodds.engine.chances.memory import Memory

HANDS, STARTS = 12, 3


def question(random):
    terms = np.array([[0, 2, 0], [0, 2, -1], [0, 2, 0]])[:, : random.integers(2, 4)]
    role, hand = np.divmod(random.choice(3 * HANDS, 15, replace=False), HANDS)
    return hand, OtherHands(np.array([1, 1, 7]), terms, role), random.random((15, STARTS)) < 0.4


def kernel(asked):
    """Its answers tell their questions apart, and those that were not wanted are wrong."""

    def answer(hand, others, wanted):
        split = 100 * others.pair + 10_000 * others.terms.sum(axis=1)
        answers = (split[others.role] + hand)[:, None] + np.arange(STARTS) / 10
        asked.append(set(answers[wanted]))
        return np.array([answers, np.where(wanted, answers, -1)])

    return answer


def test_it_answers_as_the_kernel_does_and_asks_for_nothing_twice():
    random, memory, asked = np.random.default_rng(0), Memory.empty(HANDS), []
    for _ in range(20):
        hand, others, wanted = question(random)
        found, memory = memory.recall(kernel(asked), hand, others, wanted)
        expected = kernel([])(hand, others, wanted)
        assert (found[0] == expected[0]).all()
        assert (found[1] == expected[1])[wanted].all()
    assert len(set().union(*asked)) > 0.95 * sum(map(len, asked))  # Two roles may be alike.


def test_learning_leaves_the_earlier_memory_as_it_was():
    random, asked = np.random.default_rng(0), []
    first, second = question(random), question(random)
    _, memory = Memory.empty(HANDS).recall(kernel([]), *first)
    for _ in range(2):
        memory.recall(kernel(asked), *second)
    assert asked[0] == asked[1] != set()


@pytest.mark.parametrize(
    ("first", "other"),
    [
        *(("1D", f"1D {rule}") for rule in ("DAN RSA", "SPL1", "H17", "ENHC", "21WINS")),
        ("1D", "2D"),
        ("1D CHARLIE5", "1D CHARLIE6"),
    ],
)
def test_a_game_built_on_another_has_its_own_value(first, other):
    unchanged = Game(first)
    unchanged.chart()
    built_on = Game(other).build_on(unchanged).round_ev("basic")
    assert built_on == pytest.approx(Game(other).round_ev("basic"), abs=1e-15)


def test_a_known_first_card_is_not_taken_from_another_game():
    built_on = Game("1D", first_card="A").build_on(Game("1D")).round_ev()
    assert built_on == Game("1D", first_card="A").round_ev()


def test_effects_do_not_depend_on_how_the_work_is_shared_out():
    solved = Game("SPL1", "2 2 2 2 2 2 2 2 2 12")
    with ThreadPoolExecutor(3) as pool:
        assert analysis.effects(solved, executor=pool).effects == analysis.effects(solved).effects
