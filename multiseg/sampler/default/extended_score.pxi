# The default model's score. `ExtendedModel` defines it; this file follows it from move to move.

cdef enum:
    N_RARITIES = 64  # columns of the table of gains
    CACHED_LENGTHS = 32
    MAX_CHANNELS = 4
    WORDLESS_COST = 1000  # no prior may pay for a segment that has no word

cdef enum Purpose:
    # Scoring a move leaves its changes in scratch counts, which must then be cleared.
    TO_SCORE, TO_CLEAR, TO_COMMIT

cdef struct Span:
    int32_t stop  # tells which of the spans that share a cache slot is in it
    int32_t n_types
    double score


cdef struct Channel:
    # Columns first:last of the vectors, and the constants of their Gaussian model.
    int first, last
    double spread, shrinkage, own_weight, own_shrinkage, topic_weight, volume_weight


cdef inline double squared_distance(const double* a, const double* b, int n) noexcept nogil:
    """`n` is a multiple of 4. Separate sums let the compiler use vector instructions."""
    cdef double sums[4]
    cdef int i, j
    sums[:] = [0, 0, 0, 0]
    for i in range(0, n, 4):
        for j in range(4):
            sums[j] += (a[i + j] - b[i + j]) * (a[i + j] - b[i + j])
    return sums[0] + sums[1] + sums[2] + sums[3]


