"""Weighs what the clauses of a text say together. `Template` explains a meaning."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from bjodds.errors import BjoddsError, quoted
from bjodds.rules.presets import PRESETS
from bjodds.rules.rules import RULE_OF, Rules
from bjodds.rules.shorthand import setting_of
from bjodds.rules.values import BONUS_HANDS, read_bonuses
from bjodds.support.amounts import read_money

Settings = dict[str, Any]  # By the fields of `Rules`.


class Statement(NamedTuple):
    said: str
    meaning: str
    is_shorthand: bool = False
    fault: str = ""  # Why it is not read, as the rest of a sentence about it.


class Unread(NamedTuple):
    clause: str
    reason: str  # A whole message, which quotes the clause.


class Claim(NamedTuple):
    """What one statement says of one topic: a rule, a bonus, or another input such as a spread."""

    topic: str
    values: tuple[Any, ...]  # Those that it allows. The first is meant, if nothing else decides.
    chooses: bool  # Otherwise it only checks a value that comes from elsewhere.
    statement: Statement


class Settled(NamedTuple):
    values: dict[str, Any]  # By topic.
    said: dict[str, str]  # By topic, the clause that gave the value.
    unread: list[Unread]


def overridden(settings: Settings, later: Mapping[str, Any]) -> Settings:
    """The later settings win. Bonuses are replaced one by one."""
    merged = {**settings, **later}
    if "bonuses" in later:
        merged["bonuses"] = read_bonuses(later["bonuses"], settings.get("bonuses", ()))
    return merged


def preset_settings(name: str | None) -> Settings:
    return settings_in(dict(map(setting_of, PRESETS[name].split()))) if name else {}


def settings_in(values: Mapping[str, Any]) -> Settings:
    """The topics that are rules, with the bonuses as entries to lay over earlier ones."""
    settings = {topic: value for topic, value in values.items() if topic in RULE_OF}
    if bonuses := [(topic, value) for topic, value in values.items() if topic in BONUS_HANDS]:
        settings["bonuses"] = ["NBONUS"] * ("bonuses" in settings) + bonuses
    return settings


def topics_of(meaning: str) -> set[str]:
    try:
        return {claim.topic for claim in _claims(Statement("", meaning))}
    except BjoddsError:
        return set()


def settled(statements: Iterable[Statement]) -> Settled:
    result = Settled({}, {}, [])
    by_topic: dict[str, list[Claim]] = {}
    for statement in statements:
        try:
            for claim in list(_claims(statement)):
                by_topic.setdefault(claim.topic, []).append(claim)
        except BjoddsError as error:
            result.unread.append(Unread(statement.said, str(error)))
    # The preset comes first, since the other topics are weighed against it.
    preset: Settings = {}
    for topic in sorted(by_topic, key=lambda topic: topic != "preset"):
        said = [claim.statement.said for claim in by_topic[topic]]
        try:
            result.values[topic], result.said[topic] = _agreed(by_topic[topic], preset), said[0]
        except BjoddsError as error:
            result.unread.extend(Unread(clause, str(error)) for clause in said)
        if topic == "preset":
            preset = preset_settings(result.values.get(topic))
    return result


def _claims(statement: Statement) -> Iterator[Claim]:
    if fault := statement.fault or statement.meaning.partition("!")[2]:
        reason = f"{quoted(statement.said, longest=160)} {fault.strip()}"
        raise BjoddsError(reason if reason.endswith("?") else f"{reason}.")
    for word in statement.meaning.split():
        if word[0].islower():
            topic, _, value = word.replace("=", " ", 1).partition(" ")
            yield _other_input(topic, value.replace("_", " "), statement)
        else:
            # To hit split aces is a part of DSA, so that `HSA DSA` is no conflict.
            options = "HSA|DSA" if word == "HSA" else word.removeprefix("?")
            topics, values = zip(*map(setting_of, options.split("|")))
            yield Claim(topics[0], values, not word.startswith("?"), statement)


def _other_input(topic: str, value: str, statement: Statement) -> Claim:
    if topic == "note":  # Notes never conflict, so each has a topic of its own.
        topic = f"note:{statement.said}"
    return Claim(
        topic, (read_money(value) if topic in ("low", "high") else value,), True, statement
    )


def _agreed(claims: list[Claim], preset: Settings) -> Any:
    """The one value that all of a topic's claims allow."""
    leader, *others = sorted(claims, key=lambda claim: not claim.chooses)
    topic, values, said = leader.topic, leader.values, quoted(leader.statement.said)
    for claim in others:
        if not (values := tuple(value for value in values if value in claim.values)):
            raise BjoddsError(
                f"The rules {said} and {quoted(claim.statement.said)} conflict. Keep one."
            )
    if topic not in RULE_OF or any(claim.statement.is_shorthand for claim in claims):
        return values[0]
    held = preset.get(topic, getattr(Rules, topic))
    if not leader.chooses:
        if held in values:
            return held
        raise BjoddsError(f"{said} does not say what the rule is. Write {_named(topic, values)}.")
    if held in values[1:] and topic in preset and held != getattr(Rules, topic):
        raise BjoddsError(f"{said} reads two ways here. Write {_named(topic, (values[0], held))}.")
    if topic == "double" and preset.get("free_double") and values[0] in ("9-11", "10-11"):
        raise BjoddsError(
            f"{said} reads two ways: it may be about the free doubles. "
            f"To limit paid doubles too, write {_named(topic, values)}."
        )
    return values[0]


def _named(field: str, values: Iterable[Any]) -> str:
    choices = list(map(RULE_OF[field].choice, values))[:3]
    return " or ".join(f"{choice.shorthand} ({choice.words})" for choice in choices)
