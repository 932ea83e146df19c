"""Guess the blocks of plain text. No other part of the package guesses at structure."""

import re
from collections.abc import Iterator, Sequence

from multiseg.text._blocks import Block
from multiseg.text._lines import paragraphs_in, unwrapped
from multiseg.text._speakers import find_turns
from multiseg.text._units import Span, trimmed
from multiseg.text.outline import BULLET, ITEM_NUMBER, heading_number

_HEADING_WORDS, _HEADING_CHARS = 10, 90
# Lines this long on average are paragraphs. Shorter ones, with no blank line, are sentences.
_PARAGRAPH_CHARS = 160
_SENTENCE_ENDS = tuple(".?!…。？！؟।။។៕།።۔։\"'”’»)]")
_CLAUSE_ENDS = tuple(",;:，；：")

_RULE = re.compile(r"\n[ \t]*+([-=~^*+#])\1{2,}+[ \t]*+(?=\n|\Z)")
_BETWEEN_EQUALS = re.compile(r"((?:= ?){1,6}+)([^=\n]{1,90}+)(?:= ?){1,6}+")
_RUN_IN_TITLE = re.compile(r"[^.:;\n]{3,70}+[.:](?=\s++\S)")


def _is_title_case(words: str) -> bool:
    long_words = [word for word in words.split() if len(word) > 4 and word[0].isalpha()]
    return words[0].isupper() and not any(word[0].islower() for word in long_words)


def _is_short(line: str) -> bool:
    return len(line) <= _HEADING_CHARS and "\n" not in line and len(line.split()) <= _HEADING_WORDS


def _is_bare(line: str) -> bool:
    return (
        not line.endswith(_SENTENCE_ENDS + _CLAUSE_ENDS)
        and line[0].isalnum()
        and not line.lstrip("0123456789.,% ")[:1].islower()
        and _is_short(line)
    )


def _numbered_title(line: str) -> tuple[int, int] | None:
    """The depth of a clause's number and the length of its title, which its text may follow."""
    number = heading_number(line)
    if number is None or line[0].islower() or not (words := line[number.stop :]):
        return None
    depth = number.depth
    # "Apollo 11 Landed." is a sentence, and "Article 11. Rent." is not.
    if number.word and line[: number.stop].rstrip()[-1].isalnum():
        return (depth, len(line)) if _is_bare(words) else None
    run_in = _RUN_IN_TITLE.match(words)
    if run_in and _is_short(run_in[0]) and _is_title_case(run_in[0]) and len(run_in[0]) > 5:
        return depth, number.stop + run_in.end()
    is_title = _is_bare(words) or (
        words.endswith(".") and _is_short(words) and _is_title_case(words) and len(words) > 5
    )
    return (depth, len(line)) if is_title and not run_in else None


def guess_headings(lines: Sequence[str]) -> dict[int, tuple[int, int]]:
    """The level and length of each heading among trimmed lines or paragraphs, by position.

    A heading is shorter than its line where a clause runs on from its title.
    """
    n_sentences = sum(line.endswith(_SENTENCE_ENDS) for line in lines)
    is_prose = 3 * n_sentences > len(lines)
    found = {}
    for index, line in enumerate(lines):
        if title := _numbered_title(line):
            found[index] = title
        elif is_prose and _is_bare(line):
            found[index] = 0, len(line)

    def level_if_alone(index: int) -> int | None:
        level, length = found.get(index, (None, 0))
        return level if length and length == len(lines[index]) else None

    def is_heading(index: int) -> bool:
        # Several like lines in a row are a list, and one at the end heads nothing.
        level = level_if_alone(index)
        neighbours = level_if_alone(index - 1), level_if_alone(index + 1)
        return level is None or (level not in neighbours and index + 1 < len(lines))

    return {index: title for index, title in found.items() if is_heading(index)}


def _underlined(text: str) -> Iterator[Block]:
    """Headings with a rule under them. Each new style of rule is a level deeper."""
    levels: dict[tuple[str, bool], int] = {}
    position = 0
    for rule in _RULE.finditer(text):
        start = text.rfind("\n", 0, rule.start()) + 1
        above = text.rfind("\n", 0, max(start - 1, 0)) + 1
        title, before = text[start : rule.start()].strip(), text[above:start].strip()
        has_overline = before == rule[0].strip() and above >= position
        if (
            any(map(str.isalnum, title[:_HEADING_CHARS]))
            and len(title) <= min(_HEADING_CHARS, 8 * len(rule[0]))
            and (not before or has_overline or start == position + 1)
            # A sentence over a rule of another length ends a part, and starts none.
            and (not title.endswith(".") or abs(len(rule[0].strip()) - len(title)) < 3)
        ):
            level = levels.setdefault((rule[1], has_overline), len(levels) + 1)
            for span in trimmed(text, above if has_overline else start, rule.end()):
                yield Block("heading", *span, level, " ".join(title.split()))
            position = rule.end()


def _blocks_between(
    text: str, paragraphs: list[Span], floor: int, joins: bool, turns: set[int]
) -> Iterator[Block]:
    """The blocks of some paragraphs, whose numbered headings go under the level `floor`.

    `joins` says whether lines in a row share a paragraph. `turns` are where speakers' labels start.
    """
    spans = [span for paragraph in paragraphs for span in unwrapped(text, *paragraph)]
    lines = [text[start:stop] for start, stop in spans]
    headings = {at: h for at, h in guess_headings(lines).items() if spans[at][0] not in turns}
    openings = {start for start, _ in paragraphs}
    opened = closed = -1
    for index, ((start, stop), line) in enumerate(zip(spans, lines, strict=True)):
        wiki = _BETWEEN_EQUALS.fullmatch(line) if line[0] == "=" else None
        is_prose = not (wiki or index in headings or BULLET.match(line) or ITEM_NUMBER.match(line))
        if opened >= 0 and not (
            is_prose and joins and start not in openings and start not in turns
        ):
            yield Block("paragraph", opened, closed)
            opened = -1
        if is_prose:
            opened, closed = start if opened < 0 else opened, stop
        elif wiki:
            yield Block("heading", start, stop, wiki[1].count("="), " ".join(wiki[2].split()))
        elif index in headings:
            level, length = headings[index]
            title = " ".join(line[:length].split()).rstrip(".:")
            yield Block("heading", start, start + length, level and max(level, floor + 1), title)
            for span in trimmed(text, start + length, stop):
                opened, closed = span
        else:
            yield Block("item", start, stop, 1)
    if opened >= 0:
        yield Block("paragraph", opened, closed)


def plain_blocks(text: str) -> Iterator[Block]:
    """The blocks of a text whose lines end in line feeds."""
    headings = list(_underlined(text))
    starts = [0, *(heading.stop for heading in headings)]
    stops = [*(heading.start for heading in headings), len(text)]
    parts = [list(paragraphs_in(text, *span)) for span in zip(starts, stops, strict=True)]
    has_blank_lines = any(len(paragraphs) > 1 for paragraphs in parts)
    joins = has_blank_lines or len(text) <= _PARAGRAPH_CHARS * (text.strip().count("\n") + 1)
    turns = {turn.start for turn in find_turns(text)}
    yield from _blocks_between(text, parts[0], 0, joins, turns)
    for heading, paragraphs in zip(headings, parts[1:], strict=True):
        yield heading
        yield from _blocks_between(text, paragraphs, heading.level, joins, turns)
