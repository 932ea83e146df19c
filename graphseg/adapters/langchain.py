"""A LangChain text splitter. It needs multiseg's [langchain] extra."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any, Literal

from graphseg.adapters._chunker import Chunk, check_options, chunks_of
from multiseg.common import missing_extra

try:
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter
except ImportError as error:
    raise missing_extra("The adapter for LangChain", "langchain") from error

__all__ = ["TopicTextSplitter"]

# LangChain's own default.
_CHUNK_SIZE = 4000
_UPPER_LIMITS = ("max_words", "max_tokens", "max_chars")


class TopicTextSplitter(TextSplitter):
    """Split text where its topic changes, within a size.

    Each chunk keeps a copy of its document's metadata, and gains ``start_index``, ``end_index``
    and ``context``. The first two are its exact place in the document's ``page_content``.

    Parameters
    ----------
    chunk_size : int, optional
        The upper limit, by `length_function`. It is 4,000 if no other upper limit is given.
    chunk_overlap : int, default=0
    length_function : callable, default=len
    keep_separator : bool or str, default=False
        It changes nothing, since no text but blanks lies between two chunks.
    add_start_index : bool, default=True
        Whether to add the two offsets.
    strip_whitespace : bool, default=True
    titles : bool, default=False
        Whether to add ``segment_title``, which takes longer.
    **options
        Those of `graphseg.split`, such as `max_tokens` and `tokenizer`.
    """

    def __init__(
        self,
        chunk_size: int | None = None,
        chunk_overlap: int = 0,
        length_function: Callable[[str], int] = len,
        keep_separator: bool | Literal["start", "end"] = False,
        add_start_index: bool = True,
        strip_whitespace: bool = True,
        *,
        titles: bool = False,
        **options: Any,
    ) -> None:
        if chunk_size is None and not any(map(options.get, _UPPER_LIMITS)):
            chunk_size = _CHUNK_SIZE
        if length_function is not len:
            options["length_function"] = length_function
        limit = "max_chars" if length_function is len else "max_words"
        for name, own, value in (
            (limit, "chunk_size", chunk_size),
            ("overlap", "chunk_overlap", chunk_overlap or None),
        ):
            if value is not None and options.setdefault(name, value) != value:
                raise ValueError(f"{own} stands for {name} here; give only one of them")
        check_options(options)
        super().__init__(
            chunk_size=chunk_size or next(filter(None, map(options.get, _UPPER_LIMITS))),
            chunk_overlap=chunk_overlap,
            length_function=length_function,
            keep_separator=keep_separator,
            add_start_index=add_start_index,
            strip_whitespace=strip_whitespace,
        )
        self._options, self._titles = options, titles

    def _chunks(self, text: str) -> list[Chunk]:
        return chunks_of(text, self._options, self._strip_whitespace, self._titles)

    def split_text(self, text: str) -> list[str]:
        """The text of each chunk."""
        return [chunk.text for chunk in self._chunks(text)]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        """A document for each chunk. A ``context`` of the source's own is left as it is."""
        documents = []
        for text, given in zip(texts, metadatas or [{}] * len(texts), strict=True):
            for chunk in self._chunks(text):
                metadata = chunk.metadata | deepcopy(given)
                if self._add_start_index:
                    metadata |= {"start_index": chunk.start, "end_index": chunk.stop}
                documents.append(Document(page_content=chunk.text, metadata=metadata))
        return documents
