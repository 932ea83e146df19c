"""The probability that each unit is on each listed topic. training/checklist.py fits it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from multiseg.compare.checklist._signals import Floats, Signals
from multiseg.compare.claims import network, sigmoid
from multiseg.lexicon import load_model

# Nats a unit for each nat of odds. Neighbouring units repeat each other's evidence.
_STRENGTH = 2.0
_FLOOR = 0.02


def absence_features(chances: Floats) -> Floats:
    """For each topic, the evidence that one document has it."""
    best = np.clip(chances.max(axis=0), 1e-4, 1 - 1e-4)
    return np.column_stack([np.log(best / (1 - best)), np.log(chances.mean(axis=0) + 1e-4)])


def affinities(chances: Floats) -> Floats:
    """What the sampler gains by giving each unit each topic, rather than one of its own."""
    none = np.maximum(1 - chances.sum(axis=1, keepdims=True), 0)
    return _STRENGTH * np.log((chances + _FLOOR) / (none + _FLOOR))


@dataclass(frozen=True, eq=False)
class Judge:
    """Two small networks: for a first look, and for a second that learns from the first."""

    first_hidden: Floats
    first_output: Floats
    second_hidden: Floats
    second_output: Floats
    absence_weights: Floats

    @classmethod
    @cache
    def shipped(cls) -> Self:
        return cls(**load_model(Path(__file__).with_name("weights"))[0])

    @staticmethod
    def look(features: Floats, hidden: Floats, output: Floats) -> Floats:
        """The topics compete with each other, and with none of them, which scores zero."""
        scores = network(features, hidden, output)
        totals = np.logaddexp(0, np.logaddexp.reduce(scores, axis=1, keepdims=True))
        return np.exp(scores - totals).astype(np.float32)

    def chances(self, signals: Signals) -> list[Floats]:
        """For each document, an array of shape (n_units, n_topics)."""
        first = [
            self.look(f, self.first_hidden, self.first_output) for f in signals.first_features()
        ]
        features = signals.second_features(first)
        return [self.look(f, self.second_hidden, self.second_output) for f in features]

    def lacks(self, chances: Floats) -> Floats:
        """The probability that a document has nothing on each topic."""
        if not len(chances):
            return np.ones(chances.shape[1], dtype=np.float32)
        weights = self.absence_weights
        return sigmoid(absence_features(chances) @ weights[:-1] + weights[-1]).astype(np.float32)
