"""The models that the sampler scores, and the searches that run it."""

from multiseg.sampler._fitted import FittedSet as FittedSet
from multiseg.sampler._settings import (
    PAPER_VARIANTS as PAPER_VARIANTS,
    make_reader as make_reader,
    make_search as make_search,
)
