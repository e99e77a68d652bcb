"""Files that were moved out of the profiler's folder, or never had one, told apart by content."""

import os
import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from advisor.model.capture import Facts
from advisor.readers.archives.unpack import ARCHIVE_SUFFIX
from advisor.readers.archives.zip import zip_names
from advisor.readers.found import Found, readable, unreadable
from advisor.readers.limits import LimitError
from advisor.readers.msprof.names import (
    CORE_KINDS,
    SOURCE_NAME,
    Export,
    group_exports,
    is_companion,
    parse_name,
)
from advisor.readers.msprof.sources import DATABASE_NAME, database_source, table_source
from advisor.readers.msprof.tallies import tally_files
from advisor.readers.sniffing import (
    first_row,
    head_of,
    holds_tasks,
    is_packed,
    is_sqlite,
    table_layout,
)
from advisor.readers.tabular.copies import Copies, layouts_of, name_parts
from advisor.readers.tabular.header import Layout, find_layout
from advisor.support.own_files import is_own_output

# Manuals and programs quote tables and logs, and are neither.
_QUOTES_OTHERS: Final = re.compile(
    r"(README|CHANGELOG)\b.*|.*\.(py[ci]?|ipynb|sh|c|cc|cpp|cu|h|hpp|js|ya?ml|toml|rst|patch|diff)",
    re.IGNORECASE,
)
_MEMBER_OF_INTEREST: Final = re.compile(r"\.(csv|tsv|db|log|xlsx)\b")
_OP_FILE: Final = re.compile(
    r"(OpBasicInfo|(Pipe|Arithmetic)Utilization|Memory(L0|UB)?|L2Cache|ResourceConflictRatio)"
    r"(_\d+)?\.csv"
)


@dataclass
class Loose:
    captures: list[Found] = field(default_factory=list)
    op_files: list[Path] = field(default_factory=list)
    """Tables of `msprof op`, whose runs can span folders."""
    archives: list[Path] = field(default_factory=list)
    foreign: list[Path] = field(default_factory=list)


def find_loose(files: Sequence[Path], named: bool = False) -> Loose:
    """Sorts the files of one folder. What the user `named` is given the benefit of the doubt."""
    loose = Loose()
    layouts: list[Layout] = []
    databases: list[Path] = []
    for file in files:
        try:
            if parse_name(file.name) is None and (named or _worth_a_look(file)):
                _sort_file(file, named, loose, layouts, databases)
        except OSError as error:
            cause = f"cannot be read ({error.strerror})"
            loose.captures.append(unreadable(file, cause, "Check its permissions."))
    exports = group_exports(
        f for f in files if named or not (parse_name(f.name) and is_own_output(f))
    )
    # A user's aggregate may have taken one of msprof's names. It is then as any other table.
    doubtful = {} if named else {e: x for e in exports if (x := _doubtful_layout(e))}
    if len(doubtful) < len(exports) or any(layout.is_export for layout in layouts):
        exports = [export for export in exports if export not in doubtful]
        layouts += doubtful.values()
    exported = _exported_tables(exports)
    if databases and any(first_row(table_layout(one.capture.files[0])) for one in exported):
        exported[0] = exported[0].passing_over(databases)
    elif databases:
        exported = _newest_databases(databases, [f for one in exported for f in one.capture.files])
    if len(exported) == 1 and not named:
        exported = [exported[0].having(tallies=tally_files(exported[0].capture.files, files))]
    loose.captures += _with_other_tables(exported, layouts, named)
    return loose


def holds_input(path: Path) -> bool:
    """Whether it is a file that would be read, or an archive."""
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return False
    loose = find_loose([path])
    return bool(loose.captures or loose.op_files or loose.archives)


def _doubtful_layout(export: Export) -> Layout | None:
    layout = None if export.names[0].stamp else table_layout(export.files[0])
    return layout if layout and not layout.is_export else None


def _worth_a_look(file: Path) -> bool:
    if _QUOTES_OTHERS.fullmatch(file.name) or (is_companion(file.name) and file.suffix != ".csv"):
        return False
    return not (is_own_output(file) or _is_another_kind_of_zip(file))


def _is_another_kind_of_zip(file: Path) -> bool:
    """Checkpoints, wheels and documents are zip files too, and can be large."""
    if (
        ARCHIVE_SUFFIX.search(file.name)
        or not head_of(file).startswith(b"PK")
        or not is_packed(file)
    ):
        return False
    try:
        names = "\n".join(zip_names(file))
    except LimitError:
        return False
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return ".zip" not in file.name.lower()
    return not (SOURCE_NAME.search(names) or _MEMBER_OF_INTEREST.search(names))


