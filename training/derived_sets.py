"""Sets made from the labelled corpora, for the kinds of input that those lack."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from multiseg.text import Document
from training.manifest import Corpus
from training.sets import LabelledSet, Section, Text

Item = TypeVar("Item")
Passages = list[list[str]]


def _names_topics(sets: list[list[Text]]) -> bool:
    """Whether most of a corpus's sections have a topic that half its sets have, under one name."""
    n_sets = Counter(t for texts in sets for t in {s.topic for text in texts for s in text})
    topics = [section.topic for texts in sets for text in texts for section in text]
    # A number names a topic only within its set.
    is_common = [2 * n_sets[t] >= len(sets) and not any(map(str.isdigit, str(t))) for t in topics]
    return 2 * sum(is_common) > len(topics)


class Deriver:
    """Draws new sets from those of some corpora."""

    def __init__(self, sets: Mapping[Corpus, list[list[Text]]]) -> None:
        self.random, self.sets = np.random.default_rng(0), sets
        self.texts = {corpus: [t for texts in own for t in texts] for corpus, own in sets.items()}
        self.named = [corpus for corpus in sets if _names_topics(sets[corpus])] or list(sets)
        # Each article of the news is about one event, so joined articles have known topics.
        news = [corpus for corpus in sets if corpus.genre == "news"] or list(sets)
        self.events = [
            [
                Document.from_text("\n\n".join(u for s in text for u in s.units)).units
                for text in texts
            ]
            for corpus in news
            for texts in sets[corpus]
        ]

    def one(self, items: Sequence[Item]) -> Item:
        return items[self.random.integers(len(items))]

    def some(self, items: Sequence[Item], n: int) -> list[Item]:
        return [items[i] for i in self.random.permutation(len(items))[:n]]

    def regrouped(self, fewest: int, most: int) -> list[Text]:
        """Documents of any sets of a corpus whose topics have the same names in all of them."""
        texts = self.texts[self.one(self.named)]
        return list(map(list, self.some(texts, int(self.random.integers(fewest, most + 1)))))

    def any_set(self) -> list[Text]:
        return self.some(self.one(self.sets[self.one(list(self.sets))]), 4)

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
            [Section(t, topics[t][d % len(topics[t])][:size]) for t in self.some(chosen, 4)]
            for d in range(n_documents)
        ]

    def passages(self, corpus: Corpus) -> dict[Hashable, Passages]:
        found = defaultdict(list)
        for text in self.texts[corpus]:
            for section in text:
                found[section.topic].append(section.units)
        return found

    def common_passages(self) -> list[Passages]:
        """Those of the six commonest topics of a corpus."""
        return sorted(self.passages(self.one(self.named)).values(), key=len)[-6:]

    def reprints(self) -> list[Passages]:
        """Passages that draw on the same sentences, as reprints of agency copy do."""
        pools = ([sentence for article in event for sentence in article] for event in self.events)
        return [[self.some(pool, 8) for _ in range(60)] for pool in pools]

    def editions(self) -> list[Text]:
        """Editions of one text, which each drop some of its sections, sentences and words."""
        random, text = self.random, self.any_set()[0]
        kept, reworded = random.uniform(0.5, 1), random.uniform(0, 0.4)

        def edited(section: Section) -> Section:
            units = [unit for unit in section.units if random.random() < kept] or section.units
            words = ([w for w in unit.split() if random.random() > reworded] for unit in units)
            return Section(section.topic, list(map(" ".join, words)))

        n_editions = random.integers(2, 6)
        return [[edited(s) for s in text if random.random() < 0.9] for _ in range(n_editions)]

    def periodicals(self) -> list[Text]:
        """Issues of a report: the same long sections, with new text around standing sentences."""
        random, corpus = self.random, self.one(self.named)
        passages, model = self.passages(corpus), self.one(self.texts[corpus])
        standing, most = random.uniform(0.05, 0.4), random.integers(2, 8)
        issues: list[Text] = [[] for _ in range(random.integers(2, 6))]
        for topic in list(dict.fromkeys(section.topic for section in model))[:8]:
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
        chosen = self.some(list(dict.fromkeys(s.topic for text in texts for s in text)), 5)
        n_units, n_words = self.random.integers(3, 7), self.random.integers(8, 16)

        def sketch(section: Section) -> Section:
            units = [" ".join(unit.split()[:n_words]) for unit in section.units[:n_units]]
            return Section(section.topic, units)

        return [[sketch(s) for s in self.some(text, 99) if s.topic in chosen] for text in texts]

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
        """A set with its paragraphs, and with a share of its headings.

        Authors seldom agree on a heading, so half of them give way to words of the section.
        """

        def title(section: Section) -> str:
            words = [word for word in " ".join(section.units).split() if 5 < len(word) < 20]
            if self.random.random() >= share:
                return ""
            is_kept = not words or self.random.random() < 0.5
            return section.title if is_kept else " ".join(self.some(words, 2)).capitalize()

        retitled = [[replace(s, title=title(s)) for s in text] for text in texts]
        return LabelledSet.of(retitled, layout=True)

    def titled_set(self) -> list[Text]:
        titled = [c for c, texts in self.texts.items() if any(s.title for s in texts[0])]
        return self.some(self.one(self.sets[self.one(titled or list(self.sets))]), 3)

    def kinds(self, n: int) -> dict[str, list[LabelledSet]]:
        """About `n` sets of each kind, and fewer of those that are large."""
        few, one, reprints = max(n // 4, 1), self.one, self.reprints()
        plans = [("ab", "ba"), ("ab", "bc"), ("abc", "ab", "cb")]

        def short_digests() -> list[Text]:
            return self.digests(one((2, 3, 3, 4, 5)), 9)

        makers: dict[str, tuple[int, Callable[[], list[Text]]]] = {
            "digests": (n, short_digests),
            "long digests": (few, lambda: self.digests(24, 0.7)[: one((1, 3))]),
            "copies": (n, lambda: self.copies(*one(plans))),
            "joined articles": (n, lambda: self.copies(one(("a", "ab", "ab", "abc")))),
            "one document": (2 * n, lambda: self.any_set()[:1]),
            "invented": (few, lambda: self.invented(one((1, 2, 3)), one((4, 12, 40)))),
            "briefs": (
                2 * few,
                lambda: self.briefs(one((self.common_passages(), reprints)), one((8, 12, 20, 40))),
            ),
            "editions": (n, self.editions),
            "periodicals": (n, self.periodicals),
            "returning": (n, lambda: self.interleaved(self.regrouped(3, 5))),
            "resumed": (n, lambda: self.resumed(one((short_digests(), self.regrouped(2, 3))))),
            "sketches": (
                2 * n,
                lambda: self.sketched(one((short_digests(), self.regrouped(2, 4)))),
            ),
        }
        found = {
            kind: [LabelledSet.of(make()) for _ in range(n_sets)]
            for kind, (n_sets, make) in makers.items()
        }
        for kind, share in (("paragraphs", 0), ("headings", 0.85)):
            found[kind] = [self.with_layout(self.titled_set(), share) for _ in range(n)]
        # A small corpus may have too few passages for some of them.
        return {kind: [own for own in sets if own.documents] for kind, sets in found.items()}
