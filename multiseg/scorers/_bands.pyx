"""Products between a document's nearby units, and what follows from them for gaps and for spans.

In a band, ``band[u, d]`` concerns units ``u - d`` and ``u``. It is 0 where ``d > u``.
"""

import numpy as np

from libc.math cimport exp, logf, sqrt, sqrtf
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

cdef enum:
    PRIOR_MASS = 5  # added to a span's size, so that the shortest get no extreme score

cdef double FADED = 2e-3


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


cdef inline double cosine(double product, double square, double other) noexcept nogil:
    return min(max(product / sqrt(max(square, 0) * max(other, 0) + 1e-14), -1), 1)


def window_cosines(const float[:, ::1] band, const int64_t[::1] sizes, const double[::1] reaches):
    """Compare the text before each unit with the text after, both fading over a reach of terms.

    A unit spans its size plus 1, and counts with the mean of ``exp(-distance / reach)`` over it.

    Returns
    -------
    ndarray of shape (2, n_reaches, n_units)
        The cosine across the gap before each unit; and how much more the unit resembles what
        follows it than what came before.
    """
    cdef Py_ssize_t n = band.shape[0], k, u, d
    result = np.zeros((2, reaches.shape[0], n), dtype=np.float32)
    cdef float[:, :, ::1] out = result
    cdef double[:, :, ::1] work = np.zeros((reaches.shape[0], 6, n + 1))
    cdef double* fade
    cdef double* weight
    # Each unit's product with the window before it and with the one after; their squares.
    cdef double* before
    cdef double* after
    cdef double* left
    cdef double* right
    cdef double between, across, own, total
    with nogil:
        for k in range(reaches.shape[0]):
            fade, weight, before = &work[k, 0, 0], &work[k, 1, 0], &work[k, 2, 0]
            after, left, right = &work[k, 3, 0], &work[k, 4, 0], &work[k, 5, 0]
            for u in range(n):
                fade[u] = exp(-(sizes[u] + 1) / reaches[k])
                own = weight[u] = (1 - fade[u]) * reaches[k] / (sizes[u] + 1)
                between, total = 1, 0
                for d in range(1, min(band.shape[1], u + 1)):
                    total += between * weight[u - d] * band[u, d]
                    after[u - d] += between * own * band[u, d]
                    between *= fade[u - d]
                    if between < FADED:
                        break
                before[u] = total
            for u in range(n - 1):
                own = weight[u] * (weight[u] * band[u, 0] + 2 * fade[u] * before[u])
                left[u + 1] = fade[u] * fade[u] * left[u] + own
            for u in range(n - 1, -1, -1):
                own = weight[u] * (weight[u] * band[u, 0] + 2 * fade[u] * after[u])
                right[u] = fade[u] * fade[u] * right[u + 1] + own
            across = 0
            for u in range(n):
                out[0, k, u] = cosine(across, left[u], right[u])
                across += weight[u] * (after[u] - before[u])
                if 0 < u < n - 1:
                    out[1, k, u] = cosine(after[u], band[u, 0], right[u + 1])
                    out[1, k, u] -= cosine(before[u], band[u, 0], left[u])
    return result


def add_cohesion(
    float[:, ::1] scores, const float[:, ::1] band, const double[::1] masses, float a, float b
):
    """Add ``a * sqrt(q) + b * q / (mass + 5)`` to the score of each span of a band.

    ``q`` is the squared length of the sum of the span's vectors.
    """
    cdef Py_ssize_t width = band.shape[1], u, d, depth
    cdef double[:, ::1] squares = np.zeros((2, width + 1))
    cdef float[:, ::1] spans = np.empty((2, width), dtype=np.float32)
    cdef double added, mass
    with nogil:
        for u in range(band.shape[0]):
            added, mass, depth = -band[u, 0], PRIOR_MASS, min(width, u + 1)
            for d in range(depth):
                added += 2 * band[u, d]
                mass += masses[u - d]
                squares[u & 1, d + 1] = squares[~u & 1, d] + added
                spans[0, d], spans[1, d] = max(squares[u & 1, d + 1], 0), mass
            for d in range(depth):
                scores[u, d] += a * sqrtf(spans[0, d]) + b * spans[0, d] / spans[1, d]


