"""Show a segmentation to a person: labels, a notebook table and a plot."""

from html import escape
from typing import TYPE_CHECKING, Any

from multiseg.common import one_line

if TYPE_CHECKING:
    from multiseg.text._results import Segment, Segmentation

_MOST_ROWS = 60
_MOST_PLOT_LABELS = 30


def clock(seconds: float) -> str:
    """Whole seconds as "01:30", or "1:01:30" from an hour on."""
    minutes, whole = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{whole:02}" if hours else f"{minutes:02}:{whole:02}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def excerpt(text: str, width: int) -> str:
    """The opening of a text on one line, cut between words where it has any."""
    opening = one_line(text.lstrip()[: 20 * width])
    if len(opening) <= width:
        return opening
    space = opening.rfind(" ", width // 2, width)
    return opening[: space if space > 0 else width - 1] + "…"


def extent(segment: "Segment") -> str:
    """Where a segment lies: its times, or its units counted from 1."""
    if segment.start_time is not None and segment.stop_time is not None:
        return f"{clock(segment.start_time)}–{clock(segment.stop_time)}"
    if segment.stop - segment.start == 1:
        return f"unit {segment.stop}"
    return f"units {segment.start + 1}–{segment.stop}"


def hue(topic: int) -> int:
    """Steps of the golden angle keep neighbouring topics far apart on the colour wheel."""
    return round(215 + 137.508 * topic) % 360


def notebook_html(segmentation: "Segmentation") -> str:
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
        others = [extent(segment), f"{segment.confidence:.2f}", keywords, text]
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


def plot(segmentation: "Segmentation", ax: Any) -> Any:
    try:
        from matplotlib import colors, pyplot
    except ImportError:
        raise ImportError("plotting needs an extra: pip install 'multiseg[plot]'") from None
    if ax is None:
        ax = pyplot.subplots(figsize=(10, 3), layout="constrained")[1]
    n_units = len(segmentation.document)
    for segment in segmentation:
        colour = colors.hsv_to_rgb((hue(segment.topic) / 360, 0.28, 0.97))
        ax.axvspan(segment.start, segment.stop, facecolor=colour, edgecolor="white")
        if segment.stop - segment.start >= n_units / _MOST_PLOT_LABELS:
            label = f"{segment.topic}: {excerpt(', '.join(segment.keywords[:2]), 26)}"
            middle = (segment.start + segment.stop) / 2
            # Text between dollar signs would be read as a formula.
            style = {"rotation": 90, "ha": "center", "va": "center", "parse_math": False}
            ax.text(middle, 0.5, label, fontsize="small", color="black", **style)
    if segmentation.gap_scores is not None:
        ax.plot(range(1, n_units), segmentation.gap_scores, color="0.2", linewidth=1)
    ax.set(xlim=(0, max(n_units, 1)), ylim=(0, 1.02), xlabel="unit", ylabel="boundary score")
    ax.set_title(one_line(segmentation.document.name or ""), loc="left", parse_math=False)
    return ax
