"""The features of a document, of each of its gaps, and of each of its spans."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.scorers import _bands, _surface
from multiseg.scorers._reading import Floats, Reading
from multiseg.scorers._spaces import Space, contrasts, vector_space, word_space
from multiseg.scorers._style import echoes, kind_of_text
from multiseg.scorers._surface import previous
from multiseg.scorers._wording import Wording
from multiseg.spans import WIDTH
from multiseg.text import Layout

# From a reading to a vector and a mass for each unit, or None where it has nothing to say.
Graph = Callable[[Reading], tuple[Floats, NDArray[np.float64]] | None]
Rows = list[NDArray[Any]]

# How far the windows beside a gap reach, in terms.
_REACHES = np.array([4.0, 13, 40, 150])
# Longer documents are cut more coarsely, within this range of terms.
_FEWEST_TERMS, MOST_TERMS = 40, 10_000
# Added to a cosine between words before its log is taken.
_COSINE_FLOOR = 0.02
# A document names its subject within this many distinct terms.
_OPENING_TERMS = 20
N_LENGTHS = 4
# The spaces whose cohesion scores a span, each with two weights after those for its length.
SPAN_SPACES = ("words", "meaning", "meaning contrast", "graph contrast")
N_SPAN_WEIGHTS = N_LENGTHS + 2 * len(SPAN_SPACES)
# An encoder's share of the meaning. It is not fitted, since the network never sees one.
_ENCODER_SHARE = 0.7
# Signs of a cut that owe nothing to a unit's first words: the cosines across the gap at a reach of
# 40, in words and in contrasts of meaning; terms that are new and then recur; and a new paragraph.
_SIGNS = ("words", 2), ("meaning", 11), ("words", 11), ("paragraphs", 0)


def _centred(values: NDArray[Any]) -> NDArray[Any]:
    return values - values.sum(axis=-1, keepdims=True) / values.shape[-1]


def _blend(own: Floats, encoded: Floats, trust: float) -> Floats:
    """Vectors whose products are a weighted mean of the two kinds'."""
    share = _ENCODER_SHARE * float(np.clip(trust, 0, 1))
    return np.hstack([(1 - share) ** 0.5 * own, share**0.5 * encoded])


