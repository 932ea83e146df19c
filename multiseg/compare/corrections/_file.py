"""Read and check a file of corrections. docs/corrections.md describes the format."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from multiseg.common import one_line
from multiseg.io.files import StrPath, decode, located, open_bytes, read_limited
from multiseg.io.readers import parse_json
from multiseg.results import excerpt

FORMAT_VERSION = 1
# Each passage is searched for in the whole set.
MAX_PASSAGES = 20_000

# For each kind, the sets of fields that make sense.
_FIELDS = {
    "cut": [{"passage"}],
    "no_cut": [{"passage"}],
    "move": [{"passage", "to"}, {"passage", "topic"}],
    "merge": [{"passage", "with"}],
    "title": [{"passage", "title"}],
    "topic": [{"passages"}, {"passages", "title"}],
    "answer": [{"topic", "passages"}, {"topic", "passages", "document"}],
}
# With one of these, a "topic" says which topic it is, and may then do without passages.
_IDENTITIES = {"continues", "listed"}
_PASSAGE_KEYS, _LIST_KEYS = {"passage", "to", "with"}, {"passages", "continues"}
_NAME_KEYS = {"topic", "title", "listed"}


class Quote(NamedTuple):
    """Names a passage by its words. It runs on to the end of `until`, if that is given."""

    text: str
    until: str = ""
    before: str = ""
    document: str = ""
    units: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f'"{excerpt(self.text, 40)}"'


@dataclass(frozen=True)
class Correction:
    """One decision.

    Attributes
    ----------
    kind : str
    passages : tuple of Quote
        What it is about.
    anchors : tuple of Quote
        Passages that only point to a topic. Where topics merge, the first one's stays.
    name : str
        A topic's name or title.
    place : str
        Where it came from, for messages.
    entry : dict
        It as it was written.
    document : str
        The source that an "answer" is for. compare/answers applies that kind.
    round : int
        Each round is laid over the result of those before it.
    listed : str
        The listed topic that a "topic" is.
    is_identified : bool
        Whether a "topic" says which it is. If it names none, it is new.
    """

    kind: str
    passages: tuple[Quote, ...]
    anchors: tuple[Quote, ...]
    name: str
    place: str = field(compare=False)
    entry: dict[str, Any] = field(compare=False)
    document: str = ""
    round: int = 1
    listed: str = ""
    is_identified: bool = False

    @property
    def quotes(self) -> tuple[Quote, ...]:
        return self.passages + self.anchors

    def __hash__(self) -> int:
        # It is hashed once for each of its units, and may have thousands of passages.
        return hash((self.kind, self.name, self.passages[:1], self.anchors[:1]))

    def __str__(self) -> str:
        subject = self.quotes[0] if self.quotes else self.listed or self.name
        return f"{self.place} ({self.kind} {subject})"

    def restated(self, places: Mapping[Quote, Sequence[Sequence[int]]]) -> dict[str, Any]:
        """Its entry, less the passages that are gone. One that has one place gets its "units"."""

        def placed(value: Any) -> dict[str, Any]:
            quote = _quote(value)
            units = list(places[quote][0]) if len(places[quote]) == 1 else None
            return {name: v for name, v in (quote._asdict() | {"units": units}).items() if v}

        entry = dict(self.entry)
        for key in entry.keys() & _PASSAGE_KEYS:
            entry[key] = entry[key] and placed(entry[key])
        for key in entry.keys() & _LIST_KEYS:
            entry[key] = [placed(value) for value in entry[key] if places[_quote(value)]]
        return entry


CorrectionsLike = StrPath | Mapping[str, Any] | Iterable[StrPath | Mapping[str, Any] | Correction]


def _words(value: Any, what: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"{what} must be some text, not {excerpt(repr(value), 40)}")
    return value


def _quote(value: Any) -> Quote:
    if not isinstance(value, Mapping):
        return Quote(_words(value, "a passage"))
    if unknown := value.keys() - {*Quote._fields}:
        raise ValueError(f"a passage has {', '.join(Quote._fields)}, and no {unknown.pop()!r}")
    hints = {name: value.get(name) or "" for name in ("until", "before", "document")}
    if wrong := [name for name, hint in hints.items() if not isinstance(hint, str)]:
        raise ValueError(f"a passage's {wrong[0]!r} must be text")
    units = value.get("units") or ()
    is_list = isinstance(units, list | tuple) and len(units) in (0, 3)
    if not is_list or not all(type(number) is int and number >= 0 for number in units):
        raise ValueError("a passage's 'units' must be three whole numbers: source, start and stop")
    return Quote(_words(value.get("text"), "a passage's 'text'"), **hints, units=tuple(units))


def _quotes(entry: Mapping[str, Any], key: str, *, may_be_empty: bool) -> tuple[Quote, ...]:
    values = entry.get(key, ())
    if not isinstance(values, list | tuple) or not (values or may_be_empty):
        raise ValueError(f"{key!r} must be a list of{' one or more' * (not may_be_empty)} passages")
    return tuple(map(_quote, values))


def _correction(entry: Any, place: str) -> Correction:
    kind = entry.get("kind") if isinstance(entry, Mapping) else None
    if not isinstance(kind, str) or kind not in _FIELDS:
        raise ValueError(f"it must be an object whose 'kind' is one of {', '.join(_FIELDS)}")
    identities = entry.keys() & _IDENTITIES if kind == "topic" else set()
    if entry.keys() - {"kind", "note", "round", *identities} not in _FIELDS[kind]:
        wanted = ", or ".join(" and ".join(map(repr, sorted(names))) for names in _FIELDS[kind])
        raise ValueError(f"{kind!r} takes {wanted}, but it has {[*entry]}")
    document = _words(entry["document"], "'document'") if "document" in entry else ""
    passages: tuple[Quote, ...] = ()
    if "passages" in entry:
        anchors = _quotes(entry, "continues", may_be_empty=True)
        # An answer with no passage says that its document lacks the topic.
        is_about_something = bool(anchors or document) or "listed" in entry
        passages = _quotes(entry, "passages", may_be_empty=is_about_something)
    elif kind in ("merge", "title"):
        anchors = tuple(_quote(entry[key]) for key in ("with", "passage") if key in entry)
    else:
        passages = (_quote(entry["passage"]),)
        anchors = () if entry.get("to") is None else (_quote(entry["to"]),)
    names = {k: one_line(_words(entry[k], repr(k))) for k in entry.keys() & _NAME_KEYS}
    if type(number := entry.get("round", 1)) is not int or number < 1:
        raise ValueError(f"'round' must be a whole number from 1, not {excerpt(repr(number), 40)}")
    name, plain = names.get("topic") or names.get("title", ""), json.dumps(entry, default=dict)
    return Correction(
        kind, passages, anchors, name, place, json.loads(plain), document,
        number, names.get("listed", ""), bool(identities),
    )  # fmt: skip


def _entries(content: Any) -> list[Any]:
    if not isinstance(content, Mapping) or not isinstance(content.get("corrections"), list):
        raise ValueError('corrections are written as {"format": 1, "corrections": [...]}')
    if content.get("format") != FORMAT_VERSION:
        raise ValueError(
            f"its 'format' is {content.get('format')!r}, and this version of multiseg reads "
            f"corrections of format {FORMAT_VERSION}"
        )
    return list(content["corrections"])


def _placed(items: Iterable[Any]) -> Iterator[tuple[Any, str]]:
    """Each entry, and where it stands."""
    for position, item in enumerate(items, 1):
        if isinstance(item, str | os.PathLike):
            name = os.fspath(item)
            with located(name), open_bytes(name) as (stream, _):
                entries = _entries(parse_json(decode(read_limited(stream), name)))
            yield from ((e, f"{name}, correction {i}") for i, e in enumerate(entries, 1))
        elif isinstance(item, Mapping) and "kind" not in item:
            yield from ((e, f"correction {i}") for i, e in enumerate(_entries(item), 1))
        else:
            yield item, f"correction {position}"


def read_corrections(source: CorrectionsLike | None) -> tuple[Correction, ...]:
    """The corrections in some files, in a file's parsed content, or in a list of entries."""
    if source is None:
        return ()
    is_one = isinstance(source, str | Mapping) or not isinstance(source, Iterable)
    corrections, n_passages = [], 0
    for entry, place in _placed([source] if is_one else source):  # type: ignore[arg-type]
        with located(place):
            correction = entry if isinstance(entry, Correction) else _correction(entry, place)
            n_passages += len(correction.quotes)
            if n_passages > MAX_PASSAGES:
                raise ValueError(f"the corrections are over the limit of {MAX_PASSAGES:,} passages")
        corrections.append(correction)
    return tuple(dict.fromkeys(corrections))
