"""The words at some places of each unit: the phrases that they make, and their sums by zone.

A row of `words` has a unit's word at each place, or -1. _wording.py lays out the places.
"""

import numpy as np

from libc.math cimport sqrtf
from libc.stdint cimport int8_t, int32_t, int64_t, uint32_t, uint64_t

include "arithmetic.pxi"
include "../text/prefetch.pxi"

cdef uint32_t MIX = 0x9E3779B1U


def placed_words(
    const int64_t[::1] unit_starts, const int32_t[::1] word_ids, const int64_t[::1] places
):
    """The `words` of some units. A negative place counts from the end."""
    result = np.empty((unit_starts.shape[0] - 1, places.shape[0]), dtype=np.int32)
    cdef int32_t[:, ::1] words = result
    cdef Py_ssize_t u, k, token
    for u in range(words.shape[0]):
        for k in range(places.shape[0]):
            token = unit_starts[u + (places[k] < 0)] + places[k]
            words[u, k] = word_ids[token] if unit_starts[u] <= token < unit_starts[u + 1] else -1
    return result


cdef void find_slots(
    int32_t* slots, const int32_t* words, const uint64_t[::1] hashes,
    const int64_t[:, ::1] phrases, int n_bits,
) noexcept nogil:
    cdef Py_ssize_t k, i, word
    cdef uint32_t key
    for k in range(phrases.shape[0]):
        key = 0
        for i in range(1, 4):
            word = words[phrases[k, i]] if phrases[k, i] >= 0 else -1
            key = key * MIX + (hashes[word] >> 32 | 1 if word >= 0 else 0)
        key = (key + <uint32_t> phrases[k, 0]) * MIX
        slots[k] = key >> (32 - n_bits) if words[phrases[k, 1]] >= 0 else 0


def slots_of(
    const int32_t[:, ::1] words, const uint64_t[::1] hashes, const int64_t[:, ::1] phrases,
    int n_bits,
):
    """Each unit's phrases as rows of a table. Row 0 is for a phrase that it is too short for.

    A row of `phrases` has a group and three places, with -1 for none.
    """
    result = np.empty((words.shape[0], phrases.shape[0]), dtype=np.int32)
    cdef int32_t[:, ::1] slots = result
    cdef Py_ssize_t u
    for u in range(words.shape[0]):
        find_slots(&slots[u, 0], &words[u, 0], hashes, phrases, n_bits)
    return result


cdef cloned_void sum_zone(
    float* total, const int32_t* words, Py_ssize_t first, Py_ssize_t stop,
    const float[:, ::1] vectors, const float[::1] lengths,
) noexcept nogil:
    cdef Py_ssize_t k, n_words = 0
    cdef float scale
    for k in range(first, stop):
        n_words += words[k] >= 0
    scale = 1 / sqrtf(max(n_words, 1))
    clear(total, vectors.shape[1])
    for k in range(first, stop):
        if words[k] >= 0:
            add_scaled(total, scale / lengths[words[k]], &vectors[words[k], 0], vectors.shape[1])


def zone_directions(
    const int32_t[:, ::1] words, const int64_t[:, ::1] zones, const float[:, ::1] vectors,
    const float[::1] lengths,
):
    """For each unit and zone, the sum of its words' directions there, over the root of their count.

    A row of `zones` is a range of places.
    """
    result = np.empty((words.shape[0], zones.shape[0], vectors.shape[1]), dtype=np.float32)
    cdef float[:, :, ::1] sums = result
    cdef Py_ssize_t u, k
    with nogil:
        for u in range(words.shape[0]):
            for k in range(zones.shape[0]):
                sum_zone(&sums[u, k, 0], &words[u, 0], zones[k, 0], zones[k, 1], vectors, lengths)
    return result


def wording_scores(
    const int32_t[:, ::1] words,
    const uint64_t[::1] hashes, const int64_t[:, ::1] phrases, int n_bits,
    const int8_t[:, ::1] odds, float odds_step,
    const int64_t[:, ::1] zones, const float[:, ::1] vectors, const float[::1] lengths,
    const float[:, :, ::1] probes,
):
    """By role and unit: the odds at `slots_of` for each group, then the probed `zone_directions`.

    `probes` has the shape (n_roles, n_zones, n_dimensions).
    """
    cdef Py_ssize_t n = words.shape[0], n_groups = phrases[phrases.shape[0] - 1, 0] + 1, u, k, role
    result = np.empty((odds.shape[1], n_groups + 1, n), dtype=np.float32)
    cdef float[:, :, ::1] scores = result
    cdef int32_t[::1] slots = np.empty(phrases.shape[0], dtype=np.int32)
    cdef float[:, ::1] sums = np.empty((zones.shape[0], vectors.shape[1]), dtype=np.float32)
    with nogil:
        scores[:, :, :] = 0
        for u in range(n):
            find_slots(&slots[0], &words[u, 0], hashes, phrases, n_bits)
            for k in range(slots.shape[0]):
                prefetch(&odds[slots[k], 0])
            for k in range(zones.shape[0]):
                sum_zone(&sums[k, 0], &words[u, 0], zones[k, 0], zones[k, 1], vectors, lengths)
            for role in range(odds.shape[1]):
                scores[role, n_groups, u] = dot(
                    &sums[0, 0], &probes[role, 0, 0], sums.shape[0] * sums.shape[1]
                )
            for k in range(slots.shape[0]):
                for role in range(odds.shape[1]):
                    scores[role, phrases[k, 0], u] += odds_step * odds[slots[k], role]
    return result
