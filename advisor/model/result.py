"""The outcome of a check. Reports format it and compute nothing."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from advisor.model.comparison import Change, Total
from advisor.model.finding import Finding, FixedFinding, NextCapture
from advisor.model.note import Note
from advisor.model.rule import KernelExplanation, RuleOutcome
from advisor.model.settings import Settings
from advisor.model.step import StepSplit
from advisor.model.workload import Profile, Workload
from advisor.support.run_folder import is_failed_run

Verdict = Literal["pass", "fail", "incomplete", "ungated"]
CaseStatus = Literal["checked", "compared", "new", "missing", "unreadable"]
"""A case is checked where no baseline was given, and new where the baseline lacks it."""


@dataclass(frozen=True)
class Unchecked:
    """Rules that lacked one kind of data, and how to capture it."""

    group: str
    """The id of a catalogue group."""
    option: str | None
    rules: tuple[str, ...]
    profiles: tuple[str, ...] = ()
    """Those that lack it, where others have it."""


@dataclass(frozen=True)
class OperatorTime:
    """One operator's part of the compute time of all profiles."""

    operator: str
    calls: int
    total_us: float
    share: float
    limiting_pipe: str | None
    """That of its costliest kernel."""


@dataclass(frozen=True)
class Case:
    """One benchmark of a suite."""

    name: str
    status: CaseStatus
    result: Result
    """The check of this case alone."""

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict


@dataclass(frozen=True)
class Result:
    """Everything that a check found, and its verdict. That of a suite holds what all cases have."""

    verdict: Verdict
    findings: tuple[Finding, ...]
    """In rank order, symptoms included."""
    rules: tuple[RuleOutcome, ...]
    notes: tuple[Note, ...]
    """Those that could hide a finding come first."""
    unchecked: tuple[Unchecked, ...]
    operators: tuple[OperatorTime, ...]
    """Where the time goes, largest first."""
    saving_us: float
    """Of the high and medium causes on kernels, each kernel once, in the worst profile."""
    saving_share: float | None
    """Of that profile's compute time."""
    workload: Workload
    settings: Settings
    command: str
    """The command that reproduces it, with input names in place of paths."""
    baseline: tuple[Profile, ...] = ()
    changes: tuple[Change, ...] = ()
    """The largest loss first."""
    total: Total | None = None
    """The kernels' time before and after, over all profiles and cases that were compared."""
    fixed: tuple[FixedFinding, ...] = ()
    explanations: tuple[KernelExplanation, ...] = ()
    cases: tuple[Case, ...] = ()
    """By name. Empty outside a suite."""
    steps: tuple[StepSplit, ...] = ()
    """The elapsed time of each device, in parts. Empty for a benchmark of a few kernels."""
    step_share: float | None = None
    """In a whole model, `saving_us` as a share of that profile's elapsed time."""

    def __repr__(self) -> str:
        counts = f"{len(self.findings)} finding(s) in {len(self.profiles)} profile(s)"
        return f"<Result {self.verdict}: {counts}>"

    @property
    def profiles(self) -> tuple[Profile, ...]:
        return self.workload.profiles

    @property
    def saving_terms(self) -> tuple[Finding, ...]:
        """The findings whose `counted` savings add up to `saving_us`."""
        worst = max((case.result for case in self.cases), key=lambda r: r.saving_us, default=self)
        return tuple(one for one in worst.findings if one.counted)

    @property
    def saving_profile(self) -> Profile | None:
        """The profile that `saving_us` is of."""
        paths = {one.counted.profile for one in self.saving_terms if one.counted}
        return next((one for one in self.profiles if one.path in paths), None)

    @property
    def next_capture(self) -> NextCapture | None:
        """The one capture most worth making, of those that the chip and the profiler have."""
        by_rules = sorted(self.unchecked, key=lambda one: -len(one.rules))
        ranked = [NextCapture(one.group, one.option) for one in by_rules if one.option]
        open_ = [one for one in self.findings if one.gates and one.severity != "info"]
        choices = (
            *(one for one in ranked if one.group == "pipe"),
            *(one.settled_by for one in open_ if one.could_be),
            *(one.settled_by for one in open_[:1]),
            *(one for one in ranked if one.group in ("shapes", "chip")),
            *(one.settled_by for one in open_),
            *ranked,
        )
        return next(filter(None, choices), None)

    @property
    def exit_code(self) -> int:
        # A benchmark that crashed is an error, whatever the gate makes of the other cases.
        if any(is_failed_run(note.args.get("cause")) for note in self.notes):
            return 2
        if self.verdict == "incomplete":
            return 0 if self.settings.allow_incomplete else 2
        return int(self.verdict == "fail")
