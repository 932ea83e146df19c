"""The PDF reader. `_read.py` lists its steps, from a file's bytes to blocks of text."""

from multiseg.io.readers.documents.pdf._read import pdf_parts as pdf_parts
