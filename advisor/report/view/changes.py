"""The before-and-after table."""

import heapq
from collections import Counter
from collections.abc import Iterable
from typing import Final, get_args

from advisor.model.comparison import Change, ChangeStatus
from advisor.model.result import Result
from advisor.report.view import words
from advisor.report.view.pipes import pipe_name
from advisor.report.view.words import Table, Translator, columns, tabulate
from advisor.support import units

_STATUSES: Final[tuple[str, ...]] = get_args(ChangeStatus)
_PRECEDENCE: Final = {"regressed": 0, "unchanged": 2}


def notable(changes: Iterable[Change], most: int) -> list[Change]:
    """The changes to show: regressions first, unchanged last, each by the time that moved."""
    return heapq.nsmallest(
        most, changes, key=lambda c: (_PRECEDENCE.get(c.status, 1), -abs(c.added_us or 0))
    )


def come_first(result: Result) -> bool:
    """Whether the changes precede the findings, as they do unless one counts for the gate."""
    gating = any(finding.gates and finding.severity != "info" for finding in result.findings)
    return bool(result.changes) and not gating


def change_tally(result: Result, tr: Translator) -> str:
    counts = Counter[str](change.status for change in result.changes)
    return tr.join([tr.count("tally", counts[s], what=tr.badge(s)) for s in _STATUSES if counts[s]])


def change_table(result: Result, tr: Translator, most: int) -> Table:
    heads = columns(tr, operator="name", shapes="name", calls="number", before="number")
    heads += columns(tr, after="number", speedup="number", status="word", moved_pipe="word")
    heads += columns(tr, added="number", detectable="number", profile="name")
    folder = words.shared_folder(result.profiles)
    rows = [
        (
            change.operator,
            words.shapes(change.shapes),
            calls(change),
            tr.value(change.base_us, "us"),
            tr.value(change.new_us, "us"),
            speedup(change),
            tr.badge(change.status),
            moved_pipe(change),
            _signed(change.added_us),
            tr.value(change.detectable, "ratio"),
            change.profile.removeprefix(folder) if len(result.profiles) > 1 else None,
        )
        for change in notable(result.changes, most)
    ]
    return tabulate(heads, rows, tr.left_out(len(rows), len(result.changes)))


def calls(change: Change) -> str:
    """The number of calls, before and after if they differ."""
    counts = dict.fromkeys(n for n in (change.base_calls, change.new_calls) if n is not None)
    return " -> ".join(f"{count:,}" for count in counts)


def span(change: Change, tr: Translator) -> str:
    """Before and after, in a few words."""
    times = (tr.value(time, "us") for time in (change.base_us, change.new_us) if time is not None)
    return tr.aside(" → ".join(times), speedup(change) or tr.badge(change.status))


def speedup(change: Change) -> str | None:
    if change.speedup is None:
        return None
    return (
        f"{change.speedup:.2f}x"
        if 0.1 <= change.speedup < 10
        else f"{units.number(change.speedup)}x"
    )


def moved_pipe(change: Change) -> str | None:
    if not change.moved_pipe or not change.moved_pipe_us:
        return None
    return f"{pipe_name(change.moved_pipe)} {_signed(change.moved_pipe_us)}"


def _signed(us: float | None) -> str | None:
    return f"{'+' if us > 0 else ''}{units.duration(us)}" if us else None
