"""`multiseg align --group`: sort a pile into sets, align each, and write an index of them."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from multiseg import report
from multiseg.cli._batch import Batch
from multiseg.cli._jobs import Group, Job
from multiseg.cli._sets import gather
from multiseg.common import VERSION, one_line
from multiseg.results import common_folder, counted

INDEX_VERSION = 1
_INDEX_NAMES = {"text": "index.txt", "html": "index.html"}
_TITLE_WORDS = 3

# A set's "title", "keywords" and "documents", and in a folder the "link" to its file.
Entry = dict[str, Any]


def _text_lines(entries: Sequence[Entry]) -> Iterator[str]:
    n_documents = sum(len(entry["documents"]) for entry in entries)
    n_alone = sum(len(entry["documents"]) == 1 for entry in entries)
    opening = f"{counted(n_documents, 'document')} in {counted(len(entries), 'set')}"
    yield opening + f", {n_alone:,} of one document" * bool(n_alone)
    for entry in entries:
        yield f"\n{one_line(entry['title'])}" + (f" ({entry['link']})" if entry["link"] else "")
        yield from (f"  {one_line(name)}" for name in entry["documents"])


def _index(entries: Sequence[Entry], format: str) -> str:
    if format == "text":
        return "".join(f"{line}\n" for line in _text_lines(entries))
    if format == "html":
        related = [entry for entry in entries if len(entry["documents"]) > 1]
        return report.index_page(related, [e["documents"][0] for e in entries[len(related) :]])
    rows = ",\n".join(map(json.dumps, entries))
    return f'{{"format": {INDEX_VERSION}, "version": "{VERSION}", "sets": [\n{rows}\n]}}\n'


def run_pile(batch: Batch, job: Job) -> None:
    """A document that is related to no other is a set of one, so that no text is left out."""
    from multiseg.compare.grouping import find_sets

    output = batch.output
    index_name = _INDEX_NAMES.get(output.format, "index.json")
    if output.folder is not None:
        output.check_name(index_name)
    records = [r for pile in gather(batch.reader.records(batch.sources)) for r in pile.records]
    sets = find_sets((record.text for record in records), job.model.language)

    groups, folder = [], common_folder([record.name for record in records])
    entries: list[Entry] = []
    for number, (members, keywords) in enumerate(sets, 1):
        title = f"{number:0{len(str(len(sets)))}} {', '.join(keywords[:_TITLE_WORDS])}".strip()
        groups.append(Group([records[member] for member in members], title, folder))
        names = [records[member].name for member in members]
        entries.append({"title": title, "keywords": keywords, "documents": names, "link": None})
    if output.folder is None and output.format == "text":
        output.preface = _index(entries, "text") + "\n"
    try:
        batch.run(job, groups)
    finally:
        # A bad file ends the run with an error, and the other sets still need their index.
        if output.folder is not None and output.files:
            linked = [entry | {"link": output.files.get(entry["title"])} for entry in entries]
            output.write_extra(index_name, _index(linked, output.format))
