"""Labelled sets of sources for training/statements.py, each aligned as a user's would be."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from multiseg.index import AnalysedSet
from multiseg.sampler import Settings, fit_set
from multiseg.text import Document, find_values
from training import labelled_sets as data
from training.manifest import Row, fittable, manifest

LABELS = tomllib.loads(Path(__file__).with_name("statement_labels.toml").read_text("utf-8"))
_STATUS_OF = {"s": "shared", "p": "partly", "o": "only"}
_LABELLED_UNITS = 12
# Here a section that both sources have is the same text, so its sentences are shared.
TRANSLATIONS = ("statutes_crosslang", "udhr_crosslang", "histories")
# Longer sources teach nothing more, and the time is better spent on more sets.
_MOST_UNITS = 160
_CLAUSE_END = re.compile("[,;] ")
# A third of a shorter sentence may say nothing of its own.
_SHORT_CHARS = 90


@dataclass(eq=False)
class Case:
    """Some sources, with what is known of each unit. Units are in the order of the search.

    Attributes
    ----------
    statuses : ndarray of str
        "shared", "partly", "only", "conflict", or "" where it is not known.
    links : dict
        For the units whose counterparts are known, those, best first.
    topics : ndarray of str
        For a set of multi/, each unit's true topic.
    """

    corpus: str
    analysed: AnalysedSet
    labels: NDArray[np.int32]
    samples: NDArray[np.int32]
    order: list[int]
    statuses: NDArray[np.str_] = field(default_factory=lambda: np.array([], dtype=str))
    links: dict[int, list[int]] = field(default_factory=dict)
    topics: NDArray[np.str_] = field(default_factory=lambda: np.array([], dtype=str))


def aligned(corpus: str, sources: Sequence[Sequence[str]]) -> Case:
    fitted = fit_set(list(map(Document.from_units, sources)), Settings(random_state=0))
    labels, samples, order = fitted.labels, fitted.samples, fitted.order
    joined = (np.hstack([own[position] for position in order]) for own in (labels, samples))
    return Case(corpus, fitted.analysed, *joined, order)


def unaligned(corpus: str, sources: Sequence[Sequence[str]]) -> Case:
    """With all the text in one topic. That is far cheaper, and a contrast hardly depends on it."""
    labels = np.zeros(sum(map(len, sources)), dtype=np.int32)
    analysed = AnalysedSet(list(map(Document.from_units, sources)))
    return Case(corpus, analysed, labels, labels[None], list(range(len(sources))))


def with_statuses(case: Case, statuses: Sequence[Sequence[str | None]]) -> Case:
    """Where two sources have equally many units that the other has, those are linked in order."""
    case.statuses = np.array([x or "" for position in case.order for x in statuses[position]])
    kept, middle = np.flatnonzero(case.statuses != "only"), case.analysed.document_starts[1]
    a, b = kept[kept < middle].tolist(), kept[kept >= middle].tolist()
    if len(a) == len(b):
        case.links = {unit: [] for unit in range(len(case.statuses))}
        case.links |= {x: [y] for x, y in zip(a + b, b + a, strict=True)}
    return case


def pairs_of(corpora: Path, name: str, count: int) -> list[Row]:
    pairs = [pair for rows in manifest()[f"pairs/{name}"].fitting_sets(corpora) for pair in rows]
    return [pairs[k] for k in np.random.default_rng(0).permutation(len(pairs))[:count]]


def sides(pair: Row) -> tuple[list[list[str]], list[list[str | None]]]:
    return [pair[side]["sentences"] for side in "ab"], [pair[f"{side}_status"] for side in "ab"]


def news_sets(corpora: Path) -> list[list[Row]]:
    return manifest()["multi/news"].fitting_sets(corpora)


def _labelled_pair(sources: Sequence[list[str]], labels: Sequence[list[str]]) -> Case:
    case = aligned("news", sources)
    ordered = [
        (rank, label) for rank, position in enumerate(case.order) for label in labels[position]
    ]
    case.statuses = np.array([_STATUS_OF[label[0]] for _, label in ordered])
    for unit, (rank, label) in enumerate(ordered):
        first = case.analysed.units_of(1 - rank).start
        case.links[unit] = [first + int(row) for row in re.findall(r"\d+", label)]
    return case


def labelled_news(corpora: Path, random: np.random.Generator) -> Iterator[Case]:
    """Each pair as it is, and with some agency copy in both, which says nothing of the rest."""
    sets = news_sets(corpora)
    units = {row["id"]: row["units"] for rows in sets for row in rows}
    for key, lines in LABELS["pairs"].items():
        if set(key.split()) <= units.keys():
            sources = [units[name][:_LABELLED_UNITS] for name in key.split()]
            labels = [line.split() for line in lines]
            yield _labelled_pair(sources, labels)
            copy = sets[random.integers(len(sets))][0]["units"][: random.integers(2, 10)]
            more = [[f"s{len(other) + k}" for k in range(len(copy))] for other in sources[::-1]]
            both = [own + added for own, added in zip(labels, more, strict=True)]
            yield _labelled_pair([own + copy for own in sources], both)


def thinned(pair: Row, random: np.random.Generator) -> Iterator[Case]:
    """A faithful translation, with some sentences taken out of each side."""
    sources, statuses = sides(pair)
    if len(sources[0]) == len(sources[1]) > 4 and "only" not in statuses[0] + statuses[1]:
        n, share = len(sources[0]), random.uniform(0.1, 0.5)
        # Who loses each sentence: 0 or 1, or neither. Half the time, runs go together.
        loser = np.where(random.random(n) < share, random.integers(2, size=n), -1)
        loser = np.repeat(loser, random.choice([1, 3]))[:n]
        kept = [np.flatnonzero(loser != side).tolist() for side in (0, 1)]
        if all(kept):
            case = aligned("thinned", [[sources[k][u] for u in kept[k]] for k in (0, 1)])
            known = [["only" if loser[u] >= 0 else statuses[k][u] for u in kept[k]] for k in (0, 1)]
            yield with_statuses(case, known)


def _first_clauses(sentence: str) -> str:
    """The sentence up to a comma near its middle, or "" if it has none there."""
    found = _CLAUSE_END.search(sentence, round(0.3 * len(sentence)), round(0.7 * len(sentence)))
    return f"{sentence[: found.start()]}." if found and len(sentence) > _SHORT_CHARS else ""


def clipped(
    sources: list[list[str]], statuses: list[list[str | None]], random: np.random.Generator
) -> Iterator[Case]:
    """Sources that say the same unit by unit, with the ends of some sentences cut from one.

    The corpora call a sentence shared if most of it is, and a reader is told that all of it is.
    """
    if len(sources[0]) != len(sources[1]) or {*statuses[0], *statuses[1]} != {"shared"}:
        return
    sources, statuses = [list(own) for own in sources], [list(own) for own in statuses]
    for unit, side in enumerate(random.integers(3, size=len(sources[0])).tolist()):
        if side < 2 and (opening := _first_clauses(sources[side][unit])):
            sources[side][unit], statuses[1 - side][unit] = opening, "partly"
    if "partly" in statuses[0] + statuses[1]:
        yield with_statuses(aligned("clipped", sources), statuses)


def with_other_figures(
    units: Sequence[str], language: str, random: np.random.Generator
) -> list[str]:
    """The units, each with a digit changed in about a third of its figures. Offsets stay."""
    altered = []
    for unit in units:
        chars = list(unit)
        for value in find_values(unit, language):
            digits = [at for at in range(value.start, value.stop) if chars[at] in "123456789"]
            if digits and random.random() < 1 / 3:
                at = digits[-1] if value.kind == "date" else digits[0]
                chars[at] = str(random.choice([d for d in range(1, 10) if str(d) != chars[at]]))
        altered.append("".join(chars))
    return altered


def _opening(members: data.Set) -> data.Set:
    """Of a set of long sources, the first few topics, with their segments cut short."""
    longest = max(members, key=lambda member: len(member.units))
    late = set(longest.labels[_MOST_UNITS:]) - set(longest.labels[:_MOST_UNITS])
    kept = (member.without(late) for member in members)
    most = 2 * _MOST_UNITS
    return [data.Labelled(m.units[:most], m.labels[:most]) for m in kept if m.units]


def _variations(
    members: data.Set, stranger: data.Labelled, turn: int, random: np.random.Generator
) -> Iterator[data.Set]:
    def few() -> data.Set:
        return _opening(data.some_of(members, int(random.integers(2, 5)), random))

    yield few()
    yield data.with_sections_removed(few(), random)
    if turn % 4 == 0:
        yield data.with_section_inserted(few(), stranger, random)
    elif turn % 4 == 1:
        yield data.with_sections_removed(few()[:1] * 2, random)
    elif turn % 4 == 2:
        yield data.with_sections_removed([m.shortened(random) for m in few()], random)
    else:
        yield [few()[0].shortened(random), *_opening([stranger.shortened(random)])]


def topic_cases(corpora: Path, n_sets: int) -> Iterator[Case]:
    """Sets of multi/ as they are, and with sections taken out or put in."""
    random = np.random.default_rng(0)
    found = {c.name: data.read_sets(corpora, c.name, "tune") for c in fittable("multi")}
    for name, sets in found.items():
        unlike = [other for other in ("cities", "birds", "notes", "news") if other != name]
        for turn in range(n_sets):
            strangers = found[random.choice(unlike)]
            stranger = strangers[random.integers(len(strangers))][0].apart()
            for members in _variations(sets[turn % len(sets)], stranger, turn, random):
                if len(members) > 1:
                    case = aligned(name, [member.units for member in members])
                    case.topics = np.concatenate([members[p].labels for p in case.order])
                    yield case
