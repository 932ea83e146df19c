"""Sum over every way to cut a document. `Lattice` describes the arrays."""

import numpy as np

from libc.math cimport INFINITY, exp, expf, log
from libc.stdint cimport int64_t

# A span this far below the best one that ends with it has no weight in single precision.
cdef double NEGLIGIBLE = -20
# A third cut in a window is scored like a second, so a second must never be a gain in itself.
cdef double CROWDING = -0.1


def forward_backward(
    const int64_t[:, ::1] rows, const float[:, ::1] scores, const double[::1] opening, double bonus
):
    """The posterior of a model whose log weight is the sum of its segments' scores.

    A segment scores its entry of `scores`, plus `opening` at its first unit, plus `bonus`.

    Returns
    -------
    log_total : float
        The log of the total weight; minus infinity if the lattice has no path.
    cuts : ndarray of shape (n_units + 1,)
        The probability that a segment starts or stops at each position.
    spans : ndarray, shaped as `scores`
        The probability of each span. Entries outside the lattice are undefined.
    """
    cdef Py_ssize_t n = opening.shape[0], n_rows = rows.shape[1], first = 0, stop, k, row, d, j
    cdef const int64_t[::1] order = rows[0], starts = rows[1], stops = rows[2]
    cdef const int64_t[::1] shortest = rows[3], longest = rows[4]
    result = np.zeros(n + 1), np.empty((n_rows, scores.shape[1]), dtype=np.float32)
    cdef double[::1] cuts = result[0]
    cdef float[:, ::1] spans = result[1]
    cdef double[:, ::1] work = np.empty((2, n + 1))
    # The log weight of all the ways to reach each position, and then to open a segment there.
    cdef double* forward = &work[0, 0]
    cdef double* totals = &work[1, 0]
    cdef double best, total, value
    with nogil:
        forward[0] = opening[0] + bonus
        for j in range(1, n + 1):
            best, total, stop = -INFINITY, 0, first
            while stop < n_rows and stops[order[stop]] == j:
                row = order[stop]
                stop += 1
                for d in range(shortest[row], longest[row]):
                    best = max(best, forward[starts[row - d]] + scores[row, d])
            for k in range(first, stop):
                row = order[k]
                for d in range(shortest[row], longest[row]):
                    value = forward[starts[row - d]] + scores[row, d] - best
                    spans[row, d] = expf(value) if value > NEGLIGIBLE else 0
                    total += spans[row, d]
            first, totals[j] = stop, total
            forward[j] = best + log(total) + (opening[j] + bonus if j < n else 0)

        cuts[n] = 1
        for k in range(n_rows - 1, -1, -1):
            row = order[k]
            j = stops[row]
            value = cuts[j] / totals[j] if cuts[j] > exp(2 * NEGLIGIBLE) and totals[j] else 0
            for d in range(shortest[row], longest[row]):
                cuts[starts[row - d]] += value * spans[row, d]
                spans[row, d] *= value
    return forward[n], *result


def expected_gains(
    const int64_t[:, ::1] rows, const float[:, ::1] spans, const double[::1] cuts,
    Py_ssize_t window, double exact_weight, double cut_cost,
):
    """What each segment adds to the expected agreement with the truth, for `best_cuts`.

    WindowDiff compares the numbers of cuts between units `window` apart. Against one cut in
    every window, a long segment gains where the truth has none, and a short one loses where
    it has one. A cut also earns `exact_weight` times its probability, less `cut_cost`.

    Returns
    -------
    ndarray of shape (4, n_units + 1)
        The part that depends on a segment's start and the part that depends on its stop, first
        for segments of at least `window` units and then for shorter ones.
    """
    cdef Py_ssize_t n = cuts.shape[0] - 1, n_windows = max(n - window, 0), row, d, i, last
    cdef const int64_t[::1] starts = rows[1], stops = rows[2]
    cdef const int64_t[::1] shortest = rows[3], longest = rows[4]
    result = np.empty((4, n + 1))
    cdef double[:, ::1] gains = result, work = np.zeros((3, n + 1))
    cdef double* steps = &work[0, 0]
    cdef double* if_none = &work[1, 0]
    cdef double* if_two = &work[2, 0]
    cdef double none = 0, one, two, expected = 0, earned
    with nogil:
        for row in range(rows.shape[1]):
            last = stops[row] - window
            for d in range(shortest[row], longest[row]):
                if spans[row, d] and starts[row - d] < last:
                    steps[starts[row - d]] += spans[row, d]
                    steps[last] -= spans[row, d]
        for i in range(1, min(window, n)):
            expected += cuts[i]
        for i in range(n_windows):
            none += steps[i]
            expected += cuts[i + window] - (cuts[i] if i else 0)
            two = min(max(expected - (1 - none), 0), 1 - none)
            one = 1 - none - two
            if_none[i + 1] = if_none[i] + (none - one) / window
            if_two[i + 1] = if_two[i] + min(two - one, CROWDING) / window
        for i in range(n + 1):
            earned = exact_weight * cuts[i] - cut_cost
            gains[0, i] = earned - if_none[min(i, n_windows)]
            gains[1, i] = if_none[max(i - window, 0)]
            gains[2, i] = earned + if_two[min(i, n_windows)]
            gains[3, i] = -if_two[max(i - window, 0)]
    return result
