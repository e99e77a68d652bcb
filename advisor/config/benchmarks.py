"""The [[cases]] of a configuration, and the benchmarks that their matrices give."""

import math
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from pathlib import Path
from typing import Annotated, Final

from msgspec import Meta, field

from advisor.model.settings import Benchmark
from advisor.support.documents import DocumentError, KeyPath, NonEmpty, Table, fault
from advisor.support.text import printable

MAX_CASES: Final = 5000
_PART: Final = r"[^\W_][\w.=+-]{0,79}"
_QUOTED_OR_OPERATOR: Final = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*"|([|&;<>]+|\n)""", re.S)


class CaseEntry(Table, frozen=True):
    """A benchmark that `advisor run` captures as a case, or as one for each point of a matrix."""

    name: NonEmpty
    """Such as `add` or `add/{size}`. A parameter that it lacks is added as `/size=32`."""
    command: NonEmpty | tuple[str, ...]
    """The program and its arguments. No shell runs it."""
    matrix: dict[str, Annotated[tuple[str | int | float, ...], Meta(min_length=1)]] = field(
        default_factory=dict
    )
    """The values of each parameter, which `{parameter}` stands for."""


def benchmarks_of(entries: Sequence[CaseEntry], folder: Path) -> tuple[Benchmark, ...]:
    """The benchmarks, which run in this folder. DocumentError has the first fault."""
    if sum(math.prod(map(len, one.matrix.values())) for one in entries) > MAX_CASES:
        raise DocumentError(fault(("cases",), "too-many-cases", most=MAX_CASES))
    found = [
        (index, benchmark)
        for index, entry in enumerate(entries)
        for benchmark in _expanded(entry, ("cases", index), folder)
    ]
    # Each is a folder, also on a file system that ignores case.
    folders = sorted((f"{one.name.casefold()}/", index, one.name) for index, one in found)
    for (outer, *_), (inner, index, name) in pairwise(folders):
        if inner.startswith(outer):
            raise DocumentError(fault(("cases", index, "name"), "case-names-clash", name=name))
    return tuple(benchmark for _, benchmark in found)


def _expanded(entry: CaseEntry, keys: KeyPath, folder: Path) -> Iterator[Benchmark]:
    words, template = words_of(entry.command, (*keys, "command")), entry.name
    for name in entry.matrix:
        if not any(f"{{{name}}}" in word for word in words):
            raise DocumentError(fault((*keys, "matrix", name), "case-parameter-unused", name=name))
        template += "" if f"{{{name}}}" in entry.name else f"/{name}={{{name}}}"
    for point in product(*entry.matrix.values()):
        values = dict(zip(entry.matrix, map(str, point), strict=True))
        in_names = {name: re.sub(r"[^\w.+-]", "_", value) for name, value in values.items()}
        case = _filled(template, in_names)
        if not all(re.fullmatch(_PART, part) for part in case.split("/")):
            raise DocumentError(fault((*keys, "name"), "case-name", name=case))
        yield Benchmark(case, tuple(_filled(word, values) for word in words), folder)


def words_of(command: str | Sequence[str], keys: KeyPath = ()) -> Sequence[str]:
    """Refuses a text that needs a shell: its second command would become mere arguments."""
    if isinstance(command, str):
        text = command.replace("\\\n", "").strip()
        if operator := next(filter(None, _QUOTED_OR_OPERATOR.findall(text)), None):
            raise DocumentError(fault(keys, "case-needs-shell", word=printable(operator)))
        try:
            command = shlex.split(text)
        except ValueError:
            command = []
    if not command:
        raise DocumentError(fault(keys, "case-command"))
    return command


def _filled(text: str, values: Mapping[str, str]) -> str:
    """Other braces stay, as in JSON or in a program's text."""
    return re.sub(r"\{([^{}]+)\}", lambda found: values.get(found[1], found[0]), text)
