"""Split words into the pieces of a unigram model, and add up their vectors."""

import numpy as np

from libc.math cimport INFINITY
from libc.stdint cimport int8_t, int32_t, int64_t, uint32_t, uint64_t
from libc.string cimport memset

include "../text/prefetch.pxi"

cdef enum:
    ID_BITS = 20
    LONGEST_PIECE = 16
    LONGEST_WORD = 64
    WORD_START = 0x2581
    LINE_END = 10
    AHEAD = 8  # how many words or rows ahead an entry is fetched

# The log chance of passing over the mark that starts a word, and over a letter with no piece.
cdef float SKIP_START = -4, SKIP_LETTER = -30


cdef inline uint64_t extended(uint64_t key, uint32_t code) noexcept nogil:
    return ((key ^ key >> 29) + code) * 0x9E3779B97F4A7C15ULL


cdef inline void expect(const uint64_t[::1] table, uint64_t key) noexcept nogil:
    prefetch(&table[key >> 40 & (table.shape[0] - 1)])


cdef inline int32_t find(const uint64_t[::1] table, uint64_t key) noexcept nogil:
    cdef uint64_t mask = table.shape[0] - 1, slot = key >> 40 & mask
    while table[slot]:
        if (table[slot] ^ key) >> ID_BITS == 0:
            return <int32_t> (table[slot] & ((1 << ID_BITS) - 1))
        slot = (slot + 1) & mask
    return -1


def piece_table(pieces):
    """An open-addressed hash table. An entry is a piece's hash, with its number in the low bits."""
    result = np.zeros(2 << len(pieces).bit_length(), dtype=np.uint64)
    cdef uint64_t[::1] table = result
    cdef uint64_t key, slot, number, mask = table.shape[0] - 1
    for number, piece in enumerate(pieces):
        key = 0
        for character in piece:
            key = extended(key, ord(character))
        slot = key >> 40 & mask
        while table[slot]:
            slot = (slot + 1) & mask
        table[slot] = key >> ID_BITS << ID_BITS | number
    return result


def split_words(
    const uint32_t[::1] codes, Py_ssize_t n_words, const uint64_t[::1] table,
    const float[::1] scores,
):
    """The likeliest pieces of each word, last first, as CSR. A line feed ends each word.

    A word that is itself a piece is taken whole. Only its first 63 letters count.
    """
    result = np.empty(n_words + 1, dtype=np.int64), np.empty(codes.shape[0], dtype=np.int32)
    cdef int64_t[::1] indptr = result[0]
    cdef int32_t[::1] pieces = result[1]
    cdef uint32_t letters[LONGEST_WORD]
    cdef float best[LONGEST_WORD + 1]
    cdef int32_t last_piece[LONGEST_WORD + 1]
    cdef int32_t last_start[LONGEST_WORD + 1]
    cdef Py_ssize_t word, place = 0, ahead = 0, size = 0, length, i, j
    cdef int32_t piece
    cdef uint64_t key
    cdef float skipped
    with nogil:
        letters[0], indptr[0] = WORD_START, 0
        for word in range(-AHEAD, n_words):
            if word + AHEAD < n_words:
                key = extended(0, WORD_START)
                while codes[ahead] != LINE_END:
                    key = extended(key, codes[ahead])
                    ahead += 1
                ahead += 1
                expect(table, key)
            if word < 0:
                continue
            length, key = 1, extended(0, WORD_START)
            while codes[place] != LINE_END:
                if length < LONGEST_WORD:
                    letters[length], key = codes[place], extended(key, codes[place])
                    length += 1
                place += 1
            place += 1
            last_piece[length], last_start[length] = find(table, key), 0
            if last_piece[length] < 0:
                for i in range(length + 1):
                    best[i], key = -INFINITY if i else 0, 0
                    for j in range(i, min(i + LONGEST_PIECE, length)):
                        key = extended(key, letters[j])
                        expect(table, key)
                for i in range(length):
                    skipped = best[i] + (SKIP_LETTER if i else SKIP_START)
                    if skipped > best[i + 1]:
                        best[i + 1], last_piece[i + 1], last_start[i + 1] = skipped, -1, i
                    key = 0
                    for j in range(i + 1, min(i + LONGEST_PIECE, length) + 1):
                        key = extended(key, letters[j - 1])
                        piece = find(table, key)
                        if piece >= 0 and best[i] + scores[piece] > best[j]:
                            best[j], last_piece[j] = best[i] + scores[piece], piece
                            last_start[j] = i
            while length:
                if last_piece[length] >= 0:
                    pieces[size] = last_piece[length]
                    size += 1
                length = last_start[length]
            indptr[word + 1] = size
    return result[0], result[1][:size]


ctypedef fused Entry:
    int8_t
    float


def sum_rows(
    const int64_t[::1] indptr, const int32_t[::1] rows, const float[::1] weights,
    const Entry[:, ::1] vectors,
):
    """``weights[bag] @ vectors[bag]`` for each bag of rows."""
    result = np.empty((indptr.shape[0] - 1, vectors.shape[1]), dtype=np.float32)
    cdef float[:, ::1] sums = result
    cdef Py_ssize_t bag, k, d, width = vectors.shape[1]
    cdef float weight
    cdef float* total
    cdef const Entry* vector
    if width == 0:  # an empty row has no address
        return result
    with nogil:
        for bag in range(sums.shape[0]):
            total = &sums[bag, 0]
            memset(total, 0, width * sizeof(float))
            for k in range(indptr[bag], indptr[bag + 1]):
                if k + AHEAD < rows.shape[0]:
                    prefetch(&weights[rows[k + AHEAD]])
                    prefetch(&vectors[rows[k + AHEAD], 0])
                    prefetch(&vectors[rows[k + AHEAD], width - 1])
                weight, vector = weights[rows[k]], &vectors[rows[k], 0]
                for d in range(width):
                    total[d] += weight * vector[d]
    return result
