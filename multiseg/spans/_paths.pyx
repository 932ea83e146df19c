"""The best way to cut a document within limits, in time that is linear in its units.

A segment ``(i, j)`` is allowed if ``allowed[0, j] <= i <= allowed[1, j]``; both rows never fall,
and the second is below j. It gains ``gains[0, i] + gains[1, j]`` if it has at least `window` units
and ``gains[2, i] + gains[3, j]`` if not, so the best start for each stop is a sliding maximum.
"""

import numpy as np

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t


cdef struct Starts:
    # The starts that may still be the best, by rising position and falling value.
    int64_t* positions
    double* values
    Py_ssize_t head, tail, unseen


cdef inline void slide(
    Starts* starts, const double* reached, const double* gains, Py_ssize_t first, Py_ssize_t last
) noexcept nogil:
    cdef double value
    while starts.unseen <= last:
        value = reached[starts.unseen] + gains[starts.unseen]
        while starts.tail > starts.head and starts.values[starts.tail - 1] < value:
            starts.tail -= 1
        starts.positions[starts.tail], starts.values[starts.tail] = starts.unseen, value
        starts.tail += 1
        starts.unseen += 1
    while starts.head < starts.tail and starts.positions[starts.head] < first:
        starts.head += 1


cdef void add_segment(
    const double[:, ::1] gains, const int64_t[:, ::1] allowed, Py_ssize_t window,
    const double* before, Py_ssize_t first_start, Py_ssize_t last_start,
    double* after, Py_ssize_t first_stop, Py_ssize_t last_stop, int32_t* chosen,
    int64_t[:, ::1] positions, double[:, ::1] values,
) noexcept nogil:
    """Extend the best paths `before` by a segment. With `after` the same array, by any number."""
    cdef Starts starts[2]
    cdef Py_ssize_t kind, j, last
    cdef double value
    for kind in range(2):
        starts[kind] = Starts(&positions[kind, 0], &values[kind, 0], 0, 0, first_start)
    for j in range(first_stop, last_stop + 1):
        last = min(allowed[1, j], last_start)
        slide(&starts[0], before, &gains[0, 0], allowed[0, j], min(last, j - window))
        slide(&starts[1], before, &gains[2, 0], max(allowed[0, j], j - window + 1), last)
        after[j] = -INFINITY
        for kind in range(2):
            if starts[kind].head < starts[kind].tail:
                value = starts[kind].values[starts[kind].head] + gains[2 * kind + 1, j]
                if value > after[j]:
                    after[j] = value
                    chosen[j - first_stop] = starts[kind].positions[starts[kind].head]


def best_cuts(const double[:, ::1] gains, const int64_t[:, ::1] allowed, Py_ssize_t window):
    """The cuts with the greatest gain, or None if the limits cannot hold."""
    cdef Py_ssize_t n = gains.shape[1] - 1, j = n, n_cuts = 0
    cdef int64_t[:, ::1] positions = np.empty((2, n + 1), dtype=np.int64)
    cdef double[:, ::1] values = np.zeros((3, n + 1))
    cdef int32_t[::1] chosen = np.empty(n, dtype=np.int32)
    cdef double* best = &values[2, 0]
    with nogil:
        add_segment(gains, allowed, window, best, 0, n, best, 1, n, &chosen[0], positions, values)
    if best[n] == -INFINITY:
        return None
    while chosen[j - 1]:
        j = chosen[j - 1]
        n_cuts += 1
        positions[0, n - n_cuts] = j
    return np.array(positions[0, n - n_cuts:n])


def best_cuts_by_count(
    const double[:, ::1] gains, const int64_t[:, ::1] allowed, Py_ssize_t window,
    const int64_t[::1] first, const int64_t[::1] last,
):
    """As `best_cuts`, where segment ``k`` must start between ``first[k]`` and ``last[k]``.

    Both arrays begin with 0 and end with the number of units, which stands for the end.
    """
    cdef Py_ssize_t n = gains.shape[1] - 1, count = first.shape[0] - 1, j = n, k
    cdef int64_t[::1] offsets = np.cumsum(np.maximum(np.subtract(last, first) + 1, 0))
    cdef int64_t[:, ::1] positions = np.empty((2, n + 1), dtype=np.int64)
    cdef double[:, ::1] values = np.zeros((4, n + 1))
    cdef int32_t[::1] chosen = np.empty(offsets[count] + 1, dtype=np.int32)
    with nogil:
        for k in range(count):
            add_segment(
                gains, allowed, window, &values[2 + k % 2, 0], first[k], last[k],
                &values[3 - k % 2, 0], first[k + 1], last[k + 1], &chosen[offsets[k]],
                positions, values,
            )
    if values[2 + count % 2, n] == -INFINITY:
        return None
    cuts = np.empty(count - 1, dtype=np.int64)
    for k in range(count - 1, 0, -1):
        j = chosen[offsets[k] + j - first[k + 1]]
        cuts[k - 1] = j
    return cuts
