"""The formats that can be read. Each module or package in formats/ is one, and has a `FORMAT`."""

import pkgutil
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path

from msgspec import Struct

from advisor.model.capture import Capture, Reading
from advisor.readers import formats
from advisor.readers.sniffing import Sample


class Format(Struct, frozen=True):
    recognise: Callable[[Sample], bool]
    """Whether a file is of this format, by its content. `never` if it reads only companions."""
    read: Callable[[Capture, int], Iterator[Reading]]
    """Reads `capture.files`, which are this format's alone, in chunks of about so many bytes."""
    order: int = 50
    """Formats are asked from the lowest order up, and the first that recognises a file has it."""
    shares_files: bool = False
    """It can stand among other text, so later formats with this mark may have the file too."""
    joins_capture: bool = False
    """In a profiler's folder, its file is one more source of that folder's capture."""
    companions: re.Pattern[str] | None = None
    """The names of the files beside a capture's launches that it reads, all as one source.
    `read` names the file in an InputError, which then costs only this source."""
    group: Callable[[Sequence[Path]], Mapping[Path, Sequence[Path]]] | None = None
    """Gathers its files, from all folders, into captures by place. Without it, each file is one."""


def never(_: Sample) -> bool:
    return False


def format_named(name: str) -> Format:
    found: Format = import_module(f"{formats.__name__}.{name.replace('-', '_')}").FORMAT
    return found


@cache
def all_formats() -> Mapping[str, Format]:
    """The formats by name, in their order. The name is the module's, with hyphens."""
    names = (module.name.replace("_", "-") for module in pkgutil.iter_modules(formats.__path__))
    return dict(sorted(((n, format_named(n)) for n in names), key=lambda pair: pair[1].order))


def formats_of(file: Sample, among: Mapping[str, Format]) -> list[str]:
    """The names of the formats that have the file. Empty if none knows it."""
    names: list[str] = []
    for name, candidate in among.items():
        if (not names or candidate.shares_files) and candidate.recognise(file):
            names.append(name)
            if not candidate.shares_files:
                break
    return names
