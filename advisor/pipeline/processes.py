"""Runs one function on each capture in local processes."""

import gc
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, suppress
from multiprocessing import resource_tracker
from typing import TypeVar

from advisor.model.capture import Capture
from advisor.model.settings import Settings

T = TypeVar("T")
Work = Callable[[Capture, Settings], T]


def run_in_processes(
    work: Work[T], captures: Sequence[Capture], settings: Settings
) -> Generator[tuple[int, T], None, None]:
    """Yields each result with its capture's index. A capture that kills its worker has none."""
    waiting = deque(range(len(captures)))
    with ExitStack() as stack:
        # A worker that is killed cannot remove its temporary files, so they all go here.
        scratch = None
        with suppress(OSError):  # most captures need none
            scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="advisor-"))
        while waiting:
            jobs = min(settings.jobs, len(waiting))
            interrupted = yield from _run_pool(work, captures, settings, waiting, jobs, scratch)
            # One death breaks the whole pool. Alone, the innocent captures finish.
            for index in interrupted:
                yield from _run_pool(work, captures, settings, deque([index]), 1, scratch)


def _run_pool(
    work: Work[T],
    captures: Sequence[Capture],
    settings: Settings,
    waiting: deque[int],
    jobs: int,
    scratch: str | None,
) -> Generator[tuple[int, T], None, list[int]]:
    """Works off `waiting` until a worker dies, and returns what was under way then."""
    _start_tracker()
    others = set(multiprocessing.active_children())
    # Forking a process that has Arrow's or a caller's threads is unsafe.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (scratch, gc.get_threshold()))
    running: dict[Future[T], int] = {}
    try:
        while waiting or running:
            while waiting and len(running) < 2 * jobs:
                running[pool.submit(work, captures[waiting[0]], settings)] = waiting[0]
                waiting.popleft()
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running[future], future.result()
                del running[future]
    except BrokenProcessPool:
        return sorted(running.values())
    finally:
        # Nothing is left to wait for, and after Ctrl-C nobody wants to.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(cancel_futures=True)
    return []


def _start_tracker() -> None:
    """Starts the pool's helper process deaf to a closed terminal, as it is to Ctrl-C."""
    if sys.platform != "win32":
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGHUP, signal.SIGQUIT))
        try:
            resource_tracker.ensure_running()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def _start_worker(scratch: str | None, gc_thresholds: tuple[int, int, int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends it
    gc.set_threshold(*gc_thresholds)
    tempfile.tempdir = scratch
    threading.Thread(target=_end_with_parent, args=(scratch,), daemon=True).start()


def _end_with_parent(scratch: str | None) -> None:
    """A parent that is killed cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        if scratch:
            shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)
