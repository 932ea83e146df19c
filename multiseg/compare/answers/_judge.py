"""The probability that each unit is on each listed topic. training/checklist.py fits it."""

from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from multiseg.compare.answers._signals import Floats, Signals
from multiseg.models import load_model, model_folder, sigmoid

# Nats a unit for each nat of odds. Neighbouring units repeat each other's evidence.
_STRENGTH = 4.0
_FLOOR = 0.02
# The share of a name's terms, by their rarity, that counts as using the name.
_NAMED = 0.6


def absence_features(chances: Floats, mentions: Floats) -> Floats:
    """For each topic, the evidence that one document has it."""
    best = np.clip(chances.max(axis=0), 1e-4, 1 - 1e-4)
    mean = chances.mean(axis=0) + 1e-4
    return np.column_stack([np.log(best / (1 - best)), np.log(mean), mentions])


def affinities(chances: Floats) -> Floats:
    """What the sampler gains by giving each unit each topic, rather than one of its own."""
    none = np.maximum(1 - chances.sum(axis=1, keepdims=True), 0)
    return _STRENGTH * np.log((chances + _FLOOR) / (none + _FLOOR))


@dataclass(frozen=True, eq=False)
class Judge:
    """Logistic models: for a first look, for a second that learns from it, and for absence.

    A hidden layer fitted the training corpora better, and other corpora worse.
    """

    first_weights: Floats
    second_weights: Floats
    absence_weights: Floats

    @classmethod
    @cache
    def shipped(cls) -> Self:
        return cls(**load_model(model_folder("checklist"))[0])

    @staticmethod
    def look(features: Floats, weights: Floats) -> Floats:
        """The topics compete with each other, and with none of them, which scores zero."""
        scores = features @ weights[:-1] + weights[-1]
        totals = np.logaddexp(0, np.logaddexp.reduce(scores, axis=1, keepdims=True))
        return np.exp(scores - totals).astype(np.float32)

    def chances(self, signals: Signals) -> list[Floats]:
        """For each document, an array of shape (n_units, n_topics)."""
        first = [self.look(f, self.first_weights) for f in signals.first_features()]
        features = signals.second_features(first)
        return [self.look(f, self.second_weights) for f in features]

    def lacks(self, chances: Floats, mentions: Floats) -> Floats:
        """The probability that a document has nothing on each topic."""
        weights = self.absence_weights
        found = sigmoid(absence_features(chances, mentions) @ weights[:-1] + weights[-1])
        # One sentence can be a whole clause, so a document that uses the name may well have it.
        return np.minimum(found, np.where(mentions >= _NAMED, 0.5, 1)).astype(np.float32)
