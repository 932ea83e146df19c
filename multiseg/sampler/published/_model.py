"""Jeong and Titov's model as tables for the kernel, and their way of searching it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multiseg._core import Chain, HastingsChain, PrintedChain
from multiseg.sampler.search import Evidence, Labels, Runner, Search, Walk


class PublishedModel:
    """Equations 1 to 3 and the Beta-Bernoulli prior on topic types, as look-up tables.

    In the tables with two rows, row 0 is for local topics and row 1 for shared ones.

    Parameters
    ----------
    document_starts : ndarray of shape (n_documents + 1,)
        The first unit of each document.
    token_starts : ndarray of shape (n_units + 1,)
        The first token of each unit.
    tokens : ndarray of shape (n_tokens,)
    vocabulary_size : int
        W in equation 2.
    word_priors, concentrations, type_prior : pair of float
        Each for shared topics, then for local ones.
    bag_order : bool
        Draw a bag of topics and then one contiguous order, as at the end of section 3, instead
        of a topic for each sentence.
    """

    def __init__(
        self,
        document_starts: NDArray[np.integer],
        token_starts: NDArray[np.integer],
        tokens: NDArray[np.int32],
        vocabulary_size: int,
        *,
        word_priors: tuple[float, float],
        concentrations: tuple[float, float],
        type_prior: tuple[float, float],
        bag_order: bool,
    ) -> None:
        from scipy.special import betaln, gammaln

        self.document_starts = document_starts.astype(np.int32)
        self.token_starts = token_starts.astype(np.int32)
        self.tokens = tokens
        self.bag_order = bag_order
        term_counts = np.bincount(tokens, minlength=1)
        self.n_terms = len(term_counts)

        priors = np.array(word_priors[::-1], dtype=np.float64)[:, None]
        total = priors * max(vocabulary_size, 1)
        self.log_count = np.log(np.arange(term_counts.max() + 1) + priors)
        self.topic_mass = gammaln(total) - gammaln(np.arange(len(tokens) + 1) + total)

        sizes = np.arange(len(token_starts) + 1)
        alpha, beta = concentrations
        self.log_factorial = gammaln(sizes + 1)
        self.topic_size = np.log([[beta], [alpha]]) + gammaln(np.maximum(sizes, 1))
        self.topic_size[:, 0] = 0
        self.shared_size = gammaln(alpha) - gammaln(sizes + alpha)

        self.type_count = np.zeros((2, len(sizes)))
        self.type_count[0] = gammaln(beta) - gammaln(sizes + beta)
        self.constant = 0.0
        shared, local = type_prior
        if local > 0:  # otherwise every sentence is shared, with probability 1
            self.type_count += gammaln([sizes + local, sizes + shared])
            per_document = gammaln(np.diff(document_starts) + shared + local) + betaln(
                shared, local
            )
            self.constant = -float(per_document.sum())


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

    def set_chain(self, model: PublishedModel, seed: int) -> Chain:
        labels = np.zeros(model.document_starts[-1], dtype=np.int32)
        kind = HastingsChain if self.hastings else PrintedChain
        return kind(model, labels, 1, seed, self.moves, self.max_topics)

    def placing_chain(self, model: PublishedModel, labels: Labels, n_shared: int) -> Chain:
        return (HastingsChain if self.hastings else PrintedChain)(model, labels, n_shared, 0)

    def walk(self, chain: Chain, runner: Runner, *, new: bool) -> Walk:
        n_iter = max(self.n_iter // 10, 1) if new else self.n_iter
        # Cool over the first half, so that the second half samples the model itself.
        traces = [runner.advance(chain, np.geomspace(self.temperature, 1, n_iter // 2), self.BLOCK)]
        samples = []
        for part in np.array_split(np.ones(n_iter - n_iter // 2), self.N_SAMPLES):
            traces.append(runner.advance(chain, part, self.BLOCK))
            samples.append(chain.labels())
        return Walk(samples[-1], np.concatenate(traces), samples)
