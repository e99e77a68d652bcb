"""A comparison: the total, the before-and-after table, and the pipes."""

import heapq
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Final, get_args

from advisor.catalog.metrics import PIPES
from advisor.model.comparison import REGRESSION, Change, ChangeStatus, PipeChange
from advisor.model.result import Result
from advisor.report.view import words
from advisor.report.view.pipes import pipe_name
from advisor.report.view.words import Badge, Column, Table, Translator, columns, tabulate
from advisor.support import units
from advisor.support.text import natural_order

_STATUSES: Final[tuple[str, ...]] = get_args(ChangeStatus)
_PRECEDENCE: Final = {"regressed": 0, "unchanged": 2}
_SIZES: Final = re.compile(r"(\d+)")


def _listed(changes: Iterable[Change]) -> list[Change]:
    """The changes that have a row. A kernel that was replaced is in the row of its successor."""
    return [change for change in changes if not change.is_replaced]


def _as_row(change: Change) -> Change:
    """The change, with the shapes, calls and time of the kernel that it replaces as its before."""
    if not (old := change.replaces):
        return change
    pieces = zip(*(_SIZES.split(one.shapes or "") for one in (old, change)), strict=True)
    return replace(
        change,
        shapes="".join(new if was == new else f"{was}->{new}" for was, new in pieces),
        base_calls=old.base_calls,
        base_us=old.base_us,
        added_us=_net_us(change),
    )


def _net_us(change: Change) -> float:
    return (change.added_us or 0) + (_net_us(change.replaces) if change.replaces else 0)


def _counts_as(change: Change) -> ChangeStatus:
    """Its status, except that an added kernel which lost time has regressed."""
    return "regressed" if change.lost_us else change.status


def notable(changes: Iterable[Change], most: int) -> list[Change]:
    """The changes to show: regressions first, then the others, each by the time that moved.

    The costliest unchanged kernels fill what room is left.
    """

    def weight(change: Change) -> tuple[int, float]:
        same = change.status == "unchanged"
        us = (change.new_us or 0) * (change.new_calls or 0) if same else _net_us(change)
        return _PRECEDENCE.get(_counts_as(change), 1), -abs(us)

    return list(map(_as_row, heapq.nsmallest(most, _listed(changes), key=weight)))


def in_table_order(shown: Sequence[Change]) -> list[Change]:
    """Notable changes, with the unchanged ones below them by case, operator and shapes."""

    def place(change: Change) -> list[str]:
        return [natural_order(text or "") for text in (change.case, change.operator, change.shapes)]

    moved = sum(change.status != "unchanged" for change in shown)
    return [*shown[:moved], *sorted(shown[moved:], key=place)]


def total_line(result: Result, tr: Translator, arrow: str = "→") -> str | None:
    """The time of all kernels before and after, and what the difference amounts to."""
    total = result.total
    if not total or not total.speedup:
        return None
    remark: str = tr.badge(total.status)
    if total.status == "improved":
        remark = tr("faster", factor=_factor(total.speedup))
    elif total.status == "regressed":
        remark = tr("slower", factor=_factor(1 / total.speedup))
    elif total.status == "unchanged":
        remark = tr("within_noise")
    times = f"{units.duration(total.base_us)} {arrow} {units.duration(total.new_us)}"
    return tr.pair(tr("total"), tr.aside(times, remark))


def come_first(result: Result) -> bool:
    """Whether the changes precede the findings, as they do unless one counts for the gate."""
    gating = any(finding.gates and finding.severity != "info" for finding in result.findings)
    return bool(result.changes) and not gating


def change_tally(result: Result, tr: Translator) -> str:
    """How many kernels have each status. Regressions are counted as their findings are."""
    ordered = sorted(_listed(result.changes), key=lambda one: _STATUSES.index(_counts_as(one)))
    counts = Counter(map(_status_key, ordered))
    lost = [change for change in ordered if _counts_as(change) == "regressed"]
    operators = {(change.case, change.operator) for change in lost}
    found = {(one.case, one.subject) for one in result.findings if one.rule == REGRESSION}
    tally = []
    if len(operators) < len(lost):  # an operator has one finding, whatever its shapes and ranks
        tally.append(tr.count("regressed_operators", len(operators), kernels=f"{len(lost):,}"))
        counts -= Counter(map(_status_key, lost))
    if sums := len(found - operators):
        tally.append(tr.count("regressed_totals", sums))
    return tr.join(tally + [tr.count("tally", n, what=tr(key)) for key, n in counts.items()])


def change_table(result: Result, tr: Translator, most: int) -> Table:
    heads = columns(tr, case="name", operator="name", shapes="name", calls="number")
    heads += columns(tr, before="number", after="number", speedup="number", status="word")
    heads += columns(tr, moved_pipe="word", added="number", detectable="number", profile="name")
    shown = in_table_order(notable(result.changes, most))
    rows = [
        (
            change.case,
            name(change, tr),
            words.shapes(change.shapes),
            calls(change),
            tr.value(change.base_us, "us"),
            tr.value(change.new_us, "us"),
            how_much(change, tr),
            status(change, tr),
            moved_pipe(change),
            None if _is_noise(change) else _signed(change.added_us),
            tr.value(change.detectable, "ratio"),
            profile,
        )
        for change, profile in zip(shown, _profiles(result, shown), strict=True)
    ]
    return tabulate(heads, rows, tr.left_out(len(rows), len(_listed(result.changes))))


