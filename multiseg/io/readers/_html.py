"""Read the main text of a web page, without its menus and footers."""

import codecs
import re
import warnings
from itertools import accumulate
from typing import Any

from multiseg.io.files import limits, warn
from multiseg.io.readers._record import Record

_OPENING = re.compile(
    r"\s*+(?:<\?xml[^>]*+>\s*+)?(?:<!--.{0,500}?-->\s*+)?<(?:!doctype\s++html|html[\s>])",
    re.IGNORECASE | re.DOTALL,
)
_CHARSET = re.compile(rb"<meta[^<>]{0,200}?charset\s*+=\s*+[\"']?([\w-]{1,30})", re.IGNORECASE)
_BLOCKS = (
    *("address", "article", "blockquote", "br", "dd", "div", "dt", "figcaption", "li", "p"),
    *("pre", "section", "tr", "h1", "h2", "h3", "h4", "h5", "h6"),
)
_NEVER_MAIN_TEXT = ("head", "script", "style", "template", "noscript", "nav", "footer", "aside")
# The extractor takes this little for a failure, and then returns menus or repeats itself.
_SHORT_PAGE_CHARS = 500
# Tags that are never closed nest deeper than the extractor can follow.
_DEEP_PAGE_LEVELS = 200


def looks_like_html(head: str) -> bool:
    return _OPENING.match(head) is not None


def declared_encoding(data: bytes) -> str | None:
    """The encoding that a page names, where it is not plainly UTF-8 and does decode that way."""
    match = _CHARSET.search(data, 0, 4096)
    if match is None or data.startswith(codecs.BOM_UTF8):
        return None
    declared = match[1].decode().lower()
    # Browsers read both of these as cp1252, and so pages rely on it.
    declared = "cp1252" if declared in ("iso-8859-1", "us-ascii") else declared
    for encoding in ("utf-8", declared):
        try:
            data.decode(encoding)
        except (UnicodeError, LookupError):
            continue
        return None if encoding.startswith("utf") else encoding
    return None


def _depth(tree: Any) -> int:
    from lxml import etree

    events = etree.iterwalk(tree, events=("start", "end"))
    return max(accumulate(1 if event == "start" else -1 for event, _ in events))


def _visible_text(tree: Any) -> str:
    """All the text in the body, a block a line."""
    from lxml import etree

    etree.strip_elements(tree, *_NEVER_MAIN_TEXT, with_tail=False)
    for cell in tree.iter("td", "th"):
        cell.tail = " "
    pieces = []
    for event, element in etree.iterwalk(tree, events=("start", "end")):
        text = (element.text if event == "start" else element.tail) or ""
        pieces += ["\n" if element.tag in _BLOCKS else "", re.sub(r"\s+", " ", text)]
    return "".join(pieces)


def read_html(text: str, name: str) -> Record:
    try:
        # It warns of missing parts for downloading, which is never done here.
        with warnings.catch_warnings(action="ignore"):
            import trafilatura
        from lxml import etree, html
    except ImportError:
        raise ValueError("reading HTML needs an extra: pip install 'multiseg[html]'") from None
    if len(text) > limits.MAX_HTML_CHARS:
        raise ValueError(f"it is over the limit of {limits.MAX_HTML_CHARS / 1e6:,g} MB for HTML")

    def parse() -> Any:
        parser = html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
        return html.document_fromstring(text.encode("utf-8", "replace"), parser)

    try:
        tree = parse()
    except etree.ParserError:  # no element at all
        return Record(name, "")
    depth = _depth(tree)
    limits.check_nesting(depth, limits.MAX_HTML_NESTING)
    main = _visible_text(tree)
    if len(main) > _SHORT_PAGE_CHARS and depth <= _DEEP_PAGE_LEVELS:
        main = trafilatura.extract(parse(), include_comments=False) or main
    blocks = [" ".join(words) for line in main.split("\n") if (words := line.split())]
    if not blocks:
        warn(name, "the page has no text; it may be drawn by a script")
    return Record(name, "\n\n".join(blocks))
