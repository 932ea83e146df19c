"""The features of a document, of each of its gaps, and of each of its spans."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from multiseg.scorers import _bands, _features, _surface
from multiseg.scorers._reading import Floats, Reading
from multiseg.scorers._spaces import Space, vector_spaces, word_space
from multiseg.scorers._wording import Wording
from multiseg.spans import WIDTH
from multiseg.text import Layout

# From a reading to a vector and a mass for each unit, or None where it has nothing to say.
Graph = Callable[[Reading], tuple[Floats, NDArray[np.float64]] | None]

# How far the windows beside a gap reach, in terms.
_REACHES = np.array([4.0, 13, 40, 150])
# Longer documents are cut more coarsely, within this range of terms.
_FEWEST_TERMS, MOST_TERMS = 40, 10_000
N_LENGTHS = 4
# The spaces whose cohesion scores a span, each with two weights after those for its length.
SPAN_SPACES = ("words", "meaning", "meaning contrast", "graph contrast")
N_SPAN_WEIGHTS = N_LENGTHS + 2 * len(SPAN_SPACES)
# An encoder's share of the meaning. It is not fitted, since the network never sees one.
_ENCODER_SHARE = 0.7
# Signs of a cut that owe nothing to a unit's first words: the cosines across the gap at a reach of
# 40, in words and in contrasts of meaning; terms that are new and then recur; and a new paragraph.
_SIGNS = ("words", 2), ("meaning", 11), ("words", 11), ("paragraphs", 0)


def _encoder_share(trust: float) -> float:
    return _ENCODER_SHARE * min(max(float(trust), 0), 1)


class Evidence:
    """A gap goes by the unit after it, so the first has no use.

    Attributes
    ----------
    reading : Reading
    gaps : dict of ndarray of shape (n_features, n_units)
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
        self._spaces: dict[str, tuple[Space, NDArray[np.float64], float]] = {}
        self.gaps: dict[str, Floats] = {}
        self.profile: dict[str, list[float]] = {}
        self._add_sizes()
        self._add_words()
        self._add_meaning(encoded)
        self._add_graph(graph(reading) if graph else None)
        self._add_surface(layout, wording)

    def arrays(self) -> tuple[Floats, Floats]:
        """The features of the gaps, a row for each gap, and those of the document."""
        gaps = np.concatenate(list(self.gaps.values()))
        profile = [value for values in self.profile.values() for value in values]
        return gaps.T, np.array(profile, dtype=np.float32)

    def _add_sizes(self) -> None:
        reading = self.reading
        self.gaps["sizes"] = _features.size_features(reading.indptr, reading.terms.unit_starts)
        self.profile["sizes"] = [
            math.log(max(self._n_terms, _FEWEST_TERMS) / 1000),
            math.exp(-self._n_terms / 250),
            math.log(min(max(self.n_terms / len(reading.sizes), 2), 60) / 10),
        ]

    def _compare(self, kind: str, space: Space, *, by_log: bool = False) -> tuple[Floats, Floats]:
        """The features of the cosines across each gap, and those cosines."""
        cosines = _bands.window_cosines(space.band, self.reading.sizes, _REACHES)
        rows, summary = _features.cosine_features(cosines, by_log)
        self.profile.setdefault(kind, []).extend(summary)
        return rows, cosines[0]

    def _keep_for_spans(self, name: str, space: Space, masses: NDArray[np.float64]) -> None:
        # Sums of vectors are measured against the document's own typical unit.
        self._spaces[name] = space, masses, _bands.mass_per_square(space.band, masses)

    def _add_words(self) -> None:
        reading, topicality = self.reading, self.reading.topicality()
        weights = (topicality * reading.specificity).astype(np.float32)
        space = word_space(reading, weights, self._width)
        self._keep_for_spans("words", space, reading.sums(weights))
        rows, across = self._compare("words", space, by_log=True)
        self.is_repeat = across[1] > 0.995 if self.n_terms else reading.sizes == 0
        own = _features.term_features(
            reading.indptr, reading.bags, weights, topicality, reading.spread
        )
        self.gaps["words"] = np.concatenate([rows, own])

    def _add_meaning(self, encoded: Floats | None) -> None:
        sizes, width = self.reading.sizes, self._width
        masses = np.minimum(sizes / 6, 1)  # "Right, yes" says little
        scales, is_worded = np.sqrt(masses, dtype=np.float32), np.ceil(masses)
        plain, contrast, typical = vector_spaces(self.reading.meanings(), scales, is_worded, width)
        _features.centre(typical[None])
        if encoded is not None:
            encoded = encoded * (sizes > 0)[:, None]
            # Some encoders point every text much the same way. Only their contrasts say anything.
            variance = 1 - np.sum((encoded.sum(axis=0) / max(is_worded.sum(), 1)) ** 2)
            others = vector_spaces(encoded, scales, is_worded, width)
            plain = plain.blend(others[0], _encoder_share(variance / 0.5))
            contrast = contrast.blend(others[1], _encoder_share(variance / 0.05))
        self._keep_for_spans("meaning", plain, 5 * masses)
        self._keep_for_spans("meaning contrast", contrast, 5 * masses)
        rows = [self._compare("meaning", space)[0] for space in (plain, contrast)]
        self.gaps["meaning"] = np.concatenate([*rows, typical[None]])

    def _add_graph(self, found: tuple[Floats, NDArray[np.float64]] | None) -> None:
        if found is None:
            self.gaps["graph"] = np.zeros_like(self.gaps["meaning"][1:])
            self.profile["graph"] = [0] * (len(self.profile["meaning"]) + 1)
            return
        profiles, masses = found
        scales = np.ones(len(masses), dtype=np.float32)
        plain, contrast, _ = vector_spaces(profiles, scales, masses, self._width)
        self._keep_for_spans("graph contrast", contrast, np.where(masses, 5.0, 0))
        rows = [self._compare("graph", space)[0] for space in (plain, contrast)]
        self.gaps["graph"] = np.concatenate(rows)
        self.profile["graph"].append(1)

    def _add_surface(self, layout: Layout, wording: Wording) -> None:
        reading, terms, gaps = self.reading, self.reading.terms, self.gaps
        by_role = wording.scores(reading)
        gaps["wording"] = by_role.reshape(-1, len(reading.sizes))
        means, deviations = _features.centre(gaps["wording"])
        # How a unit closes bears on the gap after it.
        closes = by_role[1]
        closes[:, 1:], closes[:, 0] = closes[:, :-1], 0
        gaps["punctuation"], marks, shares = _surface.punctuation(reading.document)
        self.is_unpunctuated = shares[1] > 0.9
        gaps["paragraphs"] = _surface.paragraphs(layout, reading.sizes)
        gaps["speakers"] = _surface.speakers(reading.document, reading.sizes)
        gaps["marks"] = marks
        signs = np.array([*(gaps[kind][row] for kind, row in _SIGNS), closes.sum(axis=0)])
        gaps["echoes"] = _features.echoes(
            terms.unit_starts, terms.word_ids, len(terms.words), signs
        )
        # How plainly units open: by their first words, by their early ones, and by their vectors.
        openings = deviations[0], deviations[1], deviations[len(closes) - 1], *means[:2]
        self.profile["style"] = [*self._variety(layout), *map(math.sqrt, shares), *openings]

    def _variety(self, layout: Layout) -> list[float]:
        """How varied the words and the units are, and how long the paragraphs."""
        n_terms, n_blocks = self.n_terms + 1, np.count_nonzero(layout.opens_block)
        has_blocks = 1 < n_blocks < len(layout.opens_block)
        _, (of_sizes,) = _features.centre(np.log(self.reading.sizes + 2, dtype=np.float32)[None])
        return [
            # Vocabulary grows as about this power of the length.
            math.log((len(self.reading.spread) + 1) / n_terms**0.8),
            of_sizes,
            float(has_blocks),
            math.log(min(n_terms / n_blocks, 300) / 30) if has_blocks else 0.0,
        ]

    def span_scores(
        self, weights: Floats, bounds: NDArray[np.int64] | None = None, width: int | None = None
    ) -> Floats:
        """The band of scores for the spans of units, or of the blocks between some bounds."""
        cohesions, indptr, width = [], self.reading.indptr, width or self._width
        for name, (a, b) in zip(
            SPAN_SPACES, weights[N_LENGTHS:].reshape(-1, 2).tolist(), strict=True
        ):
            if name in self._spaces and (a or b):
                (band, block_band), masses, scale = self._spaces[name]
                if bounds is not None:
                    band, masses = block_band(bounds, width), np.add.reduceat(masses, bounds[:-1])
                cohesions.append((band, masses, a * math.sqrt(scale), b * scale))
        bounds = np.arange(len(indptr)) if bounds is None else bounds
        return _bands.span_scores(indptr, bounds, self._n_terms, weights, cohesions, width)
