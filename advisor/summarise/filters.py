"""--op, --exclude-op and --step."""

from collections.abc import Container
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from advisor.model.capture import Summary
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.support.columns import Bools, Ints, coded, matching, numbers, texts
from advisor.support.errors import InputError


class Filters:
    """Applies the filters, and remembers which of them ever met a row."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.matched: set[str] = set()
        self.first_start_ns: int | None = None
        """Under --step, which may leave a capture no launch to tell its time by."""
        self.devices: set[int] = set()
        """Under --step, which may leave one of them no launch."""

    def in_steps(self, frame: pd.DataFrame) -> Bools:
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


def require_matches(matched: Container[str], settings: Settings, path: Path) -> None:
    """A mistyped filter must not turn into a gate that checks less than its owner thinks."""
    where = f"the newest run in {path}" if settings.runs == "latest" else path
    for step in settings.steps:
        if f"--step {step}" not in matched:
            remedy = "`advisor metrics --per task` shows each launch's step, if steps were marked."
            raise InputError(f"--step {step}", f"matches no launch in {where}", remedy)
    for glob in settings.ops:
        if f"--op {glob}" not in matched:
            remedy = "It must match a whole operator or name; `advisor metrics` lists them."
            raise InputError(f"--op {glob}", f"matches no kernel in {where}", remedy)


def filter_summary(summary: Summary, settings: Settings) -> Summary:
    """The operator filters on a stored summary, whose launches are gone."""
    if "kernel" not in summary.tables:
        return summary
    filters, tables = Filters(settings), dict(summary.tables)
    kernels = tables["kernel"]
    kept = filters.keeps(kernels, coded(kernels, "operator"), np.ones(len(kernels), dtype=bool))
    if not kept.all():
        tables["kernel"] = kernels = kernels[kept].reset_index(drop=True)
        operators, keys = texts(kernels, "operator"), texts(kernels, "key")
        if (cores := tables.get("core")) is not None:
            owners = pd.Index(texts(cores, "kernel_key"))
            tables["core"] = cores[owners.isna() | owners.isin(keys)]
        if (sequences := tables.get("sequence")) is not None:
            ends = [pd.Index(texts(sequences, f"{end}_operator")) for end in ("first", "last")]
            whole = ends[0].isin(operators) & ends[1].isin(operators)
            tables["sequence"] = sequences[whole | (texts(sequences, "sequence_kind") == "gap")]
    notes = (*summary.notes, Note("steps-not-stored")) if settings.steps else summary.notes
    steps = {f"--step {step}" for step in settings.steps}
    return replace(
        summary, tables=tables, notes=notes, matched_filters=frozenset(filters.matched | steps)
    )
