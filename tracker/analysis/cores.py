"""Work spread over processes, which stop when the caller does."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import redirect_stderr
from itertools import islice
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_WORKERS = 61
"""Windows can wait on no more."""


def cores() -> int:
    """Those that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spread(work: Callable[[Job], Result], jobs: Iterator[Job], workers: int) -> Generator[Result]:
    """The results, as they come. Closing the generator drops the jobs that have not begun."""
    # A small simulation never pays for these imports.
    from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
    from multiprocessing import get_context

    workers = min(workers, _MOST_WORKERS)
    # Spawn, as a fork is unsafe beside threads. It hands on standard error, and the stand-in
    # that a Textual app puts there has no file descriptor.
    with redirect_stderr(sys.__stderr__):
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _become_worker)
    try:
        running = {pool.submit(work, job) for job in islice(jobs, 2 * workers)}
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            running |= {pool.submit(work, job) for job in islice(jobs, len(done))}
            yield from (future.result() for future in done)
    finally:
        pool.shutdown(cancel_futures=True)


def _become_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(1_000_000, 100)  # by default, a tenth of the time goes on walking the caches
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
