"""From files to documents, one format a file."""

from multiseg.io.readers._fields import find_field as find_field, label_in as label_in
from multiseg.io.readers._json import jsonl_records as jsonl_records, parse_json as parse_json
from multiseg.io.readers._read import (
    INPUT_FORMATS as INPUT_FORMATS,
    Reader as Reader,
    iter_records as iter_records,
    read as read,
    read_all as read_all,
)
from multiseg.io.readers._record import Record as Record
from multiseg.io.readers._sources import (
    Source as Source,
    as_document as as_document,
    as_documents as as_documents,
)
