"""Chunks for retrieval, against LangChain's recursive splitter, semchunk and chonkie.

    python benchmarks/chunks.py recall RETRIEVAL     BM25 recall at equal mean sizes
    python benchmarks/chunks.py speed RETRIEVAL      CPU time, in words and in tokens
    python benchmarks/chunks.py stability RETRIEVAL  chunks changed by one inserted sentence
    python benchmarks/chunks.py structure FOLDER     broken code, rows and headings in Markdown
    python benchmarks/chunks.py tune CORPORA         the choice of `Chunks.choosiness`

RETRIEVAL holds questions_df.csv and corpora/ from github.com/brandonstarxel/chunking_evaluation.
It is too small to tune on, so `tune` makes its own queries from the training corpora.
Needs bm25s, langchain-text-splitters, semchunk, chonkie and tokenizers 1.
"""

import argparse
import csv
import json
import lzma
from functools import cache, partial
from itertools import islice
from pathlib import Path

import bm25s
import numpy as np
import Stemmer
from _common import least_seconds, print_table, timed

from graphseg import GraphScorer, split
from multiseg import Document
from multiseg.spans import Chunks, Scorer

BUDGET = 4000
SIZES = (150, 300)
TOKENIZERS = ("sentence-transformers/all-MiniLM-L6-v2", "openai-community/gpt2")
TUNING = {"wiki_en": 50, "papers": 12, "podcast_datatalks": 8, "talks_bitcoin": 14}


def words(text):
    return len(text.split())


