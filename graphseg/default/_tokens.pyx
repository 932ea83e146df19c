"""Passes over the tokens and characters of a batch."""

import numpy as np

from libc.math cimport exp
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t

cdef enum:
    EARLY_TOKENS = 10
    OPENING_TOKENS = 30
    CLOSING_TOKENS = 30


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


def number_keys(const int64_t[::1] keys):
    """Number the distinct positive keys in order of appearance; 0 gets -1. Also returns them."""
    cdef Py_ssize_t n = keys.shape[0], i, n_distinct = 0
    # An open-addressed table of each key's number, plus 1.
    cdef int32_t[::1] table = np.zeros(2 << int(n).bit_length(), dtype=np.int32)
    cdef uint64_t mask = table.shape[0] - 1, slot
    result = np.empty(n, dtype=np.int32), np.empty(n, dtype=np.int64)
    cdef int32_t[::1] numbers = result[0]
    cdef int64_t[::1] distinct = result[1]
    with nogil:
        for i in range(n):
            slot = (<uint64_t> keys[i] * 0x9E3779B97F4A7C15ULL >> 32) & mask
            while table[slot] and distinct[table[slot] - 1] != keys[i]:
                slot = (slot + 1) & mask
            if keys[i] and not table[slot]:
                distinct[n_distinct] = keys[i]
                n_distinct += 1
                table[slot] = n_distinct
            numbers[i] = table[slot] - 1
    return result[0], result[1][:n_distinct]


def number_terms(
    const int32_t[::1] term_ids, const int64_t[::1] unit_starts, const int64_t[::1] starts,
    Py_ssize_t n_shared,
):
    """Give each document its own range of terms, in order of appearance.

    Returns
    -------
    indptr, terms : ndarray
        The distinct terms of each unit, as CSR.
    term_starts : ndarray of shape (n_documents + 1,)
    shared : ndarray of shape (n_terms,)
        The entry of `term_ids` that each term stands for.
    """
    cdef int64_t[::1] indptr = np.zeros(unit_starts.shape[0], dtype=np.int64)
    cdef int64_t[::1] term_starts = np.zeros(starts.shape[0], dtype=np.int64)
    cdef int32_t[:, ::1] lists = np.empty((2, term_ids.shape[0]), dtype=np.int32)
    # For each shared term, its latest number and the latest unit that held it.
    cdef int32_t[:, ::1] latest = np.full((n_shared, 2), -1, dtype=np.int32)
    cdef Py_ssize_t document, unit, token, term, n_terms = 0, size = 0
    with nogil:
        for document in range(starts.shape[0] - 1):
            for unit in range(starts[document], starts[document + 1]):
                for token in range(unit_starts[unit], unit_starts[unit + 1]):
                    term = term_ids[token]
                    if term >= 0 and latest[term, 1] != unit:
                        if latest[term, 1] < starts[document]:
                            latest[term, 0], lists[1, n_terms] = n_terms, term
                            n_terms += 1
                        latest[term, 1], lists[0, size] = unit, latest[term, 0]
                        size += 1
                indptr[unit + 1] = size
            term_starts[document + 1] = n_terms
    terms, shared = np.asarray(lists)
    return np.asarray(indptr), terms[:size], np.asarray(term_starts), shared[:n_terms]


def sum_over_bags(const int64_t[::1] indptr, const int32_t[::1] terms, const float[::1] values):
    """``values[bag].sum()`` for each bag of terms."""
    result = np.zeros(indptr.shape[0] - 1)
    cdef double[::1] sums = result
    cdef Py_ssize_t bag, k
    with nogil:
        for bag in range(sums.shape[0]):
            for k in range(indptr[bag], indptr[bag + 1]):
                sums[bag] += values[terms[k]]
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


def match_cues(
    const int32_t[::1] word_ids, const int64_t[::1] unit_starts, const int32_t[::1] symbols,
    Py_ssize_t n_fillers, const int16_t[:, ::1] steps, const uint32_t[:, ::1] accepts,
):
    """The bits of the cues that each unit holds.

    `symbols` gives each word's column in `steps`, a trie of phrases whose root is state 0.
    Symbols 1 to `n_fillers` may precede a unit's opening words. `accepts` holds each state's bits
    for a phrase that opens a unit, is all the rest of it, comes early in it, comes in its opening
    stretch, or comes in its closing stretch.
    """
    result = np.zeros(unit_starts.shape[0] - 1, dtype=np.uint32)
    cdef uint32_t[::1] bits = result
    cdef Py_ssize_t unit, first, stop, token, end, state
    cdef bint opens
    with nogil:
        for unit in range(bits.shape[0]):
            first, stop, opens = unit_starts[unit], unit_starts[unit + 1], True
            for token in range(first, stop):
                state = 0
                for end in range(token, stop):
                    state = steps[state, symbols[word_ids[end]]]
                    if not state:
                        break
                    bits[unit] |= (
                        accepts[state, 0] * opens
                        | accepts[state, 1] * (opens and end == stop - 1)
                        | accepts[state, 2] * (token - first < EARLY_TOKENS)
                        | accepts[state, 3] * (token - first < OPENING_TOKENS)
                        | accepts[state, 4] * (stop - token <= CLOSING_TOKENS)
                    )
                opens = opens and 0 < symbols[word_ids[token]] <= n_fillers
    return result


def opener_scores(
    const int32_t[::1] word_ids, const int64_t[::1] unit_starts, const int32_t[::1] rows,
    const double[:, ::1] odds, const int64_t[::1] zones,
):
    """For each unit, the sum of ``odds[rows[word], zones[place]]`` over its first few words."""
    result = np.zeros(unit_starts.shape[0] - 1)
    cdef double[::1] scores = result
    cdef Py_ssize_t unit, place
    with nogil:
        for unit in range(scores.shape[0]):
            for place in range(min(zones.shape[0], unit_starts[unit + 1] - unit_starts[unit])):
                scores[unit] += odds[rows[word_ids[unit_starts[unit] + place]], zones[place]]
    return result


def unit_edges(str text, const int64_t[:, :] spans):
    """Each unit's first and last character (0 if it is empty), and the line ends before it."""
    result = np.zeros((3, spans.shape[0]), dtype=np.uint32)
    cdef uint32_t[:, ::1] edges = result
    cdef Py_ssize_t unit, i
    cdef Py_UCS4 character, previous
    for unit in range(spans.shape[0]):
        if 0 <= spans[unit, 0] < spans[unit, 1] <= len(text):
            edges[0, unit] = <Py_UCS4> text[spans[unit, 0]]
            edges[1, unit] = <Py_UCS4> text[spans[unit, 1] - 1]
        previous = 0
        for i in range(max(spans[unit - 1, 1], 0) if unit else 0, min(spans[unit, 0], len(text))):
            character = text[i]
            edges[2, unit] += character == "\r" or (character == "\n" and previous != "\r")
            previous = character
    return result
