"""One run of a profiler: its processes, its log, and how it ended."""

import glob
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final

from advisor.capturing import launcher
from advisor.model.settings import Benchmark
from advisor.support.errors import ConfigError, problem
from advisor.support.files import scratch_folder
from advisor.support.messages import Joined, Message
from advisor.support.run_folder import HEADING, Failure
from advisor.support.text import printable

_GRACE_SECONDS: Final = 5
"""What the processes get to release the device, before they are killed."""
_LAST_LINES: Final = 15
_LAST_BYTES: Final = 4000


class RunError(Exception):
    """A run whose capture must not be judged."""

    def __init__(
        self,
        failure: Failure,
        number: int,
        log: Path,
        detail: Message | None = None,
        end: int | None = None,
    ) -> None:
        """`end` is where the log ended when the fault happened, if more was written later."""
        super().__init__(failure, number)
        self.failure, self.number, self.log, self.detail = failure, number, log, detail
        end = log.stat().st_size if end is None else end
        with log.open("rb") as file:
            file.seek(start := max(end - _LAST_BYTES, 0))
            lines = file.read(end - start).decode(errors="replace").splitlines()
        self.last_lines = [one for one in lines if not one.startswith(HEADING)][-_LAST_LINES:]

    def in_words(self, place: str) -> Message:
        cause = problem(f"run-{self.failure}", number=self.number)
        ending = problem("run-log" if self.last_lines else "run-empty-log", log=self.log)
        quoted = (f"  | {printable(line.expandtabs())}" for line in self.last_lines)
        first = problem("prefix", text=Joined([place, cause], ""))
        return Joined([first, *filter(None, [self.detail]), ending, *quoted], "\n")


def run_profiler(
    profiler: Sequence[str], benchmark: Benchmark, log: Path, timeout: int | None
) -> int:
    """The profiler's exit status. It is a RunError unless the benchmark ran and exited 0."""
    with ExitStack() as stack:
        scratch = scratch_folder(stack)
        job = {
            "command": benchmark.command,
            "folder": str(benchmark.folder.absolute()),
            "log": str(log.absolute()),
        }
        (scratch / "job.json").write_text(json.dumps(job))
        # msprof has refused links as programs, and a virtual environment's Python is one.
        program = [os.path.realpath(sys.executable), shutil.copy(launcher.__file__, str(scratch))]
        if profiler[1] == "op" and (split := next((w for w in program if " " in w), None)):
            raise ConfigError(split, "blank-in-launcher")
        words = [*profiler, *program]
        lines = (printable(shlex.join(one)) for one in (words, benchmark.command))
        log.write_text("".join(f"{HEADING}{line}\n" for line in lines), encoding="utf-8")
        try:
            status = _run_as_session(words, log, timeout)
        except subprocess.TimeoutExpired:
            raise RunError("timeout", timeout or 0, log) from None
        try:
            own, end = json.loads((scratch / "ending.json").read_bytes())
        except (OSError, ValueError):
            raise RunError("not-started", _as_in_a_shell(status), log) from None
    if own:
        raise RunError("status" if own > 0 else "signal", abs(own), log, end=end)
    return _as_in_a_shell(status)


def _as_in_a_shell(status: int) -> int:
    return status if status >= 0 else 128 - status


def _run_as_session(words: Sequence[str], log: Path, timeout: int | None) -> int:
    """However this ends, none of its processes goes on using the device."""
    with log.open("ab") as file:
        try:
            process = subprocess.Popen(
                words, stdin=subprocess.DEVNULL, stdout=file, stderr=file, start_new_session=True
            )
        except OSError as error:
            raise ConfigError(words[0], "unreadable", reason=error.strerror) from error
    try:
        return process.wait(timeout)
    finally:
        _stop(process)


def _stop(leader: "subprocess.Popen[bytes]") -> None:
    """SIGINT would have msprof export what it has, which can take minutes and is never judged."""
    sessions, deadline = {leader.pid}, time.monotonic() + _GRACE_SECONDS

    def send(number: int) -> None:
        for group in {leader.pid, *_living_groups(sessions)}:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(group, number)

    try:
        send(signal.SIGTERM)
        while _living_groups(sessions) and time.monotonic() < deadline:
            time.sleep(0.05)
    finally:  # also on a second Ctrl-C
        send(signal.SIGKILL)
    leader.wait()


def _living_groups(sessions: set[int]) -> set[int]:
    """The process groups in these sessions, to which it adds those that their members started.

    `timeout` makes a group of its own, and torchrun a session for each worker.
    """
    living = {}
    for path in glob.glob("/proc/[0-9]*/stat"):  # noqa: PTH207 (it never raises)
        with suppress(OSError, ValueError):
            state, parent, group, session = Path(path).read_bytes().rpartition(b")")[2].split()[:4]
            if state != b"Z":
                living[int(path.split("/")[2])] = int(parent), int(group), int(session)
    while True:
        members = {pid: group for pid, (_, group, session) in living.items() if session in sessions}
        started = {session for parent, _, session in living.values() if parent in members}
        if started <= sessions:
            return set(members.values())
        sessions |= started
