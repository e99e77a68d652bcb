"""A performance linter for Huawei Ascend NPU profiles."""

from importlib import import_module
from typing import TYPE_CHECKING

from advisor.model.version import __version__
from advisor.support.errors import AdvisorError, ConfigError, InputError, OutputError

if TYPE_CHECKING:
    from advisor.api import Options, check, compare, load, render, trend
    from advisor.model.capture import Facts, Series
    from advisor.model.comparison import Change
    from advisor.model.finding import (
        Caller,
        Condition,
        Finding,
        FixedFinding,
        NextCapture,
        Occurrence,
        Saving,
        Term,
    )
    from advisor.model.note import Note
    from advisor.model.result import Case, OperatorTime, Result, Unchecked, Verdict
    from advisor.model.rule import KernelExplanation, RuleInfo, RuleOutcome, RuleTrace
    from advisor.model.settings import Budget, Settings, SourceLocation, Waiver
    from advisor.model.severity import Severity
    from advisor.model.step import StepSplit
    from advisor.model.trend import Trend, TrendRun
    from advisor.model.workload import Chip, Profile, Workload

__all__ = [
    "AdvisorError",
    "Budget",
    "Caller",
    "Case",
    "Change",
    "Chip",
    "Condition",
    "ConfigError",
    "Facts",
    "Finding",
    "FixedFinding",
    "InputError",
    "KernelExplanation",
    "NextCapture",
    "Note",
    "Occurrence",
    "OperatorTime",
    "Options",
    "OutputError",
    "Profile",
    "Result",
    "RuleInfo",
    "RuleOutcome",
    "RuleTrace",
    "Saving",
    "Series",
    "Settings",
    "Severity",
    "SourceLocation",
    "StepSplit",
    "Term",
    "Trend",
    "TrendRun",
    "Unchecked",
    "Verdict",
    "Waiver",
    "Workload",
    "__version__",
    "check",
    "compare",
    "load",
    "render",
    "trend",
]

# Imported on first use: they need pandas, and `advisor --help` must not wait for it.
_MODELS = (
    "capture",
    "comparison",
    "finding",
    "note",
    "result",
    "rule",
    "settings",
    "step",
    "trend",
    "workload",
)
_HOMES = ("advisor.api", *(f"advisor.model.{name}" for name in _MODELS))

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'advisor' has no attribute {name!r}")
        return next(vars(home)[name] for home in map(import_module, _HOMES) if name in vars(home))
