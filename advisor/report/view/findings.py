"""Findings as they are shown: numbered, with their symptoms and what their rules measured."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Final

from msgspec import Struct

from advisor.catalog.metrics import Metric, metrics, scope_metrics
from advisor.model.capture import NPU_SCOPES
from advisor.model.finding import Condition, Finding
from advisor.model.result import Result
from advisor.model.severity import RANK
from advisor.report.view import words
from advisor.report.view.grounds import basis, part_name, time_in_part
from advisor.report.view.words import Badge, Column, Table, Translator, columns, elide, tabulate
from advisor.support import units
from advisor.support.columns import Cell

FEW_FINDINGS: Final = 8
"""Up to this many there is room for all of them, `info` included."""
_MOST_METRICS: Final = 3
_SENTENCE_END: Final = re.compile(r"(?<=[^.]{3}[.!?]) (?=[A-Z`])|(?<=。)")

_MOST_TIMES: Final = 3
_WITH_FALLBACK: Final = re.compile(r"coalesce\((\w+), [\w.]+\)")


class Entry(Struct, frozen=True):
    """A finding that nothing explains."""

    number: int
    finding: Finding
    symptoms: Sequence[Finding]
    tr: Translator
    same_as: int | None
    """The number of an earlier entry with the same fix."""

    @property
    def subject(self) -> str:
        return elide(self.finding.place, 160)

    @property
    def message(self) -> str:
        return elide(self.finding.message, 1000)

    @property
    def severity(self) -> Badge:
        return self.tr.badge(self.finding.severity)

    @property
    def mark(self) -> Badge | None:
        """The badge that says why it does not count for the gate."""
        excuse = _excuse(self.finding)
        return self.tr.badge(excuse) if excuse else None

    @property
    def saving(self) -> str | None:
        finding = self.finding
        if not finding.saving_us:
            return None
        share = units.percent(self.share) if self.share else None
        return self.tr.aside(units.duration(finding.saving_us), share)

    @property
    def share(self) -> float | None:
        """Its saving as a share: of the step in a whole model."""
        return self.finding.step_share or self.finding.saving_share

    @property
    def worth(self) -> str | None:
        """The saving as a phrase, such as `saves up to 18 ms (22%)`."""
        if not self.saving:
            return time_in_part(self.finding, self.tr)
        return self.tr(f"worth.{_worth(self.finding)}", time=self.saving)

    @property
    def worth_in_brief(self) -> str | None:
        if not self.saving:
            return self.worth
        return self.tr(f"worth.{_worth(self.finding)}.brief", time=self.saving)

    @property
    def basis(self) -> str:
        """Its part, and the grounds of its saving or what would give it one."""
        return basis(self.finding, self.tr)

    @property
    def first_step(self) -> str:
        """The fix's first sentence, as Markdown."""
        paragraph = " ".join(self.finding.fix.strip().split("\n\n")[0].split())
        return elide(_SENTENCE_END.split(paragraph, maxsplit=1)[0], 400)


def _excuse(finding: Finding) -> str | None:
    """`known` or `waived`, for a finding that does not count for the gate."""
    if finding.gates:
        return None
    return "known" if finding.waiver is None else "waived"


def is_small(result: Result) -> bool:
    """Whether a report has room to list every finding."""
    return len(result.findings) <= FEW_FINDINGS or len(result.workload.kernels) == 1


def entries(result: Result, tr: Translator, shown: Callable[[Finding], bool] = bool) -> list[Entry]:
    """The findings that nothing explains, numbered in rank order."""
    symptoms: defaultdict[str | None, list[Finding]] = defaultdict(list)
    for finding in result.findings:
        symptoms[finding.folded_under].append(finding)
    first_with: dict[str, int] = {}
    found = []
    for number, finding in enumerate(filter(shown, symptoms[None]), 1):
        folded = symptoms.get(finding.fingerprint, ())
        found.append(Entry(number, finding, folded, tr, first_with.get(finding.fix)))
        first_with.setdefault(finding.fix, number)
    return found


