from collections import Counter
from itertools import groupby, pairwise
from math import log

import numpy as np
import pytest

from multiseg import Document
from multiseg._core import GuidedChain
from multiseg.sampler.default import GuidedSearch
from multiseg.sampler.default._consensus import consensus
from multiseg.sampler.default._extended import LOG_PRIORS
from multiseg.sampler.search._evidence import Reader


def plain_score(model, labels):
    """The twin of `ExtendedScore`: the whole score from scratch, with sets and loops."""
    evidence, starts = model.evidence, model.document_starts.tolist()

    def gain(count, rarity):
        return sum(log(1 + n / np.exp(LOG_PRIORS[rarity])) for n in range(count))

    def terms_in(first, last):
        return evidence.terms[evidence.term_starts[first] : evidence.term_starts[last]].tolist()

    def pooled(spans):
        """The evidence that segments have a topic in common, less that for each having its own."""
        types = Counter(term for span in spans for term in set(terms_in(*span)))
        total = model.link_weight * sum(gain(types[t], r) for t, r in link_rarity.items())
        total -= model.link_cost[sum(len(set(terms_in(*s))) * model.has_peers[s[0]] for s in spans)]
        leads = Counter(term for first, _ in spans for term in lead_terms[first])
        total += model.lead_weight * sum(gain(n, lead_rarity.get(t, 0)) for t, n in leads.items())
        for c in model.channels:
            shares = [1 / (1 + c.spread * (b - a)) for a, b in spans]
            vector = sum(s * summed(*span, c) for s, span in zip(shares, spans, strict=True))
            precision = sum(s * (b - a) for s, (a, b) in zip(shares, spans, strict=True))
            total += c.topic_weight * vector @ vector / (precision + c.shrinkage)
            total -= c.volume_weight * log(1 + precision / c.shrinkage)
        return total

    def summed(first, last, channel):
        return (model.vector_sums[last] - model.vector_sums[first])[channel.first : channel.last]

    linked = [t for t in evidence.terms.tolist() if model.recurrence.holders[t] > 1]
    link_rarity = dict(zip(linked, model.links[:, 3].tolist(), strict=True))
    lead_terms = [sorted(set(terms) - {-1}) for terms in evidence.facts["leads"].tolist()]
    n_led = Counter(term for terms in lead_terms for term in terms)
    led = [term for terms in lead_terms for term in terms if n_led[term] > 1]
    lead_rarity = dict(zip(led, model.leads[:, 1].tolist(), strict=True))
    repeat_rarities = iter(model.repeats[:, 1].tolist())
    total, n_returns, topics, pairs, holders = 0, 0, {}, Counter(), Counter()
    for first, last in pairwise(starts):
        counts = Counter(terms_in(first, last))
        rarity = {t: next(repeat_rarities) for t in terms_in(first, last) if counts[t] > 1}
        order = []
        for topic, run in groupby(range(first, last), labels.__getitem__):
            units = list(run)
            a, b = units[0], units[-1] + 1
            own = Counter(terms_in(a, b))
            repeats = sum(gain(n, rarity.get(t, 0)) for t, n in own.items())
            total += model.repeat_weight * (repeats - model.repeat_cost[own.total()])
            excess = log(own.total() + 5) - model.usual_lengths[a]
            total -= excess**2 * (model.sprawl_cost if excess > 0 else model.sliver_cost)
            for c in model.channels:
                total += c.own_weight * np.sum(summed(a, b, c) ** 2) / (b - a + c.own_shrinkage)
            total += model.cut_scores[a] - pooled([(a, b)]) - 1000 * (not own)
            topics.setdefault(topic, []).append((a, b))
            order.append(topic)
        holders.update(set(order))
        n_returns += len(order) - len(set(order))
        total += model.count_prior[first + len(order) - 1]
        pairs.update(pairwise([None, *order, None]))
    total += model.return_prior[n_returns]
    for topic, spans in topics.items():
        total += pooled(spans) + model.holder_prior[holders[topic]]
        if holders[topic] == 1:
            total += sum(model.local_sums[b] - model.local_sums[a] for a, b in spans)
    for pair, count in pairs.items():
        total += sum((model.edge_gains if None in pair else model.pair_gains)[:count])
    return total


@pytest.mark.parametrize("seed", range(8))
def test_running_score_equals_its_plain_twin(seed, cats, banks, volcanoes):
    random, pool = np.random.default_rng(seed), [*cats, *banks, "So it is.", *volcanoes]
    documents = [
        Document.from_units(
            pool[i] for i in np.sort(random.integers(37, size=random.integers(1, 50)))
        )
        for _ in range(random.integers(1, 6))
    ]
    encoder = (lambda units: random.normal(size=(len(units), 5))) if seed % 3 == 0 else None
    reader = Reader(
        "en", "auto" if seed % 2 else None, encoder, stem=True, stop_words=True, once=True
    )
    evidence = reader.read_set(reader.analyse(documents))
    model = GuidedSearch(seed=0).model(evidence, len(documents))
    model.has_peers[: len(documents[0])] = seed % 2
    model.local_sums = random.normal(size=evidence.n_units + 1)
    first = evidence.unit_documents.astype(np.int32)
    chain = GuidedChain(model, first, 0, seed, may_return=seed > 0)
    visited = set()
    for temperature in (1000.0, 30.0, 5.0, 1.0) * 2:
        chain.run(np.full(8, temperature))
        labels = chain.labels().tolist()
        assert chain.log_joint == pytest.approx(plain_score(model, labels), abs=1e-6)
        visited.add(tuple(labels))
    assert len(visited) > 3


def test_the_consensus_takes_each_majority():
    # No sample has both documents right, but most have each of them right.
    right, wrong = [0, 0, 0, 1, 1, 1], [[0, 0, 1, 1, 1, 1], [0, 0, 0, 0, 1, 1]]
    samples = [right + right + wrong[0], right + wrong[1] + right, wrong[0] + right + right]
    starts = np.array([0, 6, 12, 18], dtype=np.int32)
    found = consensus(starts, list(np.array(samples, dtype=np.int32)), seed=0)
    assert (found != found[0]).tolist() == [bool(label) for label in right * 3]


@pytest.mark.parametrize("labels", [[0, 1, 0], [0, -1, 1], [0, 1]])
def test_a_malformed_first_state_is_refused(labels, cats):
    reader = Reader("en", None, None, stem=True, stop_words=True, once=True)
    evidence = reader.read_set(reader.analyse([Document.from_units(cats[:3])]))
    model = GuidedSearch(seed=0).model(evidence, 1)
    with pytest.raises(ValueError, match="must be one"):
        GuidedChain(model, np.array(labels, dtype=np.int32), 0, 0)
