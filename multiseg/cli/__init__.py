"""The `multiseg` program. Commands import the models only when they run, so help is quick."""

import click

from multiseg.cli._batch import Batch as Batch
from multiseg.cli._jobs import Group as Group, Job as Job
from multiseg.cli._options import (
    build_model as build_model,
    common_options as common_options,
    count_option as count_option,
    output_options as output_options,
    size_option as size_option,
)
from multiseg.cli._terminal import Program
from multiseg.cli.align import align
from multiseg.cli.diff import diff
from multiseg.cli.evaluate import evaluate
from multiseg.cli.learn import learn
from multiseg.common import VERSION

__all__ = ["main"]


@click.group("multiseg", cls=Program)
@click.version_option(VERSION)
def main() -> None:
    """Find the topics that related documents share, and the passages on each.

    \b
    Examples:
      multiseg align articles/
      multiseg align articles/ -o report.html
      multiseg diff old.pdf new.docx
    """


main.add_command(align)
main.add_command(diff)
main.add_command(evaluate)
main.add_command(learn)
