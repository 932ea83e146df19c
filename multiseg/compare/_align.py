"""Compare a set of sources in one call."""

import os
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from multiseg.compare._build import Guidance, compare
from multiseg.compare._comparison import Comparison
from multiseg.compare.corrections import CorrectionsLike, Decisions, read_corrections
from multiseg.compare.grouping import warn_if_several_sets
from multiseg.io.readers import Source, as_documents
from multiseg.sampler import Settings, fit_set
from multiseg.text import Unit
from multiseg.titles import Titler, check_titler


def align(
    sources: Iterable[Source] | os.PathLike[str],
    *,
    corrections: CorrectionsLike | None = None,
    titler: Titler | None = None,
    unit: Unit = "sentence",
    **parameters: Any,
) -> Comparison:
    """Cut related sources by topic, match their passages, and say what only one of them covers."""
    check_titler(titler)
    if unknown := parameters.keys() - {field.name for field in fields(Settings)}:
        raise TypeError(f"align() got an unexpected keyword argument {min(unknown)!r}")
    settings = Settings(**{"random_state": 0} | parameters)
    documents = as_documents(sources, unit=unit, language=settings.language)
    if not documents:
        raise ValueError("sources holds no documents; pass some, as in align([text_1, text_2])")
    decisions = Decisions(read_corrections(corrections), documents, ())
    warn_if_several_sets(documents, settings.language)
    fitted = fit_set(documents, settings)
    if not decisions.hold_in(fitted.labels, ()):
        fitted = fit_set(documents, settings, decisions.constraints(fitted.labels, ()))
    guidance = Guidance(titles=decisions.titles(fitted.labels), corrections=decisions.entries)
    return compare(fitted, titler, guidance)
