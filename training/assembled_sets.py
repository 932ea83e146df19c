"""Sets assembled from the single documents of train/, whose headings name their topics."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon import word_pieces
from multiseg.scorers import Evidence, Reading
from multiseg.scorers._learned import opening_chances, shipped_network, weigh
from multiseg.scorers._surface import reasoned_scores
from multiseg.text import Document, Layout, analyze
from training.corpora import read_examples, rows_by_set
from training.sets import LabelledSet, Section, Text, sections_of
from training.wording import Tally, wording_of

# The shipped wording has counted the very cuts of these sets, and would be trusted too far. They
# get their cut probabilities from a wording of these other corpora.
OTHER_CORPORA = ("wiki_ko", "textbook_es", "textbook_pl", "talks_bitcoin", "podcast_optech")
# Parts of a paper's headings, and the section that each stands for.
PAPER_SECTIONS = {
    "background": "introduction",
    "method": "methods",
    "procedure": "methods",
    "result": "results",
    "conclusion": "discussion",
}
_LEAST_IN_COMMON = 0.5


def _rows(folder: Path, name: str) -> list[dict[str, Any]]:
    return [row for rows in rows_by_set(Path(folder, "train", f"{name}.jsonl.xz")) for row in rows]


def _by_title(row: dict[str, Any], names: dict[str, str]) -> Text:
    def topic(title: str) -> str:
        return next((name for part, name in names.items() if part in title), title)

    return [replace(section, topic=topic(section.title.lower())) for section in sections_of(row)]


def _alike(texts: list[Text], random: np.random.Generator) -> Iterator[list[Text]]:
    """Sets of two to five documents that have most of their headings in common."""
    topics = [{section.topic for section in text} for text in texts]
    for first in random.permutation(len(texts)):
        shares = np.array([len(own & topics[first]) / len(own | topics[first]) for own in topics])
        found = random.permutation(np.flatnonzero(shares >= _LEAST_IN_COMMON))
        if len(found) > 1 and len(topics[first]) > 2:
            yield [texts[i] for i in found[: random.integers(2, 6)]]


def _translations(rows: list[dict[str, Any]], random: np.random.Generator) -> Iterator[list[Text]]:
    """Two to four translations of a page, which each lack some of its sections."""
    works = defaultdict(list)
    for row in rows:
        text = [replace(section, topic=i) for i, section in enumerate(sections_of(row))]
        works[row.get("work"), len(text)].append(text)
    for texts in (texts for (_, size), texts in works.items() if size > 2 and len(texts) > 1):
        chosen = random.permutation(len(texts))[: random.integers(2, 5)]
        yield [texts[i][:1] + [s for s in texts[i][1:] if random.random() < 0.9] for i in chosen]


def _retitled(text: Text, is_headed: bool, random: np.random.Generator) -> Text:
    """Authors seldom agree on a heading, so half of them give way to words of the section."""

    def title(section: Section) -> str:
        words = [word for word in " ".join(section.units).split() if 5 < len(word) < 20]
        is_kept = not words or random.random() < 0.5
        return section.title if is_kept else " ".join(random.choice(words, 2)).capitalize()

    return [replace(section, title=title(section) if is_headed else "") for section in text]


def assembled_sets(folder: Path, n_sets: int) -> dict[str, list[LabelledSet]]:
    random, pieces = np.random.default_rng(0), word_pieces()
    paths = (Path(folder, "train", f"{name}.jsonl.xz") for name in OTHER_CORPORA)
    wording = wording_of([Tally(read_examples(path), pieces) for path in paths])

    def chances(document: Document) -> NDArray[np.float64]:
        reading, layout = Reading(document, analyze([document]), pieces), Layout.of(document)
        evidence, known = Evidence(reading, layout, wording), reasoned_scores(document, layout)
        return opening_chances(weigh(evidence, shipped_network(), known))

    def labelled(texts: list[Text], is_headed: bool) -> LabelledSet:
        """Without headings, a third of the sets keep their paragraphs."""
        texts = [_retitled(text, is_headed and random.random() < 0.8, random) for text in texts]
        found = LabelledSet.of(texts, layout=is_headed or random.random() < 1 / 3)
        return replace(found, cut_chances=np.concatenate(list(map(chances, found.documents))))

    articles = _rows(folder, "wiki_en") + _rows(folder, "wiki_en_nested")
    kinds = {
        "papers": _alike([_by_title(r, PAPER_SECTIONS) for r in _rows(folder, "papers")], random),
        "articles": _alike([_by_title(row, {}) for row in articles], random),
        "translations": _translations(_rows(folder, "kubernetes"), random),
    }
    drawn = {name: list(islice(sets, n_sets)) for name, sets in kinds.items()}
    found = {name: [labelled(texts, False) for texts in sets] for name, sets in drawn.items()}
    return found | {"headed": [labelled(texts, True) for sets in drawn.values() for texts in sets]}
