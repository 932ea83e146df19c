"""Segment related documents by topic, and align the segments."""

from typing import TYPE_CHECKING

from multiseg._lazy import lazy_exports

if TYPE_CHECKING:
    from multiseg import baselines, metrics
    from multiseg._per_set import PerSet
    from multiseg._preparer import TextPreparer
    from multiseg._segmenter import MultiSegmenter
    from multiseg.io import read
    from multiseg.lexicon import Lexicon
    from multiseg.text import Document, Segment, Segmentation

__all__ = [
    "Document",
    "Lexicon",
    "MultiSegmenter",
    "PerSet",
    "Segment",
    "Segmentation",
    "TextPreparer",
    "baselines",
    "metrics",
    "read",
]

_HOMES = {
    "Document": "text",
    "Lexicon": "lexicon",
    "MultiSegmenter": "_segmenter",
    "PerSet": "_per_set",
    "Segment": "text",
    "Segmentation": "text",
    "TextPreparer": "_preparer",
    "read": "io",
}
__getattr__, __dir__ = lazy_exports(__name__, __all__, _HOMES)
