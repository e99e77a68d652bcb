"""Decides what several captures are to each other: ranks of a job, metric groups, or runs.

A lane is one rank or device of a job, with all of its runs.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, compress, islice
from typing import Final

from advisor.catalog.metrics import groups, scopes
from advisor.model.capture import NPU_SCOPES, SIMULATOR, Summary
from advisor.model.note import Note
from advisor.model.settings import Runs
from advisor.model.severity import Severity
from advisor.runs.pool import common_share, merge_groups, pool_repeats, slower_share
from advisor.runs.waiting import with_waiting
from advisor.support.errors import InputError
from advisor.support.text import natural_order

Lanes = dict[int, list[Summary]]

_ANOTHER_HOST: Final = 1000
"""Added to a lane's number where another host has a device with the same number."""
_FOLDER_TIME: Final = re.compile(r"(?<!\d)\d{17}(?!\d)")
_RANKS_SHOWN: Final = 8


def arrange(
    summaries: Sequence[Summary], runs: Runs, limits: Mapping[str, float]
) -> tuple[list[Summary], list[Note]]:
    """The summaries to judge, each with its lane and run, and notes on what was decided."""
    notes: list[Note] = []
    if runs == "latest":
        summaries, notes = newest_runs(summaries)
    arranged: list[Summary] = []
    others = [one for one in summaries if _outside_steps(one) or not _kind(one)]
    for kind in _by_kind([one for one in summaries if not _outside_steps(one)]):
        lanes = _into_lanes(kind)
        steps_only: list[Summary] = []
        if _kind(kind[0]) == frozenset(NPU_SCOPES):
            lanes, steps_only, others = _with_waiting(lanes, others, limits)
        if (count := len(lanes) + len({one.lane for one in steps_only} - set(lanes))) > 1:
            notes.insert(0, Note("one-job", {"count": count}))
        joined: Lanes = {}
        for lane, members in sorted(lanes.items()):
            pooled = _pool(members, notes) if runs == "repeats" else members
            joined[lane] = _merge_groups(pooled, notes, limits)
        arranged += sorted([*_number_runs(joined), *steps_only], key=lambda one: one.lane)
    # Step times are nothing to judge, unless they stand beside other ranks' launches.
    others = [replace(one, tables={}, collectives=None) if is_lost(one) else one for one in others]
    distinct = list({(note.code, *note.args.values()): note for note in notes}.values())
    return [*arranged, *others], distinct


def _with_waiting(
    lanes: Lanes, others: Sequence[Summary], limits: Mapping[str, float]
) -> tuple[Lanes, list[Summary], list[Summary]]:
    """The lanes once each run's ranks have met, the ranks with only step times, and the others."""
    judged = _number_runs(lanes)
    placed = [_placed(one, judged) for one in others]
    if any(placed):  # a rank that was alone has lane 0, which may be that of another
        judged = [replace(one, lane=one.facts.rank or one.lane) for one in judged]
    every = [*judged, *filter(None, placed)]
    runs = ([one for one in every if one.run == run] for run in sorted({one.run for one in every}))
    met: Lanes = {}
    steps_only: list[Summary] = []
    for one in (one for ranks in runs for one in with_waiting(ranks, limits)):
        (steps_only if is_lost(one) else met.setdefault(one.lane, [])).append(one)
    return met, steps_only, [one for one, place in zip(others, placed, strict=True) if not place]


def _placed(other: Summary, judged: Sequence[Summary]) -> Summary | None:
    """A rank with only step times, in the one run that lacks it. None for any other."""
    rank = other.facts.rank
    if not is_lost(other) or not other.tables or rank is None:
        return None
    ranked = [one for one in judged if one.facts.rank is not None]
    lacking = {one.run for one in ranked} - {one.run for one in ranked if one.facts.rank == rank}
    return replace(other, lane=rank, run=lacking.pop()) if len(lacking) == 1 else None