def split_entries(result: Result, tr: Translator) -> tuple[list[Entry], list[list[Entry]]]:
    """The findings to act on, and those that a large profile only observes, by rule."""
    if is_small(result):
        return entries(result, tr), []
    observed: defaultdict[str, list[Entry]] = defaultdict(list)
    for entry in entries(result, tr, lambda finding: finding.severity == "info"):
        observed[entry.finding.rule].append(entry)
    problems = entries(result, tr, lambda finding: finding.severity != "info")
    return problems, list(observed.values())


def first_to_fix(ranked: Sequence[Entry]) -> Entry | None:
    return next((e for e in ranked if e.finding.gates and e.finding.severity != "info"), None)


def first_failing(ranked: Sequence[Entry], result: Result) -> Entry | None:
    return next((e for e in ranked if e.finding.fails(result.settings.fail_on)), None)


def tally(shown: Sequence[Entry], tr: Translator) -> list[tuple[Badge, int]]:
    """How many there are of each severity, then how many are known or waived."""
    counts = Counter(_excuse(entry.finding) or entry.finding.severity for entry in shown)
    tones = sorted(counts, key=lambda tone: -RANK.get(tone, -1))
    return [(tr.badge(tone), counts[tone]) for tone in tones]


def thresholds_crossed(result: Result, tr: Translator) -> str | None:
    """The findings of the rules that are always shown, as a count of rows for each rule."""
    shown = {outcome.id for outcome in result.rules if outcome.rule.always_shown}
    counts: Counter[tuple[str, str]] = Counter()
    for finding in result.findings:
        if finding.rule in shown:
            counts[finding.rule, finding.scope] += finding.kernel_count
    crossed = [
        tr.aside(rule, tr.count(f"n.{scope if scope in NPU_SCOPES else 'row'}", count))
        for (rule, scope), count in counts.most_common()
    ]
    return tr.pair(tr("thresholds"), tr.join(crossed)) if crossed else None


def ranked_table(ranked: Sequence[Entry], tr: Translator, most: int) -> Table:
    heads = columns(tr, rank="number", severity="word", mark="word", subject="name")
    heads += columns(tr, part="word", saving="number", finding="prose", rule="name")
    rows = [
        (
            str(e.number),
            e.severity,
            e.mark,
            e.subject,
            part_name(e.finding, tr),
            e.saving,
            e.finding.title,
            e.finding.rule,
        )
        for e in ranked[:most]
    ]
    return tabulate(heads, rows, tr.left_out(len(rows), len(ranked)))


def observed_table(observed: Sequence[Entry], tr: Translator, most: int) -> Table:
    """The `info` findings of one rule."""
    heads = columns(tr, subject="name", mark="word", measured="prose", explains="name")
    rows = [(e.subject, e.mark, e.message, ", ".join(symptom_rules(e))) for e in observed[:most]]
    return tabulate(heads, rows, tr.left_out(len(rows), len(observed)))


def observed_rules_table(observed: Sequence[Sequence[Entry]], tr: Translator, most: int) -> Table:
    """A row for each rule that has `info` findings."""
    heads = columns(tr, finding="prose", rule="name", subject="prose")
    rows = [
        (first.finding.title, first.finding.rule, tr.join([e.subject for e in (first, *rest)], 4))
        for first, *rest in observed[:most]
    ]
    return tabulate(heads, rows, tr.left_out(len(rows), len(observed)))


def symptom_rules(entry: Entry) -> list[str]:
    return list(dict.fromkeys(symptom.rule for symptom in entry.symptoms))


def symptom_table(entry: Entry, tr: Translator, most: int) -> Table:
    heads = columns(tr, severity="word", rule="name", measured="prose")
    rows = [(tr.badge(s.severity), s.rule, s.message) for s in entry.symptoms[:most]]
    return tabulate(heads, rows, tr.left_out(len(rows), len(entry.symptoms)))


