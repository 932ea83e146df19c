"""Write an outline for a person at a terminal."""

from collections.abc import Iterator, Sequence

from multiseg.common import one_line
from multiseg.io.writers._answers import answer_lines
from multiseg.io.writers._statements import finding_lines
from multiseg.results import (
    Piece,
    Result,
    Segment,
    Topic,
    absence,
    counted,
    excerpt,
    extent,
    n_words,
    standing,
    two_places,
)

_WIDTH = 100
_NAME_WIDTH = 32
_MOST_NAMES = 8


def _name(named: Segment | Topic) -> str:
    return one_line(named.title or ", ".join(named.keywords)) or "(no keywords)"


def _place(segment: Segment) -> str:
    if not segment.pages:
        return extent(segment)
    first, last = segment.pages[0], segment.pages[-1]
    return f"{extent(segment)}, p. {first}{f'–{last}' * (last > first)}"


def _segment_lines(segments: Sequence[Segment], parent: str = "") -> Iterator[str]:
    indent = " " * (5 + 2 * parent.count("."))
    for number, segment in enumerate(segments, 1):
        facts = [_place(segment), counted(n_words([segment]), "word")]
        facts += [f"confidence {two_places(segment.confidence)}"] * (number > 1)
        label = f"{indent}{parent}{number}." if parent else f"{number:3}."
        yield f"\n{label} {_name(segment)}"
        yield f"{indent}{', '.join(facts)}"
        if segment.children:
            yield from _segment_lines(segment.children, f"{parent}{number}.")
        else:
            yield f"{indent}{excerpt(segment.text, _WIDTH - len(indent))}"


def _document_lines(result: Result) -> Iterator[str]:
    for name, segmentation in zip(result.names, result.segmentations, strict=True):
        yield f"{one_line(name)}: {counted(len(segmentation), 'segment')}"
        yield from _segment_lines(segmentation)


def _quoting(opening: str, text: str) -> str:
    return opening + excerpt(text, max(_WIDTH - len(opening), 30))


class _SetOutline:
    def __init__(self, result: Result) -> None:
        self._result, self._names = result, [one_line(name) for name in result.short_names]
        self._name_width = min(max(map(len, self._names), default=0), _NAME_WIDTH)
        places = (_place(segment) for own in result.segmentations for segment in own)
        self._place_width = max(map(len, places), default=0)
        self._unlisted = ""
        if listed := result.listed_topics:
            self._unlisted = (
                f" (not {'in the reference' if listed[0].reference else 'on the list'})"
            )

    def lines(self) -> Iterator[str]:
        result = self._result
        counts = [counted(len(self._names), "document")]
        counts += [counted(len(result.listed_topics), "listed topic")] * bool(result.listed_topics)
        counts.append(counted(len(result.shared_topics), "shared topic"))
        yield ("" if result.set is None else f"{one_line(result.set)}: ") + ", ".join(counts)
        yield from finding_lines(result, self._names, _WIDTH)
        shown = {topic.id: topic for topic in result.topics if topic.listed or topic.shared}
        for topic in shown.values():
            yield f"\nTopic {topic.id + 1}: {_name(topic)}{'' if topic.listed else self._unlisted}"
            if topic.answers:
                yield from answer_lines(topic, result, self._names, self._name_width)
                continue
            yield from self._passages(topic)
            yield from self._absences(topic)
        for position, segmentation in enumerate(result.segmentations):
            yield from self._own(position, [s for s in segmentation if s.topic not in shown])

    def _passages(self, topic: Topic) -> Iterator[str]:
        for position, segments in topic.passages.items():
            for segment in segments:
                name, place = self._names[position], _place(segment)
                opening = f"  {name:{self._name_width}}  {place:{self._place_width}}  "
                yield _quoting(opening, segment.text)
                if own := self._result.without_a_match(position, segment):
                    count = counted(len(own), "sentence")
                    yield _quoting(f"    + {count} with no match elsewhere: ", own[0].text)

    def _absences(self, topic: Topic) -> Iterator[str]:
        if not self._result.is_sought(topic):
            return
        sources: dict[str, list[str]] = {}
        for position, chance in self._result.missing_from(topic).items():
            is_sure = absence(chance) != absence(None)
            name = self._names[position] + (f" ({two_places(chance or 0)})" if is_sure else "")
            sources.setdefault(absence(chance) + " in" * (not is_sure), []).append(name)
        for claim, names in sorted(sources.items(), reverse=True):
            more = f" and {len(names) - _MOST_NAMES:,} more" * (len(names) > _MOST_NAMES)
            yield f"  {claim} {', '.join(names[:_MOST_NAMES])}{more}"

    def _own(self, position: int, segments: Sequence[Segment]) -> Iterator[str]:
        name, indent = self._names[position], " " * (self._place_width + 4)
        headings = {
            "only here": f"Only in {name}",
            "no clear match": f"No clear match, from {name}",
        }
        for claim, heading in headings.items():
            if chosen := [segment for segment in segments if standing(segment) == claim]:
                yield f"\n{heading}{self._unlisted}"
            for segment in chosen:
                chance = f" ({two_places(segment.only_here or 0)})" if claim == "only here" else ""
                yield f"  {_place(segment):{self._place_width}}  {_name(segment)}{chance}"
                yield _quoting(indent, segment.text)
                for other, passage in self._result.nearest(segment, 1).items():
                    yield _quoting(f"{indent}closest, in {self._names[other]}: ", passage.text)


def render_text(result: Result) -> Piece:
    lines = _SetOutline(result).lines() if result.aligned else _document_lines(result)
    return Piece("".join(f"{line}\n" for line in lines))
