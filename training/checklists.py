"""Checklists with known answers: those that people labelled, and ones made from headings."""

import json
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.answers import Item, read_checklist
from multiseg.text import Block, Document
from training.manifest import Corpus, Row, fittable

Random = np.random.Generator
Span = tuple[str, int, int]  # a topic, and offsets

# What is drawn from each corpus, to keep the step within three minutes.
LABELLED_CHARS, DERIVED_CHARS, SINGLE_CHARS = 4_000_000, 250_000, 40_000
MOST_TOPICS, MOST_UNITS_A_SECTION, MOST_SECTIONS = 18, 14, 16
# Topics compete for sentences, so a model must also learn from lists in which few do.
SHORT_LIST = 5
EXAMPLE_CHARS = 600
# The share of a set's topics that is taken out of all its documents, or of one. Lists must range
# from wholly met to hardly met, or a model would learn that the weaker cells are always empty.
THINNINGS = 0, 0, 0.1, 0.2, 0.4, 0.8
# The share of lists that get topics from another genre, and of those, that keep none of their own.
STRANGE, ALL_STRANGE = 0.25, 0.3
# Reading a larger file of single documents would take longer than fitting it.
LARGEST_FILE = 1_200_000


class Marked(NamedTuple):
    """A document, the passages on each topic, and the topics that nobody judged in it."""

    document: Document
    spans: list[Span]
    doubtful: Sequence[str] = ()

    def truth(self, topics: Sequence[str]) -> NDArray[np.bool_]:
        """Whether each unit touches a passage on each topic."""
        starts, stops = self.document.spans.T
        truth = np.zeros((len(starts), len(topics)), dtype=bool)
        for topic, start, stop in self.spans:
            if topic in topics:
                truth[:, topics.index(topic)] |= (starts < stop) & (stops > start)
        return truth

    def passages(self) -> Iterator[tuple[str, str]]:
        for topic, start, stop in self.spans:
            yield topic, " ".join(self.document.text[start:stop][:EXAMPLE_CHARS].split())


def marked(row: Row) -> Marked:
    """A document of whole/."""
    spans = [(span["topic"], span["start"], span["stop"]) for span in row["spans"]]
    return Marked(Document.from_text(row["text"]), spans, row.get("doubtful", ()))


def described_topics(corpus: Corpus, folder: Path) -> dict[str, Item]:
    """The checklist of a corpus of whole/."""
    texts = json.loads(Path(folder, f"{corpus.key}.topics.json").read_text("utf-8"))
    return {topic: Item(topic, text) for topic, text in texts.items()}


def translated_topics(corpus: Corpus) -> dict[str, Item]:
    """The same in another language than the documents."""
    lists = tomllib.loads(Path(__file__).with_name("translated_topics.toml").read_text("utf-8"))
    lines = lists[corpus.name]
    return dict(zip(lines, read_checklist(list(lines.values()), None), strict=True))


class Task(NamedTuple):
    """A set, and some checklists for it. Each maps the topics to how they are listed."""

    corpus: Corpus
    members: list[Marked]
    checklists: list[dict[str, Item]]


def _some(topics: Sequence[str], random: Random) -> tuple[str, ...]:
    return _drawn(topics, random.binomial(len(topics) - 1, random.choice(THINNINGS)), random)


def _drawn(values: Sequence[str], count: int, random: Random) -> tuple[str, ...]:
    return tuple(values[i] for i in random.permutation(len(values))[:count])


def _listed(topics: Sequence[str], count: int, random: Random) -> list[str]:
    """Some topics: in their own order half of the time, so that the order is only a hint."""
    drawn = list(_drawn(topics, count, random))
    return sorted(drawn, key=topics.index) if random.random() < 0.5 else drawn


def _longest_passages(member: Marked) -> dict[str, str]:
    return dict(sorted(member.passages(), key=lambda pair: len(pair[1])))


def _with_one_confirmed(task: Task, random: Random) -> Task:
    """The first document's answers are the examples, as when a user has confirmed them."""
    first, *others = task.members
    examples, checklists = _longest_passages(first), []
    for lines in task.checklists:
        topics = _listed(list(lines), int(random.integers(1, MOST_TOPICS + 1)), random)
        confirmed = {t: lines[t]._replace(examples=(examples[t],)) for t in topics if t in examples}
        checklists.append({topic: lines[topic] for topic in topics} | confirmed)
    settled = first._replace(doubtful=[*first.doubtful, *examples])
    return Task(task.corpus, [settled, *others], checklists)


