"""Sets made from the labelled corpora, for the kinds of input that those lack."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from multiseg.text import Document
from training.sets import LabelledSet, Section, Text, read_sets

Item = TypeVar("Item")
Passages = list[list[str]]


class Deriver:
    """Draws sets from one half of the corpora."""

    def __init__(self, folder: Path, half: str) -> None:
        self.random = np.random.default_rng(0)
        names = (
            "news biography beigebook cities diseases_pt factbook_big leaflets pep_versions peps"
        )
        self.sets = {name: read_sets(folder, name, half) for name in f"{names} report".split()}
        self.texts = {name: [t for texts in self.sets[name] for t in texts] for name in self.sets}
        # Each article of the news is about one event, so joined articles have known topics.
        self.events = [
            [
                Document.from_text("\n\n".join(u for s in text for u in s.units)).units
                for text in texts
            ]
            for texts in self.sets["news"]
        ]

    def some(self, items: Sequence[Item], n: int) -> list[Item]:
        return [items[i] for i in self.random.permutation(len(items))[:n]]

    def regrouped(self, name: str, fewest: int, most: int) -> list[Text]:
        """Documents of any sets of a corpus whose topics have the same names in all of them."""
        return self.some(self.texts[name], int(self.random.integers(fewest, most + 1)))

    def digests(self, n_events: int, disorder: float) -> list[Text]:
        """Three sources that each report most of some events, in their own words."""
        chosen, random, texts = self.some(range(len(self.events)), n_events), self.random, []
        for source in range(3):
            order = np.argsort(np.arange(len(chosen)) + random.normal(0, disorder, len(chosen)))
            events = [(chosen[i], self.events[chosen[i]]) for i in order if random.random() < 0.8]
            texts.append(
                [
                    Section(e, own[source][: random.integers(4, 13)])
                    for e, own in events
                    if source < len(own)
                ]
            )
        return texts

    def copies(self, *plans: str) -> list[Text]:
        """Documents of the same passages: "ab" is the first passage and then the second."""
        chosen = dict(zip("abc", self.some(self.events, 3), strict=True))
        return [[Section(letter, chosen[letter][0][:12]) for letter in plan] for plan in plans]

    def briefs(self, topics: list[Passages], n_documents: int) -> list[Text]:
        """Short documents that each take four of six topics, in any order."""
        chosen, size = self.some(range(len(topics)), 6), self.random.integers(4, 8)
        return [
            [Section(t, topics[t][d][:size]) for t in self.some(chosen, 4)]
            for d in range(n_documents)
        ]

    def report_sections(self) -> list[Passages]:
        sections = defaultdict(list)
        for text in self.texts["beigebook"]:
            for section in text:
                sections[section.topic].append(section.units)
        return [passages for passages in sections.values() if len(passages) >= 60]

    def reprints(self) -> list[Passages]:
        """Passages that draw on the same sentences, as reprints of agency copy do."""
        pools = ([sentence for article in event for sentence in article] for event in self.events)
        return [[self.some(pool, 8) for _ in range(60)] for pool in pools]

    def editions(self, name: str) -> list[Text]:
        """Editions of one text, which each drop some of its sections, sentences and words."""
        random, (text,) = self.random, self.regrouped(name, 1, 1)
        kept, reworded = random.uniform(0.5, 1), random.uniform(0, 0.4)

        def edited(section: Section) -> Section:
            units = [unit for unit in section.units if random.random() < kept] or section.units
            words = ([w for w in unit.split() if random.random() > reworded] for unit in units)
            return Section(section.topic, list(map(" ".join, words)))

        n_editions = random.integers(2, 6)
        return [[edited(s) for s in text if random.random() < 0.9] for _ in range(n_editions)]

    def periodicals(self, name: str) -> list[Text]:
        """Issues of a report: the same long sections, with new text around standing sentences."""
        random, passages = self.random, defaultdict(list)
        for text in self.texts[name]:
            for section in text:
                passages[section.topic].append(section.units)
        (model,) = self.regrouped(name, 1, 1)
        standing, most = random.uniform(0.05, 0.4), random.integers(2, 8)
        issues: list[Text] = [[] for _ in range(random.integers(2, 6))]
        for topic in dict.fromkeys(section.topic for section in model):
            n_parts = random.integers(1, most + 1)
            drawn = self.some(passages[topic], n_parts * (len(issues) + 1))
            template, *own = (
                [unit for part in drawn[first :: len(issues) + 1] for unit in part[:12]]
                for first in range(len(issues) + 1)
            )
            kept = np.flatnonzero(random.random(len(template)) < standing)
            for issue, units in zip(issues, own, strict=True):
                for place in kept[kept < len(units)]:
                    units[place] = template[place] if random.random() < 0.85 else units[place]
                issue += [Section(topic, units)] * bool(units)
        return issues

    def interleaved(self, texts: list[Text]) -> list[Text]:
        """The same set in paragraphs, which stray from their places so that topics return."""
        size, disorder, mixed = self.random.integers(2, 5), self.random.uniform(2, 8), []
        for text in texts:
            runs, random = [], self.random
            for section in text:
                units = [
                    " ".join(section.units[i : i + size])
                    for i in range(0, len(section.units), size)
                ]
                borders = np.flatnonzero(random.random(len(units) - 1) < 0.45) + 1
                parts = np.split(np.array(units, dtype=object), borders)
                runs += [Section(section.topic, part.tolist()) for part in parts]
            order = np.argsort(np.arange(len(runs)) + random.normal(0, disorder, len(runs)))
            mixed.append([runs[i] for i in order])
        return mixed

    def sketched(self, texts: list[Text]) -> list[Text]:
        """A few of a set's topics, each in a few short sentences, as in a first try by a user."""
        chosen = self.some(list(dict.fromkeys(section.topic for section in texts[0])), 5)
        n_units, n_words = self.random.integers(3, 7), self.random.integers(8, 16)

        def sketch(section: Section) -> Section:
            units = [" ".join(unit.split()[:n_words]) for unit in section.units[:n_units]]
            return Section(section.topic, units)

        return [[sketch(s) for s in self.some(text, 99) if s.topic in chosen] for text in texts]

    def sketches(self) -> list[LabelledSet]:
        names = ("beigebook", "cities", "diseases_pt", "factbook_big", "cities") * 6
        sets = [self.regrouped(name, 2, 4) for name in names]
        sets += [self.digests(5, 9) for _ in range(14)]
        return [LabelledSet.of(self.sketched(texts)) for texts in sets if texts[0]]

    def resumed(self, texts: list[Text]) -> list[Text]:
        """The same set, where some passages break off and go on later in their documents."""
        for text in texts:
            for place in self.some(range(len(text) - 1), 1):
                section = text[place]
                if half := len(section.units) // 2:
                    text[place] = Section(section.topic, section.units[:half])
                    later = self.random.integers(place + 2, len(text) + 1)
                    text.insert(later, Section(section.topic, section.units[half:]))
        return texts

    def invented(self, n_documents: int, n_topics: int) -> list[Text]:
        """Documents in words that no vector knows, as codes and rare languages are."""
        random, letters = self.random, list("bcdfghklmnprstvz")
        words = [["".join(self.some(letters, 5)) for _ in range(15)] for _ in range(n_topics)]

        def section(topic: int) -> Section:
            size = random.integers(6, 20)
            return Section(topic, [" ".join(self.some(words[topic], 6)) for _ in range(size)])

        return [
            list(map(section, self.some(range(n_topics), n_topics))) for _ in range(n_documents)
        ]

    def with_layout(self, texts: list[Text], share: float) -> LabelledSet:
        """A set with its paragraphs, and with a share of its headings."""
        texts = [
            [s if self.random.random() < share else replace(s, title="") for s in t] for t in texts
        ]
        return LabelledSet.of(texts, layout=True)

    def corpora(self) -> dict[str, list[LabelledSet]]:
        sections, reprints = self.report_sections(), self.reprints()
        prose = ("beigebook", "cities", "diseases_pt", "peps", "leaflets", "factbook_big")
        plain = {
            "digests": [self.digests(n, 9) for n in (3, 3, 5) * 10],
            "long digests": [self.digests(24, 0.7) for _ in range(4)],
            "copies": [
                self.copies(*p) for p in [("ab", "ba"), ("ab", "bc"), ("abc", "ab", "cb")] * 6
            ],
            "one document": [self.copies(plan) for plan in ["a", "ab", "ab", "abc"] * 6]
            + [self.regrouped(name, 1, 1) for name in prose * 3],
            "long documents": [self.digests(24, 0)[:1] for _ in range(4)]
            + [self.invented(n, size) for n in (1, 2, 3) for size in (4, 12, 40)],
            "briefs": [
                self.briefs(kind, n) for kind in (sections, reprints) for n in (8, 12, 20, 40)
            ],
            "editions": [self.editions(name) for name in (*prose, "cities", "biography") * 5],
            "periodicals": [self.periodicals(n) for n in ("beigebook", *prose[:4], prose[5]) * 6],
            "returning": [self.interleaved(self.regrouped(name, 3, 5)) for name in prose * 6],
            "regrouped": [self.regrouped(name, 2, 6) for name in (*prose, "report") * 8],
        }
        resumed = [self.digests(n, 9)[:k] for n in (2, 3, 4) for k in (2, 3) for _ in range(4)]
        resumed += [list(map(list, self.regrouped(name, 2, 4))) for name in prose * 2]
        plain["resumed"] = list(map(self.resumed, resumed))
        structured = [self.regrouped(name, 2, 5) for name in prose[3:] * 8] + self.sets[
            "pep_versions"
        ]
        return {name: list(map(LabelledSet.of, sets)) for name, sets in plain.items()} | {
            "paragraphs": [self.with_layout(texts, 0) for texts in structured],
            "headings": [self.with_layout(texts, 0.85) for texts in structured],
            "sketches": self.sketches(),
        }
