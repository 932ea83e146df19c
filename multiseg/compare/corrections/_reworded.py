"""Find a quoted passage again after its source was edited."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from multiseg.index import Sentences
from multiseg.sampler import FittedSet
from multiseg.text import Document

# The cosine of the terms of a sentence and its edited form. Changing one word in four keeps this
# much, and two sentences on one subject seldom have it.
_SAME_SENTENCE = 0.6
# An edited passage may have grown, to this many times its sentences.
_MOST_GROWTH = 2


class Reworded:
    """Asks the set's matcher for some texts, sentence by sentence."""

    def __init__(self, fitted: FittedSet, texts: Sequence[str]) -> None:
        self._fitted = fitted
        documents = [Document.from_text(text) for text in texts]
        self._quoted = fitted.reader.analyse(documents)

    @cached_property
    def _queries(self) -> Sentences:
        return self._fitted.analysed.restated(self._quoted)

    def units(self, text: int, source: int) -> range:
        """From the first to the last of a text's sentences that a source has, if it has most."""
        own = self._quoted.units_of(text)
        if not own or source not in self._fitted.order:
            return range(0)
        analysed = self._fitted.analysed
        within = analysed.units_of(self._fitted.order.index(source))
        units, likeness = analysed.matcher.closest(self._queries.take(own), within)
        kept = np.sort(units[likeness.words >= _SAME_SENTENCE]) - within.start
        if len(kept):
            # A stock sentence may have its closest match far from the rest.
            kept = kept[abs(kept - kept[len(kept) // 2]) < _MOST_GROWTH * len(own)]
        return range(int(kept[0]), int(kept[-1]) + 1) if 2 * len(kept) >= len(own) else range(0)
