"""Exact odds and basic strategy for blackjack.

>>> Game.parse("6D H17 DAS LS").ev("T,6", upcard="T").best
'surrender'
"""

from typing import TYPE_CHECKING

from bjodds.support.lazy import loader

if TYPE_CHECKING:
    from bjodds import analysis as analysis
    from bjodds.batches.values import batch as batch
    from bjodds.cards.shoe import Shoe as Shoe
    from bjodds.charts.chart import Chart as Chart
    from bjodds.declaration.declaration import Declaration as Declaration
    from bjodds.declaration.vocabulary import Bonus as Bonus
    from bjodds.declaration.vocabulary import Move as Move
    from bjodds.errors import BjoddsError as BjoddsError
    from bjodds.game.game import Game as Game
    from bjodds.rules.compiling import preset as preset
    from bjodds.rules.rules import Rules as Rules
    from bjodds.rules.text import understand as understand

__version__ = "0.3.1"
__all__ = [
    "BjoddsError",
    "Bonus",
    "Chart",
    "Declaration",
    "Game",
    "Move",
    "Rules",
    "Shoe",
    "analysis",
    "batch",
    "preset",
    "understand",
]

# Names load on first use, so that the command can set NumPy's threads before NumPy starts.
__getattr__ = loader(
    __name__,
    {
        "BjoddsError": "errors",
        "Bonus": "declaration.vocabulary",
        "Chart": "charts.chart",
        "Declaration": "declaration.declaration",
        "Move": "declaration.vocabulary",
        "preset": "rules.compiling",
        "Game": "game.game",
        "Rules": "rules.rules",
        "Shoe": "cards.shoe",
        "analysis": "analysis",
        "batch": "batches.values",
        "understand": "rules.text",
    },
)


def __dir__() -> list[str]:
    return __all__
