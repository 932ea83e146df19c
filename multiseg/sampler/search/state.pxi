# The segments and topics of a set of documents, and the move that is under consideration.

cdef struct Piece:
    # Units start:stop leave one end of `segment`, or all of it, for the topic `target`.
    int32_t segment, start, stop, target
    int32_t grown  # the neighbouring segment that has that topic already, or NONE
    int32_t bridged  # if both neighbours have it, the later one, which `grown` takes in; or NONE
    bint whole


cdef struct Holders:
    # After the pending move: the documents that hold its two topics, and the set's returns.
    int32_t source, target, n_returns


cdef inline int added_segments(const Piece* piece) noexcept nogil:
    return (piece.grown == NONE) - piece.whole - (piece.bridged != NONE)


@cython.final
cdef class State:
    """Contiguous segments, where a topic has one segment in a document unless it `may_return`.

    Every move takes pieces from one topic, `source`, at most one piece in each document.
    """

    cdef int n_documents, n_units, n_segments, n_shared
    cdef bint may_return
    cdef int n_returns  # segments beyond a topic's first in a document
    cdef int n_aligned  # topics that two or more documents hold
    cdef int n_topic_slots  # no topic has ever had a number this high
    cdef const int32_t[::1] document_starts
    cdef int32_t[::1] document_of, segment_at  # by unit
    cdef int32_t[::1] start, stop, topic, next_member, previous_member, place  # by segment
    cdef int32_t[::1] listed, n_listed  # each document's segments, from its first unit's index
    cdef int32_t[::1] first_member, n_holders, returns, is_shared, shared_place  # by topic
    cdef int32_t[::1] shared, free_segments, free_topics
    cdef int n_free_topics
    cdef int source, n_pieces
    cdef Piece* pieces

    def __init__(self, document_starts, labels, int n_shared, bint may_return):
        """`labels` number the topics from 0 without gaps; those below `n_shared` are shared."""
        self.document_starts = document_starts
        self.n_documents = len(document_starts) - 1
        self.n_units = len(labels)
        self.may_return = may_return
        cdef int size = self.n_units + 2
        (
            self.segment_at, self.start, self.stop, self.topic, self.next_member,
            self.previous_member, self.place, self.listed, self.n_listed, self.first_member,
            self.n_holders, self.returns, self.is_shared, self.shared_place, self.shared,
        ) = int_array((15, size))
        self.first_member[:] = NONE
        self.document_of = np.repeat(
            np.arange(self.n_documents, dtype=np.int32), np.diff(document_starts)
        )
        self.free_segments = np.arange(size, dtype=np.int32)
        self.free_topics = np.arange(size - 1, -1, -1, dtype=np.int32)
        self.n_free_topics = size
        self.pieces = <Piece*> calloc(self.n_documents, sizeof(Piece))
        if self.pieces == NULL:
            raise MemoryError()
        self.load(labels, n_shared)

    def __dealloc__(self):
        free(self.pieces)

    cdef int load(self, const int32_t[::1] labels, int n_shared) except -1:
        cdef int unit, label, first = 0
        for label in range(np.max(labels) + 1):
            self.open_topic(self.spare_topic(label < n_shared))
        for unit in range(1, self.n_units + 1):
            if (
                unit == self.n_units or labels[unit] != labels[first]
                or self.document_of[unit] != self.document_of[first]
            ):
                if labels[first] < 0 or (
                    not self.may_return and self.n_held(self.document_of[first], labels[first])
                ):
                    raise ValueError("a topic must be one run of units in each document")
                self.open_segment(first, unit, labels[first])
                first = unit
        return 0

    cdef inline int document(self, int segment) noexcept nogil:
        return self.document_of[self.start[segment]]

    cdef inline int length(self, int segment) noexcept nogil:
        return self.stop[segment] - self.start[segment]

    cdef inline int neighbour(self, int segment, bint after) noexcept nogil:
        cdef int document = self.document(segment)
        if after:
            if self.stop[segment] == self.document_starts[document + 1]:
                return NONE
            return self.segment_at[self.stop[segment]]
        if self.start[segment] == self.document_starts[document]:
            return NONE
        return self.segment_at[self.start[segment] - 1]

    cdef inline int neighbouring_topic(self, int segment, bint after) noexcept nogil:
        cdef int other = self.neighbour(segment, after)
        return NONE if other == NONE else self.topic[other]

    cdef int n_held(self, int document, int topic) noexcept nogil:
        """How many segments the topic has in the document."""
        cdef int i, n = 0, member = self.first_member[topic]
        cdef int first = self.document_starts[document], last = self.document_starts[document + 1]
        if self.n_holders[topic] > self.n_listed[document]:
            for i in range(first, first + self.n_listed[document]):
                n += self.topic[self.listed[i]] == topic
            return n
        while member != NONE:
            n += first <= self.start[member] < last
            member = self.next_member[member]
        return n

    cdef Holders holders_after(self) noexcept nogil:
        """All the pending pieces must have one target."""
        cdef int target = self.pieces[0].target, i, document
        cdef Holders after = Holders(
            self.n_holders[self.source], self.n_holders[target], self.n_returns
        )
        cdef Piece* piece
        for i in range(self.n_pieces):
            piece = &self.pieces[i]
            document = self.document_of[piece.start]
            if piece.whole:
                if self.returns[self.source] and self.n_held(document, self.source) > 1:
                    after.n_returns -= 1
                else:
                    after.source -= 1
            if piece.grown != NONE:
                after.n_returns -= piece.bridged != NONE
            elif self.may_return and self.n_held(document, target):
                after.n_returns += 1
            else:
                after.target += 1
        return after

    cdef inline int spare_topic(self, bint shared) noexcept nogil:
        """The number that the next new topic will have."""
        cdef int topic = self.free_topics[self.n_free_topics - 1]
        self.is_shared[topic] = shared
        return topic

    cdef inline void begin(self, int source) noexcept nogil:
        self.source = source
        self.n_pieces = 0

    cdef inline void give(self, int segment, int start, int stop, int target) noexcept nogil:
        cdef Piece* piece = &self.pieces[self.n_pieces]
        self.n_pieces += 1
        piece.segment, piece.start, piece.stop, piece.target = segment, start, stop, target
        piece.whole = stop - start == self.length(segment)
        piece.grown = piece.bridged = NONE
        if start == self.start[segment] and self.neighbouring_topic(segment, False) == target:
            piece.grown = self.neighbour(segment, False)
            if self.may_return and piece.whole and self.neighbouring_topic(segment, True) == target:
                piece.bridged = self.neighbour(segment, True)
        elif stop == self.stop[segment] and self.neighbouring_topic(segment, True) == target:
            piece.grown = self.neighbour(segment, True)

    cdef inline void give_whole(self, int segment, int target) noexcept nogil:
        self.give(segment, self.start[segment], self.stop[segment], target)

    cdef inline void give_end(self, int segment, int cut, bint after, int target) noexcept nogil:
        if after:
            self.give(segment, cut, self.stop[segment], target)
        else:
            self.give(segment, self.start[segment], cut, target)

    cdef void commit(self) noexcept nogil:
        cdef Piece piece
        cdef int i, unit
        for i in range(self.n_pieces):
            piece = self.pieces[i]
            if piece.whole:
                self.close_segment(piece.segment)
            elif piece.start == self.start[piece.segment]:
                self.start[piece.segment] = piece.stop
            else:
                self.stop[piece.segment] = piece.start
            if piece.bridged != NONE:
                piece.stop = self.stop[piece.bridged]
                self.close_segment(piece.bridged)
            if piece.grown == NONE:
                if self.n_holders[piece.target] == 0:
                    self.open_topic(piece.target)
                self.open_segment(piece.start, piece.stop, piece.target)
            else:
                self.start[piece.grown] = min(self.start[piece.grown], piece.start)
                self.stop[piece.grown] = max(self.stop[piece.grown], piece.stop)
                for unit in range(piece.start, piece.stop):
                    self.segment_at[unit] = piece.grown
        if self.n_holders[self.source] == 0:
            self.close_topic(self.source)

    cdef void open_topic(self, int topic) noexcept nogil:
        self.n_free_topics -= 1
        self.n_topic_slots = max(self.n_topic_slots, topic + 2)
        if self.is_shared[topic]:
            self.shared[self.n_shared] = topic
            self.shared_place[topic] = self.n_shared
            self.n_shared += 1

    cdef void close_topic(self, int topic) noexcept nogil:
        self.free_topics[self.n_free_topics] = topic
        self.n_free_topics += 1
        if self.is_shared[topic]:
            self.n_shared -= 1
            self.shared[self.shared_place[topic]] = self.shared[self.n_shared]
            self.shared_place[self.shared[self.n_shared]] = self.shared_place[topic]

    cdef void open_segment(self, int start, int stop, int topic) noexcept nogil:
        cdef int unit, segment = self.free_segments[self.n_segments]
        cdef int document = self.document_of[start]
        self.count_holder(document, topic, 1)
        self.n_segments += 1
        self.start[segment], self.stop[segment], self.topic[segment] = start, stop, topic
        for unit in range(start, stop):
            self.segment_at[unit] = segment
        self.place[segment] = self.document_starts[document] + self.n_listed[document]
        self.listed[self.place[segment]] = segment
        self.n_listed[document] += 1
        self.previous_member[segment] = NONE
        self.next_member[segment] = self.first_member[topic]
        if self.first_member[topic] != NONE:
            self.previous_member[self.first_member[topic]] = segment
        self.first_member[topic] = segment

    cdef void close_segment(self, int segment) noexcept nogil:
        cdef int document = self.document(segment), topic = self.topic[segment]
        cdef int before = self.previous_member[segment], after = self.next_member[segment]
        self.n_segments -= 1
        self.free_segments[self.n_segments] = segment
        self.n_listed[document] -= 1
        cdef int last = self.listed[self.document_starts[document] + self.n_listed[document]]
        self.listed[self.place[segment]] = last
        self.place[last] = self.place[segment]
        if before == NONE:
            self.first_member[topic] = after
        else:
            self.next_member[before] = after
        if after != NONE:
            self.previous_member[after] = before
        self.count_holder(document, topic, -1)

    cdef inline void count_holder(self, int document, int topic, int sign) noexcept nogil:
        """Count a segment in or out, while it is on no list."""
        if self.may_return and self.n_held(document, topic):
            self.returns[topic] += sign
            self.n_returns += sign
        else:
            self.n_aligned -= self.n_holders[topic] > 1
            self.n_holders[topic] += sign
            self.n_aligned += self.n_holders[topic] > 1
