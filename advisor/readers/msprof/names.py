"""msprof's file names, and which of the files that they tell apart make up one export."""

import re
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import Final

from msgspec import Struct

from advisor.model.note import Note

TASK_KINDS: Final = ("kernel_details", "op_summary")
CORE_KINDS: Final = ("ai_core_utilization", "ai_vector_core_utilization")

TALLY_KINDS: Final = ("op_statistic", "task_time")
CAPTURE_NAME: Final = re.compile(r"^(OP)?PROF_\d|_ascend_(pt|ms)$")
DATABASE_NAME: Final = re.compile(r"(msprof|ascend_(pytorch|mindspore)_profiler)[\d_]*\.db")
SOURCE_NAME: Final = re.compile(
    r"op_summary|kernel_details|core_utilization|OpBasicInfo|PipeUtilization|_profiler_output$"
    rf"|^{DATABASE_NAME.pattern}",
    re.IGNORECASE,
)
"""Found in the name of a file or folder that holds launches."""
_OP_LAUNCH: Final = re.compile(r"/OPPROF_\d[^/]*/(device\d+/)?(?!dump/)[^/]+/\d+$")
_PACKED_NAME: Final = re.compile(
    r"\.(zip|tar|tgz|7z|rar)$|(^[^.]*|\.(tar|csv|tsv|json|db|log|out|txt|\d+))\.(gz|bz2|xz|zst|lz4)$",
    re.IGNORECASE,
)
_FORMS: Final = ("csv", "json", "tsv", "xlsx")
_NAME: Final = re.compile(
    rf"({'|'.join(TASK_KINDS + CORE_KINDS + TALLY_KINDS)})((?:_\d{{1,10}})*)(?:_slice_(\d{{1,5}}))?"
    rf"(?:_(\d{{14,17}}))?\.({'|'.join(_FORMS)})",
    re.IGNORECASE,
)
_COMPANION: Final = re.compile(
    r"((op|api|communication)_statistic|task_time|step_trace(_time)?|l2_cache|aicpu(_mi)?|hbm|ddr"
    r"|prof_rule|msprof(_tx)?|trace_view|communication(_matrix)?|memory_record|static_op_mem"
    r"|operator_(memory|details)|npu_(module_)?mem|fusion_op)"
    r"(_slice|_\d+)*\.(csv|json)(\.gz)?"
    r"|analysis\.db|.*\.db-(wal|shm|journal)|README\.txt|visualize_data\.bin"
)
_RECORD: Final = re.compile(
    r"profiler_(info|metadata)(_\d+)*\.json(\.gz)?|(info\.json|sample\.json|(start|end)_info|(host|dev)_start\.log)[.\w]*"
)


class ExportName(Struct, frozen=True):
    kind: str
    numbers: tuple[int, ...]
    """In the old layout: the device, perhaps the model, and the iteration."""
    slice: int | None
    stamp: str
    form: str


def parse_name(file: str, kinds: Container[str] = TASK_KINDS + CORE_KINDS) -> ExportName | None:
    # Arrow reads a compressed tally as it is. Other files are unpacked first.
    found = _NAME.fullmatch(file.removesuffix(".gz") if file.startswith(TALLY_KINDS) else file)
    if found is None or found[1].lower() not in kinds:
        return None
    kind, numbers, piece, stamp, form = found.groups("")
    parsed = tuple(int(number) for number in numbers.split("_")[1:])
    return ExportName(kind.lower(), parsed, int(piece) if piece else None, stamp, form.lower())


def is_companion(file: str) -> bool:
    """Whether it is another of the profiler's files: an aggregate, a trace or a record."""
    return _COMPANION.fullmatch(file) is not None or is_record(file)


def is_record(file: str) -> bool:
    """Whether it is one of the small files that describe a run, and are read for its Facts."""
    return _RECORD.fullmatch(file) is not None


def names_launches(folder: Path) -> bool:
    """Whether a folder is named as a capture is, or as one launch of `msprof op`."""
    return bool(CAPTURE_NAME.search(folder.name) or _OP_LAUNCH.search(folder.as_posix()))


def may_hold_capture(archive: str) -> bool:
    """Whether it is the name of an archive, or of a compressed table or log."""
    return _PACKED_NAME.search(archive) is not None


def series_of(name: str) -> str | None:
    """What rank_0 and rank_3 have in common. None for a name without a number."""
    series, numbers = re.subn(r"\d+", "#", name)
    return series if numbers else None


class Export(Struct, frozen=True):
    """One table, in one file or in slices."""

    files: tuple[Path, ...]
    names: tuple[ExportName, ...]

    @property
    def kind(self) -> str:
        return self.names[0].kind

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.names[0].numbers

    @property
    def recency(self) -> tuple[str, int]:
        return self.names[0].stamp, -_FORMS.index(self.names[0].form)

    def notes(self) -> Iterator[Note]:
        present = {name.slice or 0 for name in self.names}
        if missing := [str(index) for index in range(max(present)) if index not in present]:
            slices = ", ".join(missing[:10] + ["..."] * (len(missing) > 10))
            yield Note("slices-missing", {"file": self.files[-1].name, "slices": slices}, "high")


def group_exports(
    files: Iterable[Path], kinds: Container[str] = TASK_KINDS + CORE_KINDS
) -> list[Export]:
    """The exports among the files that have msprof's names, oldest first."""
    series: dict[tuple[object, ...], list[tuple[ExportName, Path]]] = {}
    for file in files:
        if name := parse_name(file.name, kinds):
            series.setdefault((name.kind, name.numbers, name.form), []).append((name, file))
    exports = [export for members in series.values() for export in _split(members)]
    return sorted(exports, key=lambda export: (export.numbers, export.recency))


def _split(members: list[tuple[ExportName, Path]]) -> Iterator[Export]:
    """The exports among these files.

    Slices may each have their own time stamp, so an export ends where their numbers restart.
    """
    runs: list[dict[int, tuple[ExportName, Path]]] = []
    for name, file in sorted(members, key=lambda m: (m[0].stamp, m[0].slice or 0, m[1])):
        index = name.slice or 0
        if not runs or index in runs[-1] or (name.slice is None and runs[-1]):
            runs.append({})
        runs[-1][index] = (name, file)
    for run in runs:
        names, files = zip(*(run[index] for index in sorted(run)), strict=True)
        yield Export(files, names)
