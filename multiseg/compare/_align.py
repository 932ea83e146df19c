"""Compare a set of sources in one call."""

import os
from collections.abc import Iterable
from typing import Any

from multiseg.compare._build import compare
from multiseg.compare._comparison import Comparison
from multiseg.io.readers import Source, as_documents
from multiseg.sampler import Settings, fit_set
from multiseg.text import Unit
from multiseg.titles import Titler, check_titler


def align(
    sources: Iterable[Source] | os.PathLike[str],
    *,
    titler: Titler | None = None,
    unit: Unit = "sentence",
    **parameters: Any,
) -> Comparison:
    """Cut related sources by topic, match their passages, and say what only one of them covers."""
    check_titler(titler)
    settings = Settings(**{"random_state": 0} | parameters)
    documents = as_documents(sources, unit=unit, language=settings.language)
    if not documents:
        raise ValueError("sources holds no documents; pass some, as in align([text_1, text_2])")
    return compare(fit_set(documents, settings), titler)
