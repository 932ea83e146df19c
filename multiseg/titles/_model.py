"""The ranker's weights: two small networks, and what is known of common English words."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.models import Network, load_model, model_folder, save_model
from multiseg.text import WordList

Floats = NDArray[np.float32]

# The table's values lie between 0 and 1, and are saved in this many steps.
_STEPS = 63


@dataclass(frozen=True, eq=False)
class WordTable:
    """A row for each word, and a last one for all others.

    A row holds the root of the word's share in each context, and then its frequency in writing
    and in speech, and how readily authors put it in a title and end a title with it.
    """

    words: list[str]
    values: Floats

    @cached_property
    def _numbers(self) -> WordList:
        return WordList(self.words)

    def rows(self, words: list[str]) -> NDArray[np.int32]:
        return self._numbers.find(words)


@dataclass(frozen=True, eq=False)
class Ranker:
    """`terms` scores a term's place in the title, and `phrases` ranks the phrases around it."""

    table: WordTable
    terms: Network
    phrases: Network

    def save(self, folder: Path) -> None:
        arrays = {**self.terms.arrays("terms"), **self.phrases.arrays("phrases")}
        words = np.frombuffer(" ".join(self.table.words).encode(), np.uint8)
        values = np.round(self.table.values * _STEPS).astype(np.uint8)
        save_model(folder, {**arrays, "words": words, "values": values})

    @classmethod
    def load(cls, folder: Path) -> Self:
        saved, _ = load_model(folder)
        words = saved["words"].tobytes().decode().split()
        terms, phrases = (Network.named(name, saved) for name in ("terms", "phrases"))
        return cls(WordTable(words, saved["values"] / np.float32(_STEPS)), terms, phrases)


@cache
def shipped_ranker() -> Ranker:
    return Ranker.load(model_folder("titles"))
