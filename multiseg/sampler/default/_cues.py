"""What a document's own text says for or against a cut before each of its units."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from multiseg.sampler.default._recurrence import Recurrence
from multiseg.sampler.default._survey import Survey
from multiseg.sampler.search import Evidence

# A term's run of use goes on within the first number of units, and is over after the second.
_SOON, _LONG = 4, 8
# A heading stays with its text, and code and table rows stay whole, unless the user says otherwise.
_BOUND = -200.0
_SUBHEADING = 0.3  # of what a main heading earns


def cut_scores(survey: Survey, w: Mapping[str, float]) -> NDArray[np.float64]:
    """The score of a cut before each unit.

    Headings aside, it says where a document's cuts lie. How many there are is left to the price.
    """
    evidence, r = survey.evidence, survey.recurrence
    units, n, lengths = evidence.term_units, evidence.n_units, np.diff(evidence.document_starts)
    rarity = np.log1p(lengths[r.documents] / r.own_counts)
    norms = np.sqrt(np.bincount(units, rarity**2, n) + 4)
    since = np.where(r.earlier < 0, np.inf, units - r.earlier_units)
    until = np.where(r.later < 0, np.inf, r.later_units - units)
    opening = np.bincount(units, ((since > _LONG) & (until <= _SOON)) * rarity, n) / norms
    ending = np.bincount(units, ((until > _LONG) & (since <= _SOON)) * rarity, n) / norms
    sizes = np.log1p(np.diff(evidence.term_starts))
    scores = (
        w["cue_new_terms"] * opening
        + w["cue_subject"] * _names_subject(evidence, r)
        + w["cue_long_unit"] * sizes
    )
    scores[1:] += (w["cue_ending_terms"] * ending + w["cue_after_long_unit"] * sizes)[:-1]
    starts, documents = evidence.document_starts[:-1], evidence.unit_documents
    opening[starts] = 0  # so that no document bears on the one before it
    scores[:-1] += w["cue_new_terms_next"] * opening[1:]
    chances = evidence.facts["cut_chance"].astype(np.float64)
    scores[starts] = chances[starts] = 0
    n_gaps = np.maximum(lengths - 1, 1)
    scores -= (np.add.reduceat(scores, starts) / n_gaps)[documents]
    usual = np.clip(np.add.reduceat(chances, starts) / n_gaps, 1e-3, 0.5)
    chances[starts] = usual
    scores += w["cut_weight"] * (log_odds(chances) - log_odds(usual)[documents])
    ranks = evidence.facts["heading_rank"]
    scores += w["heading_cut"] * np.array([0, 1, _SUBHEADING])[ranks]
    # An author who uses headings seldom changes the topic without one.
    scores -= w["unheaded_cut"] * survey.unheaded
    scores[evidence.facts["is_bound"]] = _BOUND
    scores[starts] = 0
    return scores


def log_odds(chances: NDArray[np.floating]) -> NDArray[np.float64]:
    bounded = np.clip(chances, 1e-3, 0.98).astype(np.float64)
    return np.log(bounded / (1 - bounded))


def _names_subject(evidence: Evidence, r: Recurrence) -> NDArray[np.float64]:
    """How much each unit uses its document's commonest terms, as a section's first tends to."""
    firsts = evidence.term_starts[evidence.document_starts[:-1]]
    peaks = np.maximum.reduceat(np.append(r.own_counts, 0), firsts)
    shares = (r.own_counts / peaks[r.documents]) ** 2
    return np.minimum(np.bincount(evidence.term_units, shares, evidence.n_units), 1.5)
