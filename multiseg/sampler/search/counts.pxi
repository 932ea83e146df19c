# Sparse counters: terms by topic, and pairs of topics.

cdef enum:
    PAGE_BITS = 5
    PAGE_SIZE = 32


cdef int32_t* grown_zeros(int32_t* old, size_t old_size, size_t size) except NULL nogil:
    cdef int32_t* block = <int32_t*> realloc(old, size * sizeof(int32_t))
    if block == NULL:
        with gil:
            raise MemoryError("no memory is left for the topics' word counts")
    memset(block + old_size, 0, (size - old_size) * sizeof(int32_t))
    return block


@cython.final
cdef class TermCounts:
    """A topic-by-term array that stores only the pages which have held a count.

    A dense array would not hold a thousand documents, and a hash table is slower to read.
    Page 0 stays zero and stands for every missing page, so that reading needs no branch.
    """

    cdef int32_t* directory  # a row a topic, of page numbers
    cdef int32_t* cells
    cdef size_t row_width, n_rows, n_pages, page_capacity
    cdef int32_t free_page  # head of a list that is linked through each page's first cell

    def __cinit__(self, size_t n_terms):
        self.row_width = (n_terms >> PAGE_BITS) + 1
        self.n_pages = self.page_capacity = 1
        self.cells = grown_zeros(NULL, 0, PAGE_SIZE)

    def __dealloc__(self):
        free(self.directory)
        free(self.cells)

    cdef int reserve(self, size_t n_rows) except -1 nogil:
        if n_rows > self.n_rows:
            n_rows += n_rows // 4 + 8
            self.directory = grown_zeros(
                self.directory, self.n_rows * self.row_width, n_rows * self.row_width
            )
            self.n_rows = n_rows
        return 0

    cdef inline const int32_t* row(self, int topic) noexcept nogil:
        return self.directory + topic * self.row_width

    cdef inline int32_t get(self, const int32_t* row, int32_t term) noexcept nogil:
        return self.cells[<size_t> row[term >> PAGE_BITS] * PAGE_SIZE + (term & (PAGE_SIZE - 1))]

    cdef int32_t new_page(self) except -1 nogil:
        cdef int32_t page = self.free_page
        if page:
            self.free_page = self.cells[<size_t> page * PAGE_SIZE]
            self.cells[<size_t> page * PAGE_SIZE] = 0
            return page
        if self.n_pages == self.page_capacity:
            self.cells = grown_zeros(
                self.cells, self.n_pages * PAGE_SIZE, 2 * self.n_pages * PAGE_SIZE
            )
            self.page_capacity *= 2
        self.n_pages += 1
        return <int32_t> self.n_pages - 1

    cdef inline int add(self, int topic, int32_t term, int32_t change) except -1 nogil:
        cdef int32_t* page = self.directory + topic * self.row_width + (term >> PAGE_BITS)
        if page[0] == 0:
            page[0] = self.new_page()
        self.cells[<size_t> page[0] * PAGE_SIZE + (term & (PAGE_SIZE - 1))] += change
        return 0

    cdef void release(self, int topic) noexcept nogil:
        """Take back the pages of a topic whose counts have all returned to zero."""
        cdef int32_t* row = self.directory + topic * self.row_width
        cdef size_t i
        for i in range(self.row_width):
            if row[i]:
                self.cells[<size_t> row[i] * PAGE_SIZE] = self.free_page
                self.free_page = row[i]
                row[i] = 0


@cython.final
cdef class PairCounts:
    """A hash table of counts by ordered pair, for at most `capacity` pairs at a time."""

    cdef uint64_t[::1] keys
    cdef int32_t[::1] counts  # 0 marks an empty slot
    cdef uint64_t mask

    def __init__(self, capacity):
        size = 2 ** int(2 * capacity).bit_length()
        self.keys = np.zeros(size, dtype=np.uint64)
        self.counts = int_array(size)
        self.mask = size - 1

    cdef inline uint64_t home(self, uint64_t key) noexcept nogil:
        return ((key * 0x9E3779B97F4A7C15ULL) >> 36) & self.mask

    cdef int32_t add(self, int32_t first, int32_t second, int32_t change) noexcept nogil:
        """Change a pair's count, and return the new count."""
        cdef uint64_t key = <uint64_t> <uint32_t> first << 32 | <uint32_t> second
        cdef uint64_t slot = self.home(key), later
        while self.counts[slot] and self.keys[slot] != key:
            slot = (slot + 1) & self.mask
        self.keys[slot] = key
        self.counts[slot] += change
        if self.counts[slot]:
            return self.counts[slot]
        # Close the hole, or the pairs that had probed past it would be lost.
        later = (slot + 1) & self.mask
        while self.counts[later]:
            if (later - self.home(self.keys[later])) & self.mask >= (later - slot) & self.mask:
                self.keys[slot] = self.keys[later]
                self.counts[slot] = self.counts[later]
                self.counts[later] = 0
                slot = later
            later = (later + 1) & self.mask
        return 0
