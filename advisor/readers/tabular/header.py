"""Where a saved table's header is, and its columns under the catalogue's names and units."""

import codecs
import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Final, Literal, TextIO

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
from advisor.readers.tabular.cells import decode
from advisor.readers.tabular.json_xlsx import is_workbook, json_header, sheet_heads, unfinished_keys
from advisor.support.errors import InputError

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
    "\u794d": "us",  # the bytes of a Western Windows "µs", read as GBK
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

_HEAD_BYTES: Final = 1 << 16
_DELIMITERS: Final = ",\t;|"
_BYTE_ORDER_MARKS: Final = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_COUNT_HEADERS: Final = {"count", "calls", "launches", "次数", "调用次数"}


@dataclass(frozen=True)
class Column:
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


def squeeze(header: str) -> str:
    """Without case, spacing or punctuation."""
    return re.sub(r"[\W_]", "", header.casefold())


@lru_cache(maxsize=4096)
def find_column(header: str) -> Column | None:
    """None for an unknown header, a metric that we derive, or a side that lacks the metric."""
    if len(header) > _LONGEST_HEADER:
        return None
    text = unicodedata.normalize("NFKC", header).casefold().strip("\ufeff\"' \t\r\n")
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


def chip_family(header: Sequence[str]) -> str | None:
    """The family that only these columns can come from."""
    columns = map_header(header).values()
    if any(re.search("exe(ratio|time)$", column.spelling) for column in columns):
        return "310B"
    if not any(column.metric.side for column in columns):
        return None
    both_stores = {"aic_mte3_ratio", "aic_fixpipe_ratio"} <= {column.name for column in columns}
    own_counters = any(re.search("locall2|fixp2ub", column.spelling) for column in columns)
    return "950" if both_stores or own_counters else "A2"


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
    transcode_from: str | None = None
    """The codec of a text file whose lines cannot be told from its bytes as they are."""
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
    """None unless the file has a header with two known columns."""
    if path.stat().st_size > MAX_FILE_BYTES:
        cause = f"is larger than {MAX_FILE_BYTES // GIB} GiB"
        raise InputError(path.name, cause, "Give msprof's slices instead.")
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    if is_workbook(path, head):
        return _workbook_layout(path)
    codec = _wide_codec(head)
    if codec:
        head = head.decode(codec, errors="replace").encode()
    head = head.removeprefix(codecs.BOM_UTF8)
    if re.match(rb"\s*\[?\s*\{", head):
        return _json_layout(path, decode(head))
    if b"\r" in head and b"\n" not in head:
        codec = codec or "utf-8"
    lines = head.splitlines() if codec else head.split(b"\n")
    return _text_layout(path, [decode(line) for line in lines[: MAX_TITLE_ROWS + 2]], codec)


def open_text(path: Path) -> TextIO:
    """Any text file, with its line ends as they are. Its start decides the encoding."""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    # The head may end inside a character.
    chinese = "\ufffd" in head.decode(errors="replace")[:-1] and "\ufffd" not in decode(head)[:-1]
    codec = _wide_codec(head) or ("gb18030" if chinese else "utf-8-sig")
    return path.open(encoding=codec, errors="replace", newline="")


def split_line(line: str, delimiter: str) -> list[str]:
    """The cells of one row. None at all if it is not CSV."""
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []


def _wide_codec(head: bytes) -> str | None:
    if re.match(rb"(?:[^\0]\0){4}", head):
        return "utf-16-le"
    if re.match(rb"(?:\0[^\0]){4}", head):
        return "utf-16-be"
    return next((name for mark, name in _BYTE_ORDER_MARKS.items() if head.startswith(mark)), None)


def _json_layout(path: Path, head: str) -> Layout | None:
    header = json_header(head)
    if not header and path.stat().st_size > _HEAD_BYTES and _known(unfinished_keys(head)) > 1:
        cause = f"has a first row that does not end within {_HEAD_BYTES // KIB} KiB"
        raise LimitError(path.name, cause, "Export the capture again.")
    return _best([Layout(path, "json", header)])


def _text_layout(path: Path, lines: Sequence[str], codec: str | None) -> Layout | None:
    def layouts() -> Iterator[Layout]:
        for number, line in enumerate(lines[: MAX_TITLE_ROWS + 1], 1):
            delimiter = max(_DELIMITERS, key=line.count)
            header = tuple(split_line(line, delimiter))
            yield Layout(path, "text", header, number, delimiter, codec)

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
