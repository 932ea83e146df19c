"""The networks that turn evidence into answers. training/answers.py fits them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from multiseg.compare.answers._context import (
    NAMED,
    Scores,
    cell_columns,
    extent_columns,
    headed_otherwise,
    second_look,
)
from multiseg.compare.answers._evidence import Columns, Evidence
from multiseg.compare.answers._items import Item
from multiseg.compare.answers._quotes import Quotes
from multiseg.compare.answers._shape import Floats, Integers
from multiseg.models import Arrays, Network, load_model, model_folder

# So many pairs of a unit and a topic are stacked at once, to stay in the processor's cache.
_PAIRS_AT_ONCE = 8192
# In nats. A unit this far behind the best is quoted only if one heading covers both: the extent's
# network learned from whole sections, and would quote a short text from end to end.
_FAR_BEHIND = -1.0
# In units. Over a longer section, a heading that does not name the topic says nothing of its reach.
_SHORT_SECTION = 8
# A document with headings for many of the topics would have one for this. Between these shares of
# them, its odds fall by up to so many nats. Too few of the cells are of this kind to fit that.
_HEADED, _HEADED_NATS = (0.1, 0.3), 2
# In nats. From here on, a short section counts as the topic's own, whatever its heading says.
_SURELY_PRESENT = 2


def stacked(columns: Columns, rows: slice = slice(None)) -> Floats:
    """Some rows of the columns, as an array of shape (n_rows, n_topics, n_columns)."""
    parts = [c[rows] if np.ndim(c) == 2 else c for c in columns.values()]
    shape = np.broadcast_shapes(*{np.shape(part) for part in parts})
    values = np.empty((len(parts), *shape), dtype=np.float32)
    for number, part in enumerate(parts):
        values[number] = part
    return np.moveaxis(values, 0, -1)


def log_odds(network: Network, columns: Columns) -> Floats:
    n_rows, n_topics = np.broadcast_shapes(*{np.shape(column) for column in columns.values()})
    step, parts = max(_PAIRS_AT_ONCE // n_topics, 1), []
    for start in range(0, n_rows, step):
        values = stacked(columns, slice(start, start + step))
        parts.append(network.log_odds(values.reshape(-1, len(columns))))
    return np.concatenate(parts, dtype=np.float32).reshape(n_rows, n_topics)


class Findings(NamedTuple):
    """What the model makes of a set and some topics.

    Attributes
    ----------
    best : ndarray of shape (n_documents, n_topics)
        The unit to quote first.
    present, right : ndarray of shape (n_documents, n_topics)
        The log odds that the document speaks to the topic, and that this quote does.
    extent : ndarray of shape (n_units, n_topics)
        The log odds that a unit does too, if that quote does.
    mentions : ndarray of shape (n_documents, n_topics)
        The largest share of the topic's name that one unit holds, itself or as near kin.
    """

    best: Integers
    present: Floats
    right: Floats
    extent: Floats
    mentions: Floats


@dataclass(frozen=True, eq=False)
class Model:
    """Two looks that rank the units, and a network for each of the `Findings`."""

    first: Network
    second: Network
    present: Network
    right: Network
    extent: Network

    @classmethod
    @cache
    def shipped(cls) -> Self:
        arrays, _ = load_model(model_folder("answers"))
        return cls(*(Network.named(field.name, arrays) for field in fields(cls)))

    def arrays(self) -> Arrays:
        return {k: v for name, own in vars(self).items() for k, v in own.arrays(name).items()}

    def findings(self, evidence: Evidence, quotes: Quotes, items: Sequence[Item]) -> Findings:
        documents = evidence.shape.documents
        seen = evidence.columns(items)
        first = Scores(log_odds(self.first, seen), documents)
        again = second_look(evidence, seen, first)
        seen |= again
        scores = Scores(log_odds(self.second, again), documents)
        best = quotes.best(scores.shares)
        cells = cell_columns(evidence.shape, seen, first, scores, best)
        around = extent_columns(evidence.shape, seen, scores, best)
        sections = evidence.shape.sections
        is_short = (sections.sizes <= _SHORT_SECTION)[sections.of_unit, None]
        is_candidate = around["under a named heading"] > NAMED[0]
        is_candidate |= (around["under its heading"] & is_short) | (scores.behind > _FAR_BEHIND)
        present = log_odds(self.present, cells)
        is_sectioned = (is_short & seen["has a heading"])[best, 0] & (present > _SURELY_PRESENT)
        # Sections under other words bear out a cell that seems empty, and overturn no likely one.
        headed = np.where(
            present < 0,
            headed_otherwise(evidence.shape, seen, is_sectioned),
            headed_otherwise(evidence.shape, seen),
        )
        doubt = np.interp(headed, _HEADED, (0, _HEADED_NATS)).astype(np.float32)
        return Findings(
            best,
            present - doubt,
            log_odds(self.right, cells) - doubt,
            np.where(is_candidate, log_odds(self.extent, around), -np.inf),
            documents.peaks(seen["name in unit"]),
        )
