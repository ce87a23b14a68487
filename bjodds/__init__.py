"""Exact odds and basic strategy for blackjack.

>>> Game.parse("6D H17 DAS LS").ev("T,6", upcard="T").best
'surrender'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bjodds import analysis as analysis
    from bjodds.analysis.many_shoes import batch as batch
    from bjodds.chart import Chart as Chart
    from bjodds.errors import BjoddsError as BjoddsError
    from bjodds.game import Game as Game
    from bjodds.rules import Rules as Rules
    from bjodds.shoe import Shoe as Shoe

__version__ = "0.1.0"
__all__ = ["BjoddsError", "Chart", "Game", "Rules", "Shoe", "analysis", "batch"]

# Names load on first use, so that the command can set NumPy's threads before NumPy starts.
_HOMES = {"BjoddsError": "errors", "batch": "analysis.many_shoes"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'bjodds' has no attribute {name!r}")
    module = import_module(f"bjodds.{_HOMES.get(name, name.lower())}")
    return module if name == "analysis" else getattr(module, name)


def __dir__() -> list[str]:
    return __all__
