"""The extended model, and its guided search."""

from multiseg.sampler.default._guided import GuidedSearch as GuidedSearch
from multiseg.sampler.default._rules import Rules as Rules
from multiseg.sampler.default._weights import shipped_weights as shipped_weights
