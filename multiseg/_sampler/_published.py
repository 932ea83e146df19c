"""The tables that score Jeong and Titov's model."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaln, gammaln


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
