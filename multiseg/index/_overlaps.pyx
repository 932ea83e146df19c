"""The terms that sentences share. Each sentence is a sparse row of terms in ascending order."""

import numpy as np

from libc.stdint cimport int32_t, int64_t


cdef inline int64_t first_from(
    const int32_t[::1] holders, int64_t low, int64_t high, int64_t unit
) noexcept nogil:
    """The first place in an ascending stretch whose entry is at least `unit`."""
    cdef int64_t middle
    while low < high:
        middle = (low + high) // 2
        if holders[middle] < unit:
            low = middle + 1
        else:
            high = middle
    return low


def shared_weights(
    const int64_t[::1] starts, const int32_t[::1] terms, const float[::1] weights,
    const int64_t[::1] holder_starts, const int32_t[::1] holders, int64_t first, int64_t stop,
):
    """The weight that each query shares with each of the units from `first` to `stop`."""
    result = np.zeros((starts.shape[0] - 1, stop - first), dtype=np.float32)
    cdef float[:, ::1] shared = result
    cdef int64_t row, k, place, end, term
    with nogil:
        for row in range(shared.shape[0]):
            for k in range(starts[row], starts[row + 1]):
                term = terms[k]
                if term >= holder_starts.shape[0] - 1:
                    break
                end = holder_starts[term + 1]
                place = first_from(holders, holder_starts[term], end, first)
                while place < end and holders[place] < stop:
                    shared[row, holders[place] - first] += weights[term]
                    place += 1
    return result


def best_by_words(
    const int64_t[::1] starts, const int32_t[::1] terms, const float[::1] weights,
    const int64_t[::1] holder_starts, const int32_t[::1] holders, const float[::1] scales,
    int64_t first, int64_t stop, int64_t skip_first, int64_t skip_stop,
    const int64_t[::1] places, int64_t most_holders, int64_t n_best,
):
    """For each query, the units with the most shared weight times `scales`, and then -1.

    Of a term's holders, only the `most_holders` nearest to the query's place are counted.
    """
    result = np.full((starts.shape[0] - 1, n_best), -1, dtype=np.int64)
    cdef int64_t[:, ::1] best = result
    cdef float[::1] totals = np.zeros(stop - first + 1, dtype=np.float32)
    cdef int32_t[::1] touched = np.empty(stop - first + 1, dtype=np.int32)
    cdef float[::1] scores = np.empty(n_best, dtype=np.float32)
    cdef int64_t row, k, place, low, high, gap, gap_size, term, unit, n_touched, rank
    cdef float score
    with nogil:
        for row in range(best.shape[0]):
            n_touched = 0
            for k in range(starts[row], starts[row + 1]):
                term = terms[k]
                if term >= holder_starts.shape[0] - 1:
                    break
                low = first_from(holders, holder_starts[term], holder_starts[term + 1], first)
                high = first_from(holders, low, holder_starts[term + 1], stop)
                gap = first_from(holders, low, high, skip_first)
                gap_size = first_from(holders, gap, high, skip_stop) - gap
                if high - low - gap_size > most_holders:
                    place = first_from(holders, low, high, places[row])
                    place -= min(max(place - gap, 0), gap_size)
                    low = min(max(place - most_holders // 2, low), high - gap_size - most_holders)
                    high = low + most_holders + gap_size
                for place in range(low, high - gap_size):
                    unit = holders[place + gap_size if place >= gap else place] - first
                    if totals[unit] == 0:
                        touched[n_touched] = <int32_t>unit
                        n_touched += 1
                    totals[unit] += weights[term]
            for rank in range(n_best):
                scores[rank] = 0
            for k in range(n_touched):
                unit = touched[k] + first
                score = totals[touched[k]] * scales[unit]
                totals[touched[k]] = 0
                rank = n_best
                while rank and score > scores[rank - 1]:
                    rank -= 1
                    if rank + 1 < n_best:
                        scores[rank + 1], best[row, rank + 1] = scores[rank], best[row, rank]
                if rank < n_best:
                    scores[rank], best[row, rank] = score, unit
    return result


def pair_weights(
    const int64_t[::1] starts, const int32_t[::1] terms, const int64_t[::1] rows,
    const int64_t[::1] unit_starts, const int32_t[::1] unit_terms, const int64_t[::1] units,
    const float[::1] weights,
):
    """The weight that each pair of a query and a unit shares."""
    result = np.zeros(rows.shape[0], dtype=np.float32)
    cdef float[::1] shared = result
    cdef int64_t pair, a, b
    with nogil:
        for pair in range(rows.shape[0]):
            a, b = starts[rows[pair]], unit_starts[units[pair]]
            while a < starts[rows[pair] + 1] and b < unit_starts[units[pair] + 1]:
                if terms[a] == unit_terms[b]:
                    shared[pair] += weights[terms[a]]
                if terms[a] <= unit_terms[b]:
                    a += 1
                else:
                    b += 1
    return result


cdef inline float dot(const float* a, const float* b, Py_ssize_t width) noexcept nogil:
    # Separate sums let the compiler use vector instructions without reordering any of them.
    cdef float sums[8]
    cdef Py_ssize_t block, d
    cdef float total = 0
    for d in range(8):
        sums[d] = 0
    for block in range(width // 8):
        for d in range(8):
            sums[d] += a[8 * block + d] * b[8 * block + d]
    for d in range(width - width % 8, width):
        total += a[d] * b[d]
    for d in range(8):
        total += sums[d]
    return total


def pair_cosines(
    const float[:, ::1] vectors, const int64_t[::1] rows,
    const float[:, ::1] unit_vectors, const int64_t[::1] units,
):
    """The product of each pair's vectors."""
    result = np.empty(rows.shape[0], dtype=np.float32)
    cdef float[::1] cosines = result
    cdef int64_t pair
    with nogil:
        for pair in range(rows.shape[0]):
            cosines[pair] = dot(
                &vectors[rows[pair], 0], &unit_vectors[units[pair], 0], vectors.shape[1]
            )
    return result


def near_weights(
    const int64_t[::1] starts, const int32_t[::1] terms, const int64_t[::1] rows,
    const int64_t[::1] unit_starts, const int32_t[::1] unit_terms, const int64_t[::1] units,
    const float[::1] weights, const float[:, ::1] vectors, float floor, int64_t most_terms,
):
    """For each pair, the weight of the query's terms and of the unit's that the other side has.

    A term counts as far as its best cosine there lies above `floor`. Only a side's first
    `most_terms` terms are read.
    """
    result = np.zeros((2, rows.shape[0]), dtype=np.float32)
    cdef float[:, ::1] near = result
    cdef float[::1] unit_best = np.empty(most_terms, dtype=np.float32)
    cdef int64_t pair, a, b, first, size, term
    cdef float best, cosine
    with nogil:
        for pair in range(rows.shape[0]):
            first = unit_starts[units[pair]]
            size = min(unit_starts[units[pair] + 1] - first, most_terms)
            for b in range(size):
                unit_best[b] = floor
            a = starts[rows[pair]]
            for a in range(a, min(starts[rows[pair] + 1], a + most_terms)):
                term, best = terms[a], floor
                for b in range(size):
                    cosine = 1 if term == unit_terms[first + b] else dot(
                        &vectors[term, 0], &vectors[unit_terms[first + b], 0], vectors.shape[1]
                    )
                    best, unit_best[b] = max(best, cosine), max(unit_best[b], cosine)
                near[0, pair] += weights[term] * (best - floor) / (1 - floor)
            for b in range(size):
                term = unit_terms[first + b]
                near[1, pair] += weights[term] * (unit_best[b] - floor) / (1 - floor)
    return result
