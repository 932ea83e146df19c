"""Find the sets of related documents in a pile."""

from multiseg.compare.grouping._group import (
    RelatedSet as RelatedSet,
    find_sets as find_sets,
    group,
)
from multiseg.compare.grouping._warning import warn_if_several_sets as warn_if_several_sets

__all__ = ["group"]
