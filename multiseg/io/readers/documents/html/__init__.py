"""The reader of web pages."""

from multiseg.io.readers.documents.html._read import html_parts as html_parts