def newest_runs(summaries: Sequence[Summary]) -> tuple[list[Summary], list[Note]]:
    """What --latest keeps: of each lane, the newest run of each metric group. Host reports stay."""
    notes: list[Note] = []
    kept = [one for kind in _by_kind(summaries) for one in _newest_of_kind(kind, notes)]
    others = []
    for one in summaries:
        if is_lost(one) and any(_ran_before(one, new) for new in kept):
            notes.append(Note("older-unreadable", {"run": one.label}))
        elif not _kind(one):
            others.append(one)
    return kept + others, notes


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


def capture_label(summary: Summary) -> str:
    """The label of the summary's capture, which can have several devices."""
    return summary.label.removesuffix(f" (device {summary.facts.device_id})")


def is_lost(summary: Summary) -> bool:
    """Whether it stands for a capture whose launches could not be read. It may have step times."""
    return not summary.on_npu and any(note.code == "unreadable" for note in summary.notes)


def _kind(summary: Summary) -> frozenset[str]:
    """The scopes that make it a run of something. Empty for a report that stands alone."""
    # A run that --step left empty is still the newest, or an older one would be judged for it.
    if summary.on_npu or _outside_steps(summary):
        return frozenset([SIMULATOR] if summary.kind == SIMULATOR else NPU_SCOPES)
    own = () if is_lost(summary) else summary.tables
    return frozenset(scope for scope in own if not scopes()[scope].standalone)


def _by_kind(summaries: Sequence[Summary]) -> list[list[Summary]]:
    """The runs, by what they measured. A power log never replaces or repeats a run of kernels."""
    kinds: dict[frozenset[str], list[Summary]] = {}
    # Simulated runs come last on both sides of a comparison, which pairs profiles in order.
    for one in sorted(summaries, key=lambda one: one.kind == SIMULATOR):
        kinds.setdefault(_kind(one), []).append(one)
    return [members for kind, members in kinds.items() if kind]


def _outside_steps(summary: Summary) -> bool:
    return any(note.code == "steps-absent" for note in summary.notes) and not summary.on_npu


def _into_lanes(summaries: Sequence[Summary]) -> Lanes:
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


def _number_runs(lanes: Lanes) -> list[Summary]:
    """Each summary with its lane and run. A lane that missed a run counts by the fullest lane."""
    fullest: list[Summary] = max(lanes.values(), key=len, default=[])
    numbered = []
    for lane, members in lanes.items():
        for place, one in enumerate(members):
            beside = (run for run, other in enumerate(fullest) if overlap(one, other))
            run = next(beside, place) if len(members) < len(fullest) else place
            numbered.append(replace(one, lane=lane, run=run))
    return numbered


def _jobs(oldest_first: Sequence[Summary]) -> list[list[Summary]]:
    """The summaries in groups that ran together."""
    jobs: list[list[Summary]] = []
    for one in oldest_first:
        if job := next((j for j in jobs if any(_together(one, other) for other in j)), None):
            job.append(one)
        else:
            jobs.append([one])
    return jobs


def _by_device(job: Sequence[Summary]) -> Lanes:
    """The lanes of one job that records no ranks."""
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


def overlap(a: Summary, b: Summary) -> bool:
    """Whether both record their times, and ran at the same time."""
    one, other = a.facts, b.facts
    if not (one.started_ns and one.ended_ns and other.started_ns and other.ended_ns):
        return False
    return one.started_ns <= other.ended_ns and other.started_ns <= one.ended_ns


def _oldest_first(summaries: Sequence[Summary]) -> list[Summary]:
    if all(one.facts.started_ns for one in summaries):
        return sorted(summaries, key=lambda one: (one.facts.started_ns, natural_order(one.label)))
    return sorted(summaries, key=lambda one: natural_order(one.label))


def _newest_of_kind(summaries: Sequence[Summary], notes: list[Note]) -> list[Summary]:
    kept: list[Summary] = []
    rerun: list[tuple[list[Summary], list[Summary]]] = []
    for members in (part for lane in _into_lanes(summaries).values() for part in _comparable(lane)):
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
    return [one for one, old in zip(kept, stale, strict=True) if not old]


def _comparable(lane: Sequence[Summary]) -> list[list[Summary]]:
    """A lane's runs in groups whose order is known, each oldest first.

    A run without a time may be older or newer than one with a time, and one that has lost its
    rank may be of any rank. Neither replaces the other.
    """
    parts: dict[tuple[bool, int | None], list[Summary]] = {}
    for one in lane:
        parts.setdefault((bool(one.facts.started_ns), one.facts.rank), []).append(one)
    return list(map(_oldest_first, parts.values()))


