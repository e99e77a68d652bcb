"""Findings as they are shown: numbered, with their symptoms and what their rules measured."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Final

from msgspec import Struct

from advisor.catalog.metrics import Metric, metrics, scope_metrics
from advisor.model.capture import NPU_SCOPES
from advisor.model.finding import Finding, Member
from advisor.model.result import Result
from advisor.model.severity import RANK
from advisor.report.view import words
from advisor.report.view.evidence import evidence_table as evidence_table
from advisor.report.view.evidence import in_words as in_words
from advisor.report.view.grounds import basis, part_name, time_in_part
from advisor.report.view.labels import label, title
from advisor.report.view.words import Badge, Column, Table, Translator, columns, elide, tabulate
from advisor.support import units

FEW_FINDINGS: Final = 8
"""Up to this many there is room for all of them, `info` included."""
_MOST_METRICS: Final = 3
_SENTENCE_END: Final = re.compile(r"(?<=[^.]{3}[.!?]) (?=[A-Z`])|(?<=。)")
_LONGEST_ORIGIN: Final = 12
"""Of a profile's name that stands beside each saving, as that of a rank does."""
_SAID_ELSEWHERE: Final = ("calls", "duration_us", "total_us", "input_shapes", "lost_us", "extra_us")


class Entry(Struct, frozen=True):
    """A finding that nothing explains."""

    number: int
    finding: Finding
    symptoms: Sequence[Finding]
    tr: Translator
    same_as: int | None
    """The number of an earlier entry with the same fix."""
    names: Mapping[str, str]
    """By path, the names of the profiles that are one of several."""

    @property
    def subject(self) -> str:
        finding = self.finding
        if finding.scope != "device":
            return elide(finding.place, 160)
        return elide(": ".join(filter(None, (finding.case, finding.kernels[0].name))), 160)

    @property
    def origin(self) -> str | None:
        """The profile that its figures are of, where there are several."""
        return self.names.get(self.finding.profiles[0])

    @property
    def where(self) -> str | None:
        """The profile that its figures are of, and the others that have the finding."""
        if not self.origin:
            return None
        if others := [self.names[path] for path in self.finding.profiles[1:]]:
            return self.tr("where.also", first=self.origin, others=self.tr.join(others, 2))
        return None if self.heading_has_origin else self.tr("where.only", first=self.origin)

    @property
    def heading_has_origin(self) -> bool:
        """Whether its subject or its worth names the profile that its figures are of."""
        return self.origin == self.subject or bool(self.worth and self._short_origin)

    @property
    def _short_origin(self) -> str | None:
        origin = self.origin
        return origin if origin != self.subject and len(origin or "") <= _LONGEST_ORIGIN else None

    @property
    def made_of(self) -> str | None:
        """The largest member of a family or a device, or the input of a chain."""
        tr, makeup = self.tr, self.finding.makeup
        if makeup:
            first = makeup.members[0]
            return tr(
                f"makeup.{makeup.measure}",
                name=_with_shapes(first.name, first.shapes, tr),
                calls=tr.count("n.call", first.calls),
                time=units.duration(first.time_us),
                total=units.duration(makeup.total_us),
            )
        kernel = self.finding.kernels[0]
        if self.finding.scope == "sequence" and kernel.shapes:
            return tr("makeup.chain", shapes=elide(words.shapes(kernel.shapes) or "", 80))
        return None

    @property
    def target(self) -> str | None:
        """The kernel to change first, where its subject does not say."""
        kernel, tr = self.finding.kernels[0], self.tr
        if self.finding.scope not in ("kernel", "change") or not words.shapes(kernel.shapes):
            return self.made_of
        name = _with_shapes(self.finding.subject, kernel.shapes, tr)
        return tr("target", name=name, calls=tr.count("n.call", kernel.calls))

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
        # The message of a regression gives its share, which is of the baseline.
        share = units.percent(self.share) if self.share and finding.scope != "change" else None
        return self.tr.aside(units.duration(finding.saving_us), share)

    @property
    def share(self) -> float | None:
        """Its saving as a share: of the step in a whole model."""
        return self.finding.step_share or self.finding.saving_share

    @property
    def worth(self) -> str | None:
        """The saving as a phrase, such as `saves up to 18 ms (22%)`."""
        if not self.saving:
            return self._placed(time_in_part(self.finding, self.tr))
        return self._placed(self.tr(f"worth.{_worth(self.finding)}", time=self.saving))

    @property
    def worth_in_brief(self) -> str | None:
        if not self.saving:
            return self.worth
        return self._placed(self.tr(f"worth.{_worth(self.finding)}.brief", time=self.saving))

    def _placed(self, worth: str | None) -> str | None:
        place = self._short_origin
        return self.tr("worth.on", worth=worth, place=place) if worth and place else worth

    @property
    def basis(self) -> str:
        """Its part, and the grounds of its saving or what would give it one."""
        return basis(self.finding, self.tr)

    @property
    def first_step(self) -> str:
        """The fix's first sentence, as Markdown."""
        paragraph = " ".join(self.finding.fix.strip().split("\n\n")[0].split())
        return elide(_SENTENCE_END.split(paragraph, maxsplit=1)[0], 400)


