"""Features of a document's gaps, a row for each feature. A gap goes by the unit after it.

Most of these keep the GIL: they finish sooner than another thread would wake.
"""

import numpy as np

from libc.math cimport expf, log1pf, logf, sqrt, sqrtf
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t

include "arithmetic.pxi"

cdef extern from "Python.h":
    uint32_t PyUnicode_ReadChar(object text, Py_ssize_t index) except 0xFFFFFFFF

cdef enum:
    OPENING_TERMS = 20  # a document names its subject within this many distinct terms
    # A term is remembered over about a section's terms, and looked for again over a paragraph's.
    MEMORY = 200
    FORESIGHT = 50

# No word's vector counts as longer than this, so that none outweighs the rest.
cdef float LONGEST = 1.5
# Added to a cosine between words before its log is taken.
cdef float COSINE_FLOOR = 0.02
# An opening that this many other units share counts for half of what they show.
cdef float DOUBT = 2


cdef float remove_mean(float* values, Py_ssize_t size) noexcept nogil:
    cdef double total = 0
    cdef Py_ssize_t i
    for i in range(size):
        total += values[i]
    cdef float mean = total / max(size, 1)
    for i in range(size):
        values[i] -= mean
    return mean


cdef inline float deviation(const float* centred, Py_ssize_t size) noexcept nogil:
    return sqrtf(dot(centred, centred, size) / max(size, 1))


def centre(float[:, ::1] rows):
    """Take each row's mean from it. Returns the means and the standard deviations, as lists."""
    cdef Py_ssize_t n = rows.shape[1], k
    means = [remove_mean(&rows[k, 0], n) for k in range(rows.shape[0])]
    return means, [deviation(&rows[k, 0], n) for k in range(rows.shape[0])]


def lengths_of(const float[:, ::1] vectors):
    """The length of each row, plus a little, so that it can be divided by."""
    result = np.empty(vectors.shape[0], dtype=np.float32)
    cdef float[::1] lengths = result
    cdef Py_ssize_t i
    with nogil:
        for i in range(vectors.shape[0]):
            lengths[i] = sqrtf(dot(&vectors[i, 0], &vectors[i, 0], vectors.shape[1])) + <float> 1e-6
    return result


def meanings(
    const int64_t[::1] unit_starts, const int32_t[::1] word_ids, const int64_t[::1] sizes,
    const float[:, ::1] vectors, const float[::1] lengths,
):
    """The direction of the sum of each unit's word vectors, or 0 where its size in terms is 0."""
    cdef Py_ssize_t size = vectors.shape[1], u, token, word, k
    result = np.empty((sizes.shape[0], size), dtype=np.float32)
    cdef float[:, ::1] sums = result
    cdef float* total
    cdef float length
    with nogil:
        for u in range(sizes.shape[0]):
            total = &sums[u, 0]
            clear(total, size)
            if sizes[u]:
                for token in range(unit_starts[u], unit_starts[u + 1]):
                    word = word_ids[token]
                    add_scaled(total, min(LONGEST / lengths[word], 1), &vectors[word, 0], size)
                length = max(sqrtf(dot(total, total, size)), <float> 1e-12)
                for k in range(size):
                    total[k] /= length
    return result


def topicality(
    const int32_t[::1] term_ids, const int32_t[::1] word_ids, const float[::1] lengths,
    Py_ssize_t n_terms,
):
    """How much each term says of a topic, by the length of the vector of its last word."""
    result = np.empty(n_terms + 1, dtype=np.float32)
    cdef float[::1] values = result
    cdef Py_ssize_t i
    values[:] = 1
    for i in range(term_ids.shape[0]):
        values[term_ids[i] + 1] = lengths[word_ids[i]]
    for i in range(n_terms + 1):
        values[i] = sqrtf(min(max(values[i], <float> 0.05), LONGEST))
    return result[1:]


def bag_sums(const int64_t[::1] indptr, const int32_t[::1] terms, const float[::1] weights):
    """For each bag, the total weight of its terms."""
    result = np.empty(indptr.shape[0] - 1)
    cdef double[::1] sums = result
    cdef Py_ssize_t bag, k
    cdef double total
    for bag in range(sums.shape[0]):
        total = 0
        for k in range(indptr[bag], indptr[bag + 1]):
            total += weights[terms[k]]
        sums[bag] = total
    return result


