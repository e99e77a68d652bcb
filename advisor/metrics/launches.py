"""Collects the little that is kept of every launch while chunks stream by."""

from dataclasses import dataclass, fields
from typing import Any, Final

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from advisor.metrics.counters import assess
from advisor.metrics.filters import Filters
from advisor.metrics.operators import COMMUNICATION, is_launch, operators, places
from advisor.metrics.spill import Spill
from advisor.model.capture import Chunk, Facts
from advisor.support.columns import Bools, Floats, Ints, coded, first_rows, numbers

TENSOR_COLUMNS: Final = tuple(
    f"{way}_{what}" for way in ("input", "output") for what in ("shapes", "dtypes", "formats")
)
NO_KERNEL: Final = -1
"""The kernel of a communication task."""
_MIXER: Final = 6364136223846793005
"""Knuth's multiplier for 64-bit congruential generators."""

Small = NDArray[np.int32]


@dataclass(frozen=True)
class Launches:
    """Parallel arrays, one element a launch."""

    kernel: Small
    device: Small
    stream: Small
    step: Small
    """-1 where unmarked, as are the device and the stream."""
    start_ns: Ints
    duration_us: Floats
    valid: Bools
    impossible: Bools
    has_pipes: Bools
    row: Small
    """Where the spill holds the rest of it, if it could be a median."""

    def __len__(self) -> int:
        return len(self.kernel)

    def take(self, which: NDArray[Any] | slice) -> "Launches":
        return Launches(*(getattr(self, field.name)[which] for field in fields(self)))


@dataclass(frozen=True)
class Identities:
    """One element a kernel."""

    operator: NDArray[np.object_]
    place: Ints
    kept: Bools
    """By the operator filters."""


class LaunchCollector:
    def __init__(self, filters: Filters, spill: Spill) -> None:
        self._filters = filters
        self._spill = spill
        self._operators: dict[str, int] = {}
        # These grow in place. Joining pieces would leave their memory in use as well.
        self._columns = {field.name: bytearray() for field in fields(Launches)}
        self._dtypes: dict[str, np.dtype[Any]] = {}
        self._identities: list[Ints] = []
        self._identity_count = 0
        self.first_impossible: tuple[str, int] | None = None

    def add(self, chunk: Chunk, facts: Facts) -> None:
        frame = chunk.frame
        validity = assess(frame, facts)
        place = places(frame, validity.present)
        codes, names = operators(frame)
        wanted = is_launch(place, codes, validity.present) & self._filters.in_steps(frame)
        computes = wanted & (place != COMMUNICATION)
        kept = self._filters.keeps(frame, (codes, names), computes)
        impossible = validity.impossible & kept
        if self.first_impossible is None and impossible.any():
            line = numbers(frame, "source_line")[impossible][0]
            self.first_impossible = chunk.source_file, int(np.nan_to_num(line))
        device = _small(frame, "device_id")
        rows = np.flatnonzero(wanted)
        start = frame["start_ns"] if "start_ns" in frame.columns else np.zeros(len(frame))
        values: dict[str, NDArray[Any]] = {
            "kernel": self._identify(frame, (codes, names), place, kept, device, computes),
            "device": device,
            "stream": _small(frame, "stream_id"),
            "step": _small(frame, "step"),
            "start_ns": np.asarray(start, dtype=np.int64),
            "duration_us": numbers(frame, "duration_us"),
            "valid": validity.valid,
            "impossible": impossible,
            "has_pipes": validity.has_pipes,
            "row": np.full(len(frame), -1, dtype=np.int32),
        }
        spilled = _possible_medians(values, np.flatnonzero(computes))
        values["row"][spilled] = np.arange(len(spilled)) + self._spill.rows
        for name, column in values.items():
            self._columns[name] += column[rows].data
            self._dtypes[name] = column.dtype
        if len(spilled):
            self._spill.add(frame, spilled, chunk.source_file)

    def finish(self) -> tuple[Launches, Identities] | None:
        if not self._spill.rows:
            return None
        columns = {
            n: np.frombuffer(self._columns.pop(n), dtype) for n, dtype in self._dtypes.items()
        }
        seen = np.concatenate(self._identities, axis=1)
        ids = pd.factorize(seen[0])[0].astype(np.int64, copy=False)
        columns["kernel"] = np.append(ids, NO_KERNEL).astype(np.int32)[columns["kernel"]]
        operator, place, kept = seen[1:, first_rows(ids)]
        names = np.array([*self._operators, "unnamed"], dtype=object)
        return Launches(**columns), Identities(names[operator], place, kept == 1)

    def _identify(
        self,
        frame: pd.DataFrame,
        operator: tuple[Ints, list[str]],
        place: Ints,
        kept: Bools,
        device: Small,
        computes: Bools,
    ) -> Small:
        """Numbers this chunk's distinct kernels. `finish` joins those of all chunks."""
        codes, names = operator
        shared = [self._operators.setdefault(name, len(self._operators)) for name in names]
        # At level 0 a launch that lost its counters shows no place, yet is the same kernel.
        known_place = np.where(coded(frame, "task_type")[0] < 0, np.maximum(place, 0), place)
        blocks = np.maximum(_small(frame, "block_dim"), 0)
        operator_ids = np.array([*shared, -1])[codes]
        rows = np.flatnonzero(computes)
        marks = _fingerprints(frame, operator_ids, known_place, kept, device, blocks)
        ids = pd.factorize(marks[rows])[0].astype(np.int64, copy=False)
        first = rows[first_rows(ids)]
        identity = (marks, operator_ids, known_place, kept)
        self._identities.append(np.array([part[first] for part in identity], dtype=np.int64))
        kernel = np.full(len(frame), NO_KERNEL, dtype=np.int32)
        kernel[rows] = ids + self._identity_count
        self._identity_count += len(first)
        return kernel


def _possible_medians(values: dict[str, NDArray[Any]], rows: Ints) -> Ints:
    """Of a kernel's equally long launches, only the first in the file or in time can be chosen."""
    alike = (values["kernel"].astype(np.int64) * 3 + values["valid"] + values["has_pipes"]) * _MIXER
    ids = pd.factorize((alike + values["duration_us"].view(np.int64))[rows])[0]
    first, start = first_rows(ids)[ids], values["start_ns"][rows]
    return np.compress((first == np.arange(len(rows))) | (start < start[first]), rows)


def _fingerprints(frame: pd.DataFrame, *numbered: NDArray[Any]) -> Ints:
    """A 64-bit hash of these and the tensors' texts, which spares keeping every distinct text.

    Among a million distinct kernels, two would collide once in 40 million runs.
    """
    parts = list(numbered)
    for name in TENSOR_COLUMNS:
        codes, values = coded(frame, name)
        parts.append(np.append(np.fromiter(map(hash, values), np.int64, len(values)), 0)[codes])
    mixed = np.zeros(len(frame), dtype=np.int64)
    for part in parts:
        mixed = mixed * _MIXER + part
    return mixed


def _small(frame: pd.DataFrame, name: str) -> Small:
    values = numbers(frame, name)
    return np.where((values >= 0) & (values < 2**31), values, -1).astype(np.int32)
