"""The split-merge sampler: its moves and their acceptance ratios, without the GIL.

A `Chain` proposes a move on a `State`, a `Score` gives the change in the log joint probability
from the moved words alone, and `Chain.decide` applies equation 4. The parts in sampler/ are
included rather than imported, so that the compiler can inline across them.
"""

import numpy as np

cimport cython
from libc.math cimport INFINITY, M_LN2, exp, log
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memset

cdef enum:
    NONE = -1

cdef enum:
    GLOBAL_SPLIT, GLOBAL_MERGE, LOCAL_SPLIT, LOCAL_MERGE, INCREASE, DECREASE, RELABEL, SHIFT
    N_MOVES

MOVES = (
    "GlobalSplit", "GlobalMerge", "LocalSplit", "LocalMerge", "Increase", "Decrease", "Relabel",
    "Shift",
)

# The log proposal ratio of a move that cannot be made.
cdef double NO_MOVE = -INFINITY


cdef object int_array(shape):
    return np.zeros(shape, dtype=np.int32)


cpdef double surcharge(
    double n_segments, double wanted, double stiffness, double most_paid, double most_charged
) noexcept nogil:
    """What `Chain.want_segments` adds to the price of a segment, when there are this many."""
    return min(max(stiffness * log(n_segments / wanted), -most_paid), most_charged)


include "sampler/search/counts.pxi"
include "sampler/search/state.pxi"


cdef class Score:
    """A log joint probability that follows a `State` from move to move."""

    cdef State state
    cdef TermCounts counts
    cdef double log_joint

    cdef double change(self) noexcept nogil:
        """What the state's pending move would add to the log joint probability."""
        return 0

    cdef int commit(self) except -1 nogil:
        """Count the pending move in. The state has not made it yet."""
        return 0


