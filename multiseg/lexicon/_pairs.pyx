"""Count the terms that share a window, and look stored pairs up."""

import numpy as np

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t


def index_occurrences(const int32_t[::1] terms, Py_ssize_t n_terms):
    """Where each term occurs, as CSR. The entries are ``np.argsort(terms, kind="stable")``."""
    indptr = np.zeros(n_terms + 1, dtype=np.int64)
    np.cumsum(np.bincount(terms, minlength=n_terms), out=indptr[1:])
    cdef int64_t[::1] free = indptr.copy()
    cdef int32_t[::1] occurrences = np.empty(terms.shape[0], dtype=np.int32)
    cdef Py_ssize_t i
    with nogil:
        for i in range(terms.shape[0]):
            occurrences[free[terms[i]]] = i
            free[terms[i]] += 1
    return indptr, np.asarray(occurrences)


def window_sizes(
    const int32_t[::1] terms, const int64_t[::1] positions, Py_ssize_t n_terms, int64_t window
):
    """For each term, the number of other occurrences less than `window` from one of its own."""
    cdef int64_t[::1] totals = np.zeros(n_terms, dtype=np.int64)
    cdef Py_ssize_t i, first = 0, stop = 0, n = terms.shape[0]
    with nogil:
        for i in range(n):
            while positions[i] - positions[first] >= window:
                first += 1
            while stop < n and positions[stop] - positions[i] < window:
                stop += 1
            totals[terms[i]] += stop - first - 1
    return np.asarray(totals)


def count_neighbours(
    const int32_t[::1] terms, const int64_t[::1] positions,
    const int64_t[::1] indptr, const int32_t[::1] occurrences,
    Py_ssize_t first_row, int64_t window, int64_t passage,
    int32_t[:, ::1] counts, int32_t[:, ::1] support,
):
    """Add up the windows of the terms from `first_row` on, one term to a row of the outputs.

    ``counts[a, b]`` is the number of pairs of occurrences that are less than `window` apart.
    ``support[a, b]`` leaves out those within `passage` words of the last pair that it counted,
    so it tells a habit of the language from a habit of one text.
    """
    cdef int64_t[::1] counted_at = np.empty(counts.shape[1], dtype=np.int64)
    cdef Py_ssize_t row, k, i, j, other, n = terms.shape[0]
    cdef int64_t here
    cdef bint is_new
    with nogil:
        for row in range(counts.shape[0]):
            counted_at[:] = -passage
            for k in range(indptr[first_row + row], indptr[first_row + row + 1]):
                i = j = occurrences[k]
                here = positions[i]
                while j > 0 and here - positions[j - 1] < window:
                    j -= 1
                while j < n and positions[j] - here < window:
                    if j != i:
                        other = terms[j]
                        is_new = here - counted_at[other] >= passage
                        counts[row, other] += 1
                        support[row, other] += is_new
                        counted_at[other] = here if is_new else counted_at[other]
                    j += 1


def select_pairs(
    const int64_t[::1] indptr, const int32_t[::1] partners, const uint8_t[::1] levels,
    const int32_t[::1] rows,
):
    """The stored pairs among `rows`, each once, as ``(first, second, level)``.

    `first` and `second` index `rows`, which holds distinct rows, or -1 for an unknown term.
    """
    cdef int32_t[::1] place = np.full(indptr.shape[0], -1, dtype=np.int32)
    cdef Py_ssize_t i, k, n = 0, most = 1
    for i in range(rows.shape[0]):
        if rows[i] >= 0:
            place[rows[i]] = i
            most += min(indptr[rows[i] + 1] - indptr[rows[i]], rows.shape[0])
    cdef int32_t[::1] first = np.empty(most, dtype=np.int32)
    cdef int32_t[::1] second = np.empty(most, dtype=np.int32)
    cdef uint8_t[::1] found = np.empty(most, dtype=np.uint8)
    with nogil:
        for i in range(rows.shape[0]):
            if rows[i] >= 0:
                for k in range(indptr[rows[i]], indptr[rows[i] + 1]):
                    # Writing every candidate is faster than a branch that cannot be predicted.
                    first[n] = i
                    second[n] = place[partners[k]]
                    found[n] = levels[k]
                    n += second[n] >= 0
    return np.asarray(first[:n]), np.asarray(second[:n]), np.asarray(found[:n])


def sum_vectors(
    const int64_t[::1] indptr, const int32_t[::1] term_ids, const int32_t[::1] rows,
    const float[::1] weights, const int8_t[:, ::1] vectors, Py_ssize_t n_dimensions,
):
    """For each bag of terms, ``weights[r] @ vectors[r, :n_dimensions]`` over its known rows r."""
    n_dimensions = min(n_dimensions, vectors.shape[1])
    sums = np.zeros((indptr.shape[0] - 1, n_dimensions), dtype=np.float32)
    cdef float[:, ::1] out = sums
    cdef Py_ssize_t bag, k, d, row
    cdef float weight
    cdef float* total
    cdef const int8_t* vector
    with nogil:
        for bag in range(out.shape[0] if n_dimensions else 0):
            total = &out[bag, 0]
            for k in range(indptr[bag], indptr[bag + 1]):
                row = rows[term_ids[k]]
                if row >= 0:
                    weight, vector = weights[row], &vectors[row, 0]
                    for d in range(n_dimensions):
                        total[d] += weight * vector[d]
    return sums
