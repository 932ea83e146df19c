"""Take the tags out of a caption, and find its voices."""

import html
import re

from multiseg.io.readers.documents import lowered, raised, struck

# Only known tags count as markup, since "x < 5 and y > 3" is speech.
_TAG_NAME = r"(?:[cibusv]|em|strong|ruby|r[bpt]|lang|font|span|mark)"
_MARKUP = re.compile(
    rf"""<(?:
        /?{_TAG_NAME}\s?
        | /?{_TAG_NAME}\.[^<>]*+
        | (?:v|lang|font|span)[ \t\xa0][^<>]*+
        | \d++:[\d:.,\ufffd]++
    )>
    | \{{\\[^{{}}]*+\}} | \{{/?[biu]\}}""",
    re.IGNORECASE | re.VERBOSE,
)
_CLOSING = re.compile(r"</(\w++)")
_NOTATIONS = {"s": struck, "sup": raised, "sub": lowered}
_NOTED = re.compile(r"<(s|su[pb])>([^<>\n]*+)</\1>", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_RUBY_TAG = re.compile(r"(</?(?:ruby|r[pt])(?:[. \t][^<>]*+)?>)", re.IGNORECASE)
# SubStation's line break and hard space, which converters leave in. A Windows path has neither.
_ESCAPE = re.compile(r"\b[A-Za-z]:\\\S*+|\\[Nh]")
_ESCAPED = {r"\N": "\n", r"\h": " "}
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?[ \t\xa0]([^<>]*+)>")
_LONG_NUMBER = re.compile(r"&#(?=[0-9]{20})")


def _without_ruby(payload: str) -> str:
    """Drop the readings that are shown over words, as they say the same again."""
    parts = _RUBY_TAG.split(payload)
    kept, in_ruby, in_reading = parts[:1], False, False
    for tag, text in zip(parts[1::2], parts[2::2], strict=True):
        opens = tag[1] != "/"
        if "ruby" in tag[:6].lower():
            in_ruby, in_reading = opens, False
        else:
            in_reading = in_ruby and opens
        kept += [] if in_reading else [text]
    return "".join(kept)


def _unescaped(text: str) -> str:
    # Python refuses to convert a very long number, and none names a character.
    return html.unescape(_LONG_NUMBER.sub("&amp;#", text)) if "&" in text else text


def _untagged(payload: str) -> str:
    """Drop the tags. One that is never closed is text in "List<U>" and in "the <b> tag"."""
    closed = {name.lower() for name in _CLOSING.findall(payload)}

    def kept(tag: re.Match[str]) -> str:
        name, (start, stop) = tag[0][1:-1], tag.span()
        before, after = payload[max(start - 1, 0) : start], payload[stop : stop + 1]
        is_text = name.isalpha() and name.lower() not in closed and before not in "\n>}"
        return (
            tag[0]
            if is_text and (not after.isalnum() or (before.isalnum() and name.isupper()))
            else ""
        )

    return _MARKUP.sub(kept, payload)


def spoken(payload: str) -> str:
    """A cue's text without its tags, and with its character references resolved."""
    if "<" in payload or "\\" in payload or "{" in payload:
        payload = _NOTED.sub(lambda found: _NOTATIONS[found[1].lower()](found[2]), payload)
        payload = _untagged(_LINE_BREAK.sub("\n", _without_ruby(payload)))
        payload = _ESCAPE.sub(lambda match: _ESCAPED.get(match[0], match[0]), payload)
    return _unescaped(payload)


def by_voice(payload: str) -> list[tuple[str, str]]:
    """A cue's speakers, each with the part that is theirs. The speaker is "" without a tag."""
    starts, names = [0], [""]
    for match in _VOICE.finditer(payload):
        name = " ".join(_unescaped(match[1]).split())
        if not names[-1]:
            names[-1] = name
        elif name != names[-1]:
            starts.append(match.start())
            names.append(name)
    stops = [*starts[1:], len(payload)]
    return [(name, payload[a:b]) for name, a, b in zip(names, starts, stops, strict=True)]
