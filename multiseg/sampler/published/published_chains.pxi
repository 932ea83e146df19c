# The two chains for the published model: Figure 3 as printed, and true Metropolis-Hastings.

@cython.final
cdef class PrintedChain(Chain):
    """The algorithm of Figure 3, with the proposal ratios of equation 5."""

    cdef Score make_score(self, model):
        return PublishedScore(self.state, model)

    cdef int iterate(self) except -1 nogil:
        cdef int first, second, document
        if self.focus == NONE:
            first = self.state.topic[self.state.segment_at[self.below(self.state.n_units)]]
            second = self.state.topic[self.state.segment_at[self.below(self.state.n_units)]]
            if self.state.is_shared[first]:
                if first == second:
                    self.decide(GLOBAL_SPLIT, self.global_split(first))
                else:
                    self.decide(GLOBAL_MERGE, self.global_merge(first))
        for document in range(self.first_document, self.last_document + 1):
            first, second = self.any_segment(document), self.any_segment(document)
            if first == second:
                if self.below(2):
                    self.decide(INCREASE, self.increase(first))
                else:
                    self.decide(LOCAL_SPLIT, self.local_split(first))
            elif self.state.stop[first] == self.state.start[second]:
                self.merge(first, True)
            elif self.state.start[first] == self.state.stop[second]:
                self.merge(first, False)
            self.decide(SHIFT, self.shift(self.any_segment(document)))
            if self.focus != NONE:
                first = self.any_segment(document)
                self.decide(RELABEL, self.relabel(first, self.any_shared_topic()))
        return 0

    cdef double global_split(self, int topic) noexcept nogil:
        cdef int member = self.state.first_member[topic], size = 0
        cdef int target = self.state.spare_topic(True)
        if self.state.n_shared >= self.max_topics:
            return NO_MOVE
        self.state.begin(topic)
        while member != NONE:
            size += self.state.length(member)
            if self.state.length(member) > 1:
                self.state.give_end(member, self.any_cut(member), True, target)
            member = self.state.next_member[member]
        return (size - 2) * M_LN2 if self.state.n_pieces else NO_MOVE

    cdef double global_merge(self, int topic) noexcept nogil:
        cdef int member = self.state.first_member[topic], size = 0, other
        cdef bint after = self.below(2)
        self.state.begin(topic)
        while member != NONE:
            other = self.state.neighbour(member, after)
            if other == NONE:
                other = self.state.neighbour(member, not after)
            if other == NONE:
                return NO_MOVE
            self.state.give_whole(member, self.state.topic[other])
            size += self.state.length(member) + self.state.length(other)
            member = self.state.next_member[member]
        return -(size - 2) * M_LN2

    cdef double local_split(self, int segment) noexcept nogil:
        if self.split(segment, self.state.spare_topic(False)) == NO_MOVE:
            return NO_MOVE
        return (self.state.length(segment) - 2) * M_LN2

    cdef double increase(self, int segment) noexcept nogil:
        return NO_MOVE if self.split(segment, self.any_shared_topic()) == NO_MOVE else 0

    cdef int merge(self, int segment, bint after) except -1 nogil:
        cdef int topic = self.state.topic[segment], other = self.state.neighbour(segment, after)
        self.join(segment, after)
        if self.state.is_shared[topic]:
            return self.decide(DECREASE, 0)
        return self.decide(
            LOCAL_MERGE, -(self.state.length(segment) + self.state.length(other) - 2) * M_LN2
        )


