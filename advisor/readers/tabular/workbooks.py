"""Opens an .xlsx workbook so that openpyxl never holds more of it than the limits allow."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Final

from openpyxl.reader.excel import ExcelReader
from openpyxl.xml.constants import SHARED_STRINGS

from advisor.readers.archives.zip import BOUNDED_METHODS, open_zip
from advisor.readers.limits import (
    MAX_METADATA_BYTES,
    MAX_ROW_BYTES,
    MAX_WORKBOOK_TEXT_BYTES,
    MIB,
    LimitError,
    long_row,
)
from advisor.support.errors import InputError

_ROW_OR_TEXT: Final = re.compile(rb"<(\w+:)?(row|si)[\s/>]")


@contextmanager
def open_workbook(path: Path) -> Iterator[Any]:
    # It warns of styles and extensions that it would drop on saving, and nothing is saved.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        with open_zip(path) as archive, path.open("rb") as file:
            if any(part.compress_type not in BOUNDED_METHODS for part in archive.infolist()):
                raise zipfile.BadZipFile
            reader: Any = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
            reader.archive = parts = _Parts(path, archive)
            reader.read_manifest()
            if texts := reader.package.find(SHARED_STRINGS):
                parts.check_size(texts.PartName[1:], MAX_WORKBOOK_TEXT_BYTES)
            reader.read()
            yield reader.wb
    except InputError:
        raise
    except Exception as error:  # openpyxl lets out whatever its zip and XML layers raise
        raise InputError(path.name, "workbook-damaged", reason=type(error).__name__) from error


class _Parts:
    """Stands in for the zip file. openpyxl streams sheets and texts, and reads the rest whole."""

    def __init__(self, path: Path, archive: zipfile.ZipFile) -> None:
        self.filename, self.namelist = path.name, archive.namelist
        self._path, self._archive = path, archive

    def check_size(self, name: str, limit: int) -> None:
        if self._archive.getinfo(name).file_size > limit:
            raise LimitError(self._path.name, "workbook-part", mib=limit // MIB, name=name)

    def read(self, name: str) -> bytes:
        self.check_size(name, MAX_METADATA_BYTES)
        with self._archive.open(name) as part:
            return part.read(MAX_METADATA_BYTES)

    def open(self, name: str) -> "_Rows":
        return _Rows(self._path, self._archive.open(name))


class _Rows:
    """A stream of XML that refuses an overlong row before the parser has all of it."""

    def __init__(self, path: Path, part: IO[bytes]) -> None:
        self.close = part.close
        self._path, self._part = path, part
        self._row_bytes = 0

    def __enter__(self) -> "_Rows":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(self, size: int) -> bytes:
        piece = self._part.read(size)
        self._row_bytes = 0 if _ROW_OR_TEXT.search(piece) else self._row_bytes + len(piece)
        if self._row_bytes > MAX_ROW_BYTES:
            raise long_row(self._path)
        return piece
