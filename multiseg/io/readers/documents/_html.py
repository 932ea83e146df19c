"""Read the main text of a web page, without its menus, adverts and footers."""

import re
from collections.abc import Sequence
from html import escape
from itertools import groupby

from multiseg.io.files import warn
from multiseg.io.readers.documents._html_roles import Scope
from multiseg.io.readers.documents._html_walk import Furniture, PagePart, walk

# An element with this much text, and most of the page's, is no furniture whatever its name.
_LARGEST_FURNITURE = 500
# Marked content with less of the page's prose than this is a teaser, or a frame for a script.
_LEAST_SHARE = {Scope.MAIN: 0.1, Scope.ARTICLE: 0.5}
_LINKED_SHARE = 0.7
_SHORTEST_MENU = 3
_SHORTEST_PROSE = 70
_MOST_JUDGED = 500  # blocks at each end of a page
_WARNED_SHARE, _WARNED_CHARS = 1 / 3, 200
# A page that says it is Latin-1 is Windows-1252, even with a byte that has no meaning there.
_CONTROL = re.compile("[\x80-\x9f]")


def _size(parts: Sequence[PagePart]) -> int:
    return sum(len(part.text) - part.n_linked for part in parts)


def _is_link(part: PagePart) -> bool:
    n_marks = 2 * part.text.count("|") + 2 * (part.kind == "item")
    return part.kind != "heading" and part.n_linked > _LINKED_SHARE * (len(part.text) - n_marks) > 0


def _without_furniture(parts: list[PagePart], furniture: list[Furniture]) -> list[PagePart]:
    largest, dropped = max(_size(parts) / 2, _LARGEST_FURNITURE), set()
    for element in furniture:
        if (element.n_chars <= largest and not element.is_section) or id(element.outer) in dropped:
            dropped.add(id(element))
    return [part for part in parts if id(part.furniture) not in dropped] or parts


def _marked(parts: list[PagePart]) -> list[PagePart]:
    """What the page marks as its content, with a title that stands just before it."""
    for scope, share in _LEAST_SHARE.items():
        marked = [part for part in parts if part.scope == scope]
        if marked and _size(marked) >= share * _size(parts):
            first = next(index for index, part in enumerate(parts) if part.scope == scope)
            before = [part for part in parts[max(first - 3, 0) : first] if _is_title(part)]
            has_title = marked[0].kind == "heading" and marked[0].level == 1
            return marked if has_title or any(map(_is_title, marked)) else before[-1:] + marked
    return []


def _is_title(part: PagePart) -> bool:
    return (part.kind, part.level, part.n_linked) == ("heading", 1, 0)


def _is_prose(parts: Sequence[PagePart]) -> list[bool]:
    """jusText's verdicts, by length and links alone so that they hold in any language."""
    import justext

    def stand_in(part: PagePart) -> str:
        # With a letter in front, each block is sure to be one of jusText's paragraphs.
        tag, text = "h1" if part.kind == "heading" else "p", "x" + escape(part.text[:200])
        return f"<{tag}><a>{text}</a></{tag}>" if _is_link(part) else f"<{tag}>{text}</{tag}>"

    page = "".join(map(stand_in, parts))
    judged = justext.justext(
        page, (), _SHORTEST_PROSE, _SHORTEST_PROSE, stopwords_low=0, stopwords_high=0
    )
    return [not paragraph.is_boilerplate for paragraph in judged]


def _without_boilerplate(parts: list[PagePart]) -> list[PagePart]:
    """The remover finds where the text starts and ends. Between those, only menus go."""
    runs = [(is_links, list(run)) for is_links, run in groupby(parts, _is_link)]
    if not any(is_links for is_links, _ in runs):
        return parts
    ends = parts if len(parts) <= 2 * _MOST_JUDGED else parts[:_MOST_JUDGED] + parts[-_MOST_JUDGED:]
    verdicts = dict(zip(map(id, ends), _is_prose(ends), strict=True))
    with_prose = [
        index
        for index, (is_links, run) in enumerate(runs)
        if not is_links
        and any(verdicts.get(id(part), True) or part.kind != "paragraph" for part in run)
    ] or [index for index, (is_links, _) in enumerate(runs) if not is_links]
    if not with_prose:
        return parts
    return [
        part
        for is_links, run in runs[with_prose[0] : with_prose[-1] + 1]
        for part in run
        if not is_links or len(run) < _SHORTEST_MENU or part.kind in ("row", "code")
    ]


def _warn_of_dropped(parts: list[PagePart], kept: list[PagePart], name: str) -> None:
    kept_ids = set(map(id, kept))
    n_dropped = _size(
        [
            part
            for part in parts
            if id(part) not in kept_ids and not (part.furniture and part.furniture.is_navigation)
        ]
    )
    share = n_dropped / max(n_dropped + sum(len(part.text) for part in kept), 1)
    if share > _WARNED_SHARE and n_dropped > _WARNED_CHARS:
        warn(name, f"{share:.0%} of the page's visible text was dropped as not its main text")


def html_parts(page: str, name: str) -> list[PagePart]:
    page = _CONTROL.sub(lambda found: found[0].encode("latin-1").decode("cp1252", "ignore"), page)
    parts, furniture = walk(page)
    content = _without_furniture(parts, furniture)
    kept = _marked(content) or _without_boilerplate(content)
    _warn_of_dropped(parts, kept, name)
    if not kept:
        warn(name, "the page has no text; it may be drawn by a script")
    return kept