def _labelled(corpus: Corpus, folder: Path, budget: float, random: Random) -> Iterator[Task]:
    described, translated, sets = described_topics(corpus, folder), translated_topics(corpus), []
    named = {topic: Item(topic) for topic in described}
    for rows in corpus.fitting_sets(folder):
        sets.append(list(map(marked, rows)))
        budget -= sum(len(row["text"]) for row in rows)
        if budget < 0 and len(sets) > 1:
            break
    passages = [list(map(_longest_passages, members)) for members in sets]
    for number, members in enumerate(sets):
        others = [own for i, each in enumerate(passages) if i != number for own in each]
        checklists = []
        for lines, most_topics, most_examples in (
            *product([described], [None, 1, SHORT_LIST], [0, 3]),
            *product([named], [MOST_TOPICS], [0, 3]),
            (translated, None, 0),
            (translated, MOST_TOPICS, 3 * (number % 2)),
        ):
            size = int(random.integers(1, most_topics + 1)) if most_topics else len(lines)
            checklist = {}
            for topic in _listed(list(lines), size, random):
                count = most_examples and int(random.integers(1, most_examples + 1))
                examples = _drawn([own[topic] for own in others if topic in own], count, random)
                checklist[topic] = lines[topic]._replace(examples=examples)
            checklists.append(checklist)
        yield Task(corpus, members, checklists)
        if number % 2:  # a document alone has no others to learn from
            yield Task(corpus, members[:1], checklists)
        else:
            yield _with_one_confirmed(Task(corpus, members, [named, described]), random)


class _Section(NamedTuple):
    topic: str
    title: str
    paragraphs: list[list[str]]


def _sections(row: Row, by_title: bool = False) -> list[_Section]:
    sections, start, breaks = [], 0, set(row.get("paragraph_starts") or ())
    for number, (label, run) in enumerate(groupby(row["labels"])):
        size, title = len(list(run)), (row["titles"][number] if row.get("titles") else "") or ""
        paragraphs: list[list[str]] = []
        for unit in range(start, start + min(size, MOST_UNITS_A_SECTION)):
            if unit == start or unit in breaks:
                paragraphs.append([])
            paragraphs[-1].append(row["units"][unit])
        sections.append(_Section(title.casefold() if by_title else str(label), title, paragraphs))
        start += size
    return sections


def _written(sections: Sequence[_Section], style: str) -> Marked:
    """The sections as a document, with their titles as "headings", "run in", or "left out"."""
    units: list[str] = []
    blocks, spans = [], []
    for topic, title, paragraphs in sections:
        first = len(units)
        if title and style == "headings":
            blocks.append(("heading", first, first + 1, 2, title))
            units.append(title)
        elif title and style == "run in":
            paragraphs = [[f"{title}.", *paragraphs[0]], *paragraphs[1:]]
        for paragraph in paragraphs:
            blocks.append(("paragraph", len(units), len(units) + len(paragraph), 0, ""))
            units += paragraph
        spans.append((topic, first, len(units)))
    document = Document.from_units(units)
    at = document.spans.tolist()
    placed = tuple(Block(kind, at[a][0], at[b - 1][1], *rest) for kind, a, b, *rest in blocks)
    return Marked(
        replace(document, blocks=placed), [(t, at[a][0], at[b - 1][1]) for t, a, b in spans]
    )


def _thinned(
    sections: list[_Section], random: Random, lacking: Sequence[str] = ()
) -> list[_Section]:
    """Without some of the topics, so that the document surely lacks those."""
    topics = sorted({section.topic for section in sections})
    removed = {*lacking, *_some(topics, random)}
    return [section for section in sections if section.topic not in removed] or sections[:1]


def _is_name(label: str) -> bool:
    return len(label) > 3 and label.replace(" ", "").isalpha() and label[1:].islower()


