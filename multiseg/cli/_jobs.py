"""The work on one task, which is the same in this process, in a worker, and on a cluster."""

import threading
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from multiseg.cli._terminal import describe
from multiseg.io import FORMATS
from multiseg.io.readers import Record
from multiseg.report import title_of
from multiseg.results import Piece, Result, Segmentation
from multiseg.text import Document, Unit

# A task is enough work to be worth sending, and little enough to lose in a kill.
TASK_CHARS = 100_000
TASK_GROUPS = 200

# Python's warning state belongs to the process, and a cluster's workers have several threads.
_CATCHING_WARNINGS = threading.Lock()


class Group(NamedTuple):
    """Records that give one result: a document to split, or a set to align."""

    records: list[Record]
    set: str | None = None
    folder: str | None = None  # that of its pile
    is_part: bool = False  # of a checklist's run over many documents

    @property
    def n_chars(self) -> int:
        return sum(len(record.text) for record in self.records)


class Outcome(NamedTuple):
    """A group's result as text, or its error."""

    title: str
    body: str
    appendix: str
    warnings: list[str]
    error: str | None
    n_done: int = 1  # what it adds to the progress bar


Task = list[Group]


def tasks_of(groups: Iterable[Group]) -> Iterator[Task]:
    task, n_chars = [], 0
    for group in groups:
        task.append(group)
        n_chars += group.n_chars
        if n_chars >= TASK_CHARS or len(task) >= TASK_GROUPS:
            yield task
            task, n_chars = [], 0
    if task:
        yield task


def _about(name: str | None, message: str) -> str:
    is_named = (
        not name
        or message.startswith((f"{name}: ", f"{name} is "))
        or message.endswith(f" of {name}")
    )
    return message if is_named else f"{name}: {message}"


@dataclass(frozen=True)
class Job:
    """What to do with every group. Each command says how its model segments one."""

    model: Any
    format: str
    unit: Unit

    aligns = False

    def segment(self, documents: list[Document], **hints: Any) -> list[Segmentation]:
        """`hints` are `n_jobs` and `verbose`, for a task that has the machine to itself."""
        raise NotImplementedError

    def run(self, task: Task, **hints: Any) -> list[Outcome]:
        # Short documents are several times quicker together. But a warning or an error must
        # name its document, so a task that has one is done again a document at a time.
        if not self.aligns and len(task) > 1:
            outcomes = self._attempt(task, hints)
            if outcomes[0].error is None and not outcomes[0].warnings:
                return outcomes
        return [outcome for group in task for outcome in self._attempt([group], hints)]

    def _results(self, groups: list[Group], hints: dict[str, Any]) -> list[Result]:
        documents = [r.document(self.unit, self.model.language) for g in groups for r in g.records]
        found = iter(self.segment(documents, **hints))
        return [
            Result(list(islice(found, len(g.records))), self.aligns, g.set, g.folder, g.is_part)
            for g in groups
        ]

    def _attempt(self, groups: list[Group], hints: dict[str, Any]) -> list[Outcome]:
        """What goes wrong is put down to the first group."""
        name = groups[0].set if self.aligns else groups[0].records[0].name
        rendered, error = [("", Piece(""))], None
        with _CATCHING_WARNINGS, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            try:
                results = self._results(groups, hints)
                rendered = [(title_of(r), FORMATS[self.format].render(r)) for r in results]
            except (ValueError, MemoryError) as failure:
                error = _about(name, describe(failure))
            except Exception as failure:
                # A fault of ours on one document would otherwise stop every resumed run there.
                error = _about(name, f"internal error, please report it: {failure!r}")
        notes = list(dict.fromkeys(_about(name, str(warning.message)) for warning in caught))
        n_done = len(groups[0].records) if groups[0].is_part else 1
        return [Outcome(title, *piece, notes, error, n_done) for title, piece in rendered]
