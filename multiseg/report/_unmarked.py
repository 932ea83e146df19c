"""Two versions without Markdown's marks, at the same offsets, for the page of their changes.

Links stay as written, since their addresses are compared. So do the words of each edit, so that
no change can be hidden.
"""

from dataclasses import replace
from pathlib import PurePath

from multiseg.results import Change, Passage
from multiseg.text import FILLER, HIDDEN, Document, Markup, looks_like_markdown

# The page joins wrapped lines, but breaks at this one.
_LINE_SEPARATOR = "\u2028"


def _is_markdown(document: Document) -> bool:
    """In a Word file or a PDF, stars and hashes are the author's."""
    if document.format in ("docx", "pdf", "html"):
        return False
    suffix = PurePath(document.name or "").suffix.lower()
    return suffix in (".md", ".markdown") if suffix else looks_like_markdown(document.text)


def unmarked(document: Document) -> Document:
    """With HIDDEN or blanks over each mark, and each item of a list on a line of its own."""
    text, letters = document.text, list(document.text)
    items = [block.start for block in document.blocks if block.kind == "item"]
    if _is_markdown(document):
        for start, patch in Markup(text, document.blocks, spell_links=True).patches:
            if "|" not in patch:  # without its backslash, a bar would part two cells
                letters[start : start + len(patch)] = patch.replace(FILLER, HIDDEN)
        for start in items:
            if text.startswith(("- ", "* ", "+ "), start):
                letters[start] = "•"
    for start in items:
        if (end := text.rfind("\n", 0, start)) >= 0 and not text[end:start].strip():
            letters[end] = _LINE_SEPARATOR
    return replace(document, text="".join(letters))


def unmarked_change(change: Change, old: Document, new: Document) -> Change:
    """A change with its passages as the `unmarked` versions have them."""

    def within(document: Document, passage: Passage | None) -> Passage | None:
        return passage and replace(
            passage, text=document.text[passage.start_char : passage.stop_char]
        )

    if change.part != "body":
        return change
    return replace(change, old=within(old, change.old), new=within(new, change.new))


def visible(text: str) -> str:
    return text.replace(HIDDEN, "")
