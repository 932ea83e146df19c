"""How a set's units hang together: in clauses, under headings, and in likely segments."""

import re
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from multiseg.index import AnalysedSet
from multiseg.lexicon import sum_runs
from multiseg.text import MARKER, Document, Layout, depth

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

# A unit of at most this many words that opens a block or a clause may be naming what follows.
_CAPTION_WORDS = 8
# The scorer makes too few cuts at even odds, and a segment that is too short costs little here.
_LIKELY_CUT = 0.25
_FULL_STOP = re.compile(r"[.!?。！？؟।][\W_]{0,4}\Z")


def _latest(is_chosen: Flags, firsts: Integers) -> Integers:
    """For each unit, the last chosen one up to it in its document, or -1."""
    latest = np.maximum.accumulate(np.where(is_chosen, np.arange(len(is_chosen)), -1))
    return np.where(latest >= firsts, latest, -1)


def _parents(levels: Integers) -> Integers:
    """For each heading of a document, the heading above it, or -1. A title is above none."""
    parents, path = np.full(len(levels), -1), list[int]()
    headings = np.flatnonzero(levels >= 0).tolist()
    depths = dict(zip(headings, depth(levels[headings]).tolist(), strict=True))
    is_title = len(headings) > 1 and depths[headings[0]] < min(depths[u] for u in headings[1:])
    for unit in headings[is_title:]:
        path = [above for above in path if depths[above] < depths[unit]]
        parents[unit] = path[-1] if path else -1
        path.append(unit)
    return parents


def _after(flags: Flags) -> Flags:
    """Whether the unit before each has the flag."""
    return np.append(False, flags[:-1])


def _opens_item(document: Document) -> Flags:
    items = [block.start for block in document.blocks if block.kind == "item"]
    return np.isin(document.spans[:, 0], items)


class Parts:
    """A division of the units into runs."""

    def __init__(self, opens: Flags) -> None:
        self.bounds = np.append(np.flatnonzero(opens), len(opens))
        self.of_unit = np.cumsum(opens) - 1
        self.sizes = np.diff(self.bounds)

    def sums(self, values: Floats) -> Floats:
        return sum_runs(np.ascontiguousarray(values), self.bounds)

    def means(self, values: Floats) -> Floats:
        """For each unit, the mean over its run."""
        return (self.sums(values) / self.sizes[:, None].astype(np.float32))[self.of_unit]

    def peaks(self, values: Floats) -> Floats:
        return np.maximum.reduceat(values, self.bounds[:-1])

    def best(self, values: Floats) -> Integers:
        """For each run and column, the unit with the highest value."""
        runs = pairwise(self.bounds.tolist())
        return np.array([start + values[start:stop].argmax(axis=0) for start, stop in runs])


class Shape:
    """Arrays with an entry for each unit of a set in which no document is empty.

    Attributes
    ----------
    documents, sections, segments : Parts
        Sections open at headings, and segments at likely cuts too.
    paragraphs, clauses : Parts
        A paragraph opens at every block and at every number or letter, since some files run
        theirs together. A clause is a paragraph with its caption and its list.
    is_heading, is_caption, is_item : ndarray of bool
        A caption is a heading, or a few words that may serve as one.
    headings, parents, captions : ndarray of int
        The unit of the heading above, of the one above that, and of the last caption; or -1.
    places : ndarray
        How far through its document the unit lies, from 0 to 1.
    before, after : ndarray of int
        Its neighbours in its document, or -1.
    """

    def __init__(self, analysed: AnalysedSet) -> None:
        starts, owners = analysed.document_starts, analysed.unit_documents
        layouts = list(map(Layout.of, analysed.documents))
        units, firsts = np.arange(starts[-1]), starts[owners]
        self.n_words = np.diff(analysed.terms.unit_starts)
        self.is_heading = np.concatenate([own.heading_levels >= 0 for own in layouts])
        texts = [unit for document in analysed.documents for unit in document.units]
        markers = list(map(MARKER.match, texts))
        is_marked = np.array([marker is not None for marker in markers])
        is_bulleted = np.concatenate(list(map(_opens_item, analysed.documents))) & ~is_marked
        is_lettered = np.array([bool(marker and not marker["number"]) for marker in markers])
        self.is_item = is_bulleted | is_lettered
        self.ends_in_colon = np.array([text.rstrip("*_ ").endswith((":", "：")) for text in texts])
        is_open = np.array([not _FULL_STOP.search(text[-5:]) for text in texts]) & ~self.is_heading
        # A page's end, or a line's in text taken from a PDF, often parts a sentence.
        is_rest = _after(is_open) & np.array([text[:1].islower() for text in texts]) & ~is_marked
        opens = np.concatenate([own.opens_block for own in layouts]) & ~is_rest | is_marked
        is_short = (self.n_words <= _CAPTION_WORDS) & (analysed.sentences.sizes > 0)
        is_titled = np.array([text.istitle() or text.isupper() for text in texts])
        self.is_caption = self.is_heading | (is_short & (opens | is_titled) & ~self.is_item)
        self.cuts = analysed.cut_chances.astype(np.float32)

        opens_section = (units == firsts) | self.is_heading
        self.documents, self.sections = Parts(units == firsts), Parts(opens_section)
        self.segments = Parts(opens_section | (self.cuts > _LIKELY_CUT))
        opens |= opens_section | self.is_caption
        self.paragraphs = Parts(opens)
        in_bullet = is_bulleted[self.paragraphs.bounds[self.paragraphs.of_unit]]
        # A short sentence with a full stop may serve as a caption, but it is a clause as well.
        is_label = self.is_caption & (is_open | is_titled | (self.n_words <= _CAPTION_WORDS // 2))
        goes_on = _after(self.ends_in_colon) | (self.is_item & _after(is_open | is_label))
        goes_on |= (is_bulleted & _after(in_bullet)) | (_after(is_label) & ~is_label)
        self.clauses = Parts((opens & ~goes_on) | opens_section | _after(self.is_heading))
        self.headings = _latest(self.is_heading, firsts)
        self.captions = _latest(self.is_caption, firsts)
        parents = np.concatenate([_parents(own.heading_levels) for own in layouts])[self.headings]
        self.parents = np.where((self.headings >= 0) & (parents >= 0), parents + firsts, -1)
        self.opening = 1 / np.sqrt(1 + units - firsts, dtype=np.float32)
        self.before = np.where(units > firsts, units - 1, -1)
        self.after = np.where(units + 1 < starts[owners + 1], units + 1, -1)
        self.places = ((units - firsts + 0.5) / np.diff(starts)[owners]).astype(np.float32)

    def facts(self) -> dict[str, NDArray[np.generic]]:
        """What is known of each unit whatever the topic."""
        units = np.arange(len(self.places))
        return {
            "words": np.log1p(np.minimum(self.n_words, 150)),
            "is heading": self.is_heading,
            "is caption": self.is_caption,
            "is item": self.is_item,
            "ends in a colon": self.ends_in_colon,
            "opens a paragraph": np.diff(self.paragraphs.of_unit, prepend=-1) > 0,
            "cut": self.cuts,
            "has a heading": self.headings >= 0,
            "near its heading": (self.headings >= 0) / np.sqrt(1 + units - self.headings),
            "near its caption": (self.captions >= 0) / (1 + units - self.captions),
            "opens the document": self.opening,
            "document's length": np.log(self.documents.sizes)[self.documents.of_unit],
        }


def taken(values: Floats, units: Integers, missing: float = 0) -> Floats:
    """Some units' rows, where the unit -1 is missing."""
    rows = values[units]
    rows[units < 0] = missing
    return rows
