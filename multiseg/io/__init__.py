"""Read documents from files, and write segments in the formats that other tools take."""

from multiseg.io._write import (
    FORMATS as FORMATS,
    assemble as assemble,
    choose_format as choose_format,
    write,
)
from multiseg.io.readers import read, read_all

__all__ = ["read", "read_all", "write"]
