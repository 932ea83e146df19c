"""From a corpus's stream of terms to PMI and term vectors."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon._corpus import add_expressions, gather
from multiseg.lexicon._pairs import count_neighbours, index_occurrences, window_sizes
from multiseg.lexicon._tables import PMI_STEP, VECTOR_PEAK, Tables
from multiseg.text import Terms

if TYPE_CHECKING:
    from scipy import sparse

# Told the name of the stage, and the share of it that is done.
Progress = Callable[[str, float], None]

_LEAST_PMI = 0.75
# Vectors describe a word by its PMI with this many of the most frequent words.
_N_CONTEXTS = 15_000
_BLOCK_CELLS = 1 << 21


@dataclass(frozen=True)
class Recipe:
    """The settings of `Lexicon.learn`."""

    window: int = 50
    min_count: int = 2
    max_words: int = 50_000
    max_expressions: int = 20_000
    max_pairs: int = 4_000_000
    n_dimensions: int = 128


def _strongest(blocks: list[sparse.csr_array], most: int) -> sparse.csr_array:
    """Keep the pairs with most evidence. An entry is its evidence times 256, plus its level."""
    from scipy import sparse

    pairs = sparse.csr_array(sparse.vstack(blocks, format="csr"))
    if pairs.nnz > most:
        pairs.data[pairs.data <= np.partition(pairs.data, -most - 1)[-most - 1]] = 0
        pairs.eliminate_zeros()
    return pairs


def _term_vectors(contexts: sparse.csr_array, n_dimensions: int) -> NDArray[np.int8]:
    """The truncated SVD of the rows, scaled to length 1 and centred."""
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    # Dimensions that are nearly as many as the words would not generalise at all.
    n_dimensions = min(n_dimensions, contexts.shape[0] // 8)
    if not n_dimensions or not contexts.nnz:
        return np.zeros((contexts.shape[0], 0), dtype=np.int8)
    left, values, _ = randomized_svd(
        normalize(contexts, copy=False), n_dimensions, n_oversamples=32, n_iter=3, random_state=0
    )
    vectors = normalize(left * np.sqrt(values))
    has_context = np.diff(contexts.indptr) > 0
    vectors = (vectors - vectors[has_context].mean(axis=0)) * has_context[:, None]
    return np.rint(VECTOR_PEAK * normalize(vectors, norm="max")).astype(np.int8)


def learn_tables(
    batches: Iterable[Terms], recipe: Recipe, progress: Progress = lambda stage, share: None
) -> Tables:
    """Count a corpus. Every term is marked as a noun."""
    from scipy import sparse

    corpus = gather(batches, 20 * recipe.window, recipe.min_count, recipe.max_words)
    language, words = corpus.language, corpus.words
    # Small corpora cannot be choosy: one text has few passages, and few pairs that recur.
    scale = len(corpus.rows) ** 0.25
    least_support = int(np.clip(scale / 12, 2, 3))
    passage = int(recipe.window * np.clip(scale / 4 - 2, 1, 20))
    expressions, rows, positions = add_expressions(
        corpus, max(recipe.min_count, 3, int(scale / 4)), recipe.max_expressions
    )
    del corpus

    n_words, n_terms = len(words), len(words) + len(expressions)
    indptr, occurrences = index_occurrences(rows, n_terms)
    sizes = window_sizes(rows, positions, n_terms, recipe.window)
    shares = sizes / max(sizes.sum(), 1)
    passages = np.empty(n_terms, dtype=np.int64)
    n_contexts = min(n_words, _N_CONTEXTS)
    pair_blocks = [sparse.csr_array((0, n_terms), dtype=np.int64)]
    context_blocks = [sparse.csr_array((0, n_contexts), dtype=np.float32)]
    step = max(1, _BLOCK_CELLS // max(n_terms, 1))
    for first in range(0, n_terms, step):
        stop = min(first + step, n_terms)
        counts, support = np.zeros((2, stop - first, n_terms), dtype=np.int32)
        count_neighbours(
            rows, positions, indptr, occurrences, first, recipe.window, passage, counts, support
        )
        is_far = np.diff(positions[occurrences[indptr[first] : indptr[stop]]], prepend=0) >= passage
        is_far[indptr[first:stop] - indptr[first]] = True
        passages[first:stop] = np.add.reduceat(is_far, indptr[first:stop] - indptr[first])

        a, b = np.nonzero(support >= 2)
        together, seen = counts[a, b], support[a, b]
        chance = sizes[a + first] * shares[b]
        pmi = np.log(together / chance)
        kept = (b < a + first) & (seen >= least_support) & (pmi >= _LEAST_PMI)
        evidence = (16 * (seen * (pmi - 1 + np.exp(-pmi)))[kept]).astype(np.int64)
        entries = evidence << 8 | np.minimum(np.rint(pmi[kept] / PMI_STEP), 255).astype(np.int64)
        a, b = a.astype(np.int32), b.astype(np.int32)
        pair_blocks.append(sparse.csr_array((entries, (a[kept], b[kept])), shape=counts.shape))
        if first < n_words and recipe.n_dimensions:
            # Adding to both counts draws the PMI of rare pairs towards zero.
            smoothed = np.log((together + 1) / (chance + 1), dtype=np.float32)
            kept = (a + first < n_words) & (b < n_contexts) & (smoothed > 0)
            shape = min(stop, n_words) - first, n_contexts
            context_blocks.append(sparse.csr_array((smoothed[kept], (a[kept], b[kept])), shape))
        progress("Counting pairs", (indptr[stop] / len(rows) + stop / n_terms) / 2)
    del rows, positions, occurrences

    pairs = _strongest(pair_blocks, recipe.max_pairs)
    vectors = np.zeros((n_words, 0), dtype=np.int8)
    if recipe.n_dimensions:
        progress("Finding vectors", 0)
        contexts = sparse.csr_array(sparse.vstack(context_blocks, format="csr"))
        del pair_blocks, context_blocks
        vectors = _term_vectors(contexts, recipe.n_dimensions)
        progress("Finding vectors", 1)
    return Tables(
        language=language,
        credit="",
        words=words,
        expressions=expressions,
        counts=np.diff(indptr),
        passages=passages,
        nouns=np.ones(n_terms, dtype=bool),
        indptr=pairs.indptr.astype(np.int64),
        partners=pairs.indices.astype(np.int32),
        levels=(pairs.data & 255).astype(np.uint8),
        vectors=vectors,
    )
