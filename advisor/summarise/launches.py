"""What each launch is, and the little that is kept of it while chunks stream by."""

import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, Final

import numpy as np
import pandas as pd
from msgspec import Struct
from numpy.typing import NDArray

from advisor.catalog.thresholds import Thresholds
from advisor.model.capture import Chunk, Facts
from advisor.summarise.counters import ImpossibleRows, Validity, assess
from advisor.summarise.filters import Filters
from advisor.summarise.spill import Spill
from advisor.support.columns import Bools, Floats, Ints, coded, numbers

PLACES: Final = ("ai_core", "ai_cpu", "other", "communication", "simulator")
"""The values of `runs_on`."""
AI_CORE, AI_CPU, OTHER, COMMUNICATION, SIMULATED = range(5)
UNKNOWN: Final = -1
NOT_WORK: Final = -2
"""Placeholders, events and the like, which are not launches at all."""

_PLACE_BY_TYPE: Final = {
    **dict.fromkeys(("AI_CORE", "AI_VECTOR_CORE", "AIV", "MIX_AIC", "MIX_AIV", "FUSION"), AI_CORE),
    **dict.fromkeys(("AI_CPU", "AICPU"), AI_CPU),
    **dict.fromkeys(("DSA", "DSA_SQE", "DVPP", "SDMA_SQE", "MEMCPY_ASYNC"), OTHER),
    **dict.fromkeys(("COMMUNICATION", "HCCL", "HCCL_AI_CPU"), COMMUNICATION),
    **dict.fromkeys(("PLACE_HOLDER_SQE", "FFTS_PLUS", "WRITE_BACK", "INVALID"), NOT_WORK),
    "SIMULATOR": SIMULATED,
}
# A collective, or the kernel that drives it and is listed beside it.
_COLLECTIVE: Final = re.compile(r"hcom_|.*(?:AicpuKernel|AivKernel)(?:_\d+)*$")
_MANGLED: Final = re.compile(r"_Z(N?)[KL]*(?=\d)")
_MANGLED_PART: Final = re.compile(r"L?(\d{1,4})")
_BUILD_SUFFIX: Final = re.compile(
    r"(?<=.)(?:_[0-9a-f]{32,64}(?:_high_p(?:erformance|recision))?(?:_\d+)*|(?:_\d+)?_mix_ai[cv])$"
)

TENSOR_COLUMNS: Final = tuple(
    f"{end}_{what}" for end in ("input", "output") for what in ("shapes", "dtypes", "formats")
)
NO_KERNEL: Final = -1
"""The kernel of a communication task."""
MIXER: Final = 6364136223846793005
"""Mixes integers into one hash: Knuth's multiplier for 64-bit congruential generators."""

Small = NDArray[np.int32]


@lru_cache(maxsize=65536)
def _plain_operator(name: str) -> str:
    """The name without C++ mangling, build hashes and the suffix of a mixed kernel."""
    return _BUILD_SUFFIX.sub("", _BUILD_SUFFIX.sub("", _demangle(name)))


def _demangle(name: str) -> str:
    """The qualified name in a mangled C++ symbol. Any other name stays as it is."""
    start = _MANGLED.match(name)
    if not start:
        return name
    parts, position = [], start.end()
    while part := _MANGLED_PART.match(name, position):
        position = part.end() + int(part[1])
        parts.append(name[part.end() : position])
        if not start[1]:
            break
    return "::".join(part for part in parts if not part.startswith("_GLOBAL__N")) or name


class Classified(Struct, frozen=True):
    """What each row of a chunk is."""

    validity: Validity
    place: Ints
    """An index into `PLACES`, or `UNKNOWN` or `NOT_WORK`."""
    operators: tuple[Ints, list[str]]
    """Codes into the names, with -1 for none."""
    is_launch: Bools
    """It is a launch, in the steps that --step chose."""


def classify(frame: pd.DataFrame, facts: Facts, filters: Filters, limits: Thresholds) -> Classified:
    """Decides which rows of a task table are launches, of what, and where they ran."""
    validity = assess(frame, facts, limits)
    place, (codes, names) = _places(frame, validity.present), _operators(frame)
    # A row without a name is a launch only if its counters show that it ran on a core.
    is_launch = (place != NOT_WORK) & ((codes >= 0) | validity.present)
    return Classified(validity, place, (codes, names), is_launch & filters.in_steps(frame))


