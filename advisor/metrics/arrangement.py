"""Decides what several captures are to each other: ranks of a job, metric groups, or runs."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Final

from advisor.catalog.metrics import groups
from advisor.catalog.policy import policy
from advisor.metrics.lanes import into_lanes, number_runs
from advisor.metrics.latest import newest_runs
from advisor.metrics.pooling import common_share, merge_groups, pool_repeats
from advisor.model.capture import Summary
from advisor.model.note import Note
from advisor.model.settings import Runs
from advisor.support.errors import InputError

_RANKS_SHOWN: Final = 8


def arrange(summaries: Sequence[Summary], runs: Runs) -> tuple[list[Summary], list[Note]]:
    """The summaries to judge, each with its lane and run, and notes on what was decided."""
    notes: list[Note] = []
    if runs == "latest":
        summaries, notes = newest_runs(summaries)
    lanes = into_lanes([one for one in summaries if one.on_npu])
    if len(lanes) > 1:
        notes.insert(0, Note("one-job", {"count": len(lanes)}))
    arranged = number_runs(
        {
            lane: _merge_groups(_pool(members, notes) if runs == "repeats" else members, notes)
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


def _merge_groups(summaries: list[Summary], notes: list[Note]) -> list[Summary]:
    if len(summaries) == 1:
        return summaries
    pipes_first = sorted(summaries, key=lambda one: "pipe" not in one.facts.metric_groups)
    if _complement_each_other(pipes_first):
        merged = merge_groups(pipes_first)
        names = ", ".join(str(groups()[id_].vendor_name) for id_ in merged.facts.metric_groups)
        notes.append(Note("merged-groups", {"count": len(summaries), "groups": names}))
        return [merged]
    notes.append(Note("separate-runs", {"count": len(summaries)}))
    return summaries


def _complement_each_other(summaries: Sequence[Summary]) -> bool:
    """Each has its own metric groups, and all ran the same kernels on the same chip."""
    found = [group for one in summaries for group in one.facts.metric_groups]
    return (
        all(one.facts.metric_groups for one in summaries)
        and _same_chip(summaries)
        and len(found) == len(set(found))
        and all(common_share(summaries[0], o) >= policy()["merge_overlap"] for o in summaries[1:])
    )


def _same_chip(summaries: Sequence[Summary]) -> bool:
    """As far as they record it."""
    traits = zip(*((one.facts.chip_family, one.facts.cube_cores) for one in summaries), strict=True)
    return all(len(set(values) - {None}) <= 1 for values in traits)
