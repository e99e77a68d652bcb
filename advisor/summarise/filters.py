"""--op, --exclude-op and --step."""

from collections.abc import Container
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from advisor.catalog.metrics import scopes
from advisor.model.capture import Summary
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.support.columns import Bools, Ints, coded, matching, numbers, texts
from advisor.support.errors import InputError, problem


class Filters:
    """Applies the filters, and remembers which of them ever met a row."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.matched: set[str] = set()
        self.first_start_ns: int | None = None
        """The start of the first row. It dates a capture in which --step leaves no launch."""
        self.devices: set[int] = set()
        """The devices that --step has seen, including those in which it leaves no launch."""

    def in_steps(self, frame: pd.DataFrame) -> Bools:
        """The rows that --step keeps."""
        wanted = self._settings.steps
        if not wanted:
            return np.ones(len(frame), dtype=bool)
        steps, devices = numbers(frame, "step"), pd.unique(numbers(frame, "device_id"))
        self.devices |= {int(device) for device in devices if 0 <= device < 2**31}
        if not self.first_start_ns and "start_ns" in frame.columns and len(frame):
            self.first_start_ns = int(frame["start_ns"].iloc[0]) or None
        self.matched |= {f"--step {step}" for step in wanted if (steps == step).any()}
        return np.isin(steps, wanted)

    def keeps(self, frame: pd.DataFrame, operators: tuple[Ints, list[str]], among: Bools) -> Bools:
        """Which of `among` the operator filters keep."""
        ops, excluded = self._settings.ops, self._settings.exclude_ops
        if not ops and not excluded:
            return among
        names = coded(frame, "name")

        def meets(option: str, glob: str) -> Bools:
            found = (matching(*operators, glob) | matching(*names, glob)) & among
            if found.any():
                self.matched.add(f"{option} {glob}")
            return found

        kept = np.any([meets("--op", glob) for glob in ops], axis=0) if ops else among
        for glob in excluded:
            kept = kept & ~meets("--exclude-op", glob)
        return np.asarray(kept, dtype=bool)

    def chosen_rows(self, table: pd.DataFrame) -> pd.DataFrame:
        """The rows of a finished table that the filters keep. --step needs a `step` column."""
        among = self.in_steps(table) if "step" in table else np.ones(len(table), dtype=bool)
        kept = self.keeps(table, coded(table, "operator"), among)
        return table if kept.all() else table[kept].reset_index(drop=True)


def require_matches(matched: Container[str], settings: Settings, path: Path) -> None:
    """Refuses a filter that matched nothing: a typo must not make the gate check less."""
    where = problem("newest-run-in", path=str(path)) if settings.runs == "latest" else str(path)
    for step in settings.steps:
        if f"--step {step}" not in matched:
            raise InputError(f"--step {step}", "step-unmatched", where=where)
    for glob in settings.ops:
        if f"--op {glob}" not in matched:
            raise InputError(f"--op {glob}", "op-unmatched", where=where)


def filter_summary(summary: Summary, settings: Settings) -> Summary:
    """A stored summary with the rows that the filters keep. Its launches are gone."""
    filtered = [scope for scope in summary.tables if scopes()[scope].filtered]
    if not filtered:
        return summary
    filters, tables = Filters(settings), dict(summary.tables)
    tables |= {scope: filters.chosen_rows(tables[scope]) for scope in filtered}
    if "kernel" in tables and len(tables["kernel"]) < len(summary.tables["kernel"]):
        operators, keys = texts(tables["kernel"], "operator"), texts(tables["kernel"], "key")
        for scope in [scope for scope, rows in tables.items() if "kernel_key" in rows]:
            owners = pd.Index(texts(tables[scope], "kernel_key"))
            tables[scope] = tables[scope][owners.isna() | owners.isin(keys)]
        if (sequences := tables.get("sequence")) is not None:
            ends = [pd.Index(texts(sequences, f"{end}_operator")) for end in ("first", "last")]
            whole = ends[0].isin(operators) & ends[1].isin(operators)
            tables["sequence"] = sequences[whole | (texts(sequences, "sequence_kind") == "gap")]
    notes = (*summary.notes, Note("steps-not-stored")) if settings.steps else summary.notes
    steps = {f"--step {step}" for step in settings.steps}
    return replace(
        summary, tables=tables, notes=notes, matched_filters=frozenset(filters.matched | steps)
    )
