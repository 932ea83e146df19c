"""Number words, and gather each unit's numbers."""

import numpy as np

from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

include "prefetch.pxi"

cdef enum:
    AHEAD = 16  # how many words' entries are fetched before any is read


cdef uint64_t key_of(word) except 0:
    cdef uint64_t key = 0xCBF29CE484222325ULL
    cdef const char* letters
    cdef Py_ssize_t size, i
    try:
        letters = PyUnicode_AsUTF8AndSize(word, &size)
    except UnicodeEncodeError:
        return key_of(ascii(word)) ^ 2  # it has half of a surrogate pair
    for i in range(size):
        key = ((key ^ key >> 29) + <uint8_t> letters[i]) * 0x9E3779B97F4A7C15ULL
    return key | 1


def hash_words(list words):
    """A well-mixed, odd, 64-bit hash of each word. The shipped wording was counted with these."""
    result = np.empty(len(words), dtype=np.uint64)
    cdef uint64_t[::1] keys = result
    cdef Py_ssize_t i
    for i in range(keys.shape[0]):
        keys[i] = key_of(words[i])
    return result


cdef inline size_t home_of(uint64_t key, size_t n_slots) noexcept:
    return key >> 32 & (n_slots - 1)


cdef class WordList:
    """Distinct words, numbered in order of arrival.

    A large dict waits for memory three times a word. This knows a word by its 64-bit hash alone,
    and fetches many entries at once. It holds the GIL throughout, so threads can share one.
    """

    cdef readonly list words
    cdef uint64_t[:, ::1] entries  # open-addressed: a key, or 0 for none, and its number

    def __init__(self, words=()):
        self.words, self.entries = [], np.zeros((2, 2), dtype=np.uint64)
        self.add(words)

    def __reduce__(self):
        return WordList, (self.words,)

    def add(self, words):
        """The number of each word. New ones go at the end."""
        return self.numbers(list(words), True)

    def find(self, words):
        """The number of each word, or -1."""
        return self.numbers(list(words), False)

    cdef uint64_t* entry(self, uint64_t key) noexcept:
        cdef size_t n_slots = self.entries.shape[0], slot = home_of(key, n_slots)
        while self.entries[slot, 0] and self.entries[slot, 0] != key:
            slot = (slot + 1) & (n_slots - 1)
        return &self.entries[slot, 0]

    cdef int make_room(self, Py_ssize_t n_more) except -1:
        cdef uint64_t[:, ::1] old, new
        cdef uint64_t* entry
        cdef Py_ssize_t slot
        while 3 * (len(self.words) + n_more) > 2 * self.entries.shape[0]:
            # NumPy may let another thread in, so the table is looked at only afterwards.
            new = np.zeros((2 << (len(self.words) + n_more).bit_length(), 2), dtype=np.uint64)
            if new.shape[0] > self.entries.shape[0]:
                old, self.entries = self.entries, new
                for slot in range(old.shape[0]):
                    if old[slot, 0]:
                        entry = self.entry(old[slot, 0])
                        entry[0], entry[1] = old[slot, 0], old[slot, 1]
        return 0

    cdef numbers(self, list words, bint adds):
        cdef Py_ssize_t n = len(words), first, i
        result = np.empty(n, dtype=np.int32)
        cdef int32_t[::1] found = result
        cdef uint64_t keys[AHEAD]
        cdef uint64_t* entry
        if adds:
            self.make_room(n)
        for first in range(0, n, AHEAD):
            for i in range(min(AHEAD, n - first)):
                keys[i] = key_of(words[first + i])
                prefetch(&self.entries[home_of(keys[i], self.entries.shape[0]), 0])
            for i in range(min(AHEAD, n - first)):
                entry = self.entry(keys[i])
                if adds and not entry[0]:
                    self.words.append(words[first + i])
                    entry[0], entry[1] = keys[i], len(self.words) - 1
                found[first + i] = <int32_t> entry[1] if entry[0] else -1
        return result


def picked(list items, const int32_t[::1] numbers):
    """``[items[number] for number in numbers]``, where none is negative."""
    cdef Py_ssize_t i
    return [items[numbers[i]] for i in range(numbers.shape[0])]


def renumbered(const int32_t[::1] ids, Py_ssize_t n_ids):
    """The ids numbered anew in order of first appearance, and the old id of each. -1 stays so."""
    result = np.empty(ids.shape[0], dtype=np.int32), np.empty(n_ids, dtype=np.int32)
    cdef int32_t[::1] found = result[0], used = result[1], numbers = np.empty(n_ids + 1, np.int32)
    cdef Py_ssize_t i, n_used = 0
    numbers[:] = -1
    for i in range(ids.shape[0]):
        if ids[i] >= 0 and numbers[ids[i] + 1] < 0:
            numbers[ids[i] + 1], used[n_used] = n_used, ids[i]
            n_used += 1
        found[i] = numbers[ids[i] + 1]
    return result[0], result[1][:n_used]


def distinct_terms(const int64_t[::1] unit_starts, const int32_t[::1] term_ids, Py_ssize_t n_terms):
    """Each unit's distinct terms in ascending order, as CSR. Those of -1 are left out."""
    cdef Py_ssize_t n_units = unit_starts.shape[0] - 1, unit, token, term, size = 0
    result = np.empty(n_units + 1, dtype=np.int64), np.empty(term_ids.shape[0], dtype=np.int32)
    cdef int64_t[::1] indptr = result[0]
    cdef int32_t[::1] bags = result[1]
    # Each term has a chain of the units that hold it, latest first. A link is a unit and the next.
    cdef int32_t[::1] latest = np.empty(n_terms, dtype=np.int32)
    cdef int32_t[:, ::1] links = np.empty((term_ids.shape[0], 2), dtype=np.int32)
    cdef Py_ssize_t link, first
    with nogil:
        latest[:] = -1
        for unit in range(n_units):
            first = size
            for token in range(unit_starts[unit], unit_starts[unit + 1]):
                term = term_ids[token]
                if term >= 0 and latest[term] < first:
                    links[size, 0], links[size, 1], latest[term] = unit, latest[term], size
                    size += 1
            indptr[unit] = size
        indptr[n_units] = size
        # Filling each bag from its end leaves `indptr` at its start.
        for term in range(n_terms - 1, -1, -1):
            link = latest[term]
            while link >= 0:
                unit, link = links[link, 0], links[link, 1]
                indptr[unit] -= 1
                bags[indptr[unit]] = term
    return result[0], result[1][:size].copy()
