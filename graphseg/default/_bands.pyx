"""Products between nearby units, and what follows from them for gaps and for spans.

In a band, ``band[u, d]`` concerns units ``u - d`` and ``u``. Document ``k`` holds units
``starts[k]:starts[k + 1]``, and entries that would reach before its start are undefined.
"""

import numpy as np

from libc.math cimport exp, logf, sqrt, sqrtf
from libc.stdint cimport int32_t, int64_t
from scipy.linalg.cython_blas cimport sgemm

cdef enum:
    TILE = 32  # BLAS keeps products this small on the calling thread
    PRIOR_MASS = 5  # added to a span's size, so that the shortest get no extreme score

cdef double FADED = 5e-4


def dense_band(const float[:, ::1] vectors, const int64_t[::1] starts, Py_ssize_t width):
    """The band of ``vectors @ vectors.T``."""
    result = np.empty((vectors.shape[0], width), dtype=np.float32)
    cdef float[:, ::1] band = result
    cdef float tile[TILE * TILE]
    cdef float one = 1, zero = 0
    cdef int size = vectors.shape[1], n_rows, n_columns
    cdef Py_ssize_t document, row, column, u, v
    with nogil:
        for document in range(starts.shape[0] - 1):
            row = starts[document]
            while row < starts[document + 1]:
                n_rows, column = min(TILE, starts[document + 1] - row), row
                while column >= starts[document] and column + TILE + width > row + 1:
                    n_columns = min(TILE, starts[document + 1] - column)
                    sgemm(
                        "T", "N", &n_columns, &n_rows, &size, &one, <float*> &vectors[column, 0],
                        &size, <float*> &vectors[row, 0], &size, &zero, tile, &n_columns,
                    )
                    for u in range(row, row + n_rows):
                        for v in range(max(column, u - width + 1), min(column + n_columns, u + 1)):
                            band[u, u - v] = tile[(u - row) * n_columns + v - column]
                    column -= TILE
                row += TILE
    return result


def sparse_band(
    const int64_t[::1] indptr, const int32_t[::1] terms, const float[::1] weights, Py_ssize_t width
):
    """The band of ``X @ X.T``, where a row of X adds up the weights of one bag's terms."""
    result = np.zeros((indptr.shape[0] - 1, width), dtype=np.float32)
    cdef float[:, ::1] band = result
    # Each term has a chain of entries of X, latest first. Entry 0 ends every chain.
    cdef Py_ssize_t size = indptr[indptr.shape[0] - 1] - indptr[0] + 1
    cdef int32_t[::1] latest = np.zeros(weights.shape[0], dtype=np.int32)
    cdef int32_t[:, ::1] entries = np.empty((size, 2), dtype=np.int32)
    cdef float[::1] values = np.empty(size, dtype=np.float32)
    cdef Py_ssize_t bag, k, entry, other, first, n_entries = 1
    with nogil:
        for bag in range(band.shape[0]):
            first = n_entries
            for k in range(indptr[bag], indptr[bag + 1]):
                if latest[terms[k]] < first:
                    entries[n_entries, 0], entries[n_entries, 1] = bag, latest[terms[k]]
                    values[n_entries], latest[terms[k]] = 0, n_entries
                    n_entries += 1
                values[latest[terms[k]]] += weights[terms[k]]
            for entry in range(first, n_entries):
                other = entry
                while other and bag - entries[other, 0] < width:
                    band[bag, bag - entries[other, 0]] += values[entry] * values[other]
                    other = entries[other, 1]
    return result


def sum_blocks(const float[:, ::1] vectors, const int64_t[::1] bounds):
    """``vectors[bounds[k]:bounds[k + 1]].sum(axis=0)`` for each k."""
    result = np.zeros((bounds.shape[0] - 1, vectors.shape[1]), dtype=np.float32)
    cdef float[:, ::1] sums = result
    cdef Py_ssize_t block, u, d
    with nogil:
        for block in range(sums.shape[0]):
            for u in range(bounds[block], bounds[block + 1]):
                for d in range(vectors.shape[1]):
                    sums[block, d] += vectors[u, d]
    return result


def contrasts(const float[:, ::1] vectors, const double[::1] shares, const int64_t[::1] starts):
    """How each unit differs from its share of its document's sum, at a length of nearly 1.

    A unit that hardly differs stays short, so that rounding errors do not grow into evidence.
    """
    cdef const float[:, ::1] totals = sum_blocks(vectors, starts)
    result = np.empty((vectors.shape[0], vectors.shape[1]), dtype=np.float32)
    cdef float[:, ::1] out = result
    cdef Py_ssize_t document, u, d
    cdef float share, square, scale
    with nogil:
        for document in range(totals.shape[0]):
            for u in range(starts[document], starts[document + 1]):
                share, square = shares[u], 1e-12
                for d in range(vectors.shape[1]):
                    out[u, d] = vectors[u, d] - share * totals[document, d]
                for d in range(vectors.shape[1]):
                    square += out[u, d] * out[u, d] + <float> 0.01 * vectors[u, d] * vectors[u, d]
                scale = 1 / sqrtf(square)
                for d in range(vectors.shape[1]):
                    out[u, d] *= scale
    return result


