"""The page that links to the reports of a grouped pile."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import islice
from typing import Any
from urllib.parse import quote

from multiseg.common import one_line
from multiseg.report._names import names_within
from multiseg.report._page import page_end, page_start, result_element, tag
from multiseg.results import common_folder


def _entry(title: str, about: str, names: list[str], link: str | None) -> str:
    href = link and quote(link, errors="surrogateescape")
    summary = {"kind": "link", "key": "", "title": title, "names": names, "about": about}
    heading = f'<a href="{escape(href)}">{tag("h2", title)}</a>' if href else tag("h2", title)
    return result_element(summary | {"href": href}, None, heading + tag("p", ", ".join(names)))


def index_page(sets: Sequence[Mapping[str, Any]], alone: Sequence[str]) -> str:
    """A whole page that lists the sets, and the documents that are in none.

    Each set has a "title", "keywords", the names of its "documents", and a "link": the name
    of its file, from the index's folder.
    """
    paths = [*(name for one in sets for name in one["documents"]), *alone]
    names = iter(names_within(paths, common_folder(paths)))
    entries = [
        _entry(
            one_line(one["title"]),
            one_line(", ".join(one["keywords"])),
            list(islice(names, len(one["documents"]))),
            one["link"],
        )
        for one in sets
    ]
    if alone:
        entries.append(_entry("Related to no other document", "", list(names), None))
    return page_start("Related sets") + "".join(entries) + page_end()
