"""The terminal report: the verdict first, and as much of the rest as fits one screen."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile
from typing import Final

from rich.cells import cell_len

from advisor.model.result import Result
from advisor.model.severity import RANK
from advisor.report.terminal.layout import GLUE, INDENT, Screen, wrap
from advisor.report.view import changes, findings, overview, words
from advisor.report.view.explanation import Explained, Outcome, explain, unexplained
from advisor.report.view.findings import Entry
from advisor.report.view.metrics import reading_tables
from advisor.report.view.pipes import pipe_lines
from advisor.report.view.words import Table, Translator, clip, columns, elide, tabulate

_MOST_FAILING_RULES: Final = 10

_BAR_CELLS: Final = 16

SCREEN_LINES: Final = 35
_MOST_CAVEATS: Final = 12


@dataclass(frozen=True)
class FindingList:
    result: Result
    tr: Translator
    screen: Screen
    entries: Sequence[Entry]

    def lines(self, most: int, detailed: int) -> list[str]:
        """A line each for the first `most`, with details for the first `detailed`."""
        result, tr, screen = self.result, self.tr, self.screen
        lines = [] if self.entries else [tr("no_findings")]
        listed, next_step = self.entries[:most], self._known_next_step()
        # The words around the savings give way before a subject does.
        terse = any(
            cell_len(f"{_lead(e)}{e.finding.rule}  {e.subject}  {e.worth or ''}") > screen.width
            for e in listed
        )
        for entry in listed:
            lines += self._heading(entry, entry.worth_in_brief if terse else entry.worth)
            if entry is next_step or (entry.number <= detailed and self._deserves_details(entry)):
                lines += self._details(entry)
        if rest := self.entries[most:]:
            counts = [tr.count("tally", n, what=badge) for badge, n in findings.tally(rest, tr)]
            lines += screen.paragraph(tr.count("text.more", len(rest), tally=tr.join(counts)))
            lines += self._also_failing(rest)
        if not findings.is_small(result) and (crossed := findings.thresholds_crossed(result, tr)):
            lines += screen.paragraph(crossed, style="dim")
        if fixed := [tr.aside(f.rule, clip(f.subject, 30)) for f in result.fixed]:
            lead = tr.pair(tr("fixed"), "")
            lines += screen.paragraph(tr.join(fixed, 3), lead, lead_style="improved")
        return lines

    def _known_next_step(self) -> Entry | None:
        """Whoever tunes a kernel against its last round has only known findings to go by."""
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
        """What fails the gate ranks first, and is named however little room there is."""
        subjects: defaultdict[str, list[str]] = defaultdict(list)
        for entry in takewhile(lambda entry: findings.fails(entry.finding, self.result), entries):
            subjects[entry.finding.rule].append(entry.finding.subject)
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
        screen, rule = self.screen, entry.finding.rule
        room = screen.width - cell_len(_lead(entry))
        beside = worth if worth and room - cell_len(f"{rule}    {worth}") >= 12 else ""
        left = room - cell_len(beside) - 2 if beside else room
        what = clip(f"{rule}  {clip(entry.subject, left - cell_len(rule) - 2)}".rstrip(), left)
        gap = " " * (room - cell_len(what + beside)) if beside else ""
        line = _lead(entry, screen.paint) + screen.paint(what, "bold") + gap + beside
        return [line, *screen.paragraph(worth, INDENT)] if worth and not beside else [line]

    def _details(self, entry: Entry) -> list[str]:
        tr, screen = self.tr, self.screen
        lines = screen.paragraph(tr.sentences(entry.message, self._where(entry)), INDENT)
        if entry.finding.waiver is not None:
            lines += screen.paragraph(tr.pair(tr("waiver"), entry.finding.waiver), INDENT)
        if entry.first_step and not entry.same_as:
            lead = INDENT + tr.pair(tr("fix"), "")
            lines += screen.paragraph(entry.first_step, lead, lead_style="accent")
        if findings.is_small(self.result):
            for symptom in entry.symptoms:
                text = tr.pair(tr("text.explains", rules=symptom.rule), symptom.message)
                lines += screen.paragraph(text, INDENT + "- ", style="dim")
        return lines

    def _where(self, entry: Entry) -> str | None:
        """The runs or ranks that have it, the worst first, unless all do."""
        finding, profiles = entry.finding, self.result.profiles
        if set(finding.profiles) >= {profile.path for profile in profiles}:
            return None
        folder = words.shared_folder(profiles)
        paths = dict.fromkeys([*(kernel.profile for kernel in finding.kernels), *finding.profiles])
        short = [elide(path.removeprefix(folder), 60) for path in paths]
        return self.tr("text.where", profiles=self.tr.join(short, 1))


def _lead(entry: Entry, paint: Callable[[str, str], str] = lambda text, tone: text) -> str:
    badges = (badge for badge in (entry.severity, entry.mark) if badge)
    return f"{entry.number:>2}. " + "".join(f"{paint(b.upper(), b.tone)} " for b in badges)


@dataclass(frozen=True)
class Tables:
    result: Result
    tr: Translator
    screen: Screen

    def changes(self, most: int, remarks: bool) -> list[str]:
        result, tr = self.result, self.tr
        if not result.changes:
            return []
        heads = columns(tr, operator="name", calls="number", before="number", after="number")
        heads += columns(tr, speedup="number", status="word")
        shown = changes.notable(result.changes, most)
        rows = [
            (
                change.operator,
                changes.calls(change),
                tr.value(change.base_us, "us"),
                tr.value(change.new_us, "us"),
                changes.speedup(change),
                tr.badge(change.status),
            )
            for change in shown
        ]
        header, *body = self.screen.table(tabulate(heads, rows))
        lead = tr.pair(tr("section.changes"), "")
        tally = changes.change_tally(result, tr)
        lines = [*self.screen.paragraph(tally, lead, lead_style="bold"), header]
        for line, change in zip(body, shown, strict=True):
            steady = change.status in ("unchanged", "inconclusive")
            noise = change.detectable and tr(
                "text.detectable", size=tr.value(change.detectable, "ratio")
            )
            moved = changes.moved_pipe(change)
            parts = (
                clip(words.shapes(change.shapes) or "", 38),
                noise if steady else moved and tr("text.moved", pipe=moved),
            )
            lines.append(line)
            if remarks and (remark := "  ".join(part for part in parts if part)):
                lines += self.screen.paragraph(remark, INDENT, style="dim")
        return lines

    def pipes(self) -> list[str]:
        return [
            line
            for label, busy in pipe_lines(self.result, self.tr)
            for line in self.screen.paragraph(
                self.tr.join([pipe.replace(" ", GLUE) for pipe in busy]),
                self.tr.pair(label, ""),
                lead_style="bold",
            )
        ]

    def time(self, most: int) -> list[str]:
        result, screen = self.result, self.screen
        if not result.operators or result.changes:
            return []
        table = overview.operator_table(result, self.tr, most)
        cells = _BAR_CELLS if screen.width >= 80 else 0
        header, *body = self._titled(table, "time", reserve=cells + 2)
        edge = max(_visible(line) for line in (header, *body)) + 2
        scale = cells / (result.operators[0].share or 1) if len(result.operators) > 1 else 0
        bars = [
            screen.paint("#" * round(o.share * scale), "accent") for o in result.operators[:most]
        ]
        rows = zip(body, bars, strict=True)
        return [
            header,
            *((line + " " * (edge - _visible(line)) + bar).rstrip() for line, bar in rows),
        ]

    def readings(self, table: Table) -> list[str]:
        rest = self.screen.paragraph(table.left_out, "  ", style="dim") if table.left_out else []
        return self._titled(table, "readings") + rest

    def _titled(self, table: Table, section: str, reserve: int = 0) -> list[str]:
        """The section's title takes the place of the first column's."""
        title = self.tr(f"section.{section}")
        heads = [replace(table.columns[0], title=title), *table.columns[1:]]
        header, *body = self.screen.table(replace(table, columns=heads), reserve=reserve)
        return [header.replace(f"  {title}", f"{title}  ", 1), *body]


def _visible(line: str) -> int:
    return cell_len(re.sub(r"\x1b\[[\d;]*m", "", line))


def explanation_lines(result: Result, tr: Translator, screen: Screen) -> Iterator[str]:
    """An operator's costliest kernel in full, and of its others what ended differently."""
    costliest: dict[str, Explained] = {}
    for kernel in result.explanations:
        explained = explain(kernel, result, tr)
        first = costliest.setdefault(kernel.operator, explained)
        yield ""
        lead = tr.pair(tr("section.explain"), "")
        yield from screen.paragraph(explained.heading, lead, style="bold", lead_style="accent")
        yield from screen.paragraph(explained.summary, "  ")
        if first is explained:
            yield from _floor(explained, tr, screen)
            yield from _outcomes(explained.outcomes, screen)
            yield from _metrics(explained, tr, screen)
        else:
            same = {(outcome.rule, outcome.status) for outcome in first.outcomes}
            differing = [o for o in explained.outcomes if (o.rule, o.status) not in same]
            key = "text.differences" if differing else "text.no_difference"
            yield from screen.paragraph(tr(key), "  ", style="dim")
            yield from filter(None, _outcomes(differing, screen, counted=False))
    if rest := unexplained(result, tr, len(result.explanations)):
        yield ""
        yield from screen.paragraph(rest, style="dim")


