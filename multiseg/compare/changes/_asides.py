"""Compare what is not in the body: headers, footers, comments, contents and navigation."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from multiseg.compare.changes._folding import CONTENTS
from multiseg.compare.changes._formats import Formats
from multiseg.compare.changes._furniture import MARGINS, PAGE, Furniture
from multiseg.compare.changes._listing import Alignment
from multiseg.compare.changes._places import Counterpart, Outlines, beside
from multiseg.compare.changes._shown import Shown
from multiseg.compare.changes._tokens import token_pair
from multiseg.results import Change, Part, Passage
from multiseg.text import Aside, Block, Document, Outline

_PARTS: tuple[Part, ...] = (
    "title", "header", "footer", "contents", "navigation", "comment", "reading",
)  # fmt: skip
_FOLDS = {"contents": CONTENTS, "navigation": "The site's navigation"}
_WORD = re.compile(rf"\w+|{PAGE}")


def _is_comparable(part: Part, asides: Sequence[list[Aside]], formats: Formats) -> bool:
    """Whether the lack of a part would be the author's doing, and not the format's."""
    if formats.are_one or (part in MARGINS and {*formats} == {"pdf", "docx"}):
        return any(asides)
    return all(asides)


class _Text:
    """One version's asides of one kind, as a text of their own."""

    def __init__(self, asides: list[Aside], language: str) -> None:
        self._asides = asides = [aside for aside in asides if aside.text.strip()]
        self._starts = list(accumulate((len(aside.text) + 2 for aside in asides), initial=0))
        blocks = [
            Block(
                "row" if aside.text[0] == aside.text[-1] == "|" else "paragraph",
                at,
                at + len(aside.text),
            )
            for aside, at in zip(asides, self._starts, strict=False)
        ]
        text = "\n\n".join(aside.text for aside in asides)
        self.document = Document.from_text(text, language=language, blocks=blocks)

    def aside(self, passage: Passage) -> Aside:
        return self._asides[bisect_right(self._starts, passage.start_char) - 1]

    def placed(self, passage: Passage | None, outline: Outline) -> Passage | None:
        if passage is None:
            return None
        aside = self.aside(passage)
        above = outline.path(max(aside.offset - 1, 0)) if aside.kind == "comment" else ()
        headings, pages = (*above, aside.kind.capitalize()), (aside.page,) if aside.page else ()
        return Passage(0, len(passage.text), passage.text, headings, pages)


def _without_paging(change: Change, page_words: set[str], formats: Formats) -> Change | None:
    """A change in a margin, less what is only another way to number the pages."""

    def is_paging(*sides: str) -> bool:
        words = [word for side in sides for word in _WORD.findall(side)]
        is_field = PAGE in words and not formats.are_one
        return bool(words) and all(
            word == PAGE or word in page_words or (is_field and word.isdecimal()) for word in words
        )

    if change.kind == "changed":
        words = tuple(edit for edit in change.words if not is_paging(edit.old, edit.new))
        return replace(change, words=words, moved=False) if words else None
    passage = change.new or change.old
    # A PDF and its source list the heads of first, odd and even pages in other orders.
    is_reordered = change.kind == "moved" and not formats.are_one
    return None if not passage or is_reordered or is_paging(passage.text) else change


def _moved_comments(
    asides: Sequence[list[Aside]], outlines: Outlines, counterpart: Counterpart
) -> Iterator[Change]:
    """Unchanged comments, such as "Agreed", that now stand under another clause."""
    for first, second in zip(*asides, strict=True):
        # A comment follows its paragraph, whose last word says what became of that.
        text, now = outlines(0).text, max(second.offset - 1, 0)
        before = max(text.rfind(blank, 0, first.offset) for blank in " \n") + 1
        expected = counterpart(before)
        if expected is not None and outlines(1).path(expected) != outlines(1).path(now):
            old = beside(outlines(0), before, "Comment", first.text)
            new = beside(outlines(1), now, "Comment", second.text)
            yield Change("moved", old, new, moved=True, part="comment", anchor=now)


def aside_changes(
    pair: Sequence[Furniture], formats: Formats, language: str, outlines: Outlines,
    counterpart: Counterpart,
) -> Iterator[Change]:  # fmt: skip
    for part in _PARTS:
        asides = [furniture.asides(part) for furniture in pair]  # type: ignore[arg-type]
        if not _is_comparable(part, asides, formats):
            continue
        if [aside.text for aside in asides[0]] == [aside.text for aside in asides[1]]:
            if part == "comment" and formats == ("docx", "docx"):
                yield from _moved_comments(asides, outlines, counterpart)
            continue
        texts = [_Text(own, language) for own in asides]
        shown = [Shown.of(text.document, "docx", formats) for text in texts]
        tokens = token_pair(shown[0], shown[1], formats)
        if tokens[0].keys == tokens[1].keys:
            continue
        for found in Alignment(*tokens, language, formats).changes():
            change: Change | None = found
            if part in MARGINS and formats.has_pdf:
                change = _without_paging(found, pair[0].page_words | pair[1].page_words, formats)
            if change is not None:
                yield _placed(change, part, texts, outlines, counterpart)


def _placed(
    change: Change,
    part: Part,
    texts: Sequence[_Text],
    outlines: Outlines,
    counterpart: Counterpart,
) -> Change:
    old, new, fold = change.old, change.new, _FOLDS.get(part, "")
    words = (
        tuple(
            edit._replace(
                old_start=edit.old_start - old.start_char, new_start=edit.new_start - new.start_char
            )
            for edit in change.words
            if old and new and "reference" not in edit.alerts
        )
        or change.words
    )
    if part in MARGINS:
        place = 0 if part == "header" else len(outlines(1).text)
    elif new:
        place = texts[1].aside(new).offset
    else:
        offset = texts[0].aside(old).offset if old else 0
        place = counterpart(offset) or min(offset, len(outlines(1).text))
    return Change(
        change.kind, texts[0].placed(old, outlines(0)), texts[1].placed(new, outlines(1)),
        tuple(edit._replace(alerts=(), notes=()) for edit in words) if fold else words,
        change.moved, part=part, anchor=place, fold=fold, duty="" if fold else change.duty,
    )  # fmt: skip
