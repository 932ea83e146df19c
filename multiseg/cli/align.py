"""The `multiseg align` command."""

from typing import Any

import click

from multiseg.cli._batch import Batch
from multiseg.cli._jobs import Job
from multiseg.cli._options import common_options, count_option, model_parameters, output_options
from multiseg.cli._sets import gather, sets_in
from multiseg.common import check_choice
from multiseg.text import Document, Segmentation

_FORMATS = ("text", "json", "jsonl", "csv", "html")


class _Align(Job):
    aligns = True

    def segment(self, documents: list[Document], **hints: Any) -> list[Segmentation]:
        from multiseg.compare import align

        return list(align(documents, **vars(self.model) | hints).segmentations)


@click.command(short_help="Find the topics that related documents share.")
@output_options(_FORMATS)
@click.option("--sets", is_flag=True, help="Align each subfolder, or each `set` field, by itself.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="[default: 0]")
@count_option("--max-topics", "The most shared topics to find.")
@click.option("--paper", metavar="NAME", help="Run a published model, such as MultiSeg-3.")
@common_options
def align(sets: bool, seed: int, paper: str | None, **options: Any) -> None:
    """Cut related documents by topic, and show which passages share one.

    Reads text, Markdown, HTML, captions, JSON Lines and CSV; "-" is standard input.

    \b
    Examples:
      multiseg align first.txt second.txt
      multiseg align articles/ -o report.html
      multiseg align news.jsonl.gz --sets -o aligned.jsonl
    """
    from multiseg.sampler import PAPER_VARIANTS, Settings

    batch = Batch(_FORMATS, **options)
    parameters = model_parameters(random_state=seed, **batch.parameters)
    if paper is not None:
        check_choice("--paper", paper, PAPER_VARIANTS)
        parameters = PAPER_VARIANTS[paper] | parameters
    model = Settings(**parameters)
    reader, sources = batch.reader, batch.sources
    groups = sets_in(sources, reader) if sets else gather(reader.records(sources))
    batch.run(_Align(model, batch.output.format, batch.unit), groups, has_sets=sets)
