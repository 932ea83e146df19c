"""New labelled documents from old ones, in the forms that users bring and the corpora lack."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np

from training.corpora import Example
from training.manifest import SPOKEN

UNRELATED = "unrelated passages"


def _kept(example: Example, units: Sequence[int]) -> Example:
    """Only some of the units, in their order."""
    cuts = np.flatnonzero(np.diff(example.labels()[units])) + 1
    starts, speakers = set(example.paragraph_starts or ()), example.speakers
    return replace(
        example,
        units=[example.units[unit] for unit in units],
        bounds=np.r_[0, cuts, len(units)],
        paragraph_starts=[place for place, unit in enumerate(units) if unit in starts],
        speakers=speakers and [speakers[unit] for unit in units],
    )


def narrowed(example: Example, width: int) -> Example:
    """Without the middle of any segment that has more than `width` units."""
    spans = (np.arange(start, stop) for start, stop in pairwise(example.bounds))
    parts = [np.delete(units, np.s_[width // 2 : -(width // 2)]) for units in spans]
    return _kept(example, np.concatenate(parts).tolist())


def _excerpt(example: Example, random: Random) -> Example:
    n_segments = min(random.choice([1, 1, 2, 3, 4]), len(example.bounds) - 1)
    first = random.randrange(len(example.bounds) - n_segments)
    units = range(example.bounds[first], example.bounds[first + n_segments])
    # A long section by itself would have been given sections of its own.
    return example if n_segments < 3 and len(units) >= 20 else _kept(example, list(units))


def _from_segments(like: Example, segments: Sequence[list[str]]) -> Example:
    units = [unit for segment in segments for unit in segment]
    return Example(like.corpus, units, np.cumsum([0, *map(len, segments)]), genre=like.genre)


def _as_cues(example: Example, random: Random) -> Example:
    """In runs of words that ignore the sentences; often without case or punctuation too."""
    is_bare, labels = random.random() < 0.7, example.labels()
    words = [
        (word, label)
        for unit, label in zip(example.units, labels, strict=True)
        for word in (re.findall(r"[\w']+", unit.lower()) if is_bare else unit.split())
    ]
    segments: dict[int, list[str]] = {}
    start, longest = 0, random.randint(12, 22)
    while run := words[start : (start := start + random.randint(7, longest))]:
        segments.setdefault(run[len(run) // 2][1], []).append(" ".join(word for word, _ in run))
    return _from_segments(example, list(segments.values()))


def _by_paragraph(example: Example) -> Example:
    edges = sorted({*(example.paragraph_starts or ()), *example.bounds.tolist()})
    units = [" ".join(example.units[start:stop]) for start, stop in pairwise(edges)]
    return Example(
        example.corpus, units, np.searchsorted(edges, example.bounds), genre=example.genre
    )


def varied(example: Example, random: Random) -> Example:
    """The document in one of the forms that it might have come in."""
    if random.random() < 0.12:
        example = _excerpt(example, random)
    draw = random.random()
    if draw < 0.18 and example.genre in SPOKEN and example.units[0].isascii():
        return _as_cues(example, random)
    if draw > 0.93 and example.paragraph_starts:
        return _by_paragraph(example)
    # In the corpora every cut is at a paragraph's start. In life a few are not.
    starts = [start for start in example.paragraph_starts or () if random.random() > 0.03]
    return replace(
        example,
        paragraph_starts=starts if random.random() < 0.5 else None,
        speakers=example.speakers if random.random() < 0.5 else None,
    )


def _terse(units: list[str], random: Random) -> list[str]:
    """Short sentences that seldom use a word twice, or else that all draw on the same few words."""
    if random.random() < 0.35:
        words = re.findall(r"\w{1,12}", " ".join(units))[: random.randint(12, 50)] or ["none"]
        return [" ".join(random.choices(words, k=random.randint(4, 9))) for _ in units]
    seen: set[str] = set()
    result = []
    for unit in units:
        words = unit.split()[:14]
        result.append(" ".join(w for w in words if w[:5] not in seen or random.random() < 0.4))
        seen.update(word[:5] for word in words if len(word) > 3)
    return result


def _naming_the_subject(units: list[str], passage: list[str], random: Random) -> list[str]:
    """Short sentences, many of which name one of the passage's commonest long words."""
    common = Counter(re.findall(r"\w{6,}", " ".join(passage).lower())).most_common(2)
    shortened = [unit.split()[: random.randint(7, 12)] for unit in units]
    for words in shortened:
        if common and random.random() < 0.55:
            words.insert(random.randint(min(len(words), 1), len(words)), random.choice(common)[0])
    return [" ".join(words).rstrip(".,") + "." for words in shortened]


def joined(corpora: dict[str, list[Example]], n_examples: int, random: Random) -> Iterator[Example]:
    """Passages on unrelated subjects, end to end: one, a few, many, or a few that come again."""
    pools = [
        passages
        for examples in corpora.values()
        if examples[0].genre in ("encyclopedia", "joined texts")
        if len(passages := [s for e in examples for s in e.segments() if len(s) > 5]) > 12
    ]
    for _ in range(n_examples * bool(pools)):
        n_subjects, segments = random.choice([1, 1, 1, 1, 2, 2, 2, 3, 3, 5, 12]), []
        is_loose, is_terse = random.random() < 0.5, random.random() < 0.4
        for passage in random.sample(random.choice(pools), n_subjects):
            size = min(len(passage), random.randint(6, 22 if n_subjects == 1 else 16))
            # Loose facts on a subject, in no order, are still one subject.
            units = random.sample(passage, size) if is_loose else passage[:size]
            if is_loose and random.random() < 0.5:
                units = _naming_the_subject(units, passage, random)
            segments.append(_terse(units, random) if is_terse else units)
        if n_subjects in (3, 5) and random.random() < 0.12:
            segments *= random.randint(2, 25)
        elif n_subjects < 5 and random.random() < 0.08:
            segments = [random.choices(units, k=random.randint(20, 128)) for units in segments]
        example = _from_segments(
            Example(UNRELATED, [], np.zeros(1, int), genre=UNRELATED), segments
        )
        if random.random() < 0.16 and example.units[0].isascii():
            example = _as_cues(example, random)
        elif random.random() < 0.3:
            step = random.randint(3, 6)
            starts = {*range(0, len(example.units), step)}
            starts |= {*example.bounds[:-1].tolist()} if random.random() < 0.6 else set()
            example = replace(example, paragraph_starts=sorted(starts))
        yield example
