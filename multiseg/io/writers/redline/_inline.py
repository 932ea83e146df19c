"""The stretches of a block's text that look alike, from Markdown or from our own notation."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_NOTATION = re.compile(r"~~(?P<s>[^~\n]++)~~|\^\((?P<sup>[^()\n]++)\)|_\((?P<sub>[^()\n]++)\)")
_TAG = re.compile(r"<(/?)(br|sup|sub|s|del|b|strong|i|em)\s*/?>", re.IGNORECASE)
_SAME_TAG = {"del": "s", "b": "strong", "i": "em"}


class Stretch(NamedTuple):
    """`looks` holds HTML's names: "strong", "em", "s", "code", "sup" and "sub"."""

    text: str
    looks: frozenset[str] = frozenset()
    link: str = ""


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("strikethrough")


def from_markdown(source: str) -> Iterator[Stretch]:
    looks: frozenset[str] = frozenset()
    link = ""
    for token in _parser().parseInline(source)[0].children or []:
        name, nesting = token.tag, token.nesting
        if token.type == "html_inline" and (tag := _TAG.fullmatch(token.content)):
            name, nesting = _SAME_TAG.get(tag[2].lower(), tag[2].lower()), -1 if tag[1] else 1
        if name == "br":
            yield Stretch(" " if token.type == "softbreak" else "\n", looks, link)
        elif name == "a":
            link = str(token.attrs.get("href", ""))
        elif nesting:
            looks = looks | {name} if nesting > 0 else looks - {name}
        else:
            yield Stretch(token.content, looks | {name} if name == "code" else looks, link)


def from_notation(
    text: str, link: str = "", looks: frozenset[str] = frozenset()
) -> Iterator[Stretch]:
    position = 0
    for found in _NOTATION.finditer(text):
        yield Stretch(text[position : found.start()], looks, link)
        name = str(found.lastgroup)
        yield from from_notation(found[name], link, looks | {name})
        position = found.end()
    yield Stretch(text[position:], looks, link)
