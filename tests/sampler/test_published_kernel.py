from collections import Counter
from functools import cache
from itertools import chain, groupby
from random import Random

import numpy as np
import pytest
from plain_sampler import PlainSampler, Priors, log_joint

from multiseg._core import MOVES, HastingsChain, PrintedChain
from multiseg.sampler.published._model import PublishedModel

# Small enough to enumerate, with priors flat enough to spread the posterior over many states.
TINY_SETS = {
    "two documents": [[[0, 0], [0, 1], [1]], [[0], [1, 1]]],
    "three documents": [[[0, 0], [1]], [[0], [1, 1]], [[1, 0]]],
}
FLAT = Priors(2, words=(0.5, 0.4), concentrations=(0.8, 0.6), types=(2, 1))


def start(kind, documents, priors, seed=0, **options):
    units = list(chain(*documents))
    model = PublishedModel(
        np.cumsum([0, *map(len, documents)]),
        np.cumsum([0, *map(len, units)]),
        np.array(list(chain(*units)), dtype=np.int32),
        priors.vocabulary_size,
        word_priors=priors.words,
        concentrations=priors.concentrations,
        type_prior=priors.types,
        bag_order=kind is HastingsChain,
    )
    return kind(model, np.zeros(len(units), dtype=np.int32), 1, seed, **options)


def by_document(labels, documents):
    labels = iter(labels)
    return [[next(labels) for _ in units] for units in documents]


def renumbered(labels, shared):
    """A state without its arbitrary numbering: shared topics from 0 up, local ones from -1 down."""
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    return tuple(numbers[label] if label in shared else ~numbers[label] for label in labels)


def state_of(sampler):
    return renumbered(sampler.labels().tolist(), sampler.shared_topics().tolist())


def random_set(seed):
    random = np.random.default_rng(seed)
    return [
        [
            (random.integers(12, size=random.integers(5)) + 24 * (unit // 3 % 3)).tolist()
            for unit in range(random.integers(1, 12))
        ]
        for _ in range(random.integers(1, 5))
    ]


@cache
def posterior(name):
    documents = TINY_SETS[name]
    states = [()]
    for units in documents:
        first = len(states[0])
        for _ in units:
            grown = []
            for state in states:
                new = len(set(state))
                options = {new, ~new} | {t for t in state if t >= 0 and t not in state[first:]}
                grown += [(*state, topic) for topic in options | set(state[first:][-1:])]
            states = grown
    weights = np.exp(
        [
            log_joint(documents, by_document(s, documents), {t for t in s if t >= 0}, FLAT, True)
            for s in states
        ]
    )
    return dict(zip(states, weights / weights.sum(), strict=True))


def distance(advance, sampler, name, n_samples):
    """The total variation between the states that a chain visits and the exact posterior."""
    raw = Counter()
    for _ in range(n_samples):
        advance()
        raw[sampler.labels().tobytes(), sampler.shared_topics().tobytes()] += 1
    visits = Counter()
    for arrays, count in raw.items():
        visits[renumbered(*(np.frombuffer(a, np.int32).tolist() for a in arrays))] += count
    exact = posterior(name)
    assert visits.keys() <= exact.keys()
    return sum(abs(visits[state] / n_samples - p) for state, p in exact.items()) / 2


@pytest.mark.parametrize("name", TINY_SETS)
def test_true_ratios_sample_the_exact_posterior(name):
    sampler, heat = start(HastingsChain, TINY_SETS[name], FLAT), np.ones(20)
    assert distance(lambda: sampler.run(heat), sampler, name, 200_000) < 0.02


@pytest.mark.parametrize("move", MOVES)
def test_a_broken_ratio_misses_the_posterior(move):
    name, kind = "two documents", MOVES.index(move)
    reverse = kind ^ 1 if kind < MOVES.index("Relabel") else kind
    # The other moves would wash the bias out, so the pair in question runs more often.
    kinds = [*range(len(MOVES)), *[kind, reverse] * 8]

    def total_variation(log_bias):
        sampler, random = start(HastingsChain, TINY_SETS[name], FLAT), Random(0)
        steps = [(k, document, log_bias * (k == kind)) for k in kinds for document in (0, 1)]

        def advance():
            for step in random.choices(steps, k=60):
                sampler.step(*step)

        return distance(advance, sampler, name, 10_000)

    # Raising LocalMerge's ratio changes too few decisions to show in a short run, so it is lowered.
    log_bias = -np.log(5) if move == "LocalMerge" else np.log(5)
    # The run is short, so the true ratio shows how much of the distance is noise.
    assert total_variation(log_bias) > total_variation(0) + 0.02


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", [PrintedChain, HastingsChain])
def test_running_joint_equals_the_joint_from_scratch(kind, seed):
    documents, priors = random_set(seed), Priors(60)
    sampler = start(kind, documents, priors, seed)
    for temperature in (30.0, 3.0, 1.0) * 4:
        sampler.run(np.full(100, temperature))
        labels = by_document(sampler.labels().tolist(), documents)
        shared = set(sampler.shared_topics().tolist())
        expected = log_joint(documents, labels, shared, priors, kind is HastingsChain)
        assert sampler.log_joint == pytest.approx(expected, abs=1e-7)
        assert all(len(list(groupby(topics))) == len(set(topics)) for topics in labels)


@pytest.mark.parametrize("seed", range(8))
def test_printed_chain_follows_its_plain_twin(seed):
    documents, priors = random_set(seed), Priors(60, concentrations=(1.3, 0.7))
    sampler, twin = (
        start(PrintedChain, documents, priors, seed),
        PlainSampler(documents, priors, seed),
    )
    for _ in range(400):
        twin.iterate()
        assert sampler.run(np.ones(1))[0] == pytest.approx(twin.log_joint)
        assert state_of(sampler) == renumbered(list(chain(*twin.labels())), twin.shared)


@pytest.mark.parametrize("kind", [PrintedChain, HastingsChain])
def test_shared_topics_stay_under_their_cap(kind):
    sampler = start(kind, random_set(3), Priors(60), max_topics=2)
    counts = set()
    for _ in range(300):
        sampler.run(np.full(5, 10.0))
        counts.add(len(sampler.shared_topics()))
    assert max(counts) == 2
