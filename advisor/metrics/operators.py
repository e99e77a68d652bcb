"""What a launch is: its operator, and where it ran."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Final

import numpy as np
import pandas as pd

from advisor.support.columns import Bools, Ints, coded

PLACES: Final = ("ai_core", "ai_cpu", "other", "communication")
"""The values of `runs_on`."""
AI_CORE, AI_CPU, OTHER, COMMUNICATION = range(4)
UNKNOWN: Final = -1
NOT_WORK: Final = -2
"""Placeholders, events and the like, which are not launches at all."""

_PLACE_BY_TYPE: Final = {
    **dict.fromkeys(("AI_CORE", "AI_VECTOR_CORE", "AIV", "MIX_AIC", "MIX_AIV", "FUSION"), AI_CORE),
    **dict.fromkeys(("AI_CPU", "AICPU"), AI_CPU),
    **dict.fromkeys(("DSA", "DSA_SQE", "DVPP", "SDMA_SQE", "MEMCPY_ASYNC"), OTHER),
    **dict.fromkeys(("COMMUNICATION", "HCCL", "HCCL_AI_CPU"), COMMUNICATION),
    **dict.fromkeys(("PLACE_HOLDER_SQE", "FFTS_PLUS", "WRITE_BACK", "INVALID"), NOT_WORK),
}
# A collective, or the kernel that drives it and is listed beside it.
_COLLECTIVE: Final = re.compile(r"hcom_|.*(?:AicpuKernel|AivKernel)(?:_\d+)*$")
_MANGLED: Final = re.compile(r"_Z(N?)[KL]*(?=\d)")
_MANGLED_PART: Final = re.compile(r"L?(\d{1,4})")
_BUILD_SUFFIX: Final = re.compile(
    r"(?<=.)(?:_[0-9a-f]{32,64}(?:_high_p(?:erformance|recision))?(?:_\d+)*|(?:_\d+)?_mix_ai[cv])$"
)


@lru_cache(maxsize=65536)
def operator_of(name: str) -> str:
    """The name without C++ mangling, build hashes and the suffix of a mixed kernel."""
    return _BUILD_SUFFIX.sub("", _BUILD_SUFFIX.sub("", _demangle(name)))


def _demangle(name: str) -> str:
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


def is_launch(place: Ints, operator: Ints, has_counters: Bools) -> Bools:
    """A row without a name is a launch only if something shows that it ran on a core."""
    return np.asarray((place != NOT_WORK) & ((operator >= 0) | has_counters))


def operators(frame: pd.DataFrame) -> tuple[Ints, list[str]]:
    """Each launch's operator, coded; -1 where it has neither a type nor a name."""
    codes, types = coded(frame, "op_type")
    values = [operator_of(value) for value in types]
    if (untyped := codes < 0).any():
        name_codes, names = coded(frame, "name")
        needed, position = np.unique(name_codes[untyped], return_inverse=True)
        codes[untyped] = np.where(needed < 0, -1, len(values) + np.arange(len(needed)))[position]
        values += [operator_of(names[code]) if code >= 0 else "" for code in needed.tolist()]
    return codes, values


def places(frame: pd.DataFrame, has_counters: Bools) -> Ints:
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