cdef class Chain:
    """One Markov chain over the segmentations of a set of documents.

    Parameters
    ----------
    model : PublishedModel or ExtendedModel
        The documents, none of them empty, and the tables that score them.
    labels : ndarray of shape (n_units,)
        The first state. Topics are numbered from 0, and those below `n_shared` are shared.
    n_shared : int
    seed : int
    moves : collection of str
        The names, from `MOVES`, of the moves that may be made.
    max_topics : int, optional
        A cap on the shared topics.
    may_return : bool
        Whether a topic may have several segments in one document.
    """

    cdef State state
    cdef Score score
    cdef uint64_t random_state
    cdef double temperature, wanted_segments, stiffness, most_paid, most_charged
    cdef bint allowed[N_MOVES]
    cdef int max_topics, focus, first_document, last_document
    cdef const double[::1] logs  # of integers; 0 for 0, so that it never makes a NaN

    def __init__(
        self, model, labels, int n_shared, uint64_t seed, moves=MOVES, max_topics=None,
        bint may_return=False,
    ):
        if len(labels) != model.document_starts[len(model.document_starts) - 1]:
            raise ValueError("there must be one label for each unit")
        self.state = State(model.document_starts, labels, n_shared, may_return)
        self.score = self.make_score(model)
        self.random_state = seed
        self.temperature = 1
        self.allowed = [name in moves for name in MOVES]
        self.max_topics = len(labels) if max_topics is None else min(max_topics, len(labels))
        self.focus = NONE
        self.last_document = self.state.n_documents - 1
        self.logs = np.log(np.maximum(np.arange(len(labels) + 5), 1))

    cdef Score make_score(self, model):
        raise NotImplementedError

    cdef int iterate(self) except -1 nogil:
        return 0

    @property
    def log_joint(self):
        return self.score.log_joint

    def labels(self):
        """Each unit's topic, in the chain's own numbering."""
        cdef State state = self.state
        cdef int unit, first = state.document_starts[self.first_document]
        labels = int_array(state.document_starts[self.last_document + 1] - first)
        cdef int32_t[::1] view = labels
        for unit in range(view.shape[0]):
            view[unit] = state.topic[state.segment_at[first + unit]]
        return labels

    def shared_topics(self):
        """The topics of the shared type, however many documents hold them."""
        return np.array(self.state.shared)[:self.state.n_shared]

    def want_segments(
        self, double n_segments, double stiffness, double most_paid=INFINITY,
        double most_charged=INFINITY,
    ):
        """Pull the number of segments, in the documents that can move, toward this.

        One more segment costs ``stiffness * log(number / n_segments)``, as under a Poisson prior
        raised to that power, but it never earns more than `most_paid` or costs more than
        `most_charged`. The pull is no part of `log_joint`.
        """
        self.wanted_segments, self.stiffness = n_segments, stiffness
        self.most_paid, self.most_charged = most_paid, most_charged

    def focus_on(self, int document, uint64_t seed):
        """From now on move this document alone, and only to topics of the shared type.

        The document that was in focus gives its topics back first, so it leaves no trace.
        """
        cdef State state = self.state
        cdef int segment, unit
        if not 0 <= document < state.n_documents:
            raise ValueError(f"there is no document {document}")
        if self.focus != NONE:
            unit = state.document_starts[self.focus]
            while unit < state.document_starts[self.focus + 1]:
                segment = state.segment_at[unit]
                unit = state.stop[segment]
                self.relabel(segment, state.spare_topic(False))
                self.accept(self.score.change())
        self.focus = self.first_document = self.last_document = document
        self.random_state = seed

    def stir(self, uint64_t seed):
        """From now on the random choices depend on this seed too."""
        self.random_state ^= seed

    def run(self, const double[::1] temperatures):
        """Run one iteration at each temperature, and return the log joint after each."""
        trace = np.empty(temperatures.shape[0])
        cdef double[::1] view = trace
        cdef Py_ssize_t i
        with nogil:
            for i in range(temperatures.shape[0]):
                self.temperature = temperatures[i]
                self.iterate()
                view[i] = self.score.log_joint
        return trace

    @cython.final
    cdef int decide(self, int kind, double log_proposal_ratio) except -1 nogil:
        """Equation 4: accept the pending move, or leave the state as it is."""
        if log_proposal_ratio == NO_MOVE or not self.allowed[kind]:
            return 0
        cdef double change = self.score.change()
        cdef double log_ratio = (change + self.pull()) / self.temperature + log_proposal_ratio
        # Drawing every time keeps a rounding error at 0 from shifting the later random numbers.
        cdef double draw = self.uniform()
        if log_ratio >= 0 or (log_ratio > -40 and draw < exp(log_ratio)):
            self.accept(change)
        return 0

    @cython.final
    cdef int accept(self, double change) except -1 nogil:
        self.score.commit()
        self.state.commit()
        if self.state.n_holders[self.state.source] == 0:
            self.score.counts.release(self.state.source)
        self.score.log_joint += change
        return self.score.counts.reserve(self.state.n_topic_slots)

    cdef double pull(self) noexcept nogil:
        """What the pending move earns beyond the log joint, by the segments that it adds."""
        return self.count_pull(self.wanted_segments)

    @cython.final
    cdef inline double count_pull(self, double wanted) noexcept nogil:
        if wanted == 0:
            return 0
        cdef int i, more = 0
        for i in range(self.state.n_pieces):
            more += added_segments(&self.state.pieces[i])
        if more == 0:
            return 0
        cdef int n = (
            self.state.n_segments if self.focus == NONE else self.state.n_listed[self.focus]
        )
        return -more * surcharge(
            n + 0.5 * more, wanted, self.stiffness, self.most_paid, self.most_charged
        )

    # Random choices. The generator is SplitMix64, whose whole state is one integer.

    @cython.final
    cdef inline uint64_t random_bits(self) noexcept nogil:
        self.random_state += 0x9E3779B97F4A7C15ULL
        cdef uint64_t bits = self.random_state
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
        return bits ^ (bits >> 31)

    @cython.final
    cdef inline double uniform(self) noexcept nogil:
        return (self.random_bits() >> 11) / 9007199254740992.0

    @cython.final
    cdef inline int below(self, int n) noexcept nogil:
        return <int> (((self.random_bits() >> 32) * <uint64_t> n) >> 32)

    @cython.final
    cdef inline int any_segment(self, int document) noexcept nogil:
        cdef int place = self.below(self.state.n_listed[document])
        return self.state.listed[self.state.document_starts[document] + place]

    @cython.final
    cdef inline int any_cut(self, int segment) noexcept nogil:
        return self.state.start[segment] + 1 + self.below(self.state.length(segment) - 1)

    @cython.final
    cdef inline int any_shared_topic(self) noexcept nogil:
        return self.state.shared[self.below(self.state.n_shared)] if self.state.n_shared else NONE

    # Moves that the chains have in common. Each sets up the state's pending move. It returns the
    # log of the reverse move's probability over its own, the choice of a topic aside.

    @cython.final
    cdef inline bint may_enter(self, int segment, int target) noexcept nogil:
        if target == NONE or target == self.state.topic[segment]:
            return False
        return self.state.may_return or not self.state.n_held(self.state.document(segment), target)

    @cython.final
    cdef double shift(self, int segment) noexcept nogil:
        """Move one border of a segment: by one unit, or to anywhere in the two segments."""
        cdef bint after = self.below(2)
        cdef int other = self.state.neighbour(segment, after), cut
        if other == NONE:
            return NO_MOVE
        cdef int left = segment if after else other, right = other if after else segment
        cdef int first = self.state.start[left], border = self.state.stop[left]
        if self.below(4):
            cut = border + 2 * self.below(2) - 1
        else:
            cut = first + 1 + self.below(self.state.stop[right] - first - 1)
        if cut == border or cut == first or cut == self.state.stop[right]:
            return NO_MOVE
        if cut > border:
            left, right = right, left
        self.state.begin(self.state.topic[left])
        self.state.give_end(left, cut, cut < border, self.state.topic[right])
        return 0

    @cython.final
    cdef double split(self, int segment, int target) noexcept nogil:
        """LocalSplit and Increase: one end of a segment takes another topic."""
        if self.state.length(segment) < 2:
            return NO_MOVE
        cdef int cut = self.any_cut(segment)
        return self.split_at(segment, cut, self.below(2), target)

    @cython.final
    cdef double split_at(self, int segment, int cut, bint after, int target) noexcept nogil:
        if not self.may_enter(segment, target):
            return NO_MOVE
        self.state.begin(self.state.topic[segment])
        self.state.give_end(segment, cut, after, target)
        cdef int n = self.state.n_listed[self.state.document(segment)]
        return self.logs[self.state.length(segment) - 1] + self.logs[n] - self.logs[n + 1]

    @cython.final
    cdef double join(self, int segment, bint after) noexcept nogil:
        """LocalMerge and Decrease: a segment melts into its neighbour."""
        cdef int other = self.state.neighbour(segment, after)
        if other == NONE:
            return NO_MOVE
        self.state.begin(self.state.topic[segment])
        self.state.give_whole(segment, self.state.topic[other])
        cdef int n = self.state.n_listed[self.state.document(segment)]
        cdef int length = self.state.length(segment) + self.state.length(other)
        return self.logs[n] - self.logs[n - 1] - self.logs[length - 1]

    @cython.final
    cdef double relabel(self, int segment, int target) noexcept nogil:
        """A whole segment takes another topic."""
        if not self.may_enter(segment, target):
            return NO_MOVE
        self.state.begin(self.state.topic[segment])
        self.state.give_whole(segment, target)
        return 0

    @cython.final
    cdef bint absorb(self, int topic, int target) noexcept nogil:
        """Give a whole topic to another, unless it returns or would have to and may not."""
        cdef int member = self.state.first_member[topic]
        if self.state.returns[topic]:
            return False
        self.state.begin(topic)
        while member != NONE:
            self.state.give_whole(member, target)
            if self.state.pieces[self.state.n_pieces - 1].grown == NONE:
                if not self.may_enter(member, target):
                    return False
            member = self.state.next_member[member]
        return True


include "sampler/published/published_score.pxi"
include "sampler/published/published_chains.pxi"
include "sampler/default/extended_score.pxi"
include "sampler/default/guided_chain.pxi"
