"""Decides what several captures are to each other: ranks of a job, metric groups, or runs.

A lane is one rank or device of a job, with all of its runs.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, compress, islice
from typing import Final

from advisor.catalog.metrics import groups
from advisor.model.capture import Summary
from advisor.model.note import Note
from advisor.model.settings import Runs
from advisor.runs.pool import common_share, merge_groups, pool_repeats
from advisor.support.errors import InputError
from advisor.support.text import natural_order

_ANOTHER_HOST: Final = 1000

Lanes = dict[int, list[Summary]]

_FOLDER_TIME: Final = re.compile(r"(?<!\d)\d{17}(?!\d)")

_RANKS_SHOWN: Final = 8


def into_lanes(summaries: Sequence[Summary]) -> Lanes:
    """The runs of each rank or device, oldest first."""
    ordered, ranks = _oldest_first(summaries), {one.facts.rank for one in summaries}
    lanes: Lanes = {}
    if len(ranks) > 1 and None not in ranks:
        for one in ordered:
            lanes.setdefault(one.facts.rank or 0, []).append(one)
    elif any(
        a.facts.device_id != b.facts.device_id and _together(a, b)
        for a, b in combinations(ordered, 2)
    ):
        jobs = [_by_device(job) for job in _jobs(ordered)]
        usual = max(map(sorted, jobs), key=len)
        for job in jobs:
            # A scheduler may give the next run other devices, so only their order counts.
            numbers = usual if len(job) == len(usual) else sorted(job)
            for lane, device in zip(numbers, sorted(job), strict=True):
                lanes.setdefault(lane, []).extend(job[device])
    elif ordered:
        lanes[0] = ordered
    return {lane: _oldest_first(members) for lane, members in lanes.items()}


def number_runs(lanes: Lanes) -> list[Summary]:
    """Ranks are compared within a run, so a lane that missed one counts by the fullest lane."""
    fullest: list[Summary] = max(lanes.values(), key=len, default=[])
    numbered = []
    for lane, members in lanes.items():
        for place, one in enumerate(members):
            beside = (run for run, other in enumerate(fullest) if overlap(one, other))
            run = next(beside, place) if len(members) < len(fullest) else place
            numbered.append(replace(one, lane=lane, run=run))
    return numbered


def _jobs(oldest_first: Sequence[Summary]) -> list[list[Summary]]:
    jobs: list[list[Summary]] = []
    for one in oldest_first:
        if job := next((j for j in jobs if any(_together(one, other) for other in j)), None):
            job.append(one)
        else:
            jobs.append([one])
    return jobs


def _by_device(job: Sequence[Summary]) -> Lanes:
    lanes: Lanes = {}
    for one in job:
        lane = one.facts.device_id or 0
        # Without rank ids, two hosts' devices share a number: one device cannot run twice at once.
        while any(overlap(one, other) for other in lanes.get(lane, ())):
            lane += _ANOTHER_HOST
        lanes.setdefault(lane, []).append(one)
    return lanes


def _together(a: Summary, b: Summary) -> bool:
    return overlap(a, b) or capture_label(a) == capture_label(b)


def capture_label(summary: Summary) -> str:
    """A capture of several devices has a summary for each."""
    return summary.label.removesuffix(f" (device {summary.facts.device_id})")


def overlap(a: Summary, b: Summary) -> bool:
    one, other = a.facts, b.facts
    if not (one.started_ns and one.ended_ns and other.started_ns and other.ended_ns):
        return False
    return one.started_ns <= other.ended_ns and other.started_ns <= one.ended_ns


def _oldest_first(summaries: Sequence[Summary]) -> list[Summary]:
    if all(one.facts.started_ns for one in summaries):
        return sorted(summaries, key=lambda one: (one.facts.started_ns, natural_order(one.label)))
    return sorted(summaries, key=lambda one: natural_order(one.label))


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


def arrange(
    summaries: Sequence[Summary], runs: Runs, merge_overlap: float
) -> tuple[list[Summary], list[Note]]:
    """The summaries to judge, each with its lane and run, and notes on what was decided."""
    notes: list[Note] = []
    if runs == "latest":
        summaries, notes = newest_runs(summaries)
    lanes = into_lanes([one for one in summaries if one.on_npu])
    if len(lanes) > 1:
        notes.insert(0, Note("one-job", {"count": len(lanes)}))
    arranged = number_runs(
        {
            lane: _merge_groups(
                _pool(members, notes) if runs == "repeats" else members, notes, merge_overlap
            )
            for lane, members in sorted(lanes.items())
        }
    )
    distinct = list({(note.code, *note.args.values()): note for note in notes}.values())
    return [*arranged, *(one for one in summaries if not one.on_npu)], distinct


def missing_ranks(arranged: Sequence[Summary]) -> Iterator[Note]:
    """A note for each run that has several ranks of its job, but not all of them."""
    unread = {one.facts.rank for one in arranged if not one.tables}  # each has a note of its own
    for run in sorted({one.run for one in arranged}):
        facts = [one.facts for one in arranged if one.run == run and one.facts.rank is not None]
        ranks = {one.rank or 0 for one in facts}
        # Without a recorded size, the highest rank still shows how many came before it.
        size = max((one.world_size or 0 for one in facts), default=0) or max(ranks, default=0) + 1
        absent = (rank for rank in range(size) if rank not in ranks and rank not in unread)
        first = [str(rank) for rank in islice(absent, _RANKS_SHOWN + 1)]
        if len(ranks) > 1 and first:
            first[_RANKS_SHOWN:] = ["..."] if len(first) > _RANKS_SHOWN else []
            yield Note("ranks-missing", {"missing": ", ".join(first)}, "high")


def _pool(summaries: list[Summary], notes: list[Note]) -> list[Summary]:
    if not _same_chip(summaries):
        cause = "would pool runs on different chips, whose times cannot be mixed"
        raise InputError("--repeats", cause, "Name the runs of one chip, or leave it out.")
    by_group: dict[tuple[str, ...], list[Summary]] = {}
    for one in summaries:
        by_group.setdefault(one.facts.metric_groups, []).append(one)
    notes += [Note("repeats", {"count": len(runs)}) for runs in by_group.values() if len(runs) > 1]
    return [pool_repeats(runs) if len(runs) > 1 else runs[0] for runs in by_group.values()]


def _merge_groups(
    summaries: list[Summary], notes: list[Note], merge_overlap: float
) -> list[Summary]:
    if len(summaries) == 1:
        return summaries
    pipes_first = sorted(summaries, key=lambda one: "pipe" not in one.facts.metric_groups)
    if _complement_each_other(pipes_first, merge_overlap):
        merged = merge_groups(pipes_first)
        names = ", ".join(str(groups()[id_].vendor_name) for id_ in merged.facts.metric_groups)
        notes.append(Note("merged-groups", {"count": len(summaries), "groups": names}))
        return [merged]
    notes.append(Note("separate-runs", {"count": len(summaries)}))
    return summaries


def _complement_each_other(summaries: Sequence[Summary], merge_overlap: float) -> bool:
    """Each has its own metric groups, and all ran the same kernels on the same chip."""
    found = [group for one in summaries for group in one.facts.metric_groups]
    return (
        all(one.facts.metric_groups for one in summaries)
        and _same_chip(summaries)
        and len(found) == len(set(found))
        and all(common_share(summaries[0], o) >= merge_overlap for o in summaries[1:])
    )


def _same_chip(summaries: Sequence[Summary]) -> bool:
    """As far as they record it."""
    traits = zip(*((one.facts.chip_family, one.facts.cube_cores) for one in summaries), strict=True)
    return all(len(set(values) - {None}) <= 1 for values in traits)
