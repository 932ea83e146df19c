"""The features of every gap and every span, and their weighted sums."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from graphseg.default import _bands
from graphseg.default._batch import Batch
from graphseg.default._cues import CLOSERS, OPENERS, find_cues
from graphseg.default._tokens import novelty
from multiseg.lexicon import Encoder, Tables, encode
from multiseg.spans import WIDTH

Weights = Mapping[str, float]
Features = dict[str, NDArray[np.float64]]

WEIGHTS_PATH = Path(__file__).with_name("weights.tsv")
# Added to a cosine between words before its log is taken.
COSINE_FLOOR = 0.02
# How far the windows beside a gap reach, in terms.
_REACHES = {"near": 12, "middle": 40, "far": 150}
# Longer documents are cut more coarsely, within this range of terms.
_FEWEST_TERMS, _MOST_TERMS = 50, 6000
_LENGTHS = ("log length", "root length", "evenness", "few units")
_COHESIONS = ("sum", "mean")
_OPENING_TERMS = 20
# A lexicon from fewer terms than this knows mainly its own texts, and is weighed differently.
_LARGE_CORPUS = 2_000_000


def column_name(tables: Tables | None, has_encoder: bool) -> str:
    """The column of weights.tsv for the evidence at hand."""
    if tables is None or not tables.words:
        return "words" + "+encoder" * has_encoder
    return "small " * (tables.n_tokens < _LARGE_CORPUS) + "lexicon" + "+encoder" * has_encoder


@cache
def fitted_weights() -> dict[str, Weights]:
    """The columns of weights.tsv, which benchmarks/graph_weights.py writes."""
    lines = WEIGHTS_PATH.read_text(encoding="utf-8").splitlines()
    header, *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {
        column: {row[0]: float(row[index]) for row in rows}
        for index, column in enumerate(header[1:], 1)
    }


@dataclass(frozen=True, eq=False)
class _Space:
    """One way to compare units: their products, and the same for any blocks of one document."""

    band: NDArray[np.float32]
    masses: NDArray[np.float64]
    block_band: Callable[[NDArray[np.int64]], NDArray[np.float32]]


def _previous(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.concatenate([[0], values[:-1]])


def wording(batch: Batch) -> tuple[Features, NDArray[np.float64]]:
    """Each cue's evidence for the gap before each unit, and how speech-like each document is."""
    found, odds = find_cues(batch.source.word_ids, batch.source.unit_starts, batch.source.cue_rows)
    rates = batch.totals(found) / batch.lengths
    # A speaker who opens every other sentence with "so" says little by it.
    found *= batch.for_units(-np.log(rates + 0.02) / 3)
    found[len(OPENERS) :, 1:] = found[len(OPENERS) :, :-1].copy()
    odds -= batch.means(odds)
    features = dict(zip(OPENERS | CLOSERS, found, strict=False))
    features["opener"] = odds
    features["opener in speech"] = odds * batch.for_units(rates[-1])
    return features, rates[-1]


