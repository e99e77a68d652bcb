"""The files that add to a capture's launches: traces, communication, memory.

They never hold the launches themselves, so damage costs only what the file would have added.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from advisor.model.capture import Capture, Reading, Source
from advisor.model.note import Note
from advisor.readers.found import Found, without_host
from advisor.readers.registry import all_formats, format_named
from advisor.support.errors import InputError, problem
from advisor.support.messages import Message


def with_companions(found: Found, beside: Sequence[Path]) -> Found:
    """The capture with those of these files that a format takes as companions, in their order."""
    taken = {
        name: tuple(file for file in beside if one.companions.fullmatch(file.name))
        for name, one in all_formats().items()
        if one.companions
    }
    sources = tuple(Source(name, files) for name, files in taken.items() if files)
    return found.with_capture(companions=sources)


def with_loose_companions(captures: Sequence[Found], beside: Sequence[Path]) -> list[Found]:
    """The captures of a plain folder. If it holds one run, the companions are that run's."""
    launches = [one for one in captures if one.is_launches and not one.home]
    return [with_companions(one, beside) if launches == [one] else one for one in captures]


def read_companions(capture: Capture, chunk_bytes: int) -> Iterator[Reading]:
    """All that each source of companions holds, or else a note on why it was left out."""
    for source in capture.companions:
        read = format_named(source.format).read
        try:
            yield from list(read(replace(capture, sources=(source,)), chunk_bytes))
        except InputError as error:
            yield damaged_companion(Path(str(error.source)), error.problem)
        except OSError as error:
            cause = problem("unreadable", reason=error.strerror or type(error).__name__)
            yield damaged_companion(Path(error.filename or source.files[0]), cause)


def damaged_companion(file: Path, cause: Message) -> Note:
    return Note("companion-damaged", {"file": without_host(file.name), "cause": cause})
