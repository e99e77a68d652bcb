"""The chip family that a table's columns show. What counters show is in metrics/chip."""

import re
from collections.abc import Iterable, Sequence
from typing import Final

from advisor.readers.tabular.header import map_header
from advisor.support.text import squeeze

# Columns that only one family has, from msopprof's metric_csv_header.h.
_ONLY_950: Final = re.compile("cubefpratio|closehit|vfratio|bwgm|stucflt")
_ONLY_A2: Final = re.compile("fops|r0read|l1togm|bwscalar|bankgroup|scalarsingle")


def family_of_table(header: Sequence[str]) -> str | None:
    """The family that only this task table can come from."""
    columns = map_header(header).values()
    if any(re.search("exe(ratio|time)$", column.spelling) for column in columns):
        return "310B"
    if not any(column.metric.side for column in columns):
        return None
    both_stores = {"aic_mte3_ratio", "aic_fixpipe_ratio"} <= {column.name for column in columns}
    own_counters = any(re.search("locall2|fixp2ub", column.spelling) for column in columns)
    return "950" if both_stores or own_counters else "A2"


def family_of_op_tables(headers: Iterable[Sequence[str]]) -> str | None:
    """The family, from the headers of a launch's counter tables. None where A2 and 950 both fit."""
    columns = " ".join(squeeze(text) for header in headers for text in header)
    if columns and not re.search("blockid|aiv|fixpipe", columns):
        return "310P"
    if _ONLY_950.search(columns):
        return "950"
    older_pipes = "fixpipe" in columns and "mte1activebw" not in columns
    return "A2" if older_pipes or _ONLY_A2.search(columns) else None
