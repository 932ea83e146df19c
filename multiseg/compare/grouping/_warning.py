"""Notice that documents given as one set are several."""

import warnings
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.grouping._linkage import link
from multiseg.compare.grouping._profiles import set_rows
from multiseg.compare.grouping._rows import Rows
from multiseg.index import AnalysedSet

_FEWEST_DOCUMENTS = 4  # two pairs
# A set of one kind, such as profiles of countries, holds a few close pairs and vague clusters.
# In a pile most documents have company, and are many times closer to it than to the rest.
_LEAST_SHARE, _LEAST_CONTRAST = 0.6, 3


def _sum_over_pairs(rows: Rows, labels: NDArray[np.int64]) -> float:
    """The sum of the cosines of all ordered pairs of two rows with one label."""
    means = rows.means(labels)
    return float(np.sum((means.weights * np.bincount(labels)[means.owners]) ** 2)) - rows.n_rows


def _n_separate_sets(rows: Rows) -> int:
    labels = link(rows)
    sizes = np.bincount(labels)
    n_sets = int(np.sum(sizes > 1))
    if n_sets < 2 or sizes[sizes > 1].sum() < _LEAST_SHARE * rows.n_rows:
        return 1
    within, n_within = _sum_over_pairs(rows, labels), np.sum(sizes * (sizes - 1))
    between = _sum_over_pairs(rows, np.zeros_like(labels)) - within
    n_between = rows.n_rows * (rows.n_rows - 1) - n_within
    return n_sets if within / n_within >= _LEAST_CONTRAST * between / n_between else 1


def warn_if_several_sets(analysed: AnalysedSet) -> None:
    """Warn if the documents fall into groups that have little to do with one another."""
    documents = analysed.documents
    if len(documents) < _FEWEST_DOCUMENTS:
        return
    # Translations share few words and yet are one set, so only one language is judged.
    languages = analysed.terms.languages
    main = Counter(languages).most_common(1)[0][0]
    if (n_sets := _n_separate_sets(set_rows(analysed, np.array(languages) == main))) > 1:
        warnings.warn(
            f"These {len(documents):,} documents look like {n_sets:,} separate sets, and topics "
            "may then follow the sets; sort them first, with --group or multiseg.group(sources)",
            stacklevel=3,
        )