class Evidence:
    """A batch's features. A gap goes by the unit after it, and a document's first has no use.

    Attributes
    ----------
    gaps : dict of ndarray of shape (n_units,)
    span_names : list of str
        The features of spans, which are too many to hold and are only ever summed.
    """

    def __init__(self, batch: Batch, encoder: Encoder | None = None, width: int = WIDTH) -> None:
        self.batch = batch
        self._width = min(width, int(batch.lengths.max()))
        self._n_terms = np.clip(batch.totals(batch.sizes), 1, _MOST_TERMS)
        # The main weights depend on the document's length, so that one setting fits any.
        self._factors = {
            "": np.ones(len(batch.documents)),
            " by size": np.log(np.maximum(self._n_terms, _FEWEST_TERMS) / 1000),
            " if short": np.exp(-self._n_terms / 250),
        }
        weights = (batch.topicality * batch.specificity).astype(np.float32)
        self._spaces = self._build_spaces(weights, encoder)
        cues, self._speech = wording(batch)
        self.gaps = self._priors() | self._cosines() | self._novelty(weights) | cues
        for suffix, factor in self._factors.items():
            for name in ("cut", "words middle", "words far", "graph middle"):
                self.gaps[name + suffix] = self.gaps[name] * batch.for_units(factor)
        # Sums of vectors are measured against the document's own typical unit.
        self._scales = {
            name: batch.totals(space.masses) / (batch.totals(space.band[:, 0]) + 0.01)
            for name, space in self._spaces.items()
        }
        kinds = [*_LENGTHS, *(f"{name} {kind}" for name in self._spaces for kind in _COHESIONS)]
        self.span_names = [kind + suffix for kind in kinds for suffix in self._factors]
        self.span_names.append("evenness in speech")

    def _dense(self, vectors: NDArray[np.float32], masses: NDArray[np.float64]) -> _Space:
        def block_band(bounds: NDArray[np.int64]) -> NDArray[np.float32]:
            blocks = _bands.sum_blocks(vectors, bounds)
            return _bands.dense_band(blocks, np.array([0, len(blocks)]), width)

        width = self._width
        return _Space(_bands.dense_band(vectors, self.batch.starts, width), masses, block_band)

    def _contrast(self, vectors: NDArray[np.float32], masses: NDArray[np.float64]) -> _Space:
        batch = self.batch
        shares = masses / batch.for_units(batch.totals(masses) + 1e-9)
        return self._dense(
            _bands.contrasts(vectors, shares, batch.starts), np.where(masses, 5.0, 0)
        )

    def _build_spaces(
        self, weights: NDArray[np.float32], encoder: Encoder | None
    ) -> dict[str, _Space]:
        batch, width = self.batch, self._width

        def word_band(bounds: NDArray[np.int64] | slice) -> NDArray[np.float32]:
            return _bands.sparse_band(batch.indptr[bounds], batch.terms, weights, width)

        profiles = batch.profiles(batch.indptr, batch.terms, batch.starts)
        masses = batch.sums(batch.node_weights)
        spaces = {
            "words": _Space(word_band(slice(None)), batch.sums(weights), word_band),
            "graph": self._dense(profiles, masses),
            "graph contrast": self._contrast(profiles, masses),
        }
        if encoder is not None:
            found = [encode(encoder, document.units) for document in batch.documents]
            # An encoder that is fitted to each document may give each another number of columns.
            most = max(part.shape[1] for part in found)
            vectors = np.vstack(
                [np.pad(part, [(0, 0), (0, most - part.shape[1])]) for part in found]
            )
            vectors[batch.sizes == 0] = 0
            spaces["encoder"] = self._contrast(vectors, np.where(batch.sizes, 1.0, 0))
        return spaces

    def _priors(self) -> Features:
        batch = self.batch
        ends = batch.indptr[batch.starts]
        before = batch.indptr[:-1] - batch.for_units(ends[:-1])
        after = batch.for_units(ends[1:]) - batch.indptr[:-1]
        log_tokens = np.log(np.diff(batch.source.unit_starts) + 1.0)
        log_tokens -= batch.means(log_tokens)
        return {
            "cut": np.ones(len(before)),
            "cut by unit size": np.log(np.clip(batch.means(batch.sizes), 2, 60) / 10),
            # A window that the document's edge cuts short resembles the other side less.
            "short window": np.exp(-np.minimum(before, after) / _REACHES["middle"]),
            "long unit": log_tokens,
            "after a long unit": _previous(log_tokens),
        }

    def _cosines(self) -> Features:
        batch, features = self.batch, {}
        for name, space in self._spaces.items():
            for label, reach in _REACHES.items():
                across, lean = _bands.window_cosines(space.band, batch.sizes, batch.starts, reach)
                if name == "words":
                    across = np.log(np.maximum(across, 0) + COSINE_FLOOR)
                features[f"{name} {label}"] = across
                if label == "middle":
                    features[f"{name} lean"] = lean
                    features[f"{name} lean before"] = _previous(lean)
        # A low cosine means less in a text that seldom repeats itself anywhere.
        features["cut by repetition"] = batch.means(features["words middle"])
        features["cut by relatedness"] = batch.means(features["graph middle"])
        return features

    def _novelty(self, weights: NDArray[np.float32]) -> Features:
        batch = self.batch
        new, recurring = novelty(batch.indptr, batch.terms, weights, 200, 50)
        recurring = np.sqrt(recurring)
        # Sections tend to open by naming the document's subject again.
        prominence = batch.topicality * batch.spread
        peaks = np.maximum.reduceat(np.append(prominence, 0), batch.term_starts[:-1])
        order = np.arange(len(prominence)) - batch.for_terms(batch.term_starts[:-1])
        opening = batch.topicality * ((order < _OPENING_TERMS) & (batch.spread > 2))
        subject = np.minimum(batch.sums((prominence / batch.for_terms(peaks)) ** 2), 1.5)
        opening = np.sqrt(batch.sums(opening))
        return {
            "new terms": new / (self._spaces["words"].masses + 1),
            "new terms that recur": recurring,
            # A document's last unit is followed by nothing, not by the next document.
            "new terms that recur next": np.append(recurring[1:], 0) * self._is_followed(),
            "names the subject": subject - batch.means(subject),
            "echoes the opening": opening - batch.means(opening),
        }

    def _is_followed(self) -> NDArray[np.bool_]:
        is_followed = np.ones(len(self.batch.sizes), dtype=bool)
        is_followed[self.batch.starts[1:] - 1] = False
        return is_followed

    def gap_scores(self, weights: Weights) -> NDArray[np.float64]:
        """The score of a cut before each unit."""
        terms = np.array(list(self.gaps.values()))
        terms *= np.array([weights[name] for name in self.gaps])[:, None]
        return terms.sum(axis=0)

    def _combined(self, weights: Weights, names: Sequence[str]) -> NDArray[np.float64]:
        """Each document's weight for each of some features."""
        table = np.array([[weights[name + suffix] for name in names] for suffix in self._factors])
        return (table[:, None] * np.array(list(self._factors.values()))[:, :, None]).sum(axis=0)

    def span_scores(
        self, weights: Weights
    ) -> tuple[NDArray[np.float32], Callable[[int, NDArray[np.int64]], NDArray[np.float32]]]:
        """The band of scores over single units, and a function for one document's blocks."""
        by_length = self._combined(weights, _LENGTHS)
        by_length[:, _LENGTHS.index("evenness")] += weights["evenness in speech"] * self._speech
        by_space = [
            self._combined(weights, [f"{name} {kind}" for kind in _COHESIONS])
            * scale[:, None] ** [0.5, 1]
            for name, scale in self._scales.items()
        ]
        batch = self.batch
        scores = _bands.length_scores(
            batch.sizes, np.ones_like(batch.sizes), batch.starts, self._n_terms, by_length,
            self._width,
        )  # fmt: skip
        for space, factors in zip(self._spaces.values(), by_space, strict=True):
            _bands.add_cohesion(scores, space.band, space.masses, batch.starts, factors)
        coarse = [(space.masses, space.block_band) for space in self._spaces.values()]
        n_terms, width = self._n_terms, self._width

        def block_scores(document: int, bounds: NDArray[np.int64]) -> NDArray[np.float32]:
            bounds = bounds + batch.starts[document]
            starts, only = np.array([0, len(bounds) - 1]), slice(document, document + 1)
            scores = _bands.length_scores(
                np.diff(batch.indptr[bounds]), np.diff(bounds), starts, n_terms[only],
                by_length[only], width,
            )  # fmt: skip
            for (masses, block_band), factors in zip(coarse, by_space, strict=True):
                masses = np.add.reduceat(masses[: bounds[-1]], bounds[:-1])
                _bands.add_cohesion(scores, block_band(bounds), masses, starts, factors[only])
            return scores

        return scores, block_scores