@cython.final
cdef class HastingsChain(Chain):
    """Moves that each have an exact reverse, so that the chain samples the posterior."""

    cdef Score make_score(self, model):
        return PublishedScore(self.state, model)

    cdef int iterate(self) except -1 nogil:
        cdef int kind, document
        if self.focus == NONE:
            kind = GLOBAL_SPLIT + self.below(2)
            self.decide(kind, self.propose(kind, NONE))
        for document in range(self.first_document, self.last_document + 1):
            kind = LOCAL_SPLIT + self.below(5)
            self.decide(kind, self.propose(kind, document))
            self.decide(SHIFT, self.propose(SHIFT, document))
        return 0

    def step(self, int kind, int document, double log_bias=0):
        """Try one move. A `log_bias` falsifies its ratio, to show that a check would notice."""
        if not (0 <= kind < N_MOVES and 0 <= document < self.state.n_documents):
            raise ValueError(f"there is no move {kind} in document {document}")
        self.decide(kind, self.propose(kind, document) + log_bias)

    cdef double propose(self, int kind, int document) noexcept nogil:
        """Set up a move, and return the log of its reverse's probability over its own."""
        if kind == GLOBAL_SPLIT:
            return self.global_split()
        if kind == GLOBAL_MERGE:
            return self.global_merge()
        cdef int segment = self.any_segment(document)
        cdef int topic = self.state.topic[segment], n_shared = self.state.n_shared
        if kind == SHIFT:
            return self.shift(segment)
        if kind == RELABEL:
            return self.any_relabel(segment)
        if kind == LOCAL_SPLIT:
            return self.split(segment, self.state.spare_topic(False))
        if kind == INCREASE:
            return self.split(segment, self.any_shared_topic()) + self.logs[n_shared]
        if kind == LOCAL_MERGE:
            return NO_MOVE if self.state.is_shared[topic] else self.join(segment, self.below(2))
        # Increase could not bring back a topic that has lost its last segment.
        if self.state.n_holders[topic] < 2:
            return NO_MOVE
        return self.join(segment, self.below(2)) - self.logs[n_shared]

    cdef double any_relabel(self, int segment) noexcept nogil:
        """Give a segment an existing shared topic, a new local one or a new shared one."""
        cdef int topic = self.state.topic[segment], n = self.state.n_shared
        cdef int choice = self.below(n + 2), opened = choice == n + 1
        cdef int closed = self.state.is_shared[topic] and self.state.n_holders[topic] == 1
        if opened and (self.focus != NONE or n + 1 - closed > self.max_topics):
            return NO_MOVE
        topic = self.state.shared[choice] if choice < n else self.state.spare_topic(opened)
        return self.relabel(segment, topic) + self.logs[n + 2] - self.logs[n + 2 + opened - closed]

    cdef double global_split(self) noexcept nogil:
        """Cut each segment of a topic anywhere, its ends included; the tails form a new topic."""
        cdef int topic = self.any_shared_topic(), n_kept = 0, kept
        if topic == NONE or self.state.n_shared >= self.max_topics or self.state.returns[topic]:
            return NO_MOVE
        cdef int member = self.state.first_member[topic], target = self.state.spare_topic(True)
        cdef double log_ratio = -self.logs[self.state.n_shared + 1]
        self.state.begin(topic)
        while member != NONE:
            kept = self.below(self.state.length(member) + 1)
            if kept < self.state.length(member):
                self.state.give_end(member, self.state.start[member] + kept, True, target)
            n_kept += kept
            log_ratio += self.logs[self.state.length(member) + 1]
            member = self.state.next_member[member]
        return log_ratio if n_kept and self.state.n_pieces else NO_MOVE

    cdef double global_merge(self) noexcept nogil:
        """Join two topics, where the second follows the first in each document that has both."""
        cdef int n = self.state.n_shared
        if n < 2:
            return NO_MOVE
        cdef int place = self.below(n)
        cdef int target = self.state.shared[place]
        cdef int topic = self.state.shared[(place + 1 + self.below(n - 1)) % n]
        if not self.absorb(topic, target):
            return NO_MOVE
        cdef double log_ratio = self.logs[n]
        cdef int i, beside, member = self.state.first_member[target]
        while member != NONE:
            log_ratio -= self.logs[self.state.length(member) + 1]
            member = self.state.next_member[member]
        cdef Piece piece
        for i in range(self.state.n_pieces):
            piece = self.state.pieces[i]
            if piece.grown != NONE and self.state.start[piece.grown] > piece.start:
                return NO_MOVE
            beside = 0 if piece.grown == NONE else self.state.length(piece.grown)
            log_ratio += self.logs[beside + 1] - self.logs[beside + piece.stop - piece.start + 1]
        return log_ratio
