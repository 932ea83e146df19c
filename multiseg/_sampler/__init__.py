"""The models that the sampler scores, and the searches that run it."""
