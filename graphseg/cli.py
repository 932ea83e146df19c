"""The `graphseg` program. Commands import the models only when they run, so help is quick."""

import click

from graphseg._evaluate_command import evaluate
from graphseg._split_command import split
from multiseg.cli import Program
from multiseg.common import VERSION

__all__ = ["main"]


@click.group("graphseg", cls=Program)
@click.version_option(VERSION)
def main() -> None:
    """Cut a document where its topic changes.

    \b
    Examples:
      graphseg split book.txt
      graphseg split talk.srt --format youtube
      graphseg split docs/ --min-words 80 --max-words 300 -o chunks.jsonl
    """


main.add_command(evaluate)
main.add_command(split)
