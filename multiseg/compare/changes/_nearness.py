"""Ask the index how near some pieces of one version are to some of the other."""

from collections.abc import Sequence

import numpy as np

from multiseg.compare.changes._links import Link, one
from multiseg.compare.changes._version import Version
from multiseg.index import AnalysedSet
from multiseg.text import Document

_N_CANDIDATES = 4
# So many sentences from all over the text show which words are common in it.
_N_SAMPLES = 200


class Nearness:
    """Only the pieces are analysed, so the cost follows what changed and not the text's length."""

    def __init__(
        self, pair: Sequence[Version], pieces: Sequence[Sequence[range]], language: str
    ) -> None:
        step = len(pair[1]) // _N_SAMPLES + 1
        texts = [list(map(v.words_of, own)) for v, own in zip(pair, pieces, strict=True)]
        texts.append([pair[1].words_of(one(s)) for s in range(0, len(pair[1]), step)])
        self._set = AnalysedSet(list(map(Document.from_units, texts)), language)
        self._old, self._new = pieces
        self._queries = self._set.sentences.take(self._set.units_of(0))
        self._units = [
            dict(zip(own, self._set.units_of(side), strict=True)) for side, own in enumerate(pieces)
        ]

    def candidates(self) -> list[Link]:
        """Each old piece with the new ones that are closest to it."""
        within = self._set.units_of(1)
        units, _ = self._set.matcher.closest(self._queries, within, _N_CANDIDATES)
        return [
            Link(piece, self._new[unit - within.start])
            for piece, row in zip(self._old, units.tolist(), strict=True)
            for unit in row
            if unit >= 0
        ]

    def of(self, links: Sequence[Link]) -> list[float | None]:
        """The cosine of each link's terms, or None where neither side has any."""
        old, new = (
            np.array([units[link[side]] for link in links], np.int64)
            for side, units in enumerate(self._units)
        )
        cosines = self._set.matcher.pairs(self._queries, old, new).words.tolist()
        sizes = self._set.sentences.sizes
        n_terms = (sizes[old] + sizes[new]).tolist()
        return [cosine if n else None for cosine, n in zip(cosines, n_terms, strict=True)]
