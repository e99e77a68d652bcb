"""Tables and databases outside the profiler's folder: which are one run, and which are copies."""

import re
from collections.abc import Sequence
from pathlib import Path

from advisor.model.capture import Facts
from advisor.readers.found import Found, readable
from advisor.readers.msprof.names import CORE_KINDS, Export, group_exports, parse_name
from advisor.readers.msprof.sources import database_source, holds_tasks, table_source
from advisor.readers.tabular.copies import Copies, layouts_of, name_parts
from advisor.readers.tabular.header import Layout, table_layout
from advisor.readers.tabular.rows import first_row


def launch_captures(
    exported_files: Sequence[Path],
    tables: Sequence[Layout],
    databases: Sequence[Path],
    named: bool,
) -> list[Found]:
    """The captures in one folder's files with msprof's names, other tables and databases."""
    exports, layouts = group_exports(exported_files), list(tables)
    # A user's aggregate may have taken one of msprof's names. It is then as any other table.
    doubtful = {} if named else {e: x for e in exports if (x := _doubtful_layout(e))}
    if len(doubtful) < len(exports) or any(layout.is_export for layout in layouts):
        exports = [export for export in exports if export not in doubtful]
        layouts += doubtful.values()
    exported = _exported_tables(exports)
    whole = list(filter(holds_tasks, databases))
    if whole and any(first_row(table_layout(one.capture.files[0])) for one in exported):
        exported[0] = exported[0].passing_over(whole)
    elif whole:
        exported = _newest_databases(whole, [f for one in exported for f in one.capture.files])
    # Reading them tells what is wrong with them.
    damaged = [readable(one, "msprof", "database", one) for one in databases if one not in whole]
    captures = _with_other_tables(exported, layouts, named)
    return damaged + (captures if named else without_side_tables(captures))


def without_side_tables(captures: Sequence[Found]) -> list[Found]:
    """The captures, but for the excerpts, summaries and timings that people keep beside one."""
    own_name = {id(one): layout for one in captures if (layout := _own_named_table(one))}
    bare = {
        id_ for id_, layout in own_name.items() if not (layout.is_export or layout.has_counters)
    }
    kept, copies = {id(one): one for one in captures}, Copies()
    others = [one for one in captures if id(one) not in bare]
    tables = [one for one in others if one.format == "table"]
    for id_, layout in own_name.items() if others else ():
        if id_ in bare:
            if not (_has_vendor_header(layout) and tables):
                del kept[id_]
                continue
            # Where no operator is the same, it is another run that has lost its columns.
            sources = (
                x for x in tables if copies.share_a_name(layout, layouts_of(x.capture.files))
            )
        else:
            exports = (x for x in tables if id(x) not in own_name)
            sources = (x for x in exports if copies.is_copy(layout, layouts_of(x.capture.files)))
        if source := next(sources, None):
            side = kept.pop(id_)
            kept[id(source)] = kept[id(source)].passing_over([layout.path, *side.passed_over])
    return list(kept.values())


def _own_named_table(found: Found) -> Layout | None:
    """The layout of a capture that is one table, under a name that the profiler does not give."""
    files = found.capture.files
    is_loose = found.format == "table" and found.home is None and not parse_name(files[0].name)
    return table_layout(files[0]) if is_loose else None


def _has_vendor_header(layout: Layout) -> bool:
    """Whether its columns are more than a `name` and a `duration`, which any program may write."""
    duration = layout.columns[layout.positions["duration_us"]]
    return "task" in duration.spelling or bool({"op_type", "task_type"} & layout.positions.keys())


def _doubtful_layout(export: Export) -> Layout | None:
    layout = None if export.names[0].stamp else table_layout(export.files[0])
    return layout if layout and not layout.is_export else None


def _exported_tables(exports: Sequence[Export]) -> list[Found]:
    """The captures in files with msprof's names. Exports of the same launches are one."""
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
    """The exports grouped by run.

    The ranks of a job start together, so a table joins a newer one only if it adds no launch.
    """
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
        found = found.with_capture(facts=Facts(device_id=newest[0].numbers[0]))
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
    """The exported captures and the tables with other names, but for aggregates and copies."""
    captures, copies = list(exported), Copies()
    unused: dict[int, list[Path]] = {}
    by_stem: dict[str, list[int]] = {}
    for layout in sorted(layouts, key=_originals_first):
        if layout.is_aggregate and not named:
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
