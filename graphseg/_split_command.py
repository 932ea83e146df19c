"""The `graphseg split` command."""

import warnings
from contextlib import suppress
from typing import Any

import click

from multiseg.cli import (
    Batch,
    Group,
    Job,
    build_model,
    common_options,
    count_option,
    output_options,
    size_option,
)
from multiseg.io import FORMATS
from multiseg.io.writers import require_times
from multiseg.results import YOUTUBE_MIN_CHAPTERS, YOUTUBE_MIN_SECONDS, Segmentation
from multiseg.text import Document

# The others show the text once, from end to end.
_FORMATS = [name for name in FORMATS if name != "statements"]
_FORMATS_WITH_OVERLAP = ("jsonl", "json", "csv", "text")


class _Split(Job):
    def segment(self, documents: list[Document], **hints: Any) -> list[Segmentation]:
        if FORMATS[self.format].is_chapters:
            for document in documents:
                require_times(document)
        found = self.model.segment(documents)
        if self.format == "youtube" and self.model.n_segments is None:
            return list(map(self._enough_for_youtube, found))
        return list(found)

    def _enough_for_youtube(self, found: Segmentation) -> Segmentation:
        if 0 < len(found) < YOUTUBE_MIN_CHAPTERS:
            # Where the recording is too short for that, the writer warns.
            with suppress(ValueError):
                (enough,) = self.model.segment([found.document], [YOUTUBE_MIN_CHAPTERS])
                warnings.warn(
                    f"cut it into {len(enough)} chapters, the fewest that YouTube shows, "
                    f"though the topics call for {len(found)}",
                    stacklevel=1,
                )
                return enough
        return found


@click.command(short_help="Cut each document where its topic changes.")
@output_options(_FORMATS)
@count_option("--n-segments", "How many segments each document gets.  [default: inferred]")
@count_option("--levels", "With 2, give segments their subtopics.  [default: 1]")
@count_option("--min-words", "The fewest words in a segment.")
@count_option("--max-words", "The most words in a segment.")
@count_option("--max-chars", "The most characters in a segment.")
@count_option("--max-tokens", "The most tokens in a segment and its context, by --tokenizer.")
@click.option(
    "--tokenizer", metavar="NAME", help="A model on the Hugging Face hub, or a tokenizer.json."
)
@click.option(
    "--overlap",
    type=click.IntRange(0),
    metavar="N",
    help="Repeat up to this much of the segment before, in the units of the upper limit.",
)
@click.option(
    "--soft-min", is_flag=True, help="Give a short segment where the limits cannot all hold."
)
@size_option("--min-seconds", 0, "The shortest segment of a recording.")
@size_option("--max-seconds", 0, "The longest segment of a recording.")
@size_option("--target-seconds", 0, "The mean length wanted for a recording's segments.")
@click.option("--paper", metavar="NAME", help="Run a published system, such as SS+C.")
@common_options
def split(**options: Any) -> None:
    """Cut each document where its topic changes, and name the segments.

    Reads text, Markdown, HTML, PDF, Word, captions, JSON Lines and CSV; "-" is standard input.

    \b
    Examples:
      graphseg split book.txt
      graphseg split talk.srt --format youtube --target-seconds 300
      graphseg split talk.srt --levels 2 --format markdown
      graphseg split docs/ --min-words 80 --max-words 300 -o chunks.jsonl
    """
    from graphseg._engine import Engine
    from multiseg.spans import load_tokenizer

    batch = Batch(_FORMATS, **options)
    parameters = batch.parameters
    if batch.output.format == "youtube":
        parameters["min_seconds"] = max(parameters["min_seconds"] or 0, YOUTUBE_MIN_SECONDS)
    if parameters["overlap"] and batch.output.format not in _FORMATS_WITH_OVERLAP:
        raise ValueError(f"--overlap needs one of the formats {', '.join(_FORMATS_WITH_OVERLAP)}")
    # Loaded here, so that a cluster's workers need no copy of the file.
    parameters["tokenizer"] = load_tokenizer(parameters["tokenizer"])
    model = build_model(Engine, **parameters)
    model.warn_of_unused()
    groups = (Group([record]) for record in batch.reader.records(batch.sources))
    batch.run(_Split(model, batch.output.format, batch.unit), groups)
