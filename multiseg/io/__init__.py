"""Read documents from files, and write segments in the formats that other tools take."""

from multiseg.io._read import read, read_all
from multiseg.io._write import write

__all__ = ["read", "read_all", "write"]
