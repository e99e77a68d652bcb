"""What reports say about the split of a step."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, get_args

from advisor.model.result import Result
from advisor.model.step import PART_GROUPS, Parts, StepPart, StepSplit
from advisor.report.view.words import (
    Column,
    Table,
    Translator,
    columns,
    shared_folder,
    tabulate,
)
from advisor.support import units

_LEAST_SHARE: Final = 0.05
"""Of the elapsed time, for communication or idle time to be given by cause."""


def summary(result: Result, tr: Translator) -> str | None:
    """A sentence on what bounds the step, with the largest of its three parts first."""
    splits = result.steps
    if not splits or len({one.case for one in splits}) > 1:
        return None
    elapsed = sum(one.elapsed_us for one in splits)
    times = sorted(groups(_summed(one.parts for one in splits)).items(), key=lambda pair: -pair[1])
    shares = [
        tr("step.share", part=tr(f"step.group.{group}"), share=units.percent(time / elapsed))
        for group, time in times
        if time
    ]
    counts = {one.steps for one in splits}
    steps = counts.pop() if len(counts) == 1 else None
    args = {"time": units.duration(elapsed / len(splits)), "shares": tr.join(shares)}
    key = "step.mean" if len(splits) > 1 else "step.own"
    return tr.count(f"{key}.marked", steps, **args) if steps else tr(key, **args)


def groups(parts: Parts) -> dict[str, float]:
    """The time of compute, communication and idling."""
    return {group: sum(parts.get(one, 0) for one in some) for group, some in PART_GROUPS.items()}


def _summed(every: Iterable[Parts]) -> Parts:
    total: Counter[StepPart] = Counter()
    for parts in every:
        total.update(parts)
    return total


def causes(parts: Parts, tr: Translator) -> list[tuple[str, str]]:
    """For communication and idle time, a label and what it consists of, where that is known."""
    lines = []
    for group in ("communication", "idle"):
        own = sorted((one for one in PART_GROUPS[group] if one in parts), key=lambda p: -parts[p])
        matters = groups(parts)[group] >= _LEAST_SHARE * sum(parts.values())
        if matters and own != ["communication"]:
            times = [f"{tr(f'step.cause.{one}')} {units.duration(parts[one])}" for one in own]
            lines.append((tr(f"step.title.{group}"), tr.join(times)))
    return lines


def is_all_compute(result: Result) -> bool:
    """Whether no device, before or after, has much else to show."""
    every = (parts for one in result.steps for parts in (one.parts, one.before) if parts)
    return all(one.get("compute", 0) > (1 - _LEAST_SHARE) * sum(one.values()) for one in every)


def mean_parts(result: Result) -> Parts:
    total = _summed(one.parts for one in result.steps)
    return {part: time / len(result.steps) for part, time in total.items()}


def rows(result: Result, tr: Translator, most: int) -> Iterator[tuple[str, Parts]]:
    """A name and the parts for each of `most` devices, after the baseline's where it has them."""
    shown = _extremes(result.steps, most)
    # Separate runs are all on device 0, so their paths tell them apart.
    by_path = len({one.name for one in result.steps}) < len(result.steps)
    folder = shared_folder(result.profiles)
    for one in shown:
        name = one.profile.removeprefix(folder) if by_path else one.name
        if one.before:
            yield tr("step.before", name=name), one.before
        yield tr("step.after", name=name) if one.before else name, one.parts


def _extremes(splits: Sequence[StepSplit], most: int) -> list[StepSplit]:
    """Those that communicate least and most, in their order: the first are what others wait for."""
    order = sorted(range(len(splits)), key=lambda at: groups(splits[at].parts)["communication"])
    chosen = {*order[: (most + 1) // 2], *order[::-1][: most // 2]}
    return [splits[at] for at in sorted(chosen)]


def left_out(result: Result, tr: Translator, most: int) -> str | None:
    rest = tr.left_out(min(most, len(result.steps)), len(result.steps))
    return rest and tr.sentences(rest, tr("step.extremes"))


def group_table(result: Result, tr: Translator, most: int) -> Table:
    """Each device's compute, communication and idle time, with their shares."""
    heads = columns(tr, device="name", elapsed="number")
    heads += [Column(tr(f"step.title.{group}"), "number") for group in PART_GROUPS]
    cells = [
        (name, _elapsed(parts), *(_with_share(time, parts, tr) for time in groups(parts).values()))
        for name, parts in rows(result, tr, most)
    ]
    return tabulate(heads, cells, left_out(result, tr, most))


def part_table(result: Result, tr: Translator, most: int) -> Table:
    """The time of each part of each device."""
    every: tuple[StepPart, ...] = get_args(StepPart)
    heads = columns(tr, device="name", elapsed="number")
    heads += [Column(tr(f"step.part.{part}"), "number") for part in every]
    cells = [
        (name, _elapsed(parts), *(tr.value(parts.get(part), "us") for part in every))
        for name, parts in rows(result, tr, most)
    ]
    return tabulate(heads, cells, left_out(result, tr, most))


def _elapsed(parts: Parts) -> str:
    return units.duration(sum(parts.values()))


def _with_share(time_us: float, parts: Parts, tr: Translator) -> str | None:
    if not time_us:
        return None
    return tr.aside(units.duration(time_us), units.percent(time_us / sum(parts.values())))
