"""The sheets of a result's workbook."""

from collections.abc import Iterator

from multiseg.io.writers._grid import answer_sheets
from multiseg.io.writers._statements import statement_sheets
from multiseg.io.writers._workbook import Sheet, workbook_piece
from multiseg.results import Piece, Result, extent


def _segments(result: Result) -> Sheet:
    header = ["Document", "Topic", "Title", "Place", "Pages", "Headings", "Text"]
    rows = (
        [
            *[result.set] * (result.set is not None),
            *(name, segment.topic, segment.title, extent(segment)),
            *(", ".join(map(str, segment.pages)), " > ".join(segment.headings)),
            segment.text.strip(),
        ]
        for name, segmentation in zip(result.names, result.segmentations, strict=True)
        for segment in segmentation
    )
    in_set = result.set is not None
    widths = [18] * in_set + [24, 8, 28, 14, 8, 28, 110]
    return Sheet("Segments", ["Set"] * in_set + header, rows, widths, 1 + in_set)


def _sheets(result: Result) -> Iterator[Sheet]:
    if result.listed_topics:
        yield from answer_sheets(result)
    else:
        yield from statement_sheets(result)
        yield _segments(result)


def render_workbook(result: Result) -> Piece:
    return workbook_piece(_sheets(result))
