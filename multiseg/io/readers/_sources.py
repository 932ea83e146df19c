"""What the one-call functions take: a text, a path or a `Document`."""

import os
from collections.abc import Iterable, Mapping, Set

from multiseg.io.readers._read import read, read_all
from multiseg.text import Document, Unit, reject_file_name

Source = str | os.PathLike[str] | Document


def as_document(source: Source, *, unit: Unit = "sentence", language: str = "auto") -> Document:
    """One source as a document. A string is text, and is refused if it is only a file's name."""
    if isinstance(source, Document):
        return source
    if isinstance(source, str):
        reject_file_name(source)
        return Document.from_text(source, unit=unit, language=language)
    if isinstance(source, os.PathLike):
        return read(source, unit=unit, language=language)
    raise ValueError(
        f"A source is a text, a Path or a Document, not {type(source).__name__}; "
        "for a list of sentences, pass Document.from_units(sentences)"
    )


def as_documents(
    sources: Iterable[Source] | os.PathLike[str], *, unit: Unit = "sentence", language: str = "auto"
) -> list[Document]:
    """Some sources as documents, one for each, or all the documents of a folder or a corpus."""
    if isinstance(sources, os.PathLike):
        return list(read_all(sources, unit=unit, language=language))
    if isinstance(sources, str):
        reject_file_name(sources)
    is_single = isinstance(sources, str | bytes | Document | Mapping | Set)
    if is_single or not isinstance(sources, Iterable) or hasattr(sources, "columns"):
        raise ValueError(
            "sources must be a sequence of texts, Paths or Documents, or a folder as "
            f"Path('folder'), not {type(sources).__name__}"
        )
    return [as_document(source, unit=unit, language=language) for source in sources]
