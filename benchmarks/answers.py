"""How often a checklist's answers are right, on the checking half of the corpora in whole/.

Each corpus is scored by networks that were fitted without it and its copies. Fitting those takes
two minutes, and `--models` keeps them for the next run.

Run from the repository's root: python -m benchmarks.answers CORPORA [NAME ...]
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

import multiseg
from benchmarks._common import corpus_parser, least_seconds, print_table, timed
from multiseg.compare.answers import Item
from multiseg.compare.answers._model import Model
from multiseg.compare.answers._search import Search
from multiseg.index import AnalysedSet
from multiseg.models import Network, load_model, save_model
from multiseg.results import CLAIM_THRESHOLD, Answer, Passage
from training.checklists import Marked, described_topics, marked, translated_topics
from training.manifest import HALVES, Corpus, manifest, sets_in

Rows = Sequence[Sequence[Answer]]
System = Callable[[list[multiseg.Document], list[Item]], Rows]

Listed = dict[str, Item]  # how each of a corpus's topics is listed

GLANCE = 600  # the characters of a quote that a reader is taken to look at


def left_out_models(corpora: Path, folder: Path | None) -> dict[str, Model]:
    """For each corpus that may be fitted, the model without it."""
    wholes = [c for c in manifest().values() if c.kind == "whole" and c.fit != "none"]
    if folder and folder.is_dir():
        saved = {c.name: load_model(folder / c.name)[0] for c in wholes}
        return {
            name: Model(*(Network.named(field.name, arrays) for field in fields(Model)))
            for name, arrays in saved.items()
        }
    from training import answers, checklists

    without = answers.fit_models(answers.make_cases(checklists.make_tasks(corpora)))
    models = {corpus.name: without(answers.fold_of(corpus)) for corpus in wholes}
    for name, model in models.items() if folder else ():
        save_model(Path(folder or "", name), model.arrays())
    return models


def search(documents: list[multiseg.Document], items: list[Item]) -> Rows:
    """The sentence with the best tf-idf cosine, over the first six letters of each word."""
    words = TfidfVectorizer(sublinear_tf=True, token_pattern=r"\b(\w{2,6})\w*")
    words.fit([unit for document in documents for unit in document.units])
    queries = words.transform([" ".join([i.name, i.description, *i.examples]) for i in items])
    best = ((words.transform(d.units) @ queries.T).toarray().argmax(axis=0) for d in documents)
    return [
        [Answer("found", 1, (Passage(*spans, ""),)) for spans in document.spans[units].tolist()]
        for document, units in zip(documents, best, strict=True)
    ]


def _cells(member: Marked, topics: Listed, row: Sequence[Answer]) -> Iterator[tuple[float, ...]]:
    for name, answer in zip(topics, row, strict=True):
        if name not in member.doubtful:
            true, shown = np.zeros((2, len(member.document.text)), dtype=bool)
            for topic, start, stop in member.spans:
                true[start:stop] |= topic == name
            for quote in answer.quotes if answer.status == "found" else ():
                shown[quote.start_char : quote.stop_char] = True
            first = answer.quotes[0]
            is_right = true[first.start_char : first.stop_char][:GLANCE].any()
            overlap = 2 * (true & shown).sum() / max(true.sum() + shown.sum(), 1)
            statuses = answer.status == "found", answer.status == "not in"
            yield true.any(), is_right, *statuses, answer.probability >= CLAIM_THRESHOLD, overlap


def score(sets: list[list[Marked]], topics: Listed, system: System) -> dict[str, float]:
    items = list(topics.values())
    cells = [
        cell
        for members in sets
        for member, row in zip(members, system([m.document for m in members], items), strict=True)
        for cell in _cells(member, topics, row)
    ]
    *flags, overlaps = np.array(cells).T
    has, right, found, absent, likely = np.array(flags, dtype=bool)

    def share(part: np.ndarray, whole: np.ndarray) -> float:
        return float(part[whole].mean()) if whole.any() else np.nan

    return {
        "top": share(right, has),
        "foundP": share(right, found),
        "sureP": share(right, found & likely),
        "foundF": float(2 * (right & found).sum() / (found.sum() + has.sum())),
        "absentP": share(~has, absent),
        "not in": int(absent.sum()),
        "absentR": share(absent, ~has),
        "unclear": float(np.mean(~found & ~absent)),
        "textF": share(overlaps, has),
    }


def checklist_of(corpus: Corpus, corpora: Path, n_examples: int, wording: str) -> Listed:
    """The examples are each topic's longest passage in the tuning half's first documents."""
    topics = described_topics(corpus, corpora)
    if wording == "translated":
        topics = translated_topics(corpus)
    elif wording == "names":
        topics = {topic: Item(topic) for topic in topics}
    examples: dict[str, list[str]] = {topic: [] for topic in topics}
    for rows in sets_in(corpus.path(corpora))[HALVES["tune"]] if n_examples else ():
        for row in rows:
            spans = sorted(row["spans"], key=lambda span: span["stop"] - span["start"])
            for topic, span in {span["topic"]: span for span in spans}.items():
                text = row["text"][span["start"] : span["stop"]][:GLANCE]
                examples.setdefault(topic, []).append(" ".join(text.split()))
    return {
        t: item._replace(examples=tuple(examples[t][:n_examples])) for t, item in topics.items()
    }


def cost(sets: list[list[Marked]], items: list[Item]) -> float:
    """Of the whole call from raw text, with the alignment of what is on no listed topic."""
    texts = [[member.document.text for member in members] for members in sets]
    multiseg.align(texts[0][:2], topics=items)  # loading is no part of the cost
    _, seconds = timed(lambda: [multiseg.align(own, topics=items) for own in texts])
    units = [unit for members in sets for member in members for unit in member.document.units]
    return seconds / least_seconds(lambda: CountVectorizer().fit_transform(units))


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("names", nargs="*", help="corpora to score (default: all)")
    parser.add_argument("--sets", type=int, help="the most sets of each corpus")
    parser.add_argument("--examples", type=int, default=0, help="how many to give with each topic")
    parser.add_argument(
        "--wording", choices=["described", "names", "translated"], default="described"
    )
    parser.add_argument("--alone", action="store_true", help="ask for one topic at a time")
    parser.add_argument("--cost", action="store_true", help="time `align` on four sets too")
    parser.add_argument("--models", type=Path, help="where to keep the networks between runs")
    parser.add_argument("--shipped", action="store_true", help="score the shipped networks alone")
    parser.set_defaults(half="check")
    given = parser.parse_args()
    models = {} if given.shipped else left_out_models(given.corpora, given.models)
    rows = {}
    for corpus in (c for c in manifest().values() if c.kind == "whole"):
        if given.names and corpus.name not in given.names:
            continue
        chosen = sets_in(corpus.path(given.corpora))[HALVES[given.half]][: given.sets]
        sets = [list(map(marked, own)) for own in chosen]
        topics = checklist_of(corpus, given.corpora, given.examples, given.wording)
        model = models.get(corpus.name) or Model.shipped()

        def ours(
            documents: list[multiseg.Document], items: list[Item], model: Model = model
        ) -> Rows:
            finder = Search(AnalysedSet(documents), model)
            if not given.alone:
                return finder.rows(items)
            columns = ([answer for (answer,) in finder.rows([item])] for item in items)
            return list(zip(*columns, strict=True))

        plain = {"tf-idf top": score(sets, topics, search)["top"]}
        rows[corpus.name] = plain | score(sets, topics, ours)
        rows[corpus.name] |= {"cost": cost(sets[:4], list(topics.values()))} if given.cost else {}
    columns = next(iter(rows.values()))
    rows["mean"] = {c: float(np.nanmean([row[c] for row in rows.values()])) for c in columns}
    print_table("Answers", rows)


if __name__ == "__main__":
    main()
