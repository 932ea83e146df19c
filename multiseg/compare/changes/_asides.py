"""Compare what is not in the body: headers, footers, comments, contents and links' targets."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from urllib.parse import unquote

from multiseg.compare.changes._folding import CONTENTS
from multiseg.compare.changes._formats import Formats
from multiseg.compare.changes._furniture import MARGINS, PAGE, Furniture
from multiseg.compare.changes._listing import Alignment
from multiseg.compare.changes._renumbering import Counterpart
from multiseg.compare.changes._shown import Shown
from multiseg.compare.changes._tokens import Tokens, token_pair
from multiseg.results import Change, Edit, Part, Passage, excerpt, passage_at
from multiseg.text import Aside, Block, Document, Link, Outline

_PARTS: tuple[Part, ...] = ("header", "footer", "contents", "navigation", "comment")
_FOLDS = {"contents": CONTENTS, "navigation": "The site's navigation"}
_WORD = re.compile(rf"\w+|{PAGE}")
# The outline of a version, by its side. It is only worked out if a change needs a place.
Outlines = Callable[[int], Outline]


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


def aside_changes(
    pair: Sequence[Furniture], formats: Formats, language: str, outlines: Outlines,
    anchor: Callable[[int], int],
) -> Iterator[Change]:  # fmt: skip
    """`anchor` gives the place in the new text for an offset of the old."""
    for part in _PARTS:
        asides = [furniture.asides(part) for furniture in pair]  # type: ignore[arg-type]
        if not _is_comparable(part, asides, formats):
            continue
        if [aside.text for aside in asides[0]] == [aside.text for aside in asides[1]]:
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
                yield _placed(change, part, texts, outlines, anchor)


def _placed(
    change: Change,
    part: Part,
    texts: Sequence[_Text],
    outlines: Outlines,
    anchor: Callable[[int], int],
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
    else:
        place = (
            texts[1].aside(new).offset if new else anchor(texts[0].aside(old).offset) if old else 0
        )
    return Change(
        change.kind, texts[0].placed(old, outlines(0)), texts[1].placed(new, outlines(1)),
        tuple(edit._replace(alerts=(), notes=()) for edit in words) if fold else words,
        change.moved, part=part, anchor=place, fold=fold, duty="" if fold else change.duty,
    )  # fmt: skip


def _targets(tokens: Tokens, formats: Formats) -> dict[int, Link]:
    """The links that can be compared, by the offset of their first token."""
    found = {}
    for link in tokens.shown.links:
        # Word names its bookmarks anew when it pleases, and each format has its own.
        if formats == ("html", "html") or not link.target.startswith("#"):
            token = min(int(tokens.at([link.start])[0]), len(tokens) - 1)
            start = int(tokens.starts[token]) if token >= 0 else 0
            while start in found:  # pictures in a row, which have no words
                start += 1
            found[start] = link
    return found


def _address(target: str) -> str:
    return unquote(target).removeprefix("mailto:").removesuffix("/")


def link_changes(
    pair: Sequence[Tokens], formats: Formats, counterpart: Counterpart, outlines: Outlines
) -> Iterator[Change]:
    """The links that lead elsewhere, and those that kept words gained or lost."""
    old, new = (_targets(tokens, formats) for tokens in pair)
    # Plain text has no links, and printing to PDF may drop them.
    is_known = all(t.document.format or f == "markdown" for t, f in zip(pair, formats, strict=True))
    are_kept = formats.are_one or (is_known and not {"text", "pdf"} & {*formats})
    texts = [tokens.document.text for tokens in pair]

    def passage(side: int, link: Link) -> Passage:
        words = passage_at(outlines(side), link.start, link.stop)
        headings = (*words.headings, f"Link “{excerpt(words.text, 40)}”")
        return Passage(0, len(link.target), link.target, headings, words.pages)

    def is_news(side: int, link: Link) -> bool:
        """An address that stands in the text says where it leads, linked or not."""
        words = _address(texts[side][link.start : link.stop])
        return are_kept and _address(link.target).partition("://")[2] != words != _address(
            link.target
        )

    starts, met = sorted(new), set()
    for start, link in old.items():
        if (offset := counterpart(start)) is None:
            continue
        offset += (
            start - int(pair[0].starts[max(pair[0].at([start + 1])[0] - 1, 0)]) if pair[0] else 0
        )
        first = starts[bisect_right(starts, offset) - 1] if starts and starts[0] <= offset else None
        if first is not None and (first == offset or offset < new[first].stop):
            met.add(first)
            if _address((now := new[first]).target) != _address(link.target):
                note = f"{link.target} → {now.target}"
                edit = Edit(link.target, now.target, 0, 0, ("link",), (note,))
                sides = passage(0, link), passage(1, now)
                yield Change("changed", *sides, (edit,), part="link", anchor=now.start)
        elif is_news(0, link):
            yield Change("removed", passage(0, link), None, part="link", anchor=offset)
    for start, link in new.items():
        if start not in met and is_news(1, link):
            yield Change("added", None, passage(1, link), part="link", anchor=link.start)
