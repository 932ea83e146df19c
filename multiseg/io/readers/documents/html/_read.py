"""Read a web page, and tell its main text from the menus, adverts and footers around it."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from multiseg.io.files import warn
from multiseg.io.readers.documents.html._parts import Furniture, PagePart
from multiseg.io.readers.documents.html._roles import Scope
from multiseg.io.readers.documents.html._walk import walk

# An element with this much text, and most of the page's, is no furniture whatever its name.
_LARGEST_FURNITURE = 500
# Marked content with less of the page's prose than this is a teaser, or a frame for a script.
_LEAST_SHARE = {Scope.MAIN: 0.1, Scope.ARTICLE: 0.5}
# A block with more of its text in links is an entry of a menu. Fewer such in a row are a reference.
_LINKED_SHARE, _SHORTEST_MENU = 0.7, 3
# A shorter block that ends no sentence may be a site's name or a date.
_SHORTEST_PROSE = 70
_SENTENCE_ENDS = tuple(".?!。？！؟।")
_WARNED_SHARE, _WARNED_CHARS = 1 / 3, 200
# A page that says it is Latin-1 is Windows-1252, even with a byte that has no meaning there.
_CONTROL = re.compile("[\x80-\x9f]")


def _size(parts: Sequence[PagePart]) -> int:
    return sum(len(part.text) - part.n_linked for part in parts)


def _is_link(part: PagePart) -> bool:
    n_marks = 2 * part.text.count("|") + 2 * (part.kind == "item")
    return part.kind != "heading" and part.n_linked > _LINKED_SHARE * (len(part.text) - n_marks) > 0


def _label_furniture(parts: list[PagePart], furniture: list[Furniture]) -> None:
    """Set aside what the page's own markup calls furniture, unless it has nothing else."""
    largest, kinds = max(_size(parts) / 2, _LARGEST_FURNITURE), {}
    for element in furniture:
        is_text = element.is_section or (element.needs_links and not element.n_links)
        if id(element.outer) in kinds or (element.n_chars <= largest and not is_text):
            kinds[id(element)] = element.kind
    if any(id(part.furniture) not in kinds for part in parts):
        for part in parts:
            part.aside = kinds.get(id(part.furniture))


def _content_scope(parts: list[PagePart]) -> Scope | None:
    """What the page marks its content as, if it does."""
    for scope, share in _LEAST_SHARE.items():
        marked = [part for part in parts if part.scope == scope]
        if marked and _size(marked) >= share * _size(parts):
            return scope
    return None


def _is_title(part: PagePart) -> bool:
    return (part.kind, part.level) == ("heading", 1)


def _is_text(part: PagePart, needs_title: bool) -> bool:
    """Whether a block could be the author's, and not the site's."""
    if part.kind != "paragraph":
        return part.kind != "heading" or (needs_title and _is_title(part))
    is_prose = len(part.text) >= _SHORTEST_PROSE or part.text.endswith(_SENTENCE_ENDS)
    return part.in_section or (is_prose and "©" not in part.text)


def _has_text(run: list[PagePart], needs_title: bool) -> bool:
    """A site's own title may stand over its motto, but a lesser heading over words is a section."""
    return any(_is_text(part, needs_title) for part in run) or any(
        a.kind == "heading" != b.kind and a.level > 1 and "©" not in b.text
        for a, b in pairwise(run)
    )


def _label_surroundings(parts: list[PagePart]) -> None:
    """Set aside unmarked menus, and the scraps before the first text and after the last."""
    scope = _content_scope(parts)
    needs_title = not any(part.scope == scope and _is_title(part) for part in parts)
    roles = groupby(parts, lambda p: "content" if p.scope == scope else _is_link(p) and "links")
    runs = [(role, list(run)) for role, run in roles]
    with_text = [
        index
        for index, (role, run) in enumerate(runs)
        if role == "content" or (not role and _has_text(run, needs_title))
    ] or [index for index, (role, _) in enumerate(runs) if not role]
    if not with_text:
        return
    first, last = with_text[0], with_text[-1]
    # A lone link, such as "Pay now", is no sign that the author's text has ended.
    while not scope and last + 2 < len(runs) and len(runs[last + 1][1]) < _SHORTEST_MENU:
        if any("©" in part.text for part in runs[last + 2][1]):
            break
        last += 2
    for index, (role, run) in enumerate(runs):
        is_inside = first <= index <= last
        before = runs[index - 1][1][-1]
        is_announced = before.kind == "heading" or before.text.endswith(":")
        for part in run:
            if role == "links":
                is_menu = len(run) >= _SHORTEST_MENU and not is_announced
                is_menu &= part.kind not in ("row", "code")
                part.aside = "navigation" if is_menu or scope or not is_inside else None
            elif not is_inside:
                part.aside = "header" if index < first else "footer"


def _warn_of_asides(parts: list[PagePart], name: str) -> None:
    n_aside = _size(
        [part for part in parts if part.aside not in (None, "picture") and not part.in_menu]
    )
    share = n_aside / max(n_aside + sum(len(part.text) for part in parts if not part.aside), 1)
    if share > _WARNED_SHARE and n_aside > _WARNED_CHARS:
        warn(name, f"{share:.0%} of the page's visible text was set aside as not its main text")


def html_parts(page: str, name: str, sets_aside: bool = True) -> list[PagePart]:
    page = _CONTROL.sub(lambda found: found[0].encode("latin-1").decode("cp1252", "ignore"), page)
    parts, furniture = walk(page)
    # A page that is all hidden waits for its script to show it.
    if all(part.aside in ("picture", "title") for part in parts):
        parts, furniture = walk(page, shows_all=True)
    if not sets_aside:
        return parts
    _label_furniture([part for part in parts if not part.aside], furniture)
    _label_surroundings([part for part in parts if not part.aside])
    _warn_of_asides(parts, name)
    if all(part.aside for part in parts):
        warn(name, "the page has no text; it may be drawn by a script")
    return parts
