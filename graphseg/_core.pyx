"""Relevance intervals and connection strengths.

Python sizes the arrays and the kernels only compute. Sparse rows come as CSR: row ``i`` of
``(indptr, values)`` is ``values[indptr[i]:indptr[i + 1]]``.
"""

import numpy as np

from libc.math cimport ldexp, sqrt
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset
from scipy.linalg.cython_blas cimport dsyrk


def resolve_pronouns(
    const int32_t[::1] terms, const int32_t[::1] units, const uint8_t[::1] agreement,
    const double[::1] weights, Py_ssize_t n_terms, int reach, Py_ssize_t max_candidates,
):
    """Give each pronoun the most salient term before it that it agrees with.

    The arrays list nouns and pronouns in the order of the text; a pronoun has the term -1. Each
    adds its weight to its term's salience, which halves with every unit. A pronoun's candidates
    lie at most `reach` units back and share a bit of `agreement` with it; the nearest wins a tie.

    Returns
    -------
    ndarray of shape (n_mentions,)
        `terms`, with the pronouns that found an antecedent filled in.
    """
    result = np.array(terms)
    cdef int32_t[::1] resolved = result
    cdef double[::1] salience = np.zeros(n_terms)
    cdef int32_t[::1] last_unit = np.zeros(n_terms, dtype=np.int32)
    cdef Py_ssize_t mention, other
    cdef int32_t term, unit
    cdef double best, now
    with nogil:
        for mention in range(terms.shape[0]):
            unit = units[mention]
            if terms[mention] < 0:
                best = 0
                for other in range(mention - 1, max(mention - max_candidates, 0) - 1, -1):
                    if units[other] < unit - reach:
                        break
                    term = resolved[other]
                    if term >= 0 and agreement[other] & agreement[mention]:
                        now = ldexp(salience[term], last_unit[term] - unit)
                        if now > best:
                            best, resolved[mention] = now, term
            term = resolved[mention]
            if term >= 0:
                salience[term] = ldexp(salience[term], last_unit[term] - unit) + weights[mention]
                last_unit[term] = unit
    return result


cdef struct Evidence:
    # Each unit's terms, and the terms that its pronouns refer to.
    const int64_t* indptr
    const int32_t* terms
    const int64_t* referent_indptr
    const int32_t* referents
    # For each term, the latest of the terms grown so far that it is related to.
    int32_t* related_to


cdef inline bint is_relevant(const Evidence* evidence, int64_t unit, int32_t term) noexcept nogil:
    cdef int64_t i
    for i in range(evidence.indptr[unit], evidence.indptr[unit + 1]):
        if evidence.related_to[evidence.terms[i]] == term:
            return True
    for i in range(evidence.referent_indptr[unit], evidence.referent_indptr[unit + 1]):
        if evidence.referents[i] == term:
            return True
    return False


cdef inline const int32_t* first_of(const int32_t[::1] values) noexcept:
    return &values[0] if values.shape[0] else NULL


def grow_intervals(
    const int32_t[::1] seed_terms, const int32_t[::1] seed_units,
    const int64_t[::1] unit_indptr, const int32_t[::1] unit_terms,
    const int64_t[::1] referent_indptr, const int32_t[::1] referents,
    const int64_t[::1] pmi_indptr, const int32_t[::1] pmi_terms, const float[::1] pmi,
    double min_pmi, const uint8_t[::1] stop_before, int reach,
):
    """Grow each occurrence of a term over the adjacent units that are relevant to it.

    Seeds are sorted by term. A unit is relevant if it holds the term, a term whose PMI with it is
    at least `min_pmi`, or a pronoun that refers to it. Growth goes at most `reach` units each way,
    and never crosses the gap before a unit that `stop_before` marks.

    Returns
    -------
    ndarray of shape (2, n_seeds)
        The first unit of each seed's interval, and the unit after its last.
    """
    result = np.empty((2, seed_terms.shape[0]), dtype=np.int64)
    cdef int64_t[:, ::1] bounds = result
    cdef int32_t[::1] related_to = np.full(pmi_indptr.shape[0], -1, dtype=np.int32)
    cdef Evidence evidence = Evidence(
        &unit_indptr[0], first_of(unit_terms), &referent_indptr[0], first_of(referents),
        &related_to[0],
    )
    cdef int64_t n_units = unit_indptr.shape[0] - 1, seed, i, unit, start, stop
    cdef int32_t term = -1
    with nogil:
        for seed in range(seed_terms.shape[0]):
            if seed_terms[seed] != term:
                term = seed_terms[seed]
                related_to[term] = term
                for i in range(pmi_indptr[term], pmi_indptr[term + 1]):
                    if pmi[i] >= min_pmi:
                        related_to[pmi_terms[i]] = term
            unit = seed_units[seed]
            start, stop = unit, unit + 1
            while (
                start > max(unit - reach, 0) and not stop_before[start]
                and is_relevant(&evidence, start - 1, term)
            ):
                start -= 1
            while (
                stop < min(unit + 1 + reach, n_units) and not stop_before[stop]
                and is_relevant(&evidence, stop, term)
            ):
                stop += 1
            bounds[0, seed], bounds[1, seed] = start, stop
    return result


def fill_cohorts(
    const int32_t[::1] terms, const int64_t[::1] starts, const int64_t[::1] stops,
    const int64_t[::1] indptr,
):
    """List each unit's terms, in the order of their intervals, for as long as its row has room."""
    result = np.empty(indptr[indptr.shape[0] - 1], dtype=np.int32)
    cdef int32_t[::1] nodes = result
    cdef int64_t[::1] free = np.array(indptr)
    cdef int64_t interval, unit
    with nogil:
        for interval in range(terms.shape[0]):
            for unit in range(starts[interval], stops[interval]):
                if free[unit] < indptr[unit + 1]:
                    nodes[free[unit]] = terms[interval]
                    free[unit] += 1
    return result


