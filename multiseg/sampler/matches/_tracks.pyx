"""Follow a document's units along another document: a hidden Markov model, forward and back.

A unit's state is the unit of the other document that it matches, or none.
"""

import numpy as np

from libc.math cimport exp, sqrt

# What happens between a unit and the next. `follow` has a column for each, in this order.
STEPS = ("next", "stay", "skip", "jump", "stop", "start", "unmatched")
cdef enum:
    NEXT, STAY, SKIP, JUMP, STOP, START, UNMATCHED
    ARRIVED, LEFT  # the other columns
    N_COLUMNS
    N_LEVELS = 256  # of likeness, so that a table can replace the exponential


def match_odds(const float[:, ::1] likeness, float even, float steepest, float least):
    """How much likelier each pair's likeness is if they match than if they do not.

    The scale runs from the table's mean at 0 to a usual best match at 1, so it suits copies and
    translations alike. The log odds are 0 at `even`, and at least `least`. Their slope is that of
    two normal distributions this far apart, up to `steepest`.
    """
    cdef Py_ssize_t n = likeness.shape[0], m = likeness.shape[1], i, j
    result = np.empty((n, m), dtype=np.float32)
    cdef float[:, ::1] odds = result
    cdef double total = 0, squares = 0, best_total = 0, best_squares = 0, mean, span, slope
    cdef float best, row_total, row_squares
    cdef float levels[N_LEVELS]
    with nogil:
        for i in range(n):
            best = row_total = row_squares = 0
            for j in range(m):
                best = max(best, likeness[i, j])
                row_total += likeness[i, j]
                row_squares += likeness[i, j] * likeness[i, j]
            total, squares = total + row_total, squares + row_squares
            best_total, best_squares = best_total + best, best_squares + best * best
        mean = total / (n * m)
        # Each row's best counts by its own size, so that rows with no match do not lower it.
        span = max(best_squares / (best_total + 1e-9) - mean, 0.05)
        slope = min(span / sqrt(max(squares / (n * m) - mean * mean, 1e-6)), 10)
        slope = min(slope * slope / 2, steepest)
        for j in range(N_LEVELS):
            levels[j] = <float> exp(
                max(slope * (min((<double> j / (N_LEVELS - 1) - mean) / span, 1.5) - even), least)
            )
        for i in range(n):
            for j in range(m):
                odds[i, j] = levels[<int> (min(max(likeness[i, j], 0), 1) * (N_LEVELS - 1))]
    return result


def follow(const float[:, ::1] odds, const float[::1] chances, const float[::1] opens):
    """A row for each unit, on the step from the unit before it.

    Parameters
    ----------
    odds : ndarray of shape (n_units, n_others)
    chances : ndarray
        The prior of each of `STEPS`. A jump or a start may lead to any unit.
    opens : ndarray of shape (n_others + 1,)
        The chance that each of the other units opens a segment, and that what follows them does.

    Returns
    -------
    ndarray of shape (n_units, 9)
        The posterior of each of `STEPS`. Then the expected `opens` of the unit that the step
        arrives at, and of the one after the unit that it leaves; a stay does neither.
        The first row is zeros.
    """
    cdef Py_ssize_t n = odds.shape[0], m = odds.shape[1], i, j
    if chances.shape[0] != len(STEPS) or opens.shape[0] != m + 1 or n == 0 or m == 0:
        raise ValueError("the tables do not fit one another")
    result = np.zeros((n, N_COLUMNS), dtype=np.float32)
    cdef float[:, ::1] found = result
    # Two zeros before the forward rows, and after the backward one, spare every test for an edge.
    cdef float[:, ::1] forward = np.zeros((n, m + 2), dtype=np.float32)
    cdef float[:, ::1] scratch = np.zeros((3, max(m + 2, n)), dtype=np.float32)
    cdef float* lost = &scratch[0, 0]  # forward, for no match
    cdef float* back = &scratch[1, 0]
    cdef float* ahead = &scratch[2, 0]  # `back` times the odds
    cdef float* row
    cdef float* before
    cdef float to_next = chances[NEXT], to_stay = chances[STAY], to_skip = chances[SKIP]
    cdef float to_jump = chances[JUMP] / m, to_start = chances[START] / m
    cdef float held, anywhere, total, back_lost = 1, elsewhere
    cdef float nexts, stays, skips, arrived, left, any_arrived, any_left, onward
    with nogil:
        for i in range(n):
            row = &forward[i, 2]
            if i == 0:
                for j in range(m):
                    row[j] = odds[0, j] * (to_jump + to_next * (j == 0))
                lost[0] = chances[STOP]
            else:
                before, held = &forward[i - 1, 2], 1 - lost[i - 1]
                anywhere = held * to_jump + lost[i - 1] * to_start
                for j in range(m):
                    row[j] = odds[i, j] * (
                        to_stay * before[j] + to_next * before[j - 1] + to_skip * before[j - 2]
                        + anywhere
                    )
                lost[i] = held * chances[STOP] + lost[i - 1] * chances[UNMATCHED]
            total = 1 / (summed(row, m) + lost[i])
            lost[i] *= total
            for j in range(m):
                row[j] *= total
        for j in range(m):
            back[j] = 1
        for i in range(n - 1, 0, -1):
            before, held = &forward[i - 1, 2], 1 - lost[i - 1]
            nexts = stays = skips = arrived = left = any_arrived = any_left = elsewhere = 0
            for j in range(m):
                ahead[j] = back[j] * odds[i, j]
            for j in range(m):
                onward = to_next * ahead[j + 1] + to_skip * ahead[j + 2]
                back[j] = onward + to_stay * ahead[j]
                nexts += before[j] * ahead[j + 1]
                stays += before[j] * ahead[j]
                skips += before[j] * ahead[j + 2]
                arrived += opens[j] * ahead[j] * (to_next * before[j - 1] + to_skip * before[j - 2])
                left += opens[j + 1] * before[j] * onward
                any_arrived += opens[j] * ahead[j]
                any_left += opens[j + 1] * before[j]
                elsewhere += ahead[j]
            anywhere = to_jump * elsewhere + chances[STOP] * back_lost
            row = &found[i, 0]
            row[NEXT], row[STAY], row[SKIP] = to_next * nexts, to_stay * stays, to_skip * skips
            row[JUMP], row[STOP] = held * to_jump * elsewhere, held * chances[STOP] * back_lost
            row[START] = lost[i - 1] * to_start * elsewhere
            row[UNMATCHED] = lost[i - 1] * chances[UNMATCHED] * back_lost
            row[ARRIVED] = arrived + any_arrived * (held * to_jump + lost[i - 1] * to_start)
            row[LEFT] = left + any_left * anywhere
            total = 1 / summed(row, ARRIVED)
            for j in range(N_COLUMNS):
                row[j] *= total
            back_lost = (to_start * elsewhere + chances[UNMATCHED] * back_lost) * total
            for j in range(m):
                back[j] = (back[j] + anywhere) * total
    return result


cdef inline float summed(const float* values, Py_ssize_t n) noexcept nogil:
    # Separate sums let the compiler use vector instructions.
    cdef float sums[8]
    cdef float total = 0
    cdef Py_ssize_t block, j
    sums[:] = [0, 0, 0, 0, 0, 0, 0, 0]
    for block in range(n // 8):
        for j in range(8):
            sums[j] += values[8 * block + j]
    for j in range(n - n % 8, n):
        total += values[j]
    for j in range(8):
        total += sums[j]
    return total
