"""Cut one document where its topic changes."""

from typing import TYPE_CHECKING

from multiseg.common import lazy_exports

if TYPE_CHECKING:
    from graphseg._c99 import C99
    from graphseg._segmenter import GraphSegmenter
    from graphseg._split import split
    from graphseg.default import GraphScorer
    from graphseg.published import ContinuityScorer, TermGraph

__all__ = ["C99", "ContinuityScorer", "GraphScorer", "GraphSegmenter", "TermGraph", "split"]

_HOMES = {
    "C99": "_c99",
    "ContinuityScorer": "published",
    "GraphScorer": "default",
    "GraphSegmenter": "_segmenter",
    "TermGraph": "published",
    "split": "_split",
}
__getattr__, __dir__ = lazy_exports(__name__, __all__, _HOMES)
