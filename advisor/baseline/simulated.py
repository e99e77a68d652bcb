"""What can be compared where a side comes from the simulator."""

from collections.abc import Iterator, Mapping
from typing import Final

import pandas as pd

from advisor.model.capture import SIMULATOR
from advisor.model.note import Note
from advisor.model.workload import Workload
from advisor.support.columns import numbers, owners, texts

_NAMED: Final = 3
_ALIKE: Final = 0.05


def unlike_times(base: Workload, new: Workload, pairs: Mapping[int, int]) -> dict[int, Note]:
    """A note for each pair whose times were not taken in the same way."""
    notes = {}
    for index, old in pairs.items():
        kinds, path = (base.profiles[old].kind, new.profiles[index].kind), new.profiles[index].path
        if kinds.count(SIMULATOR) == 1:
            notes[index] = Note("baseline-simulated", {}, "high", path)
        elif SIMULATOR in kinds:
            before, after = _timed_by(base, old), _timed_by(new, index)
            if before and after and before != after:
                args = {"base": before, "new": after}
                notes[index] = Note("baseline-timed-otherwise", args, "high", path)
            elif _bounds_mislead(_bounded(base, old), _bounded(new, index)):
                notes[index] = Note("baseline-lower-bounds", {}, "high", path)
    return notes


def absent_core_notes(base: Workload, new: Workload, pairs: Mapping[int, int]) -> Iterator[Note]:
    """A note for each pair whose candidate lacks cores that had work. It ends with its slowest."""
    for index, old in pairs.items():
        if base.profiles[old].kind == new.profiles[index].kind == SIMULATOR:
            worked = (owners(base.cores) == old) & (numbers(base.cores, "has_work") == 1)
            here = owners(new.cores) == index
            kernels = set(texts(new.cores, "kernel_key")[here])
            present = set(texts(new.cores, "key")[here])
            names = set(texts(new.cores, "name")[here])
            rows = zip(
                *(texts(base.cores, n)[worked] for n in ("kernel_key", "key", "name")), strict=True
            )
            absent = [
                name
                for kernel, key, name in rows
                if (key not in present if kernel in kernels else names and name not in names)
            ]
            if absent := list(dict.fromkeys(absent)):
                cores = ", ".join(absent[:_NAMED] + ["..."] * (len(absent) > _NAMED))
                yield Note(
                    "baseline-cores-absent", {"cores": cores}, "high", new.profiles[index].path
                )


def _bounded(workload: Workload, profile: int) -> "pd.Series[float]":
    """For each kernel whose time is only a lower bound, its issued cycles per us of that."""
    kernels = workload.kernels
    rows = kernels[(owners(kernels) == profile) & (texts(kernels, "timed_by") == "instructions")]
    cycles = pd.Series(numbers(rows, "issued_cycles"), texts(rows, "key"))
    return cycles / numbers(rows, "duration_us")


def _bounds_mislead(before: "pd.Series[float]", after: "pd.Series[float]") -> bool:
    """The longest instruction stands for a kernel only while all the others change as it does."""
    return bool(((after / before - 1).abs() > _ALIKE).any())


def _timed_by(workload: Workload, profile: int) -> str:
    kernels = workload.kernels
    return ", ".join(
        sorted(set(filter(None, texts(kernels, "timed_by")[owners(kernels) == profile])))
    )
