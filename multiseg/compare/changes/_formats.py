"""What the formats of two versions can both show, and so what can be compared."""

import re
from typing import NamedTuple, Self

from multiseg.io.files import suffix_of
from multiseg.text import Document, looks_like_markdown

_BY_SUFFIX = {".pdf": "pdf", ".docx": "docx", ".html": "html", ".htm": "html"}
# Strong emphasis and links are Markdown even in a text that has no heading.
_INLINE_MARKDOWN = re.compile(r"\*\*(?<![\w*]\*\*)\w[^*\n]*+\*\*(?!\w)|\]\((?:https?:|#|\.*/)")


def _format(document: Document) -> str:
    suffix = suffix_of(document.name or "")
    format = document.format or _BY_SUFFIX.get(suffix, "text")
    if format in _BY_SUFFIX.values():
        return format
    is_markdown = suffix in (".md", ".markdown") or (
        document.blocks
        and (looks_like_markdown(document.text) or _INLINE_MARKDOWN.search(document.text))
    )
    return "markdown" if is_markdown else "text"


class Formats(NamedTuple):
    """Each is "pdf", "docx", "html", "markdown" or "text"."""

    old: str
    new: str

    @classmethod
    def of(cls, old: Document, new: Document) -> Self:
        formats = _format(old), _format(new)
        # Text beside Markdown is read alike, or the marks that both have would differ.
        return cls("markdown", "markdown") if {*formats} == {"markdown", "text"} else cls(*formats)

    @property
    def are_one(self) -> bool:
        return self.old == self.new

    @property
    def has_pdf(self) -> bool:
        """A PDF's blanks, cells and running heads are worked out from where its letters stand."""
        return "pdf" in self
