"""Take out a page or a text that a program put into a Word file whole, for Word to convert."""

import email
import email.policy
from dataclasses import replace

from multiseg.io.files import decode, limits
from multiseg.io.readers.documents._parts import Part
from multiseg.io.readers.documents.html import html_parts


def embedded_parts(data: bytes, part: str, name: str) -> list[Part] | None:
    """None if it is in a format that is not read."""
    suffix = part.rpartition(".")[2].lower()
    if suffix == "txt":
        lines = map(str.strip, decode(data, name).splitlines())
        return [Part("paragraph", line) for line in lines if line]
    if suffix not in ("htm", "html", "xhtml", "mht", "mhtml"):
        return None
    limits.check_html_size(len(data))
    if suffix.startswith("mht"):
        archive = email.message_from_bytes(data, policy=email.policy.default)
        pages = (own for own in archive.walk() if own.get_content_type() == "text/html")
        content = next((page.get_payload(decode=True) for page in pages), None)
        if not isinstance(content, bytes):
            return None
        data = content
    # Word shows a page's menus and footer as it does any other text.
    return [
        own if own.aside in ("picture", "reading") else replace(own, aside=None)
        for own in html_parts(decode(data, name), name, sets_aside=False)
        if own.aside != "title"
    ]
