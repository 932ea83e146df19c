"""What both adapters need: chunks with exact offsets, and metadata that any store takes."""

import math
from typing import Any, NamedTuple

from graphseg import split
from multiseg.spans import token_counter
from multiseg.text import Document, word_starts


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


def with_room_for(preface: str, options: dict[str, Any]) -> dict[str, Any]:
    """The options with each upper limit less what stands before every chunk's text."""
    measures: dict[str, Any] = {
        "max_chars": len,
        "max_words": options.get("length_function") or (lambda text: len(word_starts(text))),
        "max_tokens": lambda text: token_counter(options["tokenizer"])([text])[0],
    }
    smaller = dict(options)
    for name, measure in measures.items():
        if preface and options.get(name):
            smaller[name] -= math.ceil(measure(preface) - measure(""))
            if smaller[name] <= max(options.get("overlap", 0), options[name] // 10):
                raise ValueError(
                    f"The metadata leaves no room for text within {name}={options[name]}; raise "
                    "that, or list some keys in excluded_embed_metadata_keys"
                )
    return smaller


def chunks_of(text: str, options: dict[str, Any], strip: bool, titles: bool) -> list[Chunk]:
    """The chunks of a text, without those that are blank."""
    chunks = []
    # A loader's text is text, even if it is only a file's name.
    reading = {name: options[name] for name in ("unit", "language") if name in options}
    for segment in split(Document.from_text(text, **reading), **options):
        if not (core := segment.text.strip()):
            continue
        metadata = {"context": segment.context}
        if titles or options.get("titler"):
            metadata["segment_title"] = segment.title
        kept = core if strip else segment.text
        start = segment.start_char + segment.text.index(kept)
        chunks.append(Chunk(kept, start, start + len(kept), metadata))
    return chunks
