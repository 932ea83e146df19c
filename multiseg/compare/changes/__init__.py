"""What changed between two versions, and what only one source says."""

from multiseg.compare.changes._diff import (
    CHANGE_FORMATS as CHANGE_FORMATS,
    Changes,
    diff,
    format_of as format_of,
)
from multiseg.compare.changes._short import word_changes as word_changes
from multiseg.compare.changes._unmatched import unmatched_sentences as unmatched_sentences

__all__ = ["Changes", "diff"]
