"""Stream groups of documents through workers to the output, in order and in bounded memory."""

import os
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from multiseg.cli import _workers
from multiseg.cli._jobs import TASK_CHARS, Group, Job, Outcome, Task, tasks_of
from multiseg.cli._output import Output
from multiseg.cli._terminal import EXIT_BAD_INPUT, Update, describe, progress, say
from multiseg.common import VERSION
from multiseg.io.readers import Reader, Record
from multiseg.results import counted
from multiseg.text import Unit

if TYPE_CHECKING:
    from multiseg.cli._checkpoint import Checkpoint

# Fewer tasks are done before worker processes would have started.
_TASKS_WORTH_PROCESSES = 8


def _settings_digest(job: Job) -> str:
    import joblib

    return f"{VERSION} {joblib.hash(job)}"


def _in_order(
    tasks: Iterable[Task], workers: _workers.Workers, checkpoint: "Checkpoint | None"
) -> Iterator[Outcome]:
    """Each group's outcome, from the checkpoint where it is there."""
    under_way: deque[tuple[str | None, _workers.Pending]] = deque()
    n_reused = 0

    def finish_oldest() -> list[Outcome]:
        key, wait = under_way.popleft()
        outcomes = wait()
        if checkpoint and key:
            checkpoint.put(key, outcomes)
        return outcomes

    for task in tasks:
        key = checkpoint.key(task) if checkpoint else None
        if checkpoint and key and (saved := checkpoint.get(key)) is not None:
            n_reused += len(saved)
            under_way.append((None, saved.copy))
        else:
            under_way.append((key, workers.submit(task)))
        if len(under_way) >= workers.capacity:
            yield from finish_oldest()
    while under_way:
        yield from finish_oldest()
    if n_reused:
        say("note", f"resumed, with {counted(n_reused, 'result')} from an earlier run")


class Batch:
    """One run of a command, from its options. Those that are left are the model's `parameters`."""

    def __init__(
        self,
        formats: Sequence[str],
        *,
        sources: Sequence[str],
        output: str | None,
        format: str | None,
        force: bool,
        unit: Unit,
        input_format: str | None,
        text_field: str | None,
        encoding: str | None,
        jobs: int | None,
        scheduler: str | None,
        resume: bool,
        **parameters: Any,
    ) -> None:
        self.sources, self.unit, self.parameters = sources, unit, parameters
        self.jobs, self.scheduler, self.resume = jobs, scheduler, resume
        self.output = Output(output, format, formats, sources, force)
        self.reader = Reader(encoding, text_field, input_format, self.report, self.output.is_own)
        self.n_errors = 0

    def report(self, error: Exception | str) -> None:
        """Name a bad file, row or set. The run goes on, and will end with a status of 2."""
        self.n_errors += 1
        say("error", error if isinstance(error, str) else describe(error))

    def _good(self, outcomes: Iterable[Outcome], update: Update | None = None) -> Iterator[Outcome]:
        done = 0
        for outcome in outcomes:
            done += outcome.n_done
            for warning in outcome.warnings:
                say("warning", warning)
            if update:
                update(done)
            if outcome.error is None:
                yield outcome
            else:
                self.report(outcome.error)

    def _choose_workers(
        self, job: Job, opening: list[Task]
    ) -> AbstractContextManager[_workers.Workers]:
        if self.scheduler:
            return _workers.on_cluster(job, self.scheduler)
        if self.jobs == 1:
            return _workers.in_process(job, n_jobs=1)
        from joblib import effective_n_jobs

        n_cores = effective_n_jobs(self.jobs or -1)
        n_chars = sum(group.n_chars for task in opening for group in task)
        is_large = (
            len(opening) == _TASKS_WORTH_PROCESSES or n_chars > _TASKS_WORTH_PROCESSES * TASK_CHARS
        )
        if n_cores > 1 and (is_large or self.jobs):
            is_all = len(opening) < _TASKS_WORTH_PROCESSES
            return _workers.on_cores(job, min(n_cores, len(opening)) if is_all else n_cores)
        return _workers.in_process(job, n_jobs=n_cores)

    def _stream(self, job: Job, opening: list[Task], rest: Iterator[Task]) -> None:
        with ExitStack() as stack:
            checkpoint = update = None
            if path := self.output.checkpoint_path:
                from multiseg.cli._checkpoint import open_checkpoint

                checkpoint = stack.enter_context(
                    open_checkpoint(path, _settings_digest(job), self.resume, self.output.name)
                )
            workers = stack.enter_context(self._choose_workers(job, opening))
            # Results that scroll past are their own sign of progress.
            if not self.output.is_terminal:
                are_sets = job.aligns and not opening[0][0].is_part
                update = stack.enter_context(progress("Sets" if are_sets else "Documents"))
            stream = _in_order(chain(opening, rest), workers, checkpoint)
            self.output.write(self._good(stream, update), checkpoint is not None)

    def run(self, job: Job, groups: Iterable[Group]) -> None:
        # By default Python remembers every warning's text, and here each names another file.
        warnings.simplefilter("always", UserWarning)
        tasks = tasks_of(self.output.checked(groups, job.aligns))
        opening = list(islice(tasks, _TASKS_WORTH_PROCESSES))
        if not (opening or self.n_errors or job.aligns or any(map(os.path.isdir, self.sources))):
            # A list with no rows is also what a recogniser writes for a silent recording.
            say("warning", "the input holds no documents, so it counts as one empty one")
            opening = [[Group([Record(self.sources[0], [], [])])]]
        if len(opening) == 1 and not self.scheduler:
            with progress("Aligning" if job.aligns else "Splitting") as update:
                outcomes = job.run(opening[0], n_jobs=self.jobs or -1, verbose=update)
            self.output.write(self._good(outcomes), sole_writer=False)
        elif opening:
            self._stream(job, opening, tasks)
        elif not self.n_errors:
            raise ValueError("the input holds no documents")
        if self.n_errors:
            raise SystemExit(EXIT_BAD_INPUT)