@cython.final
cdef class ExtendedScore(Score):
    """A score for each segment alone, one for each topic, and one for each pair of neighbours."""

    cdef const int32_t[::1] term_starts, repeat_starts, link_starts, lead_starts
    cdef const int32_t[::1] has_peers  # by unit: whether another document is in its language
    cdef const int32_t[:, ::1] repeats  # earlier repeat, rarity
    cdef const int32_t[:, ::1] links  # earlier unit, later unit, term, rarity
    cdef const int32_t[:, ::1] leads  # term, rarity
    cdef const double[:, ::1] vector_sums
    cdef const double[::1] local_sums, return_prior
    cdef const double[::1] gains, repeat_cost, link_cost, cut_scores
    cdef const double[::1] count_prior, holder_prior, pair_gains, edge_gains
    cdef const double[::1] log_lengths, usual_lengths  # by number of terms; by unit
    cdef double repeat_weight, link_weight, lead_weight, sliver_cost, sprawl_cost
    cdef Channel channels[MAX_CHANNELS]
    cdef int n_channels, n_columns

    cdef Span* cache
    cdef PairCounts pairs
    cdef int32_t[::1] ranks, taken, given  # scratch
    # A row a topic: its vector sums, each channel's precision, its types, what its units score
    # while it is local, and its score.
    cdef double[:, ::1] topics
    cdef double[:, ::1] pending  # the same for the source and the target, after the move
    cdef const double[::1] origin

    def __init__(self, State state not None, model):
        self.state = state
        self.term_starts, self.has_peers = model.term_starts, model.has_peers
        self.repeat_starts, self.repeats = model.repeat_starts, model.repeats
        self.link_starts, self.links = model.link_starts, model.links
        self.lead_starts, self.leads = model.lead_starts, model.leads
        self.lead_weight = model.lead_weight
        self.vector_sums, self.gains = model.vector_sums, model.gains
        self.repeat_cost, self.link_cost = model.repeat_cost, model.link_cost
        self.cut_scores, self.return_prior = model.cut_scores, model.return_prior
        self.local_sums = model.local_sums
        self.count_prior, self.holder_prior = model.count_prior, model.holder_prior
        self.pair_gains, self.edge_gains = model.pair_gains, model.edge_gains
        self.repeat_weight, self.link_weight = model.repeat_weight, model.link_weight
        self.log_lengths, self.usual_lengths = model.log_lengths, model.usual_lengths
        self.sliver_cost, self.sprawl_cost = model.sliver_cost, model.sprawl_cost
        self.n_channels, self.n_columns = len(model.channels), self.vector_sums.shape[1]
        if self.n_channels > MAX_CHANNELS:
            raise ValueError(f"there can be at most {MAX_CHANNELS} kinds of vector")
        for index, channel in enumerate(model.channels):
            self.channels[index] = channel._asdict()

        self.cache = <Span*> calloc(<size_t> state.n_units * CACHED_LENGTHS, sizeof(Span))
        if self.cache == NULL:
            raise MemoryError()
        self.counts = TermCounts(model.n_counted)
        self.pairs = PairCounts(state.n_units + 3 * state.n_documents)
        self.ranks = int_array(self.repeats.shape[0] + 1)
        self.taken, self.given = int_array((2, model.n_counted + 1))
        self.topics = np.zeros((state.topic.shape[0], self.n_columns + self.n_channels + 3))
        self.pending = np.zeros((2, self.topics.shape[1]))
        self.origin = np.zeros(self.n_columns + 1)
        self.log_joint = self.load()

    def __dealloc__(self):
        free(self.cache)

    cdef double load(self) except? -1:
        cdef State state = self.state
        cdef int segment, topic, document, i, start, stop
        cdef double total = self.return_prior[state.n_returns]
        self.counts.reserve(state.n_topic_slots)
        for segment in range(state.n_segments):
            topic, start, stop = state.topic[segment], state.start[segment], state.stop[segment]
            for i in range(self.link_starts[start], self.link_starts[stop]):
                if self.links[i, 0] < start:
                    total += self.link_weight * self.gains[
                        self.counts.get(self.counts.row(topic), self.links[i, 2]) * N_RARITIES
                        + self.links[i, 3]
                    ]
                    self.counts.add(topic, self.links[i, 2], 1)
            total += self.add_lead(topic, start, 1, TO_SCORE)
            self.add_lead(topic, start, 1, TO_CLEAR)
            self.add_lead(topic, start, 1, TO_COMMIT)
            total += self.add_span(&self.topics[topic, 0], start, stop, 1)
            total += self.add_pair(state.neighbouring_topic(segment, False), topic, 1)
            if state.neighbour(segment, True) == NONE:
                total += self.add_pair(topic, NONE, 1)
        for topic in range(state.n_topic_slots):
            total += self.rescore(&self.topics[topic, 0], state.n_holders[topic])
        for document in range(state.n_documents):
            i = state.document_starts[document] + state.n_listed[document] - 1
            total += self.count_prior[i]
        return total

    cdef inline double pooled(self, Channel* channel, double norm, double precision) noexcept nogil:
        """The log evidence that vectors with this squared sum have a mean of their own."""
        return (
            channel.topic_weight * norm / (precision + channel.shrinkage)
            - channel.volume_weight * log(1 + precision / channel.shrinkage)
        )

    cdef Span span(self, int start, int stop) noexcept nogil:
        """A segment's score, less what a topic that held it alone would score."""
        cdef Span* span = &self.cache[<size_t> start * CACHED_LENGTHS + stop % CACHED_LENGTHS]
        if span.stop == stop:
            return span[0]
        cdef int first = self.repeat_starts[start], i, rank
        cdef int n_terms = self.term_starts[stop] - self.term_starts[start], n_types = n_terms
        cdef double repeated = -self.repeat_cost[n_terms]
        for i in range(first, self.repeat_starts[stop]):
            rank = (self.ranks[self.repeats[i, 0] + 1] + 1) * (self.repeats[i, 0] >= first)
            self.ranks[i + 1] = rank
            n_types -= rank > 0
            repeated += self.gains[rank * N_RARITIES + self.repeats[i, 1]]
        n_types *= self.has_peers[start]
        cdef double excess = self.log_lengths[n_terms] - self.usual_lengths[start]
        cdef double own = self.repeat_weight * repeated - excess * excess * (
            self.sprawl_cost if excess > 0 else self.sliver_cost
        )
        cdef double alone = -self.link_cost[n_types]
        cdef double size = stop - start, norm, share
        cdef Channel* channel
        for i in range(self.n_channels):
            channel = &self.channels[i]
            norm = squared_distance(
                &self.vector_sums[stop, channel.first], &self.vector_sums[start, channel.first],
                channel.last - channel.first,
            )
            share = 1 / (1 + channel.spread * size)
            own += channel.own_weight * norm / (size + channel.own_shrinkage)
            alone += self.pooled(channel, norm * share * share, size * share)
        span.stop, span.n_types = stop, n_types
        span.score = own - alone + self.cut_scores[start] - WORDLESS_COST * (n_terms == 0)
        return span[0]

    cdef double add_span(self, double* topic, int start, int stop, int sign) noexcept nogil:
        """Add a segment to a topic's row, or take it away. Returns the change in span scores."""
        if start == stop:
            return 0
        cdef Span span = self.span(start, stop)
        cdef double size = stop - start, share
        cdef const double* before
        cdef const double* after
        cdef int i, column
        for i in range(self.n_channels):
            before, after = &self.vector_sums[start, 0], &self.vector_sums[stop, 0]
            share = sign / (1 + self.channels[i].spread * size)
            for column in range(self.channels[i].first, self.channels[i].last):
                topic[column] += share * (after[column] - before[column])
            topic[self.n_columns + i] += share * size
        topic[self.n_columns + self.n_channels] += sign * span.n_types
        topic[self.n_columns + self.n_channels + 1] += sign * (
            self.local_sums[stop] - self.local_sums[start]
        )
        return sign * span.score

    cdef double rescore(self, double* topic, int n_holders) noexcept nogil:
        """Bring the score in a topic's row up to date, and return its change."""
        cdef int i, last = self.n_columns + self.n_channels + 2
        cdef double old = topic[last]
        cdef Channel* channel
        if n_holders == 0:
            memset(topic, 0, (last + 1) * sizeof(double))  # and rounding errors with it
            return -old
        topic[last] = self.holder_prior[n_holders] - self.link_cost[<int> topic[last - 2]]
        topic[last] += topic[last - 1] * (n_holders == 1)
        for i in range(self.n_channels):
            channel = &self.channels[i]
            topic[last] += self.pooled(
                channel,
                squared_distance(
                    topic + channel.first, &self.origin[0], channel.last - channel.first
                ),
                topic[self.n_columns + i],
            )
        return topic[last] - old

    cdef inline double add_pair(self, int first, int second, int sign) noexcept nogil:
        cdef int before = self.pairs.add(first, second, sign) - (sign > 0)
        if first == NONE or second == NONE:
            return sign * self.edge_gains[before]
        return sign * self.pair_gains[before]

    cdef double reorder(self, Piece* piece, int sign) noexcept nogil:
        """Count the pairs of neighbours that a piece makes and breaks; -1 takes that back."""
        if piece.grown != NONE and not piece.whole:
            return 0
        cdef int source = self.state.source, target = piece.target
        cdef int left = self.state.neighbouring_topic(piece.segment, False)
        cdef int right = self.state.neighbouring_topic(piece.segment, True)
        cdef double change = 0
        if piece.whole:
            change = self.add_pair(left, source, -sign)
            change += self.add_pair(source, right, -sign)
        else:
            if piece.start == self.state.start[piece.segment]:
                right = source
            else:
                left = source
            change = self.add_pair(left, right, -sign)
        if piece.bridged != NONE:
            return change
        if piece.grown != NONE:
            return change + self.add_pair(left, right, sign)
        change += self.add_pair(left, target, sign)
        return change + self.add_pair(target, right, sign)

    cdef inline double add_lead(
        self, int topic, int unit, int sign, Purpose purpose
    ) except? -INFINITY nogil:
        """Add a unit's first terms to those that open a topic's segments, or take them away."""
        cdef int32_t* pending = &self.taken[0] if topic == self.state.source else &self.given[0]
        cdef int i, term, count
        cdef double gain = 0
        for i in range(self.lead_starts[unit], self.lead_starts[unit + 1]):
            term = self.leads[i, 0]
            if purpose == TO_SCORE:
                pending[term] += sign
                count = self.counts.get(self.counts.row(topic), term) + pending[term] - (sign > 0)
                gain += self.gains[count * N_RARITIES + self.leads[i, 1]]
            elif purpose == TO_CLEAR:
                pending[term] = 0
            else:
                self.counts.add(topic, term, sign)
        return sign * self.lead_weight * gain

    cdef inline double reopen(self, Piece* piece, Purpose purpose) except? -INFINITY nogil:
        """Follow the first units of the segments that a piece leaves and enters."""
        cdef double change = 0
        if piece.start == self.state.start[piece.segment]:
            change += self.add_lead(self.state.source, piece.start, -1, purpose)
            if not piece.whole:
                change += self.add_lead(self.state.source, piece.stop, 1, purpose)
        if piece.bridged != NONE:
            return change + self.add_lead(piece.target, piece.stop, -1, purpose)
        if piece.grown != NONE:
            if self.state.start[piece.grown] < piece.start:
                return change
            change += self.add_lead(piece.target, piece.stop, -1, purpose)
        return change + self.add_lead(piece.target, piece.start, 1, purpose)

    cdef inline void mark_range(self, Piece* piece, int32_t* bounds) noexcept nogil:
        """A term leaves the source if it has no other occurrence in units bounds[0]:bounds[1].

        The same holds for entering the target, in bounds[2]:bounds[3]. Of a term's occurrences
        in the piece, only the one nearest to the rest of the segment passes the test.
        """
        cdef int start = self.state.start[piece.segment], stop = self.state.stop[piece.segment]
        if piece.start == start:
            bounds[0], bounds[1] = self.state.n_units, stop
        else:
            bounds[0], bounds[1] = start, 0
        if piece.grown == NONE:
            bounds[2], bounds[3] = piece.start, 0
        elif self.state.start[piece.grown] < piece.start:
            bounds[2], bounds[3] = self.state.start[piece.grown], 0
        else:
            bounds[2], bounds[3] = self.state.n_units, self.state.stop[piece.grown]

    cdef inline double link_change(self, Piece* piece) noexcept nogil:
        cdef const int32_t* source = self.counts.row(self.state.source)
        cdef const int32_t* target = self.counts.row(piece.target)
        cdef const int32_t* link
        cdef const double* gains = &self.gains[0]
        cdef int32_t bounds[4]
        cdef int i, leaves, enters
        cdef double change = 0
        self.mark_range(piece, bounds)
        # A count of 0 gains nothing, so multiplying by the test saves an unpredictable branch.
        for i in range(self.link_starts[piece.start], self.link_starts[piece.stop]):
            link = &self.links[i, 0]
            leaves = (link[0] < bounds[0]) & (link[1] >= bounds[1])
            enters = (link[0] < bounds[2]) & (link[1] >= bounds[3])
            if not self.needs_scratch():
                leaves *= self.counts.get(source, link[2]) - 1
                enters *= self.counts.get(target, link[2])
            else:
                self.taken[link[2]] += leaves
                self.given[link[2]] += enters
                leaves *= self.counts.get(source, link[2]) - self.taken[link[2]]
                enters *= self.counts.get(target, link[2]) + self.given[link[2]] - 1
            change += gains[enters * N_RARITIES + link[3]] - gains[leaves * N_RARITIES + link[3]]
        if piece.bridged != NONE:
            for i in range(self.link_starts[piece.stop], self.last_link(piece)):
                link = &self.links[i, 0]
                if bounds[2] <= link[0] < piece.stop:  # the joined segment has the term already
                    self.given[link[2]] -= 1
                    leaves = self.counts.get(target, link[2]) + self.given[link[2]]
                    change -= gains[leaves * N_RARITIES + link[3]]
        return self.link_weight * change

    cdef inline bint needs_scratch(self) noexcept nogil:
        """Whether the pending move can change a term's count more than once."""
        return self.state.n_pieces > 1 or self.state.pieces[0].bridged != NONE

    cdef inline int last_link(self, Piece* piece) noexcept nogil:
        cdef int stop = piece.stop if piece.bridged == NONE else self.state.stop[piece.bridged]
        return self.link_starts[stop]

    cdef double change(self) noexcept nogil:
        """All the pieces must have one target."""
        cdef int source = self.state.source, target = self.state.pieces[0].target
        cdef Holders after = self.state.holders_after()
        cdef double* source_row = &self.pending[0, 0]
        cdef double* target_row = &self.pending[1, 0]
        cdef int i, j, start, stop, place
        cdef double change = (
            self.return_prior[after.n_returns] - self.return_prior[self.state.n_returns]
        )
        cdef Piece* piece
        memcpy(source_row, &self.topics[source, 0], self.topics.shape[1] * sizeof(double))
        memcpy(target_row, &self.topics[target, 0], self.topics.shape[1] * sizeof(double))
        for i in range(self.state.n_pieces):
            piece = &self.state.pieces[i]
            start, stop = self.state.start[piece.segment], self.state.stop[piece.segment]
            change += self.add_span(source_row, start, stop, -1)
            change += self.add_span(source_row, start, piece.start, 1)
            change += self.add_span(source_row, piece.stop, stop, 1)
            start, stop = piece.start, piece.stop
            if piece.grown != NONE:
                start, stop = self.state.start[piece.grown], self.state.stop[piece.grown]
                change += self.add_span(target_row, start, stop, -1)
            if piece.bridged != NONE:
                stop = self.state.stop[piece.bridged]
                change += self.add_span(target_row, piece.stop, stop, -1)
            change += self.add_span(target_row, min(start, piece.start), max(stop, piece.stop), 1)
            change += self.link_change(piece) + self.reorder(piece, 1)
            change += self.reopen(piece, TO_SCORE)

            j = self.state.document_of[piece.start]
            place = self.state.document_starts[j] + self.state.n_listed[j] - 1
            change += self.count_prior[place + added_segments(piece)] - self.count_prior[place]
        for i in range(self.state.n_pieces):
            piece = &self.state.pieces[i]
            self.reorder(piece, -1)
            self.reopen(piece, TO_CLEAR)
            if self.needs_scratch():
                for j in range(self.link_starts[piece.start], self.last_link(piece)):
                    self.taken[self.links[j, 2]] = self.given[self.links[j, 2]] = 0
        change += self.rescore(source_row, after.source)
        return change + self.rescore(target_row, after.target)

    cdef int commit(self) except -1 nogil:
        cdef int source = self.state.source, target = self.state.pieces[0].target, i, j
        cdef int32_t bounds[4]
        cdef Piece* piece
        memcpy(&self.topics[source, 0], &self.pending[0, 0], self.topics.shape[1] * sizeof(double))
        memcpy(&self.topics[target, 0], &self.pending[1, 0], self.topics.shape[1] * sizeof(double))
        for i in range(self.state.n_pieces):
            piece = &self.state.pieces[i]
            self.reorder(piece, 1)
            self.reopen(piece, TO_COMMIT)
            self.mark_range(piece, bounds)
            for j in range(self.link_starts[piece.start], self.link_starts[piece.stop]):
                if self.links[j, 0] < bounds[0] and self.links[j, 1] >= bounds[1]:
                    self.counts.add(source, self.links[j, 2], -1)
                if self.links[j, 0] < bounds[2] and self.links[j, 1] >= bounds[3]:
                    self.counts.add(target, self.links[j, 2], 1)
            for j in range(self.link_starts[piece.stop], self.last_link(piece)):
                if bounds[2] <= self.links[j, 0] < piece.stop:
                    self.counts.add(target, self.links[j, 2], -1)
        return 0
