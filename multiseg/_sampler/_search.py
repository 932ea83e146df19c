"""Search a set's segmentations with several chains, and place new documents among its topics."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg._core import Chain, HastingsChain, PrintedChain
from multiseg._sampler._chains import Runner
from multiseg._sampler._evidence import Evidence, concatenate
from multiseg._sampler._labels import Labels, number_local_topics, number_topics
from multiseg._sampler._published import PublishedModel

Scores = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Walk:
    """One chain's last state, its log joint at each iteration, and some of its late states."""

    labels: Labels
    trace: Scores
    samples: list[Labels]


@dataclass(frozen=True, eq=False)
class Found:
    """A set's labels in their final numbering, and the chance that each unit opens a segment."""

    labels: Labels
    n_shared: int
    opening_scores: Scores
    traces: list[Scores]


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
    def first_state(self, model: Any, seed: int) -> tuple[Labels, int]:
        """The labels that a chain starts from, and how many topics have the shared type."""

    @abstractmethod
    def chain(self, model: Any, labels: Labels, n_shared: int, seed: int, *, new: bool) -> Chain:
        """A chain on the set, or with `new` on the documents after it."""

    @abstractmethod
    def walk(self, chain: Chain, runner: Runner, *, new: bool) -> Walk:
        """Run a chain from its first state to its last."""

    def choose(self, model: Any, walks: list[Walk]) -> Labels:
        """The result of some walks."""
        return max(walks, key=lambda walk: walk.trace[-1]).labels

    def opening_scores(self, walks: list[Walk]) -> Scores:
        samples = np.array([sample for walk in walks for sample in walk.samples])
        return np.mean(np.diff(samples, prepend=-1) != 0, axis=0)

    def _seeds(self) -> list[int]:
        return np.random.SeedSequence(self.seed).generate_state(self.n_chains, np.uint64).tolist()

    def _want_length(self, chain: Chain, lengths: NDArray[np.int64]) -> None:
        if self.segment_length is not None:
            chain.want_segments(max(len(lengths), round(lengths.sum() / self.segment_length)))

    def fit(self, evidence: Evidence, runner: Runner) -> Found:
        model = self.model(evidence, evidence.n_documents)

        def work(seed: int) -> Walk:
            chain = self.chain(model, *self.first_state(model, seed), seed, new=False)
            self._want_length(chain, np.diff(evidence.document_starts))
            return self.walk(chain, runner, new=False)

        walks = runner.map(work, self._seeds(), self.n_chains * self.n_iter)
        labels, n_shared = number_topics(self.choose(model, walks), evidence)
        return Found(labels, n_shared, self.opening_scores(walks), [walk.trace for walk in walks])

    def place(
        self, fitted: Evidence, found: Found, new: Evidence, runner: Runner
    ) -> list[tuple[Labels, Scores]]:
        """Each new document's labels and opening scores, with the set's topics held fixed."""
        model = self.model(concatenate([fitted, new]), fitted.n_documents)
        labels = np.append(found.labels, found.labels.max(initial=-1) + 1 + new.unit_documents)
        lengths = np.diff(new.document_starts)

        def work(seed: int) -> list[Walk]:
            chain = self.chain(model, labels.astype(np.int32), found.n_shared, seed, new=True)
            walks = []
            for index in range(new.n_documents):
                chain.focus_on(fitted.n_documents + index, seed)
                self._want_length(chain, lengths[index : index + 1])
                before = chain.log_joint  # it holds the earlier documents, which must not count
                walk = self.walk(chain, runner, new=True)
                walks.append(replace(walk, trace=walk.trace - before))
            return walks

        results = []
        for walks in zip(*runner.map(work, self._seeds(), 0), strict=True):
            best = max(walks, key=lambda walk: walk.trace[-1]).labels
            results.append(
                (number_local_topics(best, found.n_shared), self.opening_scores([*walks]))
            )
        return results


@dataclass(frozen=True, kw_only=True)
class PublishedSearch(Search):
    """Jeong and Titov's procedure: start from one shared topic, and keep the last iteration."""

    hastings: bool
    moves: Collection[str]
    word_priors: tuple[float, float]
    concentrations: tuple[float, float]
    type_prior: tuple[float, float]

    N_SAMPLES = 50
    BLOCK = 200

    def model(self, evidence: Evidence, n_fitted: int) -> PublishedModel:
        shared, local = self.type_prior
        if n_fitted < evidence.n_documents:
            local = max(local, 0.01)  # a new document may have text that fits no topic
        fitted_terms = evidence.terms[: evidence.term_starts[evidence.document_starts[n_fitted]]]
        return PublishedModel(
            evidence.document_starts,
            evidence.term_starts,
            evidence.terms,
            int(fitted_terms.max(initial=0)) + 1,
            word_priors=self.word_priors,
            concentrations=self.concentrations,
            type_prior=(shared, local),
            bag_order=self.hastings,
        )

    def first_state(self, model: PublishedModel, seed: int) -> tuple[Labels, int]:
        return np.zeros(model.document_starts[-1], dtype=np.int32), 1

    def chain(
        self, model: PublishedModel, labels: Labels, n_shared: int, seed: int, *, new: bool
    ) -> Chain:
        kind = HastingsChain if self.hastings else PrintedChain
        if new:
            return kind(model, labels, n_shared, seed)
        return kind(model, labels, n_shared, seed, self.moves, self.max_topics)

    def walk(self, chain: Chain, runner: Runner, *, new: bool) -> Walk:
        n_iter = max(self.n_iter // 10, 1) if new else self.n_iter
        # Cool over the first half, so that the second half samples the model itself.
        traces = [runner.advance(chain, np.geomspace(self.temperature, 1, n_iter // 2), self.BLOCK)]
        samples = []
        for part in np.array_split(np.ones(n_iter - n_iter // 2), self.N_SAMPLES):
            traces.append(runner.advance(chain, part, self.BLOCK))
            samples.append(chain.labels())
        return Walk(samples[-1], np.concatenate(traces), samples)
