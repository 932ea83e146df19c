"""Set tables of contents aside. A list of prices looks the same, but leads to no pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from multiseg.io.readers.documents.pdf._body import Body
from multiseg.io.readers.documents.pdf._headings import title_keys
from multiseg.io.readers.documents.pdf._page import LEADER, Line, Page
from multiseg.lang import CONTENTS_TITLES

_PAGE = re.compile(r"(?<![^\s.…_])(?:(\d{1,4})|[ivxl]{1,6})\Z")
_LAST_SIGNS = "0123456789ivxl"
_FEWEST_ENTRIES = 3
# An entry may be wrapped, and a part's title may stand between two.
_MOST_BETWEEN = 2
# A title may be wrapped or run on into its text, so only its first letters are looked for.
_KEY_LETTERS = 14


def _entry(line: Line) -> tuple[str, int] | None:
    """Its title, and its page or 0."""
    if not (found := _PAGE.search(line.text[-7:])):
        return None
    title = line.text[: -len(found[0])]
    if line.cells is None and not title.rstrip().endswith(("..", ". .", "…", "__", "··")):
        return None
    return (title.rstrip(". …_·"), int(found[1] or 0)) if any(map(str.isalpha, title)) else None


def _runs(lines: list[Line]) -> Iterator[list[int]]:
    run: list[int] = []
    for index, line in enumerate(lines):
        if line.text[-1] in _LAST_SIGNS and _entry(line):
            if run and index - run[-1] > _MOST_BETWEEN + 1:
                yield run
                run = []
            run.append(index)
    yield run


def _is_title(line: Line) -> bool:
    return line.text.casefold().strip(" :") in CONTENTS_TITLES


def _openings(lines: list[Line], body: Body) -> dict[str, list[int]]:
    """The lines that may be titles, by their first letters."""
    found = defaultdict(list)
    for index, line in enumerate(lines):
        text = line.text[:50]
        is_short = line.right - line.left < 0.6 * body.width and not text[0].islower()
        if (
            line.style.is_bold
            or line.style.size > body.style.size
            or text[0].isdecimal()
            or text[:8].isupper()
            or (is_short and text[-1] != ".")
        ):
            # A clause's title may be followed by its text.
            for title in {text, text.rsplit(". ", 1)[0]}:
                for key in {key[:_KEY_LETTERS] for key in title_keys(title)}:
                    found[key].append(index)
    return found


def _leads_to_pages(run: list[int], lines: list[Line], openings: dict[str, list[int]]) -> bool:
    """Whether most titles come later, as far apart as their numbers say."""
    steps: Counter[int] = Counter()
    n_found = 0
    for title, number in filter(None, (_entry(lines[index]) for index in run)):
        keys = {key[:_KEY_LETTERS] for key in title_keys(title) if key}
        places = [at for key in keys for at in openings.get(key, [])[-50:] if at > run[-1]]
        steps.update({lines[at].page - number for at in places if not _entry(lines[at])})
        n_found += bool(places)
    # Under its title, a table counts even if its numbers are out of date.
    is_titled = any(map(_is_title, lines[max(run[0] - _MOST_BETWEEN - 1, 0) : run[0]]))
    return 2 * (n_found if is_titled else max(steps.values(), default=0)) >= len(run)


def set_contents_aside(pages: Sequence[Page], body: Body) -> None:
    lines = [line for page in pages for line in page.lines]
    chosen = {index for index, line in enumerate(lines) if line.tag and line.role == "TOC"}
    runs = [
        run for run in _runs(lines) if len(run) >= _FEWEST_ENTRIES and not chosen.issuperset(run)
    ]
    openings = _openings(lines, body) if runs else {}
    for run in runs:
        if _leads_to_pages(run, lines, openings):
            chosen.update(range(run[0], run[-1] + 1))
    for first in [index for index in chosen if index - 1 not in chosen]:
        for index in range(max(first - _MOST_BETWEEN - 1, 0), first):
            if _is_title(lines[index]):
                chosen.update(range(index, first))
    for index in sorted(chosen):
        line = lines[index]
        pages[line.page].set_aside("contents", " ".join(LEADER.sub(" ", line.text).split()))
    aside = {lines[index] for index in chosen}
    for number in {line.page for line in aside}:
        pages[number].lines = [line for line in pages[number].lines if line not in aside]
