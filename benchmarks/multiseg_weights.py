"""Fit the constants of MultiSegmenter's default on the tuning half, and print them.

The method is an evolution strategy: each step scores some sets with the constants nudged one way
and then the opposite way. Every set gets its own nudge, so a step yields many slopes at once.
It starts from the constants in multiseg/_sampler/_weights.py; copy its output there.
"""

import json
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import numpy as np
from _common import corpus_parser, labels_of, load
from _derived_sets import derived_corpora, labelled_set

from multiseg import Document, metrics
from multiseg.sampler.default._guided import GuidedSearch
from multiseg.sampler.default._weights import Weights
from multiseg.sampler.search._chains import Runner
from multiseg.sampler.search._evidence import Reader

MEASURES = ("alignment_f1", "paper_window_diff", "b_cubed_f1", "window_diff", "segment_ratio")
AS_IN_PAPER, BY_B_CUBED = (0.36, -0.2, 0.12, -0.16), (0.02, 0, 0.33, -0.19)
# The corpus, its sets in a step, and what each measure is worth.
LABELLED = {
    "news": (20, AS_IN_PAPER),
    "biography": (4, AS_IN_PAPER),
    "report": (3, (0.2, -0.2, 0.07, -0.13)),
    "lecture": (8, AS_IN_PAPER),
    "beigebook": (2, BY_B_CUBED),
    "cities": (2, BY_B_CUBED),
    "diseases_pt": (5, BY_B_CUBED),
}
DERIVED = {
    "short digests": (3, 0.08),
    "shuffled digests": (2, 0.08),
    "long digests": (1, 0.1),
    "copies": (3, 0.08),
    "one document": (4, 0.12),
    "many briefs": (2, 0.1),
    "many reprints": (1.5, 0.08),
    "fifty documents": (1, 0.1),
}
SAMPLE_TEXTS = Path(__file__).parents[1] / "tests" / "cli" / "two-subjects.json"
# These add a step to their value. The others, which must stay positive, are multiplied.
ADDED = {"cue": 1.0, "holder": 1.0, "crowding": 1.5, "centring": 0.15, "flattening": 0.15}
ADDED |= {"stiffness_by": 0.25, "_by_": 0.1, "price": 0}
NUDGE = 0.5


def nudged(weights: Weights, steps: dict[str, float]) -> Weights:
    def value(name: str, step: float) -> float:
        old, size = getattr(weights, name), next((ADDED[k] for k in ADDED if k in name), None)
        return old + size * step if size else old * np.exp((0.35 if size is None else 0.12) * step)

    return replace(weights, **{name: float(value(name, step)) for name, step in steps.items()})


@dataclass
class Task:
    """Sets of one kind, and a running mean of their measures."""

    sets: list
    per_step: float
    worth: tuple[float, ...]
    lexicon: str | None = "auto"
    encoder: object = None
    mean: np.ndarray = field(default_factory=lambda: np.array([0, 0, 0, 0, 1.0]))

    def __post_init__(self):
        self.evidence = [
            Reader(
                "auto", self.lexicon, self.encoder, stem=True, stop_words=True, once=True
            ).read_set([Document.from_units(document.units) for document in documents])
            for documents in self.sets
        ]

    def measure(self, index: int, weights: Weights, seed: int) -> np.ndarray:
        search = GuidedSearch(seed=seed, n_chains=1, weights=weights)
        evidence = self.evidence[index]
        found = np.split(search.fit(evidence, Runner()).labels, evidence.document_starts[1:-1])
        scores = metrics.score_sets([labels_of(self.sets[index])], [found])
        return np.nan_to_num([scores[name] for name in MEASURES])

    def difference(self, first: Weights, second: Weights, random: np.random.Generator) -> float:
        """How much better one random set does with the first constants than with the second."""
        index, seed = random.integers(len(self.sets)), int(random.integers(2**32))
        a, b = self.measure(index, first, seed), self.measure(index, second, seed)
        self.mean += 0.02 * ((a + b) / 2 - self.mean)
        # Too many or too few segments only count once the corpus strays by an eighth.
        stray = np.log(self.mean[-1])
        pull = -np.sign(stray) * np.clip(abs(stray) - 0.12, 0, self.worth[2])
        return float(np.clip(np.append(self.worth, pull) @ (a - b), -0.08, 0.08))


def tasks(folder: Path, encoder: object) -> list[Task]:
    corpora = {name: load(folder, name, "tune") for name in LABELLED}
    # The tuning half has one set of reports, so parts of it stand in for more.
    corpora["report"] += [corpora["report"][0][part] for part in np.s_[:50, 50:, ::3]]
    found = [Task(corpora[name], *LABELLED[name], encoder=encoder) for name in LABELLED]
    if encoder is None:
        derived = derived_corpora(folder, "tune")
        found += [Task(derived[name], n, (0, 0, w, -w)) for name, (n, w) in DERIVED.items()]
        bare = corpora["beigebook"][:4] + corpora["biography"][:3] + corpora["lecture"][:8]
        bare += corpora["news"][:8] + derived["shuffled digests"][:5] + derived["copies"][:6]
        subjects = json.loads(SAMPLE_TEXTS.read_text(encoding="utf-8")).values()
        samples = [labelled_set([list(enumerate(pair))[:n]]) for pair in subjects for n in (1, 2)]
        found += [Task(bare, 4, (0, 0, 0.15, -0.15), None), Task(samples, 4, (0, 0, 0.15, -0.15))]
    return found


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--minutes", type=float, default=15)
    parser.add_argument("--rate", type=float, default=0.08)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--encoder", metavar="CACHE", help="fit only the encoder's constants")
    args = parser.parse_args()
    encoder = None
    if args.encoder:
        from _minilm import MiniLM

        encoder = MiniLM(args.encoder)
    names = [name for name in asdict(Weights()) if name.startswith("encoder") == bool(encoder)]
    work, random = tasks(args.corpora, encoder), np.random.default_rng(args.seed)

    def weights_at(point: np.ndarray) -> Weights:
        return nudged(Weights(), dict(zip(names, point, strict=True)))

    point, momentum, path, power = *np.zeros((2, len(names))), [], 0.0
    start = time.monotonic()
    while (done := (time.monotonic() - start) / (60 * args.minutes)) < 1:
        slope = np.zeros(len(names))
        for task in work:
            for _ in range(int(task.per_step + random.random())):
                nudge = random.normal(0, NUDGE, len(names))
                gain = task.difference(weights_at(point + nudge), weights_at(point - nudge), random)
                slope += gain * nudge / task.per_step
        momentum += 0.2 * (slope - momentum)
        power += (np.mean(slope**2) - power) / min(len(path) + 1, 20)
        point = point + args.rate * (1 - 0.7 * done) * (momentum / np.sqrt(power) - 0.01 * point)
        path.append(point)
    print(f"# {len(path)} steps")
    for name, value in asdict(weights_at(np.mean(path[-len(path) // 4 :], axis=0))).items():
        print(f"{name}: float = {value:.3g}")


if __name__ == "__main__":
    main()
