"""Sort out what stands around a version's body, so that a PDF reads as its source does."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from multiseg.compare.changes._contents import letters
from multiseg.compare.changes._formats import Formats
from multiseg.compare.changes._shown import Span
from multiseg.text import Aside, AsideKind, Block, Document

MARGINS: tuple[AsideKind, ...] = ("header", "footer")
# Stands for a page's own number, and for the number of pages.
PAGE = "#"

_FIGURE = re.compile(r"(?<![\d.,])\d{1,5}+(?![.,]?\d)")
_ENTRY_PAGE = re.compile(
    r"(?:(?:(?: ?[.·_]){3,}+|(?: ?…)++)\s*+|[\s|]++(?=\w{1,5}+[ |]*+$))(?:\d{1,4}+|[ivxl]{1,6}+)\b"
    r"|(?: ?[.·…]){4,}+",
    re.MULTILINE,
)
# A running head is among so many blocks at the top or the bottom of its page.
_OUTER_BLOCKS = 3
# Fewer letters than this could be part of any running head.
_TELLING_LETTERS = 6
_LONGEST_LINE = 300


def _outer_blocks(document: Document) -> dict[Block, int]:
    """The blocks at the top and bottom of each page, with the page's number."""
    if document.page_starts is None:
        return {}
    pages = defaultdict(list)
    numbers = document.page_starts.searchsorted([b.start for b in document.blocks], side="right")
    for block, page in zip(document.blocks, numbers.tolist(), strict=True):
        pages[page].append(block)
    return {
        b: page for page, own in pages.items() for b in own[:_OUTER_BLOCKS] + own[-_OUTER_BLOCKS:]
    }


def _repeated_headers(document: Document) -> Iterator[Span]:
    """A table's first row, where it is printed again at the top of a page."""
    text, outer, header = document.text, _outer_blocks(document), None
    for before, block in pairwise([Block("paragraph", 0, 0), *document.blocks] if outer else []):
        if block.kind == "row":
            row = text[block.start : block.stop]
            if row == header and block in outer and outer.get(before) != outer[block]:
                yield block.start, block.stop
            elif before.kind != "row" or block.level:
                header = row
        elif block not in outer:
            header = None


def _by_kind(document: Document) -> dict[AsideKind, dict[str, None]]:
    """The distinct texts of its asides, in order."""
    texts: dict[AsideKind, dict[str, None]] = {}
    for aside in document.asides:
        texts.setdefault(aside.kind, {})[aside.text] = None
    return texts


def _strays(document: Document, other: Document) -> Iterator[tuple[Block, Aside]]:
    """Blocks of the body that the other version has only beside its body.

    A header is known by its repeats, so that of a single page stays in a PDF's body.
    """
    beside, own = _by_kind(other), _by_kind(document)
    joined = {kind: letters("".join(texts)) for kind, texts in beside.items()}
    found = {kind: letters("".join(own.get(kind, ()))) for kind in MARGINS}
    exact = {kind: {" ".join(text.split()) for text in texts} for kind, texts in beside.items()}
    outer, known = _outer_blocks(document), None
    n_pages = max(outer.values(), default=0)
    # Where a version has contents of its own, only what touches them can be more of them.
    edges = {aside.offset for aside in document.asides if aside.kind == "contents"}
    titles, last_entry = {letters(block.title) for block in document.blocks if block.title}, -1
    for before, block in pairwise([Block("paragraph", 0, 0), *document.blocks] if beside else []):
        text = document.text[block.start : block.stop]
        kinds = [kind for kind in (*MARGINS, "page number") if kind in beside and block in outer]
        if (
            "contents" in beside
            and (not edges or before.stop == last_entry or {before.stop, block.stop} & edges)
            and (text[-1].isdigit() or text[-1] == "|" or text in exact["contents"])
        ):
            kinds.append("contents")
        if not kinds or (len(text) > _LONGEST_LINE and not _ENTRY_PAGE.search(text)):
            continue
        key = letters(text)
        for kind in kinds:
            is_page = kind != "contents" and _FIGURE.sub(PAGE, text) in exact[kind]
            is_page &= all(int(figure) <= n_pages for figure in _FIGURE.findall(text))
            # The entry for a new heading is known by the entry above it.
            is_new_entry = kind == "contents" and before.stop == last_entry and key in titles
            is_new_entry &= block.kind != "heading" and text[-1].isdigit()
            # Words that this version has in its margin already are not that margin again.
            is_part = len(key) >= _TELLING_LETTERS and key in joined[kind]
            is_part &= key not in found.get(kind, "")
            if is_page or is_new_entry or is_part or text in exact[kind]:
                known = known or Counter(
                    " ".join(other.text[b.start : b.stop].split()) for b in other.blocks
                )
                if known[text] > 0:
                    known[text] -= 1
                else:
                    yield block, Aside(kind, text, block.start, outer.get(block))
                    last_entry = block.stop if kind == "contents" else last_entry
                break