def _floor(kernel: Explained, tr: Translator, screen: Screen) -> Iterator[str]:
    yield ""
    lead = tr.pair(tr("section.floor"), "")
    yield from screen.paragraph(kernel.floor_remark, lead, lead_style="bold")
    for name, formula, working in kernel.floor.rows:
        yield from screen.paragraph(f"{name} = {formula}", "  ")
        yield from screen.paragraph(f"= {working}", INDENT)


def _outcomes(
    outcomes: Sequence[Outcome], screen: Screen, *, counted: bool = True
) -> Iterator[str]:
    for status, group in groupby(outcomes, lambda outcome: outcome.status):
        rules = list(group)
        title = screen.paint(status[0].upper() + status[1:], status.tone)
        yield ""
        yield f"{title} ({len(rules)})" if counted else f"  {title}"
        for outcome in rules:
            text = f"{outcome.rule}: {outcome.saw}" if outcome.saw else outcome.rule
            first, *rest = screen.paragraph(text, INDENT + "  " * (not counted))
            yield first[2:].replace(outcome.rule, screen.paint(outcome.rule, "bold"), 1)
            yield from rest


def _metrics(kernel: Explained, tr: Translator, screen: Screen) -> Iterator[str]:
    yield ""
    yield screen.paint(tr("section.metrics"), "bold")
    for group, values in kernel.metrics:
        pairs = (f"{name}={value}".replace(" ", GLUE) for name, value in values)
        yield from screen.paragraph(group, "  ", style="accent")
        yield from screen.paragraph("  ".join(pairs), INDENT)


