"""The `multiseg diff` command."""

import os
import sys
from typing import Any

import click

from multiseg.cli._guard import Guard
from multiseg.io.files import STDIN

EXIT_CHANGED = 1


@click.command(short_help="List what changed between two versions of a document.")
@click.argument("old")
@click.argument("new")
@click.option("-o", "--output", metavar="PATH", help="A file to write.")
@click.option(
    "-f",
    "--format",
    type=click.Choice(("text", "markdown", "json", "html", "xlsx", "docx"), case_sensitive=False),
    help="[default: by the suffix of -o, or text]",
)
@click.option(
    "--author",
    default="multiseg",
    show_default=True,
    metavar="NAME",
    help="The name on the tracked changes of a .docx output.",
)
@click.option("--alerts", is_flag=True, help="List only the changes that have an alert.")
@click.option(
    "--context",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Show N sentences before and after each change.",
)
@click.option("--unfold", is_flag=True, help="List renumbered clauses and the like one by one.")
@click.option("-q", "--quiet", is_flag=True, help="Print nothing, and only set the exit status.")
@click.option(
    "--language",
    default="auto",
    metavar="NAME",
    help="A code or English name.  [default: detected]",
)
@click.option("--encoding", metavar="NAME", help="The files' encoding.  [default: detected]")
def diff(
    old: str,
    new: str,
    output: str | None,
    format: str | None,
    author: str,
    alerts: bool,
    context: int,
    unfold: bool,
    quiet: bool,
    language: str,
    encoding: str | None,
) -> None:
    """List the passages that were added, removed, moved or changed, and mark the changed words.

    The versions may be in different formats; "-" is standard input. The exit status is 0 for no
    change, 1 for changes and 2 for trouble.

    \b
    Examples:
      multiseg diff old.pdf new.docx
      multiseg diff terms-2024.md terms-2025.md -o changes.html
      multiseg diff old.docx new.docx -o redline.docx --author Legal
      multiseg diff old.docx new.docx --alerts --context 1
    """
    from multiseg.compare import changes
    from multiseg.io import read

    output = None if output == STDIN else output
    format = changes.format_of(format, output)
    Guard([old, new], output)
    if old == new == STDIN:
        raise ValueError("only one of the two versions can be standard input")
    for path in (old, new):
        if os.path.isdir(path):
            raise ValueError(f"{path}: it is a folder; give two files, or use `multiseg align`")
    first, second = (read(path, encoding, language=language) for path in (old, new))
    try:
        found = changes.diff(first, second, language=language)
        how: dict[str, Any] = {"alerts": alerts, "context": context, "unfold": unfold}
        text = "" if quiet or output else found.render(format, **how)
        if output is not None:
            found.save(output, format=format, author=author, **how)
    except (LookupError, TypeError, ArithmeticError, RuntimeError) as failure:
        # Python ends a crash with status 1, which scripts would take for "changed".
        raise ValueError(f"internal error, please report it: {failure!r}") from failure
    if output is None:
        sys.stdout.buffer.write(text.encode())
        # A failed write must end in 2, and not in the status that means "changed".
        sys.stdout.flush()
    if found:
        raise SystemExit(EXIT_CHANGED)
