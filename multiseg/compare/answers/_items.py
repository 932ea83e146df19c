"""Read a checklist: from lines, or from the sections of a reference document."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from itertools import pairwise
from typing import NamedTuple

from multiseg.common import one_line
from multiseg.io.files import decode, located, open_bytes, read_limited
from multiseg.io.readers import Source, as_document
from multiseg.results import excerpt
from multiseg.sampler import Settings, fit_set
from multiseg.text import Block, Document, depth
from multiseg.titles import Names

# Memory grows with the topics times the units.
MAX_TOPICS = 200
_BULLET = re.compile(r"\A(?:[-*+•]\s+(?:\[[ xX]\]\s+)?|\d{1,3}[.)]\s+)")
_SEPARATOR = re.compile(r":(?:\s+|\Z)|：|\t|\s[-–—]\s")
# The sections of a level that leaves more than this in one piece are not the document's parts.
_LARGEST_SECTION = 0.8


class Item(NamedTuple):
    """A listed topic."""

    name: str
    description: str = ""


TopicsLike = Iterable[str | Item] | os.PathLike[str]


def _item(line: object) -> Item:
    if isinstance(line, Item):
        return line
    if not isinstance(line, str):
        raise ValueError(f"a topic is a string, 'Name' or 'Name: description', not {line!r}")
    name, *description = _SEPARATOR.split(_BULLET.sub("", line.strip()), maxsplit=1)
    if not any(map(str.isalnum, name)):
        raise ValueError(f"the topic {excerpt(line, 40)!r} has no name")
    return Item(one_line(name), one_line("".join(description)))


def _checked(items: list[Item]) -> tuple[Item, ...]:
    if not items:
        raise ValueError("the checklist has no topic; give one a line, as 'Name: description'")
    if len(items) > MAX_TOPICS:
        raise ValueError(f"the checklist is over the limit of {MAX_TOPICS} topics")
    name, count = Counter(item.name.casefold() for item in items).most_common(1)[0]
    if count > 1:
        raise ValueError(f"the checklist has the topic {name!r} twice")
    return tuple(items)


def _from_lines(topics: TopicsLike) -> tuple[Item, ...]:
    if isinstance(topics, os.PathLike):
        with located(name := os.fspath(topics)), open_bytes(name) as (stream, _):
            lines = map(str.strip, decode(read_limited(stream), name).splitlines())
            kept = [line for line in lines if line and not line.startswith("#")]
            return _checked(list(map(_item, kept[: MAX_TOPICS + 1])))
    if isinstance(topics, str | bytes | Mapping | Set) or not isinstance(topics, Iterable):
        raise ValueError(
            "topics must be a list of strings, or a file as Path('checklist.txt'), "
            f"not {type(topics).__name__}"
        )
    return _checked(list(map(_item, topics)))


def _main_headings(document: Document) -> list[Block]:
    """The headings down to the first level that divides the document, if there is one."""
    headings = [block for block in document.blocks if block.kind == "heading" and block.title]
    # A line that only looks like a heading has level 0, and goes under every marked one.
    for deepest in sorted({depth(block.level) for block in headings}):
        chosen = [block for block in headings if depth(block.level) <= deepest]
        edges = [0, *(block.start for block in chosen), len(document.text)]
        largest = max(stop - start for start, stop in pairwise(edges))
        if len(chosen) > 1 and largest <= _LARGEST_SECTION * len(document.text):
            # A first heading above all the others is the document's title.
            return chosen[all(0 < chosen[0].level < depth(b.level) for b in chosen[1:]) :]
    return []


def _from_sections(document: Document) -> tuple[Item, ...]:
    if not len(document):
        raise ValueError("the reference document has no text")
    if headings := _main_headings(document):
        stops = [*(block.start for block in headings[1:]), None]
        bodies = [document.text[h.stop : stop] for h, stop in zip(headings, stops, strict=True)]
        sections = [(h.title, b) for h, b in zip(headings, bodies, strict=True) if b.strip()]
    else:
        fitted = fit_set([document], Settings(random_state=0))
        titles = Names([document], fitted.labels[0]).segment_titles(0)
        sections = [(t, s.text) for t, s in zip(titles, fitted.segmentations[0], strict=True)]
    items, seen = [], Counter[str]()
    for title, text in sections:
        name = one_line(title).rstrip(".:") or "Section"
        seen[key := name.casefold()] += 1
        items.append(Item(name if seen[key] == 1 else f"{name} ({seen[key]})", text))
    return _checked(items)


def read_checklist(
    topics: TopicsLike | None, against: Source | None, language: str = "auto"
) -> tuple[Item, ...]:
    """The listed topics, or none if neither is given."""
    if against is None:
        return () if topics is None else _from_lines(topics)
    if topics is not None:
        raise ValueError("give a list of topics or a document to compare against, not both")
    document = as_document(against, language=language)
    with located(document.name or "against"):
        return _from_sections(document)
