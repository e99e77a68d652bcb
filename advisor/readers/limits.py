"""How much input is accepted. Each limit is far above real use; docs/limits.md lists them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from advisor.support.errors import InputError

KIB: Final = 1 << 10
MIB: Final = 1 << 20
GIB: Final = 1 << 30

MAX_FILE_BYTES: Final = 64 * GIB
MAX_ROW_BYTES: Final = 4 * MIB
MAX_CELL_BYTES: Final = MIB
MAX_COLUMNS: Final = 4096
MAX_TITLE_ROWS: Final = 50
MAX_METADATA_BYTES: Final = 16 * MIB

MAX_TRACE_EVENT_BYTES: Final = 16 * MIB
MAX_TRACE_NAMES: Final = 2_000_000
"""The different names of a trace's operators, modules, calls and lines."""
MAX_CALL_DEPTH: Final = 1000
"""Operators, or modules, within each other."""

MAX_FOLDER_DEPTH: Final = 32
MAX_ENTRIES: Final = 1_000_000
"""Files and folders under one path, or in one archive."""

MAX_UNPACKED_BYTES: Final = 64 * GIB
MAX_EXPANSION: Final = 500
FREE_EXPANSION_BYTES: Final = 64 * MIB
"""An archive may unpack to this much whatever its own size."""
MAX_ARCHIVE_NESTING: Final = 2
MAX_TAR_HEADER_BYTES: Final = 64 * KIB
"""One member's name, link, attributes and map of holes."""
MAX_ZIP_LISTING_BYTES: Final = 256 * MIB
MAX_SHEET_ROWS: Final = 1 << 20
"""As in Excel."""
MAX_WORKBOOK_TEXT_BYTES: Final = 128 * MIB

DEFAULT_CHUNK_BYTES: Final = 12 * MIB


class LimitError(InputError):
    """The error of a file that is past a limit, so that nothing tells what it holds."""


def check_row(path: Path, line: int, cells: Sequence[str]) -> None:
    if sum(map(len, cells)) <= MAX_CELL_BYTES // 4:  # no character takes more than four bytes
        return
    size = 0
    for cell in (len(cell.encode(errors="replace")) for cell in cells):
        size += cell
        if size > MAX_ROW_BYTES:
            raise long_row(path, line)
        if cell > MAX_CELL_BYTES:
            raise LimitError(_where(path, line), "cell-too-large", mib=MAX_CELL_BYTES // MIB)


def long_row(path: Path, line: int | None = None) -> LimitError:
    return LimitError(_where(path, line), "row-too-long", mib=MAX_ROW_BYTES // MIB)


def _where(path: Path, line: int | None) -> str:
    return f"{path.name}:{line}" if line else path.name
