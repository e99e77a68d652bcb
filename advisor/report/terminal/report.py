"""The terminal report: the verdict first, and as much of the rest as fits one screen."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Final

from msgspec import Struct
from rich.cells import cell_len

from advisor.model.comparison import Change
from advisor.model.result import Result
from advisor.model.severity import RANK
from advisor.report.terminal.explanation import explanation_lines
from advisor.report.terminal.layout import GLUE, INDENT, Screen
from advisor.report.view import (
    changes,
    code,
    findings,
    overview,
    savings,
    steps,
    suite,
    verdict,
    words,
)
from advisor.report.view.findings import Entry
from advisor.report.view.grounds import how_to_get
from advisor.report.view.metrics import reading_tables
from advisor.report.view.pipes import pipe_lines
from advisor.report.view.words import (
    Badge,
    Column,
    Table,
    Translator,
    clip,
    columns,
    tabulate,
)
from advisor.support.text import printable

_SCREEN_LINES: Final = 35
_MOST_CAVEATS: Final = 12
_MOST_FAILING_RULES: Final = 10
_MOST_CASES: Final = 20
_BAR_CELLS: Final = 16
_ALL: Final = 99


@dataclass(frozen=True)
class Limits:
    """How many of each a report shows at most."""

    notes: int
    rows: int
    """Of a table. One of CPUs or GPUs may have twice as many."""
    listed: int
    """Findings with a line at least."""
    detailed: int
    """Findings with their message and fix."""
    grounds: int = _ALL
    """Findings with their part and the grounds of their saving."""
    remarks: bool = True
    """Whether a change has a second line, with its shapes and the pipe that moved."""
    operators: bool = True
    """Whether there is a table of the costliest operators."""


_LARGE: Final = Limits(notes=4, rows=6, listed=10, detailed=3)
_SMALL: Final = Limits(notes=3, rows=12, listed=_ALL, detailed=findings.FEW_FINDINGS)


def render(result: Result, *, width: int = 80, color: bool = False, page: str | None = None) -> str:
    """The summary and any explanations. `page` names the HTML report, if this run writes one."""
    tr, screen = Translator(result.settings.lang), Screen(min(max(width, 40), 120), color)
    limits = _SMALL if findings.is_small(result) and not suite.is_short(result) else _LARGE
    summary = _Summary(result, tr, screen, limits.rows, page)
    lines = summary.lines(limits)
    while len(lines) > _SCREEN_LINES and (lower := _lowered(limits)):
        limits, lines = lower, summary.lines(lower)
    return "\n".join([*lines, *explanation_lines(result, tr, screen)]) + "\n"


def _lowered(limits: Limits) -> Limits | None:
    """The limits without the item that a reader misses least. None if nothing more can go."""
    if limits.notes > 1:
        return replace(limits, notes=limits.notes - 1)
    if limits.rows > 3:
        return replace(limits, rows=limits.rows - 1)
    if limits.grounds > 1:
        return replace(limits, grounds=min(limits.grounds, limits.detailed) - 1 or 1)
    if 3 < limits.listed < _ALL:
        return replace(limits, listed=limits.listed - 1)
    if limits.detailed > 1:
        return replace(limits, detailed=limits.detailed - 1)
    if limits.remarks:
        return replace(limits, remarks=False)
    if limits.notes:
        return replace(limits, notes=0)
    if limits.rows > 2:
        return replace(limits, rows=limits.rows - 1)
    if limits.operators:
        return replace(limits, operators=False)
    return replace(limits, listed=2) if limits.listed == 3 else None


class _Summary(Struct, frozen=True, dict=True):
    """The report's sections. The slow ones are laid out once, and then cut to the limits."""

    result: Result
    tr: Translator
    screen: Screen
    most_rows: int
    page: str | None

    def lines(self, limits: Limits) -> list[str]:
        news = [self._findings.lines(limits), self._changes(limits)]
        sections = (
            self._verdict + self._step(limits.rows) + self._judged,
            *(reversed(news) if changes.come_first(self.result) else news),
            self._pipes or (self._time[: 1 + limits.rows] if limits.operators else []),
            *self._readings(2 * limits.rows),
            self._unchecked + self._notes(limits.notes) + self._pointer(),
        )
        return [line for section in sections if section for line in ("", *section)][1:]

    @cached_property
    def _findings(self) -> "_FindingList":
        entries = findings.entries(suite.news(self.result), self.tr)
        return _FindingList(self.result, self.tr, self.screen, entries)

    @cached_property
    def _verdict(self) -> list[str]:
        """The verdict, and the missing data that could change it."""
        result, tr, screen = self.result, self.tr, self.screen
        lead = f"{verdict.status(result, tr).upper()}  "
        lines = screen.paragraph(
            verdict.headline(result, tr), lead, style="bold", lead_style=result.verdict
        )
        if total := changes.total_line(result, tr, "->"):
            lines += screen.paragraph(total)
        for label, names in suite.roll_call(result, tr, _MOST_CASES):
            lines += screen.paragraph(tr.pair(label, names))
        caveats = overview.notes(result, tr, hiding=True)
        for caveat in overview.first_notes(caveats, tr, _MOST_CAVEATS):
            lines += screen.paragraph(caveat, "! ", lead_style="medium")
        for prompt, command in overview.prompts(result, tr):
            lines += screen.paragraph(prompt, "+ ", lead_style="improved")
            lines.append(f"  {printable(command)}")  # on one line, to be pasted
        return lines

    @cached_property
    def _judged(self) -> list[str]:
        """What could be saved in all, and what was judged."""
        result, screen, lines = self.result, self.screen, []
        compared = bool(result.steps and result.changes)  # which leaves it no room
        if not compared and not suite.is_short(result):
            saving = savings.total(result, self.tr)
            terms = savings.sum_line(result, self._findings.entries, self.tr)
            lines += screen.paragraph(saving) if saving else []
            lines += screen.paragraph(terms, "  ") if terms else []
        if title := " - ".join(filter(None, (result.settings.title, result.settings.reference))):
            lines += screen.paragraph(title)
        return lines + [screen.paint(line, "dim") for line in self._capture()]

    def _capture(self) -> list[str]:
        """What was read, and on what it ran: a line each where they fit."""
        result, tr, width = self.result, self.tr, self.screen.width
        inputs, work = overview.inputs(result.profiles, tr), overview.work(result.workload, tr)
        room = width - cell_len(tr.pair("", work or ""))
        if cell_len(inputs) > room:
            inputs = words.shared_folder(result.profiles) or inputs
        if work and room >= 24:
            lines = [tr.pair(clip(inputs, room), work)]
        else:
            lines = [clip(text, width) for text in (inputs, work) if text]
        if reference := overview.baseline_reference(result, tr):
            lines += self.screen.paragraph(tr.pair(tr("fact.baseline_reference"), reference))
        doubt = overview.peak_doubt(result, tr, brief=True)
        parts = [part for part in (overview.devices(result.profiles, tr), doubt) if part]
        device = tr("semicolon").join(parts)
        whole = tr("semicolon").join(filter(None, (device, overview.versions(result.profiles, tr))))
        text = whole if cell_len(whole) <= width else device
        return lines + self.screen.paragraph(text) if text else lines

    def _step(self, most: int) -> list[str]:
        """What bounds the step: in a sentence, for each of several devices, and by cause."""
        result, tr, screen = self.result, self.tr, self.screen
        if not (summary := steps.summary(result, tr)):
            return []
        lines = screen.paragraph(summary, style="bold")
        compared = any(one.before for one in result.steps)
        if (compared or len(result.steps) > 1) and not steps.is_all_compute(result):
            table = steps.group_table(result, tr, max(most // 2, 2) if compared else max(most, 4))
            lines += self._table(table)
            lines += screen.paragraph(table.left_out, "  ", style="dim") if table.left_out else []
        for label, causes in steps.causes(steps.mean_parts(result), tr):
            lines += screen.paragraph(causes, f"  {tr.pair(label, '')}")
        return lines

    def _changes(self, limits: Limits) -> list[str]:
        """The tally of the changes against the baseline, and a table of the largest."""
        if not self.result.changes:
            return []
        heading, rows = self._change_table
        shown = [row if limits.remarks else row[:1] for row in rows[: limits.rows]]
        return heading + [line for row in shown for line in row]

    @cached_property
    def _change_table(self) -> tuple[list[str], list[list[str]]]:
        """The lines above the rows, and each row with its remark."""
        result, tr = self.result, self.tr
        heads = columns(tr, case="name", operator="name", shapes="name", calls="number")
        heads += columns(tr, before="number", after="number", speedup="number", status="word")
        shown = changes.notable(suite.news(result).changes, self.most_rows)
        if len(shown) == len(result.changes):
            shown = changes.in_table_order(shown)
        # Shapes take a column only where nothing else tells the rows apart.
        by_shapes = len({(one.case, one.operator) for one in shown}) < len(shown)
        cells = [
            (
                change.case,
                changes.name(change, tr),
                words.shapes(change.shapes) if by_shapes else None,
                changes.calls(change),
                tr.value(change.base_us, "us"),
                tr.value(change.new_us, "us"),
                changes.how_much(change, tr),
                changes.status(change, tr),
            )
            for change in shown
        ]
        lead = tr.pair(tr("section.changes"), "")
        tally = self.screen.paragraph(changes.change_tally(result, tr), lead, lead_style="bold")
        if not shown:
            return tally, []
        header, *body = self._table(tabulate(heads, cells))
        remarks = (self._remark(one, None if by_shapes else one.shapes) for one in shown)
        rows = [[line, *remark] for line, remark in zip(body, remarks, strict=True)]
        return [*tally, header], rows

    def _remark(self, change: Change, shapes: str | None) -> list[str]:
        """A change's shapes, and the pipe that moved or else the slowdown that would have shown."""
        tr, parts = self.tr, [clip(words.shapes(shapes) or "", 38)]
        if change.status not in ("unchanged", "inconclusive"):
            if moved := changes.moved_pipe(change):
                parts.append(tr("text.moved", pipe=moved))
        elif change.detectable:
            parts.append(tr("text.detectable", size=tr.value(change.detectable, "ratio")))
        remark = "  ".join(filter(None, parts))
        return self.screen.paragraph(remark, INDENT, style="dim") if remark else []

    @cached_property
    def _pipes(self) -> list[str]:
        """The pipes of the kernel that changed most, or of a profile that has one kernel."""
        lines, sides = [], pipe_lines(self.result, self.tr)
        for change in changes.with_pipes(self.result, 1):
            sides = changes.pipe_spans(change, self.tr, "->")
            if len(self.result.changes) > 1:
                names = filter(None, (change.case, change.operator, words.shapes(change.shapes)))
                lines.append(self.screen.paint(clip("  ".join(names), self.screen.width), "dim"))
        for label, busy in sides:
            text = self.tr.join([pipe.replace(" ", GLUE) for pipe in busy])
            lines += self.screen.paragraph(text, self.tr.pair(label, ""), lead_style="bold")
        return lines

    @cached_property
    def _time(self) -> list[str]:
        """A header and a line for each of the costliest operators, with bars on a wide screen."""
        operators = self.result.operators[: self.most_rows]
        if not operators or self.result.changes or suite.is_short(self.result):
            return []
        table = overview.operator_table(self.result, self.tr, self.most_rows)
        if self.screen.width >= 80 and len(operators) > 1:
            scale = _BAR_CELLS / (operators[0].share or 1)
            bars = [Badge("#" * round(operator.share * scale), "accent") for operator in operators]
            rows = [(*row, bar) for row, bar in zip(table.rows, bars, strict=True)]
            table = Table([*table.columns, Column("", "word")], rows)
        return self._table(table, overview.time_title(self.result, self.tr))

    def _readings(self, most: int) -> Iterator[list[str]]:
        """A section for each table of CPU or GPU figures."""
        for lines, total in self._reading_tables:
            left_out = self.tr.left_out(most, total)
            rest = self.screen.paragraph(left_out, "  ", style="dim") if left_out else []
            yield lines[: 1 + most] + rest

    @cached_property
    def _reading_tables(self) -> list[tuple[list[str], int]]:
        """Each table's lines, and how many rows it has in all."""
        title, most = self.tr("section.readings"), 2 * self.most_rows
        return [
            (self._table(replace(table, rows=table.rows[:most]), title), len(table.rows))
            for table in reading_tables(self.result, self.tr, sys.maxsize)
        ]

    def _table(self, table: Table, title: str | None = None) -> list[str]:
        # rich's tables are slow to import, and the report on one kernel has none.
        from advisor.report.terminal.tables import table_lines

        return table_lines(table, self.screen, indent="  ", title=title)

    @cached_property
    def _unchecked(self) -> list[str]:
        """The rules that lacked data, and the one capture most worth making."""
        tr, screen, lines = self.tr, self.screen, []
        rules = list(dict.fromkeys(rule for item in self.result.unchecked for rule in item.rules))
        if verdict.limits_of_pass(self.result, tr):  # beside the verdict
            rules = []
        if rules:
            which = tr.join(rules) if len(rules) <= 2 else tr.count("n.rule", len(rules))
            lead = tr.pair(tr("section.unchecked"), "")
            places = overview.lacking_places(self.result, tr)
            text = tr.sentences(tr("text.no_data", rules=which), places)
            lines += screen.paragraph(text, lead, lead_style="bold")
        if best := self.result.next_capture:
            option = how_to_get(best, tr)
            option = option.replace(" ", GLUE) if cell_len(option) <= screen.width - 2 else option
            lines += screen.paragraph(tr.pair(tr("column.option"), option), "  " if rules else "")
        return lines

    def _notes(self, most: int) -> list[str]:
        result = self.result
        if len(result.changes) == 1:  # its row already says what could have shown
            kept = (note for note in result.notes if note.code != "baseline-sensitivity")
            result = replace(result, notes=tuple(kept))
        texts = overview.first_notes(overview.notes(result, self.tr, hiding=False), self.tr, most)
        return [line for text in texts for line in self.screen.paragraph(text, "- ", style="dim")]

    def _pointer(self) -> list[str]:
        """Where to find what the summary leaves out."""
        tr, result = self.tr, self.result
        whole = tr("text.page", file=self.page) if self.page else tr("text.no_page")
        explains = result.operators and not result.explanations
        closer = "text.case" if suite.is_short(result) else "text.explain"
        text = tr.sentences(whole, tr(closer) if explains else None)
        return self.screen.paragraph(text, style="dim")


class _FindingList(Struct, frozen=True, dict=True):
    """The numbered findings, and the lines that count the rest."""

    result: Result
    tr: Translator
    screen: Screen
    entries: Sequence[Entry]

    def lines(self, limits: Limits) -> list[str]:
        """A line each for the findings that the limits allow, with details for the first few."""
        most, detailed = limits.listed, limits.detailed
        result, tr, screen = self.result, self.tr, self.screen
        lines = [] if self.entries else [tr("suite.no_news" if result.findings else "no_findings")]
        listed, next_step = self.entries[:most], self._known_next_step()
        # In a whole model, what fails the gate can rank below what bounds the step.
        failing = findings.first_failing(self.entries, result)
        listed = [*listed, failing] if failing and failing.number > most else listed
        # The words around the savings give way before a subject does.
        terse = any(
            cell_len(f"{_lead(e)}{e.finding.rule}  {e.subject}  {e.worth or ''}") > screen.width
            for e in listed
        )
        for entry in listed:
            lines += self._heading(entry, entry.worth_in_brief if terse else entry.worth)
            leads = entry.number <= detailed and self._deserves_details(entry)
            if leads or entry is next_step or entry is failing:
                lines += self._details(entry, with_grounds=entry.number <= limits.grounds)
            if entry.finding.waiver is not None:
                lines += screen.paragraph(tr.pair(tr("waiver"), entry.finding.waiver), INDENT)
        if rest := [entry for entry in self.entries[most:] if entry is not failing]:
            counts = [tr.count("tally", n, what=badge) for badge, n in findings.tally(rest, tr)]
            lines += screen.paragraph(tr.count("text.more", len(rest), tally=tr.join(counts)))
            lines += self._also_failing(rest)
        if suite.is_short(result):
            unsaid = suite.left_unsaid(result, tr)
            lines += screen.paragraph(unsaid, style="dim") if unsaid else []
        elif not findings.is_small(result) and self._crossed:
            lines += screen.paragraph(self._crossed, style="dim")
        if fixed := [tr.aside(f.rule, clip(f.case or f.subject, 30)) for f in result.fixed]:
            lead = tr.pair(tr("fixed"), "")
            lines += screen.paragraph(tr.join(fixed, 3), lead, lead_style="improved")
        return lines

    @cached_property
    def _crossed(self) -> str | None:
        return findings.thresholds_crossed(self.result, self.tr)

    def _known_next_step(self) -> Entry | None:
        """The known finding to show in full, if a small profile has no new one.

        Whoever tunes a kernel against its last round has only known findings to go by.
        """
        if not findings.is_small(self.result) or findings.first_to_fix(self.entries):
            return None
        known = [entry for entry in self.entries if entry.finding.known]
        # A known cause folds nothing, so its symptom may rank above it.
        explains = {outcome.id: outcome.rule.explains for outcome in self.result.rules}
        symptoms = {(e.subject, id_) for e in known for id_ in explains.get(e.finding.rule, ())}
        return next((e for e in known if (e.subject, e.finding.rule) not in symptoms), None)

    def _deserves_details(self, entry: Entry) -> bool:
        if entry.finding.known:
            return False
        least = "low" if findings.is_small(self.result) else "medium"
        return RANK[entry.finding.severity] >= RANK[least] or not entry.same_as

    def _also_failing(self, entries: Sequence[Entry]) -> list[str]:
        """Names those of the entries that fail the gate, however little room there is."""
        subjects: defaultdict[str, list[str]] = defaultdict(list)
        level = self.result.settings.fail_on
        for entry in filter(lambda entry: entry.finding.fails(level), entries):
            subjects[entry.finding.rule].append(entry.finding.place)
        named = [
            self.tr.aside(
                rule, self.tr.join([clip(one, 30) for one in of_rule[:6]] + of_rule[6:], 6)
            )
            for rule, of_rule in subjects.items()
        ]
        if not named:
            return []
        text, lead = self.tr.join(named, _MOST_FAILING_RULES), self.tr("text.failing")
        return self.screen.paragraph(text, self.tr.pair(lead, ""), lead_style="high")

    def _heading(self, entry: Entry, worth: str | None) -> list[str]:
        """The entry's line, with its worth at the right edge, or below if there is no room."""
        screen, rule = self.screen, entry.finding.rule
        room = screen.width - cell_len(_lead(entry))
        beside = worth if worth and room - cell_len(f"{rule}    {worth}") >= 12 else ""
        left = room - cell_len(beside) - 2 if beside else room
        what = clip(f"{rule}  {clip(entry.subject, left - cell_len(rule) - 2)}".rstrip(), left)
        gap = " " * (room - cell_len(what + beside)) if beside else ""
        line = _lead(entry, screen.paint) + screen.paint(what, "bold") + gap + beside
        return [line, *screen.paragraph(worth, INDENT)] if worth and not beside else [line]

    def _details(self, entry: Entry, *, with_grounds: bool) -> list[str]:
        tr, screen = self.tr, self.screen
        where = None if entry.heading_has_origin else entry.where
        lines = screen.paragraph(tr.sentences(entry.message, entry.made_of, where), INDENT)
        for place in code.places(entry.finding, tr, 1):
            lines += screen.paragraph(place, INDENT)
        if with_grounds and entry.basis:
            lines += screen.paragraph(entry.basis, INDENT, style="dim")
        if entry.first_step and not entry.same_as:
            lead = INDENT + tr.pair(tr("fix"), "")
            lines += screen.paragraph(entry.first_step, lead, lead_style="accent")
        if findings.is_small(self.result):
            for symptom in entry.symptoms:
                text = tr.pair(tr("text.explains", rules=symptom.rule), symptom.message)
                lines += screen.paragraph(text, INDENT + "- ", style="dim")
        return lines


def _lead(entry: Entry, paint: Callable[[str, str], str] = lambda text, tone: text) -> str:
    """The entry's number, severity and mark."""
    badges = (badge for badge in (entry.severity, entry.mark) if badge)
    return f"{entry.number:>2}. " + "".join(f"{paint(b.upper(), b.tone)} " for b in badges)
