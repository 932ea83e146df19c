"""Turn a fitted set into a comparison: name its topics, and attach the claims."""

from dataclasses import replace

import numpy as np

from multiseg.compare._comparison import Comparison
from multiseg.sampler import FittedSet
from multiseg.text import topics_of
from multiseg.titles import Names, Titler


def compare(fitted: FittedSet, titler: Titler | None = None) -> Comparison:
    """The comparison of a fitted set."""
    searched = [fitted.documents[position] for position in fitted.order]
    labels = np.concatenate([[], *(fitted.labels[position] for position in fitted.order)])
    names = Names(searched, labels, lambda: fitted.reader.analyze(searched), titler=titler)
    segmentations = list(fitted.segmentations)
    for rank, position in enumerate(fitted.order):
        found = zip(segmentations[position], names.segment_titles(rank), strict=True)
        segments = tuple(replace(segment, title=title) for segment, title in found)
        segmentations[position] = replace(segmentations[position], segments=segments)
    topics = tuple(replace(t, title=names.titles[t.id]) for t in topics_of(segmentations))
    n = len(segmentations)
    placed = (
        replace(s, topics=topics, position=i, n_sources=n) for i, s in enumerate(segmentations)
    )
    return Comparison(tuple(placed), topics)
