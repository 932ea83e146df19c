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


class Quote(NamedTuple):
    """Names a passage by its words. It runs on to the end of `until`, if that is given."""

    text: str
    until: str = ""
    before: str = ""
    document: str = ""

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
        Passages that only point to a topic.
    name : str
        A topic's name or title.
    place : str
        Where it came from, for messages.
    entry : dict
        It as it was written.
    document : str
        The source that an "answer" is for. compare/answers applies that kind.
    """

    kind: str
    passages: tuple[Quote, ...]
    anchors: tuple[Quote, ...]
    name: str
    place: str = field(compare=False)
    entry: dict[str, Any] = field(compare=False)
    document: str = ""

    def __str__(self) -> str:
        return f"{self.place} ({self.kind} {(self.passages + self.anchors)[0]})"

    def restated(self, places: Mapping[Quote, Sequence[Sequence[int]]]) -> dict[str, Any]:
        """Its entry, with the source and the units at which each passage was found."""

        def placed(value: Any) -> dict[str, Any]:
            quote = _quote(value)
            written = {name: text for name, text in quote._asdict().items() if text}
            return written | ({"units": list(places[quote][0])} if places[quote] else {})

        entry = dict(self.entry)
        for key in entry.keys() & {"passage", "to", "with"}:
            entry[key] = entry[key] and placed(entry[key])
        if "passages" in entry:
            entry["passages"] = list(map(placed, entry["passages"]))
        return entry


CorrectionsLike = StrPath | Mapping[str, Any] | Iterable[StrPath | Mapping[str, Any] | Correction]


def _words(value: Any, what: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"{what} must be some text, not {excerpt(repr(value), 40)}")
    return value


def _quote(value: Any) -> Quote:
    if not isinstance(value, Mapping):
        return Quote(_words(value, "a passage"))
    if unknown := value.keys() - {*Quote._fields, "units"}:
        raise ValueError(f"a passage has {', '.join(Quote._fields)}, and no {unknown.pop()!r}")
    hints = {name: value.get(name) or "" for name in Quote._fields[1:]}
    if wrong := [name for name, hint in hints.items() if not isinstance(hint, str)]:
        raise ValueError(f"a passage's {wrong[0]!r} must be text")
    return Quote(_words(value.get("text"), "a passage's 'text'"), **hints)


def _correction(entry: Any, place: str) -> Correction:
    kind = entry.get("kind") if isinstance(entry, Mapping) else None
    if not isinstance(kind, str) or kind not in _FIELDS:
        raise ValueError(f"it must be an object whose 'kind' is one of {', '.join(_FIELDS)}")
    if entry.keys() - {"kind", "note"} not in _FIELDS[kind]:
        wanted = ", or ".join(" and ".join(map(repr, sorted(names))) for names in _FIELDS[kind])
        raise ValueError(f"{kind!r} takes {wanted}, but it has {[*entry]}")
    values = entry["passages"] if "passages" in entry else [entry["passage"]]
    document = _words(entry["document"], "'document'") if "document" in entry else ""
    # An answer with no passage says that its document lacks the topic.
    if not isinstance(values, list | tuple) or not (values or document):
        raise ValueError("'passages' must be a list of one or more passages")
    if kind == "merge" or entry.get("to") is not None:
        values = [*values, entry["with" if kind == "merge" else "to"]]
    quotes = tuple(map(_quote, values))
    n_own = {"merge": 0, "title": 0, "move": 1}.get(kind, len(quotes))
    names = [one_line(_words(entry[key], repr(key))) for key in ("topic", "title") if key in entry]
    plain = json.loads(json.dumps(entry, default=dict))
    return Correction(kind, quotes[:n_own], quotes[n_own:], "".join(names), place, plain, document)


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
            n_passages += len(correction.passages + correction.anchors)
            if n_passages > MAX_PASSAGES:
                raise ValueError(f"the corrections are over the limit of {MAX_PASSAGES:,} passages")
        corrections.append(correction)
    return tuple(dict.fromkeys(corrections))
