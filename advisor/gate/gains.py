"""Asks for a new baseline after a large gain, which a later change could undo and still pass."""

import glob
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

from advisor.catalog.thresholds import thresholds
from advisor.gate.verdict import verdict
from advisor.model.comparison import REGRESSION, Change
from advisor.model.note import UPDATE_PROMPT, Note
from advisor.model.result import Result
from advisor.model.settings import Settings
from advisor.support import units

_MOST_CASES: Final = 20


def with_update_prompt(result: Result, command: Callable[[Sequence[str], Settings], str]) -> Result:
    """The result with a note on its largest gain. `command` updates the given cases."""
    parts = [case.result for case in result.cases] or [result]
    # --case also takes the cases in the folders below.
    kept = [case.name for case in result.cases if not _may_be_saved(case.result)]
    found = (gain for part in parts for gain in _gains(part))
    gains = [one for one in found if not any(name.startswith(f"{one[1].case}/") for name in kept)]
    gains.sort(key=lambda one: -one[0])
    if not gains:
        return result
    speedup, best = gains[0]
    cases = list(dict.fromkeys(change.case for _, change in gains if change.case))
    # Without names the command takes every case, and so would accept the slower ones too.
    everything = len(cases) > _MOST_CASES and all(map(_may_be_saved, parts))
    settings = result.settings
    args = {
        "subject": " ".join(filter(None, (best.case, best.operator))),
        "speedup": units.number(round(speedup, 2)),
        "command": command((settings.cases or ["*"]) if everything else _globs(cases), settings),
    }
    return replace(result, notes=(*result.notes, Note(UPDATE_PROMPT, args)))


def _globs(cases: Sequence[str]) -> list[str]:
    return sorted(map(glob.escape, cases[:_MOST_CASES]))


def _gains(result: Result) -> list[tuple[float, Change]]:
    """The large gains of one benchmark, each with its speed-up."""
    limits = thresholds(result.settings)
    compute_us = max((one.compute_time_us for one in result.profiles), default=0)
    return [
        (change.speedup, change)
        for change in (result.changes if _may_be_saved(result) else ())
        if change.status == "improved"
        and not change.paired_with
        and change.speedup
        and change.speedup >= limits["update_speedup"]
        and -(change.added_us or 0) >= limits["medium_min_share"] * compute_us
    ]


def _may_be_saved(result: Result) -> bool:
    """Whether a new baseline would accept nothing that the user should first look at."""
    level = result.settings.fail_on or "high"
    slower = (one.fails("medium") for one in result.findings if one.rule == REGRESSION)
    return not any(slower) and verdict(result.findings, result.notes, level) == "pass"
