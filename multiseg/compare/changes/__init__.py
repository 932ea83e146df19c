"""What changed between two versions, and what only one source says."""

from multiseg.compare.changes._diff import (
    CHANGE_FORMATS as CHANGE_FORMATS,
    Changes,
    diff,
    format_of as format_of,
)
from multiseg.compare.changes._short import word_changes as word_changes

__all__ = ["Changes", "diff"]
