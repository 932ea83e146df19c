"""Cut one document where its topic changes."""

from typing import TYPE_CHECKING

from multiseg.common import lazy_exports

if TYPE_CHECKING:
    from graphseg._c99 import C99
    from graphseg._segmenter import GraphSegmenter
    from graphseg.published import TermGraph

__all__ = ["C99", "GraphSegmenter", "TermGraph"]

_HOMES = {"C99": "_c99", "GraphSegmenter": "_segmenter", "TermGraph": "published"}
__getattr__, __dir__ = lazy_exports(__name__, __all__, _HOMES)
