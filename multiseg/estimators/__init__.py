"""The scikit-learn wrappers around the engines."""

from multiseg.estimators._base import TextEstimator as TextEstimator, object_array as object_array
from multiseg.estimators._one_by_one import (
    Counts as Counts,
    OneByOneSegmenter as OneByOneSegmenter,
    counts_for as counts_for,
)
from multiseg.estimators._per_set import PerSet as PerSet
from multiseg.estimators._preparer import TextPreparer as TextPreparer
from multiseg.estimators._segmenter import MultiSegmenter as MultiSegmenter
