"""Cuts a text into clauses, and gives each its meaning or the reason why it has none."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from bjodds.errors import did_you_mean
from bjodds.rules.choices import RULE_OF
from bjodds.rules.presets import PRESETS
from bjodds.rules.reader.templates import denial_of, matching
from bjodds.rules.reader.words import Word, words_of
from bjodds.rules.shorthand import SPELLINGS, is_shorthand

ASIDES = (":", "(", "with")  # What follows one of these is about what came before.
_LINKS = (".", ",", "/", ")", "and", "or", "but", *ASIDES)
_LONGEST_CLAUSE = 16  # In words. It keeps the work linear in the text's length.
# Among clauses, these are shorthand only in capitals.
_ALSO_PLAIN_WORDS = ("spanish", "exposed", "switch", "hidden", "had", "san")
_QUALIFIERS = ("only", "except", "if", "unless", "when", "not", "no")
_DEALERS_OWN = re.compile(r"\b(17|22|[hs]17|peek|check|hole|dealer|natural|deck)\b")
_LONG_WORDS = ("surrender", "double", "split", "resplit", "deck", "dealer", "insurance")

# A yes or a no stands before a rule's words, after their subject, or at their end.
_ANSWERED = re.compile(
    r"(?:(?:you|player) (?=may )"
    r"|(?P<subject>dealer |pair |split hand |(?:split )?ace )(?:: )?(?=may |no |not ))?"
    r"(?:(?P<no_before>no|neither|may not|(?(subject)not|no)) |(?P<may>may) )?"
    r"(?P<rule>.+?)"
    r"(?:(?: allowed :| :)? (?:(?P<no_after>not allowed|no|none|false|prohibited|n/a)"
    r"|(?P<yes>allowed|yes|true)))?"
)


@dataclass
class Clause:
    words: str  # Without any yes or no.
    meaning: str = ""  # As in a `Template`.
    denied: str = ""  # What it would mean after a "no".
    answer: str = ""  # "yes", "no before", "no after", or nothing if it is bare.
    opening: str = ""  # The words of a "no before", such as "may not".
    is_shorthand: bool = False
    fault: str = ""  # Why it is not read.
    start: int = 0
    end: int = 0
    link: str = ""  # What parts it from the clause before: "." between sentences, "" for a space.

    def refuse(self, reason: str) -> None:
        self.fault = self.fault or reason

    @property
    def is_number(self) -> bool:
        """Whether it is a ratio or a share that does not say of what."""
        return bool(re.fullmatch(r"(pay )?[0-9.:/%-]+( to [0-9.]+)?", self.words))

    @property
    def is_title(self) -> bool:
        """Whether it names the game, as "Spanish 21" and "6 decks" do."""
        return bool(re.match(r"preset=|heading=|([0-9]+D|INF)\b", self.meaning))

    @property
    def is_terse(self) -> bool:
        """Whether it may stand in a row of shorthand, with no comma."""
        is_input = self.meaning.startswith(("dealt=", "low=", "high=", "spread=", "system="))
        is_name = self.is_title and self.meaning != "heading="
        return self.is_shorthand or self.is_number or is_input or is_name or self.words == "spanish"


def clauses_of(text: str) -> list[Clause]:
    words = list(words_of(text))
    clauses: list[Clause] = []
    at = 0
    while at < len(words):
        links = []
        while at < len(words) and words[at].text in _LINKS:
            links.append(words[at].text)
            at += 1
        if clauses and (loose := _loose_end(clauses[-1], links, is_last=at == len(words))):
            clauses[-1].refuse(loose)
        if at < len(words):
            link = "." if "." in links or not clauses else links[-1] if links else ""
            clause, length = _next_clause(text, words, at, link, clauses)
            if link == "." and links and links[-1] not in (".", ","):
                clause.refuse(f'follows a "{links[-1]}" that joins it to nothing')
            clauses.append(clause)
            at += length
    return clauses


def _loose_end(clause: Clause, links: list[str], *, is_last: bool) -> str:
    """A sentence such as `Surrender:` or `DAS or` has lost its end."""
    if "." in links:
        links = links[: links.index(".")]
    elif not is_last:
        links = links[:-1] if "or" in links[:-1] or ":" in links[:-1] else []
    if links == [":"] and clause.is_title:
        return ""
    return "" if set(links) <= {",", ")"} else "is not finished"


def _next_clause(
    text: str, words: list[Word], at: int, link: str, before: list[Clause]
) -> tuple[Clause, int]:
    """The longest clause that starts here, and its number of words."""
    ahead = [word.text for word in words[at : at + _LONGEST_CLAUSE]] + ["."]
    for length in range(ahead.index("."), 0, -1):
        start, end = words[at].start, words[at + length - 1].end
        if ahead[length - 1] in _LINKS:
            continue
        said = " ".join(ahead[:length])
        if not (found := _understood(said, is_capitals=text[start:end].isupper())):
            continue
        clause = replace(found, start=start, end=end, link=link)
        # In "DAS no RSA", the "no" belongs to RSA.
        is_cut_short = clause.answer == "no after" and ahead[length] not in _LINKS
        if not is_cut_short and (link or _may_adjoin(before[-1], clause)):
            return clause, length
    return _unread(text, words, at, link, before)


def _may_adjoin(left: Clause, right: Clause) -> bool:
    """With only a space between two clauses, one might qualify the other, unless it is terse."""
    if right.opening and right.words in ("h17", "s17"):  # As in "RSA no H17".
        return False
    if left.meaning.startswith("preset=") or right.meaning == "heading=":
        return right.is_terse
    return left.is_terse or (right.is_shorthand and not right.is_number)


@lru_cache(maxsize=4096)
def _understood(said: str, *, is_capitals: bool) -> Clause | None:
    """The clause that these words make, with no place in a text as yet."""
    parts = _ANSWERED.fullmatch(said)
    assert parts
    words = (parts["subject"] or "") + parts["rule"].replace(" :", "")
    opening = parts["no_before"] or ""
    is_yes = bool(parts["may"] or parts["yes"])
    answer = "no before" if opening else "no after" if parts["no_after"] else "yes" * is_yes
    meaning, denied, is_short = _meanings(words, is_capitals=is_capitals)
    if answer.startswith("no"):
        meaning = denied
    # "No DAS allowed" has one answer, and "No DAS: yes" has two.
    ending = said.partition(parts["rule"])[2]
    is_answered_twice = (opening or parts["may"]) and ending not in ("", " allowed")
    # "You may hit soft 17" is not the dealer's rule, and "DD allowed" is not two decks.
    is_misplaced = re.search(r"\b(may|allowed)\b", said) and _DEALERS_OWN.search(words)
    if meaning and not (is_answered_twice or is_misplaced or (answer and is_short and not denied)):
        return Clause(words, meaning, denied, answer, opening, is_short)
    # A template may hold a "no" of its own, as "no insurance on a natural" does.
    meaning, _, _ = _meanings(said, is_capitals=False)
    return Clause(said, meaning, "", answer, opening) if meaning and answer else None


def _meanings(words: str, *, is_capitals: bool) -> tuple[str, str, bool]:
    """What the words mean, what they mean if denied, and whether they are shorthand."""
    if is_shorthand(words.upper()) and (is_capitals or words not in _ALSO_PLAIN_WORDS):
        field, value = SPELLINGS.get(words.upper(), ("", None))
        usual = RULE_OF[field].choice(value).shorthand if field else words.upper()
        return usual, denial_of(usual), True
    if found := matching(words):
        template, slots = found
        filled = [slot.replace(" to ", ":").replace("-", ":") for slot in slots]
        return template.meaning.format(*filled), template.denied.format(*filled), False
    return "", "", False


def _unread(
    text: str, words: list[Word], at: int, link: str, before: list[Clause]
) -> tuple[Clause, int]:
    """All up to the next comma, with the clause before if this may be a part of it."""
    first = words[at]
    typed = text[first.start : first.end]
    hint = did_you_mean(typed, SPELLINGS, "")
    if hint and not is_shorthand(typed) and first.text not in _QUALIFIERS:
        slip = Clause(first.text, is_shorthand=True, fault=f"is not a known rule. {hint}")
        return replace(slip, start=first.start, end=first.end, link=link), 1
    stops, end = {",", "."}, at
    while end < len(words) and words[end].text not in stops:
        if words[end].text in (":", "("):  # A label speaks of the rest of its sentence.
            stops = {"."}
        end += 1
    said = " ".join(word.text for word in words[at:end])
    clause = Clause(said, start=first.start, end=words[end - 1].end, link=link)
    if link in ("", "but", *ASIDES) or (link == "," and _is_qualifier(clause.words)):
        head = before.pop()
        clause.start, clause.link = head.start, head.link
    if re.search(r"\b(no|not|neither|none|never|without)\b", clause.words):
        clause.answer = (
            "no before" if re.match("no |neither |.*may not", clause.words) else "no after"
        )
    known = (*_LONG_WORDS, *PRESETS)
    slips = (word.text for word in words[at:end] if word.text not in known)
    hint = next(filter(None, (did_you_mean(slip, known, "") for slip in slips)), "")
    clause.fault = f"is not a known rule. {hint}" if hint else "is not a known rule"
    return clause, end - at


def _is_qualifier(words: str) -> bool:
    return words == "no" or words.endswith(" only") or words.split()[0] in _QUALIFIERS[:-1]