def _operators(frame: pd.DataFrame) -> tuple[Ints, list[str]]:
    """Each launch's operator, coded; -1 where it has neither a type nor a name."""
    codes, types = coded(frame, "op_type")
    values = [_plain_operator(value) for value in types]
    if (untyped := codes < 0).any():
        name_codes, names = coded(frame, "name")
        needed, position = np.unique(name_codes[untyped], return_inverse=True)
        codes[untyped] = np.where(needed < 0, -1, len(values) + np.arange(len(needed)))[position]
        values += [_plain_operator(names[code]) if code >= 0 else "" for code in needed.tolist()]
    return codes, values


def _places(frame: pd.DataFrame, has_counters: Bools) -> Ints:
    """Where each launch ran. Level 0 has no task type, so names and counters decide there."""
    by_type = _per_value(frame, "task_type", lambda t: _PLACE_BY_TYPE.get(t.upper(), UNKNOWN))
    by_name = _per_value(frame, "name", _place_by_name)
    place = np.where(by_type == UNKNOWN, np.where(has_counters, AI_CORE, by_name), by_type)
    return np.where(by_name == COMMUNICATION, COMMUNICATION, place)


def _place_by_name(name: str) -> int:
    if _COLLECTIVE.match(name):
        return COMMUNICATION
    if "AiCpu" in name:
        return AI_CPU
    return OTHER if name.startswith("DSA") or "_DSA" in name else UNKNOWN


def _per_value(frame: pd.DataFrame, column: str, classify: Callable[[str], int]) -> Ints:
    codes, values = coded(frame, column)
    return np.array([*map(classify, values), UNKNOWN], dtype=np.int64)[codes]


@dataclass(frozen=True)
class Launches:
    """All launches of a capture, as parallel arrays with one element for each launch."""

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


class Identities(Struct, frozen=True):
    """What each kernel is, as parallel arrays with one element for each kernel."""

    operator: NDArray[np.object_]
    place: Ints
    kept: Bools
    """Whether --op and --exclude-op keep it."""


class LaunchCollector:
    """Takes a capture's task chunks one by one, and keeps only what statistics need."""

    def __init__(self, filters: Filters, spill: Spill, limits: Thresholds) -> None:
        self._filters = filters
        self._spill = spill
        self._limits = limits
        self._operators: dict[str, int] = {}
        # These grow in place. Joining pieces would leave their memory in use as well.
        self._columns = {field.name: bytearray() for field in fields(Launches)}
        self._dtypes: dict[str, np.dtype[Any]] = {}
        self._identities: list[Ints] = []
        self._identity_count = 0
        self.impossible = ImpossibleRows()

    def add(self, chunk: Chunk, facts: Facts) -> None:
        frame = chunk.frame
        found = classify(frame, facts, self._filters, self._limits)
        validity, place = found.validity, found.place
        computes = found.is_launch & (place != COMMUNICATION)
        kept = self._filters.keeps(frame, found.operators, computes)
        impossible = validity.impossible & kept
        self.impossible.add(frame, impossible, chunk.source_file)
        device = _small(frame, "device_id")
        rows = slice(None) if found.is_launch.all() else np.flatnonzero(found.is_launch)
        start = frame["start_ns"] if "start_ns" in frame.columns else np.zeros(len(frame))
        values: dict[str, NDArray[Any]] = {
            "kernel": self._identify(frame, found.operators, place, kept, device, computes),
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
            self._columns[name] += np.ascontiguousarray(column[rows]).data
            self._dtypes[name] = column.dtype
        if len(spilled):
            self._spill.add(frame, spilled, chunk.source_file)

    def finish(self) -> tuple[Launches, Identities] | None:
        """The launches in the order of reading, and their kernels. None if there is no kernel."""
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


def first_rows(ids: Ints) -> Ints:
    """The first position of each id, for ids that count up from 0 without a gap."""
    first = np.zeros(ids.max(initial=-1) + 1, dtype=np.int64)
    first[ids[::-1]] = np.arange(len(ids))[::-1]
    return first


def _possible_medians(values: dict[str, NDArray[Any]], rows: Ints) -> Ints:
    """Those of `rows` that could be a median: of equally long ones, the first in file or time."""
    alike = (values["kernel"].astype(np.int64) * 3 + values["valid"] + values["has_pipes"]) * MIXER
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
        mixed *= MIXER
        mixed += part
    return mixed


def _small(frame: pd.DataFrame, name: str) -> Small:
    """A column of ids as 32-bit integers, with -1 for missing."""
    values = numbers(frame, name)
    return np.where((values >= 0) & (values < 2**31), values, -1).astype(np.int32)
