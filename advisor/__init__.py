"""A performance linter for Huawei Ascend NPU profiles."""

from importlib import import_module
from typing import TYPE_CHECKING

from advisor.model.version import __version__
from advisor.support.errors import AdvisorError, ConfigError, InputError, OutputError

if TYPE_CHECKING:
    from advisor.api import Options, check, compare, load, render
    from advisor.model.capture import Facts, InputAccount, Series
    from advisor.model.comparison import Change
    from advisor.model.finding import Condition, Finding, FixedFinding, Occurrence
    from advisor.model.note import Note
    from advisor.model.result import OperatorTime, Result, Unchecked, Verdict
    from advisor.model.rule import KernelExplanation, RuleInfo, RuleOutcome, RuleTrace
    from advisor.model.settings import Budget, Settings, SourceLocation, Waiver
    from advisor.model.severity import Severity
    from advisor.model.workload import Chip, Profile, Workload

__all__ = [
    "AdvisorError",
    "Budget",
    "Change",
    "Chip",
    "Condition",
    "ConfigError",
    "Facts",
    "Finding",
    "FixedFinding",
    "InputAccount",
    "InputError",
    "KernelExplanation",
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
    "Series",
    "Settings",
    "Severity",
    "SourceLocation",
    "Unchecked",
    "Verdict",
    "Waiver",
    "Workload",
    "__version__",
    "check",
    "compare",
    "load",
    "render",
]

# Imported on first use: they need pandas, and `advisor --help` must not wait for it.
_HOMES = {
    "advisor.api": ("Options", "check", "compare", "load", "render"),
    "advisor.model.capture": ("Facts", "InputAccount", "Series"),
    "advisor.model.comparison": ("Change",),
    "advisor.model.finding": ("Condition", "Finding", "FixedFinding", "Occurrence"),
    "advisor.model.note": ("Note",),
    "advisor.model.result": ("OperatorTime", "Result", "Unchecked", "Verdict"),
    "advisor.model.rule": ("KernelExplanation", "RuleInfo", "RuleOutcome", "RuleTrace"),
    "advisor.model.settings": ("Budget", "Settings", "SourceLocation", "Waiver"),
    "advisor.model.severity": ("Severity",),
    "advisor.model.workload": ("Chip", "Profile", "Workload"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(home), name)
        raise AttributeError(f"module 'advisor' has no attribute {name!r}")
