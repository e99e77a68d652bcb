"""The JSON report: the fields that are published, and how a Result fills them.

docs/generate.py makes report.schema.json of these structs and their docstrings. A field that is
added within a schema version needs the default UNSET, so that stored reports stay valid.
"""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any, Final, Literal, TypeVar

import msgspec
from msgspec import UNSET, UnsetType

from advisor.model import finding, rule, workload
from advisor.model.capture import InputAccount
from advisor.model.comparison import ChangeStatus
from advisor.model.finding import Grounds, KernelPart, Measure
from advisor.model.result import CaseStatus, Result, Verdict
from advisor.model.rule import RuleStatus
from advisor.model.severity import Severity
from advisor.model.step import StepPart
from advisor.model.version import __version__
from advisor.support.messages import Lang

_MAX_LISTED_FILES: Final = 1000

Value = float | str | bool | None


class Part(msgspec.Struct):
    """An object of the report."""


class Chip(Part):
    name: str | None
    family: str | None
    basis: Literal["given", "recorded", "inferred", "unknown"]
    cube_cores: int | None
    vector_cores: int | None
    clock_mhz: float | None
    dram_gb_per_s: float | None
    l2_gb_per_s: float | None
    l2_mib: float | None
    cube_fp16_tflops: float | None
    peak_in_doubt: bool
    """Several chips fit, and each peak is the one by which the kernels look best."""


class Profile(Part):
    """One device of one run."""

    path: str
    """The capture's name, never an absolute path."""
    kind: str
    """What wrote it."""
    soc: str | None
    tasks: int
    """Launches read, each counted once."""
    compute_time_us: float | None
    """The summed duration of all tasks but communication."""
    device_id: int | None
    rank: int | None
    level: str | None
    """The profiling level."""
    metric_groups: Sequence[str]
    chip: Chip
    hardware: str | None
    """The CPU or GPU model of a host report."""
    versions: Mapping[str, str]
    case: str | UnsetType | None = UNSET
    reference: str | UnsetType | None = UNSET
    """The commit that a baseline file records for it."""


class Ranks(Part):
    """How much of a distributed job the report covers."""

    judged: Sequence[int]
    world_size: int | None
    """The ranks in the job, where a capture records them."""


class FileList(Part):
    count: int
    names: Sequence[str]
    """The first 1,000."""


class Files(Part):
    """Every file under the given paths, but for hidden files and advisor's own output."""

    read: FileList
    passed_over: FileList
    """They repeat what was read, or are of a case that was not selected."""
    companion: FileList
    """The profiler's other files. A name that ends in a slash is a folder of raw data."""
    other: FileList
    """They have nothing to do with a profile."""
    suspect: FileList
    """They stand where launches should be and cannot be used."""


class Condition(Part):
    """One comparison of a rule, with the values that it saw."""

    expression: str
    value: Value
    comparator: str
    threshold: Value
    holds: bool | None
    unit: str | None
    against: str | UnsetType | None = UNSET
    """What the threshold is, where it is measured too."""


class Kernel(Part):
    """A kernel that a finding is about; in other scopes a core, chain, device, CPU or GPU."""

    name: str
    shapes: str | None
    calls: int
    duration_us: float | None
    """One call."""
    saving_us: float | None
    """Over all its calls."""
    severity: Severity
    evidence: Mapping[str, Value]
    """By metric."""
    explained_by: str | None
    profile: str
    source: str | None
    """The file and line that the figures come from."""


class Location(Part):
    """A line of the user's code."""

    path: str
    line: int


class Caller(Part):
    """The code that launched some of a finding's kernels."""

    framework_operator: str | None
    module: str | None
    line: str | None
    """The first line of the user's code, such as `train.py:54`."""
    calls: int
    total_us: float


class Term(Part):
    """A name in the formula of a saving, with its value."""

    name: str
    value: Value
    unit: str | None


class Saving(Part):
    """How the saving on one kernel was worked out."""

    grounds: Grounds
    formula: str
    """For one call, with only the branches that were taken."""
    terms: Sequence[Term]
    per_call_us: float
    """The formula's value, held between 0 and the kernel's duration."""
    calls: int


class NextCapture(Part):
    """Data that the capture lacks, and that this chip and profiler can give."""

    group: str
    option: str


class Member(Part):
    """An operator with one set of input shapes, or a collective."""

    name: str
    shapes: str | None
    calls: int
    time_us: float


