"""A comparison as the page's script takes it. See `Segmented` in script/types.d.ts."""

from collections.abc import Mapping
from typing import Any

from multiseg.common import one_line
from multiseg.report._answers import answers_data
from multiseg.report._names import short_name
from multiseg.report._source import source_data, units_of
from multiseg.report._statements import findings_data
from multiseg.results import CLAIM_THRESHOLD, Result, Segment, Topic, percent, title_of

# A passage that no other source has links to the nearest passages of this many sources.
_MOST_NEAREST = 12


def _run(result: Result, segment: Segment) -> dict[str, Any]:
    run: dict[str, Any] = {"start": segment.start, "topic": segment.topic}
    if segment.edited:
        return run | {"edited": True}
    if segment.topic_confidence is not None:
        run["confidence"] = percent(segment.topic_confidence)
    if segment.shared and segment.only_here is not None:
        run["covered"] = percent(1 - segment.only_here)
    if not segment.shared:
        if segment.only_here is not None:
            run["onlyHere"] = percent(segment.only_here)
        run["nearest"] = [
            (position, *units_of(result.segmentations[position].document, passage))
            for position, passage in result.nearest(segment, _MOST_NEAREST).items()
        ]
    return run


def _typical(topic: Topic) -> tuple[int, Segment]:
    """Of the passages that are surest to be on a topic, the one of middling length."""
    placed = [(position, s) for position, segments in topic.passages.items() for s in segments]
    placed.sort(key=lambda entry: -(entry[1].topic_confidence or 0))
    placed = [entry for entry in placed if not entry[1].edited] or placed
    surest = sorted(placed[: len(placed) // 2 + 1], key=lambda entry: len(entry[1].text))
    return surest[len(surest) // 2]


def _topic(result: Result, topic: Topic) -> dict[str, Any]:
    title = one_line(topic.title) or (title_of(topic.keywords, 0) if topic.keywords else "")
    data: dict[str, Any] = {
        "id": topic.id,
        "title": title or f"Topic {topic.id + 1}",
        "keywords": list(map(one_line, topic.keywords)),
    }
    if topic.listed:
        data |= {"listed": True} | answers_data(result, topic)
    if (topic.shared or topic.listed) and result.is_sought(topic):
        example = None
        if topic.passages and result.is_whole:
            position, example = _typical(topic)
            data["example"] = (position, example.start, example.stop)
        data["absences"] = []
        for position, chance in result.missing_from(topic).items():
            nearest = topic.nearest.get(position) or (example and example.nearest.get(position))
            units = units_of(result.segmentations[position].document, nearest) if nearest else ()
            data["absences"].append((position, None if chance is None else percent(chance), *units))
    return data


def _public(value: Any) -> Any:
    """A correction, or a part of one, with no words that the sources do not have now.

    A note, a folder or a passage's old wording must not travel in the page.
    """
    if isinstance(value, list):
        return list(map(_public, value))
    if not isinstance(value, Mapping):
        return value
    if "units" in value:
        return {"units": value["units"]}
    kept = {key: _public(v) for key, v in value.items() if key != "note"}
    return kept | ({"document": short_name(value["document"])} if "document" in value else {})


def comparison_data(result: Result, names: list[str]) -> dict[str, Any]:
    sources: list[dict[str, Any]] = []
    for position, (name, segmentation) in enumerate(zip(names, result.segmentations, strict=True)):
        source = source_data(name, segmentation)
        source["runs"] = [_run(result, segment) for segment in segmentation]
        source["unmatched"] = [
            unit
            for segment in segmentation
            for sentence in result.without_a_match(position, segment)
            for unit in range(*units_of(segmentation.document, sentence))
        ]
        sources.append(source | ({"position": position} if result.findings else {}))
    return {
        **({"findings": findings_data(result.findings)} if result.findings else {}),
        "sources": sources,
        "topics": [_topic(result, topic) for topic in result.topics],
        "threshold": percent(CLAIM_THRESHOLD),
        "corrections": list(map(_public, result.corrections)),
    }