def _outdated(run: Summary, newer: Sequence[Summary]) -> bool:
    """Whether newer runs have all its metric groups, or the newest has none to combine."""
    if not newer or not newer[-1].facts.metric_groups:
        return bool(newer)
    return set(run.facts.metric_groups) <= {id_ for one in newer for id_ in one.facts.metric_groups}


def _left_behind(run: Summary, members: Sequence[Summary], newest: Sequence[Summary]) -> bool:
    """Whether it ran beside a replaced run of another lane, and not beside the new one."""
    if any(one is run or overlap(run, one) for one in newest):
        return False
    return any(overlap(run, one) for one in members)


def _ran_before(lost: Summary, run: Summary) -> bool:
    """Whether it is an older run of the same rank or device, not a rank that died early."""
    old, new = lost.facts, run.facts
    same_device = old.device_id is not None and old.device_id == new.device_id
    if old.rank != new.rank or not (same_device or old.rank is not None):
        return False
    if (over := old.ended_ns or old.started_ns) and new.started_ns:
        return over < new.started_ns
    before, after = (_FOLDER_TIME.findall(one.label) for one in (lost, run))
    return bool(before and after and before[-1] < after[-1])


def _pool(summaries: list[Summary], notes: list[Note]) -> list[Summary]:
    """The runs of a lane, pooled into one for each set of metric groups."""
    if not _same_chip(summaries):
        raise InputError("--repeats", "repeats-on-other-chips")
    by_group: dict[tuple[str, ...], list[Summary]] = {}
    for one in summaries:
        by_group.setdefault(one.facts.metric_groups, []).append(one)
    notes += [Note("repeats", {"count": len(runs)}) for runs in by_group.values() if len(runs) > 1]
    return [pool_repeats(runs) if len(runs) > 1 else runs[0] for runs in by_group.values()]


def _merge_groups(
    summaries: list[Summary], notes: list[Note], limits: Mapping[str, float]
) -> list[Summary]:
    """The runs of a lane as one, if their metric groups complement each other."""
    if len(summaries) == 1:
        return summaries
    pipes_first = sorted(summaries, key=lambda one: "pipe" not in one.facts.metric_groups)
    if complement_each_other(pipes_first, limits["merge_overlap"]):
        merged = merge_groups(pipes_first)
        names = ", ".join(str(groups()[id_].vendor_name) for id_ in merged.facts.metric_groups)
        notes.append(Note("merged-groups", {"count": len(summaries), "groups": names}))
        notes += filter(
            None, (_disagreement(pipes_first[0], one, limits) for one in pipes_first[1:])
        )
        return [merged]
    notes.append(Note("separate-runs", {"count": len(summaries)}))
    return summaries


def _disagreement(main: Summary, other: Summary, limits: Mapping[str, float]) -> Note | None:
    """A note if the other run is much slower than the one whose durations stand for both."""
    share = slower_share(main, other, limits["merge_slowdown"], limits["tiny_us"])
    if share < limits["medium_min_share"]:
        return None
    hides: Severity = "high" if share >= limits["high_min_share"] else "medium"
    return Note("groups-disagree", {"slow": other.label, "main": main.label}, hides)


def complement_each_other(summaries: Sequence[Summary], merge_overlap: float) -> bool:
    """Whether each has its own metric groups, and all ran the same kernels on the same chip."""
    found = [group for one in summaries for group in one.facts.metric_groups]
    return (
        all(one.facts.metric_groups for one in summaries)
        and _same_chip(summaries)
        and len(found) == len(set(found))
        and all(common_share(summaries[0], o) >= merge_overlap for o in summaries[1:])
    )


def _same_chip(summaries: Sequence[Summary]) -> bool:
    """Whether none records another chip than the others."""
    traits = zip(*((one.facts.chip_family, one.facts.cube_cores) for one in summaries), strict=True)
    return all(len(set(values) - {None}) <= 1 for values in traits)