class Makeup(Part):
    """What a finding on a family or a device consists of."""

    measure: Measure
    """`excess` is the time beyond that on the rank that computes least. `waiting` is for peers."""
    total_us: float
    """Of all `member_count` members."""
    members: Sequence[Member]
    """The five largest."""
    member_count: int


class SavingTerm(Part):
    """What one finding adds to the total saving."""

    fingerprint: str
    profile: str
    saving_us: float


class Finding(Part):
    """One rule on one operator or other subject."""

    rule: str
    severity: Severity
    scope: str
    subject: str
    operator: str | None
    title: str
    message: str
    """Plain text about the first of `kernels`."""
    why: str
    """Markdown."""
    fix: str
    """Markdown."""
    saving_us: float | None
    """An upper bound over all calls, in the profile where the finding is worst."""
    saving_share: float | None
    explained_by: str | None
    """The rule that names the cause."""
    folded_under: str | None
    """The fingerprint of the finding that it is shown under."""
    fingerprint: str
    """The same from run to run."""
    conditions: Sequence[Condition]
    """The rule's comparisons on the first of `kernels`."""
    kernels: Sequence[Kernel]
    """The worst first; at most 100 of `kernel_count`."""
    kernel_count: int
    profiles: Sequence[str]
    known: bool
    """The baseline has it too, and it is no worse."""
    waiver: str | None
    """The reason of the waiver that covers it."""
    location: Location | None
    case: str | UnsetType | None = UNSET
    """Its case, in a suite."""
    part: KernelPart | UnsetType | None = UNSET
    """The part of the kernel's time that it is about. Null outside kernels."""
    part_us: float | UnsetType | None = UNSET
    """The time of that part over all calls, where the rule gives it."""
    saving: Saving | UnsetType | None = UNSET
    """The grounds and the arithmetic of the saving on the first of `kernels`."""
    settled_by: NextCapture | UnsetType | None = UNSET
    """What would give it a saving, or settle the doubt about it."""
    could_be: Severity | UnsetType | None = UNSET
    """Where its rule has a grave doubt, the severity that `settled_by` could show."""
    step_share: float | UnsetType | None = UNSET
    """In a whole model, its saving as a share of the elapsed time."""
    callers: Sequence[Caller] | UnsetType = UNSET
    """The ten costliest, in the profile where the finding is worst."""
    definitions: Sequence[Location] | UnsetType = UNSET
    """Each place that may hold its kernel's code, by path and line."""
    makeup: Makeup | UnsetType | None = UNSET
    """In the profile where the finding is worst."""


class Fixed(Part):
    """A finding of the baseline that is gone."""

    rule: str
    title: str
    subject: str
    severity: Severity
    case: str | UnsetType | None = UNSET


class PipeChange(Part):
    """How long one pipe is busy in the median launch."""

    pipe: str
    side: str | None
    """`aic` or `aiv`, where the kernel runs on both."""
    base_us: float | None
    new_us: float | None


class Total(Part):
    """The kernels' time on both sides: median launches times calls, at the candidate's length."""

    base_us: float
    new_us: float
    noise_us: float
    """How far the two could differ by chance."""
    speedup: float | None
    status: ChangeStatus


class Change(Part):
    """A kernel against the baseline."""

    operator: str
    status: ChangeStatus
    shapes: str | None
    base_calls: int | None
    new_calls: int | None
    base_us: float | None
    """The median launch."""
    new_us: float | None
    speedup: float | None
    added_us: float | None
    """Time lost, or gained if negative, over the candidate's calls."""
    detectable: float | None
    """The smallest slowdown that the data could have shown, as a ratio."""
    moved_pipe: str | None
    """The pipe whose busy time moved most."""
    moved_pipe_us: float | None
    """By how much, per launch."""
    profile: str
    case: str | UnsetType | None = UNSET
    """Its case, in a suite."""
    within_noise: bool | UnsetType = UNSET
    """The times differ by enough to matter, but the data cannot tell that from noise."""
    paired_with: str | UnsetType | None = UNSET
    """The baseline's operator, where `--match` or a guess paired it with one of another name."""
    pipes: Sequence[PipeChange] | UnsetType = UNSET
    """Only the 100 kernels that moved most have them."""


