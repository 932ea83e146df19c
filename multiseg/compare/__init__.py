"""Compare related documents: what they share, what only one says, and what changed."""

from multiseg.compare._align import align
from multiseg.compare._build import compare as compare
from multiseg.compare._comparison import Comparison
from multiseg.compare.answers import read_checklist as read_checklist
from multiseg.compare.changes import Changes, diff
from multiseg.compare.corrections import read_corrections as read_corrections
from multiseg.compare.grouping import group

__all__ = ["Changes", "Comparison", "align", "diff", "group"]
