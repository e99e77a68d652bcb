"""Single launches, for `advisor metrics --per task`."""

import numpy as np
import pandas as pd

from advisor.catalog.thresholds import Thresholds
from advisor.model.capture import Chunk, Facts
from advisor.summarise.counters import ImpossibleRows, drop_unusable
from advisor.summarise.filters import Filters
from advisor.summarise.launches import PLACES, classify
from advisor.support.columns import with_columns


def task_rows(
    chunk: Chunk, facts: Facts, filters: Filters, limits: Thresholds, impossible: ImpossibleRows
) -> pd.DataFrame:
    """The chunk's launches that the filters keep. It adds the faulty ones to `impossible`."""
    frame = chunk.frame
    rows = classify(frame, facts, filters, limits)
    kept = filters.keeps(frame, rows.operators, rows.is_launch)
    impossible.add(frame, kept & rows.validity.impossible, chunk.source_file)
    codes, names = rows.operators
    columns = {
        "operator": np.array([*names, None], dtype=object)[codes],
        "runs_on": np.array([*PLACES, None, None], dtype=object)[rows.place],
        "source_file": chunk.source_file,
    }
    frame = with_columns(drop_unusable(frame, rows.validity.valid), columns)
    return frame[kept].reset_index(drop=True)