class Case(Part):
    """One benchmark of a suite."""

    name: str
    verdict: Verdict
    status: CaseStatus
    """`checked` without a baseline. The baseline lacks a `new` one, and the run a `missing` one."""


class Step(Part):
    """One device's elapsed time, over all of its steps."""

    profile: str
    name: str
    """Its rank or device."""
    case: str | None
    steps: int | None
    """The steps that the capture marks."""
    elapsed_us: float
    parts: Mapping[StepPart, float]
    """They add up to `elapsed_us`. `communication` is what cannot be divided into `transfer` and
    `waiting`. All but those three and `compute` are idle time."""
    before: Mapping[StepPart, float] | None
    """The baseline's parts, for as much work."""


class Note(Part):
    """A decision taken, or data that could not be used."""

    code: str
    """Stable, unlike the text."""
    text: str
    hides: Severity | None
    """The worst finding that it could hide."""
    profile: str | None
    args: Mapping[str, Value]
    """The values in the text."""
    case: str | UnsetType | None = UNSET


class Unchecked(Part):
    """Rules that lacked one kind of data."""

    group: str
    """A metric group."""
    option: str | None
    """How to capture it."""
    rules: Sequence[str]
    profiles: Sequence[str] | UnsetType = UNSET
    """Those that lack it, where others have it."""


class Rule(Part):
    """A rule's outcome on all the profiles."""

    id: str
    status: RuleStatus
    title: str
    variant: str | None
    """Tells apart rules that share an id, as budgets do."""
    checked: int
    """Rows on which it could be decided."""
    unchecked: int
    """Rows that lacked data."""
    missing: Sequence[str]
    """The metrics that they lacked."""
    needs: Sequence[str]
    """The metric groups that would supply those."""
    error: str | None


class Operator(Part):
    """One operator's part of the compute time."""

    operator: str
    calls: int
    total_us: float
    share: float | None
    limiting_pipe: str | None


class Trace(Part):
    """A rule's outcome on one kernel."""

    id: str
    title: str
    status: RuleStatus
    conditions: Sequence[Condition]
    missing: Sequence[str]
    saving_us: float | None


class Explanation(Part):
    """Why each rule did or did not fire on one kernel."""

    operator: str
    name: str
    profile: str
    metrics: Mapping[str, Value]
    """Every metric that has a value."""
    rules: Sequence[Trace]


class Report(Part, kw_only=True):
    """What `advisor check --format json` writes.

    Times are in microseconds, and null is missing. Fields may be added within a schema version.
    """

    schema_version: Literal[1]
    advisor_version: str
    verdict: Verdict
    exit_code: Literal[0, 1, 2]
    fail_on: Literal["high", "medium", "low"] | None
    title: str | None
    reference: str | None
    """A ticket or commit."""
    lang: Lang
    command: str
    """Reproduces the report, with input names in place of paths."""
    saving_us: float
    """What the high and medium causes on kernels could save, each kernel once, in the worst
    profile."""
    saving_terms: Sequence[SavingTerm] | UnsetType = UNSET
    """They add up to `saving_us`."""
    saving_share: float | None
    """Of that profile's compute time."""
    step_share: float | UnsetType | None = UNSET
    """In a whole model, of that profile's elapsed time."""
    steps: Sequence[Step] | UnsetType = UNSET
    """The split of each device's time. Empty for a benchmark of a few kernels."""
    profiles: Sequence[Profile]
    baseline: Sequence[Profile]
    ranks: Ranks | UnsetType = UNSET
    files: Files | UnsetType = UNSET
    cases: Sequence[Case] | UnsetType = UNSET
    """By name. Empty outside a suite."""
    findings: Sequence[Finding]
    """In rank order, symptoms included."""
    fixed: Sequence[Fixed]
    total: Total | UnsetType | None = UNSET
    changes: Sequence[Change]
    """The largest loss first."""
    notes: Sequence[Note]
    unchecked: Sequence[Unchecked]
    next_capture: NextCapture | UnsetType | None = UNSET
    """The one capture most worth making."""
    rules: Sequence[Rule]
    operators: Sequence[Operator]
    """Where the time goes, largest first."""
    explanations: Sequence[Explanation]
    """The kernels that `--explain` names."""


_P = TypeVar("_P", bound=Part)


def render(result: Result) -> str:
    return to_json(_report(result))


