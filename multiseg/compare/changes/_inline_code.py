"""Compare the code in running text, where a blank or the shape of a quote is no mere layout."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from multiseg.compare.changes._places import Outlines, beside, replaced
from multiseg.compare.changes._tokens import PLAIN_SIGNS, Tokens
from multiseg.results import Change

_DASHES = re.compile("--++")


def _as_prose(code: str) -> str:
    """Less all that the comparison of the body may pass over."""
    return _DASHES.sub("-", "".join(code.translate(PLAIN_SIGNS).split()))


def code_changes(
    pair: Sequence[Tokens], body: Sequence[Change], outlines: Outlines
) -> Iterator[Change]:
    """The pieces that differ in nothing else, unless the body's changes mark them already."""
    old, new = (Counter(tokens.shown.inline_code) for tokens in pair)
    if not (gone := {_as_prose(code): code for code in old - new}):
        return
    edits = sorted(edit.new_start for change in body for edit in change.words)
    for code in new - old:
        if (former := gone.get(_as_prose(code))) is None:
            continue
        before, now = max(outlines(0).text.find(former), 0), max(outlines(1).text.find(code), 0)
        if bisect_left(edits, now) == bisect_right(edits, now + len(code) - 1):
            sides = (
                beside(outlines(0), before, "Code", former),
                beside(outlines(1), now, "Code", code),
            )
            yield replaced(*sides, "code", now)