def ours(text, size, **options):
    found = split(text, min_words=size // 4, max_words=size, **options)
    return [(one.start_char, one.stop_char) for one in found]


def langchain(text, size, **options):
    from langchain_text_splitters import RecursiveCharacterTextSplitter

    options |= {"chunk_size": size, "chunk_overlap": 0, "length_function": words}
    spans = [(0, 0)]
    for chunk in RecursiveCharacterTextSplitter(**options).split_text(text):
        start = text.index(chunk, spans[-1][1])
        spans.append((start, start + len(chunk)))
    return spans[1:]


def sem(text, size):
    import semchunk

    return semchunk.chunk(text, size, words, offsets=True, memoize=False)[1]


def chonkie(text, size):
    from chonkie import RecursiveChunker

    return [(c.start_index, c.end_index) for c in RecursiveChunker("word", chunk_size=size)(text)]


CHUNKERS = {"graphseg": ours, "LangChain": langchain, "semchunk": sem, "chonkie": chonkie}


class Remembering(Scorer):
    """The default scorer, for trying many limits on one text."""

    def __init__(self):
        self.known = {}

    def score(self, documents):
        (document,) = documents
        key = document.text, document.spans.tobytes()
        if key not in self.known:
            self.known[key] = GraphScorer().score(documents)
        return self.known[key]


def at_mean(chunker, text, target):
    """The chunks under the upper limit that brings their mean nearest to the target."""
    size, tried = int(target * 1.4), []
    for _ in range(5):
        spans = chunker(text, size)
        mean = words(text) / len(spans)
        tried.append((abs(mean - target), spans))
        if tried[-1][0] < 0.025 * target:
            break
        size = min(int(size * target / mean), 8 * target)
    return min(tried)[1]


def recalls(text, spans, questions):
    """For each question, the share of its references within the first characters retrieved."""
    options = {"stopwords": "en", "stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    index = bm25s.BM25()
    index.index(bm25s.tokenize([text[a:b] for a, b in spans], **options), show_progress=False)
    queries = bm25s.tokenize([question for question, _ in questions], **options)
    ranks = index.retrieve(queries, k=min(40, len(spans)), show_progress=False)[0]
    shares = []
    for ranked, (_, references) in zip(ranks, questions, strict=True):
        starts, stops = np.array(spans)[ranked].T
        stops = np.minimum(stops, stops + BUDGET - np.cumsum(stops - starts))
        found = [
            (np.minimum(stops, b) - np.maximum(starts, a)).clip(0).sum() for a, b in references
        ]
        shares.append(sum(found) / sum(b - a for a, b in references))
    return shares


def read_retrieval(folder):
    questions = {}
    with open(folder / "questions_df.csv", newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            spans = [(r["start_index"], r["end_index"]) for r in json.loads(row["references"])]
            questions.setdefault(row["corpus_id"], []).append((row["question"], spans))
    return [((folder / "corpora" / f"{n}.md").read_text("utf-8"), q) for n, q in questions.items()]


def print_recalls(chunkers, corpora):
    rows, first = {name: {} for name in chunkers}, {}
    for name, chunker in chunkers.items():
        for size in SIZES:
            found = np.concatenate([recalls(t, at_mean(chunker, t, size), q) for t, q in corpora])
            error = (found - first.setdefault(size, found)).std() / len(found) ** 0.5
            rows[name] |= {f"{size} words": found.mean(), f"s.e. at {size}": error}
    print_table("Recall", rows)


def recall(folder):
    scorer, parsed = Remembering(), cache(Document.from_text)
    remembering = {"graphseg": lambda text, size: ours(parsed(text), size, scorer=scorer)}
    print_recalls(CHUNKERS | remembering, read_retrieval(folder))


def made_up_questions(path, n_documents, rng):
    """One text, and queries with words from one to three sentences and from around them."""
    text, questions = "", []
    with lzma.open(path, "rt", encoding="utf-8") as file:
        for row in map(json.loads, islice(file, n_documents)):
            units, opens, starts = row["units"], set(row["paragraph_starts"]), []
            for index, unit in enumerate(units):
                text += "\n\n" if index in opens or not index else " "
                starts.append(len(text))
                text += unit
            pools = [[w for w in unit.split() if len(w) > 4 and w.isalpha()] for unit in units]
            for first in range(0, len(units) - 3, 3):
                stop = first + int(rng.integers(1, 4))
                own = [word for pool in pools[first:stop] for word in pool]
                if len(own) < 5 or row["labels"][first] != row["labels"][stop - 1]:
                    continue
                near = range(max(first - 8, 0), min(stop + 8, len(units)))
                around = [
                    w for i in near if row["labels"][i] == row["labels"][first] for w in pools[i]
                ]
                query = [*rng.choice(own, 3), *rng.choice(around, 3)]
                reference = starts[first], starts[stop - 1] + len(units[stop - 1])
                questions.append((" ".join(query), [reference]))
    return text, questions


def tune(folder):
    rng, scorer, parsed = np.random.default_rng(0), Remembering(), cache(Document.from_text)
    corpora = [made_up_questions(folder / f"train/{n}.jsonl.xz", k, rng) for n, k in TUNING.items()]

    def chunker(text, size, power):
        return ours(parsed(text), size, scorer=scorer, decoder=Chunks(power))

    powers = {f"choosiness {p}": partial(chunker, power=p) for p in (0.1, 0.25, 0.5, 1.0)}
    print_recalls(powers | {"semchunk": sem}, corpora)


def speed(folder):
    import semchunk
    from tokenizers import Tokenizer

    texts = [text for text, _ in read_retrieval(folder)]

    def seconds(chunker, size):
        chunker(texts[0][:5000], size)  # loads what it needs
        return timed(lambda: [chunker(text, size) for text in texts])[1]

    rows = {}
    for size in (200, 400):
        pair = [
            least_seconds(lambda c=c, n=size: [c(t, n) for t in texts]) for c in (ours, langchain)
        ]
        rows[f"{size} words, against LangChain"] = pair
    for name in TOKENIZERS:
        tokenizer = Tokenizer.from_pretrained(name)
        tokenizer.truncation = tokenizer.padding = None
        tokenizer = tokenizer.compile()
        rows[f"256 tokens of {name}, against semchunk"] = (
            seconds(lambda text, n, t=tokenizer: split(text, max_tokens=n, tokenizer=t), 256),
            # A new function each time, since semchunk remembers the counts of each.
            seconds(
                lambda x, n, t=tokenizer: semchunk.chunk(x, n, lambda s: len(t.encode(s))), 256
            ),
        )
    table = {name: {"ours, s": a, "theirs, s": b, "ratio": a / b} for name, (a, b) in rows.items()}
    print_table("CPU time", table)


def stability(folder, n_trials=6, n_chars=120_000):
    rng, changed = np.random.default_rng(0), {name: [] for name in CHUNKERS}
    for text in [text[:n_chars] for text, _ in read_retrieval(folder)]:
        document = Document.from_text(text)
        places = rng.integers(10, len(document) - 10, n_trials)
        # A sentence from nearby is on the subject, as an author's addition would be.
        edits = [(document.spans[place, 0], document.units[place - 7]) for place in places]
        for name, chunker in CHUNKERS.items():
            before = {text[a:b] for a, b in chunker(text, 200)}
            for offset, sentence in edits:
                edited = f"{text[:offset]}{sentence} {text[offset:]}"
                changed[name].append(len({edited[a:b] for a, b in chunker(edited, 200)} - before))
    rows = {
        name: {"median": np.median(counts), "mean": np.mean(counts), "most": max(counts)}
        for name, counts in changed.items()
    }
    print_table("New chunks", rows)


def structure(folder, size=150):
    documents = [Document.from_text(path.read_text("utf-8")) for path in folder.rglob("*.md")]
    rows = {}
    for name, chunker in CHUNKERS.items():
        faults = {"code cut": [], "rows cut": [], "headings left at an end": []}
        for document in documents:
            text = document.text
            options = {"soft_min": True} if name == "graphseg" else {}
            ends = [a + len(text[a:b].rstrip()) for a, b in chunker(text, size, **options)][:-1]
            for kind, start, stop, *_ in document.blocks:
                stop = start + len(text[start:stop].rstrip())
                if kind == "heading":
                    faults["headings left at an end"].append(stop in ends)
                elif kind in ("code", "row") and words(text[start:stop]) <= size:
                    key = "code cut" if kind == "code" else "rows cut"
                    faults[key].append(any(start < end < stop for end in ends))
        rows[name] = {key: f"{sum(found)} of {len(found)}" for key, found in faults.items()}
    print_table(f"{len(documents)} files", rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (recall, speed, stability, structure, tune)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=parts)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    parts[arguments.part](arguments.folder)
