# The default search: the same moves, aimed by the text instead of drawn blindly.

cdef enum:
    MOST_DRAWS = 32
    TERMS_PER_TRY = 200  # long segments have more places to cut, so they get more tries
    LONG_DOCUMENT = 2500  # units; beyond this, random choices would miss the processor's cache


@cython.final
cdef class GuidedChain(Chain):
    """An annealed search on the extended model. An iteration is one sweep over the segments.

    Here a topic is shared by the fact that two documents hold it. The acceptance ratios leave
    out the chance of the guided choice of a topic, so the chain is a search, not an exact sampler.
    """

    cdef const int32_t[::1] n_terms, link_starts, occurrence_starts, occurrences
    cdef const int32_t[:, ::1] links
    cdef const double[::1] prices  # of a cut, by document
    cdef const double[::1] cut_scores
    cdef double discount, surplus
    cdef double leniency, leniency_step  # it counts as 1 while above that, and stops at 0

    cdef Score make_score(self, model):
        self.n_terms, self.prices = model.n_terms, model.prices
        self.cut_scores = model.cut_scores
        self.link_starts, self.links = model.link_starts, model.links
        self.occurrence_starts, self.occurrences = model.occurrence_starts, model.occurrences
        return ExtendedScore(self.state, model)

    def draft(self, double discount, double surplus, double n_sweeps, double n_fading):
        """Favour cuts for some sweeps, and then less and less.

        Cuts cost the share `discount` less, and the share `surplus` more segments are wanted.
        Because the favour fades, the topics that are most alike are the first to merge.
        """
        self.discount, self.surplus = discount, surplus
        self.leniency_step = 1 / n_fading
        self.leniency = 1 + n_sweeps * self.leniency_step

    cdef double pull(self) noexcept nogil:
        cdef double leniency = min(self.leniency, 1), price = 0
        cdef Piece* piece
        cdef int i
        if leniency > 0:
            for i in range(self.state.n_pieces):
                piece = &self.state.pieces[i]
                price += added_segments(piece) * self.prices[self.state.document_of[piece.start]]
        return leniency * self.discount * price + self.count_pull(
            self.wanted_segments * (1 + leniency * self.surplus)
        )

    cdef int iterate(self) except -1 nogil:
        cdef int document, n_more, n_tries, unit, stop, _
        self.leniency = max(self.leniency - self.leniency_step, 0)
        for document in range(self.first_document, self.last_document + 1):
            n_more = max(self.n_terms[document] // TERMS_PER_TRY, 1)
            unit = self.state.document_starts[document]
            stop = self.state.document_starts[document + 1]
            if stop - unit <= LONG_DOCUMENT:
                for _ in range(self.state.n_listed[document] + n_more):
                    self.try_each_move(document, NONE)
                continue
            n_tries = <int> (1.5 + <double> n_more / self.state.n_listed[document])
            while unit < stop:
                for _ in range(n_tries):
                    self.try_each_move(document, unit)
                unit = self.state.stop[self.state.segment_at[unit]]
        return 0

    cdef inline int segment_to_try(self, int document, int unit) noexcept nogil:
        return self.any_segment(document) if unit == NONE else self.state.segment_at[unit]

    cdef int try_each_move(self, int document, int unit) except -1 nogil:
        """Each on the segment that holds the unit by then, or on any of the document's."""
        self.decide(SHIFT, self.shift(self.segment_to_try(document, unit)))
        self.decide(SHIFT, self.aimed_shift(self.segment_to_try(document, unit)))
        self.try_split(self.segment_to_try(document, unit))
        self.try_merge(self.segment_to_try(document, unit))
        self.try_relabel(self.segment_to_try(document, unit))
        if self.focus == NONE:
            self.try_whole_topic(self.segment_to_try(document, unit))
        return 0

    cdef int attempt(self, int kind, double log_ratio) except -1 nogil:
        """Decide on a move, unless it would open a shared topic beyond the cap."""
        if log_ratio == NO_MOVE:
            return 0
        cdef Holders after
        cdef int n_aligned = self.state.n_aligned, target = self.state.pieces[0].target
        if n_aligned + 2 > self.max_topics:
            after = self.state.holders_after()
            n_aligned += (after.source > 1) - (self.state.n_holders[self.state.source] > 1)
            n_aligned += (after.target > 1) - (self.state.n_holders[target] > 1)
            if n_aligned > max(self.max_topics, self.state.n_aligned):
                return 0
        return self.decide(kind, log_ratio)

    cdef int likely_cut(self, int first, int last) noexcept nogil:
        """The best-scored of some units in first:last. How many are drawn is itself random."""
        cdef int best = first + self.below(last - first), other, _
        for _ in range(self.below(min(last - first, MOST_DRAWS))):
            other = first + self.below(last - first)
            if self.cut_scores[other] > self.cut_scores[best]:
                best = other
        return best

    cdef double aimed_shift(self, int segment) noexcept nogil:
        """Move a segment's end to a likely cut nearby."""
        cdef int other = self.state.neighbour(segment, True)
        if other == NONE:
            return NO_MOVE
        cdef int border = self.state.stop[segment], reach = 2 << self.below(4)
        cdef int cut = self.likely_cut(
            max(border - reach, self.state.start[segment] + 1),
            min(border + reach + 1, self.state.stop[other]),
        )
        if cut == border:
            return NO_MOVE
        if cut > border:
            segment, other = other, segment
        self.state.begin(self.state.topic[segment])
        self.state.give_end(segment, cut, cut < border, self.state.topic[other])
        return 0

    cdef int follow_word(self, int start, int stop) noexcept nogil:
        """A unit elsewhere that shares a word with these units, by choice a rare word."""
        cdef int first = self.link_starts[start], n_links = self.link_starts[stop] - first
        if n_links == 0:
            return NONE
        cdef int term = self.links[first + self.below(n_links), 2]
        cdef int other = self.links[first + self.below(n_links), 2]
        if self.n_occurrences(other) < self.n_occurrences(term):
            term = other
        cdef int _, unit = NONE
        for _ in range(3):
            other = self.occurrence_starts[term] + self.below(self.n_occurrences(term))
            unit = self.occurrences[other]
            if self.state.document_of[unit] != self.state.document_of[start]:
                break
        return unit

    cdef inline int n_occurrences(self, int term) noexcept nogil:
        return self.occurrence_starts[term + 1] - self.occurrence_starts[term]

    cdef int follow_order(self, int segment, bint after) noexcept nogil:
        """The topic that another document has on this segment's side of its neighbour."""
        cdef int other = self.state.neighbour(segment, not after), unit
        if other != NONE:
            unit = self.follow_word(self.state.start[other], self.state.stop[other])
            if unit == NONE:
                return NONE
            return self.state.neighbouring_topic(self.state.segment_at[unit], after)
        unit = self.follow_word(self.state.start[segment], self.state.stop[segment])
        if unit == NONE:
            return NONE
        other = self.state.document_of[unit]
        unit = self.state.document_starts[other + (not after)] - (not after)
        return self.state.topic[self.state.segment_at[unit]]

    cdef int likely_topic(self, int segment, int start, int stop) noexcept nogil:
        """A topic for units at one end of a segment: a new one, or one that the text suggests."""
        cdef int choice = self.below(8), topic, unit
        if choice == 0:
            return self.state.spare_topic(False)
        if choice < 3:
            if stop - start < self.state.length(segment):
                choice = start == self.state.start[segment]
            topic = self.follow_order(segment, choice == 1)
        else:
            unit = self.follow_word(start, stop) if choice > 3 else NONE
            if unit == NONE and self.focus == NONE:  # the vectors may agree where no word does
                unit = self.below(self.state.n_units)
            topic = NONE if unit == NONE else self.state.topic[self.state.segment_at[unit]]
        if self.focus != NONE and (topic == NONE or not self.state.is_shared[topic]):
            return self.any_shared_topic()
        return topic

    cdef inline int try_merge(self, int segment) except -1 nogil:
        """LocalMerge or Decrease, whichever the segment's topic makes it."""
        return self.attempt(DECREASE, self.join(segment, self.below(2)))

    cdef inline int try_relabel(self, int segment) except -1 nogil:
        cdef int start = self.state.start[segment], stop = self.state.stop[segment]
        return self.attempt(RELABEL, self.relabel(segment, self.likely_topic(segment, start, stop)))

    cdef int try_whole_topic(self, int segment) except -1 nogil:
        # Such a move costs as much as a move on each of the topic's segments, so it is that rare.
        if self.below(self.state.n_holders[self.state.topic[segment]]):
            return 0
        if self.below(2):
            return self.attempt(GLOBAL_MERGE, self.global_merge(segment))
        return self.attempt(GLOBAL_SPLIT, self.global_split(segment))

    cdef int try_split(self, int segment) except -1 nogil:
        """LocalSplit or Increase, whichever the suggested topic makes it."""
        if self.state.length(segment) < 2:
            return 0
        cdef int cut = self.likely_cut(self.state.start[segment] + 1, self.state.stop[segment])
        cdef int topic
        cdef bint after = self.below(2)
        if after:
            topic = self.likely_topic(segment, cut, self.state.stop[segment])
        else:
            topic = self.likely_topic(segment, self.state.start[segment], cut)
        if not self.may_enter(segment, topic):
            topic = self.state.spare_topic(False)
        return self.attempt(INCREASE, self.split_at(segment, cut, after, topic))

    cdef double global_merge(self, int segment) noexcept nogil:
        """Join a segment's topic to its neighbour's, or to one that shares a word with it."""
        cdef int topic = self.state.topic[segment], target
        if self.below(2):
            target = self.state.neighbouring_topic(segment, self.below(2))
        else:
            target = self.likely_topic(segment, self.state.start[segment], self.state.stop[segment])
        if target == NONE or target == topic:
            return NO_MOVE
        if self.state.n_holders[target] == 0:
            return NO_MOVE
        return 0 if self.absorb(topic, target) else NO_MOVE

    cdef double global_split(self, int segment) noexcept nogil:
        """Cut all of a topic's segments at about the same share of their length."""
        cdef int topic = self.state.topic[segment], target = self.state.spare_topic(False)
        cdef int member = self.state.first_member[topic], cut, start, stop, reach
        cdef double share = self.uniform()
        if self.state.returns[topic]:
            return NO_MOVE
        self.state.begin(topic)
        while member != NONE:
            start, stop = self.state.start[member], self.state.stop[member]
            if stop - start > 1:
                cut = start + 1 + <int> (share * (stop - start - 1))
                reach = (stop - start + 3) // 6
                cut = self.likely_cut(max(cut - reach, start + 1), min(cut + reach + 1, stop))
                self.state.give_end(member, cut, True, target)
            member = self.state.next_member[member]
        return 0 if self.state.n_pieces > 1 else NO_MOVE
