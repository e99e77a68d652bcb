"""Decides which folders are the cases of a suite, and which are parts or runs of one benchmark."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Final

from advisor.catalog.metrics import groups
from advisor.catalog.thresholds import thresholds
from advisor.model.capture import Summary
from advisor.model.settings import Settings
from advisor.runs.arrange import complement_each_other, overlap
from advisor.support.columns import numbers, texts
from advisor.support.globs import names_case

Folder = tuple[str, ...]
"""The way to a folder from the top of the given paths."""
Folders = Mapping[Folder, Sequence[Summary]]

TOP: Final = "."
"""The name of the case whose captures lie in no named folder."""

_DATE: Final = r"20[1-3]\d(-(0\d|1[0-2])-[0-3]\d(?!\d)|\d{4}[-_T]?\d{4})[-_T:.\d]*"
_RUN: Final = re.compile(
    rf"(run|round|rep|trial|attempt)[-_]?\d+|(run[-_]?)?{_DATE}", re.IGNORECASE
)
_DEVICE: Final = re.compile(r"(rank|dev|device|npu|card|node|host|worker)[-_]?\d", re.IGNORECASE)


def case_name(folder: Folder) -> str:
    return "/".join(folder) or TOP


def is_selected(folder: Folder, settings: Settings) -> bool:
    """Whether --case keeps the captures in this folder."""
    group_names = {group.vendor_name for group in groups().values()}
    plain = tuple(part for part in folder if part not in group_names)
    names = map(case_name, {folder, plain, without_runs(folder), without_runs(plain)})
    return not settings.cases or any(names_case(g, name) for name in names for g in settings.cases)


def without_runs(folder: Folder) -> Folder:
    """The folder without parts such as run2, unless those are all that names it."""
    return tuple(part for part in folder if not _RUN.fullmatch(part)) or folder


def case_folders(
    folders: Folders, settings: Settings, known: Collection[str] = ()
) -> dict[Folder, Folder]:
    """For each folder, that of its case. `known` are the cases of the baseline."""
    homes = {folder: _without_groups(folder, summaries) for folder, summaries in folders.items()}
    runs: dict[Folder, dict[Folder, list[Summary]]] = {}
    for folder, home in homes.items():
        runs.setdefault(without_runs(home), {}).setdefault(home, []).extend(folders[folder])
    pooled = {
        home
        for home, parts in runs.items()
        if case_name(home) in known or (settings.runs != "separate" and not _are_sizes(parts))
    }
    for folder, home in homes.items():
        if without_runs(home) in pooled and case_name(home) not in known:
            homes[folder] = without_runs(home)
    for depth in reversed(range(max(map(len, homes.values()), default=0))):
        below: dict[Folder, dict[Folder, list[Summary]]] = {}
        for folder, home in homes.items():
            if len(home) > depth and any(one.on_npu for one in folders[folder]):
                below.setdefault(home[:depth], {}).setdefault(home, []).extend(folders[folder])
        joined = {top for top, parts in below.items() if _are_one_run(top, parts, settings)}
        homes = {f: home[:depth] if home[:depth] in joined else home for f, home in homes.items()}
    return homes


def differ_in_work(cases: Mapping[str, Sequence[Summary]]) -> bool:
    """Whether these named folders do not all run the same operators and shapes."""
    # Tuning may well change the operators from round to round.
    return not named_as_runs(cases) and len(set(map(_work, cases.values()))) > 1


def named_as_runs(names: Iterable[str]) -> bool:
    return all(map(_RUN.fullmatch, names))


def stands_for_a_case(lost: str, others: Collection[str]) -> bool:
    """Whether a folder without launches is named as another operator's: add/b1 beside mul/b32."""

    def form(name: str) -> str:
        return re.sub(r"\d+", "#", name)

    forms = set(map(form, others))
    ends = {one.rpartition("/")[2] for one in forms}
    return form(lost) not in forms and form(lost).rpartition("/")[2] in ends


def seen_from_elsewhere(names: Collection[str], others: Collection[str]) -> bool:
    """Whether they share no name, but some case is named from another folder: b32 and add/b32."""
    tails = (a.endswith(f"/{b}") or b.endswith(f"/{a}") for a in names for b in others)
    return set(names).isdisjoint(others) and any(tails)


def _work(summaries: Iterable[Summary]) -> frozenset[tuple[str, str | None]]:
    tables = (one.tables["kernel"] for one in summaries if "kernel" in one.tables)
    return frozenset(
        kernel
        for rows in tables
        for kernel in zip(texts(rows, "operator"), texts(rows, "input_shapes"), strict=True)
    )


def _are_sizes(parts: Folders) -> bool:
    """Whether folders such as rep2 and rep4 record shapes, and have none in common."""
    shapes = [{shapes for _, shapes in _work(some) if shapes} for some in parts.values()]
    return sum(map(bool, shapes)) > 1 and _apart(shapes)


def _without_groups(folder: Folder, summaries: Sequence[Summary]) -> Folder:
    """The folder without a part such as PipeUtilization, where that is what was captured."""
    captured = {id_ for one in summaries for id_ in one.facts.metric_groups}
    names = {groups()[id_].vendor_name for id_ in captured}
    return tuple(part for part in folder if part not in names)


def _are_one_run(top: Folder, parts: Folders, settings: Settings) -> bool:
    """Whether the folders under `top` are the ranks or the metric groups of one run."""
    names = {folder[len(top)] for folder in parts}
    if len(parts) < 2 or len(names) < len(parts):
        return False
    members = [[one for one in summaries if one.on_npu] for summaries in parts.values()]
    ranks = [{one.facts.rank for one in some} for some in members]
    if _apart(ranks) and not any(None in some for some in ranks):
        return True
    captured = [{id_ for one in some for id_ in one.facts.metric_groups} for some in members]
    firsts = [some[0] for some in members]
    if _apart(captured) and complement_each_other(firsts, thresholds(settings)["merge_overlap"]):
        return True
    devices = {one.facts.device_id for some in members for one in some}
    together = (any(overlap(a, b) for a in members[0] for b in some) for some in members[1:])
    if len(devices) < 2 or not all(together):
        return False
    # A suite may run side by side on several devices too.
    alike = not top and not settings.suite and len(set(map(_work, members))) == 1
    return alike or all(map(_DEVICE.search, names)) or all(map(_communicates, firsts))


def _apart(sets: Sequence[Collection[object]]) -> bool:
    """Whether no two of them share a member."""
    return sum(map(len, sets)) == len({member for some in sets for member in some})


def _communicates(summary: Summary) -> bool:
    devices = summary.tables.get("device")
    return devices is not None and bool((numbers(devices, "communication_us") > 0).any())