def _with_shapes(name: str, shapes: str | None, tr: Translator) -> str:
    name, shapes = elide(name, 120), elide(words.shapes(shapes) or "", 80)
    return tr("with_shapes", name=name, shapes=shapes) if shapes else name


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
    found, names = [], words.profile_names(result.profiles, tr)
    for number, finding in enumerate(filter(shown, symptoms[None]), 1):
        folded = symptoms.get(finding.fingerprint, ())
        found.append(Entry(number, finding, folded, tr, first_with.get(finding.fix), names))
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
    heads += columns(tr, part="word", saving="number", origin="word")
    heads += columns(tr, finding="prose", rule="name")

    def saving(entry: Entry) -> str | None:
        is_loss = _worth(entry.finding) == "lost"
        return entry.saving and tr.aside(entry.saving, tr("worth.lost.mark") if is_loss else None)

    rows = [
        (
            str(e.number),
            e.severity,
            e.mark,
            e.subject,
            part_name(e.finding, tr),
            saving(e),
            e.origin,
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
    heads = columns(tr, severity="word", rule="name", saving="number", origin="word")
    heads += columns(tr, measured="prose")
    rows = [
        (
            tr.badge(one.severity),
            one.rule,
            tr.value(one.saving_us or None, "us"),
            entry.names.get(one.profiles[0]),
            one.message,
        )
        for one in entry.symptoms[:most]
    ]
    return tabulate(heads, rows, tr.left_out(len(rows), len(entry.symptoms)))


def member_title(finding: Finding, tr: Translator) -> str:
    return tr(f"makeup.{finding.makeup.measure}.title") if finding.makeup else ""


def member_table(finding: Finding, tr: Translator) -> Table:
    """The kernels or collectives that make up most of a finding on a family or a device."""
    if not (makeup := finding.makeup):
        return Table([], [])
    heads = columns(tr, name="name", shapes="name", calls="number", time="number", share="number")

    def row(one: Member) -> tuple[str | None, ...]:
        time, share = units.duration(one.time_us), units.percent(one.time_us / makeup.total_us)
        return one.name, words.shapes(one.shapes), f"{one.calls:,}", time, share

    rows = [row(one) for one in makeup.members]
    return tabulate(heads, rows, tr.left_out(len(rows), makeup.member_count))


def kernel_table(finding: Finding, result: Result, tr: Translator, most: int) -> Table:
    """The worst kernels of a finding."""
    shown = finding.kernels[:most]
    # A device has one row for all of its time.
    counted = "calls" in scope_metrics(finding.scope) and finding.scope != "device"
    evidence = _telling_metrics(finding)
    names = words.profile_names(result.profiles, tr)
    heads = columns(tr, name="name", shapes="name", calls="number")
    heads += [
        Column(tr("column.elapsed" if finding.scope == "device" else "column.duration"), "number")
    ]
    heads += [Column(tr(f"column.{_worth(finding)}"), "number")]
    heads += [
        Column(title(label(m.name, tr)), "number", meaning=m.meaning[tr.lang]) for m in evidence
    ]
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
            names.get(kernel.profile),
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
        and name not in _SAID_ELSEWHERE
        and any(other.get(name) != value for other in others)
    ]
    differing.sort(key=lambda metric: metric.name not in ("base_us", "replaced_us"))
    return [metric for metric in differing if metric.kind == "number"][:_MOST_METRICS]


def _worth(finding: Finding) -> str:
    """The key of the words for its time: a regression's was lost, and others' can be saved."""
    return "lost" if finding.scope == "change" else "saving"


def fixed_table(result: Result, tr: Translator, most: int) -> Table:
    heads = columns(tr, was="word", finding="prose", rule="name", case="name", subject="name")
    rows = [(tr.badge(f.severity), f.title, f.rule, f.case, f.subject) for f in result.fixed[:most]]
    return tabulate(heads, rows, tr.left_out(len(rows), len(result.fixed)))
