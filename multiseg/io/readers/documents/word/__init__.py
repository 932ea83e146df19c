"""A Word file as paragraphs and tables whose text points back into the markup.

The reader makes a `Document` of them, and the redline marks them up.
"""

from multiseg.io.readers.documents._numerals import written_as as written_as
from multiseg.io.readers.documents.word._file import Margin as Margin, WordFile as WordFile
from multiseg.io.readers.documents.word._markup import (
    MC as MC,
    R as R,
    W as W,
    make as make,
    value as value,
)
from multiseg.io.readers.documents.word._model import (
    PAGE_FIELDS as PAGE_FIELDS,
    Cell as Cell,
    Field as Field,
    Paragraph as Paragraph,
    Piece as Piece,
    Row as Row,
    Story as Story,
    Table as Table,
    paragraphs_of as paragraphs_of,
)
from multiseg.io.readers.documents.word._numbering import Numbering as Numbering
from multiseg.io.readers.documents.word._package import (
    Package as Package,
    Relationship as Relationship,
    relationships_name as relationships_name,
)
from multiseg.io.readers.documents.word._styles import (
    Format as Format,
    Look as Look,
    written as written,
)
from multiseg.io.readers.documents.word._text import assembled as assembled
