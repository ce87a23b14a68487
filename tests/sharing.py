"""Lets the tests share what they have solved, since many ask about the same few games.

The games of `helpers.game` and of the `run` fixture share one analyzer if they are equal, however
they were spelled. A game that a test makes with `Game` starts afresh, so use that to see solving
done, or done under a patch.
"""

from contextlib import contextmanager
from functools import lru_cache
from unittest.mock import patch

from bjodds.cli.options import GameOptions
from bjodds.counting.model import table_model
from bjodds.engine.analyzer import Analyzer
from bjodds.engine.chances.coins import Tags
from bjodds.engine.tables import table

_analyzer = lru_cache(maxsize=256)(Analyzer)


@contextmanager
def shared_analyzers():
    with patch("bjodds.game.game.Analyzer", _analyzer):
        yield


def share_between_tests(monkeypatch):
    monkeypatch.setattr(GameOptions, "game", shared_analyzers()(GameOptions.game))
    monkeypatch.setattr(table, "_tabulated", lru_cache(maxsize=128)(table.WholeGame))
    for name in ("Sweep", "counted_terms"):
        monkeypatch.setattr(table_model, name, _remembered(getattr(table_model, name)))


def _remembered(solve):
    """`solve` takes a solution and tags. Equal tags count as the same, and equal solutions not."""

    @lru_cache(maxsize=48)
    def by_value(solution, tags, *more):
        return solve(solution, Tags(*tags), *more)

    def remembered(solution, tags, *more):
        return by_value(solution, (tags.shoe, tuple(tags.steps.tolist()), tags.red_only), *more)

    return remembered
