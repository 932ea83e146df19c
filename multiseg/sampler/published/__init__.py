"""Jeong and Titov's four models, as printed."""

from multiseg.sampler.published._model import PublishedSearch as PublishedSearch
