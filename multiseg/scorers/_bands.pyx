"""Products between a document's nearby units, and what follows from them for gaps and for spans.

In a band, ``band[u, d]`` concerns units ``u - d`` and ``u``. It is 0 where ``d > u``.
"""

import numpy as np

from libc.math cimport exp, logf, sqrt, sqrtf
from libc.stdint cimport int32_t, int64_t

include "arithmetic.pxi"

cdef enum:
    PRIOR_MASS = 5  # added to a span's size, so that the shortest get no extreme score

cdef double FADED = 2e-3


def sparse_band(
    const int64_t[::1] indptr, const int32_t[::1] terms, const float[::1] weights, Py_ssize_t width
):
    """The band of ``X @ X.T``, where a row of X adds up the weights of one bag's terms."""
    result = np.empty((indptr.shape[0] - 1, width), dtype=np.float32)
    cdef float[:, ::1] band = result
    # Each term has a chain of entries of X, latest first. Entry 0 ends every chain.
    cdef Py_ssize_t size = indptr[indptr.shape[0] - 1] - indptr[0] + 1
    cdef int32_t[::1] latest = np.empty(weights.shape[0], dtype=np.int32)
    cdef int32_t[:, ::1] entries = np.empty((size, 2), dtype=np.int32)
    cdef float[::1] values = np.empty(size, dtype=np.float32)
    cdef Py_ssize_t bag, k, entry, other, first, n_entries = 1
    with nogil:
        latest[:] = 0
        for bag in range(band.shape[0]):
            clear(&band[bag, 0], width)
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


cdef void fill_band(float[:, ::1] band, const float[:, ::1] vectors, float* tile) noexcept nogil:
    """The band of ``vectors @ vectors.T``. `tile` has room for `TILE` vectors, as its columns."""
    cdef Py_ssize_t n = band.shape[0], width = band.shape[1], size = vectors.shape[1]
    cdef Py_ssize_t first = 0, u, v, k
    cdef float products[TILE]
    clear(&band[0, 0], n * width)
    clear(tile, TILE * size)
    while first < n:
        for v in range(first, min(first + TILE, n)):
            for k in range(size):
                tile[k * TILE + v - first] = vectors[v, k]
        for u in range(first, min(first + TILE + width - 1, n)):
            clear(products, TILE)
            add_product(products, &vectors[u, 0], tile, size, TILE)
            for v in range(max(first, u - width + 1), min(first + TILE, u + 1)):
                band[u, u - v] = products[v - first]
        first += TILE


cdef void scale_band(float[:, ::1] band, const float[::1] scales) noexcept nogil:
    cdef Py_ssize_t u, d
    cdef float own
    for u in range(band.shape[0]):
        own = scales[u]
        for d in range(min(band.shape[1], u + 1)):
            band[u, d] *= own * scales[u - d]


def dense_band(
    const float[:, ::1] vectors, const float[::1] scales, const int64_t[::1] bounds,
    Py_ssize_t width,
):
    """The band of ``X @ X.T``, where a row of X adds up the scaled vectors between two bounds."""
    cdef Py_ssize_t n = bounds.shape[0] - 1, size = vectors.shape[1], block, u
    result = np.empty((n, width), dtype=np.float32)
    cdef float[:, ::1] band = result, sums = np.empty((n + TILE, size), dtype=np.float32)
    with nogil:
        for block in range(n):
            clear(&sums[block, 0], size)
            for u in range(bounds[block], bounds[block + 1]):
                add_scaled(&sums[block, 0], scales[u], &vectors[u, 0], size)
        fill_band(band, sums, &sums[n, 0])
    return result


def contrast_bands(
    const float[:, ::1] vectors, const float[::1] scales, const double[::1] masses, Py_ssize_t width
):
    """The band of some scaled vectors, and that of their contrasts under the same scales.

    A contrast is how a vector differs from its mass's share of their sum, at a length of nearly 1.
    One that hardly differs stays short, so that rounding errors do not grow into evidence.

    Returns
    -------
    band, contrast_band : ndarray of shape (n_units, width)
    differences, factors : ndarray
        A scaled contrast is a difference times its factor.
    typicality : ndarray of shape (n_units,)
        Each vector's length in the direction of the sum.
    """
    cdef Py_ssize_t n = vectors.shape[0], size = vectors.shape[1], u, d
    result = [np.empty(shape, np.float32) for shape in ((n, width), (n, width), (n, size), n, n)]
    cdef float[:, ::1] band = result[0], contrasts = result[1], differences = result[2]
    cdef float[::1] factors = result[3], along = result[4]
    cdef float[::1] work = np.empty((TILE + 1) * size + 2 * n, dtype=np.float32)
    cdef float* total = &work[TILE * size]
    cdef float* shares = total + size
    cdef float* apart = shares + n
    cdef float* own
    cdef double mass = 1e-9, square, length
    with nogil:
        clear(total, size)
        for u in range(n):
            add_scaled(total, 1, &vectors[u, 0], size)
            mass += masses[u]
        for u in range(n):
            own, shares[u] = &differences[u, 0], masses[u] / mass
            memcpy(own, &vectors[u, 0], size * sizeof(float))
            along[u], square = dot(own, total, size), dot(own, own, size)
            add_scaled(own, -shares[u], total, size)
            apart[u] = dot(own, total, size)
            factors[u] = scales[u] / sqrt(dot(own, own, size) + 0.01 * square + 1e-12)
        fill_band(contrasts, differences, &work[0])
        # The vectors' products follow from those of the differences, which halves the work.
        for u in range(n):
            clear(&band[u, 0], width)
            for d in range(min(width, u + 1)):
                band[u, d] = contrasts[u, d] + along[u] * shares[u - d] + shares[u] * apart[u - d]
        scale_band(band, scales)
        scale_band(contrasts, factors)
        length = sqrt(dot(total, total, size)) + 1e-6
        for u in range(n):
            along[u] /= length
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
    result = np.empty((2, reaches.shape[0], n), dtype=np.float32)
    cdef float[:, :, ::1] out = result
    cdef double[:, :, ::1] work = np.empty((reaches.shape[0], 6, n + 1))
    cdef double* fade
    cdef double* weight
    # Each unit's product with the window before it and with the one after; their squares.
    cdef double* before
    cdef double* after
    cdef double* left
    cdef double* right
    cdef double between, across, own, total
    with nogil:
        out[:, :, :] = 0
        work[:, :, :] = 0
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


