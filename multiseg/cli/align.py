"""The `multiseg align` command."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from multiseg.cli._batch import Batch
from multiseg.cli._jobs import Job
from multiseg.cli._options import common_options, count_option, model_parameters, output_options
from multiseg.cli._parts import in_parts
from multiseg.cli._pile import run_pile
from multiseg.cli._sets import gather, sets_in
from multiseg.common import check_choice
from multiseg.results import Segmentation
from multiseg.text import Document

_FORMATS = ("text", "json", "jsonl", "csv", "statements", "xlsx", "html")


@dataclass(frozen=True)
class _Align(Job):
    guidance: dict[str, Any]

    aligns = True

    def segment(self, documents: list[Document], **hints: Any) -> list[Segmentation]:
        from multiseg.compare import align

        return list(align(documents, **self.guidance, **vars(self.model) | hints).segmentations)


@click.command(short_help="Find the topics that related documents share.")
@output_options(_FORMATS)
@click.option(
    "--topics",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="A checklist: one topic a line, as 'Name' or 'Name: description'. "
    "A line that starts with '>' is an example of the topic above it.",
)
@click.option(
    "--against",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="A reference document, whose clauses are the checklist.",
)
@click.option(
    "--corrections",
    metavar="FILE",
    multiple=True,
    help="Decisions that the result must respect, as the report saves them. May be repeated.",
)
@click.option("--sets", is_flag=True, help="Align each subfolder, or each `set` field, by itself.")
@click.option("--group", is_flag=True, help="Find the sets of related documents, and align each.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="[default: 0]")
@count_option("--max-topics", "The most shared topics to find.")
@click.option("--paper", metavar="NAME", help="Run a published model, such as MultiSeg-3.")
@common_options
def align(
    topics: Path | None,
    against: Path | None,
    corrections: tuple[str, ...],
    sets: bool,
    group: bool,
    seed: int,
    paper: str | None,
    **options: Any,
) -> None:
    """Cut related documents by topic, and show which passages share one.

    Reads text, Markdown, HTML, PDF, Word, captions, JSON Lines and CSV; "-" is standard input.

    \b
    Examples:
      multiseg align first.txt second.txt
      multiseg align articles/ -o report.html
      multiseg align contracts/ --topics checklist.txt -o grid.xlsx
      multiseg align news.jsonl.gz --sets -o aligned.jsonl
    """
    from multiseg import compare
    from multiseg.sampler import PAPER_VARIANTS, Settings

    if sets and group:
        raise click.UsageError("Give --sets or --group, not both.")
    if corrections and (sets or group):
        raise click.UsageError("--corrections is for one set: give that set's files alone.")
    titler = options.pop("titler")
    batch = Batch(_FORMATS, **options)
    parameters = model_parameters(random_state=seed, **batch.parameters)
    if paper is not None:
        check_choice("--paper", paper, PAPER_VARIANTS)
        parameters = PAPER_VARIANTS[paper] | parameters
    # These files are read here, so that a mistake in one stops the run before any work.
    guidance = {
        "topics": compare.read_checklist(topics, against, parameters["language"]) or None,
        "corrections": compare.read_corrections(corrections),
        "titler": titler,
    }
    job = _Align(Settings(**parameters), batch.output.format, batch.unit, guidance)
    if group:
        return run_pile(batch, job)
    reader, sources = batch.reader, batch.sources
    if sets:
        groups = sets_in(sources, reader)
    elif guidance["topics"] and not corrections:
        is_table = batch.output.format in ("csv", "xlsx") and batch.output.folder is None
        groups = in_parts(reader.records(sources), named=not is_table)
    else:
        groups = gather(reader.records(sources))
    batch.run(job, groups)