def length_scores(
    const int64_t[::1] sizes, const int64_t[::1] n_units, double n_terms,
    const float[::1] weights, Py_ssize_t width,
):
    """A band of scores for the lengths of spans, over blocks of `sizes` terms and `n_units` units.

    With ``t`` a span's terms plus 5, and ``s = min(t / (n_terms + 5), 1)``, the weights multiply
    ``log(t / 100)``, ``sqrt(t / 100)``, ``-s * log(s)`` and ``1 / units``.
    """
    result = np.zeros((sizes.shape[0], width), dtype=np.float32)
    cdef float[:, ::1] scores = result
    cdef Py_ssize_t u, d, terms, units
    cdef float size, log_size, total = (n_terms + PRIOR_MASS) / 100, log_total = logf(total)
    with nogil:
        for u in range(sizes.shape[0]):
            terms, units = PRIOR_MASS, 0
            for d in range(min(width, u + 1)):
                terms += sizes[u - d]
                units += n_units[u - d]
                size = terms * <float> 0.01
                log_size = logf(size)
                scores[u, d] = (
                    weights[0] * log_size
                    + weights[1] * sqrtf(size)
                    + weights[2] * (size / total * max(log_total - log_size, 0))
                    + weights[3] / units
                )
    return result


def novelty(
    const int64_t[::1] indptr, const int32_t[::1] terms, const float[::1] weights,
    double memory, double foresight,
):
    """The weight of each unit's terms that are new, and of those that are new and then recur.

    A term's earlier occurrences fade over `memory` terms and its later ones over `foresight`,
    counted in units that lack it. It is new by ``exp(-3 * earlier)``, and recurs by
    ``min(later, 2)``.
    """
    result = np.zeros((2, indptr.shape[0] - 1))
    cdef double[:, ::1] out = result
    # For each term, its faded count where it was last met, and that place.
    cdef double[:, ::1] earlier = np.zeros((weights.shape[0], 2))
    cdef double[:, ::1] later = np.zeros((weights.shape[0], 2))
    cdef double[::1] new = np.empty(terms.shape[0])
    cdef Py_ssize_t unit, k, term
    cdef double count
    with nogil:
        for unit in range(out.shape[1]):
            for k in range(indptr[unit], indptr[unit + 1]):
                term, count, new[k] = terms[k], 0, weights[terms[k]]
                if earlier[term, 0]:
                    count = earlier[term, 0] * exp((earlier[term, 1] - indptr[unit]) / memory)
                    new[k] *= exp(-3 * count)
                earlier[term, 0], earlier[term, 1] = count + 1, indptr[unit + 1]
                out[0, unit] += new[k]
        for unit in range(out.shape[1] - 1, -1, -1):
            for k in range(indptr[unit], indptr[unit + 1]):
                term, count = terms[k], 0
                if later[term, 0]:
                    count = later[term, 0] * exp((indptr[unit + 1] - later[term, 1]) / foresight)
                later[term, 0], later[term, 1] = count + 1, indptr[unit]
                out[1, unit] += new[k] * min(count, 2)
    return result


def hash_words(const uint8_t[::1] text, Py_ssize_t n_words):
    """A well-mixed, odd, 64-bit hash of each of the words that single spaces part in `text`."""
    result = np.empty(n_words, dtype=np.int64)
    cdef int64_t[::1] hashes = result
    cdef Py_ssize_t word, i = 0
    cdef uint64_t value
    with nogil:
        for word in range(n_words):
            value = 0xCBF29CE484222325ULL
            while i < text.shape[0] and text[i] != 32:
                value = ((value ^ value >> 29) + text[i]) * 0x9E3779B97F4A7C15ULL
                i += 1
            hashes[word] = <int64_t> (value | 1)
            i += 1
    return result
