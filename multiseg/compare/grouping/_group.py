"""`group`, and the named sets that the command line lists."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.grouping._linkage import link
from multiseg.compare.grouping._profiles import profiles
from multiseg.io.readers import Source, as_document, as_documents, iter_records
from multiseg.lang import language_code

_N_KEYWORDS = 6  # a line of an index


class RelatedSet(NamedTuple):
    """The positions of some related documents, and the words that most tie them together."""

    members: list[int]
    keywords: tuple[str, ...]


def find_sets(texts: Iterable[str], language: str = "auto") -> list[RelatedSet]:
    """The sets in a pile, the largest first. A document that is related to none is its own."""
    found = profiles(texts, language)
    labels = link(found.rows)
    # Square roots favour the terms that all members have over those that one repeats.
    top = found.rows.scaled(found.rows.weights**-0.5).means(labels).heaviest(_N_KEYWORDS)
    members: list[list[int]] = [[] for _ in range(top.n_rows)]
    keywords: list[list[str]] = [[] for _ in range(top.n_rows)]
    for position, label in enumerate(labels.tolist()):
        members[label].append(position)
    for label, term in zip(top.owners.tolist(), top.terms.tolist(), strict=True):
        keywords[label].append(found.spellings[term])
    sets = map(RelatedSet, members, map(tuple, keywords))
    return sorted(sets, key=lambda related: -len(related.members))


def _texts(sources: Iterable[Source] | os.PathLike[str]) -> Iterator[str]:
    """Only the words are needed, so no text is split into sentences or kept."""
    if isinstance(sources, os.PathLike):
        return (record.text for record in iter_records([sources]))
    if not isinstance(sources, list | tuple | Iterator):
        sources = as_documents(sources, unit="paragraph")
    return (s if isinstance(s, str) else as_document(s, unit="paragraph").text for s in sources)


def group(
    sources: Iterable[Source] | os.PathLike[str], *, language: str = "auto"
) -> NDArray[np.int64]:
    """Sort a pile into sets of related documents, without being told how many there are.

    Documents are related if they share many rare words, as reports of one event or versions of
    one text do. Translations share few, and usually fall into separate sets.

    Parameters
    ----------
    sources : sequence of str, Path or Document, or Path
        A string is always text. One `Path` is a folder, read in order of name, or a corpus.
    language : str, default="auto"
        A code or English name. By default each document's own is detected.

    Returns
    -------
    ndarray of shape (n_sources,)
        Each source's set, numbered from 0 in order of first appearance. A source that is related
        to no other has a number of its own.
    """
    return link(profiles(_texts(sources), language_code(language)).rows)
