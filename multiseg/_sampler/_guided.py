"""The default search: a few short, guided, annealed chains on the extended model."""

from dataclasses import dataclass, field

import numpy as np

from multiseg._core import Chain, GuidedChain
from multiseg._sampler._chains import Runner
from multiseg._sampler._evidence import Evidence
from multiseg._sampler._extended import ExtendedModel
from multiseg._sampler._labels import Labels
from multiseg._sampler._search import Search, Walk
from multiseg._sampler._weights import Weights


@dataclass(frozen=True, kw_only=True)
class GuidedSearch(Search):
    """Cools for `n_iter` sweeps; with `stops_itself`, goes on for as long as the score rises."""

    n_iter: int = 50
    n_chains: int = 4
    temperature: float = 4.0
    stops_itself: bool = True
    weights: Weights = field(default_factory=Weights)

    BLOCK = 10
    COLD = 0.2

    def model(self, evidence: Evidence, n_fitted: int) -> ExtendedModel:
        return ExtendedModel(evidence, n_fitted, self.weights)

    def first_state(self, model: ExtendedModel, seed: int) -> tuple[Labels, int]:
        """Local segments at random, more than are needed: merging is easier than splitting."""
        evidence = model.evidence
        rates = 2 * model.expected_segments / np.diff(evidence.document_starts)
        opens = (
            np.random.default_rng(seed).random(evidence.n_units) < rates[evidence.unit_documents]
        )
        opens[evidence.document_starts[:-1]] = True
        return np.cumsum(opens, dtype=np.int32) - 1, 0

    def chain(
        self, model: ExtendedModel, labels: Labels, n_shared: int, seed: int, *, new: bool
    ) -> Chain:
        return GuidedChain(model, labels, n_shared, seed, max_topics=self.max_topics)

    def walk(self, chain: Chain, runner: Runner, *, new: bool) -> Walk:
        traces, samples = [], []
        for block in np.array_split(np.geomspace(self.temperature, 0.55, self.n_iter), 5):
            traces.append(runner.advance(chain, block, self.BLOCK))
            samples.append(chain.labels())
        for _ in range(40 if self.stops_itself else 0):
            before = chain.log_joint
            traces.append(runner.advance(chain, np.full(5, self.COLD), self.BLOCK))
            if chain.log_joint < before + 0.5:
                break
        return Walk(chain.labels(), np.concatenate(traces), [*samples[2:], chain.labels()])