def mass_per_square(const float[:, ::1] band, const double[::1] masses):
    """The units' total mass, over the total of their squared lengths."""
    cdef double mass = 0, square = 0.01
    cdef Py_ssize_t u
    for u in range(band.shape[0]):
        mass += masses[u]
        square += band[u, 0]
    return mass / square


cdef struct Cohesion:
    const float* band
    Py_ssize_t width
    const double* masses
    float a, b


cdef void add_cohesion(
    float[:, ::1] scores, Cohesion space, double[:, ::1] squares, float[:, ::1] spans
) noexcept nogil:
    """`squares` and `spans` each have room for two rows, one wider than those of `scores`."""
    cdef Py_ssize_t width = scores.shape[1], u, d, depth
    cdef const float* products
    cdef double added, mass
    squares[0, 0] = squares[1, 0] = 0
    for u in range(scores.shape[0]):
        products, depth = space.band + u * space.width, min(width, u + 1)
        added, mass = -products[0], PRIOR_MASS
        for d in range(depth):
            added += 2 * products[d]
            mass += space.masses[u - d]
            squares[u & 1, d + 1] = squares[~u & 1, d] + added
            spans[0, d], spans[1, d] = max(squares[u & 1, d + 1], 0), mass
        for d in range(depth):
            scores[u, d] += space.a * sqrtf(spans[0, d]) + space.b * spans[0, d] / spans[1, d]


cdef void add_lengths(
    float[:, ::1] scores, const int64_t[::1] indptr, const int64_t[::1] bounds, double n_terms,
    const float[::1] weights, float[::1] by_terms,
) noexcept nogil:
    """`by_terms` has room for the score of any number of terms. Many spans have the same."""
    cdef Py_ssize_t u, d, n_known = 0, stop, depth
    cdef float size, log_size, total = (n_terms + PRIOR_MASS) / 100, log_total = logf(total)
    for u in range(scores.shape[0]):
        stop, depth = bounds[u + 1], min(scores.shape[1], u + 1)
        while n_known <= indptr[stop] - indptr[bounds[u + 1 - depth]]:
            size = (n_known + PRIOR_MASS) * <float> 0.01
            log_size = logf(size)
            by_terms[n_known] = (
                weights[0] * log_size
                + weights[1] * sqrtf(size)
                + weights[2] * (size / total * max(log_total - log_size, 0))
            )
            n_known += 1
        for d in range(depth):
            scores[u, d] += (
                by_terms[indptr[stop] - indptr[bounds[u - d]]] + weights[3] / (stop - bounds[u - d])
            )


def span_scores(
    const int64_t[::1] indptr, const int64_t[::1] bounds, double n_terms,
    const float[::1] weights, list cohesions, Py_ssize_t width,
):
    """A band of scores for the spans of the blocks between `bounds`. `indptr` counts their terms.

    With ``t`` a span's terms plus 5, and ``s = min(t / (n_terms + 5), 1)``, the weights multiply
    ``log(t / 100)``, ``sqrt(t / 100)``, ``-s * log(s)`` and ``1 / units``.

    Each of up to four `cohesions` is the blocks' band, their masses, and two weights ``a`` and
    ``b``. With ``q`` the squared length of the sum of a span's vectors, it adds
    ``a * sqrt(q) + b * q / (mass + 5)``.
    """
    result = np.empty((bounds.shape[0] - 1, width), dtype=np.float32)
    cdef float[:, ::1] scores = result, spans = np.empty((2, width + 1), dtype=np.float32)
    cdef double[:, ::1] squares = np.empty((2, width + 1))
    cdef float[::1] by_terms = np.empty(indptr[indptr.shape[0] - 1] + 1, dtype=np.float32)
    cdef Cohesion spaces[4]
    cdef const float[:, ::1] band
    cdef const double[::1] masses
    cdef Py_ssize_t n_spaces = min(len(cohesions), 4), k
    for k in range(n_spaces):
        band, masses, a, b = cohesions[k]
        assert band.shape[0] == masses.shape[0] == scores.shape[0] and band.shape[1] >= width
        spaces[k] = Cohesion(&band[0, 0], band.shape[1], &masses[0], a, b)
    with nogil:
        clear(&scores[0, 0], scores.shape[0] * width)
        # Training asks for each feature's band by itself.
        if weights[0] or weights[1] or weights[2] or weights[3]:
            add_lengths(scores, indptr, bounds, n_terms, weights, by_terms)
        for k in range(n_spaces):
            add_cohesion(scores, spaces[k], squares, spans)
    return result
