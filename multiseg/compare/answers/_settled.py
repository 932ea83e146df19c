"""The cells that the user's corrections settle."""

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

from multiseg.compare.answers._items import Item
from multiseg.compare.corrections import Correction, Finder
from multiseg.sampler import FittedSet


class Settled(NamedTuple):
    """Each settled cell's runs of units, by source and topic; and the entries that applied."""

    cells: dict[tuple[int, int], list[tuple[int, int]]]
    entries: list[dict[str, Any]]


def _named(fitted: FittedSet, finder: Finder, name: str) -> list[int]:
    """Sources without a name go by the one that outputs give them."""
    unnamed = (i for i, document in enumerate(fitted.documents) if not document.name)
    return finder.named(name) or [i for i in unnamed if name == f"document {i + 1}"]


def _runs(correction: Correction, fitted: FittedSet, finder: Finder) -> tuple[int, list[range]]:
    """The one source that an entry is for, and its passages there."""
    sources = _named(fitted, finder, correction.document)
    if correction.document and not sources and not correction.passages:
        raise LookupError(f"no source is named {correction.document!r}")
    quotes = [q._replace(document=q.document or correction.document) for q in correction.passages]
    found = finder.find_all(quotes, sources[0] if len(sources) == 1 else None)
    for runs, _, failure in found.values():
        if failure:
            raise LookupError(failure)
        holders = [run.document for run in runs]
        sources = [source for source in sources or holders if source in holders]
        if not sources:
            raise LookupError("its passages are in different sources")
    if len(sources) > 1:
        raise LookupError("it fits several sources; give the whole name of one as 'document'")
    own = (run for runs, *_ in found.values() for run in runs if run.document == sources[0])
    return sources[0], [range(run.start, run.stop) for run in own]


def settle(fitted: FittedSet, items: Sequence[Item], corrections: Sequence[Correction]) -> Settled:
    """The last word on a cell holds. An entry that no longer applies gets a warning."""
    numbers = {item.name.casefold(): number for number, item in enumerate(items)}
    cells, entries = {}, {}
    finder = Finder(fitted) if corrections else None
    for correction in sorted(corrections, key=lambda correction: correction.round):
        assert finder is not None
        try:
            if (topic := numbers.get(correction.name.casefold())) is None:
                raise LookupError(f"the checklist has no topic {correction.name!r}")
            source, runs = _runs(correction, fitted, finder)
        except LookupError as error:
            warnings.warn(f"{correction.place} (answer) no longer applies: {error}", stacklevel=4)
            continue
        document = fitted.documents[source]
        cells[source, topic] = [(run.start, run.stop) for run in runs]
        spans = [(document.spans[run.start, 0], document.spans[run.stop - 1, 1]) for run in runs]
        entries[source, topic] = dict(correction.entry) | {
            "document": document.name or f"document {source + 1}",
            "passages": [
                {"text": document.text[start:stop], "units": [source, run.start, run.stop]}
                for run, (start, stop) in zip(runs, spans, strict=True)
            ],
        }
    return Settled(cells, list(entries.values()))
