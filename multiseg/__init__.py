"""Segment related documents by topic, and align the segments."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from multiseg import baselines, metrics
    from multiseg._per_set import PerSet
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
    "baselines",
    "metrics",
    "read",
]

# Names load on first use, so that `--help` does not wait for scikit-learn.
_HOMES = {
    "Document": "text",
    "Lexicon": "lexicon",
    "MultiSegmenter": "_segmenter",
    "PerSet": "_per_set",
    "Segment": "text",
    "Segmentation": "text",
    "read": "io",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"multiseg.{_HOMES[name]}"), name)
    if name in __all__:
        return import_module(f"multiseg.{name}")
    raise AttributeError(f"module 'multiseg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
