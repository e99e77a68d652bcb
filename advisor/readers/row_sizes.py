"""The limits on a row and its cells, which are the same for every form of table."""

from collections.abc import Sequence
from pathlib import Path

from advisor.readers.limits import MAX_CELL_BYTES, MAX_ROW_BYTES, MIB, LimitError


def check_row(path: Path, line: int, cells: Sequence[str]) -> None:
    if sum(map(len, cells)) <= MAX_CELL_BYTES // 4:  # no character takes more than four bytes
        return
    size = 0
    for cell in (len(cell.encode(errors="replace")) for cell in cells):
        size += cell
        if size > MAX_ROW_BYTES:
            raise long_row(path, line)
        if cell > MAX_CELL_BYTES:
            raise _too_large(path, line, f"has a cell larger than {MAX_CELL_BYTES // MIB} MiB")


def long_row(path: Path, line: int | None = None) -> LimitError:
    return _too_large(path, line, f"has a row longer than {MAX_ROW_BYTES // MIB} MiB")


def _too_large(path: Path, line: int | None, cause: str) -> LimitError:
    where = f"{path.name}:{line}" if line else path.name
    return LimitError(where, cause, "Export the capture again.")
