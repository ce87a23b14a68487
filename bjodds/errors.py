"""The errors that a user can cause."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

LONGEST_TEXT = 10_000


class BjoddsError(ValueError):
    """A request that cannot be answered. The message names the cause and the fix."""


class OutOfCardsError(BjoddsError):
    """The shoe can run out before the round ends, so the question has no value."""


def quoted(text: object) -> str:
    """A user's text, cut to fit one line of a message."""
    line = "".join(char if char.isprintable() else " " for char in str(text)[:41])
    return f'"{line[:37]}..."' if len(line) > 40 else f'"{line}"'


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in known}
    word = word.lower()
    swapped = [name for name in spellings if sorted(name) == sorted(word)]
    close = swapped or get_close_matches(word, spellings, n=1, cutoff=0.6)
    return f"Did you mean {spellings[close[0]]}?" if close else otherwise


def check_length(text: str, what: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise BjoddsError(f"The text of {what} is over {LONGEST_TEXT:,} characters. Shorten it.")


def check_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise BjoddsError(f"{name} must be from {low:,.15g} to {high:,.15g}, not {value}.")


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wraps the imports that an optional extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise BjoddsError(
            f"{purpose} needs the {extra} extra ({error.name} is missing). "
            f'In the bjodds checkout, run: pip install ".[{extra}]"'
        ) from error
