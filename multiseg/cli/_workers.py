"""Where tasks run: in this process, in one process a core, or on a Dask cluster."""

import os
import pickle
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, NamedTuple

from multiseg.cli._jobs import Job, Outcome, Task
from multiseg.common import missing_extra

Pending = Callable[[], list[Outcome]]

# With this many tasks waiting for each worker, one slow task leaves no other worker idle.
_TASKS_A_WORKER = 4
_CONNECT_SECONDS = 10
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_LOST = "perhaps for lack of memory; with -o, the same command goes on from where it stopped"

_job_of_process: Job


class Workers(NamedTuple):
    """`submit` starts a task and gives what waits for it. At most `capacity` are under way."""

    submit: Callable[[Task], Pending]
    capacity: int


@contextmanager
def in_process(job: Job, **hints: Any) -> Iterator[Workers]:
    yield Workers(lambda task: partial(job.run, task, **hints), 1)


def _exit_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _start_process(job: Job, parent: int) -> None:
    global _job_of_process
    _job_of_process = job
    # Ctrl-C reaches every process of the terminal, and the parent alone should act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # elsewhere, a process keeps its parent's number for good
        threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()


def _run_in_process(task: Task) -> list[Outcome]:
    return _job_of_process.run(task)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker that starts in here inherits the hold, so Ctrl-C cannot break into its imports."""
    from multiprocessing import resource_tracker

    with ExitStack() as stack:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # starting it later would lift the hold
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


@contextmanager
def on_cores(job: Job, n_processes: int) -> Iterator[Workers]:
    """Processes and not threads, since splitting sentences and writing JSON hold the GIL."""
    from multiprocessing import active_children

    from joblib.externals import loky

    others = set(active_children())
    pool = loky.ProcessPoolExecutor(
        n_processes, initializer=_start_process, initargs=(job, os.getpid()), env=_ONE_THREAD
    )

    def submit(task: Task) -> Pending:
        with _interrupts_held():
            return pool.submit(_run_in_process, task).result

    try:
        yield Workers(submit, _TASKS_A_WORKER * n_processes)
    except loky.BrokenProcessPool:
        raise OSError(f"a worker process died, {_LOST}") from None
    except BaseException:
        # The pool's own `kill_workers` can crash its thread while tasks are still queued.
        for worker in set(active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown()


def _run_on_cluster(task: bytes, job: Job) -> list[Outcome]:
    return job.run(pickle.loads(task))


@contextmanager
def on_cluster(job: Job, address: str) -> Iterator[Workers]:
    from concurrent.futures import CancelledError

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise missing_extra("--scheduler", "dask") from None

    with Client(address, timeout=_CONNECT_SECONDS, set_as_default=False) as client:

        def send(function: Callable[..., Any], value: Job | Task, *others: Any) -> Any:
            # As bytes, because Dask would search every string of a list for its own keys.
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                return client.submit(function, pickle.dumps(value), *others, pure=False)

        # As the result of a task, the job and its lexicon reach each worker once. Unlike
        # scattered data, the scheduler can make it again if the workers that hold it die.
        shared = send(pickle.loads, job)
        capacity = _TASKS_A_WORKER * max(sum(client.nthreads().values()), 4)
        try:
            yield Workers(lambda task: send(_run_on_cluster, task, shared).result, capacity)
        except KilledWorker:
            raise OSError(f"one task ended several workers, {_LOST}") from None
        except CancelledError:
            raise OSError(f"the scheduler at {address} was lost, {_LOST}") from None
