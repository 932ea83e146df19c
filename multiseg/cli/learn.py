"""The `multiseg learn` command."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import click

from multiseg.cli._guard import Guard
from multiseg.cli._terminal import EXIT_BAD_INPUT, describe, progress, say


class _Stages(ExitStack):
    """One progress bar after another."""

    _stage = ""

    def show(self, stage: str, done: float, total: float | None) -> None:
        if stage != self._stage:
            self.close()
            self._stage, self._update = stage, self.enter_context(progress(stage))
        self._update(done, total)


def _spacy_tagger(model: str) -> Callable[[str], list[tuple[str, str]]]:
    try:
        import spacy
    except ImportError as error:
        raise ImportError("--spacy needs spaCy; run `pip install spacy`") from error
    tag = spacy.load(model, exclude=["parser", "ner", "lemmatizer"])
    return lambda text: [(token.text, token.pos_) for token in tag(text)]


def _size_option(name: str, least: int, text: str) -> Callable[[Any], Any]:
    return click.option(name, type=click.IntRange(least), metavar="N", help=text)


@click.command(short_help="Count a lexicon from your own text.")
@click.argument("corpus", nargs=-1, required=True)
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False), help="The file to write."
)
@click.option("--language", default="auto", help="A code or English name.  [default: detected]")
@_size_option("--window", 2, "Words in the window that related terms share.  [default: 50]")
@_size_option("--min-count", 1, "Leave out rarer terms.  [default: 2]")
@_size_option("--max-words", 1, "Keep this many stems.  [default: 50000]")
@_size_option("--max-expressions", 0, "Keep this many expressions.  [default: 20000]")
@_size_option("--max-pairs", 0, "Keep this many related pairs.  [default: 4000000]")
@_size_option("--n-dimensions", 0, "The length of the term vectors.  [default: 128]")
@click.option("--spacy", metavar="MODEL", help="Mark nouns with this installed spaCy model.")
@click.option("--credit", default="", help="The text's source and licence, to keep in the file.")
@click.option("--text-field", metavar="NAME", help="The JSON field or CSV column with the text.")
@click.option("--encoding", help="The files' encoding.  [default: detected]")
def learn(
    corpus: tuple[str, ...],
    output: str,
    spacy: str | None,
    text_field: str | None,
    encoding: str | None,
    **settings: Any,
) -> None:
    """Count which terms go together in files, folders or JSON Lines, plain or compressed.

    \b
    Examples:
      multiseg learn reports/ -o reports.npz
      multiseg learn dewiki.jsonl.xz --language de -o german.npz
      graphseg split bericht.txt --lexicon german.npz
    """
    from multiseg.io.readers import Reader
    from multiseg.lexicon import Lexicon

    # Counting can take minutes, so find out first whether the result can be kept.
    guard = Guard(corpus, output)
    if not os.access(os.path.dirname(os.path.abspath(output)), os.W_OK):
        raise ValueError(f"{output}: its folder does not exist or cannot be written to")
    failures = []

    def skip(error: Exception) -> None:
        say("error", describe(error))
        failures.append(error)

    def documents() -> Iterator[Any]:
        reader = Reader(encoding, text_field, on_error=skip, is_excluded=guard.is_output)
        for done, record in enumerate(reader.records(corpus), 1):
            stages.show("Reading documents", done, None)
            yield record.content

    with _Stages() as stages:
        lexicon = Lexicon.learn(
            documents(),
            tagger=_spacy_tagger(spacy) if spacy else None,
            progress=lambda stage, share: stages.show(stage, round(100 * share), 100),
            **{name: value for name, value in settings.items() if value is not None},
        )
    lexicon.save(output)
    guard.record(output, output)
    say("note", f"wrote {len(lexicon):,} terms in language {lexicon.language!r} to {output}")
    if failures:
        raise SystemExit(EXIT_BAD_INPUT)
