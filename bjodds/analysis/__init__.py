"""Questions that take more than one solution of a `Game`. Each loads on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bjodds.analysis.comparison import compare as compare
    from bjodds.analysis.count_indices import indices as indices
    from bjodds.analysis.count_ramp import ramp as ramp
    from bjodds.analysis.count_removal import removal as removal
    from bjodds.analysis.counted_game import CountedGame as CountedGame
    from bjodds.analysis.deck_formula import formula as formula
    from bjodds.analysis.grading import grade as grade
    from bjodds.analysis.gymnasium import gymnasium_values as gymnasium_values
    from bjodds.analysis.many_shoes import sample_shoes as sample_shoes
    from bjodds.analysis.round_risk import risk as risk
    from bjodds.analysis.rule_effects import effects as effects
    from bjodds.analysis.simulation import simulate as simulate

_HOMES = {
    "CountedGame": "counted_game",
    "compare": "comparison",
    "effects": "rule_effects",
    "formula": "deck_formula",
    "grade": "grading",
    "gymnasium_values": "gymnasium",
    "indices": "count_indices",
    "ramp": "count_ramp",
    "removal": "count_removal",
    "risk": "round_risk",
    "sample_shoes": "many_shoes",
    "simulate": "simulation",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'bjodds.analysis' has no attribute {name!r}")
    return getattr(import_module(f"bjodds.analysis.{_HOMES[name]}"), name)
