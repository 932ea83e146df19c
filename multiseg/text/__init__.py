"""Documents, their units and terms, and the segments that the models return."""

try:
    from multiseg.text import _scan  # noqa: F401
except ImportError as error:
    raise ImportError(
        "multiseg's compiled extensions are missing, so this is probably the source tree. "
        "Run Python from another folder, or build in place with `pip install -e .`"
    ) from error

from multiseg.text._blocks import Block as Block, Kind as Kind
from multiseg.text._changes import (
    CHANGE_KINDS as CHANGE_KINDS,
    Change,
    ChangeKind as ChangeKind,
    Edit,
)
from multiseg.text._display import (
    clock as clock,
    counted as counted,
    excerpt as excerpt,
    extent as extent,
    hue as hue,
)
from multiseg.text._document import (
    UNITS as UNITS,
    Document,
    Unit as Unit,
    split_units as split_units,
    word_counts as word_counts,
)
from multiseg.text._graphemes import grapheme_starts as grapheme_starts
from multiseg.text._inputs import (
    as_document as as_document,
    check_documents as check_documents,
    reject_wrong_container as reject_wrong_container,
    warn_if_wordless as warn_if_wordless,
)
from multiseg.text._languages import (
    detect_language as detect_language,
    language_code as language_code,
)
from multiseg.text._layout import Layout as Layout, Places as Places
from multiseg.text._plain import guess_headings as guess_headings
from multiseg.text._results import (
    SEGMENT_FIELDS as SEGMENT_FIELDS,
    Passage as Passage,
    Segment,
    Segmentation,
    build_segmentation as build_segmentation,
    fields_of as fields_of,
)
from multiseg.text._scan import scan as scan, word_starts as word_starts
from multiseg.text._spoken import spoken_text as spoken_text
from multiseg.text._stop_words import STOP_WORDS as STOP_WORDS
from multiseg.text._structure import find_blocks as find_blocks
from multiseg.text._terms import (
    Terms as Terms,
    analyze as analyze,
    terms_of_words as terms_of_words,
    unit_bounds as unit_bounds,
)
from multiseg.text._topics import (
    CLAIM_THRESHOLD as CLAIM_THRESHOLD,
    Topic,
    absence as absence,
    standing as standing,
    topics_of as topics_of,
)
from multiseg.text._units import sentence_spans as sentence_spans

__all__ = ["Block", "Change", "Document", "Edit", "Passage", "Segment", "Segmentation", "Topic"]
