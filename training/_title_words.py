"""Read titled documents, and count how English words are used in them and in their titles."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain, groupby

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Document, analyze, without_number
from multiseg.titles._grammar import N_CONTEXTS, N_KINDS, context_counts, kinds_of
from multiseg.titles._model import Floats, WordTable
from multiseg.titles._wording import Wording
from training.manifest import SPOKEN, Row

# A word is listed if it occurs this often, in this many documents.
_LEAST_COUNT, _LEAST_DOCUMENTS = 15, 4
# So that no corpus swamps the table, and counting takes under a minute.
_MOST_UNITS = 120_000
TITLE_PARTS = re.compile(r"[,:;()?]| - | (?:of|and|in|for|on|with|to|vs\.?) ")


@dataclass(frozen=True, eq=False)
class Titled:
    """A document, the segment of each unit, and each segment's published title or ""."""

    document: Document
    labels: NDArray[np.int64]
    titles: list[str]
    language: str


def titled_in(sets: list[list[Row]]) -> list[Titled]:
    """The documents that have titles. No phrase of the text could supply a title's number."""
    found, n_units = [], 0
    for row in chain.from_iterable(sets):
        lengths = [len(list(run)) for _, run in groupby(row["labels"])]
        if len(row.get("titles") or ()) == len(lengths) and n_units < _MOST_UNITS:
            n_units += len(row["units"])
            speakers = tuple(name or "" for name in row.get("speakers") or ()) or None
            document = replace(Document.from_units(row["units"]), speakers=speakers)
            labels = np.repeat(np.arange(len(lengths)), lengths)
            titles = list(map(without_number, row["titles"]))
            found.append(Titled(document, labels, titles, row.get("language", "en")))
    return found


def wording_of(item: Titled) -> Wording:
    return Wording.of(analyze([item.document], item.language), [item.document])


def stems_of(texts: list[str], language: str) -> list[list[str]]:
    """The stems of each text's whole words, without stop words."""
    terms = Wording.of(analyze([Document.from_units(texts)], language)).terms
    indptr, ids = terms.bags()
    return [[terms.vocabulary[i] for i in part] for part in np.split(ids, indptr[1:-1])][
        : len(texts)
    ]


@dataclass
class WordCounts:
    """A corpus's English words: their contexts, then the segments, titles and ends they are in."""

    genre: str
    words: list[str]
    counts: Floats
    n_documents: NDArray[np.int64]


def count_words(items: list[Titled], genre: str) -> WordCounts:
    numbers: dict[str, int] = {}
    rows, parts = [], []
    for item in (item for item in items if item.language == "en"):
        wording = wording_of(item)
        terms = wording.terms
        own = {word: number for number, word in enumerate(terms.words)}
        pairs = np.unique(item.labels[terms.token_units()] << 32 | terms.word_ids)
        pairs = pairs[np.array(list(map(bool, item.titles)))[pairs >> 32]]
        uses = np.zeros((len(own), 3), dtype=np.float32)
        uses[:, 0] = np.bincount(pairs & 0xFFFFFFFF, minlength=len(own))
        held = set(pairs.tolist())
        for label, title in enumerate(item.titles):
            pieces = [re.findall(r"\w+", piece) for piece in TITLE_PARTS.split(title.lower())]
            ends = {piece[-1] for piece in pieces if piece}
            for word in {word for piece in pieces for word in piece if word in own}:
                if (label << 32 | own[word]) in held:
                    uses[own[word], 1:] += 1, word in ends
        rows.append([numbers.setdefault(word, len(numbers)) for word in terms.words])
        parts.append(np.hstack([context_counts(wording, kinds_of(wording)), uses]))
    counts = np.zeros((len(numbers), N_CONTEXTS + 3), dtype=np.float32)
    n_documents = np.zeros(len(numbers), dtype=np.int64)
    for row, part in zip(rows, parts, strict=True):
        counts[row] += part
        n_documents[row] += 1
    kept = np.flatnonzero(n_documents > 1)
    words = list(numbers)
    return WordCounts(genre, [words[i] for i in kept], counts[kept], n_documents[kept])


def word_table(corpora: list[WordCounts]) -> WordTable:
    spread: Counter[str] = Counter()
    for corpus in corpora:
        spread.update(dict(zip(corpus.words, corpus.n_documents.tolist(), strict=True)))
    words = sorted(w for w, n in spread.items() if n >= _LEAST_DOCUMENTS and w.isalpha())
    index = WordTable(words, np.zeros((0, 0), np.float32))
    counts = np.zeros((2, len(words) + 1, N_CONTEXTS + 3))
    for corpus in corpora:
        np.add.at(counts[int(corpus.genre in SPOKEN)], index.rows(corpus.words), corpus.counts)
    is_common = counts[:, :-1, :N_KINDS].sum(axis=(0, 2)) >= _LEAST_COUNT
    rare = counts[:, :-1][:, ~is_common].sum(axis=1, keepdims=True)
    counts = np.concatenate([counts[:, :-1][:, is_common], rare], axis=1)
    frequencies = counts[:, :, :N_KINDS].sum(axis=2)
    per_million = 1e6 * frequencies / np.maximum(frequencies.sum(axis=1, keepdims=True), 1)
    per_million[:, -1] = 0
    both = counts.sum(axis=0)
    shares = both[:, :N_CONTEXTS] / np.maximum(frequencies.sum(axis=0), 1)[:, None]
    segments, titles, ends = both[:, N_CONTEXTS:].T
    rates = [(used + 0.3) / (segments + 30) for used in (titles, ends)]
    values = np.column_stack(
        [np.sqrt(shares), np.log1p(per_million.T) / 12, *(1 + np.log(rate) / 12 for rate in rates)]
    )
    listed = [word for word, common in zip(words, is_common, strict=True) if common]
    return WordTable(listed, np.clip(values, 0, 1).astype(np.float32))