cdef void sum_products(double* rows, int size, double* sums) noexcept nogil:
    """The lower triangle of ``rows @ rows.T``."""
    cdef double one = 1, zero = 0
    dsyrk("U", "T", &size, &size, &one, rows, &size, &zero, sums, &size)


cdef void sum_minima(const double* rows, int size, double* sums) noexcept nogil:
    """The lower triangle of ``np.minimum(rows[:, None], rows).sum(axis=2)``."""
    cdef Py_ssize_t a, b, x
    cdef double total
    for a in range(size):
        for b in range(a + 1):
            total = 0
            for x in range(size):
                total += min(rows[a * size + x], rows[b * size + x])
            sums[a * size + b] = total


def connection_strengths(
    const int64_t[::1] indptr, const int32_t[::1] terms,
    const int64_t[::1] similarity_indptr, const int32_t[::1] similar_terms,
    const double[::1] similarity, bint minimum, bint by_norms, double min_strength,
):
    """Equation 2 for every pair of nodes in successive cohorts, normalised and pruned.

    With ``S`` the symmetric similarities and 1 on its diagonal, ``A`` and ``B`` two cohorts and
    ``U = concatenate([A, B])``, the sums are ``S[A][:, U] @ S[U][:, B]``, or the same with minima
    for products. They are divided by ``len(U)``, or with `by_norms` by the geometric mean of the
    two terms' sums with themselves. `indptr` may be a slice, and no cohort repeats a term.

    Returns
    -------
    sources, targets, strengths : ndarray of shape (n_edges,)
        The positive edges of at least `min_strength`, by source. A node is an index into `terms`.
    """
    sizes = np.diff(indptr)
    capacity = int(sizes[1:] @ sizes[:len(sizes) - 1])
    cdef Py_ssize_t widest = 2 * sizes.max(initial=1)
    edges = np.empty(capacity, np.int64), np.empty(capacity, np.int64), np.empty(capacity)
    cdef int64_t[::1] sources = edges[0], targets = edges[1]
    cdef double[::1] strengths = edges[2]
    # A gap's context is the distinct terms of both cohorts, the earlier cohort first.
    cdef int32_t[::1] slot_of = np.full(similarity_indptr.shape[0], -1, dtype=np.int32)
    cdef int32_t[::1] context = np.empty(widest, dtype=np.int32)
    cdef int32_t[::1] slots = np.empty(widest, dtype=np.int32)
    cdef double[::1] weights = np.empty(widest), scales = np.empty(widest)
    cdef double[:, ::1] squares = np.empty((3, widest * widest))
    cdef double* block = &squares[0, 0]
    cdef double* scratch = &squares[1, 0]
    cdef double* sums = &squares[2, 0]
    cdef Py_ssize_t unit, i, a, b, n_before = 0, n_after, size, old_size = 0, n_edges = 0
    cdef int32_t term
    cdef double strength
    with nogil:
        for unit in range(indptr.shape[0] - 1):
            n_after = indptr[unit + 1] - indptr[unit]
            for a in range(n_before):
                context[a] = terms[indptr[unit - 1] + a]
                slot_of[context[a]] = a
                weights[a] = 1
            size = n_before
            for b in range(n_after):
                term = terms[indptr[unit] + b]
                if slot_of[term] >= 0:
                    # Equation 2 counts a term once for each cohort that holds it.
                    weights[slot_of[term]] = 2 if minimum else sqrt(2)
                else:
                    context[size], slot_of[term], weights[size] = term, size, 1
                    size += 1

            # The last gap's block holds the earlier cohort, so only new terms are looked up.
            memset(scratch, 0, size * size * sizeof(double))
            for a in range(n_before):
                for b in range(n_before):
                    scratch[a * size + b] = block[slots[a] * old_size + slots[b]]
            block, scratch = scratch, block
            for a in range(n_before, size):
                for i in range(similarity_indptr[context[a]], similarity_indptr[context[a] + 1]):
                    b = slot_of[similar_terms[i]]
                    if b >= 0:
                        block[a * size + b] = block[b * size + a] = similarity[i]
                block[a * size + a] = 1
            for b in range(n_after):
                slots[b] = slot_of[terms[indptr[unit] + b]]
            for a in range(size):
                slot_of[context[a]] = -1

            if n_before and n_after:
                for a in range(size):
                    for b in range(size):
                        scratch[a * size + b] = block[a * size + b] * weights[b]
                if minimum:
                    sum_minima(scratch, size, sums)
                else:
                    sum_products(scratch, size, sums)
                for a in range(size):
                    scales[a] = 1 / sqrt(sums[a * size + a] if by_norms else n_before + n_after)
                for a in range(n_before):
                    for i in range(n_after):
                        b = slots[i]
                        strength = sums[max(a, b) * size + min(a, b)] * scales[a] * scales[b]
                        # Rounding must not decide about an edge that sits on the threshold.
                        if strength > 0 and strength >= min_strength - 1e-12:
                            sources[n_edges] = indptr[unit - 1] + a
                            targets[n_edges] = indptr[unit] + i
                            strengths[n_edges] = strength
                            n_edges += 1
            n_before, old_size = n_after, size
    return tuple([array[:n_edges].copy() for array in edges])
