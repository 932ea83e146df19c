# Products of small vectors, written so that compilers use vector instructions. Through NumPy,
# each would take the GIL back, and BLAS would start threads of its own.

from libc.string cimport memcpy, memset

# Where the loader can choose between versions of a function, one is built for wider registers.
# It adds in the same order, so the results are the same.
cdef extern from *:
    """
    #if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 9
    #define cloned_void __attribute__((target_clones("avx2", "default"), unused)) void
    #else
    #define cloned_void void
    #endif
    """
    ctypedef void cloned_void

cdef enum:
    TILE = 32  # this many running sums fit in a processor's registers


cdef inline void clear(float* values, Py_ssize_t size) noexcept nogil:
    memset(values, 0, size * sizeof(float))


cdef inline void add_scaled(
    float* total, float scale, const float* vector, Py_ssize_t size
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(size):
        total[i] += scale * vector[i]


cdef inline float dot(const float* a, const float* b, Py_ssize_t size) noexcept nogil:
    cdef float lanes[8]
    cdef float total = 0
    cdef Py_ssize_t block, i
    clear(lanes, 8)
    for block in range(size // 8):
        for i in range(8):
            lanes[i] += a[8 * block + i] * b[8 * block + i]
    for i in range(size - size % 8, size):
        total += a[i] * b[i]
    for i in range(4):
        total += lanes[i] + lanes[i + 4]
    return total


cdef cloned_void add_product(
    float* total, const float* vector, const float* matrix, Py_ssize_t n_rows, Py_ssize_t n_columns
) noexcept nogil:
    """``total += vector @ matrix``."""
    cdef float sums[TILE]
    cdef Py_ssize_t row, i, first = 0
    while first + TILE <= n_columns:
        memcpy(sums, total + first, sizeof(sums))
        for row in range(n_rows):
            for i in range(TILE):
                sums[i] += vector[row] * matrix[row * n_columns + first + i]
        memcpy(total + first, sums, sizeof(sums))
        first += TILE
    if first < n_columns:
        for row in range(n_rows):
            add_scaled(
                total + first, vector[row], matrix + row * n_columns + first, n_columns - first
            )
