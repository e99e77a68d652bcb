"""Sorts captures into lanes: a lane is one rank or device of a job, with all of its runs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Final

from advisor.model.capture import Summary
from advisor.support.text import natural_order

_ANOTHER_HOST: Final = 1000

Lanes = dict[int, list[Summary]]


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
