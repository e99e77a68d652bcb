"""The rows that `advisor metrics` prints. Single launches come a chunk at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor import readers
from advisor.catalog.metrics import scopes
from advisor.catalog.thresholds import Thresholds, thresholds
from advisor.metrics.derive import complete_launches
from advisor.model.capture import NPU_SCOPES, Capture, Chunk, Facts
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.pipeline.cases import chosen_captures
from advisor.pipeline.check import load
from advisor.pipeline.load import Progress, unreadable_note
from advisor.summarise.counters import ImpossibleRows
from advisor.summarise.filters import Filters, require_matches
from advisor.summarise.tasks import task_rows
from advisor.support.columns import numbers, owners, with_columns
from advisor.support.errors import ConfigError, InputError

_DETAILS: Final = ("memory", "line", "instruction")


def stream_tasks(
    paths: Sequence[Path], settings: Settings, notes: list[Note]
) -> Iterator[pd.DataFrame]:
    """The launches of the captures, a chunk at a time. The readers' notes go into `notes`."""
    filters, found = Filters(settings), False
    errors: list[InputError] = []
    with readers.discover(paths) as discovery:
        captures = chosen_captures(discovery, paths, settings, notes)
        for capture in captures:
            own = list(capture.notes)
            try:
                for rows in _launches(capture, filters, thresholds(settings), own):
                    found = True
                    yield rows
            except InputError as error:
                errors.append(error)
                own.append(unreadable_note(error))
            notes += [replace(n, profile=capture.label) for n in own] if captures[1:] else own
        if len(errors) == len(captures):
            raise errors[0]
    require_matches(filters.matched, settings, paths[0])
    if not found:
        if settings.exclude_ops and filters.matched:
            raise InputError("--exclude-op", "all-launches-excluded", path=str(paths[0]))
        raise InputError(paths[0], "no-launch-to-show")


def _launches(
    capture: Capture, filters: Filters, limits: Thresholds, notes: list[Note]
) -> Iterator[pd.DataFrame]:
    facts, impossible = capture.facts, ImpossibleRows()
    for reading in readers.read(capture):
        if isinstance(reading, Facts):
            facts = reading
        elif isinstance(reading, Note):
            notes.append(reading)
        elif isinstance(reading, Chunk) and reading.scope == "task":
            rows = task_rows(reading, facts, filters, limits, impossible)
            rows = complete_launches(rows, limits)
            if len(rows):
                yield with_columns(rows, {"profile": np.full(len(rows), capture.label)})
    notes += impossible.notes()


class MetricTables(Struct, frozen=True):
    scope: str
    frames: Iterable[pd.DataFrame]
    notes: Sequence[Note]
    """The notes, which are complete only once the frames have been read."""


def metric_tables(
    paths: Sequence[Path], scope: str | None, settings: Settings, progress: Progress
) -> MetricTables:
    """The rows of a scope, or of the first scope that the captures have."""
    if scope == "task":
        notes: list[Note] = []
        frames = stream_tasks(paths, settings, notes)
        # Bad input must show before any output does.
        return MetricTables(scope, chain([next(frames)], frames), notes)
    if scope is not None and scope not in scopes():
        raise ConfigError("--per", "unknown-per", name=scope, known=", ".join(["task", *scopes()]))
    workload = load(paths, settings, progress)
    available = [name for name in scopes() if name in workload.tables]
    scope = scope or available[0]
    if scope == "core" and scope not in available:
        raise InputError(paths[0], "no-core-rows")
    if scope not in available:
        raise InputError(paths[0], "no-such-rows", scope=scope, available=available[0])
    frame = workload.table(scope)
    order = pd.DataFrame({"profile": frame["profile"], "us": numbers(frame, "total_us")}).fillna(0)
    order = order.sort_values(["profile", "us"], ascending=[True, False])
    labels = np.array([profile.path for profile in workload.profiles], dtype=object)
    frame = with_columns(frame, {"profile": labels[owners(frame)]}).loc[order.index]
    # What only describes the launches, as their memory does, is no other kind of capture.
    others = [name for name in available if name != scope and name not in (*NPU_SCOPES, *_DETAILS)]
    left_out = [Note("metrics-left-out", {"scope": n}) for n in others if not scopes()[n].derived]
    return MetricTables(scope, [frame.reset_index(drop=True)], [*workload.notes, *left_out])
