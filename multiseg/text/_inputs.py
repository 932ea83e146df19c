"""Turn what users pass as `X` into documents, with errors that show the fix."""

import os
import re
import warnings
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from multiseg.lang import language_code, language_of
from multiseg.text._document import Document

_DOCUMENT_FORMS = "a string, a list of unit strings, a list of token lists, or a Document"
_FILE_NAME = re.compile(
    r"(?i)[^\n\t;?!\"“”]{0,250}[^\s.]\."
    r"(?:ass|csv|docx?|html?|json|jsonl|markdown|md|ndjson|odt|pdf|rst|rtf|srt|ssa|tsv|txt|vtt|xhtml)"
    r"(?:\.(?:gz|bz2|xz))?\s?"
)
# Names have these too, as in "Terms and Conditions.pdf".
_IN_NAMES = frozenset({"a", "and", "for", "my", "of", "on", "the", "to", "with"})
_MOST_NAME_WORDS = 8


def reject_file_name(text: str, call: str = "Path({!r})") -> None:
    """Refuse a string that is only a file's name. The disk has no say, so results never vary."""
    if not _FILE_NAME.fullmatch(text):
        return
    *opening, _ = re.split(r"[/\\]", text)[0].lower().split() or [""]
    is_sentence = (language_of("en").stop_words - _IN_NAMES).intersection(opening)
    if not is_sentence and len(opening) < _MOST_NAME_WORDS and ". " not in text:
        raise ValueError(
            f"{text!r} is a file's name, but a string is taken for the text itself; pass "
            f"{call.format(text.strip())} to read the file, "
            "or Document.from_text(...) for these words"
        )


def reject_wrong_container(X: Any) -> None:
    if isinstance(X, str | Document):
        raise ValueError("X must be a sequence of documents, not one document; pass [document]")
    if isinstance(X, bytes | os.PathLike):
        raise ValueError(
            "X must be a sequence of documents; for a file, pass [multiseg.read(path)]"
        )
    if hasattr(X, "columns"):
        raise ValueError("X must be a sequence of documents, not a table; pass X['text_column']")
    if hasattr(X, "tocsr") or (isinstance(X, np.ndarray) and X.size and X.dtype.kind in "biuf"):
        raise ValueError(
            "X must hold text, not a matrix of numbers; drop the vectorizer and pass "
            "the texts themselves, as in fit([text_1, text_2])"
        )
    if isinstance(X, Mapping):
        raise ValueError("X must be a sequence of documents, not a mapping; pass list(X.values())")
    if isinstance(X, Set) or not isinstance(X, Iterable):
        raise ValueError(
            f"X must be a sequence of documents, as in [text_1, text_2], not {type(X).__name__}"
        )


def _unit_text(unit: Any) -> str:
    if isinstance(unit, str):
        return unit
    if isinstance(unit, Mapping | Set):
        raise TypeError("tokens must be in order")
    return " ".join(unit)


def as_document(item: Any, index: int, language: str) -> Document:
    if isinstance(item, Document):
        return item
    if isinstance(item, str):
        reject_file_name(item, "multiseg.read(Path({!r}))")
        return Document.from_text(item, language=language)
    if isinstance(item, os.PathLike):
        raise ValueError(f"X[{index}] is a path; pass [multiseg.read(path) for path in paths]")
    if isinstance(item, Iterable) and not isinstance(item, bytes | Mapping | Set):
        try:
            return Document.from_units(map(_unit_text, item))
        except TypeError as error:
            raise ValueError(
                f"X[{index}] holds something other than text; a document is {_DOCUMENT_FORMS}. "
                "For several sets of documents, use PerSet(estimator)"
            ) from error
    hint = "; replace missing texts with ''" if item is None or isinstance(item, float) else ""
    raise ValueError(f"X[{index}] is {type(item).__name__}; a document is {_DOCUMENT_FORMS}{hint}")


def check_documents(X: Any, language: str = "auto") -> list[Document]:
    """Turn `X` into documents, or say what is wrong with its shape."""
    reject_wrong_container(X)
    language = language_code(language)
    items = list(X)
    if not items:
        raise ValueError("X is empty; pass at least one document, as in [text]")
    documents = [as_document(item, index, language) for index, item in enumerate(items)]
    if (
        len(items) > 2
        and all(isinstance(i, str) for i in items)
        and all(len(d) == 1 for d in documents)
    ):
        warnings.warn(
            "Every document in X has one unit. If these are the sentences of one document, "
            "pass [sentences]",
            stacklevel=3,
        )
    return documents


def warn_if_wordless(documents: Iterable[Document], n_terms: int) -> None:
    """Warn where there is text but no usable word, so that one segment is no finding."""
    if n_terms == 0 and any(document.text.strip() for document in documents):
        warnings.warn(
            "No usable word is left once stop words and punctuation are removed, "
            "so there is no evidence for a cut",
            stacklevel=3,
        )