cdef inline double cosine(double product, double square, double other) noexcept nogil:
    return min(max(product / sqrt(max(square, 0) * max(other, 0) + 1e-14), -1), 1)


def window_cosines(
    const float[:, ::1] band, const int64_t[::1] sizes, const int64_t[::1] starts, double reach
):
    """Compare the text before each unit with the text after, both fading over `reach` terms.

    A unit spans its size plus 1, and counts with the mean of ``exp(-distance / reach)`` over it.

    Returns
    -------
    ndarray of shape (2, n_units)
        The cosine across the gap before each unit; and how much more the unit resembles what
        follows it than what came before.
    """
    cdef Py_ssize_t n = band.shape[0], document, first, stop, u, d
    result = np.zeros((2, n))
    cdef double[:, ::1] out = result, work = np.zeros((6, n + 1))
    cdef double* fade = &work[0, 0]
    cdef double* weight = &work[1, 0]
    # Each unit's product with the window before it and with the one after; their squares.
    cdef double* before = &work[2, 0]
    cdef double* after = &work[3, 0]
    cdef double* left = &work[4, 0]
    cdef double* right = &work[5, 0]
    cdef double between, across, own
    with nogil:
        for document in range(starts.shape[0] - 1):
            first, stop = starts[document], starts[document + 1]
            for u in range(first, stop):
                fade[u] = exp(-(sizes[u] + 1) / reach)
                weight[u] = (1 - fade[u]) * reach / (sizes[u] + 1)
                between = 1
                for d in range(1, min(band.shape[1], u - first + 1)):
                    before[u] += between * weight[u - d] * band[u, d]
                    after[u - d] += between * weight[u] * band[u, d]
                    between *= fade[u - d]
                    if between < FADED:
                        break
            for u in range(first, stop - 1):
                own = weight[u] * (weight[u] * band[u, 0] + 2 * fade[u] * before[u])
                left[u + 1] = fade[u] * fade[u] * left[u] + own
            for u in range(stop - 1, first - 1, -1):
                own = weight[u] * (weight[u] * band[u, 0] + 2 * fade[u] * after[u])
                right[u] = fade[u] * fade[u] * right[u + 1] + own
            across = 0
            for u in range(first, stop):
                out[0, u] = cosine(across, left[u], right[u])
                across += weight[u] * (after[u] - before[u])
                if first < u < stop - 1:
                    out[1, u] = cosine(after[u], band[u, 0], right[u + 1])
                    out[1, u] -= cosine(before[u], band[u, 0], left[u])
    return result


def add_cohesion(
    float[:, ::1] scores, const float[:, ::1] band, const double[::1] masses,
    const int64_t[::1] starts, const double[:, ::1] weights,
):
    """Add ``a * sqrt(q) + b * q / (mass + 5)`` to the score of each span of a band.

    ``q`` is the squared length of the sum of the span's vectors, and `weights` holds ``(a, b)``
    for each document.
    """
    cdef Py_ssize_t width = band.shape[1], document, u, d, depth
    cdef double[:, ::1] squares = np.zeros((2, width + 1))
    cdef float[:, ::1] spans = np.empty((2, width), dtype=np.float32)
    cdef double added, mass
    cdef float a, b
    with nogil:
        for document in range(starts.shape[0] - 1):
            a, b = weights[document, 0], weights[document, 1]
            for u in range(starts[document], starts[document + 1]):
                added, mass, depth = -band[u, 0], PRIOR_MASS, min(width, u - starts[document] + 1)
                for d in range(depth):
                    added += 2 * band[u, d]
                    mass += masses[u - d]
                    squares[u & 1, d + 1] = squares[~u & 1, d] + added
                    spans[0, d], spans[1, d] = max(squares[u & 1, d + 1], 0), mass
                for d in range(depth):
                    scores[u, d] += a * sqrtf(spans[0, d]) + b * spans[0, d] / spans[1, d]


def length_scores(
    const int64_t[::1] sizes, const int64_t[::1] n_units, const int64_t[::1] starts,
    const double[::1] totals, const double[:, ::1] weights, Py_ssize_t width,
):
    """A band of scores for the lengths of spans, over blocks of `sizes` terms and `n_units` units.

    With ``t`` a span's terms plus 5, and ``s = min(t / total, 1)``, each document's `weights`
    multiply ``log(t / 100)``, ``sqrt(t / 100)``, ``-s * log(s)`` and ``1 / units``.
    """
    result = np.zeros((sizes.shape[0], width), dtype=np.float32)
    cdef float[:, ::1] scores = result
    cdef Py_ssize_t document, u, d, n_terms, units
    cdef float size, log_size, total, log_total
    with nogil:
        for document in range(starts.shape[0] - 1):
            total = (totals[document] + PRIOR_MASS) / 100
            log_total = logf(total)
            for u in range(starts[document], starts[document + 1]):
                n_terms, units = PRIOR_MASS, 0
                for d in range(min(width, u - starts[document] + 1)):
                    n_terms += sizes[u - d]
                    units += n_units[u - d]
                    size = n_terms * <float> 0.01
                    log_size = logf(size)
                    scores[u, d] = (
                        weights[document, 0] * log_size
                        + weights[document, 1] * sqrtf(size)
                        + weights[document, 2] * (size / total * max(log_total - log_size, 0))
                        + weights[document, 3] / units
                    )
    return result
