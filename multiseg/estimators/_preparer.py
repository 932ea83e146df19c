"""The first step of a pipeline: from raw texts or files to documents."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import TransformerMixin
from sklearn.utils import Tags

from multiseg.common import check_choice
from multiseg.estimators._base import TextEstimator, object_array
from multiseg.io import read
from multiseg.io.files import check_encoding
from multiseg.lang import language_code
from multiseg.text import (
    UNITS,
    Block,
    Document,
    Unit,
    as_document,
    find_blocks,
    reject_wrong_container,
)


class TextPreparer(TransformerMixin, TextEstimator):
    """Read, clean and split texts into the `Document` objects that every segmenter takes.

    It learns nothing, so it needs no `fit`.

    Parameters
    ----------
    input : {"content", "filename"}, default="content"
        Whether `X` holds documents, or paths for `multiseg.read`.
    unit : {"sentence", "paragraph"}, default="sentence"
        What raw text is split into. Given units and captions are kept as they are.
    preprocessor : callable, optional
        Maps a string to a cleaned one. It sees raw text whole, before the split; each block of a
        web page, a Word file or a PDF; and otherwise each unit. Offsets then point into the
        cleaned text.
    language : str, default="auto"
        A code or English name. It decides which abbreviations end no sentence.
    encoding : str, optional
        The files' encoding. By default it is detected.
    """

    def __init__(
        self,
        *,
        input: str = "content",
        unit: Unit = "sentence",
        preprocessor: Callable[[str], str] | None = None,
        language: str = "auto",
        encoding: str | None = None,
    ) -> None:
        self.input = input
        self.unit = unit
        self.preprocessor = preprocessor
        self.language = language
        self.encoding = encoding

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.transformer_tags.preserves_dtype = []
        return tags

    def set_output(self, *, transform: str | None = None) -> Self:
        """Do nothing: documents are no table. A pipeline can then set its last step's output."""
        return self

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        """The name of the one column of output, whatever the input's was."""
        return np.array(["document"], dtype=object)

    def _check(self, X: Any) -> None:
        check_choice("input", self.input, ("content", "filename"))
        check_choice("unit", self.unit, UNITS)
        language_code(self.language)
        check_encoding(self.encoding)
        if self.preprocessor is not None and not callable(self.preprocessor):
            raise ValueError(f"preprocessor must be callable or None, not {self.preprocessor!r}")
        reject_wrong_container(X)

    def fit(self, X: Any, y: object = None) -> Self:
        """Check the parameters."""
        self._check(X)
        return self

    def _cleaned(self, text: str) -> str:
        cleaned = text if self.preprocessor is None else self.preprocessor(text)
        if not isinstance(cleaned, str):
            raise ValueError(f"preprocessor must return a string, not {type(cleaned).__name__}")
        return cleaned

    def _from_text(self, text: str) -> Document:
        return Document.from_text(self._cleaned(text), unit=self.unit, language=self.language)

    def _cleaned_by_block(self, document: Document) -> tuple[str, list[Block], Any]:
        """The cleaned text, with the blocks and the pages moved to their new offsets."""
        pieces: list[str] = []
        blocks, old, new = [], [0], [0]
        for block in document.blocks:
            gap = document.text[old[-1] : block.start]
            gap = gap if gap.isspace() else gap and self._cleaned(gap)
            text = self._cleaned(document.text[block.start : block.stop])
            start = new[-1] + len(gap)
            pieces += gap, text
            old += block.start, block.stop
            new += start, start + len(text)
            if text.strip():
                title = block.title and " ".join(self._cleaned(block.title).split())
                blocks.append(block._replace(start=start, stop=new[-1], title=title))
        rest = document.text[old[-1] :]
        pieces.append(self._cleaned(rest) if rest.strip() else rest)
        pages = document.page_starts
        pages = None if pages is None else np.interp(pages, old, new).astype(np.int64)
        return "".join(pieces), blocks, pages

    def _split_again(self, document: Document) -> Document:
        text, pages = document.text, document.page_starts
        blocks: Sequence[Block] | None = document.blocks or None
        if self.preprocessor is not None:
            # Structure that the text itself shows is found again; a reader's has to be carried.
            if pages is None and blocks in (None, find_blocks(text)):
                text, blocks = self._cleaned(text), None
            else:
                text, blocks, pages = self._cleaned_by_block(document)
        result = Document.from_text(
            text, unit=self.unit, language=self.language, name=document.name, blocks=blocks
        )
        return replace(result, page_starts=pages, metadata=document.metadata)

    def _prepare(self, index: int, item: Any) -> Document:
        if self.input == "filename":
            if not isinstance(item, str | os.PathLike):
                raise ValueError(f"X[{index}] must be a path, as input is 'filename'")
            document = read(item, self.encoding, unit=self.unit, language=self.language)
        elif isinstance(item, str):
            return self._from_text(item)
        else:
            document = as_document(item, index, self.language)
        if document.divisible and document.times is None:
            is_ready = self.input == "filename" and self.preprocessor is None
            return document if is_ready else self._split_again(document)
        if self.preprocessor is None:
            return document
        units = map(self._cleaned, document.units)
        cleaned = Document.from_units(units, times=document.times, name=document.name)
        return replace(
            cleaned,
            divisible=document.divisible,
            speakers=document.speakers,
            metadata=document.metadata,
        )

    def transform(self, X: Any) -> NDArray[np.object_]:
        """Prepare each text.

        Parameters
        ----------
        X : sequence of documents, or of paths

        Returns
        -------
        ndarray of shape (n_documents,)
            One `Document` for each.
        """
        self._check(X)
        return object_array(self._prepare(index, item) for index, item in enumerate(X))
