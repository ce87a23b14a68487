"""What each single change of rule is worth."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from bjodds.analysis.rule_effects_result import Effect, Effects
from bjodds.cards.shoe import Shoe
from bjodds.errors import BjoddsError
from bjodds.game.game import Game, check_uncounted
from bjodds.game.strategy_names import Player, StrategyName, describe, resolve
from bjodds.rules.rules import RULE_OF, RULES, Rules
from bjodds.rules.values import BONUS_HANDS, Choice, read_bonuses
from bjodds.support import progress
from bjodds.support.cores import one_blas_thread

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Value = tuple[Any, float]  # A round's value, and the most by which it may fall short.


class _Setup(NamedTuple):
    """A game, in a form that is quick to send to another process."""

    rules: Rules
    shoe: Shoe
    knowledge: tuple[tuple[str, Any], ...]


# Each of these makes another game, so it is only ever taken away.
_VARIANTS = (
    *("spanish", "exposed", "push_22", "ties_lose"),
    *("twenty_one_wins", "natural_wins", "free_double", "free_split"),
    *("natural_loses", "natural_after_split", "stand_from", "hit_after_double"),
    *("trick", "hidden", "aces_count_one", "switch"),
)


@one_blas_thread
def effects(
    game: Game, strategy: StrategyName = "basic", *, executor: "Executor | None" = None
) -> Effects:
    """The games are solved apart, so an `executor` can share them out."""
    check_uncounted(game, "The effects of the rules")
    if not (given := game.rules):
        raise BjoddsError(
            "The effects of the rules need a game made of rules, not a declared one. "
            "To price a change, compare the two games."
        )
    player = resolve(strategy)
    changes = [
        (*change, _to_solve(change[2], given)) for change in _changed_rules(given, game.shoe)
    ]
    setup = _Setup(given, game.shoe, tuple(game.knowledge.items()))
    try:
        base, bound = _unchanged(setup, _name_of(player)).bounded_round_ev(player)
        needed = sorted({solved for *_, solved in changes} - {_plainest(given)}, key=str)
        solving = (executor.map if executor else map)(partial(_value, setup, player), needed)
        values = dict(zip(progress.track(needed, "Rules"), solving))
    finally:
        _unchanged.cache_clear()
    values[_plainest(given)] = base, bound
    found, groups = [], {}
    for group, choice, rules, solved in changes:
        groups[choice.shorthand] = group
        if not (value := values[solved]):
            found.append(Effect(choice.shorthand, choice.words, None, None))
            continue
        ev, bound = value[0], max(bound, value[1])
        if solved.payout != rules.payout:
            ev = base + (ev - base) * float(rules.payout - given.payout)
        found.append(Effect(choice.shorthand, choice.words, float(ev - base), -float(ev)))
    return Effects(game.setting, describe(player), float(base), found, groups, float(bound))


def _to_solve(rules: Rules, given: Rules) -> Rules:
    """A natural has no play to choose, so the value is linear in its pay. One game, which pays a
    unit more, then gives every other payout.
    """
    if rules.payout != given.payout and _natural_has_one_pay(rules):
        rules = replace(given, payout=given.payout + 1)
    return _plainest(rules)


@one_blas_thread
def _value(setup: _Setup, player: Player, rules: Rules) -> _Value | None:
    """None where the changed game has no value, as when its cards can run out."""
    same_cards = (rules.decks, rules.spanish) == (setup.rules.decks, setup.rules.spanish)
    try:
        game = Game(rules, setup.shoe if same_cards else None, **dict(setup.knowledge))
        return game.build_on(_unchanged(setup, _name_of(player))).bounded_round_ev(player)
    except BjoddsError:
        return None


@lru_cache(maxsize=1)
def _unchanged(setup: _Setup, strategy: str | None) -> Game:
    """Most changes leave the dealer's sums as they are in this game. Each process solves it once,
    and every change starts from it, so that no value depends on how the work is shared out.
    """
    game = Game(setup.rules, setup.shoe, **dict(setup.knowledge))
    if strategy:
        game.bounded_round_ev(strategy)
    return game


def _name_of(player: Player) -> str | None:
    return player if isinstance(player, str) else None


def _natural_has_one_pay(rules: Rules) -> bool:
    """A natural after a split bears on whether to split, and a suited one may pay more."""
    by_suit = any(_is_for_a_natural(name) for name, _ in rules.bonuses)
    return not (by_suit or rules.natural_after_split or rules.switch)


def _is_for_a_natural(bonus: str) -> bool:
    return bonus.startswith("BJ")


def _plainest(rules: Rules) -> Rules:
    """The same game, with each rule that cannot come into play set to its default."""
    idle = ["resplit_aces"] * (rules.splits < 2)
    idle += ["double_after_split", "split_aces", "bonus_after_split"] * (rules.splits == 0)
    idle += ["double_after_split", "rescue", "redouble"] * (rules.double == "never")
    # A natural takes the first bet alone, whether the dealer finds it early or late.
    idle += ["hole_card"] * (rules.hole_card == "obo")
    return replace(rules, **{field: getattr(Rules, field) for field in idle})


def _changed_rules(rules: Rules, shoe: Shoe) -> Iterator[tuple[str, Choice, Rules]]:
    """Each change's group of rules, the change, and the rules that it makes."""
    fixed = _fixed_fields(rules, shoe)
    # PLAIN21 is no casino's rule, and BB+1 is an option only where there is no hole card.
    passed_over = ("plain", "bb+1") if rules.hole_card == "peek" else ("plain",)
    for rule in RULES:
        for choice in _bonus_changes(rules) if rule.field == "bonuses" else rule.choices:
            if rule.field in fixed or choice.value in (getattr(rules, rule.field), *passed_over):
                continue
            implied: dict[str, Any] = {"resplit_aces": False} if choice.shorthand == "NSA" else {}
            with suppress(BjoddsError):  # The two rules do not mix.
                yield rule.group, choice, replace(rules, **{rule.field: choice.value}, **implied)


def _fixed_fields(rules: Rules, shoe: Shoe) -> set[str]:
    # Insurance is never taken, and the split strategy is not the table's.
    fixed = {"insurance", "split_strategy"}
    if shoe.whole_decks is None:
        fixed |= {"decks", "spanish"}
    fixed |= {field for field in _VARIANTS if not getattr(rules, field)}
    if rules.exposed:  # Its tables differ in who wins a tie of naturals.
        fixed.discard("natural_wins")
    if all(_is_for_a_natural(name) for name, _ in rules.bonuses):
        fixed.add("bonus_after_split")
    return fixed


def _bonus_changes(rules: Rules) -> Iterator[Choice]:
    """Each of the game's bonuses taken away, all of them together, and each common one added."""
    none, *common = RULE_OF["bonuses"].choices
    paid = dict(rules.bonuses)
    for name in filter(paid.__contains__, BONUS_HANDS):
        without = read_bonuses({name: 0}, rules.bonuses)
        yield Choice(without, f"{name}=none", f"no bonus for {BONUS_HANDS[name]}")
    if len(paid) > 1:
        yield none
    for choice in common:
        if not paid.keys() & dict(choice.value):
            yield choice._replace(value=read_bonuses(choice.value, rules.bonuses))
