"""A segmentation as a table in a notebook."""

from html import escape

from multiseg.common import one_line
from multiseg.results import Segmentation, counted, excerpt, extent, hue, two_places

_MOST_ROWS = 60


def notebook_html(segmentation: Segmentation) -> str:
    """A table with no style sheet or script, which notebooks would strip or spread."""
    cell = '<td dir="auto" style="text-align:start;vertical-align:top{}">{}</td>'
    rows = []
    for segment in segmentation[:_MOST_ROWS]:
        text = (
            f"<details><summary>{escape(excerpt(segment.text, 80))}</summary>"
            f"{escape(excerpt(segment.text, 5000))}</details>"
        )
        topic = f"{segment.topic}{' (shared)' if segment.shared else ''}"
        keywords = escape(one_line(", ".join(segment.keywords)))
        stripe = f";border-left:6px solid hsl({hue(segment.topic)},60%,50%)"
        others = [extent(segment), two_places(segment.confidence), keywords, text]
        rows.append(cell.format(stripe, topic) + "".join(cell.format("", c) for c in others))
    if len(segmentation) > _MOST_ROWS:
        rows.append(f'<td colspan="5">and {len(segmentation) - _MOST_ROWS:,} more</td>')
    name = escape(one_line(segmentation.document.name or "Document"))
    headings = ("topic", "place", "confidence", "keywords", "text")
    rows.insert(0, "".join(f'<th style="text-align:start">{h}</th>' for h in headings))
    return (
        f"<table><caption>{name}: {counted(len(segmentation), 'segment')}</caption>"
        f"{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
    )
