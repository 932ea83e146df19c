"""Find the words of a passage that shape a duty: values, negations, modals, bounds and parties."""

import re
from collections import defaultdict
from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from multiseg.compare.changes._shown import CELL_WALL
from multiseg.lang import language_of
from multiseg.text import FILLER, HIDDEN, Value, find_values

_BOUND_SIGNS = {"<": "less", ">": "more", "≤": "at most", "≥": "at least", "±": "about"}
_TICKS = {
    "☐": "no",
    "□": "no",
    "○": "no",
    "✗": "no",
    "☒": "yes",
    "☑": "yes",
    "✓": "yes",
    "●": "yes",
}
_AS_PROSE = str.maketrans(
    {HIDDEN: " ", FILLER: " ", CELL_WALL: "|", "’": "'", "\n": " ", "\r": " "}
)
# Chinese and Japanese put no blank between words.
_UNSPACED = ("zh", "ja")
# "Shall be required to" says one thing once: its halves are this near.
_ECHO_CHARS = 4
# From a word such as "over" to its figure there is at most an article.
_BOUND_REACH = 5


class Mention(NamedTuple):
    """`kind` is the alert that it raises. Two with one `meaning` may stand for each other."""

    start: int
    stop: int
    kind: str
    meaning: Hashable
    value: Value | None = None


@cache
def _phrases(language: str) -> tuple[re.Pattern[str], dict[str, list[tuple[str, str]]]]:
    lists = language_of(language)
    senses = defaultdict(list)
    for kind, meanings in {
        "modal": lists.modals, "bound": lists.bounds, "figure bound": lists.figure_bounds,
        "unit": lists.rates, "party": lists.parties, "opposite": lists.opposites,
        "condition": lists.conditions,
    }.items():  # fmt: skip
        for phrase, meaning in meanings.items():
            senses[phrase.lower()].append((kind, meaning))
    # Sorting phrases by their first letter spares the pattern most of its tries.
    by_letter = defaultdict(list)
    for phrase in sorted(senses, key=len, reverse=True):
        by_letter[phrase[0]].append(re.escape(phrase[1:]).replace(r"\ ", " +"))
    words = "|".join(f"{re.escape(a)}(?:{'|'.join(rest)})" for a, rest in by_letter.items())
    edge = "" if language in _UNSPACED else r"\b"
    for kind, signs in (("bound", _BOUND_SIGNS), ("tick", _TICKS)):
        senses.update({sign: [(kind, meaning)] for sign, meaning in signs.items()})
    return re.compile(
        f"{edge}(?:{words or '(?!)'}){edge}|[{''.join(_BOUND_SIGNS | _TICKS)}]"
    ), senses


def _value(value: Value) -> Mention:
    kind = {"date": "date", "time": "date", "negation": "negation"}.get(value.kind, "number")
    return Mention(value.start, value.stop, kind, value.key, value)


def mentions(shown: str, start: int, stop: int, language: str) -> list[Mention]:
    """Those between two offsets of a version's shown text, in order."""
    text = shown[start:stop].translate(_AS_PROSE)
    lowered = text.replace("İ", "i").lower()
    values = list(map(_value, find_values(text, language)))
    figures = [value for value in values if value.kind != "negation"]
    pattern, senses = _phrases(language)
    phrases: list[Mention] = []
    for found in pattern.finditer(lowered):
        first, last = found.span()
        if any(value.start <= first and last <= value.stop for value in figures):
            continue  # as "May" in a date
        for kind, meaning in senses[" ".join(found[0].split())]:
            if meaning == "must not" and language not in _UNSPACED:
                denial = Value("negation", first, last, found[0], 1.0)
                phrases += Mention(first, last, kind, "must"), _value(denial)
            elif kind != "figure bound":
                phrases.append(Mention(first, last, kind, meaning))
            elif any(0 <= value.start - last <= _BOUND_REACH for value in figures):
                phrases.append(Mention(first, last, "bound", meaning))
    # "No later than" denies nothing, while "cannot" does.
    whole = [
        p for p in phrases if p.kind in ("bound", "condition", "unit") or language in _UNSPACED
    ]
    values = [v for v in values if not any(p.start <= v.start and v.stop <= p.stop for p in whole)]
    kept: list[Mention] = []
    for mention in sorted(values + phrases, key=lambda mention: mention[:2]):
        mention = mention._replace(start=start + mention.start, stop=start + mention.stop)
        is_echo = (
            kept
            and kept[-1][2:4] == mention[2:4]
            and mention.kind in ("modal", "bound")
            and mention.start - kept[-1].stop <= _ECHO_CHARS
        )
        if is_echo:
            kept[-1] = kept[-1]._replace(stop=mention.stop)
        elif mention.meaning != "none":
            kept.append(mention)
    return kept