@dataclass(frozen=True)
class _Room:
    """How many of each are shown."""

    detailed: int
    listed: int
    """Findings with a line at least."""
    operators: int
    changes: int
    notes: int
    remarks: bool = True
    """Whether a change has a second line, with its shapes and the pipe that moved."""


_ROOMS: Final = (
    _Room(5, 10, 8, 12, 6),
    _Room(4, 8, 5, 8, 4),
    _Room(3, 6, 5, 6, 3),
    _Room(3, 5, 4, 5, 2),
    _Room(3, 4, 3, 4, 1),
    _Room(3, 3, 3, 4, 1),
    _Room(2, 5, 3, 4, 1),
    _Room(2, 3, 3, 3, 1),
    _Room(1, 3, 3, 3, 1),
    _Room(1, 3, 3, 3, 1, remarks=False),
    _Room(1, 3, 3, 3, 0, remarks=False),
)
# A small profile names every finding, even if the screen has to scroll.
_SMALL_ROOMS: Final = (
    _Room(99, 99, 8, 12, 3),
    _Room(99, 99, 3, 4, 3),
    _Room(3, 99, 3, 4, 2),
    _Room(2, 99, 3, 3, 2),
    _Room(1, 99, 3, 3, 1),
)


def render(result: Result, *, width: int = 80, color: bool = False, page: str | None = None) -> str:
    """`page` names the HTML report, if this run writes one."""
    tr, screen = Translator(result.settings.lang), Screen(min(max(width, 40), 120), color)
    listing = FindingList(result, tr, screen, findings.entries(result, tr))
    report = _Report(result, tr, screen, listing, page)
    for room in _SMALL_ROOMS if findings.is_small(result) else _ROOMS:
        lines = report.lines(room)
        if len(lines) <= SCREEN_LINES:
            break
    if result.explanations:
        lines += explanation_lines(result, tr, screen)
    return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class _Report:
    result: Result
    tr: Translator
    screen: Screen
    listing: FindingList
    page: str | None

    def lines(self, room: _Room) -> list[str]:
        result, tables = self.result, Tables(self.result, self.tr, self.screen)
        news = [
            self.listing.lines(room.listed, room.detailed),
            tables.changes(room.changes, room.remarks),
        ]
        sections = (
            self._verdict(),
            *(reversed(news) if changes.come_first(result) else news),
            tables.pipes() or tables.time(room.operators),
            *map(tables.readings, reading_tables(result, self.tr, 2 * room.operators)),
            self._unchecked() + self._notes(room.notes) + self._pointer(),
        )
        return [line for section in sections if section for line in ("", *section)][1:]

    def _verdict(self) -> list[str]:
        result, tr, screen = self.result, self.tr, self.screen
        lead = f"{tr.badge(result.verdict).upper()}  "
        lines = screen.paragraph(
            overview.headline(result, tr), lead, style="bold", lead_style=result.verdict
        )
        caveats = overview.notes(result, tr, hiding=True)
        for caveat in overview.first_notes(caveats, tr, _MOST_CAVEATS):
            lines += screen.paragraph(caveat, "! ", lead_style="medium")
        if saving := overview.total_saving(result, tr):
            lines += screen.paragraph(saving)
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
        doubt = overview.peak_doubt(result, tr, brief=True)
        parts = [part for part in (overview.devices(result.profiles, tr), doubt) if part]
        device = tr("semicolon").join(parts)
        whole = tr("semicolon").join(filter(None, (device, overview.versions(result.profiles, tr))))
        text = whole if cell_len(whole) <= width else device
        return lines + wrap(text, width) if text else lines

    def _unchecked(self) -> list[str]:
        tr, screen = self.tr, self.screen
        rules = list(dict.fromkeys(rule for item in self.result.unchecked for rule in item.rules))
        if not rules:
            return []
        which = tr.join(rules) if len(rules) <= 2 else tr.count("n.rule", len(rules))
        options = overview.capture_options(self.result, tr)
        text = tr("text.unchecked" if options else "text.no_data", rules=which)
        lines = screen.paragraph(text, tr.pair(tr("section.unchecked"), ""), lead_style="bold")
        long = [option for option in options if cell_len(option) > screen.width - 2]
        short = [option.replace(" ", GLUE) for option in options if option not in long]
        for paragraph in filter(None, (*long, tr("semicolon").join(short))):
            lines += screen.paragraph(paragraph, "  ", style="dim")
        return lines

    def _notes(self, most: int) -> list[str]:
        result = self.result
        if len(result.changes) == 1:  # its row already says what could have shown
            kept = (note for note in result.notes if note.code != "baseline-sensitivity")
            result = replace(result, notes=tuple(kept))
        texts = overview.first_notes(overview.notes(result, self.tr, hiding=False), self.tr, most)
        return [line for text in texts for line in self.screen.paragraph(text, "- ", style="dim")]

    def _pointer(self) -> list[str]:
        tr, result = self.tr, self.result
        whole = tr("text.page", file=self.page) if self.page else tr("text.no_page")
        explains = result.operators and not result.explanations
        text = tr.sentences(whole, tr("text.explain") if explains else None)
        return self.screen.paragraph(text, style="dim")
