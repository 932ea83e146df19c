"""Compare where links lead."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple
from urllib.parse import unquote

from multiseg.compare.changes._contents import letters
from multiseg.compare.changes._formats import Formats
from multiseg.compare.changes._places import Counterpart, Outlines, beside, replaced
from multiseg.compare.changes._tokens import Tokens
from multiseg.results import Change, Passage, excerpt
from multiseg.text import Aside, Link

_NAME_CHARS = 40


def _is_compared(target: str, formats: Formats) -> bool:
    """Word names its bookmarks anew when it pleases, and each format has its own."""
    return formats == ("html", "html") or not target.startswith("#")


def _address(target: str) -> str:
    return unquote(target).removeprefix("mailto:").removesuffix("/")


def _is_spelt_out(target: str, words: str) -> bool:
    """An address that stands in the text says where it leads, linked or not."""
    return _address(words) in (_address(target), _address(target).partition("://")[2])


def _keep_links(pair: Sequence[Tokens], formats: Formats) -> bool:
    """Plain text has no links, and printing to PDF may drop them."""
    is_known = all(t.document.format or f == "markdown" for t, f in zip(pair, formats, strict=True))
    return formats.are_one or (is_known and not {"text", "pdf"} & {*formats})


def _joined(tokens: Tokens) -> list[Link]:
    """An editor may save one link as several in a row."""
    links: list[Link] = []
    for link in tokens.shown.links:
        is_like = links and links[-1].target == link.target
        if is_like and tokens.shown.text[links[-1].stop : link.start] in ("", " "):
            link = link._replace(start=links.pop().start)
        links.append(link)
    return links


def _by_offset(tokens: Tokens, formats: Formats) -> dict[int, Link]:
    """The links that can be compared, by the offset of their first token."""
    found = {}
    for link in _joined(tokens):
        if _is_compared(link.target, formats):
            token = min(int(tokens.at([link.start])[0]), len(tokens) - 1)
            start = int(tokens.starts[token]) if token >= 0 else 0
            while start in found:  # pictures in a row, which have no words
                start += 1
            found[start] = link
    return found


def _now(tokens: Tokens, start: int, link: Link, counterpart: Counterpart) -> int | None:
    """Where the first of a link's words that is kept stands in the new version."""
    if not tokens:
        return counterpart(start)
    first = max(int(tokens.at([start + 1])[0]) - 1, 0)
    words = tokens.starts[first : max(int(tokens.at([link.stop])[0]), first + 1)].tolist()
    kept = (offset for offset in map(counterpart, words) if offset is not None)
    return next((offset + start - words[0] for offset in kept), None)


def link_changes(
    pair: Sequence[Tokens], formats: Formats, counterpart: Counterpart, outlines: Outlines
) -> Iterator[Change]:
    """The links that lead elsewhere, and those that kept words gained or lost."""
    old, new = (_by_offset(tokens, formats) for tokens in pair)
    are_kept = _keep_links(pair, formats)

    def words(side: int, link: Link) -> str:
        return pair[side].document.text[link.start : link.stop]

    def passage(side: int, link: Link) -> Passage:
        name = f"Link “{excerpt(words(side, link), _NAME_CHARS)}”"
        return beside(outlines(side), link.start, name, link.target)

    starts, met = sorted(new), set()
    for start, link in old.items():
        if (offset := _now(pair[0], start, link, counterpart)) is None:
            continue
        first = starts[bisect_right(starts, offset) - 1] if starts and starts[0] <= offset else None
        if first is not None and (first == offset or offset < new[first].stop):
            met.add(first)
            if _address((now := new[first]).target) != _address(link.target):
                yield replaced(passage(0, link), passage(1, now), "link", now.start, "link")
        elif are_kept and not _is_spelt_out(link.target, words(0, link)):
            yield replaced(passage(0, link), None, "link", offset)
    for start, link in new.items():
        if are_kept and start not in met and not _is_spelt_out(link.target, words(1, link)):
            yield replaced(None, passage(1, link), "link", link.start)


class _Held(NamedTuple):
    """A link in an aside."""

    target: str
    aside: Aside

    @property
    def address(self) -> str:
        return _address(self.target)

    @property
    def passage(self) -> Passage:
        kind, words, _, page, _ = self.aside
        headings = kind.capitalize(), f"Link in “{excerpt(words, _NAME_CHARS)}”"
        return Passage(0, len(self.target), self.target, headings, (page,) if page else ())


def _by_words(tokens: Tokens, kind: str, formats: Formats) -> dict[str, list[_Held]]:
    """The links of the asides of one kind. A running head counts once, whatever its page."""
    found: dict[str, list[_Held]] = {}
    distinct = {(letters(a.text), a.targets): a for a in tokens.document.asides if a.kind == kind}
    for (words, targets), aside in distinct.items():
        links = [_Held(target, aside) for target in targets if _is_compared(target, formats)]
        found.setdefault(words, []).extend(links)
    return found


def aside_link_changes(pair: Sequence[Tokens], formats: Formats) -> Iterator[Change]:
    """The same for headers, footers, comments and menus, whose links have no offsets."""
    are_kept = _keep_links(pair, formats)

    kinds = [{aside.kind: aside.offset for aside in t.document.asides} for t in pair]
    for kind in (kind for kind in kinds[0] if kind in kinds[1]):
        old, new = (_by_words(tokens, kind, formats) for tokens in pair)
        # Where the words differ too, that is listed, and only a target for another is news.
        reworded = [
            {link.address: link for words in own if words not in other for link in own[words]}
            for own, other in ((old, new), (new, old))
        ]
        gone, come = ([a[k] for k in a if k not in b] for a, b in (reworded, reworded[::-1]))
        links: list[tuple[_Held | None, _Held | None]] = list(zip(gone, come, strict=False))
        for words in (words for words in old if words in new):
            links += zip_longest(old[words], new[words])
        for before, now in links:
            if before and now:
                is_news = before.address != now.address
            else:
                is_news = are_kept and any(
                    k.address not in k.aside.text for k in (before, now) if k
                )
            if is_news:
                sides = (link.passage if link else None for link in (before, now))
                anchor = now.aside.offset if now else kinds[1][kind]
                yield replaced(next(sides), next(sides), "link", anchor, "link")