class Evidence:
    """A gap goes by the unit after it, so the first has no use.

    Attributes
    ----------
    reading : Reading
    gaps : dict of list of ndarray of shape (n_units,)
        The features of the gaps, by their kind. Those of a kind that is absent are 0.
    profile : dict of list of float
        The features of the whole document, by the same kinds.
    is_repeat : ndarray of shape (n_units,)
        Whether the very same terms lie on both sides of each gap.
    is_unpunctuated : bool
        Whether the units are mere runs of words.
    """

    def __init__(
        self,
        reading: Reading,
        layout: Layout,
        wording: Wording,
        graph: Graph | None = None,
        encoded: Floats | None = None,
        width: int = WIDTH,
    ) -> None:
        self.reading, self._width = reading, min(width, len(reading.sizes))
        self._n_terms = min(max(len(reading.bags), 1), MOST_TERMS)
        self.n_terms = len(reading.bags)
        self._spaces: dict[str, Space] = {}
        self.gaps: dict[str, Rows] = {}
        self.profile: dict[str, list[float]] = {}
        self._add_sizes()
        self._add_words()
        self._add_meaning(encoded)
        self._add_graph(graph(reading) if graph else None)
        worded = wording.scores(reading)
        opens, closes, opens_paragraph = _centred(worded)
        self.gaps["wording"] = [*opens, *previous(closes), *opens_paragraph]
        self.gaps["punctuation"], marks, shares = _surface.punctuation(reading.document)
        self.is_unpunctuated = shares[1] > 0.9
        self.gaps["paragraphs"] = _surface.paragraphs(layout, reading.sizes)
        self.gaps["speakers"] = _surface.speakers(reading.document, reading.sizes)
        self.gaps["marks"] = marks
        signs = [self.gaps[kind][row] for kind, row in _SIGNS] + [previous(closes.sum(axis=0))]
        self.gaps["echoes"] = [*echoes(reading, np.array(signs))]
        self.profile["style"] = kind_of_text(reading, layout.opens_block, shares, worded[0])

    def arrays(self) -> tuple[Floats, Floats]:
        """The features of the gaps, a row for each gap, and those of the document."""
        gaps = np.array([row for rows in self.gaps.values() for row in rows], dtype=np.float32)
        profile = [value for values in self.profile.values() for value in values]
        return gaps.T, np.array(profile, dtype=np.float32)

    def _add_sizes(self) -> None:
        reading = self.reading
        before, after = reading.indptr[:-1], len(reading.bags) - reading.indptr[:-1]
        tokens = reading.terms.unit_starts[1:] - reading.terms.unit_starts[:-1]
        # A window that the document's edge cuts short resembles the other side less.
        edges = np.exp(np.array([before, after])[:, None] / [[-15], [-100]])
        lengths = _centred(np.array([np.log(tokens + 1.0), reading.sizes / (tokens + 2)]))
        self.gaps["sizes"] = [*edges.reshape(4, -1), *lengths, reading.sizes == 0]
        self.profile["sizes"] = [
            np.log(max(self._n_terms, _FEWEST_TERMS) / 1000),
            np.exp(-self._n_terms / 250),
            np.log(min(max(len(reading.bags) / len(tokens), 2), 60) / 10),
        ]

    def _compare(self, kind: str, space: Space, *, by_log: bool = False) -> Floats:
        """Add the cosines across each gap, as they are and against the document's."""
        across, leans = _bands.window_cosines(space.band, self.reading.sizes, _REACHES)
        levels = np.log(np.maximum(across, 0) + _COSINE_FLOOR) / 4 if by_log else across
        n_gaps = max(across.shape[1] - 1, 1)
        means = levels[:, 1:].sum(axis=1, keepdims=True) / n_gaps
        centred = levels - means
        centred[:, 0] = 0
        spread = np.sqrt(centred[2] @ centred[2] / n_gaps)
        rows = [*centred, centred[2] / (spread + 0.02), levels[2], *leans[1:]]
        self.gaps.setdefault(kind, []).extend(rows)
        self.profile.setdefault(kind, []).extend([means[1, 0], means[3, 0], spread])
        return across

    def _add_words(self) -> None:
        reading = self.reading
        weights = (reading.topicality * reading.specificity).astype(np.float32)
        self._spaces["words"] = space = word_space(reading, weights, self._width)
        self.is_repeat = self._compare("words", space, by_log=True)[1] > 0.995
        self.is_repeat |= len(reading.bags) == 0
        new, recurring = _bands.novelty(reading.indptr, reading.bags, weights, 200, 50)
        # Read backwards, the terms that are new are those that are never seen again.
        backwards = len(reading.bags) - reading.indptr[::-1], reading.bags[::-1].copy()
        ending = _bands.novelty(*backwards, weights, 200, 50)[1, ::-1]
        # Sections tend to open by naming the document's subject again.
        prominence = reading.topicality * reading.spread
        subject = np.minimum(reading.sums((prominence / prominence.max(initial=1)) ** 2), 1.5)
        opening = reading.topicality * (reading.spread > 2)
        opening[_OPENING_TERMS:] = 0
        roots = np.sqrt(np.maximum([recurring, previous(ending), reading.sums(opening)], 0))
        self.gaps["words"] += [*_centred(np.array([new / (space.masses + 1), subject, *roots]))]

    def _add_meaning(self, encoded: Floats | None) -> None:
        vectors, is_worded = self.reading.meanings(), self.reading.sizes > 0
        masses = np.minimum(self.reading.sizes / 6, 1)  # "Right, yes" says little
        scales = np.sqrt(masses, dtype=np.float32)[:, None]
        contrast = contrasts(vectors, is_worded.astype(float))
        total = vectors.sum(axis=0)
        typical = _centred(vectors @ total / (np.sqrt(total @ total) + 1e-6))
        if encoded is not None:
            encoded = encoded * is_worded[:, None]
            # Some encoders point every text much the same way. Only their contrasts say anything.
            variance = 1 - np.sum((encoded.sum(axis=0) / max(is_worded.sum(), 1)) ** 2)
            vectors = _blend(vectors, encoded, variance / 0.5)
            contrast = _blend(
                contrast, contrasts(encoded, is_worded.astype(float)), variance / 0.05
            )
        for name, own in (("meaning", vectors), ("meaning contrast", contrast)):
            own *= scales
            self._spaces[name] = vector_space(own, 5 * masses, self._width)
            self._compare("meaning", self._spaces[name])
        self.gaps["meaning"].append(typical)

    def _add_graph(self, found: tuple[Floats, NDArray[np.float64]] | None) -> None:
        if found is None:
            n_rows = len(self.gaps["meaning"]) - 1
            self.gaps["graph"] = [np.zeros(len(self.reading.sizes))] * n_rows
            self.profile["graph"] = [0] * (len(self.profile["meaning"]) + 1)
            return
        profiles, masses = found
        self._compare("graph", vector_space(profiles, masses, self._width))
        space = vector_space(contrasts(profiles, masses), np.where(masses, 5.0, 0), self._width)
        self._spaces["graph contrast"] = space
        self._compare("graph", space)
        self.profile["graph"].append(1)

    def span_scores(self, weights: Floats, bounds: NDArray[np.int64] | None = None) -> Floats:
        """The band of scores for the spans of units, or of the blocks between some bounds."""
        reading = self.reading
        sizes = reading.sizes if bounds is None else np.diff(reading.indptr[bounds])
        n_units = np.ones_like(sizes) if bounds is None else np.diff(bounds)
        if weights[:N_LENGTHS].any():
            scores = _bands.length_scores(sizes, n_units, self._n_terms, weights, self._width)
        else:  # as in training, which asks for each feature's band by itself
            scores = np.zeros((len(sizes), self._width), dtype=np.float32)
        for name, (a, b) in zip(SPAN_SPACES, weights[N_LENGTHS:].reshape(-1, 2), strict=True):
            if name in self._spaces and (a or b):
                band, masses, block_band = self._spaces[name]
                # Sums of vectors are measured against the document's own typical unit.
                scale = masses.sum() / (band[:, 0].sum() + 0.01)
                if bounds is not None:
                    band, masses = block_band(bounds), np.add.reduceat(masses, bounds[:-1])
                _bands.add_cohesion(scores, band, masses, a * np.sqrt(scale), b * scale)
        return scores
