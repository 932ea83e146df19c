"""The small network that turns evidence into scores. training/network.py fits it."""

from dataclasses import dataclass

import numpy as np

from multiseg.models import affine
from multiseg.scorers._layers import gap_layers
from multiseg.scorers._reading import Floats

# A feature further from its mean than this many standard deviations says no more.
MOST_DEVIATIONS = 5


@dataclass(frozen=True, eq=False)
class Network:
    """Two layers over the gaps, and one over the document. A layer's last row is its bias.

    Attributes
    ----------
    gap_scales, profile_scales : ndarray of shape (2, n_features)
        Each feature's mean and standard deviation in the training data.
    document : ndarray
        From the profile to a summary of the document.
    first : ndarray
        From a gap's features and the summary to its hidden values.
    second : ndarray
        From the hidden values of a gap and of its two neighbours to its last ones.
    gaps : ndarray
        The last layer: from `last_values` to a gap's score.
    spans : ndarray
        From the summary to the weights of the spans' features.
    count, confidence, trust : ndarray
        The weights of the models of the number of segments, of a cut being right, and of the
        document's outline.
    """

    gap_scales: Floats
    profile_scales: Floats
    document: Floats
    first: Floats
    second: Floats
    gaps: Floats
    spans: Floats
    count: Floats
    confidence: Floats
    trust: Floats

    def _layers(self, gaps: Floats, profile: Floats) -> tuple[Floats, Floats, Floats]:
        # New features go at the end, so a network that an earlier release adapted still works.
        gaps, profile = gaps[:, : self.gap_scales.shape[1]], profile[: self.profile_scales.shape[1]]
        summary = np.ones(self.document.shape[1] + 1, dtype=np.float32)
        np.tanh(affine(standardised(profile, self.profile_scales), self.document), out=summary[:-1])
        arrays = self.gap_scales, self.first, self.second, self.gaps
        scales, *layers = map(np.ascontiguousarray, arrays)
        return *gap_layers(gaps, scales, MOST_DEVIATIONS, summary, *layers), summary

    def last_values(self, gaps: Floats, profile: Floats) -> tuple[Floats, Floats]:
        """What the last layer sees of each gap, and of the document."""
        return self._layers(gaps, profile)[1:]

    def __call__(self, gaps: Floats, profile: Floats) -> tuple[Floats, Floats]:
        """Each gap's score, and the weights of the spans' features."""
        scores, _, summary = self._layers(gaps, profile)
        return scores, summary @ self.spans


def standardised(values: Floats, scales: Floats) -> Floats:
    return np.maximum(
        np.minimum((values - scales[0]) / scales[1], MOST_DEVIATIONS), -MOST_DEVIATIONS
    )
