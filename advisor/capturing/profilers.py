"""The command lines of msprof, `msprof op` and the simulator, and the metric groups of a chip."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Final, Literal

from msgspec import Struct

from advisor.catalog.features import features, has_feature
from advisor.catalog.metrics import groups
from advisor.model.settings import Settings
from advisor.support.errors import ConfigError, OutputError, suggestion
from advisor.support.text import squeeze

Profiler = Literal["msprof", "op", "simulator"]

PIPES: Final = "PipeUtilization"
PIPES_OF_310B: Final = "PipelineExecuteUtilization"
MAX_LAUNCHES: Final = 1000
"""`msprof op` accepts and replays 5000, but parses only a kernel's launches 0 to 999."""
_MAX_PATH_BYTES: Final = 1024
_MAX_FILTER_CHARS: Final = 1022
_REFUSED_IN_PATH: Final = re.compile(r"""[\x00-\x1f\x7f"'\\%<>|&$;`]""")


class Plan(Struct, frozen=True):
    """How each benchmark is to be captured."""

    profiler: Profiler
    groups: Literal["auto", "all"] | tuple[str, ...]
    """Or the vendor's names of those that follow the pipe group."""
    runs: int
    timeout: int | None
    launches: int | None

    def __post_init__(self) -> None:
        if self.launches and self.profiler == "msprof":
            raise ConfigError("--launches", "only-with-profiler", profilers="op|simulator")
        if isinstance(self.groups, tuple) and self.profiler != "msprof":
            raise ConfigError("--groups NAME", "only-with-profiler", profilers="msprof")

    @property
    def asks_rules(self) -> bool:
        """Whether the check of the first run decides which groups follow."""
        return self.profiler == "msprof" and self.groups == "auto"

    def first_group(self, family: str | None) -> str:
        """What the first run captures. Only msprof needs further ones."""
        pipes = PIPES_OF_310B if family == "310B" else PIPES
        return {"msprof": pipes, "op": "Default", "simulator": "Simulator"}[self.profiler]

    def further_groups(self) -> tuple[str, ...]:
        """Those that are captured whatever the first run shows."""
        if self.profiler != "msprof" or self.groups == "auto":
            return ()
        return tuple(counter_groups()) if self.groups == "all" else self.groups

    def command(self, group: str, output: Path, settings: Settings) -> list[str]:
        """The profiler's words, which the program follows."""
        into = f"--output={_accepted_path(output)}"
        if self.profiler == "msprof":
            counters = ["--ai-core=on", "--aic-mode=task-based", f"--aic-metrics={group}"]
            return ["msprof", into, "--task-time=l1", *counters]
        # Left to itself, it takes the first launch alone, which is often a fill or a cast.
        launches = [
            f"--kernel-name={_kernel_filter(settings.ops)}",
            f"--launch-count={self.launches or MAX_LAUNCHES}",
        ]
        if self.profiler == "op":
            return ["msprof", "op", into, *launches, f"--aic-metrics={group}"]
        chip = [f"--soc-version={_soc_version(settings.soc)}"] if settings.soc else []
        return ["msprof", "op", "simulator", *chip, into, *launches]


def require_msprof() -> None:
    if not shutil.which("msprof"):
        raise ConfigError("msprof", "no-msprof")


def counter_groups() -> dict[str, str]:
    """The id of each AI Core metric group but the pipes', by the vendor's name."""
    named = ((group.vendor_name, group.id) for group in groups().values())
    return {name: id_ for name, id_ in named if name and name != PIPES}


def parse_groups(text: str) -> Literal["auto", "all"] | tuple[str, ...]:
    """The value of --groups. The pipe group always comes first, so it is not among the names."""
    if (word := text.lower()) == "auto":
        return "auto"
    if word == "all":
        return "all"
    ids = {PIPES: "pipe", PIPES_OF_310B: "pipe", **counter_groups()}
    names = {squeeze(spelling): name for name, id_ in ids.items() for spelling in (name, id_)}
    for one in text.split(","):
        if squeeze(one) not in names:
            args = {"group": one, "hint": suggestion(one, ids), "known": ", ".join(ids)}
            raise ConfigError("--groups", "unknown-run-group", **args)
    asked = dict.fromkeys(names[squeeze(one)] for one in text.split(","))
    return tuple(name for name in asked if ids[name] != "pipe")


def chip_has(group: str, family: str | None) -> bool:
    """An unknown chip has only the groups that all have."""
    return group not in features() or (family is not None and has_feature(group, family, None))


def _accepted_path(output: Path) -> str:
    path = os.path.realpath(output)
    if _REFUSED_IN_PATH.search(path) or len(os.fsencode(path)) > _MAX_PATH_BYTES:
        raise OutputError(path, "output-path-refused", most=_MAX_PATH_BYTES)
    return path


def _kernel_filter(globs: Iterable[str]) -> str:
    """A filter that keeps all that --op does. An operator is only a part of its kernel's name."""
    widened = (re.sub(r"(\[.+?\]|[^A-Za-z0-9_])+", "*", f"*{glob}*") for glob in globs)
    joined = "|".join(dict.fromkeys(widened))
    return joined if 0 < len(joined) <= _MAX_FILTER_CHARS else "*"


def _soc_version(soc: str) -> str:
    """The simulator's name for a chip: Ascend910B3 for 910b3, and Ascend910_9391 for A3-9391."""
    given = soc.partition("@")[0].strip()
    if re.fullmatch(r"Ascend\d{3}[A-Z_][\w-]*", given):  # as acl.get_soc_name() gives it
        return given
    name = re.sub(r"^(ASCEND|ATLAS)[-_ ]?", "", given.upper())
    name = re.sub(r"^(950[A-Z]+)-", r"\1_", re.sub(r"^A3[-_]", "910_", name))
    if not re.fullmatch(r"[39]10[BP]\d(C|-1)?|(910|950[A-Z]+)_\d{4}", name):
        raise ConfigError(f"--soc {soc}", "simulator-needs-part")
    return f"Ascend{name}"