def _from_set(corpus: Corpus, rows: list[Row], random: Random) -> Task | None:
    """One document is set aside, and gives the names and the examples."""
    reference, *texts = (_sections(rows[i]) for i in random.permutation(len(rows))[:5])
    holders = Counter(topic for text in (reference, *texts) for topic in {s.topic for s in text})
    titles = {section.topic: section.title for section in reference}
    topics = [t for t in titles if not t.startswith("local:") and holders[t] > 1][:MOST_SECTIONS]
    topics = _listed(topics, len(topics), random)
    if not topics:
        return None
    styles = random.choice(["headings", "run in", "left out"], len(texts), p=[0.3, 0.15, 0.55])
    lacking = _some(topics, random)
    members = [
        _written(_thinned(text[: 2 * MOST_SECTIONS], random, lacking), style)
        for text, style in zip(texts, styles, strict=True)
    ]
    names = {}
    for topic in topics:
        label = topic.rpartition(".")[2]
        by_label = _is_name(label) and (not titles[topic] or random.random() < 0.7)
        names[topic] = label if by_label else titles[topic]
    examples = _longest_passages(_written(reference, "left out"))
    checklists = [{t: Item(name or "Section", "", (examples[t],)) for t, name in names.items()}]
    named = {t: Item(name) for t, name in names.items() if any(map(str.isalpha, name))}
    # Titles that differ only in their number, as "Article 3" does, name no topic.
    if len({item.name.strip("0123456789. ") for item in named.values()}) > len(named) / 2:
        checklists.append(named)
    return Task(corpus, members, checklists)


def _from_single(corpus: Corpus, row: Row, random: Random) -> Task | None:
    """The author's headings are taken out of a document, and become its checklist."""
    sections = _sections(row, by_title=True)[:MOST_SECTIONS]
    titles = {section.topic: section.title for section in sections if section.title}
    checklist = {topic: Item(titles[topic]) for topic in _listed([*titles], len(titles), random)}
    if len(checklist) < 4:
        return None
    lacking = _some([*titles], random)
    return Task(corpus, [_written(_thinned(sections, random, lacking), "left out")], [checklist])


def _derived(corpus: Corpus, folder: Path, budget: float, random: Random) -> Iterator[Task]:
    sets = corpus.fitting_sets(folder)
    for number in np.tile(random.permutation(len(sets)), 2)[:40].tolist():
        rows = sets[number]
        if corpus.kind == "multi":
            task = _from_set(corpus, rows, random)
        else:
            task = _from_single(corpus, rows[0], random)
        if task is not None:
            yield task
            budget -= sum(len(member.document.text) for member in task.members)
            if budget < 0:
                return


def _with_strangers(task: Task, lenders: Sequence[Task], random: Random) -> Task:
    """Some lists get topics of another genre, which none of the documents has."""
    others = [
        own
        for other in lenders
        if other.corpus.genre != task.corpus.genre
        for own in other.checklists
    ]
    checklists = []
    for checklist in task.checklists:
        has_examples = any(item.examples for item in checklist.values())
        alike = [
            own for own in others if any(item.examples for item in own.values()) == has_examples
        ]
        if alike and random.random() < STRANGE:
            # A single word, such as "Introduction", could head a part of any text.
            lent = [
                i
                for i in alike[random.integers(len(alike))].values()
                if " " in i.name or i.examples
            ]
            strange = {f"strange:{n}": item for n, item in enumerate(lent[: random.integers(1, 9)])}
            is_alone = strange and random.random() < ALL_STRANGE
            checklist = strange if is_alone else checklist | strange
        checklists.append(checklist)
    return task._replace(checklists=checklists)


def make_tasks(folder: Path, share: float = 1) -> list[Task]:
    """Tasks from every corpus that may be fitted. `share` scales how many."""
    tasks: list[Task] = []
    for corpus in fittable("whole", "multi", "train"):
        random = np.random.default_rng(list(corpus.key.encode()))
        if corpus.kind == "whole":
            tasks += _labelled(corpus, folder, share * LABELLED_CHARS, random)
        elif corpus.kind == "multi":
            tasks += _derived(corpus, folder, share * DERIVED_CHARS, random)
        elif corpus.path(folder).stat().st_size < share * LARGEST_FILE:
            tasks += _derived(corpus, folder, share * SINGLE_CHARS, random)
    # No corpus of whole/ or copy of one lends a topic, so that each can be left out entirely.
    lenders = [task for task in tasks if task.corpus.kind != "whole" and not task.corpus.copies]
    random = np.random.default_rng(0)
    return [
        _with_strangers(task, lenders[number % 8 :: 8], random) for number, task in enumerate(tasks)
    ]
