"""Run chains on threads, in blocks short enough for Ctrl-C and a progress bar."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from multiseg._core import Chain

Progress = Callable[[int, int], object]
Result = TypeVar("Result")


class _Abandoned(Exception):
    """Ends a chain whose caller has been interrupted."""


class Runner:
    """Runs chains, and reports the iterations done out of a planned number."""

    def __init__(self, n_jobs: int | None = None, progress: Progress | None = None) -> None:
        self._n_jobs, self._progress = n_jobs, progress
        self._done = self._planned = 0
        self._lock = threading.Lock()
        self._abandoned = False

    def advance(
        self, chain: Chain, temperatures: NDArray[np.float64], block: int
    ) -> NDArray[np.float64]:
        """Run an iteration at each temperature, `block` at a time. Returns the log joints."""
        traces = [np.empty(0)]
        for start in range(0, len(temperatures), block):
            if self._abandoned:
                raise _Abandoned
            traces.append(chain.run(temperatures[start : start + block]))
            self._report(len(traces[-1]))
        return np.concatenate(traces)

    def map(
        self, work: Callable[[int], Result], seeds: Sequence[int], n_planned: int
    ) -> list[Result]:
        """Call `work` with each seed. The results do not depend on the number of threads."""
        self._done, self._planned = 0, n_planned
        n_threads = self._n_threads(len(seeds))
        try:
            if n_threads == 1:
                results = [work(seed) for seed in seeds]
            else:
                from joblib import Parallel, delayed

                results = Parallel(n_threads, backend="threading")(map(delayed(work), seeds))
        except BaseException:
            self._abandoned = True
            raise
        self._report(n_planned)
        return results

    def _n_threads(self, n_tasks: int) -> int:
        # None leaves the number to joblib's `parallel_config`, which needs joblib to be loaded.
        if 1 in (n_tasks, self._n_jobs) or (self._n_jobs is None and "joblib" not in sys.modules):
            return 1
        from joblib import effective_n_jobs

        return min(effective_n_jobs(self._n_jobs), n_tasks)

    def _report(self, n_more: int) -> None:
        if self._progress is not None:
            with self._lock:
                self._done = min(self._done + n_more, self._planned)
                self._progress(self._done, self._planned)


@contextmanager
def progress_for(verbose: bool | Progress) -> Iterator[Progress | None]:
    """The user's callback, or a bar on standard error for True."""
    if callable(verbose) or not verbose:
        yield verbose if callable(verbose) else None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Sampling", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
