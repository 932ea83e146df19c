"""Search a set's segmentations with several chains, and place new documents among its topics."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg._core import Chain
from multiseg.sampler.search._chains import Runner
from multiseg.sampler.search._evidence import Evidence, concatenate
from multiseg.sampler.search._labels import Labels, number_topics

Scores = NDArray[np.float64]

# Ten percent more segments than the user wants make the next one cost about 100 nats.
_USER_STIFFNESS = 1000.0
N_KEPT = 4  # samples of each chain


@dataclass(frozen=True, eq=False)
class Walk:
    """One chain's last state, its log joint at each iteration, and some of its late states."""

    labels: Labels
    trace: Scores
    samples: list[Labels]


@dataclass(frozen=True, eq=False)
class Found:
    """A set's labels in their final numbering, and the chance that each unit opens a segment.

    `samples` has a row of labels for each of the chains' late states, each in its own numbering.
    """

    labels: Labels
    n_shared: int
    opening_scores: Scores
    traces: list[Scores]
    samples: Labels


@dataclass(frozen=True, kw_only=True)
class Search(ABC):
    """What the published and the default search have in common."""

    seed: int
    n_iter: int = 100_000
    n_chains: int = 1
    temperature: float = 1.0
    segment_length: float | None = None
    max_topics: int | None = None

    @abstractmethod
    def model(self, evidence: Evidence, n_fitted: int) -> Any:
        """The tables that score the documents, of which the first `n_fitted` are the set."""

    @abstractmethod
    def set_chain(self, model: Any, seed: int) -> Chain:
        """A chain on the set, in its first state."""

    @abstractmethod
    def placing_chain(self, model: Any, labels: Labels, n_shared: int) -> Chain:
        """A chain for the documents after the set. `labels` gives each of them one segment."""

    @abstractmethod
    def walk(self, chain: Chain, runner: Runner, *, new: bool) -> Walk:
        """Run a chain from its first state to its last."""

    def choose(self, model: Any, walks: list[Walk]) -> Labels:
        """The result of some walks."""
        return best(walks).labels

    def tidied(self, document: Evidence, labels: Labels, n_topics: int) -> Labels:
        """The result for one new document. Its own topics are those from `n_topics` on."""
        return labels

    def vet(self, model: Any, labels: Labels) -> Labels:
        """A last look at the labels of all the model's documents."""
        return labels

    def confidence(self, model: Any, labels: Labels, shares: Scores) -> Scores:
        """The chance that each unit opens a segment, from the share of samples where it does.

        `labels` and `shares` are for all the model's documents.
        """
        return shares

    def want_length(self, chain: Chain, lengths: NDArray[np.integer]) -> None:
        """Hold a chain on documents of these lengths to the user's `segment_length`."""
        if self.segment_length is not None:
            n_segments = max(len(lengths), round(lengths.sum() / self.segment_length))
            chain.want_segments(n_segments, _USER_STIFFNESS)

    def _seeds(self, evidence: Evidence) -> list[int]:
        # With one seed for a whole corpus, an unlucky first move would be the same in every set.
        entropy = [self.seed, evidence.n_units, len(evidence.terms)]
        return np.random.SeedSequence(entropy).generate_state(self.n_chains, np.uint64).tolist()

    def fit(self, evidence: Evidence, runner: Runner) -> Found:
        return self.search(self.model(evidence, evidence.n_documents), evidence, runner)

    def walks(self, model: Any, evidence: Evidence, runner: Runner) -> list[Walk]:
        def work(seed: int) -> Walk:
            chain = self.set_chain(model, seed)
            self.want_length(chain, np.diff(evidence.document_starts))
            return self.walk(chain, runner, new=False)

        seeds = self._seeds(evidence)
        return runner.map(work, seeds, len(seeds) * self.n_iter)

    def search(self, model: Any, evidence: Evidence, runner: Runner) -> Found:
        walks = self.walks(model, evidence, runner)
        chosen = self.vet(model, self.choose(model, walks))
        samples = np.array([sample for walk in walks for sample in walk.samples[-N_KEPT:]])
        traces = [walk.trace for walk in walks]
        scores = self.confidence(model, chosen, opening_shares(walks))
        return Found(*number_topics(chosen, evidence), scores, traces, samples)

    def uncut(self, evidence: Evidence) -> Found:
        """The result for a set without a word, where nothing speaks for a cut or a shared topic."""
        labels = evidence.unit_documents.astype(np.int32)
        return Found(labels, 0, np.zeros(len(labels)), [], labels[None])

    def place(
        self, fitted: Evidence, found: Found, new: Evidence, runner: Runner
    ) -> list[tuple[Labels, Scores]]:
        """Each new document's labels and opening scores, with the set's topics held fixed."""
        model = self.model(concatenate([fitted, new]), fitted.n_documents)
        n_topics, lengths = int(found.labels.max()) + 1, np.diff(new.document_starts)
        first_labels = np.append(found.labels, n_topics + new.unit_documents).astype(np.int32)

        def work(seed: int) -> list[Walk]:
            chain, walks = self.placing_chain(model, first_labels, found.n_shared), []
            for index in range(new.n_documents):
                chain.focus_on(fitted.n_documents + index, seed)
                self.want_length(chain, lengths[index : index + 1])
                before = chain.log_joint  # it holds the earlier documents, which must not count
                walk = self.walk(chain, runner, new=True)
                walks.append(replace(walk, trace=walk.trace - before))
            return walks

        by_document = list(zip(*runner.map(work, self._seeds(fitted), 0), strict=True))
        documents = list(map(new.document, range(new.n_documents)))
        placed = [
            self.tidied(document, best(walks).labels, n_topics)
            for document, walks in zip(documents, by_document, strict=True)
        ]
        labels = self.vet(model, np.concatenate([found.labels, *placed]))
        shares = np.concatenate([found.opening_scores, *map(opening_shares, by_document)])
        scores, starts = self.confidence(model, labels, shares), new.document_starts[:-1]
        parts = (np.split(values, fitted.n_units + starts)[1:] for values in (labels, scores))
        return list(zip(*parts, strict=True))


def opening_shares(walks: Sequence[Walk]) -> Scores:
    """The share of the samples in which each unit opens a segment."""
    samples = np.array([sample for walk in walks for sample in walk.samples])
    return np.mean(np.diff(samples, prepend=-1) != 0, axis=0)


def best(walks: Sequence[Walk]) -> Walk:
    """The walk that ends highest."""
    return max(walks, key=lambda walk: walk.trace[-1])
