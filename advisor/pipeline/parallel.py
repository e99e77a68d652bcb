"""Runs one function on each capture or batch of cases, in local processes or on a Dask cluster."""

import gc
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, suppress
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, Final, TypeVar

from advisor.model.capture import Capture
from advisor.model.settings import Settings
from advisor.model.version import __version__
from advisor.support.errors import ConfigError
from advisor.support.source_paths import CLIENTS_TREE, work_tree

T = TypeVar("T")
Item = TypeVar("Item")
Work = Callable[[Capture, Settings], T]


CONNECT_SECONDS: Final = 10
NO_WORKER_SECONDS: Final = 30
"""How long a cluster may be without workers before what is left counts as lost."""


def run_in_processes(
    work: Callable[[Item, Settings], T], items: Sequence[Item], settings: Settings
) -> Generator[tuple[int, T], None, None]:
    """Yields each result with its item's index. An item that kills its worker has none."""
    waiting = deque(range(len(items)))
    with ExitStack() as stack:
        # A worker that is killed cannot remove its temporary files, so they all go here.
        scratch = None
        with suppress(OSError):  # most captures need none
            scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="advisor-"))
        while waiting:
            jobs = min(settings.jobs, len(waiting))
            interrupted = yield from _run_pool(work, items, settings, waiting, jobs, scratch)
            # One death breaks the whole pool. Alone, the innocent items finish.
            for index in interrupted:
                yield from _run_pool(work, items, settings, deque([index]), 1, scratch)


def _run_pool(
    work: Callable[[Item, Settings], T],
    items: Sequence[Item],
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
                running[pool.submit(work, items[waiting[0]], settings)] = waiting[0]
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
    """Starts the pool's helper process so that it ignores a closed terminal and Ctrl-C."""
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
    """Ends this worker when its parent is gone. One that was killed cannot do so."""
    if parent := multiprocessing.parent_process():
        parent.join()
        if scratch:
            shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)


def run_on_cluster(
    work: Work[T], captures: Sequence[Capture], settings: Settings
) -> Generator[tuple[int, T], None, None]:
    """Yields each result with its capture's index. Dask retries a lost worker's captures."""
    with _connect(str(settings.scheduler)) as client:
        root = work_tree()

        def submit(index: int) -> Any:
            task = (root, work, captures[index], settings)
            return client.submit(_on_worker, __version__, *task, pure=False)

        blamed = yield from _gather(client, {submit(i): i for i in range(len(captures))})
        # Dask blames every capture that a dying worker held. Alone, the innocent ones finish.
        for index in blamed:
            yield from _gather(client, {submit(index): index})


def _on_worker(version: str, root: Path, work: Work[T], capture: Capture, settings: Settings) -> T:
    if version != __version__:
        raise RuntimeError(f"it has advisor {__version__}, not {version}")
    CLIENTS_TREE.set(root)
    return work(capture, settings)


def _gather(client: Any, running: dict[Any, int]) -> Generator[tuple[int, Any], None, list[int]]:
    """Yields results as they come, and returns the captures that Dask gave up on."""
    from distributed import KilledWorker

    blamed, staffed_at = [], time.monotonic()
    while running and time.monotonic() - staffed_at < NO_WORKER_SECONDS:
        done = [future for future in running if future.done()]
        for future in done:
            index = running.pop(future)
            if future.cancelled():
                continue
            if isinstance(error := future.exception(), KilledWorker):
                blamed.append(index)
            elif error:
                raise ConfigError("--scheduler", "worker-failed", reason=str(error)) from error
            else:
                yield index, future.result()
        if done or (client.status == "running" and client.nthreads()):
            staffed_at = time.monotonic()
        time.sleep(0 if done else 0.1)
    return [] if running else sorted(blamed)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise ConfigError("--scheduler", "no-dask") from error
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConfigError(f"--scheduler {address}", "no-scheduler") from error
