"""Gruber, Rosen-Zvi and Weiss's hidden topic Markov model, fitted by EM."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from multiseg.baselines._on_sets import Bags, SetBaseline, Topics
from multiseg.common import check_number, draw_seed

Floats = NDArray[np.float64]

# The original's Dirichlet priors, 1 + 50 / n_topics and 1.01, as the counts that they add.
_SHARE_PSEUDO_TOTAL = 50
_WORD_PSEUDO_COUNT = 0.01
_TOLERANCE = 1e-4
_PREDICT_ITERATIONS = 10


def expectations(log_likelihoods: Floats, shares: Floats, epsilon: float) -> tuple[Floats, Floats]:
    """Forward-backward over one document's units.

    A unit keeps the topic before it, or with probability `epsilon` draws one from `shares`.
    Returns, by unit and topic, the probability of holding the topic and of having drawn it there.
    """
    likelihoods = softmax(log_likelihoods, axis=1)
    forward, drawn = np.empty((2, *likelihoods.shape))
    kept, fresh = np.zeros_like(shares), shares
    for unit, likelihood in enumerate(likelihoods):
        prior = kept + fresh
        drawn[unit] = fresh / prior
        forward[unit] = prior * likelihood / (prior @ likelihood)
        kept, fresh = (1 - epsilon) * forward[unit], epsilon * shares
    backward = np.ones_like(likelihoods)
    for unit in range(len(likelihoods) - 1, 0, -1):
        ahead = likelihoods[unit] * backward[unit]
        backward[unit - 1] = (1 - epsilon) * ahead / (shares @ ahead) + epsilon
    held = forward * backward
    held /= held.sum(axis=1, keepdims=True)
    return held, held * drawn


def likeliest_topics(log_likelihoods: Floats, shares: Floats, epsilon: float) -> NDArray[np.int64]:
    """The Viterbi path through one document's units."""
    log_stay, log_move = np.log(1 - epsilon + epsilon * shares), np.log(epsilon * shares)
    previous = np.zeros(log_likelihoods.shape, dtype=np.int64)
    scores, topic = np.log(shares), 0
    for unit, log_likelihood in enumerate(log_likelihoods):
        scores = scores + log_likelihood
        topic = int(scores.argmax())
        stay, move = scores + log_stay, scores[topic] + log_move
        previous[unit] = np.where(stay >= move, np.arange(len(shares)), topic)
        scores = np.maximum(stay, move)
    path = np.full(len(previous), topic)
    for unit in range(len(path) - 2, -1, -1):
        path[unit] = previous[unit, path[unit + 1]]
    return path


def _shares(drawn: Floats) -> Floats:
    counts = drawn.sum(axis=0) + _SHARE_PSEUDO_TOTAL / drawn.shape[1]
    return counts / counts.sum()


class HTMM(SetBaseline):
    """A topic model in which each unit has one topic, and tends to keep the one before it.

    Parameters
    ----------
    n_topics : int, default=8
    max_iter : int, default=100
        The most iterations of EM. It stops sooner once no unit's topic moves.
    language : str, default="auto"
        A code or English name, for stop words and stems.
    random_state : int, RandomState or Generator, optional
        Seeds the first word distributions.

    Attributes
    ----------
    epsilon_ : float
        The fitted probability that a unit draws its topic anew.
    n_iter_ : int

    References
    ----------
    Amit Gruber, Michal Rosen-Zvi and Yair Weiss. Hidden topic Markov models. AISTATS 2007.
    """

    def __init__(
        self,
        n_topics: int = 8,
        *,
        max_iter: int = 100,
        language: str = "auto",
        random_state: Any = None,
    ) -> None:
        self.n_topics = n_topics
        self.max_iter = max_iter
        self.language = language
        self.random_state = random_state

    def _check_parameters(self) -> None:
        check_number("n_topics", self.n_topics, integer=True, at_least=1)
        check_number("max_iter", self.max_iter, integer=True, at_least=1)

    def _learn(self, bags: Bags) -> Topics:
        rng = np.random.default_rng(draw_seed(self.random_state))
        words = rng.random((bags[0].shape[1], self.n_topics)) + _WORD_PSEUDO_COUNT
        shares = [np.full(self.n_topics, 1 / self.n_topics)] * len(bags)
        n_gaps = sum(max(bag.shape[0] - 1, 0) for bag in bags)
        self.epsilon_, self.n_iter_, before = 0.5, 0, np.zeros(1)
        while self.n_iter_ < self.max_iter:
            self.n_iter_ += 1
            self._log_words = np.log(words / words.sum(axis=0))
            found = [
                expectations(bag @ self._log_words, own, self.epsilon_)
                for bag, own in zip(bags, shares, strict=True)
            ]
            now = np.concatenate([held for held, _ in found])
            if np.abs(now - before).max(initial=0) < _TOLERANCE:
                break
            before = now
            words = np.full_like(words, _WORD_PSEUDO_COUNT)
            for bag, (held, _) in zip(bags, found, strict=True):
                words += bag.T @ held
            shares = [_shares(drawn) for _, drawn in found]
            n_drawn = sum(drawn[1:].sum() for _, drawn in found)
            self.epsilon_ = float(np.clip(n_drawn / max(n_gaps, 1), 1e-6, 1 - 1e-6))
        return self._assign(bags)

    def _assign(self, bags: Bags) -> Topics:
        paths = []
        for bag in bags:
            log_likelihoods = bag @ self._log_words
            shares = _shares(np.zeros_like(log_likelihoods))
            for _ in range(_PREDICT_ITERATIONS):
                shares = _shares(expectations(log_likelihoods, shares, self.epsilon_)[1])
            paths.append(likeliest_topics(log_likelihoods, shares, self.epsilon_))
        return paths
