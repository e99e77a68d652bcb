"""Sorts the files of one folder by what the formats make of their content."""

import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from advisor.model.capture import Capture, Source
from advisor.readers.archives.unpack import ARCHIVE_SUFFIX
from advisor.readers.archives.zip import zip_names
from advisor.readers.found import LAUNCH_FORMATS, Found, readable, unreadable
from advisor.readers.limits import LimitError
from advisor.readers.msprof.loose import launch_captures
from advisor.readers.msprof.names import SOURCE_NAME, is_companion, is_record, parse_name
from advisor.readers.registry import Format, all_formats, format_named, formats_of
from advisor.readers.sniffing import Sample
from advisor.support.errors import problem
from advisor.support.own_files import is_own_output

# Manuals and programs quote tables and logs, and are neither.
_QUOTES_OTHERS: Final = re.compile(
    r"(README|CHANGELOG)\b.*|.*\.(py[ci]?|ipynb|sh|c|cc|cpp|cu|h|hpp|js|ya?ml|toml|rst|patch|diff)",
    re.IGNORECASE,
)
_MEMBER_OF_INTEREST: Final = re.compile(r"\.(csv|tsv|db|log|xlsx)\b")


@dataclass
class Loose:
    captures: list[Found] = field(default_factory=list)
    ungrouped: dict[Path, str] = field(default_factory=dict)
    """Files whose captures can span folders, each with its format."""
    archives: list[Path] = field(default_factory=list)
    foreign: list[Path] = field(default_factory=list)


def find_loose(files: Sequence[Path], named: bool = False) -> Loose:
    """What these files are. Those that the user `named` get the benefit of the doubt."""
    loose = Loose()
    exports = [f for f in files if parse_name(f.name) and (named or not is_own_output(f))]
    launches: dict[str, list[Sample]] = {name: [] for name in LAUNCH_FORMATS}
    for path in (file for file in files if not parse_name(file.name)):
        try:
            _sort_file(Sample(path, named), loose, launches)
        except OSError as error:
            loose.captures.append(unreadable(path, problem("unreadable", reason=error.strerror)))
    # A profiler writes the same launches several times over, and only its rules tell which count.
    tables = [file.layout for file in launches["table"] if file.layout]
    databases = [file.path for file in launches["database"]]
    loose.captures += launch_captures(exports, tables, databases, named)
    return loose


def grouped_captures(files: Mapping[Path, str]) -> Iterator[Found]:
    """The captures that the `ungrouped` files of any number of folders make up."""
    by_format = defaultdict(list)
    for file, name in files.items():
        by_format[name].append(file)
    for name, own in by_format.items():
        if group := format_named(name).group:
            yield from (readable(place, name, name, *some) for place, some in group(own).items())


def holds_input(path: Path) -> bool:
    """Whether it is a file that would be read."""
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return False
    loose = find_loose([path])
    return bool(loose.captures or loose.ungrouped)


def _sort_file(file: Sample, loose: Loose, launches: Mapping[str, list[Sample]]) -> None:
    path = file.path
    if not (candidates := _candidates(file)):
        return
    if file.is_archive:
        loose.archives.append(path)
    elif not (names := formats_of(file, candidates)):
        loose.foreign.append(path)
    elif names[0] in launches:
        launches[names[0]].append(file)
    elif candidates[names[0]].group:
        loose.ungrouped[path] = names[0]
    else:
        sources = tuple(Source(name, (path,)) for name in names)
        loose.captures.append(Found(path, Capture("", names[0], sources)))


def _candidates(file: Sample) -> Mapping[str, Format]:
    """The formats that are asked about a file."""
    path = file.path
    if file.named:
        return all_formats()
    if is_record(path.name):
        return {}
    if is_companion(path.name) and path.suffix != ".csv":
        return {name: one for name, one in all_formats().items() if one.joins_capture}
    if _QUOTES_OTHERS.fullmatch(path.name) or is_own_output(path) or _is_other_zip(file):
        return {}
    return all_formats()


def _is_other_zip(file: Sample) -> bool:
    """Whether it is a checkpoint, a wheel or a document. They are zip files, and can be large."""
    name = file.path.name
    if ARCHIVE_SUFFIX.search(name) or not (file.head.startswith(b"PK") and file.is_archive):
        return False
    try:
        members = "\n".join(zip_names(file.path))
    except LimitError:
        return False
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return ".zip" not in name.lower()
    return not (SOURCE_NAME.search(members) or _MEMBER_OF_INTEREST.search(members))
