"""The evidence that a source lacks a whole segment: its sentences' verdicts, and the topics."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.statements._candidates import Corpus
from multiseg.compare.statements._judge import Verdict
from multiseg.index import Floats, Integers, Matcher
from multiseg.lexicon import sum_runs
from multiseg.models import logit

_OF_SENTENCES = ("lacks", "whole", "words", "centred", "nearly covered", "behind")
_OF_SEGMENTS = ("segment covered", "segment words", "segment plain", "segment centred")
_MEASURES = (*_OF_SENTENCES, *_OF_SEGMENTS)
SEGMENT_FEATURES = (
    *_MEASURES,
    *(f"usual {name}" for name in _MEASURES),
    *(f"{name} in matched segments" for name in _OF_SEGMENTS),
    "least lacking",
    "lead of its best segment",
    "its best segment is taken",
    "matches lie together",
    "matches lie in unmatched text",
    "room",
    "like its own source in words",
    "like its own source in meaning",
    "interrupts a topic",
    "weaker cut",
    "stronger cut",
    "holds the topic",
    "holds it in samples",
    "others that hold it",
    "matched here",
    "matched there",
    "size",
    "share of its source",
    "length of the other",
    "other language",
    "shared",
)
# A segment that the sampler left unmatched still says a little about what a match looks like.
_UNMATCHED_WEIGHT = 0.02


class Segments:
    """A set's segments, numbered straight through.

    Attributes
    ----------
    bounds : ndarray of shape (n_segments + 1,)
        Each one's first unit.
    starts : ndarray of shape (n_sources + 1,)
        Each source's first segment.
    holders : dict
        For each topic, its segments by their source.
    """

    def __init__(self, corpus: Corpus, labels: NDArray[np.integer]) -> None:
        self._corpus = corpus
        self.bounds = np.union1d(np.flatnonzero(np.diff(labels)) + 1, corpus.starts)
        self.starts = self.bounds.searchsorted(corpus.starts)
        self.topics, self.lengths = labels[self.bounds[:-1]], np.diff(self.bounds)
        self.holders: dict[int, dict[int, list[int]]] = {}
        owners = corpus.owners[self.bounds[:-1]].tolist()
        for segment, topic in enumerate(self.topics.tolist()):
            self.holders.setdefault(topic, {}).setdefault(owners[segment], []).append(segment)
        self.n_holders = np.array([len(self.holders[topic]) for topic in self.topics.tolist()])
        self._texts = corpus.analysed.runs(self.bounds)
        self._matcher = Matcher(self._texts)
        # A long sentence says more, but not in proportion.
        self._weights = np.sqrt(corpus.analysed.sentences.sizes + 0.01).astype(np.float32)
        self._sizes = np.add.reduceat(corpus.analysed.sentences.sizes, self.bounds[:-1]) + 1.0

    def of(self, source: int) -> range:
        return range(*self.starts[source : source + 2].tolist())

    def rows(self, source: int, row: int) -> slice:
        """A segment's units, counted from the start of its source."""
        first = self.starts[source] + row
        return slice(*(self.bounds[first : first + 2] - self._corpus.starts[source]).tolist())

    def means(self, source: int, columns: Sequence[NDArray[np.generic]]) -> Floats:
        """The mean of some values of a source's units, by column and by segment."""
        own, units = self.of(source), self._corpus.analysed.units_of(source)
        values = np.column_stack([np.ones(len(units)), *columns]) * self._weights[units, None]
        bounds = self.bounds[own.start : own.stop + 1] - units.start
        sums = sum_runs(values.astype(np.float32), bounds).T
        return sums[1:] / sums[0]

    @cached_property
    def _surroundings(self) -> Floats:
        """Signs that a segment is a part of another in its source, which was cut too finely."""
        found = []
        for first, stop in pairwise(self.starts.tolist()):
            own, topics = range(first, stop), self.topics[first:stop]
            table = self._matcher.table(self._texts.take(own), own)
            is_other = topics[:, None] != topics
            cuts = self._corpus.analysed.cut_chances[self.bounds[first + 1 : stop]]
            cuts = np.sqrt(np.concatenate([[0.7], cuts, [0.7]]))  # an end is like a clear cut
            around = np.concatenate([[-1], topics, [-2]])
            columns = [
                table.words.max(axis=1, where=is_other, initial=0),
                table.centred.max(axis=1, where=is_other, initial=-0.3),
                around[:-2] == around[2:],
                np.minimum(cuts[:-1], cuts[1:]),
                np.maximum(cuts[:-1], cuts[1:]),
            ]
            found.append(np.array(columns, dtype=np.float32))
        return np.hstack(found)

    def _room(self, own: range, theirs: range, best: Integers) -> Floats:
        """What lies between the segments closest to a segment's neighbours, against its length."""
        before = np.append(self.bounds[theirs.start], self.bounds[theirs.start + best[:-1] + 1])
        after = np.append(self.bounds[theirs.start + best[1:]], self.bounds[theirs.stop])
        return np.minimum(np.abs(after - before) / (self.lengths[own] + 1), 1)

    def features(self, source: int, other: int, verdict: Verdict) -> Floats:
        """`SEGMENT_FEATURES` for each segment of a source."""
        corpus, own, theirs = self._corpus, self.of(source), self.of(other)
        units = np.arange(*corpus.starts[source : source + 2])
        is_same = self.topics[own, None] == self.topics[theirs]
        holds, is_taken = is_same.any(axis=1), is_same.any(axis=0)
        targets = self.bounds.searchsorted(verdict.matches[:, 0], "right") - 1 - theirs.start
        table = self._matcher.table(self._texts.take(own), theirs)
        scores, best = table.score, table.score.argmax(axis=1)
        *of_sentences, together, untaken, held, foreign = self.means(
            source,
            [
                verdict.lacks,
                verdict.whole,
                *map(verdict.best, ("words", "centred", "nearly covered")),
                verdict.best("behind the candidate's best"),
                targets == np.repeat(best, self.lengths[own]),
                ~is_taken[targets],
                corpus.topic_held(units, np.full(len(units), other)),
                verdict.best("other language"),
            ],
        )
        closest = np.array([table.covered, table.words, table.plain, table.centred]).max(axis=2)
        measures, sizes = np.vstack([of_sentences, closest]), self._sizes[own]
        shares, their_sizes = sizes / sizes.sum(), self._sizes[theirs]
        matched = shares * (holds + _UNMATCHED_WEIGHT)
        columns = [
            *measures,
            *(measures @ shares),
            *(closest @ matched / matched.sum()),
            np.minimum.reduceat(verdict.lacks, self.bounds[own] - units[0]),
            scores.max(axis=1) - scores.mean(axis=1),
            scores.max(axis=0)[best] - scores.max(axis=1),
            together,
            untaken,
            self._room(own, theirs, best),
            *self._surroundings[:, own],
            holds,
            held,
            (self.n_holders[own] - 1 - holds) / max(len(self.starts) - 3, 1),
            shares @ holds,
            is_taken @ their_sizes / their_sizes.sum(),
            np.log(np.minimum(sizes, 400)),
            np.sqrt(shares),
            np.clip(np.log(their_sizes.sum() / sizes.sum()), -2, 2),
            foreign,
            self.n_holders[own] > 1,
        ]
        features = np.empty((len(columns), len(own)), dtype=np.float32)
        for row, column in zip(features, columns, strict=True):
            row[:] = column
        return features.T


def alone_features(log_odds: NDArray[np.floating], is_shared: NDArray[np.bool_]) -> Floats:
    """The evidence that all sources lack each segment (rows), from the odds of each (columns)."""
    product = np.exp(-np.logaddexp(0, -log_odds).sum(axis=1))
    columns = [log_odds.min(axis=1), log_odds.mean(axis=1), logit(product), is_shared]
    return np.column_stack(columns).astype(np.float32)


def missing_features(log_odds: NDArray[np.floating], lengths: Integers) -> Floats:
    """The evidence that each source (columns) lacks a topic, from the odds of its segments."""
    columns = [lengths @ log_odds / lengths.sum(), log_odds.min(axis=0)]
    return np.column_stack(columns).astype(np.float32)
