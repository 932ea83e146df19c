"""Compare two short texts that are known to correspond."""

from multiseg.compare.changes._alerts import Alerts
from multiseg.compare.changes._formats import Formats
from multiseg.compare.changes._links import Link
from multiseg.compare.changes._shown import Shown
from multiseg.compare.changes._tokens import token_pair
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
    documents = [Document.from_text(side.text, language=language) for side in (before, now)]
    formats = Formats.of(*documents)
    shown = [Shown.of(d, format, formats) for d, format in zip(documents, formats, strict=True)]
    a, b = token_pair(shown[0], shown[1], formats)
    if a.keys == b.keys:
        return ()
    if not a or not b:
        return (Change("removed", before, None) if a else Change("added", None, now),)
    pair = versions(a, b, language)
    found = WordLevel(*pair, language, formats).edits(Link(*(range(len(v)) for v in pair)))
    edits = tuple(
        edit._replace(
            old_start=edit.old_start + before.start_char, new_start=edit.new_start + now.start_char
        )
        for edit in Alerts(*pair, language).marked(found, [(0, len(d.text)) for d in documents])
    )
    return (Change("changed", before, now, edits, anchor=now.start_char),) if edits else ()
