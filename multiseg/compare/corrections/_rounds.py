"""Lay corrections over a comparison, as the report does with a reader's edits."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any

from multiseg.compare.corrections._file import Correction, Quote
from multiseg.compare.corrections._groups import ContradictionError
from multiseg.compare.corrections._labels import Relabelling
from multiseg.compare.corrections._overlay import Overlay
from multiseg.compare.corrections._places import Finder, Found, Run
from multiseg.results import Segmentation, Topic
from multiseg.sampler import FittedSet
from multiseg.titles import Titler

Places = Mapping[Quote, Sequence[Run]]


def _places(
    corrections: Sequence[Correction], found: Mapping[Quote, Found], *, reworded: bool
) -> tuple[dict[Correction, Places], list[str]]:
    """The places of each correction that still applies, and what to tell the user."""
    applying: dict[Correction, Places] = {}
    notices = []
    for correction in corrections:
        places, name = {}, f"{correction.place} ({correction.kind})"
        for quote in correction.quotes:
            runs, is_reworded, failure = found[quote]
            if is_reworded and not reworded:
                failure = f"no source has the passage {quote}"
            elif runs and correction.kind == "no_cut" and not any(run.start for run in runs):
                failure = f"nothing comes before the passage {quote}"
            if failure:
                notices.append(f"{name} no longer applies: {failure}")
            elif is_reworded:
                notices.append(f"{name} now applies to the edited wording of the passage {quote}")
            places[quote] = [] if failure else runs
        # A "topic" holds for whatever is left of it.
        enough = any if correction.kind == "topic" else all
        if correction.listed or enough(places.values()):
            applying[correction] = places
    return applying, notices


def corrected(
    segmentations: Sequence[Segmentation],
    topics: Sequence[Topic],
    corrections: Sequence[Correction],
    fitted: FittedSet,
    titler: Titler | None = None,
    n_listed: int = 0,
    after_round: Callable[[Sequence[Segmentation], int], None] | None = None,
) -> tuple[tuple[Segmentation, ...], tuple[Topic, ...]]:
    """A comparison's parts, with nothing changed but what the corrections speak of.

    The first `n_listed` topics are a checklist's. They keep their places, even when empty.
    `after_round` is told the result of each round, with that round's entries, and its number.

    Raises
    ------
    ValueError
        If corrections of one round contradict each other.
    """
    if not corrections:
        return tuple(segmentations), tuple(topics)
    found = Finder(fitted).find_all(quote for one in corrections for quote in one.quotes)
    overlay = Overlay(segmentations, topics, fitted, n_listed, titler)
    entries: list[Mapping[str, Any]] = []
    by_round = attrgetter("round")
    for number, (*same,) in groupby(sorted(corrections, key=by_round), by_round):
        state = [own.labels for own in overlay.segmentations], len(overlay.topics), overlay.names
        try:
            applying, notices = _places(same, found, reworded=True)
            relabelling = Relabelling(applying, *state, n_listed)
        except ContradictionError:
            # A wrong guess at an edited passage must not stop the run.
            applying, notices = _places(same, found, reworded=False)
            relabelling = Relabelling(applying, *state, n_listed)
        for notice in notices:
            warnings.warn(notice, stacklevel=3)
        overlay.lay(relabelling)
        made = tuple(correction.restated(places) for correction, places in applying.items())
        if after_round:
            after_round([replace(own, corrections=made) for own in overlay.segmentations], number)
        entries += made
    final = overlay.topics
    done = (replace(own, topics=final, corrections=tuple(entries)) for own in overlay.segmentations)
    return tuple(done), final