def _sort_file(
    file: Path, named: bool, loose: Loose, layouts: list[Layout], databases: list[Path]
) -> None:
    from advisor.readers import host_formats
    from advisor.readers.formats import msprof_op

    if is_packed(file):
        loose.archives.append(file)
    elif is_sqlite(file) and holds_tasks(file):
        databases.append(file)
    elif DATABASE_NAME.fullmatch(file.name) or (named and is_sqlite(file)):
        # Its reader tells what is wrong with it.
        loose.captures.append(readable(file, "msprof", "database", file))
    elif (layout := (find_layout if named else table_layout)(file)) and msprof_op.is_op_table(
        layout.header
    ):
        loose.op_files.append(file)
    elif layout and layout.scope and (layout.is_export or not is_companion(file.name)):
        layouts.append(layout)
    elif kind := host_formats.recognise(file):
        loose.captures.append(readable(file, kind, kind, file))
    elif _OP_FILE.fullmatch(file.name):
        loose.op_files.append(file)
    else:
        loose.foreign.append(file)


def _exported_tables(exports: Sequence[Export]) -> list[Found]:
    """Files with msprof's names. Those that start with the same launch are one capture."""
    same: dict[object, list[Export]] = {}
    for export in exports:
        same.setdefault(_identity(export) if len(exports) > 1 else None, []).append(export)
    groups = [group for alike in same.values() for group in _by_launches(alike)]
    cores = [group for group in groups if group[-1].kind in CORE_KINDS]
    runs = [[group] for group in groups if group not in cores]
    # Core tables join the task table beside them, unless that would be a guess.
    if len(runs) <= 1 and len({group[-1].kind for group in cores}) == len(cores):
        runs = [run for run in [[*(group for run in runs for group in run), *cores]] if run]
    else:
        runs += [[group] for group in cores]
    return [_newest_exports(run) for run in runs]


def _by_launches(alike: Sequence[Export]) -> list[list[Export]]:
    """The ranks of a job start together, so a table joins a newer one only if it adds no launch."""
    copies = Copies()
    groups: list[list[Export]] = []
    for export in sorted(alike, key=lambda export: export.recency, reverse=True):
        own = layouts_of(export.files)
        whole = (g for g in groups if copies.has_no_other_launch(own, layouts_of(g[-1].files)))
        if group := next(whole, None):
            group.insert(0, export)
        else:
            groups.append([export])
    return groups[::-1]


def _identity(export: Export) -> object:
    layout = next(filter(None, map(table_layout, export.files)), None)
    row = first_row(layout)
    if layout is None or row is None:
        return export.files
    # Exporters differ by a microsecond or so, and spreadsheets keep 15 digits.
    start = layout.positions.get("start_ns")
    when = re.sub(r"\D", "", row[start])[:12] if start is not None else tuple(row)
    device = row[layout.positions["device_id"]].strip() if "device_id" in layout.positions else ""
    counters = frozenset(c.name for c in layout.columns.values() if c.metric.group != "identity")
    return export.kind in CORE_KINDS and export.kind, export.numbers, device, when, counters


def _newest_exports(groups: Sequence[Sequence[Export]]) -> Found:
    newest = [max(group, key=lambda export: export.recency) for group in groups]
    found = table_source(newest[0].files[0], newest)
    if len(newest[0].numbers) > 1:
        found = found.having(facts=Facts(device_id=newest[0].numbers[0]))
    files = (file for group in groups for export in group for file in export.files)
    return found.passing_over(files)


def _newest_databases(databases: Sequence[Path], empty_tables: Sequence[Path]) -> list[Found]:
    same: dict[object, list[Found]] = {}
    for database in sorted(databases, reverse=True):
        found = database_source(database, database)
        facts = found.capture.facts
        key = re.sub(r"_\d{14,17}", "", database.name), facts.started_ns, facts.device_id
        same.setdefault(key, []).append(found)
    return [
        newest.passing_over([*empty_tables, *(one.place for one in older)])
        for newest, *older in reversed(same.values())
    ]


def _with_other_tables(exported: list[Found], layouts: list[Layout], named: bool) -> list[Found]:
    """Adds the tables with other names, but for aggregates and copies."""
    anything_better = bool(exported) or any(layout.is_export for layout in layouts)
    captures, copies = list(exported), Copies()
    unused: dict[int, list[Path]] = {}
    by_stem: dict[str, list[int]] = {}
    for layout in sorted(layouts, key=_originals_first):
        sure = layout.is_export or (layout.has_counters and not layout.is_aggregate)
        if not sure and (anything_better or layout.is_aggregate) and not named:
            unused.setdefault(0, []).append(layout.path)
            continue
        namesakes = [i for stem in name_parts(layout.path.stem) for i in by_stem.get(stem, ())]
        suspects = [] if named else [*range(len(exported)), *namesakes]
        originals = (
            i for i in suspects if copies.is_copy(layout, layouts_of(captures[i].capture.files))
        )
        original = next(originals, None)
        if original is None:
            by_stem.setdefault(layout.path.stem, []).append(len(captures))
            captures.append(readable(layout.path, "table", "table", layout.path))
        else:
            unused.setdefault(original, []).append(layout.path)
    noted = (found.passing_over(unused.get(index, ())) for index, found in enumerate(captures))
    return sorted(noted, key=lambda found: found.place)


def _originals_first(layout: Layout) -> tuple[int, bool, str]:
    return len(layout.path.stem), layout.path.suffix.lower() != ".csv", layout.path.name
