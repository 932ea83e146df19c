"""Tell a section that only one version has from text that was put into a section of both."""

from itertools import pairwise

import numpy as np

from multiseg.compare.changes._links import Links
from multiseg.compare.changes._version import Version

# A section of which more than this share is linked was renamed, or gathered from elsewhere.
_MOST_LINKED = 0.5
# The share of their stems that two headings hold in common if they name the same thing.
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
        old, new = (version.stems_of(run) for version, run in zip(pair, link, strict=True))
        return len(old & new) >= _SAME_HEADING * len(old | new)

    n_free = np.cumsum([0, *(link is None for link in links.of[side])]).tolist()
    return [
        section
        for section in _sections(pair[side])
        if n_free[section.stop] - n_free[section.start] >= (1 - _MOST_LINKED) * len(section)
        and not is_kept(section.start)
    ]
