"""The baselines as Jeong and Titov ran them: told the true numbers of topics and segments."""

from collections.abc import Sequence
from itertools import chain

from multiseg.baselines._clustering import BayesSegKMeans, KMeans
from multiseg.baselines._htmm import HTMM
from multiseg.baselines._on_sets import SetBaseline
from multiseg.baselines._trivial import Coarse, Fine
from multiseg.metrics import LOCAL, LabelledDocument, count_segments, hide_true_local


def with_true_counts(name: str, documents: Sequence[LabelledDocument], seed: int) -> SetBaseline:
    """The baseline of that name in the paper's tables, set up for one labelled set."""
    topics = hide_true_local([list(document.labels) for document in documents])
    n_topics = max(len(set(chain(*topics)) - {LOCAL}), 1)
    n_segments = [max(count_segments(labels), 1) for labels in topics]
    return {
        "Coarse": Coarse(),
        "Fine": Fine(),
        "K-means": KMeans(n_topics, random_state=seed),
        "Pipeline": BayesSegKMeans(n_topics, n_segments, random_state=seed),
        "HTMM": HTMM(n_topics, random_state=seed),
    }[name]
