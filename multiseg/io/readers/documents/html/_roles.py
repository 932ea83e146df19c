"""What a page's own markup says about an element: main content, or furniture around it."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache

from multiseg.io.readers.documents._parts import Part
from multiseg.text import AsideKind


class Scope(IntEnum):
    PAGE = 0
    ARTICLE = 1
    MAIN = 2


def _names(words: str) -> re.Pattern[str]:
    """Matches a whole class or id, such as "ad", "top-ad" or "ad_slot2", and never "bad"."""
    before = r"(?:(?:article|bottom|google|inline|left|main|page|post|right|site|top)[-_]{0,2})?"
    after = r"(?:[-_]{0,2}(?:area|banner|bar|block|box|buttons|container|links|slot|unit|wrapper))?"
    return re.compile(rf"(?<!\S){before}(?:{words}){after}[-_]?\d*+(?!\S)", re.IGNORECASE)


_ADVERT = _names(
    "ads?|adsbygoogle|adverts?|advertisement|promo|sponsored|sharing|share(?=[-_]{0,2}[a-z])"
)
_SURROUNDINGS: dict[AsideKind, re.Pattern[str]] = {
    "comment": _names("comments"),
    "footer": _names("footer"),
    "navigation": _names(
        "breadcrumbs?|cookie[-_](?:banner|consent|notice)|menu|nav|navigation|sidebar"
    ),
}
_NOTE = re.compile("note|admonition|callout|tip|warning|caution|example|info|aside", re.IGNORECASE)
_KIND_OF_ROLE: dict[str, AsideKind] = {
    "alertdialog": "navigation", "dialog": "navigation", "search": "navigation",
    "banner": "header", "contentinfo": "footer", "doc-toc": "contents",
}  # fmt: skip


@lru_cache(maxsize=256)
def scope_of(tag: str, role: str, item_property: str) -> Scope:
    if "main" in (tag, role):
        return Scope.MAIN
    is_article = "article" in (tag, role) or item_property == "articleBody"
    return Scope.ARTICLE if is_article else Scope.PAGE


def is_navigation(tag: str, role: str) -> bool:
    return tag == "nav" or role in ("navigation", "menu", "menubar")


def needs_links(tag: str, attributes: Mapping[str, str]) -> bool:
    """Whether an element that looks like navigation could be a note, or a restaurant's menu."""
    names = f"{attributes.get('class', '')} {attributes.get('id', '')}".strip()
    return (tag == "aside" and not names) or (tag != "nav" and names.lower() == "menu")


def is_named_after(own_id: str, opening: Sequence[Part]) -> bool:
    """Whether an id was made from the heading that opens its element, and so tells no role."""
    titles = [part.text for part in opening if part.kind == "heading"]
    letters = ["".join(filter(str.isalpha, name)).lower() for name in (own_id, *titles)]
    return len(letters) > 1 and letters[0] == letters[1] != ""


@lru_cache(maxsize=1024)
def furniture_kind(
    tag: str, role: str, classes: str, own_id: str, scope: Scope, in_section: bool
) -> AsideKind | None:
    """What kind of furniture an element is, if it is any. Main text holds fewer kinds."""
    if role in _KIND_OF_ROLE:
        return _KIND_OF_ROLE[role]
    if is_navigation(tag, role) or tag in ("dialog", "noscript", "search"):
        return "navigation"
    is_outside = scope == Scope.PAGE and not in_section
    if tag == "footer" and is_outside:
        return "footer"
    is_beside = tag == "aside" or role == "complementary"
    if is_beside and is_outside and not _NOTE.search(f"{role} {classes}"):
        return "navigation"
    if tag not in ("div", "aside", "p", "ul", "section", "table", "td") or "section" in classes:
        return None
    own_id = own_id if tag != "section" else ""
    if _ADVERT.search(classes) or (own_id.startswith("ad") and _ADVERT.search(own_id)):
        return "navigation"
    names = f"{classes} {own_id}" if is_outside or is_beside else ""
    return next((kind for kind, known in _SURROUNDINGS.items() if known.search(names)), None)
