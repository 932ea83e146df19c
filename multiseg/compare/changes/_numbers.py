"""The numbers of a version's clauses, and the references to them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from multiseg.compare.changes._shown import is_within
from multiseg.compare.changes._tokens import Tokens
from multiseg.lang import language_of
from multiseg.text import ASIAN_CLAUSE, CITED_NUMBER, HIDDEN, MARKER, heading_number

_LINE_START = re.compile(rf"\n[ \t{HIDDEN}]*+(?=\S)")
_FIGURES = re.compile(r"\d++(?:\.\d++)*+")
_LABEL = re.compile(r"\w++(?:\.\w++)*+")
_LAST_FIGURE = re.compile(r"(|.*[.(])(\d++)\)?")
_LETTER_AND_HYPHEN = re.compile("[a-z]-")
_ASIAN = re.compile(ASIAN_CLAUSE)
# No heading's number is longer than this.
_LONGEST_NUMBER = 30

# Gives the tokens whose keys pass a test.
Finder = Callable[[Callable[[str], bool]], list[int]]


class Number(NamedTuple):
    """A clause's own number, or a reference to one.

    `label` is as others would cite it, such as "4.2(b)". `series` is "" in the body's own
    numbering, and otherwise its word, such as "schedule".
    """

    start: int
    stop: int
    label: str
    series: str = ""
    is_main: bool = False


def _series(word: str, language: str) -> str:
    word = word.lower()
    return "" if word in _clause_words(language) else word


@cache
def _clause_words(language: str) -> frozenset[str]:
    return frozenset({"§", *(word.lower().rstrip(".") for word in language_of(language).clauses)})


def _has_neighbour(label: str, labels: set[str]) -> bool:
    """Whether "2.5" stands in a series, as a sum that opens a paragraph does not."""
    parent, dot, last = label.rpartition(".")
    if not last.isdecimal():
        return True
    near = [f"{parent}{dot}{int(last) + step}" for step in (-1, 1)]
    return not labels.isdisjoint([*near, f"{label}.1", parent if int(last) == 1 else ""])


def _is_cited(tokens: Tokens, start: int, runs_on: bool, language: str) -> bool:
    """Whether a number follows "Section", or "4.1 and". A PDF may open a block with it."""
    *_, figure, word = "", "", *tokens.shown.text[max(start - _LONGEST_NUMBER, 0) : start].split()
    is_joined = runs_on and word in language_of(language).range_links and figure[-1:].isdecimal()
    if not (is_joined or (word.lower() in _clause_words(language) and word[-1] != ".")):
        return False
    return not is_within(
        tokens.document.blocks, tokens.shown.text.rindex(word, 0, start), "heading"
    )


def _openings(tokens: Tokens, language: str) -> Iterator[tuple[Number, bool]]:
    """What looks like a number at the start of a line, and whether its form alone shows it."""
    text, blocks = tokens.shown.text, tokens.document.blocks
    firsts = tokens.at([block.start for block in blocks]).tolist()
    kinds = {
        int(tokens.starts[token]): block.kind
        for token, block in zip(firsts, blocks, strict=True)
        if token < len(tokens)
    }
    lines = {line.end() - 1 for line in _LINE_START.finditer("\n" + text)}
    for start in sorted(lines | kinds.keys()):
        kind = kinds.get(start)
        if kind in ("row", "code"):
            continue
        head = text[start : start + _LONGEST_NUMBER].replace(HIDDEN, " ") + " "
        if marker := MARKER.match(head):
            written, word, is_clause = marker[0], "", bool(marker["number"])
        elif kind and (number := heading_number(head, is_heading=kind == "heading")):
            written, word, is_clause = head[: number.stop].rstrip(), number.word, True
        else:
            continue
        # Wrapping can put a reference, or a sum, at the start of a line.
        runs_on = head[len(written) :].lstrip()[:1].islower()
        if runs_on and (word or (kind is None and is_clause)):
            continue
        if kind != "heading" and _is_cited(tokens, start, runs_on, language):
            continue
        if word and kind != "heading" and _series(word, language):
            continue
        label = _LABEL.search(written, len(word))
        name = label[0] if label else written
        is_main = kind == "heading" or "." in name or not written[0].isdigit()
        found = Number(start, start + len(written), name, _series(word, language), is_main)
        is_bare = not word and _FIGURES.fullmatch(written) is not None
        yield found if is_clause else found._replace(label=f"({name})", is_main=False), not is_bare


def clause_numbers(tokens: Tokens, language: str) -> list[Number]:
    found = list(_openings(tokens, language))
    labels = {number.label for number, _ in found}
    numbers, clause = [], ""
    for number, is_sure in found:
        if number.label.startswith("("):
            numbers.append(number._replace(label=clause + number.label))
        elif is_sure or _has_neighbour(number.label, labels):
            numbers.append(number)
            clause = number.label
    return numbers


def counted_numbers(numbers: Sequence[Number]) -> set[int]:
    """The offsets of those that count along with another, as "15. March" and "(30) days" do not."""
    counted = set()
    # The latest with each number, until the next one of its series takes it.
    waiting: dict[tuple[str, str, int], int] = {}
    labels = {number.label for number in numbers}
    for number in numbers:
        if not (found := _LAST_FIGURE.fullmatch(number.label)):
            counted.add(number.start)  # no sum or date is written in letters
            continue
        parent, figure = found[1], int(found[2])
        if (before := waiting.pop((number.series, parent, figure - 1), None)) is not None:
            counted.update((before, number.start))
        elif figure == 1 and parent[:-1] in labels:
            counted.add(number.start)
        waiting[number.series, parent, figure] = number.start
    return counted


@cache
def _citing(language: str) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """The first number after a word such as "clause", a later one, and a mention of other texts."""
    lists = language_of(language)
    joints, own, other = (
        "|".join(re.escape(word).replace(r"\ ", r"\s+") for word in sorted(words)) or "(?!)"
        for words in (lists.range_links, lists.own_text, lists.other_text)
    )
    gap = rf"[\s{HIDDEN}]*+"
    return (
        re.compile(rf"\.?{gap}({CITED_NUMBER})"),
        re.compile(rf"{gap}(?:[,–-]|,?{gap}(?:{joints})\s){gap}({CITED_NUMBER})"),
        re.compile(rf"{gap}(?i:(?!(?:{own})\b)(?:{other})\b)| [A-ZА-Я][a-z]?[A-ZА-Я]{{1,3}}\b"),
    )


def references(
    tokens: Tokens, numbers: list[Number], find: Finder, language: str
) -> Iterator[Number]:
    """Each number that is cited. `is_main` is false where it may be another text's."""
    text, (first, later, elsewhere) = tokens.shown.text, _citing(language)
    words = _clause_words(language) | {number.series for number in numbers}
    own = {number.start for number in numbers}
    has_signs = any(text[start] == "§" for start in own)
    for token in find(lambda key: key.lower() in words):
        start, stop = int(tokens.starts[token]), int(tokens.stops[token])
        if start in own:
            continue
        if asian := _ASIAN.match(text, start):
            yield Number(*asian.span(), asian[0], "", is_main=True)
            continue
        cited = [found] if (found := first.match(text, stop)) and found[1] else []
        # In "clause 4.2, 5 days later" and in "Rule 10b-5", the 5 is no clause.
        while (
            cited
            and not _LETTER_AND_HYPHEN.match(text, cited[-1].end() - 1)
            and (found := later.match(text, cited[-1].end()))
            and found[1]
            and found[1].count(".") == cited[0][1].count(".")
            and ("." in found[1] or not _counts_something(text, found.end(), language))
        ):
            cited.append(found)
        is_own = bool(cited) and not elsewhere.match(text, cited[-1].end())
        # Where clauses have no such sign, "§ 5" is a statute's.
        is_own &= tokens.keys[token] != "§" or has_signs
        series = _series(tokens.keys[token], language)
        yield from (Number(*found.span(1), found[1], series, is_own) for found in cited)


def _counts_something(text: str, stop: int, language: str) -> bool:
    word, *_ = text[stop : stop + _LONGEST_NUMBER].lower().split() or [""]
    lists = language_of(language)
    return word.isalpha() and word not in lists.stop_words and word not in lists.modals
