"""Vectors for the kernel: units vary around their segment, and it around its topic."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.sampler.default._survey import Survey
from multiseg.sampler.search import Evidence

Vectors = NDArray[np.float32]

# Of the vectors of meaning, the strongest dimensions. A move's cost grows with their number.
N_DIMENSIONS = 64
# A place in a document is described by waves with these numbers of half periods.
_WAVES = np.arange(1, 12, dtype=np.float32)
# Added to a unit's length, so that the lengths of very short ones do not seem far apart.
_FEW_CHARACTERS = 20.0
# Repeats of one sentence hardly vary, and their rounding errors must not be scaled up.
_LEAST_VARIANCE = 0.1


class Channel(NamedTuple):
    """Columns ``first:last`` of the unit vectors, and the constants of their Gaussian model."""

    first: int
    last: int
    spread: float
    shrinkage: float
    own_weight: float
    own_shrinkage: float
    topic_weight: float
    volume_weight: float


def channels(survey: Survey, w: Mapping[str, float]) -> tuple[list[Channel], Vectors]:
    """A channel for each kind of vector and one for the units' shapes, and all their columns."""
    vectors = survey.centred
    shares = {"meaning": 1.0, "lexicon": w["lexicon_share"]}
    # An encoder adds to the evidence, where a lexicon only takes its part.
    total = sum(shares.get(name, 0) for name in vectors)
    blocks: list[Vectors] = []
    found: list[Channel] = []

    def add(block: Vectors, own: float, topic: float, volume: float) -> None:
        first = found[-1].last if found else 0
        spread = w["segment_spread"], w["topic_shrinkage"]
        found.append(
            Channel(first, first + block.shape[1], *spread, own, w["own_shrinkage"], topic, volume)
        )
        blocks.append(block)

    for name, block in vectors.items():
        share = shares[name] / total if name in shares else w["encoder_share"]
        add(
            _standardised(survey, block[:, :N_DIMENSIONS] if name == "meaning" else block, w),
            w["own_weight"] * w["own_scale"] * share,
            w["topic_weight"] * w["topic_scale"] * share,
            w["topic_volume"] * w["topic_scale"] * min(share, 1),
        )
    add(_shapes(survey.evidence, w), 0, w["shape_weight"], w["shape_weight"] * w["shape_volume"])
    return found, np.hstack(blocks)


def _standardised(survey: Survey, vectors: Vectors, w: Mapping[str, float]) -> Vectors:
    """The vectors at unit variance. Long units and headings count for more."""
    evidence, fitted = survey.evidence, slice(survey.n_fitted_units)
    # The kernel takes columns four at a time.
    scaled = np.zeros((len(vectors), -(-vectors.shape[1] // 4) * 4), dtype=np.float32)
    scaled[:, : vectors.shape[1]] = vectors
    variance = np.square(scaled[fitted]).sum(dtype=np.float64) / fitted.stop
    lengths = (np.diff(evidence.term_starts) + 1.0) ** w["length_power"]
    lengths /= lengths[fitted].mean()
    lengths[evidence.facts["heading_rank"] > 0] = w["heading_length"]
    scaled *= (lengths / np.sqrt(max(variance, _LEAST_VARIANCE))).astype(np.float32)[:, None]
    return scaled


def _shapes(evidence: Evidence, w: Mapping[str, float]) -> Vectors:
    """Where each unit lies in its document, and how long it is. These need no common word."""
    starts, documents = evidence.document_starts, evidence.unit_documents
    sizes = evidence.facts["size"] + _FEW_CHARACTERS
    totals = np.add.reduceat(sizes, starts[:-1])
    before = np.cumsum(sizes) - sizes / 2 - (np.cumsum(totals) - totals)[documents]
    angles = (np.pi * before / totals[documents]).astype(np.float32)
    strengths = _WAVES ** -w["shape_by_wave"]
    shapes = np.empty((len(sizes), len(_WAVES) + 1), dtype=np.float32)
    shapes[:, 1:] = np.cos(angles[:, None] * _WAVES) * (strengths / np.linalg.norm(strengths))
    means = np.add.reduceat(np.log(sizes), starts[:-1]) / np.diff(starts)
    shapes[:, 0] = w["shape_length"] * (np.log(sizes) - means[documents])
    return shapes