def to_json(document: object) -> str:
    """Strict JSON, in which what is not a finite number is null."""
    plain = msgspec.to_builtins(document, enc_hook=lambda numpy_scalar: numpy_scalar.item())
    text = json.dumps(_rounded(plain), indent=2, ensure_ascii=False, allow_nan=False)
    # An option that is not UTF-8 arrives with surrogates, which strict parsers refuse.
    return text.encode(errors="replace").decode() + "\n"


def _rounded(value: Any) -> Any:
    """With floats of twelve digits: every measured one, and none of binary arithmetic's noise."""
    if isinstance(value, float):
        return float(f"{value:.12g}") if math.isfinite(value) else None
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    return value


def fill(part: type[_P], record: object, /, **given: object) -> _P:
    """A part with the given fields, and for the others the record's attributes of their names."""
    others = {name: getattr(record, name) for name in part.__struct_fields__ if name not in given}
    return part(**others, **given)


def _report(result: Result) -> Report:
    settings = result.settings
    return fill(
        Report,
        result,
        schema_version=1,
        advisor_version=__version__,
        fail_on=settings.fail_on,
        title=settings.title,
        reference=settings.reference,
        lang=settings.lang,
        saving_terms=[
            fill(SavingTerm, one.counted, fingerprint=one.fingerprint)
            for one in result.saving_terms
        ],
        steps=[fill(Step, one) for one in result.steps],
        profiles=[_profile(one) for one in result.profiles],
        baseline=[_profile(one) for one in result.baseline],
        ranks=Ranks(result.workload.ranks, result.workload.world_size),
        files=_files(result.workload.account),
        cases=[fill(Case, one) for one in result.cases],
        findings=[_finding(one) for one in result.findings],
        fixed=[fill(Fixed, one) for one in result.fixed],
        total=fill(Total, result.total) if result.total else None,
        changes=[
            fill(Change, one, pipes=[fill(PipeChange, pipe) for pipe in one.pipes])
            for one in result.changes
        ],
        notes=[
            fill(Note, one, text=one.text(settings.lang), args=one.plain_args())
            for one in result.notes
        ],
        next_capture=result.next_capture and fill(NextCapture, result.next_capture),
        unchecked=[fill(Unchecked, one) for one in result.unchecked],
        rules=[
            fill(Rule, one, title=one.rule.title, variant=one.rule.variant or None)
            for one in result.rules
        ],
        operators=[fill(Operator, one) for one in result.operators],
        explanations=[_explanation(one) for one in result.explanations],
    )


def _profile(profile: workload.Profile) -> Profile:
    facts = profile.facts
    return fill(
        Profile,
        profile,
        device_id=facts.device_id,
        rank=facts.rank,
        level=facts.level,
        metric_groups=facts.metric_groups,
        chip=fill(Chip, profile.chip),
        hardware=facts.hardware,
        versions=dict(sorted(facts.versions.items())),
    )


def _files(account: InputAccount) -> Files:
    lists = dict.fromkeys(Files.__struct_fields__, FileList(0, ()))
    for kind, names in account.files.items():
        lists[kind] = FileList(len(names), names[:_MAX_LISTED_FILES])
    return Files(**lists)


def _finding(found: finding.Finding) -> Finding:
    return fill(
        Finding,
        found,
        conditions=[fill(Condition, one) for one in found.conditions],
        kernels=[fill(Kernel, one, evidence=dict(one.evidence)) for one in found.kernels],
        location=found.location and fill(Location, found.location),
        callers=[fill(Caller, one) for one in found.callers],
        definitions=[fill(Location, one) for one in found.definitions],
        makeup=found.makeup and _makeup(found.makeup),
        saving=found.saving and _saving(found.saving),
        settled_by=found.settled_by and fill(NextCapture, found.settled_by),
    )


def _makeup(makeup: finding.Makeup) -> Makeup:
    return fill(Makeup, makeup, members=[fill(Member, one) for one in makeup.members])


def _saving(saving: finding.Saving) -> Saving:
    return fill(Saving, saving, terms=[fill(Term, one) for one in saving.terms])


def _explanation(kernel: rule.KernelExplanation) -> Explanation:
    traces = [
        fill(Trace, trace, conditions=[fill(Condition, one) for one in trace.conditions])
        for trace in kernel.rules
    ]
    return fill(Explanation, kernel, metrics=dict(kernel.metrics), rules=traces)
