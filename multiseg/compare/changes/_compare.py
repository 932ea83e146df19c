"""From two documents to all their changes."""

from bisect import bisect_right
from functools import cache

import numpy as np

from multiseg.compare.changes._asides import aside_changes
from multiseg.compare.changes._folding import folded
from multiseg.compare.changes._formats import Formats
from multiseg.compare.changes._furniture import Furniture
from multiseg.compare.changes._inline_code import code_changes
from multiseg.compare.changes._labels import field_changes, label_changes, picture_changes
from multiseg.compare.changes._listing import Alignment
from multiseg.compare.changes._shown import Shown
from multiseg.compare.changes._targets import aside_link_changes, link_changes
from multiseg.compare.changes._tokens import Tokens, token_pair
from multiseg.results import Change
from multiseg.text import Document, Outline


def _are_equal(old: Tokens, new: Tokens) -> bool:
    return (
        old.keys == new.keys
        and np.array_equal(old.cells[:, 1], new.cells[:, 1])
        and np.array_equal(old.opens_later_row, new.opens_later_row)
    )


def all_changes(old: Document, new: Document, language: str) -> list[Change]:
    """In the new version's order, with its header first and its footer last."""
    formats = Formats.of(old, new)
    furniture = Furniture(old, new, formats), Furniture(new, old, formats)
    first, second = (
        Shown.of(own.document, format, formats, own.left_out)
        for own, format in zip(furniture, formats, strict=True)
    )
    a, b = token_pair(first, second, formats)
    alignment = None if _are_equal(a, b) else Alignment(a, b, language, formats)
    body = folded(alignment.changes(), alignment) if alignment else []

    def counterpart(offset: int) -> int | None:
        if alignment:
            return alignment.counterpart(offset)
        return int(b.starts[min(a.at([offset])[0], len(b) - 1)]) if b else 0

    @cache
    def outlines(side: int) -> Outline:
        return alignment.pair[side].clauses if alignment else Outline((old, new)[side])

    added = [change.new for change in body if change.new and not change.old]

    def is_in_added_text(offset: int) -> bool:
        index = bisect_right(added, offset, key=lambda passage: passage.start_char) - 1
        return index >= 0 and offset < added[index].stop_char

    beside = list(aside_changes(furniture, formats, language, outlines, counterpart))
    links = link_changes((a, b), formats, counterpart, outlines)
    beside += [link for link in links if link.old or not is_in_added_text(link.anchor)]
    beside += aside_link_changes((a, b), formats)
    beside += *field_changes(old, new), *label_changes((a, b), formats, counterpart, outlines)
    beside += picture_changes(old, new, counterpart, outlines)
    beside += code_changes((a, b), body, outlines)
    ranks = {"title": -2, "header": -1, "footer": 1}
    return sorted(body + beside, key=lambda change: (ranks.get(change.part, 0), change.anchor))
