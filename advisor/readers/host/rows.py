"""Collects a file's rows into the chunk that the later stages take."""

from collections import Counter
from pathlib import Path
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import scope_kinds
from advisor.model.capture import Chunk, Facts
from advisor.support.columns import Cell
from advisor.support.errors import InputError

MAX_ROWS: Final = 4096

Row = dict[str, Cell]


class Rows:
    def __init__(self, scope: str, path: Path) -> None:
        self._scope = scope
        self._path = path
        self._rows: list[Row] = []
        self._names: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, row: Row, subject: str, name: str) -> str:
        """Returns the row's name, which is numbered where the file has had it before."""
        if len(self._rows) == MAX_ROWS:
            cause = f"holds results for more than {MAX_ROWS:,} processors or runs"
            raise InputError(self._path, cause, "Split it into several files.")
        self._names[name] += 1
        name = name if self._names[name] == 1 else f"{name} #{self._names[name]}"
        self._rows.append(row | {"subject": subject, "name": name, "key": name})
        return name

    def facts(self, versions: dict[str, str]) -> Facts:
        models = (row.get(f"{self._scope}_model") for row in self._rows)
        hardware = ", ".join(dict.fromkeys(str(model) for model in models if model))
        return Facts(hardware=hardware or None, versions=versions)

    def chunk(self) -> Chunk:
        kinds = scope_kinds(self._scope)
        names = dict.fromkeys(name for row in self._rows for name in row)
        cells = {name: [row.get(name) for row in self._rows] for name in names}
        columns = {
            name: pd.Categorical(values) if kinds[name] == "text" else np.array(values, dtype=float)
            for name, values in cells.items()
            if any(value is not None for value in values)
        }
        frame = pd.DataFrame(columns).astype({"source_line": np.int64})
        return Chunk(self._scope, frame, self._path.name)
