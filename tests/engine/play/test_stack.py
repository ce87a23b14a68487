import math
from random import Random

import pytest

from bjodds import Game, Shoe, batch, preset
from bjodds.engine.play.stack import can_stack, stacked_values
from tests.random_games import random_rules


def uneven_shoe(random):
    """Of any size, with some ranks missing and some too few to split."""
    most = random.choice([4, 8, 30])
    return Shoe.from_counts([random.randint(0, most) for _ in range(9)] + [random.randint(20, 60)])


@pytest.mark.parametrize("seed", range(10))
def test_a_shoe_in_a_stack_has_its_own_value_to_the_last_digit(seed):
    random = Random(seed)
    shoes = []
    while len(shoes) < 4:
        rules = preset(random_rules(random))
        shoes = [s for s in (uneven_shoe(random) for _ in range(4)) if can_stack(rules, s)]
    stacked = stacked_values(rules, shoes)
    assert stacked == [stacked_values(rules, [shoe])[0] for shoe in shoes]
    assert stacked == pytest.approx([Game(rules, shoe).round_ev() for shoe in shoes], abs=1e-13)


def test_so_has_a_shoe_that_is_alone_against_hidden_cards():
    rules, random = preset("british-pontoon"), Random(0)
    shoes = [Shoe.from_counts([random.randint(8, 30) for _ in range(10)]) for _ in range(4)]
    assert stacked_values(rules, shoes) == [stacked_values(rules, [shoe])[0] for shoe in shoes]


def test_a_batch_keeps_its_order_around_shoes_that_cannot_be_stacked():
    huge = [
        Shoe.from_counts([50_000 * (rank == most) + 9 for rank in range(10)]) for most in (7, 9)
    ]
    shoes = [huge[0], Shoe.decks(math.inf), Shoe.decks(1), "2 1 2 1 2 1 2 1 2 6", huge[1]]
    expected = [Game.parse("SPL1", shoe).round_ev() for shoe in shoes]
    found = list(batch([[0] * 9 + [3], *shoes], "SPL1"))
    assert "run out" in found[0].error
    assert [value.ev for value in found[1:]] == pytest.approx(expected, abs=1e-13)