def size_features(const int64_t[::1] indptr, const int64_t[::1] unit_starts):
    """How near the document's start and end are, at two scales; and how long and dense a unit is.

    The last row marks the units with no term.
    """
    cdef Py_ssize_t n = indptr.shape[0] - 1, u
    result = np.empty((7, n), dtype=np.float32)
    cdef float[:, ::1] rows = result
    cdef float before, after, n_terms, n_tokens
    for u in range(n):
        # A window that the document's edge cuts short resembles the other side less.
        before, after = indptr[u], indptr[n] - indptr[u]
        rows[0, u], rows[1, u] = expf(-before / 15), expf(-before / 100)
        rows[2, u], rows[3, u] = expf(-after / 15), expf(-after / 100)
        n_terms, n_tokens = indptr[u + 1] - indptr[u], unit_starts[u + 1] - unit_starts[u]
        rows[4, u], rows[5, u] = logf(n_tokens + 1), n_terms / (n_tokens + 2)
        rows[6, u] = n_terms == 0
    remove_mean(&rows[4, 0], n)
    remove_mean(&rows[5, 0], n)
    return result


def cosine_features(const float[:, :, ::1] cosines, bint by_log):
    """Set what `window_cosines` finds at four reaches against the document's means.

    Returns
    -------
    rows : ndarray of shape (9, n_units)
        The cosines less their means; the third in deviations, and as it is; the last three leans.
    summary : list of float
        The second and fourth means, and the third's standard deviation.
    """
    cdef Py_ssize_t n = cosines.shape[2], k, u
    result = np.empty((9, n), dtype=np.float32)
    cdef float[:, ::1] rows = result
    cdef float means[4]
    for k in range(4):
        for u in range(n):
            rows[k, u] = cosines[0, k, u]
            if by_log:
                rows[k, u] = logf(max(rows[k, u], 0) + COSINE_FLOOR) / 4
    memcpy(&rows[5, 0], &rows[2, 0], n * sizeof(float))
    memcpy(&rows[6, 0], &cosines[1, 1, 0], 3 * n * sizeof(float))
    for k in range(4):
        rows[k, 0], means[k] = 0, remove_mean(&rows[k, 0] + 1, n - 1)
    cdef float spread = deviation(&rows[2, 0] + 1, n - 1)
    for u in range(n):
        rows[4, u] = rows[2, u] / (spread + <float> 0.02)
    return result, [means[1], means[3], spread]


cdef struct Sighting:
    # Where a term was last met, and how often up to there, fading over each of two reaches.
    int64_t place
    float remembered, near


cdef void sightings(
    const int64_t[::1] indptr, const int32_t[::1] terms, bint backwards, Sighting[::1] latest,
    float[:, ::1] found,
) noexcept nogil:
    """For each entry of `terms`, how new it is, and how often it was met just now, up to twice.

    Distances count only the terms of units that lack it.
    """
    cdef Py_ssize_t n = indptr.shape[0] - 1, step, u, k
    cdef Sighting* last
    cdef float distance
    memset(&latest[0], 0, latest.shape[0] * sizeof(Sighting))
    for step in range(n):
        u = n - 1 - step if backwards else step
        for k in range(indptr[u], indptr[u + 1]):
            last, found[k, 0], found[k, 1] = &latest[terms[k]], 1, 0
            if last.near:
                distance = last.place - indptr[u + 1] if backwards else indptr[u] - last.place
                last.remembered *= expf(-distance / <float> MEMORY)
                last.near *= expf(-distance / <float> FORESIGHT)
                found[k, 0], found[k, 1] = expf(-3 * last.remembered), min(last.near, 2)
            last.place = indptr[u] if backwards else indptr[u + 1]
            last.remembered += 1
            last.near += 1


cdef object SIGHTING = np.dtype([("place", np.int64), ("remembered", "f4"), ("near", "f4")])


def term_features(
    const int64_t[::1] indptr, const int32_t[::1] terms, const float[::1] weights,
    const float[::1] topicality, const int64_t[::1] spread,
):
    """Five centred rows on a unit's terms, which `spread` units each hold.

    They weigh those that are new; those that are the document's subject; those that are new and
    then recur; those that had recurred and end in the unit before; and those that it opened with.
    """
    cdef Py_ssize_t n = indptr.shape[0] - 1, u, k, term
    result = np.empty((5, n), dtype=np.float32)
    cdef float[:, ::1] rows = result
    cdef Sighting[::1] latest = np.empty(weights.shape[0] + 1, dtype=SIGHTING)
    cdef float[:, ::1] past = np.empty((terms.shape[0], 2), dtype=np.float32)
    cdef float[:, ::1] future = np.empty((terms.shape[0], 2), dtype=np.float32)
    cdef double most = 1, mass, new, subject, recurring, ending = 0, opening
    with nogil:
        sightings(indptr, terms, False, latest, past)
        sightings(indptr, terms, True, latest, future)
        for term in range(weights.shape[0]):
            most = max(most, topicality[term] * spread[term])
        for u in range(n):
            rows[3, u] = sqrt(ending)
            mass = new = subject = recurring = ending = opening = 0
            for k in range(indptr[u], indptr[u + 1]):
                term = terms[k]
                mass += weights[term]
                new += weights[term] * past[k, 0]
                recurring += weights[term] * past[k, 0] * future[k, 1]
                ending += weights[term] * future[k, 0] * past[k, 1]
                # Sections tend to open by naming the document's subject again.
                subject += (topicality[term] * spread[term] / most) ** 2
                if term < OPENING_TERMS and spread[term] > 2:
                    opening += topicality[term]
            rows[0, u], rows[1, u] = new / (mass + 1), min(subject, 1.5)
            rows[2, u], rows[4, u] = sqrt(recurring), sqrt(opening)
        for k in range(5):
            remove_mean(&rows[k, 0], n)
    return result


