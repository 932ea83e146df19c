"""Compare related documents: what they share, what only one says, and what changed."""

from typing import TYPE_CHECKING

from multiseg.common import lazy_exports

if TYPE_CHECKING:
    from multiseg.compare._align import align
    from multiseg.compare._build import compare as compare
    from multiseg.compare._comparison import Comparison
    from multiseg.compare.answers import read_checklist as read_checklist
    from multiseg.compare.changes import Changes, diff
    from multiseg.compare.corrections import read_corrections as read_corrections
    from multiseg.compare.grouping import group

__all__ = ["Changes", "Comparison", "align", "diff", "group"]

# Each loads when it is first used, so that `diff` does not wait for the sampler.
_HOMES = {
    "Changes": "changes",
    "Comparison": "_comparison",
    "align": "_align",
    "compare": "_build",
    "diff": "changes",
    "group": "grouping",
    "read_checklist": "answers",
    "read_corrections": "corrections",
}
__getattr__, __dir__ = lazy_exports(__name__, __all__, _HOMES)
