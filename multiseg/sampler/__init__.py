"""The engine for sets: the models that the sampler scores, and the searches that run it."""

from multiseg.sampler._fitted import FittedSet as FittedSet, fit_set as fit_set
from multiseg.sampler._settings import PAPER_VARIANTS as PAPER_VARIANTS, Settings as Settings
from multiseg.sampler.search import Progress as Progress