def edge_marks(
    str text, const int64_t[:, :] spans, const uint16_t[:, ::1] marks, Py_ssize_t n_rows
):
    """Row ``k`` is 1 where a unit's first or last character has bit ``k`` in its row of `marks`.

    An empty unit counts as a space, and a character beyond the table as the table's last.
    """
    result = np.empty((n_rows, spans.shape[0]), dtype=np.float32)
    cdef float[:, ::1] rows = result
    cdef Py_ssize_t u, k, first, last, most = marks.shape[1] - 1
    for u in range(spans.shape[0]):
        first = last = 32
        if spans[u, 0] < spans[u, 1]:
            first = min(<Py_ssize_t> PyUnicode_ReadChar(text, spans[u, 0]), most)
            last = min(<Py_ssize_t> PyUnicode_ReadChar(text, spans[u, 1] - 1), most)
        for k in range(n_rows):
            rows[k, u] = (marks[0, first] | marks[1, last]) >> k & 1
    return result


cdef inline int32_t word_at(
    const int64_t[::1] unit_starts, const int32_t[::1] word_ids, Py_ssize_t u, Py_ssize_t place
) noexcept:
    """A word's number plus 1, or 0 past the unit's end."""
    place += unit_starts[u]
    return word_ids[place] + 1 if place < unit_starts[u + 1] else 0


cdef int32_t[:, ::1] like_openings(
    const int64_t[::1] unit_starts, const int32_t[::1] word_ids, Py_ssize_t n_words
):
    """For each unit, the first that opens with the same word, and with the same two."""
    cdef Py_ssize_t n = unit_starts.shape[0] - 1, u, word, head
    cdef int32_t[:, ::1] leaders = np.empty((2, n), dtype=np.int32)
    cdef int32_t[::1] following = np.empty(n, dtype=np.int32)
    cdef int32_t[:, ::1] by_word = np.empty((2, n_words + 1), dtype=np.int32)
    by_word[:, :] = -1
    for u in range(n - 1, -1, -1):
        word = word_at(unit_starts, word_ids, u, 0)
        following[u], by_word[0, word] = by_word[0, word], u
    for head in range(n_words + 1):
        u = by_word[0, head]
        while u >= 0:
            word, leaders[0, u] = word_at(unit_starts, word_ids, u, 1), by_word[0, head]
            if by_word[1, word] < 0 or leaders[0, by_word[1, word]] != leaders[0, u]:
                by_word[1, word] = u
            leaders[1, u] = by_word[1, word]
            u = following[u]
    return leaders


def echoes(
    const int64_t[::1] unit_starts, const int32_t[::1] word_ids, Py_ssize_t n_words,
    const float[:, ::1] signs,
):
    """For each unit, the mean signs of a cut at the other units that open with the same words.

    An author who starts one section with "The Tenant shall" or "Next question" starts others so.
    The rows are for one word and then for two, each ending with how many such units there are.
    """
    cdef Py_ssize_t n_signs = signs.shape[0], n = signs.shape[1], depth, k, u
    cdef int32_t[:, ::1] leaders = like_openings(unit_starts, word_ids, n_words)
    result = np.empty((2, n_signs + 1, n), dtype=np.float32)
    cdef float[:, :, ::1] rows = result
    cdef double[::1] totals = np.empty(n)
    cdef float* row
    for depth in range(2):
        rows[depth, n_signs, :] = 1
        for k in range(n_signs + 1):
            row = &rows[depth, k, 0]
            if k < n_signs:
                memcpy(row, &signs[k, 0], n * sizeof(float))
                remove_mean(row, n)
            row[0] = 0
            totals[:] = 0
            for u in range(n):
                totals[leaders[depth, u]] += row[u]
            for u in range(n):
                row[u] = totals[leaders[depth, u]] - row[u]
        for u in range(n):
            for k in range(n_signs):
                rows[depth, k, u] /= row[u] + DOUBT
            row[u] = log1pf(row[u] * min(1, 100.0 / n))
    return result.reshape(-1, n)
