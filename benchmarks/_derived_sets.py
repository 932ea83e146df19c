"""Sets made from the labelled corpora, for the kinds of input that those lack.

Each article of the news corpus is about one event, so joined articles have known topics.
"""

from collections import Counter, defaultdict
from itertools import groupby
from operator import itemgetter

import numpy as np
from _common import Corpus, documents_of, load

from multiseg import Document
from multiseg.metrics import LabelledDocument


def labelled_set(documents: list[list[tuple[int, list[str]]]]) -> list[LabelledDocument]:
    """A labelled set from each document's passages, given as (event, sentences)."""
    holders = Counter(event for passages in documents for event, _ in passages)
    return [
        LabelledDocument(
            str(index),
            [sentence for _, sentences in passages for sentence in sentences],
            [
                str(event) if holders[event] > 1 else f"local:{event}"
                for event, sentences in passages
                for _ in sentences
            ],
        )
        for index, passages in enumerate(documents)
        if passages
    ]


def derived_corpora(folder, half: str) -> dict[str, Corpus]:
    random = np.random.default_rng(0)
    events = [
        [Document.from_text("\n\n".join(article.units)).units for article in articles]
        for articles in load(folder, "news", half)
    ]

    def digests(n_events: int, disorder: float) -> list[LabelledDocument]:
        """Three sources that each report most of some events, in their own words."""
        chosen, documents = random.permutation(len(events))[:n_events], []
        for source in range(3):
            order = chosen[np.argsort(np.arange(n_events) + random.normal(0, disorder, n_events))]
            kept = [e for e in order if source < len(events[e]) and random.random() < 0.8]
            documents.append([(e, events[e][source][: random.integers(4, 13)]) for e in kept])
        return labelled_set(documents)

    def copies(*plans: str) -> list[LabelledDocument]:
        """Documents of the same passages: "ab" is the first passage and then the second."""
        chosen = dict(zip("abc", random.permutation(len(events)), strict=False))
        return labelled_set(
            [[(chosen[c], events[chosen[c]][0][:12]) for c in plan] for plan in plans]
        )

    reports = load(folder, "beigebook", half)
    sections = defaultdict(list)
    for report in documents_of(reports):
        for label, pairs in groupby(zip(report.labels, report.units, strict=True), itemgetter(0)):
            sections[label].append([unit for _, unit in pairs])

    def briefs(passages: list[list[list[str]]], n_documents: int) -> list[LabelledDocument]:
        """Short documents that each take four of six topics, in any order."""
        chosen, size = random.permutation(len(passages))[:6], random.integers(4, 8)
        plans = (random.permutation(chosen)[:4] for _ in range(n_documents))
        return labelled_set(
            [[(t, passages[t][d][:size]) for t in plan] for d, plan in enumerate(plans)]
        )

    def quotations(articles: list[list[str]]) -> list[list[str]]:
        """Passages that draw on the same sentences, as reprints of agency copy do."""
        pool = [sentence for article in articles for sentence in article]
        return [[pool[i] for i in random.permutation(len(pool))[:8]] for _ in range(60)]

    common = [passages for passages in sections.values() if len(passages) >= 60]
    return {
        "short digests": [digests(3, 9) for _ in range(20)],
        "shuffled digests": [digests(5, 9) for _ in range(14)],
        "long digests": [digests(24, 0.7) for _ in range(3)],
        "copies": [
            copies(*plans) for plans in [("ab", "ba"), ("ab", "bc"), ("abc", "ab", "cb")] * 5
        ],
        "one document": [copies(plan) for plan in ["a", "ab", "ab", "abc"] * 6]
        + [documents[:1] for documents in reports + load(folder, "cities", half)],
        "many briefs": [briefs(common, n) for n in (8, 12, 20, 40, 60) * 2],
        "many reprints": [briefs(list(map(quotations, events)), n) for n in (8, 12, 20, 40, 60)],
        "fifty documents": [
            documents_of(reports[:5]),
            documents_of(load(folder, "diseases_pt", half)),
        ],
    }
