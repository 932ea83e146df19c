"""What an estimator's `lexicon` parameter stands for."""

import os
from collections.abc import Sequence
from functools import lru_cache

from multiseg.lexicon._learn import Recipe, learn_tables
from multiseg.lexicon._lexicon import LOADING, Lexicon, analyze_in_batches
from multiseg.lexicon._tables import Tables
from multiseg.text import Document, Terms

LexiconLike = Lexicon | str | os.PathLike[str] | None


@lru_cache(maxsize=4)
def _load(path: str, version: tuple[int, int]) -> Lexicon:
    return Lexicon.load(path)


def _load_once(lexicon: object) -> Lexicon:
    if not isinstance(lexicon, str | os.PathLike) or not os.path.isfile(lexicon):
        raise ValueError(
            "lexicon must be 'auto', 'learn', None, a Lexicon or the path of a lexicon file, "
            f"not {lexicon!r}"
        )
    status = os.stat(lexicon)
    with LOADING:
        return _load(os.path.abspath(lexicon), (status.st_mtime_ns, status.st_size))


def fit_lexicon(
    lexicon: LexiconLike, documents: Sequence[Document], language: str = "auto"
) -> LexiconLike:
    """Check the parameter in `fit`, and return what to keep for `resolve_lexicon`.

    "learn" becomes a lexicon of the documents. Anything else stays as it is, so that a fitted
    estimator pickles small.
    """
    if isinstance(lexicon, str) and lexicon == "learn":
        return Lexicon(learn_tables(analyze_in_batches(documents, language), Recipe()))
    resolve_lexicon(lexicon, "und")
    return lexicon


def resolve_lexicon(lexicon: LexiconLike, language: str) -> Tables | None:
    """The tables for text in a language: None for None, and for "auto" outside English."""
    if lexicon is None:
        return None
    if isinstance(lexicon, str) and lexicon == "auto":
        return Lexicon.english()._tables if language == "en" else None
    return (lexicon if isinstance(lexicon, Lexicon) else _load_once(lexicon))._tables


def own_tables(terms: Terms, n_dimensions: int = 0) -> Tables:
    """The statistics of a text itself, for a language that has no lexicon."""
    recipe = Recipe(max_words=5000, max_expressions=1000, n_dimensions=n_dimensions)
    return learn_tables([terms], recipe)
