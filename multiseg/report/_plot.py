"""A segmentation as a matplotlib figure."""

from typing import Any

from multiseg.common import missing_extra, one_line
from multiseg.results import Segmentation, excerpt, hue

_MOST_PLOT_LABELS = 30


def plot(segmentation: Segmentation, ax: Any) -> Any:
    try:
        from matplotlib import colors, pyplot
    except ImportError:
        raise missing_extra("plotting", "plot") from None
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
