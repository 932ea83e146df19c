"""What `fit` found, so that `segment` and `predict` need not find it again."""

from collections.abc import Hashable, Sequence
from typing import Any

from multiseg.text import Document, reject_wrong_container
from multiseg.titles import Cutting

# Results hold their texts, so those of a larger corpus are let go.
_MOST_CHARS = 50_000_000


def _key(document: Document) -> Hashable:
    """A list of units makes a new document each time, so it is known by its content."""
    structure = document.name, document.times, document.page_starts, document.speakers
    if document.divisible or document.blocks or document.metadata:
        return document
    if any(part is not None for part in structure):
        return document
    return document.text, document.spans.tobytes()


class Memory:
    """The results of one fit. It is left out of pickles."""

    def __init__(self, parameters: dict[str, Any]) -> None:
        self._parameters = parameters
        self._documents: dict[str, Document] = {}
        self._cuttings: dict[Hashable, Cutting] = {}

    def holds_for(self, parameters: dict[str, Any]) -> bool:
        return all(value is self._parameters[name] for name, value in parameters.items())

    def keep(
        self, items: Sequence[Any], documents: Sequence[Document], cuttings: Sequence[Cutting]
    ) -> None:
        room = _MOST_CHARS
        for item, document, cutting in zip(items, documents, cuttings, strict=True):
            if (room := room - len(document.text)) < 0:
                break
            self._cuttings[_key(document)] = cutting
            if isinstance(item, str):
                self._documents[item] = document

    def with_known_texts(self, X: Any) -> list[Any]:
        """`X`, with its document for each text that has already been split into units."""
        reject_wrong_container(X)
        return [self._documents.get(item, item) if isinstance(item, str) else item for item in X]

    def recall(self, document: Document) -> Cutting | None:
        return self._cuttings.get(_key(document))
