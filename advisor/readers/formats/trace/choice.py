"""Picks one of the records that a profiler leaves of the same calls."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from advisor.readers.formats.trace.blocks import start_of
from advisor.readers.msprof.names import is_companion, parse_name

_VIEWS: Final = ("trace_view.json", "trace_view.json.gz")
_TIMELINE: Final = re.compile(
    r"msprof(?P<part>(?:_\d{1,10})*)(?:_slice_(?P<slice>\d{1,5}))?(?:_(?P<stamp>\d{14,17}))?"
    r"\.json(\.gz)?"
)
_OF_FRAMEWORK: Final = re.compile(rb'"cat"\s*:\s*"(cpu_op|python_function|async_npu)"')
_OF_MSPROF: Final = re.compile(rb'"(connection_id|Ascend Hardware|AI Core Freq)"')


def best_record(files: Sequence[Path]) -> list[Path]:
    """A trace, its slices or a database. The framework's hold all that msprof's do, and more."""
    views = [file for file in files if file.name in _VIEWS]
    if views:
        return views[:1]
    databases = sorted((file for file in files if is_database(file)), reverse=True)
    unknown = {
        file: start_of(file)
        for file in files
        if not (file in databases or is_companion(file.name) or parse_name(file.name))
    }
    return (
        [file for file, start in unknown.items() if _OF_FRAMEWORK.search(start)][:1]
        or [file for file in databases if not file.name.startswith("msprof")][:1]
        or _newest_timeline(files)
        or [file for file, start in unknown.items() if _OF_MSPROF.search(start)][:1]
        or databases[:1]
    )


def is_trace(file: Path) -> bool:
    if is_database(file) or parse_name(file.name):
        return False
    start = start_of(file)
    return bool(file.name in _VIEWS or _OF_FRAMEWORK.search(start) or _OF_MSPROF.search(start))


def is_database(file: Path) -> bool:
    return not file.name.endswith((".json", ".json.gz"))


def missing_slices(files: Sequence[Path]) -> list[int]:
    names = filter(None, (_TIMELINE.fullmatch(file.name) for file in files))
    present = {int(name["slice"] or 0) for name in names}
    return sorted(set(range(max(present, default=0))) - present)


def _newest_timeline(files: Sequence[Path]) -> list[Path]:
    """The files of the last export. The old layout has one for each iteration, and these add up."""
    named = [(name, file) for file in files if (name := _TIMELINE.fullmatch(file.name))]
    named.sort(key=lambda pair: (pair[0]["stamp"] or "", int(pair[0]["slice"] or 0)))
    exports: dict[str, dict[str | None, Path]] = {}
    for name, file in named:
        slices = exports.setdefault(name["part"], {})
        # Slices may each have their own time stamp, so an export ends where their numbers restart.
        restarts = name["slice"] in slices and slices[name["slice"]].name != file.stem
        if restarts or name["slice"] is None or None in slices:
            slices.clear()
        slices[name["slice"]] = file
    return [file for slices in exports.values() for file in slices.values()]
