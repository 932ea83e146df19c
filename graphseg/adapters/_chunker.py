"""What both adapters need: chunks with exact offsets, and metadata that any store takes."""

from typing import Any, NamedTuple

from graphseg import split


class Chunk(NamedTuple):
    text: str
    start: int
    stop: int
    metadata: dict[str, str]


def check_options(options: dict[str, Any]) -> None:
    """Fail when the adapter is made, and not in the middle of a pipeline."""
    if options.get("levels", 1) != 1:
        raise ValueError("An adapter gives one level of chunks; for more, call graphseg.split")
    split("", **options)


def chunks_of(text: str, options: dict[str, Any], strip: bool, titles: bool) -> list[Chunk]:
    """The chunks of a text, without those that are blank."""
    chunks = []
    for segment in split(text, **options):
        if not (core := segment.text.strip()):
            continue
        metadata = {"context": segment.context}
        if titles or options.get("titler"):
            metadata["segment_title"] = segment.title
        kept = core if strip else segment.text
        start = segment.start_char + segment.text.index(kept)
        chunks.append(Chunk(kept, start, start + len(kept), metadata))
    return chunks
