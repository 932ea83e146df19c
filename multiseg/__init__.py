"""Segment related documents by topic, and align the segments."""

from typing import TYPE_CHECKING

from multiseg import _released
from multiseg.common import VERSION, lazy_exports

if TYPE_CHECKING:
    from multiseg import baselines, metrics
    from multiseg.compare import Changes, Comparison, align, diff, group
    from multiseg.estimators import MultiSegmenter, PerSet, TextPreparer
    from multiseg.io import read
    from multiseg.lexicon import Lexicon
    from multiseg.results import Answer, Change, Segment, Segmentation, Statement, Topic
    from multiseg.text import Document

__version__ = VERSION
__all__ = [
    "Answer",
    "Change",
    "Changes",
    "Comparison",
    "Document",
    "Lexicon",
    "MultiSegmenter",
    "PerSet",
    "Segment",
    "Segmentation",
    "Statement",
    "TextPreparer",
    "Topic",
    "align",
    "baselines",
    "diff",
    "group",
    "metrics",
    "read",
]

_HOMES = {
    "Answer": "results",
    "Change": "results",
    "Comparison": "compare",
    "Statement": "results",
    "Topic": "results",
    "Changes": "compare",
    "align": "compare",
    "diff": "compare",
    "group": "compare",
    "Document": "text",
    "Lexicon": "lexicon",
    "MultiSegmenter": "estimators",
    "PerSet": "estimators",
    "Segment": "results",
    "Segmentation": "results",
    "TextPreparer": "estimators",
    "read": "io",
}
__getattr__, __dir__ = lazy_exports(__name__, __all__, _HOMES)
_released.install()
