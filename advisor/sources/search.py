"""Matches the names that profilers give kernels with the definitions in a source tree."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path
from typing import Final, NamedTuple

from msgspec import Struct

from advisor.model.note import Note
from advisor.model.settings import SourceLocation
from advisor.sources.definitions import PYTHON_SUFFIX, c_kernels, python_kernels, registered_types
from advisor.sources.tree import TooLargeError, source_files
from advisor.support.source_paths import shown_path, work_tree
from advisor.support.text import squeeze

_OF_THE_LIBRARY: Final = re.compile(r"aclnn[A-Z]|trans_[A-Z]|.*_[0-9a-f]{32}_high_p")
_MIXED: Final = re.compile(r"_mix_ai[cv]$")
_TILING_KEY: Final = re.compile(r"_\d+$")
_LONGEST_START: Final = 200
_TRITON_CHARS: Final = 49
"""Triton keeps the end of a longer name."""


class Kernel(NamedTuple):
    name: str
    operator: str
    """Its type, or its name without mangling and hashes."""


class Definitions(Struct, frozen=True):
    places: Mapping[Kernel, tuple[SourceLocation, ...]]
    """Every candidate of each kernel that has one, by path and line."""
    notes: tuple[Note, ...] = ()


class _Index:
    """The definitions met so far, under each name that a profiler could give them."""

    def __init__(self) -> None:
        self.by_name: dict[str, set[tuple[Path, int]]] = defaultdict(set)
        self.by_type: dict[str, set[tuple[Path, int]]] = defaultdict(set)
        """Those of operator projects, where `LpNormV2` is `lp_norm_v2`."""
        self.by_start: dict[str, set[tuple[Path, int]]] = defaultdict(set)
        """Those whose name a macro completes."""
        self.registered: set[str] = set()

    def add(self, file: Path, text: str) -> None:
        is_python = file.suffix == PYTHON_SUFFIX
        self.registered.update(registered_types(text))
        for name, line in (python_kernels if is_python else c_kernels)(text):
            self.by_name[name].add((file, line))
            start, pasted, _ = name.partition("##")
            if pasted:
                if start.endswith("_"):  # any other is likely the macro's parameter
                    self.by_start[start].add((file, line))
            elif is_python:
                self.by_name[name[-_TRITON_CHARS:]].add((file, line))
            elif "op_kernel" in file.parts:
                self.by_type[squeeze(name)].add((file, line))

    def find(self, kernel: Kernel) -> set[tuple[Path, int]]:
        """The definitions under the most exact form of its name that has any."""
        operator = kernel.operator.rpartition("::")[2].removeprefix("PYPTO_")
        # A user's operator is named as the library's are, and replaces one of the same type.
        is_users = operator in self.registered or "custom" in operator.lower()
        if _OF_THE_LIBRARY.match(kernel.name) and not is_users:
            return set()
        forms = (
            self.by_name[_MIXED.sub("", kernel.name)],
            self.by_name[operator] | self.by_type[squeeze(operator)],
            {
                one
                for one in self.by_name[_TILING_KEY.sub("", operator)]
                if one[0].suffix != PYTHON_SUFFIX
            },
        )
        starts = (operator[:end] for end in range(min(len(operator), _LONGEST_START), 0, -1))
        return next(filter(None, chain(forms, map(self.by_start.get, starts))), set())


def find_definitions(root: Path | None, kernels: Iterable[Kernel]) -> Definitions:
    """Where these kernels are defined. Without a root, the Git work tree is searched, if any."""
    wanted, base = list(dict.fromkeys(kernels)), work_tree()
    if not wanted or not (root or os.path.lexists(base / ".git")):
        return Definitions({})
    index, notes = _Index(), []
    try:
        for file, text in source_files((root or base).absolute()):
            index.add(file, text)
    except TooLargeError:
        notes.append(Note("sources-too-many"))
    places = {}
    for kernel in wanted:
        if found := sorted({(shown_path(file, base), line) for file, line in index.find(kernel)}):
            places[kernel] = tuple(SourceLocation(path, line) for path, line in found)
    return Definitions(places, tuple(notes))
