"""One segmentation that stands for many samples.

It minimises the mean variation of information to the samples. If a unit's "words" are its topics
in the samples, that loss has the same form as the published joint probability: a sum over each
topic's word counts, and a term for its size. So the same kernel searches it, with other tables.
"""

import numpy as np
from numpy.typing import NDArray

from multiseg._core import HastingsChain
from multiseg.models import logit
from multiseg.sampler.default._extended import ExtendedModel
from multiseg.sampler.search import Labels, Scores, without_gaps

# The search starts from the best sample and only mends it, so it is cold and short.
_COLD = 0.02
_ITERATIONS_PER_SEGMENT = 20
_START_EVERY = 7  # neighbouring samples are much alike, so only each chain's last is tried


class _AgreementModel:
    """Tables that make `PublishedScore` the negated loss, times the number of units."""

    def __init__(self, document_starts: NDArray[np.int32], samples: list[Labels]) -> None:
        n_samples, n_units = len(samples), len(samples[0])
        n_topics = max(int(sample.max()) for sample in samples) + 1
        self.document_starts = document_starts
        self.token_starts = np.arange(n_units + 1, dtype=np.int32) * n_samples
        self.tokens = (
            (np.transpose(samples) + np.arange(n_samples) * n_topics).astype(np.int32).ravel()
        )
        self.n_terms = n_samples * n_topics
        sizes = np.arange(n_units + 2)
        information = sizes * np.log(np.maximum(sizes, 1))
        self.log_count = np.tile(np.diff(information) / n_samples, (2, 1))
        self.topic_size = np.tile(-information / 2, (2, 1))
        self.topic_mass = np.zeros((2, len(self.tokens) + 1))
        self.type_count = np.zeros((2, len(sizes)))
        self.shared_size = self.log_factorial = self.type_count[0]
        self.bag_order, self.constant = False, 0.0


def consensus(document_starts: NDArray[np.int32], samples: list[Labels], seed: int) -> Labels:
    """The labels that agree best with the samples."""
    samples = [without_gaps(sample) for sample in samples]
    model = _AgreementModel(document_starts, samples)
    starts = (
        HastingsChain(model, s, int(s.max()) + 1, seed, may_return=True)
        for s in samples[::-_START_EVERY]
    )
    chain = max(starts, key=lambda chain: chain.log_joint)
    n_segments = 1 + np.count_nonzero(np.diff(samples[-1])) / (len(document_starts) - 1)
    chain.run(np.full(int(_ITERATIONS_PER_SEGMENT * n_segments), _COLD))
    return chain.labels()


def confidence_features(model: ExtendedModel, labels: Labels, shares: Scores) -> Scores:
    """For each unit, what says whether a reader would cut there.

    `shares` is how often the samples do, and `labels` is the result.
    """
    is_cut, facts = np.diff(labels, prepend=-1) != 0, model.evidence.facts
    # A few samples often all agree, which is short of certainty.
    sampled, before = logit(shares, 0.02), np.clip(model.grain.log_odds, -7, 4)
    marks = [is_cut, is_cut * sampled, is_cut * before, facts["heading_rank"] == 1]
    return np.column_stack([sampled, before, *marks])
