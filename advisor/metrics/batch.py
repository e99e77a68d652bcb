"""Derives many small workloads in one pass, which takes little longer than deriving one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from advisor.metrics.chip.identify import chip_notes
from advisor.metrics.derive import derive
from advisor.metrics.slow_groups import slow_group_notes
from advisor.model.capture import Summary
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.model.stack import Stack
from advisor.model.workload import Workload

Run = tuple[Sequence[Summary], Sequence[Note]]

_MOST_KERNELS: Final = 1000
"""A larger table gains nothing from company."""


def derive_each(runs: Sequence[Run], settings: Settings) -> list[Workload]:
    """What `derive` gives for each of these."""
    alike: dict[object, list[int]] = {}
    for index, (summaries, _) in enumerate(runs):
        alike.setdefault(_columns(summaries) or index, []).append(index)
    workloads = {}
    for members in alike.values():
        if len(members) == 1:
            workloads[members[0]] = derive(*runs[members[0]], settings)
            continue
        # Profiles of one run would be each other's peers.
        whole = derive([replace(runs[index][0][0], run=index) for index in members], (), settings)
        stack = Stack([Workload((one,), {}) for one in whole.profiles], whole)
        tables = {scope: stack.split(rows) for scope, rows in whole.tables.items()}
        for place, index in enumerate(members):
            (summary,), notes = runs[index]
            profiles = (replace(whole.profiles[place], run=summary.run),)
            own = {scope: rows[place] for scope, rows in tables.items()}
            remarks = [*chip_notes(profiles, own["kernel"]), *slow_group_notes(own["kernel"])]
            workloads[index] = Workload(profiles, own, (*notes, *remarks))
    return [workloads[index] for index in range(len(runs))]


def _columns(summaries: Sequence[Summary]) -> object:
    """The tables and columns of one small profile of kernels. None for anything else."""
    if len(summaries) != 1 or "gpu" in (tables := summaries[0].tables):
        return None
    if not 0 < len(tables.get("kernel", ())) <= _MOST_KERNELS:
        return None
    return tuple((scope, *rows.columns) for scope, rows in tables.items() if len(rows))
