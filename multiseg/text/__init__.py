"""Documents: their blocks, units and terms."""

try:
    from multiseg.text import _scan  # noqa: F401
except ImportError as error:
    raise ImportError(
        "multiseg's compiled extensions are missing, so this is probably the source tree. "
        "Run Python from another folder, or build in place with `pip install -e .`"
    ) from error

from multiseg.common import lazy_exports
from multiseg.text._blocks import (
    Aside,
    AsideKind as AsideKind,
    Block,
    Kind as Kind,
    Link,
    MergedCell,
    Picture,
    main_kind as main_kind,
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
    reject_file_name as reject_file_name,
    reject_wrong_container as reject_wrong_container,
    warn_if_wordless as warn_if_wordless,
)
from multiseg.text._layout import Layout as Layout
from multiseg.text._lines import unwrapped as unwrapped
from multiseg.text._markdown import looks_like_markdown as looks_like_markdown
from multiseg.text._markup import FILLER as FILLER, HIDDEN as HIDDEN, Markup as Markup
from multiseg.text._numbering import (
    WordList as WordList,
    hash_words as hash_words,
    picked as picked,
    renumbered as renumbered,
)
from multiseg.text._plain import guess_headings as guess_headings
from multiseg.text._readable import (
    is_markdown as is_markdown,
    opens_with_mark as opens_with_mark,
    readable_units as readable_units,
    written_units as written_units,
)
from multiseg.text._rows import Row as Row, cell_spans as cell_spans, table_rows as table_rows
from multiseg.text._scan import scan as scan, word_starts as word_starts
from multiseg.text._spoken import spoken_text as spoken_text
from multiseg.text._structure import find_blocks as find_blocks
from multiseg.text._terms import (
    Terms as Terms,
    analyze as analyze,
    terms_of_words as terms_of_words,
    unit_bounds as unit_bounds,
)
from multiseg.text._units import sentence_spans as sentence_spans
from multiseg.text.outline import (
    ASIAN_CLAUSE as ASIAN_CLAUSE,
    BULLET as BULLET,
    CITED_NUMBER as CITED_NUMBER,
    ITEM_NUMBER as ITEM_NUMBER,
    MARKER as MARKER,
    Outline as Outline,
    Places as Places,
    depth as depth,
    heading_number as heading_number,
    heading_ranks as heading_ranks,
    without_number as without_number,
)
from multiseg.text.values import Date as Date, Value as Value, find_values as find_values

__all__ = [
    "Aside",
    "Block",
    "Change",
    "Difference",
    "Document",
    "Edit",
    "Link",
    "MergedCell",
    "Passage",
    "Picture",
    "Segment",
    "Segmentation",
    "Topic",
]

# The API reference shows the results here too. They are built on this package, so they load late.
__getattr__, __dir__ = lazy_exports(
    "multiseg", __all__, {name: "results" for name in __all__ if name not in globals()}
)
