"""The simulator's files: which core, launch and run each belongs to.

The layout is `<run>/[[device<N>/]<kernel>/<launch>/]simulator/<core>/`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Final

from msgspec import Struct

from advisor.readers.formats.msprof_op.tables import run_above
from advisor.readers.sniffing import Sample
from advisor.support.text import natural_order

TRACE: Final = "trace.json"
UNNAMED: Final = "kernel"
"""What the kernel is called in a run that has only one, since no file names it."""
TABLE_NAME: Final = re.compile(r"core\d+[.\w]*?_(instr|code)_exe(_\d+)?\.csv")
CORE_NAME: Final = re.compile(r"core\d+(\.(vec|cube)core\d+)?")

_HEADER: Final = re.compile(rb"(instr|code).{1,40}call.?count.{1,20}cycles.{1,9}running.?time")


class LaunchFolder(Struct, frozen=True):
    path: Path
    """The folder that holds the cores' folders."""
    cores: dict[str, list[Path]]
    """The files of each core, by its name."""
    run: Path
    kernel: str | None
    device: int | None


def recognise(file: Sample) -> bool:
    """Whether it has the name or the header of one of a core's two tables."""
    start = file.head.replace(b"\0", b"").lower()  # which also reads UTF-16
    return bool(TABLE_NAME.fullmatch(file.path.name) or _HEADER.search(start))


def group_runs(tables: Sequence[Path]) -> dict[Path, list[Path]]:
    """The tables of each run and the traces beside them, by the run's folder."""
    traces = {table.with_name(TRACE) for table in tables if CORE_NAME.fullmatch(table.parent.name)}
    runs: dict[Path, list[Path]] = defaultdict(list)
    for launch in group_launches([*tables, *filter(is_plain_file, traces)]):
        runs[launch.run] += (file for files in launch.cores.values() for file in files)
    return runs


def is_plain_file(path: Path) -> bool:
    """A link may lead out of the given folder."""
    return path.is_file() and not path.is_symlink()


def group_launches(files: Iterable[Path]) -> list[LaunchFolder]:
    launches: dict[Path, LaunchFolder] = {}
    for file in sorted(files, key=lambda file: (natural_order(str(file)), file)):
        in_folder = CORE_NAME.fullmatch(file.parent.name)
        folder = file.parent.parent if in_folder else file.parent
        if folder not in launches:
            launches[folder] = _launch_in(folder, file)
        core = in_folder or CORE_NAME.search(file.name)
        launches[folder].cores.setdefault(core[0] if core else "core0", []).append(file)
    return list(launches.values())


def _launch_in(folder: Path, file: Path) -> LaunchFolder:
    home = folder.parent if folder.name == "simulator" else folder
    if not (run := run_above(home / file.name)):
        return LaunchFolder(folder, {}, home, None, None)
    device = re.fullmatch(r"device(\d{1,6})", home.parents[1].name)
    return LaunchFolder(folder, {}, run, home.parent.name, int(device[1]) if device else None)
