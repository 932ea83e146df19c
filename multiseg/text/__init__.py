"""Documents, their units and terms, and the segments that the models return."""

try:
    from multiseg.text import _scan  # noqa: F401
except ImportError as error:
    raise ImportError(
        "multiseg's compiled extensions are missing, so this is probably the source tree. "
        "Run Python from another folder, or build in place with `pip install -e .`"
    ) from error

from multiseg.text._document import Document
from multiseg.text._results import Segment, Segmentation

__all__ = ["Document", "Segment", "Segmentation"]
