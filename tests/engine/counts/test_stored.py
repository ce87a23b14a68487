import pytest

from bjodds.engine.counts.stored import Stored
from bjodds.engine.play.strategies import COMPOSITION
from tests.helpers import game


@pytest.mark.parametrize("rules", ["H17 LS", "double-exposure", "spanish-21 ENHC"])
def test_a_stored_solution_plays_again_as_it_was_solved(rules):
    solution = game(rules).analyzer.solution("composition")
    stored = Stored(solution)
    assert (stored.stakes().chances == solution.deal.unsplit.chances).all()
    assert stored.played(COMPOSITION).gains == pytest.approx(solution.gains, abs=1e-15)
