"""The work on one task, which is the same in this process, in a worker, and on a cluster."""

import threading
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from multiseg.cli._terminal import describe
from multiseg.io._record import Record
from multiseg.io._report import title_of
from multiseg.io._result import Result
from multiseg.io._write import FORMATS
from multiseg.text._document import Document, Unit
from multiseg.text._results import Segmentation

# A task is enough work to be worth sending, and little enough to lose in a kill.
TASK_CHARS = 100_000
TASK_GROUPS = 200

# Python's warning state belongs to the process, and a cluster's workers have several threads.
_CATCHING_WARNINGS = threading.Lock()


class Group(NamedTuple):
    """Records that give one result: a document to split, or a set to align."""

    records: list[Record]
    set: str | None = None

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
    is_named = not name or message.startswith(f"{name}: ") or message.endswith(f" of {name}")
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
        return [self._outcome(group, hints) for group in task]

    def _outcome(self, group: Group, hints: dict[str, Any]) -> Outcome:
        name = group.set if self.aligns else group.records[0].name
        title, piece, error = "", ("", ""), None
        with _CATCHING_WARNINGS, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            try:
                documents = [r.document(self.unit, self.model.language) for r in group.records]
                result = Result(self.segment(documents, **hints), self.aligns, group.set)
                title, piece = title_of(result), FORMATS[self.format].render(result)
            except (ValueError, MemoryError) as failure:
                error = _about(name, describe(failure))
            except Exception as failure:
                # A fault of ours on one document would otherwise stop every resumed run there.
                error = _about(name, f"internal error, please report it: {failure!r}")
        notes = dict.fromkeys(_about(name, str(warning.message)) for warning in caught)
        return Outcome(title, *piece, list(notes), error)
