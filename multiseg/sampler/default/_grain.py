"""The grain of a set: how many segments each document has, and where its cuts are likely.

Two small fitted models say so before any chain runs. They read the learned scorer's chances, and
where the matches of neighbouring units jump, stop or start in the other documents.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.models import Network, logit
from multiseg.sampler.default._survey import Survey

Floats = NDArray[np.float64]

# The labelled documents are seldom longer. One that is counts as several of this many terms.
LONGEST = 4000
# A document is expected to have at least its main headings, and the cuts that are this likely.
_PLAIN_CUT = 0.6
# Added to a document's terms, so that one with none has a size too.
_FEW_TERMS = 5
N_OWN_FEATURES = 10
# Chances are kept this far from 0 and 1, so that no one sign settles a cut.
_MARGIN = 3e-3


@dataclass(frozen=True, eq=False)
class Grain:
    """Each document's expected segments, and the log odds that each unit opens one."""

    n_segments: Floats
    log_odds: Floats

    @classmethod
    def of(cls, survey: Survey, count: Network, cuts: Network) -> Self:
        evidence = survey.evidence
        facts, lengths = evidence.facts, np.diff(evidence.document_starts)
        expected = np.exp(count.log_odds(count_features(survey))) * n_stretches(survey)
        is_plain = (facts["heading_rank"] == 1) | (facts["cut_chance"] > _PLAIN_CUT)
        n_plain = np.bincount(evidence.unit_documents, is_plain)
        n_segments = np.clip(np.maximum(expected, n_plain), 1, lengths)
        return cls(n_segments, cuts.log_odds(cut_features(survey, n_segments)))


def n_stretches(survey: Survey) -> Floats:
    """How many documents each one counts as."""
    return np.maximum(survey.n_terms / LONGEST, 1)


def usual_odds(survey: Survey, n_segments: Floats) -> Floats:
    """For each unit, the log odds of a cut at any gap of its document."""
    lengths = np.diff(survey.evidence.document_starts)
    return logit((n_segments - 0.5) / lengths)[survey.evidence.unit_documents]


def _persistence(survey: Survey, distance: int) -> Floats:
    """How alike each document's units are at a distance: little, where its topics are brief."""
    vectors, documents = survey.centred["meaning"], survey.evidence.unit_documents
    products = np.einsum("ij,ij->i", vectors[distance:], vectors[:-distance])
    products *= documents[distance:] == documents[:-distance]
    lengths = np.diff(survey.evidence.document_starts)
    return np.bincount(documents[distance:], products, len(lengths)) / lengths


def count_features(survey: Survey) -> Floats:
    """A row for each document, of what says how many segments it has.

    The first `N_OWN_FEATURES` describe the document, and the others its set.
    """
    evidence, recurrence, stretches = survey.evidence, survey.recurrence, n_stretches(survey)
    facts, match, documents = evidence.facts, evidence.facts["match"], evidence.unit_documents
    is_gap, chances = np.diff(documents, prepend=-1) == 0, facts["cut_chance"]
    summed = (
        *(is_gap, chances, chances**2, facts["heading_rank"] > 0),
        *(match["broken"], match["stay"] + match["skip"]),
    )
    totals = np.array([np.bincount(documents, is_gap * x) for x in summed]) / stretches
    units, cuts, sharp_cuts, headings, breaks, _ = np.log1p(totals)
    terms = np.log(survey.n_terms / stretches + _FEW_TERMS)
    # Sharp chances and regular headings say more than a document's length does.
    sharpness = totals[2] / (totals[1] + 0.1)
    headed = np.bincount(documents, survey.unheaded) / np.diff(evidence.document_starts)
    # Terms that the very next unit repeats: a text that dwells briefly has many.
    is_echo = (recurrence.earlier >= 0) & (evidence.term_units - recurrence.earlier_units == 1)
    echoes = np.bincount(recurrence.documents, is_echo, len(units)) / (survey.n_terms + _FEW_TERMS)
    own = np.column_stack(
        [
            *(units, terms, cuts, sharp_cuts, sharpness * (units - cuts)),
            *(headed * (units - headings), echoes, totals[5] / (totals[0] + 1)),
            *(_persistence(survey, distance) for distance in (1, 3)),
        ]
    )
    fitted, traits = slice(survey.n_fitted), survey.traits
    of_set = [
        *own[fitted].mean(axis=0),
        traits["tracked"] * (breaks[fitted].mean() - 1),
        np.log1p(np.diff(evidence.term_starts[: survey.n_fitted_units + 1])).std(),
        *(traits[name] for name in ("unit", "tracked", "copied", "mixed")),
    ]
    return np.column_stack([own, np.tile(of_set, (len(own), 1))])


def cut_features(survey: Survey, n_segments: Floats) -> Floats:
    """A row for each unit, of what says where these numbers of segments begin."""
    evidence = survey.evidence
    facts, match = evidence.facts, evidence.facts["match"]
    starts, documents = evidence.document_starts, evidence.unit_documents
    units, lengths = np.arange(evidence.n_units), np.diff(starts)
    first, last = starts[documents], starts[documents + 1] - 1
    before, after = np.maximum(units - 1, first), np.minimum(units + 1, last)

    def centred(values: Floats) -> Floats:
        """Less the mean at the document's gaps."""
        totals = np.add.reduceat(values, starts[:-1]) - values[starts[:-1]]
        return values - (totals / np.maximum(lengths - 1, 1))[documents]

    chances = facts["cut_chance"].astype(np.float64)
    odds = centred(logit(chances, _MARGIN))
    rate, sizes = usual_odds(survey, n_segments), centred(np.log1p(np.diff(evidence.term_starts)))
    breaks = match["jump"] + match["stop"] + match["start"]
    # Where the partner has nothing to say, the document's own chance stands in.
    arrived = match["arrived"] + chances * (match["stop"] + match["unmatched"])
    left = match["left"] + chances * (match["start"] + match["unmatched"])
    of_matches = [
        *(match[name] for name in ("next", "stay", "skip", "jump", "stop", "start", "broken")),
        *(np.log(values + _MARGIN) for values in (breaks, arrived, left)),
        breaks[before] + breaks[after],
        np.abs(match["closest"] - match["closest"][before]),
    ]
    # A break says more where the matches mostly run on, as in versions and translations.
    tracked = survey.traits["tracked"]
    of_matches = [centred(values.astype(np.float64)) for values in of_matches]
    return np.column_stack(
        [
            *(rate, odds, odds * tracked, centred(chances), odds[before], odds[after]),
            *(sizes, sizes[before], 1 / (1 + units - first), 1 / (1 + last - units)),
            *(facts["heading_rank"] == 1, facts["heading_rank"] == 2, survey.unheaded),
            *of_matches,
            *(values * tracked for values in of_matches),
        ]
    )
