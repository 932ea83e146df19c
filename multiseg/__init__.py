"""Segment related documents by topic, and align the segments."""

from typing import TYPE_CHECKING

from multiseg import _released
from multiseg.common import lazy_exports

if TYPE_CHECKING:
    from multiseg import baselines, metrics
    from multiseg.estimators import MultiSegmenter, PerSet, TextPreparer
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
    "MultiSegmenter": "estimators",
    "PerSet": "estimators",
    "Segment": "text",
    "Segmentation": "text",
    "TextPreparer": "estimators",
    "read": "io",
}
__getattr__, __dir__ = lazy_exports(__name__, __all__, _HOMES)
_released.install()
