"""A checklist over more documents than are worth comparing with each other."""

from collections.abc import Iterable, Iterator
from itertools import chain

from multiseg.cli._jobs import Group
from multiseg.io.readers import Record

# Up to either size, the input is one set, with one page and one list of topics.
_SET_DOCUMENTS, _SET_CHARS = 100, 5_000_000
# A part is large enough for its documents to learn from each other, and takes a few seconds.
_PART_DOCUMENTS, _PART_CHARS = 25, 1_000_000


def _taken(records: Iterator[Record], most_documents: int, most_chars: int) -> list[Record]:
    """The next records, up to the first that reaches a limit."""
    taken, n_chars = [], 0
    for record in records:
        taken.append(record)
        n_chars += len(record.text)
        if len(taken) >= most_documents or n_chars >= most_chars:
            break
    return taken


def in_parts(records: Iterable[Record], *, named: bool) -> Iterator[Group]:
    """One set, or if that would be large, parts. Tables need no name for those."""
    rest = iter(records)
    opening = _taken(rest, _SET_DOCUMENTS, _SET_CHARS)
    if (following := next(rest, None)) is None:
        yield from [Group(opening)] if opening else []
        return
    rest, number = chain(opening, [following], rest), 0
    del opening
    while part := _taken(rest, _PART_DOCUMENTS, _PART_CHARS):
        number += 1
        yield Group(part, f"part {number}" if named else None, is_part=True)
