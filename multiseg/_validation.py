"""Check what users pass to an estimator, with errors that show the fix."""

import math
import os
import warnings
from collections.abc import Collection, Iterable, Mapping, Set
from numbers import Integral, Real
from typing import Any

import numpy as np

from multiseg.text import Document
from multiseg.text._languages import language_code

_DOCUMENT_FORMS = "a string, a list of unit strings, a list of token lists, or a Document"


def _reject_wrong_container(X: Any) -> None:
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


def _as_document(item: Any, index: int, language: str) -> Document:
    if isinstance(item, Document):
        return item
    if isinstance(item, str):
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
    _reject_wrong_container(X)
    language = language_code(language)
    items = list(X)
    if not items:
        raise ValueError("X is empty; pass at least one document, as in [text]")
    documents = [_as_document(item, index, language) for index, item in enumerate(items)]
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


def check_number(
    name: str,
    value: object,
    *,
    integer: bool = False,
    at_least: float | None = None,
    above: float | None = None,
    at_most: float | None = None,
    optional: bool = False,
) -> None:
    """Require a finite number in range. Unlike scikit-learn's check, this stops NaN and True."""
    if value is None and optional:
        return
    if isinstance(value, Integral if integer else Real) and not isinstance(value, bool):
        number = float(value)
        if (
            math.isfinite(number)
            and (at_least is None or number >= at_least)
            and (above is None or number > above)
            and (at_most is None or number <= at_most)
        ):
            return
    limits = {"at least": at_least, "above": above, "at most": at_most}
    bounds = " and ".join(
        f"{words} {bound:,}" for words, bound in limits.items() if bound is not None
    )
    kind = "an integer" if integer else "a finite number"
    allowed = f"{kind} that is {bounds}" if bounds else kind
    raise ValueError(f"{name} must be {allowed}{', or None' if optional else ''}, not {value!r}")


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Require one of a few values. 1 does not pass for True."""
    if isinstance(value, np.generic):
        value = value.item()
    if not any(type(value) is type(choice) and value == choice for choice in choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def check_n_jobs(n_jobs: object) -> None:
    """Require what joblib takes: None, a count of threads, or -1 for every core."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs is True or n_jobs == 0):
        raise ValueError(f"n_jobs must be a positive integer, -1 or None, not {n_jobs!r}")


def draw_seed(random_state: object) -> int:
    """One 63-bit seed from None, an integer, a RandomState or a Generator."""
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**63 - 1, dtype=np.int64))
    if random_state is None or isinstance(random_state, np.random.Generator):
        return int(np.random.default_rng(random_state).integers(2**63 - 1))
    is_flag = isinstance(random_state, bool)
    if isinstance(random_state, int | np.integer) and not is_flag and random_state >= 0:
        return draw_seed(np.random.default_rng(random_state))
    raise ValueError(
        "random_state must be None, an integer that is at least 0, a RandomState or a Generator, "
        f"not {random_state!r}"
    )