def pipe_table(result: Result, tr: Translator, most: int) -> Table:
    """Every pipe of the kernels that changed, with a row for each side of a mixed one."""
    heads = columns(tr, case="name", operator="name", shapes="name", cores="word")
    heads += [*(Column(title, "number") for title in PIPES.values()), *columns(tr, profile="name")]
    shown, rows = with_pipes(result, most), []
    for change, profile in zip(shown, _profiles(result, shown), strict=True):
        for side, pipes in _by_side(change).items():
            spans = {one.pipe: _pipe_span(one, tr, "→") for one in pipes}
            label = change.case, name(change, tr), words.shapes(change.shapes)
            rows.append((*label, side and tr(f"cores.{side}"), *map(spans.get, PIPES), profile))
    return tabulate(heads, rows)


def with_pipes(result: Result, most: int) -> list[Change]:
    """The kernels whose pipes are worth showing: those that changed, or the only one."""
    only = len(result.changes) == 1
    return notable(
        (c for c in result.changes if c.pipes and (only or c.status != "unchanged")), most
    )


def pipe_spans(change: Change, tr: Translator, arrow: str) -> list[tuple[str, list[str]]]:
    """A label and every pipe before and after, the busiest first, for each side that ran."""
    return [
        (
            tr(f"busy.{side or 'all'}"),
            [f"{pipe_name(one.pipe)} {_pipe_span(one, tr, arrow)}" for one in pipes],
        )
        for side, pipes in _by_side(change).items()
    ]


def _by_side(change: Change) -> dict[str | None, list[PipeChange]]:
    sides: dict[str | None, list[PipeChange]] = {}
    for one in sorted(change.pipes, key=lambda one: (one.side or "", -(one.new_us or 0))):
        sides.setdefault(one.side, []).append(one)
    return sides


def _pipe_span(pipe: PipeChange, tr: Translator, arrow: str) -> str:
    return f"{tr.value(pipe.base_us, 'us')} {arrow} {tr.value(pipe.new_us, 'us')}"


def _profiles(result: Result, shown: Sequence[Change]) -> list[str | None]:
    """What tells each change's profile from the others of its case: nothing, where there is one."""
    folder, counts = words.shared_folder(result.profiles), Counter(p.case for p in result.profiles)
    return [c.profile.removeprefix(folder) if counts[c.case] > 1 else None for c in shown]


def name(change: Change, tr: Translator) -> str:
    """The operator, and the one that it was paired with."""
    other = change.paired_with
    paired = other and change.speedup
    return tr("against", operator=change.operator, other=other) if paired else _own_name(change)


def _own_name(change: Change) -> str:
    return change.operator if change.new_us is not None else change.paired_with or change.operator


def status(change: Change, tr: Translator) -> Badge:
    return Badge(tr(_status_key(change)), _counts_as(change))


def _status_key(change: Change) -> str:
    if change.status == "unchanged" and change.within_noise:
        return "within_noise"
    if change.status == "added" and change.lost_us:
        return "badge.regressed"
    if change.replaces:
        return "new_shapes"
    # Between two different kernels there is a distance, and nothing regressed or improved.
    if change.paired_with and change.status in ("regressed", "improved"):
        return "is_slower" if change.status == "regressed" else "is_faster"
    faster = (change.speedup or 0) > 1 + (change.detectable or 0)
    return "same_total" if change.status == "unchanged" and faster else f"badge.{change.status}"


def _is_noise(change: Change) -> bool:
    return change.within_noise and change.status != "regressed"


def calls(change: Change) -> str:
    """The number of calls, before and after if they differ."""
    counts = dict.fromkeys(n for n in (change.base_calls, change.new_calls) if n is not None)
    return " -> ".join(f"{count:,}" for count in counts)


def span(change: Change, tr: Translator) -> str:
    """Before and after, in a few words."""
    times = (tr.value(time, "us") for time in (change.base_us, change.new_us) if time is not None)
    return tr.aside(" → ".join(times), how_much(change, tr) or status(change, tr))


def how_much(change: Change, tr: Translator) -> str | None:
    """How many times slower or faster a launch is, unless noise could have made that.

    A kernel that lost time and is not in the baseline gets the reason.
    """
    if change.status == "added" and change.lost_us:
        return tr("new_shapes" if change.replaces else "badge.added")
    if not (change.base_us and change.new_us and change.speedup is not None) or change.within_noise:
        return None
    shorter, longer = sorted((change.base_us, change.new_us))
    factor = _factor(longer / shorter)
    if factor == _factor(1):
        return f"{factor}x"
    return tr("times_slower" if change.new_us > change.base_us else "times_faster", factor=factor)


def _factor(value: float) -> str:
    return f"{value:.2f}" if value < 10 else units.number(value)


def moved_pipe(change: Change) -> str | None:
    if not change.moved_pipe or not change.moved_pipe_us or change.status == "unchanged":
        return None
    return f"{pipe_name(change.moved_pipe)} {_signed(change.moved_pipe_us)}"


def _signed(us: float | None) -> str | None:
    return f"{'+' if us > 0 else ''}{units.duration(us)}" if us else None
