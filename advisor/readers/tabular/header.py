"""Where a saved table's header is, and its columns under the catalogue's names and units."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Final, Literal

from msgspec import Struct

from advisor.catalog.metrics import Metric, groups, metrics
from advisor.readers.limits import (
    GIB,
    KIB,
    MAX_COLUMNS,
    MAX_FILE_BYTES,
    MAX_ROW_BYTES,
    MAX_TITLE_ROWS,
    LimitError,
)
from advisor.readers.tabular.json_xlsx import is_workbook, json_header, sheet_heads, unfinished_keys
from advisor.support.decoding import UTF_8, open_text
from advisor.support.errors import InputError
from advisor.support.text import squeeze

# For each unit of the catalogue: the units that a header may state, and what one of those is worth.
_SCALES: Final[Mapping[str, Mapping[str, float]]] = {
    "us": {"ns": 1e-3, "us": 1, "ms": 1e3, "s": 1e6},
    "ns": {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9},
    "ratio": {"%": 0.01},
    "percent": {"%": 1},
    "GiB/s": {"mb/s": 2**-10, "gb/s": 1, "tb/s": 2**10},
    "KiB": {"b": 2**-10, "kb": 1, "mb": 2**10, "gb": 2**20},
    "MHz": {"mhz": 1, "ghz": 1e3},
}
_UNIT_SPELLINGS: Final = {
    "μs": "us",
    "usec": "us",
    "微秒": "us",
    "毫秒": "ms",
    "纳秒": "ns",
    "秒": "s",
    "kib": "kb",
    "mib": "mb",
    "gib": "gb",
    "mib/s": "mb/s",
    "gib/s": "gb/s",
}
_UNIT: Final = re.compile(r"[(\[]([^()\[\]]*)[)\]]$|[ _/]([nuμm]s)$|(%)$")
_LONGEST_HEADER: Final = 100

_HEAD_CHARS: Final = 1 << 16
_DELIMITERS: Final = ",\t;|"
_COUNT_HEADERS: Final = {"count", "calls", "launches", "次数", "调用次数"}


class Column(Struct, frozen=True):
    metric: Metric
    spelling: str
    """The header without its unit, case or punctuation."""
    stated_unit: str = ""

    @property
    def name(self) -> str:
        return self.metric.name

    @property
    def scale(self) -> float | None:
        """What turns a cell into the catalogue's unit. None if the stated unit is unknown."""
        scales = _SCALES.get(self.metric.unit)
        return scales.get(self.stated_unit) if scales and self.stated_unit else 1


@lru_cache(maxsize=4096)
def find_column(header: str) -> Column | None:
    """The column under this header. None if it is unknown, or a metric that we derive."""
    if len(header) > _LONGEST_HEADER:
        return None
    text = unicodedata.normalize("NFKC", header).casefold().strip("\"' \t\r\n")
    unit = ""
    if found := _UNIT.search(text):
        text, unit = text[: found.start()], found[found.lastindex or 0].replace(" ", "")
    spelling = squeeze(text)
    metric = _spellings().get(spelling)
    return Column(metric, spelling, _UNIT_SPELLINGS.get(unit, unit)) if metric else None


def map_header(header: Sequence[str]) -> dict[int, Column]:
    """The known columns by position, one for each metric.

    Of two headers for one metric, the vendor's beats one that a user added: `Op Name` beats
    `Name`, and `(us)` beats `(ms)`.
    """
    found = {i: column for i, text in enumerate(header) if (column := find_column(text))}
    best: dict[str, int] = {}
    for position in sorted(found, key=lambda position: _preference(found[position])):
        best.setdefault(found[position].name, position)
    split = any(column.metric.side for column in found.values())
    if split and "aicore_time_us" in best:
        position = best.pop("aicore_time_us")
        column = found[position]
        found[position] = Column(metrics()["aic_time_us"], column.spelling, column.stated_unit)
        best.setdefault("aic_time_us", position)
    return {position: found[position] for position in sorted(best.values())}


def _preference(column: Column) -> tuple[bool, int, bool]:
    own_name = column.spelling == squeeze(column.name)
    return column.stated_unit != "us" and column.scale != 1, -len(column.spelling), own_name


@cache
def _spellings() -> Mapping[str, Metric]:
    spellings = {}
    for metric in metrics().values():
        if not metric.derived and {"task", "core"} & set(metric.scopes):
            others = [f"{metric.side or ''}{spelling}" for spelling in metric.spellings]
            for spelling in (re.sub("_(us|ns)$", "", metric.name), *others):
                spellings[squeeze(spelling)] = metric
    return spellings


_map_header_once: Final = lru_cache(maxsize=64)(map_header)
"""The ranks of a job all have one header."""

csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))