def kernel_table(finding: Finding, result: Result, tr: Translator, most: int) -> Table:
    """The worst kernels of a finding."""
    shown = finding.kernels[:most]
    counted = "calls" in scope_metrics(finding.scope)
    evidence = _telling_metrics(finding)
    folder = words.shared_folder(result.profiles)
    heads = columns(tr, name="name", shapes="name", calls="number", duration="number")
    heads += [Column(tr(f"column.{_worth(finding)}"), "number")]
    heads += [Column(m.name, "number", meaning=m.meaning[tr.lang]) for m in evidence]
    heads += columns(tr, explained_by="name", profile="name", source="name")
    rows = [
        (
            elide(kernel.name, 64),
            words.shapes(kernel.shapes),
            f"{kernel.calls:,}" if counted else None,
            tr.value(kernel.duration_us, "us"),
            tr.value(kernel.saving_us or None, "us"),
            *(tr.value(kernel.evidence.get(m.name), m.unit) for m in evidence),
            kernel.explained_by,
            kernel.profile.removeprefix(folder) if len(result.profiles) > 1 else None,
            kernel.source,
        )
        for kernel in shown
    ]
    return tabulate(heads, rows, tr.left_out(len(rows), finding.kernel_count))


def _telling_metrics(finding: Finding) -> list[Metric]:
    """A few metrics whose values differ between the finding's kernels."""
    first, *others = [kernel.evidence for kernel in finding.kernels] or [{}]
    differing = [
        metrics()[name]
        for name, value in first.items()
        if name in metrics()
        and name not in ("calls", "duration_us", "total_us", "input_shapes")
        and any(other.get(name) != value for other in others)
    ]
    return [metric for metric in differing if metric.kind == "number"][:_MOST_METRICS]


def _worth(finding: Finding) -> str:
    """The key of the words for its time: a regression's was lost, and others' can be saved."""
    return "lost" if finding.scope == "change" else "saving"


def fixed_table(result: Result, tr: Translator, most: int) -> Table:
    heads = columns(tr, was="word", finding="prose", rule="name", case="name", subject="name")
    rows = [(tr.badge(f.severity), f.title, f.rule, f.case, f.subject) for f in result.fixed[:most]]
    return tabulate(heads, rows, tr.left_out(len(rows), len(result.fixed)))


def plain(expression: str, values: Mapping[str, Cell]) -> str:
    """The expression without the `coalesce` fallbacks that were not needed."""
    return _WITH_FALLBACK.sub(
        lambda found: found[0] if values.get(found[1]) is None else found[1], expression
    )


def _compared(condition: Condition, values: Mapping[str, Cell], tr: Translator) -> tuple[str, str]:
    """The value and its threshold, with enough digits to tell them apart."""
    value, limit = condition.value, condition.threshold
    seen, wanted = tr.value(value, condition.unit), tr.value(limit, condition.unit)
    numeric = isinstance(value, int | float) and isinstance(limit, int | float)
    if numeric and seen == wanted and value != limit:
        seen, wanted = f"{value:.7g}", f"{limit:.7g}"
    if condition.against:
        wanted = f"{plain(condition.against, values)} = {wanted}"
    return seen, wanted if condition.comparator == "==" else f"{condition.comparator} {wanted}"


def evidence_table(finding: Finding, tr: Translator) -> Table:
    """The conditions that made the rule fire, and then the times that it rests on."""
    heads = columns(tr, metric="name", measured="number", threshold="name", meaning="marked")
    values = finding.kernels[0].evidence if finding.kernels else {}
    rows = []
    for condition in finding.conditions:
        name = plain(condition.expression, values)
        meaning = metrics()[name].meaning[tr.lang] if name in metrics() else None
        rows.append((name, *_compared(condition, values, tr), meaning))
    # The times that its message and its saving rest on.
    said = {"duration_us", "total_us", *(row[0] for row in rows)}
    times = [
        metrics()[n] for n, value in values.items() if value and n not in said and n in metrics()
    ]
    rows += [
        (m.name, tr.value(values[m.name], m.unit), "", m.meaning[tr.lang])
        for m in times
        if m.unit == "us"
    ][-_MOST_TIMES:]
    return tabulate(heads, dict.fromkeys(rows))


def in_words(condition: Condition, values: Mapping[str, Cell], tr: Translator) -> str:
    """A condition as one phrase: what was measured, and what it was held against."""
    seen, wanted = _compared(condition, values, tr)
    measured = f"{plain(condition.expression, values)} = {seen}"
    if not condition.holds:
        return tr.aside(measured, tr("saw.needs", wanted=wanted))
    return tr.aside(measured, None if wanted == seen else wanted)
