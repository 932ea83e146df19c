"""The options that `multiseg align` and `graphseg split` share."""

import math
import sys
from collections.abc import Callable, Sequence
from typing import Any

import click

from multiseg.cli._titler import titler_option
from multiseg.io.files import STDIN
from multiseg.io.readers import INPUT_FORMATS
from multiseg.lang import language_code
from multiseg.text import UNITS

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class _Size(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a finite number.", param, ctx)
        return number


def count_option(name: str, text: str) -> Decorator:
    return click.option(name, type=click.IntRange(1), metavar="N", help=text)


def size_option(name: str, least: float, text: str) -> Decorator:
    return click.option(name, type=_Size(least), metavar="X", help=text)


def _sources(ctx: click.Context, _: click.Parameter, sources: tuple[str, ...]) -> tuple[str, ...]:
    if not sources and (sys.stdin is None or sys.stdin.isatty()):
        raise click.UsageError("Give files or folders, or pipe text in.", ctx)
    return sources or (STDIN,)


def _jobs(ctx: click.Context, param: click.Parameter, jobs: int | None) -> int | None:
    if jobs is not None and jobs != -1 and jobs < 1:
        raise click.BadParameter("give at least 1, or -1 for every core.", ctx, param)
    return jobs


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def output_options(formats: Sequence[str]) -> Decorator:
    return together(
        click.argument("sources", nargs=-1, metavar="FILE_OR_FOLDER...", callback=_sources),
        click.option(
            "-o",
            "--output",
            metavar="PATH",
            help="A file to write, or a folder (out/) to get one for each result.",
        ),
        click.option(
            "-f",
            "--format",
            type=click.Choice(formats, case_sensitive=False),
            help="[default: by the suffix of -o, or text]",
        ),
        click.option(
            "--force",
            is_flag=True,
            help="In an output folder, also replace files that this command did not leave there.",
        ),
    )


# `evaluate` takes these too.
model_options = together(
    size_option("--segment-length", 1, "The mean number of units wanted in a segment."),
    click.option(
        "--language",
        default="auto",
        metavar="NAME",
        help="A code or English name.  [default: detected]",
    ),
    click.option(
        "--lexicon",
        metavar="PATH",
        help="A file from `multiseg learn`, or 'none'.  [default: built in, for English]",
    ),
    click.option(
        "--encoder",
        metavar="NAME_OR_FOLDER",
        help="A pretrained sentence encoder in ONNX: slower, and needs the encoder extra.",
    ),
    click.option("--encoding", metavar="NAME", help="The files' encoding.  [default: detected]"),
    click.option(
        "-j",
        "--jobs",
        type=int,
        callback=_jobs,
        metavar="N",
        help="How many cores to use.  [default: all]",
    ),
)
common_options = together(
    model_options,
    titler_option,
    click.option(
        "--unit",
        type=click.Choice(UNITS),
        default="sentence",
        show_default=True,
        help="What raw text is split into. Cuts fall between units.",
    ),
    click.option(
        "--input-format",
        type=click.Choice(INPUT_FORMATS, case_sensitive=False),
        help="[default: by each file's suffix and first lines]",
    ),
    click.option(
        "--text-field",
        metavar="NAME",
        help="The JSON field or CSV column with the text.  [default: text]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
    click.option(
        "--resume/--no-resume",
        default=True,
        help="Keep what a stopped run with the same -o had finished.  [default: resume]",
    ),
)


def model_parameters(lexicon: str | None, **options: Any) -> dict[str, Any]:
    """The options that were given, as a model takes them."""
    parameters = {name: value for name, value in options.items() if value is not None}
    parameters["language"] = language_code(options["language"])
    if lexicon == "learn":
        raise ValueError("--lexicon takes a file; make one with `multiseg learn CORPUS -o FILE`")
    if lexicon in ("auto", "none"):
        parameters["lexicon"] = None if lexicon == "none" else lexicon
    elif lexicon is not None:
        from multiseg.lexicon import Lexicon

        # Loaded here, so that a cluster's workers need no copy of the file.
        parameters["lexicon"] = Lexicon.load(lexicon)
    if "encoder" in parameters:
        from multiseg.lexicon import check_encoder

        check_encoder(parameters["encoder"])  # fails, or downloads, once and before any work
    return parameters


def build_model(estimator: Any, paper: str | None, **options: Any) -> Any:
    """The default or a published model, with the options that were given."""
    parameters = model_parameters(**options)
    return estimator(**parameters) if paper is None else estimator.paper(paper, **parameters)
