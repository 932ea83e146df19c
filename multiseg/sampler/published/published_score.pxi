# Jeong and Titov's joint probability: equations 1 to 3, and the prior on the topic type.

@cython.final
cdef class PublishedScore(Score):
    """Changes in log P(x, z), from the tables in a `PublishedModel`.

    The counts are integers, so looking up each logarithm and log-gamma value is exact.
    """

    cdef const int32_t[::1] token_starts, tokens
    cdef const double[:, ::1] log_count, topic_mass, topic_size, type_count  # local, shared
    cdef const double[::1] shared_size, log_factorial
    cdef bint bag_order
    cdef int32_t[::1] n_tokens, n_sentences  # by topic
    cdef int32_t[::1] n_local  # sentences, by document
    cdef int n_shared_sentences
    cdef int32_t[::1] taken, given, is_scored  # scratch

    def __init__(self, State state not None, model):
        self.state = state
        self.token_starts, self.tokens = model.token_starts, model.tokens
        self.log_count, self.topic_mass = model.log_count, model.topic_mass
        self.topic_size, self.type_count = model.topic_size, model.type_count
        self.shared_size, self.log_factorial = model.shared_size, model.log_factorial
        self.bag_order = model.bag_order
        self.counts = TermCounts(model.n_terms)
        self.n_tokens, self.n_sentences = int_array((2, state.n_units + 2))
        self.n_local, self.is_scored = int_array((2, state.n_documents))
        self.taken, self.given = int_array((2, model.n_terms + 1))
        self.log_joint = model.constant + self.load()

    cdef double load(self) except? -1:
        cdef State state = self.state
        cdef int segment, topic, document, i, size
        cdef double total = 0
        self.counts.reserve(state.n_topic_slots)
        for segment in range(state.n_segments):
            topic = state.topic[segment]
            for i in range(
                self.token_starts[state.start[segment]], self.token_starts[state.stop[segment]]
            ):
                total += self.log_count[
                    state.is_shared[topic], self.counts.get(self.counts.row(topic), self.tokens[i])
                ]
                self.counts.add(topic, self.tokens[i], 1)
            self.tally(topic, state.start[segment], state.stop[segment], 1)
            total -= self.bag_order * self.log_factorial[state.length(segment)]
        for topic in range(state.n_topic_slots):
            total += self.topic_term(topic, 0, 0)
        for document in range(state.n_documents):
            size = state.document_starts[document + 1] - state.document_starts[document]
            total += self.type_term(document, 0) + self.bag_order * (
                self.log_factorial[size] - self.log_factorial[state.n_listed[document]]
            )
        return total + self.shared_size[self.n_shared_sentences]

    cdef inline double topic_term(self, int topic, int tokens, int sentences) noexcept nogil:
        cdef int kind = self.state.is_shared[topic]
        return (
            self.topic_mass[kind, self.n_tokens[topic] + tokens]
            + self.topic_size[kind, self.n_sentences[topic] + sentences]
        )

    cdef inline double type_term(self, int document, int more_local) noexcept nogil:
        cdef int n_local = self.n_local[document] + more_local
        cdef int size = (
            self.state.document_starts[document + 1] - self.state.document_starts[document]
        )
        return self.type_count[0, n_local] + self.type_count[1, size - n_local]

    cdef inline double order_change(self, Piece* piece) noexcept nogil:
        """The change in the chance of a bag of topics and then of one contiguous order."""
        cdef int moved = piece.stop - piece.start, length = self.state.length(piece.segment)
        cdef int beside = 0 if piece.grown == NONE else self.state.length(piece.grown)
        cdef int n = self.state.n_listed[self.state.document_of[piece.start]]
        return (
            self.log_factorial[length] - self.log_factorial[length - moved]
            + self.log_factorial[beside] - self.log_factorial[beside + moved]
            + self.log_factorial[n] - self.log_factorial[n + (beside == 0) - piece.whole]
        )

    cdef inline double word_change(self, Piece* piece) noexcept nogil:
        """Equation 2's product over words, for the moved words alone."""
        cdef int source = self.state.source, i, term
        cdef const int32_t* source_row = self.counts.row(source)
        cdef const int32_t* target_row = self.counts.row(piece.target)
        cdef const double* source_log = &self.log_count[self.state.is_shared[source], 0]
        cdef const double* target_log = &self.log_count[self.state.is_shared[piece.target], 0]
        cdef int32_t* taken = &self.taken[0]
        cdef int32_t* given = &self.given[0]
        cdef double change = 0
        for i in range(self.token_starts[piece.start], self.token_starts[piece.stop]):
            term = self.tokens[i]
            taken[term] += 1
            change += (
                target_log[self.counts.get(target_row, term) + given[term]]
                - source_log[self.counts.get(source_row, term) - taken[term]]
            )
            given[term] += 1
        return change

    cdef inline void clear(self, int32_t* scratch, Piece* piece) noexcept nogil:
        cdef int i
        for i in range(self.token_starts[piece.start], self.token_starts[piece.stop]):
            scratch[self.tokens[i]] = 0

    cdef double change(self) noexcept nogil:
        cdef int source = self.state.source, n_pieces = self.state.n_pieces
        cdef Piece* pieces = self.state.pieces
        cdef int i, j, target, tokens, sentences, more_local, document
        cdef int all_tokens = 0, all_sentences = 0, all_local = 0
        cdef double change = 0
        for i in range(n_pieces):
            if self.is_scored[i]:
                continue
            # The pieces that go to one topic are scored together, since their words add up.
            target, tokens, sentences = pieces[i].target, 0, 0
            for j in range(i, n_pieces):
                if pieces[j].target != target:
                    continue
                self.is_scored[j] = True
                tokens += self.token_starts[pieces[j].stop] - self.token_starts[pieces[j].start]
                sentences += pieces[j].stop - pieces[j].start
                change += self.word_change(&pieces[j])
                more_local = (pieces[j].stop - pieces[j].start) * (
                    self.state.is_shared[source] - self.state.is_shared[target]
                )
                if more_local:
                    document = self.state.document_of[pieces[j].start]
                    change += self.type_term(document, more_local) - self.type_term(document, 0)
                    all_local += more_local
                if self.bag_order:
                    change += self.order_change(&pieces[j])
            for j in range(i, n_pieces):
                if pieces[j].target == target:
                    self.clear(&self.given[0], &pieces[j])
            change += self.topic_term(target, tokens, sentences) - self.topic_term(target, 0, 0)
            all_tokens += tokens
            all_sentences += sentences
        for i in range(n_pieces):
            self.clear(&self.taken[0], &pieces[i])
            self.is_scored[i] = False
        return (
            change
            + self.topic_term(source, -all_tokens, -all_sentences) - self.topic_term(source, 0, 0)
            + self.shared_size[self.n_shared_sentences - all_local]
            - self.shared_size[self.n_shared_sentences]
        )

    cdef void tally(self, int topic, int start, int stop, int sign) noexcept nogil:
        self.n_tokens[topic] += sign * (self.token_starts[stop] - self.token_starts[start])
        self.n_sentences[topic] += sign * (stop - start)
        if self.state.is_shared[topic]:
            self.n_shared_sentences += sign * (stop - start)
        else:
            self.n_local[self.state.document_of[start]] += sign * (stop - start)

    cdef int commit(self) except -1 nogil:
        cdef Piece piece
        cdef int i, j
        for i in range(self.state.n_pieces):
            piece = self.state.pieces[i]
            for j in range(self.token_starts[piece.start], self.token_starts[piece.stop]):
                self.counts.add(self.state.source, self.tokens[j], -1)
                self.counts.add(piece.target, self.tokens[j], 1)
            self.tally(self.state.source, piece.start, piece.stop, -1)
            self.tally(piece.target, piece.start, piece.stop, 1)
        return 0
