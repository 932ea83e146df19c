"""Write a self-contained HTML page: a comparison of a set, or one document with its scores."""

import base64
import hashlib
import os
from functools import cache
from importlib import resources
from typing import Any

import numpy as np

from multiseg.common import one_line, printable
from multiseg.io.writers import Piece, Result, n_words, title_of as chapter_title
from multiseg.text import Segment, Segmentation, clock, counted, extent, hue, paragraph_spans

_MOST_BARS = 400


def _asset(name: str) -> str:
    return resources.files(__package__).joinpath("templates", name).read_text("utf-8")


def _paragraphs(segment: Segment) -> list[str]:
    # Cues are scraps of sentences, and read better run together.
    if segment.start_time is not None:
        return [segment.text]
    return [segment.text[start:stop] for start, stop in paragraph_spans(segment.text).tolist()]


@cache
def _macros() -> Any:
    import jinja2

    environment = jinja2.Environment(
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    helpers = [clock, counted, extent, hue, n_words, one_line]
    environment.filters.update({helper.__name__: helper for helper in helpers})
    environment.filters.update(paragraphs=_paragraphs, chapter_title=chapter_title)
    return environment.from_string(_asset("report.html.jinja")).module


def title_of(result: Result) -> str:
    """A set's name or folder, or a document's name."""
    if not result.aligned:
        return result.names[0]
    folder = result.names[0].removesuffix(result.short_names[0])
    return result.set or os.path.basename(folder.rstrip("/\\.")) or "Sources compared"


def page_start(title: str) -> str:
    styles = "".join(map(_asset, ["page.css", "comparison.css", "document.css"]))
    digest = base64.b64encode(hashlib.sha256(_asset("comparison.js").encode()).digest()).decode()
    return str(_macros().page_start(title, styles, digest))


def page_end() -> str:
    return f"</main>\n<script>{_asset('comparison.js')}</script>\n</body>\n</html>\n"


def _comparison(result: Result, key: str) -> str:
    sources = [
        {
            "name": name,
            "segments": segmentation,
            "words": n_words(segmentation),
            "own": [segment for segment in segmentation if not segment.shared],
        }
        for name, segmentation in zip(result.short_names, result.segmentations, strict=True)
    ]
    topics = result.shared_topics
    # Each shared segment links to the next on its topic, and the last to the first.
    following: dict[tuple[int, int], tuple[int, int]] = {}
    for topic in topics:
        places = [(d, s.start) for d, segments in topic.passages.items() for s in segments]
        following.update(zip(places, [*places[1:], places[0]], strict=True))
    longest = max((n_words(s) for t in result.topics for s in t.passages.values()), default=0)
    return _macros().comparison(key, title_of(result), sources, topics, following, max(longest, 1))


def _bars(segmentation: Segmentation) -> list[tuple[int, float]]:
    """The highest score in each stretch of the document, with its gap."""
    scores = segmentation.gap_scores
    if scores is None or not len(scores):
        return []
    stretches = np.array_split(np.arange(len(scores)), min(len(scores), _MOST_BARS))
    peaks = [int(gaps[np.argmax(scores[gaps])]) for gaps in stretches]
    return [(gap + 1, float(scores[gap])) for gap in peaks]


def render_html(result: Result) -> Piece:
    # Anchors must differ between the results on one page, which are rendered apart.
    identity = repr(
        (result.set, result.names, [s.document.text[:999] for s in result.segmentations])
    )
    key = "r" + hashlib.sha256(identity.encode()).hexdigest()[:8]
    if result.aligned:
        return Piece(str(_comparison(result, key)))
    (segmentation,) = result.segmentations
    return Piece(str(_macros().document(key, title_of(result), segmentation, _bars(segmentation))))
