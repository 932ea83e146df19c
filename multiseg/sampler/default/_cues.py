"""What a document's own text says for or against a cut before each of its units."""

import numpy as np
from numpy.typing import NDArray

from multiseg.sampler.default._recurrence import Recurrence
from multiseg.sampler.default._weights import Weights
from multiseg.sampler.search import Evidence

# The labelled corpora have no paragraph breaks. These come from trials on their paragraphs, split
# into sentences: a cut inside a paragraph, and how much better one at a break is, in documents with
# few breaks and with many. The more paragraphs there are, the fewer of them open a topic.
_INSIDE_PARAGRAPH, _FEW_AND_MANY, _AT_BREAK = -16.0, (4, 24), (19.0, 10.0)
# A term's run of use goes on within the first number of units, and is over after the second.
_SOON, _LONG = 4, 8


def cut_scores(evidence: Evidence, r: Recurrence, w: Weights) -> NDArray[np.float64]:
    """The score of a cut before each unit. Paragraphs aside, a document's scores sum to zero."""
    units, n, lengths = evidence.term_units, evidence.n_units, np.diff(evidence.document_starts)
    rarity = np.log1p(lengths[r.documents] / r.own_counts)
    norms = np.sqrt(np.bincount(units, rarity**2, n) + 4)
    since = np.where(r.earlier < 0, np.inf, units - r.earlier_units)
    until = np.where(r.later < 0, np.inf, r.later_units - units)
    opening = np.bincount(units, ((since > _LONG) & (until <= _SOON)) * rarity, n) / norms
    ending = np.bincount(units, ((until > _LONG) & (since <= _SOON)) * rarity, n) / norms
    sizes = np.log1p(np.diff(evidence.term_starts))
    headings = evidence.marks[:, 0]
    scores = (
        w.cue_new_terms * opening
        + w.cue_subject * _names_subject(evidence, r)
        + w.cue_long_unit * sizes
        + w.cue_heading * headings
    )
    before = w.cue_ending_terms * ending + w.cue_after_long_unit * sizes
    scores[1:] += (before + w.cue_after_heading * headings)[:-1]
    starts = evidence.document_starts[:-1]
    opening[starts] = 0  # so that no document bears on the one before it
    scores[:-1] += w.cue_new_terms_next * opening[1:]
    scores[starts] = 0
    means = np.add.reduceat(scores, starts) / np.maximum(lengths - 1, 1)
    scores += _paragraph_scores(evidence) - means[evidence.unit_documents]
    scores[starts] = 0
    return scores


def _paragraph_scores(evidence: Evidence) -> NDArray[np.float64]:
    breaks, starts = evidence.marks[:, 1], evidence.document_starts
    n_breaks = np.add.reduceat(breaks, starts[:-1], dtype=float)
    shares = (n_breaks / np.diff(starts))[evidence.unit_documents]
    # Long paragraphs, or a few stray breaks, do not make the other gaps unlikely.
    inside = _INSIDE_PARAGRAPH * np.minimum(6 * shares, 1)
    better = np.interp(n_breaks, _FEW_AND_MANY, _AT_BREAK)[evidence.unit_documents]
    return np.where(breaks, (inside + better) * (1 - shares), inside)


def _names_subject(evidence: Evidence, r: Recurrence) -> NDArray[np.float64]:
    """How much each unit uses its document's commonest terms, as a section's first tends to."""
    firsts = evidence.term_starts[evidence.document_starts[:-1]]
    peaks = np.maximum.reduceat(np.append(r.own_counts, 0), firsts)
    shares = (r.own_counts / peaks[r.documents]) ** 2
    return np.minimum(np.bincount(evidence.term_units, shares, evidence.n_units), 1.5)
