"""The extended model, and its guided search."""

from multiseg.sampler.default._guided import GuidedSearch as GuidedSearch
