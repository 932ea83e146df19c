"""Connection strengths between whole units, as products of vectors."""

import numpy as np

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

include "../../multiseg/text/prefetch.pxi"


cdef inline float sign_of(Py_ssize_t term, Py_ssize_t width) noexcept nogil:
    """Terms that share a column get unrelated signs, so that their products cancel on average."""
    cdef uint32_t mixed = <uint32_t> term * 0x9E3779B1U
    mixed = (mixed ^ mixed >> 15) * 0x85EBCA6BU
    return -1 if term >= width and mixed >> 31 else 1


def term_profiles(
    const int32_t[::1] rows, const int64_t[::1] pair_indptr, const int32_t[::1] partners,
    const uint8_t[::1] levels, const float[::1] similarity, Py_ssize_t width,
):
    """For a document's terms, vectors whose products are their connection strengths.

    Equation 2 with the document's whole vocabulary as the context is ``c = S @ S``. Summed over the
    weighted terms of two bags it is ``(A @ S) @ (B @ S)``, so a bag's profile is ``A @ S`` and no
    edge need be listed. This returns ``S``. A vocabulary larger than `width`, a power of two, is
    folded into that many columns, which makes the products unbiased estimates.

    `rows` gives each term's row in a lexicon's pairs, or -1, and `similarity` turns a pair's level
    into its entry of ``S``, which has 1 on its diagonal.
    """
    cdef Py_ssize_t size = rows.shape[0], a, b, k, n_found, mask = width - 1
    result = np.empty((size, width), dtype=np.float32)
    cdef float[:, ::1] profiles = result
    cdef float[::1] signs = np.empty(size, dtype=np.float32)
    # A row's term in the document, plus 1; and the pairs of one term that lie within it.
    cdef int32_t[::1] place = np.empty(pair_indptr.shape[0], dtype=np.int32)
    cdef int64_t[::1] found = np.empty(size + 1, dtype=np.int64)
    cdef float value
    with nogil:
        place[:] = 0
        for a in range(size):
            profiles[a, :] = 0
            profiles[a, a & mask] = signs[a] = sign_of(a, width)
            if rows[a] >= 0:
                place[rows[a]] = a + 1
                prefetch(&pair_indptr[rows[a]])
        for a in range(size):
            b = rows[a + 3] if a + 3 < size else -1
            if b >= 0:
                k = pair_indptr[b]
                while k < pair_indptr[b + 1]:
                    prefetch(&partners[k])
                    prefetch(&levels[k])
                    k += 16
            if rows[a] < 0:
                continue
            n_found = 0
            for k in range(pair_indptr[rows[a]], pair_indptr[rows[a] + 1]):
                found[n_found] = k
                n_found += place[partners[k]] > 0
            for k in range(n_found):
                b, value = place[partners[found[k]]] - 1, similarity[levels[found[k]]]
                profiles[a, b & mask] += value * signs[b]
                profiles[b, a & mask] += value * signs[a]
    return result
