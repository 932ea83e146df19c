"""The published model and its printed sampler in plain Python: the compiled kernel's twin.

Documents are lists of units, and a unit is a list of term numbers. The twin draws the same random
numbers in the same order as the kernel, so the two chains visit the same states.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from math import exp, lgamma, log


@dataclass(frozen=True)
class Priors:
    """Each pair is for shared topics, then for local ones."""

    vocabulary_size: int
    words: tuple = (0.2, 0.1)
    concentrations: tuple = (0.1, 0.1)
    types: tuple = (5, 1)

    def mass(self, shared, n_tokens):
        total = self.words[not shared] * self.vocabulary_size
        return lgamma(total) - lgamma(total + n_tokens)

    def table(self, shared, n_units):
        return log(self.concentrations[not shared]) + lgamma(n_units) if n_units else 0

    def urn(self, shared, n_units):
        concentration = self.concentrations[not shared]
        return lgamma(concentration) - lgamma(concentration + n_units)

    def document(self, n_units, n_local):
        a, b = self.types
        if b == 0:
            return 0
        beta = lgamma(a + n_units - n_local) + lgamma(b + n_local) - lgamma(a + b + n_units)
        return self.urn(False, n_local) + beta - lgamma(a) - lgamma(b) + lgamma(a + b)


def log_joint(documents, labels, shared, priors, bag_order=False):
    """Equations 1 to 3 from scratch. `shared` holds the labels of the shared type."""
    words, sizes, total = {}, Counter(), 0
    for units, topics in zip(documents, labels, strict=True):
        for unit, topic in zip(units, topics, strict=True):
            words.setdefault(topic, Counter()).update(unit)
            sizes[topic] += 1
        total += priors.document(len(units), sum(topic not in shared for topic in topics))
        if bag_order:
            lengths = [len(list(run)) for _, run in groupby(topics)]
            total += lgamma(len(units) + 1) - sum(lgamma(n + 1) for n in [*lengths, len(lengths)])
    for topic, counts in words.items():
        prior = priors.words[topic not in shared]
        total += sum(lgamma(count + prior) - lgamma(prior) for count in counts.values())
        total += priors.mass(topic in shared, counts.total())
        total += priors.table(topic in shared, sizes[topic])
    return total + priors.urn(True, sum(sizes[topic] for topic in shared))


@dataclass(eq=False)
class Topic:
    shared: bool
    members: list = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)
    n_tokens: int = 0
    n_units: int = 0


@dataclass(eq=False)
class Run:
    document: int
    start: int
    stop: int
    topic: Topic

    def __len__(self):
        return self.stop - self.start


def swap_out(items, item):
    items[items.index(item)] = items[-1]
    items.pop()


class PlainSampler:
    """Figure 3, with equation 5. A piece is (run, start, stop, the topic that takes it)."""

    def __init__(self, documents, priors, seed):
        self.documents, self.priors, self.bits = documents, priors, seed
        self.places = [(d, u) for d, units in enumerate(documents) for u in range(len(units))]
        self.shared, self.runs = [], [[] for _ in documents]
        self.run_at = [[None] * len(units) for units in documents]
        self.n_local, self.n_shared_units = [0] * len(documents), 0
        first = Topic(shared=True)
        for document, units in enumerate(documents):
            self.open(document, 0, len(units), first)
            self.count(document, 0, len(units), first, 1)
        self.log_joint = log_joint(documents, self.labels(), {first}, priors)

    def labels(self):
        return [[run.topic for run in runs] for runs in self.run_at]

    def random_bits(self):
        self.bits = bits = (self.bits + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    def below(self, n):
        return (self.random_bits() >> 32) * n >> 32

    def pick(self, items):
        return items[self.below(len(items))]

    def neighbour(self, run, after):
        unit = run.stop if after else run.start - 1
        runs = self.run_at[run.document]
        return runs[unit] if 0 <= unit < len(runs) else None

    def iterate(self):
        (d, u), (e, v) = self.pick(self.places), self.pick(self.places)
        topic = self.run_at[d][u].topic
        if topic.shared:
            (self.global_split if topic is self.run_at[e][v].topic else self.global_merge)(topic)
        for runs in self.runs:
            first, second = self.pick(runs), self.pick(runs)
            if first is not second:
                if first.stop == second.start or second.stop == first.start:
                    size = 0 if first.topic.shared else len(first) + len(second) - 2
                    self.decide([(first, first.start, first.stop, second.topic)], -size)
            elif not self.below(2):
                self.split(first, Topic(shared=False), len(first) - 2)
            else:
                self.split(first, self.pick(self.shared) if self.shared else None, 0)
            self.shift(self.pick(runs))

    def global_split(self, topic):
        new = Topic(shared=True)
        runs = [run for run in topic.members if len(run) > 1]
        if pieces := [(r, r.start + 1 + self.below(len(r) - 1), r.stop, new) for r in runs]:
            self.decide(pieces, topic.n_units - 2)

    def global_merge(self, topic):
        after, pieces, size = self.below(2), [], -2
        for run in topic.members:
            other = self.neighbour(run, after) or self.neighbour(run, not after)
            if other is None:
                return
            pieces.append((run, run.start, run.stop, other.topic))
            size += len(run) + len(other)
        self.decide(pieces, -size)

    def split(self, run, topic, log2_ratio):
        if len(run) > 1:
            cut = run.start + 1 + self.below(len(run) - 1)
            ends = (cut, run.stop) if self.below(2) else (run.start, cut)
            if topic and all(member.document != run.document for member in topic.members):
                self.decide([(run, *ends, topic)], log2_ratio)

    def shift(self, run):
        after = self.below(2)
        if (other := self.neighbour(run, after)) is None:
            return
        left, right = (run, other) if after else (other, run)
        if self.below(4):
            cut = left.stop + 2 * self.below(2) - 1
        else:
            cut = left.start + 1 + self.below(right.stop - left.start - 1)
        if left.start < cut < left.stop:
            self.decide([(left, cut, left.stop, right.topic)], 0)
        elif right.start < cut < right.stop:
            self.decide([(right, right.start, cut, left.topic)], 0)

    def decide(self, pieces, log2_ratio):
        change = self.change(pieces)
        if (self.random_bits() >> 11) / 2**53 < exp(min(change + log2_ratio * log(2), 0)):
            self.log_joint += change
            source = pieces[0][0].topic
            for piece in pieces:
                self.move(*piece)
            if source.shared and not source.members:
                swap_out(self.shared, source)

    def change(self, pieces):
        """The change in the log joint probability, from the moved words alone."""
        priors, moved, change, all_local = self.priors, {}, 0, 0
        for run, start, stop, target in pieces:
            units = self.documents[run.document]
            for topic, sign in ((run.topic, -1), (target, 1)):
                words, sizes = moved.setdefault(topic, ({}, [0, 0]))
                for unit in units[start:stop]:
                    for term in unit:
                        words[term] = words.get(term, 0) + sign
                    sizes[0] += sign * len(unit)
                    sizes[1] += sign
            if more := (stop - start) * (run.topic.shared - target.shared):
                n_local = self.n_local[run.document]
                change += priors.document(len(units), n_local + more)
                change -= priors.document(len(units), n_local)
                all_local += more
        for topic, (words, (tokens, units)) in moved.items():
            shared, prior = topic.shared, priors.words[not topic.shared]
            for term, more in words.items():
                count = topic.counts.get(term, 0) + prior
                change += lgamma(count + more) - lgamma(count)
            change += priors.mass(shared, topic.n_tokens + tokens)
            change += priors.table(shared, topic.n_units + units)
            change -= priors.mass(shared, topic.n_tokens) + priors.table(shared, topic.n_units)
        n = self.n_shared_units
        return change + priors.urn(True, n - all_local) - priors.urn(True, n)

    def move(self, run, start, stop, target):
        document = run.document
        beside = [self.neighbour(run, False)] if start == run.start else []
        beside += [self.neighbour(run, True)] if stop == run.stop else []
        grown = next((other for other in beside if other and other.topic is target), None)
        self.count(document, start, stop, run.topic, -1)
        self.count(document, start, stop, target, 1)
        if stop - start == len(run):
            swap_out(self.runs[document], run)
            run.topic.members.remove(run)
        else:
            run.start, run.stop = (stop, run.stop) if start == run.start else (run.start, start)
        if grown is None:
            self.open(document, start, stop, target)
        else:
            grown.start, grown.stop = min(grown.start, start), max(grown.stop, stop)
            self.run_at[document][start:stop] = [grown] * (stop - start)

    def open(self, document, start, stop, topic):
        if topic.shared and not topic.members:
            self.shared.append(topic)
        run = Run(document, start, stop, topic)
        topic.members.insert(0, run)
        self.runs[document].append(run)
        self.run_at[document][start:stop] = [run] * (stop - start)

    def count(self, document, start, stop, topic, sign):
        for unit in self.documents[document][start:stop]:
            for term in unit:
                topic.counts[term] += sign
            topic.n_tokens += sign * len(unit)
        topic.n_units += sign * (stop - start)
        if topic.shared:
            self.n_shared_units += sign * (stop - start)
        else:
            self.n_local[document] += sign * (stop - start)
