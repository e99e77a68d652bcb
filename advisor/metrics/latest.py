"""--latest: which runs are the newest."""

import re
from collections.abc import Sequence
from itertools import compress
from typing import Final

from advisor.metrics.lanes import into_lanes, overlap
from advisor.model.capture import Summary
from advisor.model.note import Note

_FOLDER_TIME: Final = re.compile(r"(?<!\d)\d{17}(?!\d)")


def newest_runs(summaries: Sequence[Summary]) -> tuple[list[Summary], list[Note]]:
    """What --latest keeps: of each lane, the newest run of each metric group. Host reports stay."""
    notes = []
    kept: list[Summary] = []
    # A run that --step left empty is still the newest, or an older one would be judged for it.
    readable = [one for one in summaries if one.on_npu or not (one.tables or is_lost(one))]
    rerun: list[tuple[list[Summary], list[Summary]]] = []
    for members in into_lanes(readable).values():
        newest = [one for at, one in enumerate(members) if not _outdated(one, members[at + 1 :])]
        kept += newest
        if len(newest) < len(members):
            rerun.append((members, newest))
            labels = ", ".join(one.label for one in newest)
            notes.append(Note("latest", {"count": len(members), "kept": labels}))
            if not all(one.facts.started_ns for one in members):
                notes.append(Note("latest-by-name"))
    stale = [any(_left_behind(one, *lane) for lane in rerun) for one in kept]
    notes += [Note("latest-lacks-run", {"run": one.label}, "high") for one in compress(kept, stale)]
    kept = [one for one, old in zip(kept, stale, strict=True) if not old]
    others = [one for one in summaries if not any(one is other for other in readable)]
    past = [is_lost(one) and any(_ran_before(one, new) for new in kept) for one in others]
    notes += [Note("older-unreadable", {"run": one.label}) for one in compress(others, past)]
    return kept + [one for one, over in zip(others, past, strict=True) if not over], notes


def _left_behind(run: Summary, members: Sequence[Summary], newest: Sequence[Summary]) -> bool:
    """It ran beside a run of another lane that has since been replaced, and not beside the new."""
    if any(one is run or overlap(run, one) for one in newest):
        return False
    return any(overlap(run, one) for one in members)


def is_lost(summary: Summary) -> bool:
    """Whether it stands for a capture that could not be read."""
    return not summary.tables and any(note.code == "unreadable" for note in summary.notes)


def _outdated(run: Summary, newer: Sequence[Summary]) -> bool:
    """A newest run without counters completes no other, so it stands alone."""
    if not newer or not newer[-1].facts.metric_groups:
        return bool(newer)
    return set(run.facts.metric_groups) <= {id_ for one in newer for id_ in one.facts.metric_groups}


def _ran_before(lost: Summary, run: Summary) -> bool:
    """Only on the same rank or device: elsewhere it may be a part of the job that died early."""
    old, new = lost.facts, run.facts
    same_device = old.device_id is not None and old.device_id == new.device_id
    if old.rank != new.rank or not (same_device or old.rank is not None):
        return False
    if (over := old.ended_ns or old.started_ns) and new.started_ns:
        return over < new.started_ns
    before, after = (_FOLDER_TIME.findall(one.label) for one in (lost, run))
    return bool(before and after and before[-1] < after[-1])
