"""What changed between two versions of a document."""

from multiseg.compare.changes._diff import (
    CHANGE_FORMATS as CHANGE_FORMATS,
    Changes,
    diff,
    format_of as format_of,
)
from multiseg.compare.changes._short import word_changes as word_changes

__all__ = ["Changes", "diff"]
