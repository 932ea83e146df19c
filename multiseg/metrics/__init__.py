"""Score segmentations and alignments against labelled data.

A document's segmentation is one label a unit, and a segment is a run of one label. Labels may
be a list, an array, or a string with one character a unit. The true labels always come first.
"""

from multiseg.metrics._alignment import (
    LOCAL as LOCAL,
    alignment_scores,
    b_cubed,
    hide_true_local as hide_true_local,
)
from multiseg.metrics._annotations import join_documents, merge_annotations, pairwise_pk
from multiseg.metrics._boundaries import (
    boundary_scores,
    boundary_similarity,
    pk,
    segment_ratio,
    window_diff,
)
from multiseg.metrics._corpora import LabelledDocument, read_corpus
from multiseg.metrics._labels import count_segments as count_segments
from multiseg.metrics._scorers import scorer
from multiseg.metrics._significance import permutation_test
from multiseg.metrics._summaries import score_documents, score_sets

__all__ = [
    "LabelledDocument",
    "alignment_scores",
    "b_cubed",
    "boundary_scores",
    "boundary_similarity",
    "join_documents",
    "merge_annotations",
    "pairwise_pk",
    "permutation_test",
    "pk",
    "read_corpus",
    "score_documents",
    "score_sets",
    "scorer",
    "segment_ratio",
    "window_diff",
]
