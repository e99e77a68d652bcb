"""Single launches, for `advisor metrics --per task`."""

import numpy as np
import pandas as pd

from advisor.catalog.thresholds import Thresholds
from advisor.model.capture import Chunk, Facts
from advisor.model.note import Note
from advisor.summarise.counters import assess, drop_unusable
from advisor.summarise.filters import Filters
from advisor.summarise.launches import PLACES, is_launch, operators, places
from advisor.support.columns import numbers, with_columns


class TaskRows:
    """The launches that the filters keep, chunk by chunk of one capture, in order."""

    def __init__(self, filters: Filters, limits: Thresholds) -> None:
        self._filters = filters
        self._limits = limits
        self._impossible = 0
        self._first_impossible: dict[str, str | int] = {}

    def of(self, chunk: Chunk, facts: Facts) -> pd.DataFrame:
        frame = chunk.frame
        validity = assess(frame, facts, self._limits)
        place = places(frame, validity.present)
        codes, names = operators(frame)
        wanted = is_launch(place, codes, validity.present) & self._filters.in_steps(frame)
        kept = self._filters.keeps(frame, (codes, names), wanted)
        lines = numbers(frame, "source_line")[kept & validity.impossible]
        if len(lines) and not self._impossible:
            self._first_impossible = {"file": chunk.source_file, "line": int(lines[0])}
        self._impossible += len(lines)
        columns = {
            "operator": np.array([*names, None], dtype=object)[codes],
            "runs_on": np.array([*PLACES, None, None], dtype=object)[place],
            "source_file": chunk.source_file,
        }
        rows = with_columns(drop_unusable(frame, validity.valid), columns)
        return rows[kept].reset_index(drop=True)

    def notes(self) -> list[Note]:
        args = {"count": self._impossible, **self._first_impossible}
        return [Note("impossible-counters", args)] if self._impossible else []
