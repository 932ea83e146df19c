"""Compare a set of sources in one call."""

import os
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from multiseg.compare._build import compare
from multiseg.compare._comparison import Comparison
from multiseg.compare.answers import Checklist, TopicsLike, read_checklist
from multiseg.compare.corrections import CorrectionsLike, corrected, read_corrections
from multiseg.compare.grouping import warn_if_several_sets
from multiseg.io.readers import Source, as_documents
from multiseg.lexicon import Encoder
from multiseg.sampler import Settings, fit_set
from multiseg.text import Unit
from multiseg.titles import Titler, check_titler


def align(
    sources: Iterable[Source] | os.PathLike[str],
    *,
    topics: TopicsLike | None = None,
    against: Source | None = None,
    corrections: CorrectionsLike | None = None,
    titler: Titler | None = None,
    encoder: Encoder | None = None,
    unit: Unit = "sentence",
    **parameters: Any,
) -> Comparison:
    """Cut related sources by topic, match their passages, and say what only one of them covers.

    Parameters
    ----------
    sources : sequence of str, Path or Document, or Path
        A string is always text, and never a file's name. One `Path` is a folder or a corpus.
    topics : list of str, or Path, optional
        A checklist, with each topic as "Name" or "Name: description". A file has one a line.
        A line that starts with ">" is an example of the topic above it. Each topic's `answers`
        say what the sources have on it.
    against : str, Path or Document, optional
        A reference document, whose clauses are the checklist. It is not one of the sources.
    corrections : path, list of paths, dict or list of dict, optional
        Decisions that the result must respect: their files, a file's content, or its entries.
    titler : callable, optional
        Maps a topic's text to its title, or to None to keep ours.
    encoder : str, Path or callable, optional
        A sentence encoder, as further evidence: its hub name, its folder, or a function from a
        list of strings to one vector each.
    unit : {"sentence", "paragraph"}, default="sentence"
        What raw text is split into. Cuts fall between units.
    **parameters
        Those of `MultiSegmenter`, such as `segment_length`, `max_topics`, `language` and
        `n_jobs`. Here `random_state` is 0 unless it is given.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> from pathlib import Path
    >>> import multiseg
    >>> multiseg.align(Path("examples/bridge"))
    <Comparison of 3 sources, 3 shared topics>
    """
    check_titler(titler)
    if unknown := parameters.keys() - {field.name for field in fields(Settings)}:
        raise TypeError(f"align() got an unexpected keyword argument {min(unknown)!r}")
    parameters.setdefault("random_state", 0)
    settings = Settings(encoder=encoder, **parameters)
    items, decided = (
        read_checklist(topics, against, settings.language),
        read_corrections(corrections),
    )
    documents = as_documents(sources, unit=unit, language=settings.language)
    if not documents:
        raise ValueError("sources holds no documents; pass some, as in align([text_1, text_2])")
    if (items or decided) and settings.method != "extended":
        raise ValueError("the published models take no checklist and no corrections")
    if not items and (answers := [one for one in decided if one.kind == "answer"]):
        raise ValueError(f"{answers[0].place} is an answer to a checklist; give the checklist too")
    fitted = fit_set(documents, settings)
    if not items:
        warn_if_several_sets(fitted.analysed)
        found = compare(fitted, titler)
        segmentations, parts = corrected(found.segmentations, found.topics, decided, fitted, titler)
        return replace(found, segmentations=segmentations, topics=parts)
    checklist = Checklist(fitted, items, [one for one in decided if one.kind == "answer"])
    others = [correction for correction in decided if correction.kind != "answer"]
    found = compare(checklist.fitted, titler, checklist.labels)
    laid = corrected(
        found.segmentations, found.topics, others, fitted, titler, len(items), checklist.follow
    )
    segmentations, parts = checklist.attach(*laid)
    return replace(found, segmentations=segmentations, topics=parts)
