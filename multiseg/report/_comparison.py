"""A comparison as the page's script takes it. See `Segmented` in script/types.d.ts."""

from typing import Any

from multiseg.common import one_line
from multiseg.report._source import percent, source_data, units_of
from multiseg.results import CLAIM_THRESHOLD, Result, Segment, Topic, title_of

# A passage that no other source has links to the nearest passages of this many sources.
_MOST_NEAREST = 12


def _run(result: Result, segment: Segment) -> dict[str, Any]:
    run: dict[str, Any] = {"start": segment.start, "topic": segment.topic}
    if segment.topic_confidence is not None:
        run["confidence"] = percent(segment.topic_confidence)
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
        data["listed"] = True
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


def _settled(result: Result) -> dict[str, list[Any]]:
    """Where the corrections that made this result applied, so that the page can restate them."""
    settled: dict[str, list[Any]] = {"gaps": [], "stretches": [], "titled": [], "names": []}
    for entry in result.corrections:
        quoted = [*entry.get("passages", ()), *map(entry.get, ("passage", "to", "with"))]
        stretches = [passage["units"] for passage in quoted if passage and "units" in passage]
        if not stretches:
            continue
        if entry["kind"] in ("cut", "no_cut"):
            settled["gaps"].append(stretches[0][:2])
            continue
        settled["stretches"] += stretches
        position, start, _ = stretches[0]
        label = int(result.segmentations[position].labels[start])
        if "title" in entry or "topic" in entry:
            settled["titled"].append(label)
        if "topic" in entry:
            settled["names"].append((label, entry["topic"]))
    return settled


def comparison_data(result: Result, names: list[str]) -> dict[str, Any]:
    sources = []
    for name, segmentation in zip(names, result.segmentations, strict=True):
        source = source_data(name, segmentation)
        source["runs"] = [_run(result, segment) for segment in segmentation]
        source["unmatched"] = [
            unit
            for segment in segmentation
            for sentence in segment.unmatched
            for unit in range(*units_of(segmentation.document, sentence))
        ]
        sources.append(source)
    return {
        "sources": sources,
        "topics": [_topic(result, topic) for topic in result.topics],
        "threshold": percent(CLAIM_THRESHOLD),
        "settled": _settled(result),
    }
