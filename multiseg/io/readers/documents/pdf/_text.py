"""Turn a PDF's paragraphs of lines into blocks of text, with the asides between them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from multiseg.io.readers.documents._parts import Part
from multiseg.io.readers.documents.pdf._body import Body
from multiseg.io.readers.documents.pdf._headings import is_notice, is_term
from multiseg.io.readers.documents.pdf._page import LEADER, Line, Page, bullet_length, dashed
from multiseg.io.readers.documents.pdf._tables import table_parts
from multiseg.io.readers.documents.pdf._wraps import Unwrapper
from multiseg.text import MARKER


def _code(lines: list[Line], body: Body) -> Part:
    left = min(line.left - line.margin for line in lines)
    text, pages = [], [(0, lines[0].page)]
    length = 0
    for last, line in pairwise([lines[0], *lines]):
        size = line.style.size
        indent = min(int((line.left - line.margin - left) / (0.57 * size) + 0.4), 80)
        is_apart = line.page == last.page and line.y - last.y > 1.6 * body.leading * size
        if line.page != last.page:
            pages.append((length, line.page))
        text.append("\n" * is_apart + " " * indent + line.text)
        length += len(text[-1]) + 1
    return Part(
        "code", "\n".join(text), 0, pages, links=[link for line in lines for link in line.links]
    )


def _under(title: Part, part: Part) -> Part:
    """A term with its definition, or "Note" with its advice, as one block that no cut parts."""
    moved = [(at + len(title.text) + 1, page) for at, page in part.pages]
    text, links = f"{title.text}\n{part.text}", [*title.links, *part.links]
    return replace(title, kind="paragraph", text=text, pages=[*title.pages, *moved], links=links)


def _depth(line: Line, indents: list[float]) -> int:
    """An item's depth, given the indents of the lists that are open."""
    indent, size = line.left - line.margin, line.style.size
    while indents and indent < indents[-1] - size:
        indents.pop()
    if not indents or indent > indents[-1] + size:
        indents.append(indent)
    return len(indents)


def parts_of(
    paragraphs: Sequence[list[Line]], levels: dict[int, int], body: Body
) -> Iterator[Part]:
    cells = [cell for lines in paragraphs for cell in lines[0].cells or () if cell]
    unwrapper = Unwrapper([lines for lines in paragraphs if not lines[0].cells], cells, body)

    def is_row(index: int) -> bool:
        line = paragraphs[index][0]
        return (
            bool(line.cells) and index not in levels and not (body.is_code(line) and not line.cell)
        )

    def prose(index: int, indents: list[float]) -> Part:
        lines = paragraphs[index]
        first, is_heading = lines[0], index in levels
        if not is_heading and all(map(body.is_code, lines)):
            return _code(lines, body)
        is_item = not is_heading and (bullet_length(first.text) or MARKER.match(first.text))
        if is_item:
            first.text = dashed(first.text)
        lines[-1].text = LEADER.sub(" … ", lines[-1].text).strip()
        part = unwrapper.paragraph(lines)
        if is_item or (first.has_label and first.role == "LI" and not is_heading):
            part.kind, part.level = "item", _depth(first, indents)
        else:
            indents.clear()
        if is_heading:
            part.kind, part.level = "heading", levels[index]
        return part

    for are_rows, group in groupby(range(len(paragraphs)), is_row):
        if are_rows:
            yield from table_parts([paragraphs[index][0] for index in group], unwrapper, body)
            continue
        indents: list[float] = []
        parts = [(index, prose(index, indents)) for index in group]
        held = None
        for (index, part), (_, following) in pairwise([*parts, (0, Part("row", ""))]):
            part, held = _under(held, part) if held else part, None
            lines = paragraphs[index]
            if (
                part.kind in ("paragraph", "code")
                and following.kind == "paragraph"
                and (is_notice(lines) or is_term(lines, paragraphs[index + 1], body))
            ):
                held = part
            else:
                yield part


def with_asides(parts: Iterator[Part], pages: Sequence[Page]) -> Iterator[Part]:
    """Each page's asides go before the first block that starts on it, or else after the last."""
    waiting = [
        (page.number + (part.aside not in ("header", "contents")), part)
        for page in pages
        for part in page.asides
    ]
    # A logo is on every page, and would seem new on each page that is added.
    first_pages = {own: page.number for page in reversed(pages) for own in page.pictures}
    waiting += [(at, Part("paragraph", own, aside="picture")) for own, at in first_pages.items()]
    waiting.sort(key=lambda pair: pair[0])
    waiting.reverse()
    for part in parts:
        while waiting and waiting[-1][0] <= part.pages[0][1]:
            yield waiting.pop()[1]
        yield part
    yield from (part for _, part in reversed(waiting))