@dataclass(frozen=True)
class Layout:
    path: Path
    form: Literal["text", "json", "workbook"]
    header: tuple[str, ...]
    header_line: int = 0
    delimiter: str = ","
    is_plain: bool = True
    """Its text is UTF-8 with line feeds, so that its bytes can be cut and parsed as they are."""
    sheet: str = ""
    other_sheets: tuple["Layout", ...] = ()
    """Sheets that hold a table too, and are not read."""

    @cached_property
    def columns(self) -> Mapping[int, Column]:
        return _map_header_once(self.header)

    @cached_property
    def positions(self) -> dict[str, int]:
        return {column.name: position for position, column in self.columns.items()}

    @property
    def scope(self) -> Literal["task", "core"] | None:
        if "duration_us" in self.positions and {"name", "op_type"} & self.positions.keys():
            return "task"
        return "core" if self.has_counters and "core_id" in self.positions else None

    @property
    def has_counters(self) -> bool:
        return any(groups()[column.metric.group].vendor_name for column in self.columns.values())

    @property
    def is_export(self) -> bool:
        """Whether rows are surely launches or cores. A name and a duration may be an aggregate."""
        identified = bool({"start_ns", "task_id"} & self.positions.keys())
        launches = self.scope == "task" and identified and not self.is_aggregate
        return launches or self.scope == "core"

    @property
    def is_aggregate(self) -> bool:
        counts = any(squeeze(header) in _COUNT_HEADERS for header in self.header)
        return counts and "start_ns" not in self.positions


def find_layout(path: Path) -> Layout | None:
    """The file's layout. None unless it has a header with two known columns."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(path.name, "table-too-large", gib=MAX_FILE_BYTES // GIB)
    if is_workbook(path):
        return _workbook_layout(path)
    with open_text(path) as file:
        head = file.read(_HEAD_CHARS)
        line_ends = file.newlines if isinstance(file.newlines, tuple) else (file.newlines,)
        is_plain = file.encoding == UTF_8 and "\r" not in line_ends
    if re.match(r"\s*\[?\s*\{", head):
        return _json_layout(path, head)
    return _text_layout(path, head.split("\n", MAX_TITLE_ROWS + 2)[: MAX_TITLE_ROWS + 2], is_plain)


def table_layout(path: Path) -> Layout | None:
    """As `find_layout`, but None also for a damaged file. Reading it tells why."""
    try:
        return find_layout(path)
    except (InputError, OSError):
        return None


def split_line(line: str, delimiter: str) -> list[str]:
    """The cells of one row. None at all if it is not CSV."""
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []


def _json_layout(path: Path, head: str) -> Layout | None:
    header = json_header(head)
    if not header and path.stat().st_size > _HEAD_CHARS and _known(unfinished_keys(head)) > 1:
        raise LimitError(path.name, "first-row-too-long", kib=_HEAD_CHARS // KIB)
    return _best([Layout(path, "json", header)])


def _text_layout(path: Path, lines: Sequence[str], is_plain: bool) -> Layout | None:
    def layouts() -> Iterator[Layout]:
        for number, line in enumerate(lines[: MAX_TITLE_ROWS + 1], 1):
            delimiter = max(_DELIMITERS, key=line.count)
            header = tuple(split_line(line, delimiter))
            yield Layout(path, "text", header, number, delimiter, is_plain)

    layout = _best(layouts())
    if layout and layout.delimiter == "\t" and "start_ns" in layout.positions:
        return _with_start_tab(layout, lines[layout.header_line :])
    return layout


def _with_start_tab(layout: Layout, lines: Sequence[str]) -> Layout:
    """The vendor ends a start time with a tab. Unquoted among tabs, it makes an empty cell."""
    cells = split_line(next((line for line in lines if line.strip()), ""), "\t")
    after = layout.positions["start_ns"] + 1
    if len(cells) == len(layout.header) + 1 and not cells[after]:
        return replace(layout, header=(*layout.header[:after], "", *layout.header[after:]))
    return layout


def _workbook_layout(path: Path) -> Layout | None:
    found = []
    for sheet, rows in sheet_heads(path, MAX_TITLE_ROWS + 1):
        layouts = (Layout(path, "workbook", tuple(row), line, sheet=sheet) for line, row in rows)
        if layout := _best(layouts):
            found.append(layout)
    found.sort(key=lambda layout: (not layout.is_export, layout.scope is None))
    others = tuple(layout for layout in found[1:] if layout.is_export)
    return replace(found[0], other_sheets=others) if found else None


def _best(layouts: Iterable[Layout]) -> Layout | None:
    """The first row that heads a whole table, or else the first with known columns."""
    partial = None
    for layout in layouts:
        if len(layout.header) <= MAX_COLUMNS and _known(layout.header) > 1:
            if layout.scope:
                return layout
            partial = partial or layout
    return partial


def _known(header: Sequence[str]) -> int:
    """How many of the headers are known, counting no further than two."""
    return len(list(islice(filter(None, map(find_column, header)), 2)))
