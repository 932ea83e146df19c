"""Tell a section that only one version has from text that was put into a section of both."""

from itertools import pairwise

import numpy as np

from multiseg.compare.changes._links import Links
from multiseg.compare.changes._version import Version

# A section of which more than this share is linked was renamed, or gathered from elsewhere.
_MOST_LINKED = 0.5
# The share of their terms that two headings hold in common if they name the same thing.
_SAME_HEADING = 0.8


def _sections(version: Version) -> list[range]:
    """The sentences from each heading or numbered clause to the next."""
    bounds = [*np.flatnonzero(version.opens_section).tolist(), len(version)]
    return [range(start, stop) for start, stop in pairwise(bounds)]


def unmatched_sections(pair: tuple[Version, Version], links: Links, side: int) -> list[range]:
    """The sections whose heading, and most of whose sentences, the other version lacks."""

    def is_kept(opening: int) -> bool:
        if (link := links.of[side][opening]) is None:
            return False
        old, new = pair[0].terms_of(link.old), pair[1].terms_of(link.new)
        return len(old & new) >= _SAME_HEADING * len(old | new)

    return [
        section
        for section in _sections(pair[side])
        if not is_kept(section.start)
        and sum(not links.is_free(side, s) for s in section) <= _MOST_LINKED * len(section)
    ]