def _without_pages(asides: Sequence[Aside], n_pages: int, unpaged: set[str]) -> Iterator[Aside]:
    """A PDF's running heads, with `PAGE` for each figure that counts its pages.

    `unpaged` has the letters of those that the other version shows to hold no such figure.
    """

    def shifts(aside: Aside) -> list[tuple[str, int, int]]:
        figures = enumerate(_FIGURE.findall(aside.text))
        return [(aside.kind, k, int(figure) - (aside.page or 0)) for k, figure in figures]

    counts = Counter(shift for aside in asides for shift in set(shifts(aside)))
    # "Version 2" is no page's number, even on the second.
    constants = Counter(
        (letters(aside.text), *figure)
        for aside in asides
        for figure in enumerate(_FIGURE.findall(aside.text))
    )
    for aside in asides:
        if letters(aside.text) in unpaged:
            yield aside
            continue
        pieces, figures = _FIGURE.split(aside.text), _FIGURE.findall(aside.text)
        text, shift_of_page = pieces[0], None
        for shift, figure, piece in zip(shifts(aside), figures, pieces[1:], strict=True):
            is_count = shift_of_page is not None and int(figure) in (
                n_pages,
                n_pages + shift_of_page,
            )
            is_constant = constants[letters(aside.text), shift[1], figure] > 1
            is_page = counts[shift] > 1 or (shift[2] == 0 and not is_constant)
            text += (PAGE if is_page or is_count else figure) + piece
            shift_of_page = shift[2] if is_page else None
        yield aside._replace(text=text)


class Furniture:
    """What stands around one version's body.

    Attributes
    ----------
    left_out : list of (int, int)
        The stretches of its text that belong with its asides, or are printed twice.
    page_words : set of str
        The words that only go with page numbers, such as "Page".
    """

    def __init__(self, document: Document, other: Document, formats: Formats) -> None:
        self.document = document
        strays = list(_strays(document, other)) if formats.has_pdf else []
        self.left_out = [(block.start, block.stop) for block, _ in strays]
        self.left_out += _repeated_headers(document)
        self._asides = sorted([*document.asides, *(a for _, a in strays)], key=lambda a: a.offset)
        # A Word file marks its page numbers, where a PDF's have to be guessed.
        marked = [a for a in other.asides if a.kind in MARGINS and other.format == "docx"]
        self._unpaged = {letters(a.text) for a in marked if PAGE not in a.text} - {""}
        numbers = {aside.text for aside in self._asides if aside.kind == "page number"}
        self.page_words = {word for text in numbers for word in re.findall(r"[^\W\d]+", text)}

    def asides(self, kind: AsideKind) -> list[Aside]:
        """Those of one kind, without page numbers, and each running head once."""
        own, document = [aside for aside in self._asides if aside.kind == kind], self.document
        if kind == "contents":
            is_paged = 2 * sum(bool(_ENTRY_PAGE.search(a.text)) for a in own) >= len(own)
            return [a._replace(text=_ENTRY_PAGE.sub(" ", a.text)) if is_paged else a for a in own]
        if kind not in MARGINS:
            return own
        if document.page_starts is not None:
            own = list(_without_pages(own, len(document.page_starts), self._unpaged))
            # A head that names the section of its page follows from the headings.
            titles = {letters(block.title) for block in document.blocks if block.title}
            if len(named := {letters(aside.text) for aside in own} & titles - {""}) > 1:
                own = [aside for aside in own if letters(aside.text) not in named]
        return list({aside.text: aside for aside in reversed(own)}.values())[::-1]
