"""Single launches, a chunk at a time, for `advisor metrics --per task`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from advisor import readers
from advisor.metrics.filters import Filters, require_matches
from advisor.metrics.lanes import capture_label
from advisor.metrics.latest import newest_runs
from advisor.metrics.tasks import TaskRows
from advisor.model.capture import Capture, Chunk, Facts
from advisor.model.errors import InputError
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.model.table import with_columns
from advisor.pipeline.loading import summaries_of, unreadable_note


def stream_tasks(
    paths: Sequence[Path], settings: Settings, notes: list[Note]
) -> Iterator[pd.DataFrame]:
    """What readers remark is added to `notes`."""
    filters, found = Filters(settings), False
    errors: list[InputError] = []
    with readers.discover(paths) as discovery:
        captures = discovery.captures
        if settings.runs == "latest" and len(captures) > 1:
            kept, decisions = newest_runs(summaries_of(captures, settings, lambda _: None))
            labels = set(map(capture_label, kept))
            captures = [capture for capture in captures if capture.label in labels]
            notes += decisions
        for capture in captures:
            own = list(capture.notes)
            try:
                for rows in _launches(capture, filters, own):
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
            raise InputError("--exclude-op", f"leaves no launch in {paths[0]}", "Exclude less.")
        raise InputError(paths[0], "holds no launch to show", "Leave out `--per task`.")


def _launches(capture: Capture, filters: Filters, notes: list[Note]) -> Iterator[pd.DataFrame]:
    facts, tasks = capture.facts, TaskRows(filters)
    for reading in readers.read(capture):
        if isinstance(reading, Facts):
            facts = reading
        elif isinstance(reading, Note):
            notes.append(reading)
        elif isinstance(reading, Chunk) and reading.scope == "task":
            rows = tasks.of(reading, facts)
            if len(rows):
                yield with_columns(rows, {"profile": np.full(len(rows), capture.label)})
    notes += tasks.notes()
