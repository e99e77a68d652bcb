"""Standard output and error, whatever state they are in."""

import errno
import io
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Final, TextIO

from advisor.support.errors import OutputError, problem
from advisor.support.messages import Lang, translate
from advisor.support.text import inert, inert_json, printable

_QUIET_SECONDS: Final = 1.0
"""Work shorter than this shows no progress bar."""


@contextmanager
def stdout(*, for_people: bool) -> Iterator[TextIO]:
    """Standard output, in UTF-8 if it is for programs. A closed pipe changes no verdict."""
    stream = sys.stdout or io.StringIO()
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=None if for_people else "utf-8", errors="replace")
    try:
        yield stream
        stream.flush()
    except OSError as error:
        # Or Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if error.errno not in (errno.EPIPE, errno.EBADF):
            source = problem("the-standard-output")
            raise OutputError(source, "unwritable", reason=error.strerror) from error


def say(text: str, *, for_people: bool = True) -> None:
    """Prints to standard output. Text for programs must already be inert, in its format's way."""
    text = inert(text) if for_people else text
    with stdout(for_people=for_people) as stream:
        stream.write(text if text.endswith("\n") or not text else f"{text}\n")


def say_json(text: str) -> None:
    say(inert_json(text), for_people=False)


def warn(*lines: str) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(inert("\n".join(map(printable, lines))), file=sys.stderr, flush=True)


def width() -> int:
    return min(max(shutil.get_terminal_size().columns, 60), 120)


def use_color() -> bool:
    return _is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


@contextmanager
def progress_bar(lang: Lang) -> Iterator[Callable[[float], None]]:
    """A function that shows progress: on a terminal, and only once the work has taken a while."""
    began = time.monotonic()
    show: list[Callable[[float], None]] = []
    with ExitStack() as resources:

        def advance(share: float) -> None:
            if not show and time.monotonic() - began > _QUIET_SECONDS and _is_terminal(sys.stderr):
                show.append(_open_bar(resources, lang))
            if show:
                show[0](share)

        yield advance


def _open_bar(resources: ExitStack, lang: Lang) -> Callable[[float], None]:
    from rich.console import Console
    from rich.progress import Progress

    bar = resources.enter_context(Progress(console=Console(stderr=True), transient=True))
    task = bar.add_task(translate("cli.reading", lang), total=1)
    return lambda share: bar.update(task, completed=share)
