"""Read a checklist: from lines, or from the clauses of a reference document."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import NamedTuple

from multiseg.common import one_line
from multiseg.compare.answers._template import clauses_of
from multiseg.io.files import decode, located, open_bytes, read_limited
from multiseg.io.readers import Source, as_document
from multiseg.results import Passage, excerpt
from multiseg.text import Document

# The work grows with the topics times the units.
MAX_TOPICS = 200
_BULLET = re.compile(r"\A(?:[-*+•]\s+(?:\[[ xX]\]\s+)?|\d{1,3}[.)]\s+)")
_SEPARATOR = re.compile(r":(?:\s+|\Z)|：|\t|\s[-–—]\s")


class Item(NamedTuple):
    """A listed topic. `reference` is the clause that it stands for, in a template."""

    name: str
    description: str = ""
    examples: tuple[str, ...] = ()
    reference: Passage | None = None


TopicsLike = Iterable[str | Item] | os.PathLike[str]


def _item(line: str) -> Item:
    name, *description = _SEPARATOR.split(_BULLET.sub("", line.strip()), maxsplit=1)
    if not any(map(str.isalnum, name)):
        raise ValueError(f"the topic {excerpt(line, 40)!r} has no name")
    return Item(one_line(name), one_line("".join(description)))


def _entries(topic: object) -> Iterator[Item | str]:
    """The topic in one string, and then its examples. Either may be missing."""
    if isinstance(topic, Item):
        yield topic
    elif isinstance(topic, str):
        lines = [line.strip() for line in topic.splitlines()]
        quoted = [line[1:] for line in lines if line.startswith(">")]
        if not topic.lstrip().startswith(">"):
            yield _item("\n".join(line for line in lines if not line.startswith(">")))
        elif len(quoted) < sum(map(bool, lines)):
            raise ValueError(f"in {excerpt(topic, 40)!r}, put the topic above its examples")
        yield from filter(None, map(one_line, quoted))
    else:
        raise ValueError(f"a topic is a string, 'Name' or 'Name: description', not {topic!r}")


def _gathered(topics: Iterable[object]) -> list[Item]:
    found: list[tuple[Item, list[str]]] = []
    for entry in (entry for topic in topics for entry in _entries(topic)):
        if isinstance(entry, Item):
            found.append((entry, list(entry.examples)))
        elif found:
            found[-1][1].append(entry)
        else:
            raise ValueError(f"the example {excerpt(entry, 40)!r} has no topic above it")
        if len(found) > MAX_TOPICS:
            break
    return [item._replace(examples=tuple(dict.fromkeys(own))) for item, own in found]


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
            return _checked(_gathered(line for line in lines if line and line[0] != "#"))
    if isinstance(topics, str | bytes | Mapping | Set) or not isinstance(topics, Iterable):
        raise ValueError(
            "topics must be a list of strings, or a file as Path('checklist.txt'), "
            f"not {type(topics).__name__}"
        )
    return _checked(_gathered(topics))


def _from_template(document: Document) -> tuple[Item, ...]:
    if not len(document):
        raise ValueError("the reference document has no text")
    items, seen = [], Counter[str]()
    for title, clause in clauses_of(document, MAX_TOPICS):
        name = one_line(title).rstrip(".:") or "Section"
        seen[key := name.casefold()] += 1
        name = name if seen[key] == 1 else f"{name} ({seen[key]})"
        items.append(Item(name, "", (one_line(clause.text),), clause))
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
        return _from_template(document)
