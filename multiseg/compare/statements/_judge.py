"""The fitted models, and their verdicts on one source's sentences in another source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from multiseg.compare.statements._candidates import (
    ANYWHERE,
    CANDIDATE_FEATURES,
    Corpus,
    Pair,
    find_candidates,
)
from multiseg.compare.statements._links import LINK_FEATURES, rank
from multiseg.index import Floats, Integers
from multiseg.models import Network, load_model, model_folder

# Up to this many other sources are all searched. Beyond it, a few are, which keeps the time linear.
ALL_SEARCHED = 12
_N_PEERS = 4
# This bounds the memory for evidence. The results do not depend on it.
_ROWS_AT_ONCE = 4096
# What a verdict keeps of the evidence on each match.
KEPT = (
    "words", "centred", "nearly covered", "nearly covers", "is a copy",
    "behind the sentence's best", "behind the candidate's best", "other language",
)  # fmt: skip
_KEPT_COLUMNS = [CANDIDATE_FEATURES.index(name) for name in KEPT]


@dataclass(frozen=True, eq=False)
class Judge:
    """The networks that training/statements.py fits. models/statements/README.md describes each."""

    link: Network
    lacks: Network
    whole: Network
    lacks_across: Network
    whole_across: Network
    figure: Network
    negation: Network
    segment: Network
    alone: Network
    missing: Network

    @classmethod
    @cache
    def shipped(cls) -> Self:
        arrays = load_model(model_folder("statements"))[0]
        return cls(*(Network.named(field.name, arrays) for field in fields(cls)))

    def statuses(self, features: Floats) -> Floats:
        """From `LINK_FEATURES`, the probability that a source has none of a unit, and all of it."""
        is_across = features[:, LINK_FEATURES.index("other language")] > 0
        found = np.empty((2, len(features)), dtype=np.float32)
        for rows, lacks, whole in (
            (~is_across, self.lacks, self.whole),
            (is_across, self.lacks_across, self.whole_across),
        ):
            if rows.any():
                chances = lacks.chances(features[rows])
                found[:, rows] = chances, (1 - chances) * whole.chances(features[rows])
        return found


class Verdict(NamedTuple):
    """A row for each unit of one source, about another source.

    Attributes
    ----------
    matches, chances : ndarray of shape (n_units, N_MATCHES)
        As in `Links`.
    evidence : ndarray of shape (n_units, N_MATCHES, len(KEPT))
    lacks, whole : ndarray of shape (n_units,)
        The probability that the other source says none of the unit, and that it says all of it.
    """

    matches: Integers
    chances: Floats
    evidence: Floats
    lacks: Floats
    whole: Floats

    def best(self, name: str) -> Floats:
        """One kind of evidence on each unit's best match."""
        return self.evidence[:, 0, KEPT.index(name)]


class Verdicts:
    """Judges each pair of sources once, when it is first asked for."""

    def __init__(self, corpus: Corpus, judge: Judge) -> None:
        self.corpus, self.judge = corpus, judge
        self.n_sources = len(corpus.starts) - 1
        self.is_small = self.n_sources - 1 <= ALL_SEARCHED
        self._known: dict[Pair, Verdict] = {}

    def _batches(self, pairs: Sequence[Pair]) -> Iterator[list[Pair]]:
        batch: list[Pair] = []
        n_rows, sizes = 0, np.diff(self.corpus.starts)
        for pair in pairs:
            if batch and n_rows + sizes[pair[0]] > _ROWS_AT_ONCE:
                yield batch
                batch, n_rows = [], 0
            batch.append(pair)
            n_rows += sizes[pair[0]]
        if batch:
            yield batch

    def _judge(self, pairs: Sequence[Pair]) -> None:
        found = find_candidates(self.corpus, pairs)
        links = rank(self.corpus, found, self.judge.link)
        evidence = links.evidence[..., _KEPT_COLUMNS]
        is_copy = evidence[:, 0, KEPT.index("is a copy")] > 0
        lacks, whole = self.judge.statuses(links.features)
        lacks, whole = np.where(is_copy, 0, lacks), np.where(is_copy, 1, whole)
        columns: list[Any] = [links.matches, links.chances, evidence, lacks, whole]
        for pair, (start, stop) in zip(pairs, pairwise(found.bounds.tolist()), strict=True):
            self._known[pair] = Verdict(*(column[start:stop] for column in columns))

    def on(self, pairs: Sequence[Pair]) -> list[Verdict]:
        for batch in self._batches([pair for pair in pairs if pair not in self._known]):
            self._judge(batch)
        return [self._known[pair] for pair in pairs]

    def others(self, source: int) -> list[int]:
        return [other for other in range(self.n_sources) if other != source]

    def likeliest(self, source: int, rows: slice, count: int) -> list[int]:
        """In a large set, the sources that hold most of the best matches of some units."""
        (found,) = self.on([(source, ANYWHERE)])
        is_match = found.matches[rows] >= 0
        owners, places = np.unique(
            self.corpus.owners[found.matches[rows][is_match]], return_inverse=True
        )
        votes = np.bincount(places, found.chances[rows][is_match])
        return list(owners[np.argsort(-votes, kind="stable")[:count]].tolist())

    @cached_property
    def searched(self) -> list[list[int]]:
        """For each source, those whose verdicts decide its statuses. All are judged here."""
        sources = range(self.n_sources)
        if self.is_small:
            searched = list(map(self.others, sources))
        else:
            self.on([(source, ANYWHERE) for source in sources])
            searched = [[*self.likeliest(s, slice(None), _N_PEERS), ANYWHERE] for s in sources]
        self.on([(source, other) for source in sources for other in searched[source]])
        return searched

    def of(self, source: int) -> list[Verdict]:
        return self.on([(source, other) for other in self.searched[source]])
