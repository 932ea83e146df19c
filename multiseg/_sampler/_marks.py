"""What a unit's layout and wording say about a change of topic there."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Document
from multiseg.text._terms import Terms
from multiseg.text._wording import CUES, cue_rows, find_cues

_HEADING_TOKENS = 10
_SENTENCE_ENDS = tuple(".?!…。？！؟।\"'”’»):;")
# The cues that make up each of three marks: it refers back, it goes on, and it announces.
_GROUPS = (("refers back", "pronoun"), ("goes on", "adds"), ("next", "shifts", "invites"))
_MEMBERS = np.array([[cue in group for cue in CUES] for group in _GROUPS], dtype=np.float64)


def _layout(document: Document) -> NDArray[np.bool_]:
    """Whether each unit follows a blank line, and lacks the full stop that most have."""
    marks = np.zeros((len(document), 2), dtype=bool)
    is_bare = [not unit.rstrip().endswith(_SENTENCE_ENDS) for unit in document.units]
    marks[:, 1] = is_bare if 2 * sum(is_bare) < len(is_bare) else False
    if document.divisible:
        gaps = (document.text[a:b] for a, b in document.spans.ravel()[1:-1].reshape(-1, 2).tolist())
        marks[1:, 0] = [max(gap.count("\n"), gap.count("\r")) > 1 for gap in gaps]
    return marks


def unit_marks(documents: Sequence[Document], terms: Terms) -> NDArray[np.float32]:
    """A row for each unit.

    The columns are whether it starts a paragraph and whether it looks like a heading. Then, in
    English only, its cues of each group, and the log odds that its words open a paragraph.
    """
    marks = np.zeros((terms.n_units, 3 + len(_GROUPS)), dtype=np.float32)
    if documents:
        marks[:, :2] = np.concatenate([_layout(document) for document in documents])
    marks[:, 1] *= np.diff(terms.unit_starts) <= _HEADING_TOKENS
    if terms.language == "en":
        found, marks[:, -1] = find_cues(terms.word_ids, terms.unit_starts, cue_rows(terms.words))
        marks[:, 2:-1] = np.einsum("gc,cu->ug", _MEMBERS, found)
    return marks
