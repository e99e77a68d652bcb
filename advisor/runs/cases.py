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

_RUN: Final = re.compile(
    r"(run|round|rep|repeat|trial|attempt)[-_]?\d+|(run[-_]?)?20\d\d(-\d\d-\d\d|\d{4}[-_T]?\d{4})[-_T:.\d]*",
    re.IGNORECASE,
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
    homes = {}
    for folder, summaries in folders.items():
        home = _without_groups(folder, summaries)
        if settings.runs != "separate" or case_name(without_runs(home)) in known:
            home = home if case_name(home) in known else without_runs(home)
        homes[folder] = home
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
    if all(map(_RUN.fullmatch, cases)):
        return False  # tuning may well change the operators from round to round
    return len(set(map(_work, cases.values()))) > 1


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
