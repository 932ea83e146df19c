"""Relevance intervals, and the cohort of nodes that they give each unit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphseg._core import fill_cohorts, grow_intervals
from graphseg.published._mentions import Mentions
from graphseg.published._pronouns import find_referents
from graphseg.published._settings import GraphSettings
from graphseg.published._stops import hard_stops

# Ordinary text stays far below both limits. They keep time and memory linear on any text.
MAX_GROWTH = 50
MAX_COHORT = 400


class Intervals(NamedTuple):
    """Half-open runs of units, sorted by term and then by start."""

    terms: NDArray[np.int32]
    starts: NDArray[np.int64]
    stops: NDArray[np.int64]


class Cohorts(NamedTuple):
    """Unit ``u`` has the nodes ``indptr[u]:indptr[u + 1]``, and each node has a term."""

    indptr: NDArray[np.int64]
    terms: NDArray[np.int32]

    def node_units(self) -> NDArray[np.int64]:
        return np.repeat(np.arange(len(self.indptr) - 1), np.diff(self.indptr))


def merge(intervals: Intervals, words_before: NDArray[np.int64], within: int) -> Intervals:
    """Join a term's intervals that touch, or have at most `within` words between them.

    A term's stops must ascend as its starts do, which holds for grown and for fixed intervals.
    """
    terms, starts, stops = intervals
    is_apart = np.ones(len(terms) + 1, dtype=bool)
    between = words_before[starts[1:]] - words_before[stops[:-1]]
    is_apart[1:-1] = (terms[1:] != terms[:-1]) | (between > within)
    return Intervals(terms[is_apart[:-1]], starts[is_apart[:-1]], stops[is_apart[1:]])


def find_intervals(mentions: Mentions, settings: GraphSettings) -> Intervals:
    """The intervals of the nouns and expressions: grown and merged, or of a fixed extension."""
    n_units = mentions.n_units
    keys = np.sort((mentions.terms.astype(np.int64) << 32 | mentions.units)[mentions.is_noun])
    terms, units = (keys >> 32).astype(np.int32), keys.astype(np.int32)
    words_before = np.append(0, np.diff(mentions.source.unit_starts)[mentions.kept_units].cumsum())
    if settings.extension is not None:
        starts = units.astype(np.int64)
        stops = np.minimum(starts + 1 + min(settings.extension, n_units), n_units)
        return merge(Intervals(terms, starts, stops), words_before, 0)

    pronoun_units = referents = np.zeros(0, dtype=np.int32)
    if settings.pronouns and mentions.source.language == "en":
        pronoun_units, referents = find_referents(mentions)
    every_unit, pmi = np.arange(n_units + 1), mentions.pmi
    starts, stops = grow_intervals(
        terms, units,
        np.searchsorted(mentions.units, every_unit), mentions.terms,
        np.searchsorted(pronoun_units, every_unit), referents,
        pmi.indptr.astype(np.int64), pmi.indices.astype(np.int32, copy=False), pmi.data,
        settings.interval_pmi, hard_stops(mentions, settings.hard_stops), MAX_GROWTH,
    )  # fmt: skip
    return merge(Intervals(terms, starts, stops), words_before, settings.merge_words)


def cohorts_of(intervals: Intervals, n_units: int) -> Cohorts:
    """A node for each unit of each interval. A full cohort keeps the terms that came first."""
    opened, closed = (np.bincount(units, minlength=n_units + 1) for units in intervals[1:])
    indptr = np.append(0, np.minimum((opened - closed).cumsum()[:-1], MAX_COHORT).cumsum())
    return Cohorts(indptr, fill_cohorts(*intervals, indptr))
