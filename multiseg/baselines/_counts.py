"""The bags of words that the baselines work on."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from multiseg.text import Terms


def unit_counts(terms: Terms, columns: Mapping[str, int] | None = None) -> sparse.csr_array:
    """How often each unit holds each term. With `columns`, other terms are dropped."""
    if columns is None:
        columns = {term: column for column, term in enumerate(terms.vocabulary)}
    # The last entry is for stop words, whose term is -1.
    column_of_term = np.array([*(columns.get(term, -1) for term in terms.vocabulary), -1])
    places = np.array([terms.token_units(), column_of_term[terms.term_ids]], dtype=np.int32)
    places = places[:, places[1] >= 0]
    # scikit-learn takes no matrix without columns.
    shape = terms.n_units, max(len(columns), 1)
    return sparse.csr_array((np.ones(places.shape[1]), tuple(places)), shape=shape)
