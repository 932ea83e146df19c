"""Compare two short texts that are known to correspond."""

from multiseg.compare.changes._links import Link
from multiseg.compare.changes._tokens import Tokens
from multiseg.compare.changes._version import versions
from multiseg.compare.changes._words import WordLevel
from multiseg.results import Change, Passage
from multiseg.text import Document


def word_changes(old: Passage | str, new: Passage | str, language: str) -> tuple[Change, ...]:
    """How one clause or paragraph departs from another, word by word and with alerts.

    There is one change, or none if only the layout differs. Its offsets count from each
    passage's `start_char`. `language` is a code.
    """
    before, now = (
        Passage(0, len(side), side, (), ()) if isinstance(side, str) else side
        for side in (old, new)
    )
    a, b = (Tokens.of(Document.from_text(side.text, language=language)) for side in (before, now))
    if a.keys == b.keys:
        return ()
    if not a or not b:
        return (Change("removed", before, None) if a else Change("added", None, now),)
    first, second = versions(a, b, language)
    link = Link(range(len(first)), range(len(second)))
    edits = tuple(
        edit._replace(
            old_start=edit.old_start + before.start_char, new_start=edit.new_start + now.start_char
        )
        for edit in WordLevel(first, second, language, is_one_format=False).edits(link)
    )
    return (Change("changed", before, now, edits),) if edits else ()
