"""The terminal report: the verdict first, and as much of the rest as fits one screen."""

from dataclasses import dataclass, replace
from typing import Final

from rich.cells import cell_len

from advisor.model.result import Result
from advisor.report.content import changes, findings, names, overview
from advisor.report.content.readings import reading_tables
from advisor.report.content.words import Words, clip
from advisor.report.text.finding_list import FindingList
from advisor.report.text.layout import GLUE, Screen, wrap
from advisor.report.text.tables import Tables

SCREEN_LINES: Final = 35
_MOST_CAVEATS: Final = 12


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
    say, screen = Words(result.settings.lang), Screen(min(max(width, 40), 120), color)
    listing = FindingList(result, say, screen, findings.entries(result, say))
    report = _Report(result, say, screen, listing, page)
    for room in _SMALL_ROOMS if findings.is_small(result) else _ROOMS:
        lines = report.lines(room)
        if len(lines) <= SCREEN_LINES:
            break
    if result.explanations:
        from advisor.report.text.explanation import explanation_lines

        lines += explanation_lines(result, say, screen)
    return "\n".join(lines) + "\n"


@dataclass(frozen=True)
class _Report:
    result: Result
    say: Words
    screen: Screen
    listing: FindingList
    page: str | None

    def lines(self, room: _Room) -> list[str]:
        result, tables = self.result, Tables(self.result, self.say, self.screen)
        news = [
            self.listing.lines(room.listed, room.detailed),
            tables.changes(room.changes, room.remarks),
        ]
        sections = (
            self._verdict(),
            *(reversed(news) if changes.come_first(result) else news),
            tables.pipes() or tables.time(room.operators),
            *map(tables.readings, reading_tables(result, self.say, 2 * room.operators)),
            self._unchecked() + self._notes(room.notes) + self._pointer(),
        )
        return [line for section in sections if section for line in ("", *section)][1:]

    def _verdict(self) -> list[str]:
        result, say, screen = self.result, self.say, self.screen
        lead = f"{say.badge(result.verdict).upper()}  "
        lines = screen.paragraph(
            overview.headline(result, say), lead, style="bold", lead_style=result.verdict
        )
        caveats = overview.notes(result, say, hiding=True)
        for caveat in overview.first_notes(caveats, say, _MOST_CAVEATS):
            lines += screen.paragraph(caveat, "! ", lead_style="medium")
        if saving := overview.total_saving(result, say):
            lines += screen.paragraph(saving)
        if title := " - ".join(filter(None, (result.settings.title, result.settings.reference))):
            lines += screen.paragraph(title)
        return lines + [screen.paint(line, "dim") for line in self._capture()]

    def _capture(self) -> list[str]:
        """What was read, and on what it ran: a line each where they fit."""
        result, say, width = self.result, self.say, self.screen.width
        inputs, work = overview.inputs(result.profiles, say), overview.work(result.workload, say)
        room = width - cell_len(say.pair("", work or ""))
        if cell_len(inputs) > room:
            inputs = names.shared_folder(result.profiles) or inputs
        if work and room >= 24:
            lines = [say.pair(clip(inputs, room), work)]
        else:
            lines = [clip(text, width) for text in (inputs, work) if text]
        doubt = overview.peak_doubt(result, say, brief=True)
        parts = [part for part in (overview.devices(result.profiles, say), doubt) if part]
        device = say("semicolon").join(parts)
        whole = say("semicolon").join(
            filter(None, (device, overview.versions(result.profiles, say)))
        )
        text = whole if cell_len(whole) <= width else device
        return lines + wrap(text, width) if text else lines

    def _unchecked(self) -> list[str]:
        say, screen = self.say, self.screen
        rules = list(dict.fromkeys(rule for item in self.result.unchecked for rule in item.rules))
        if not rules:
            return []
        which = say.join(rules) if len(rules) <= 2 else say.count("n.rule", len(rules))
        options = overview.capture_options(self.result, say)
        text = say("text.unchecked" if options else "text.no_data", rules=which)
        lines = screen.paragraph(text, say.pair(say("section.unchecked"), ""), lead_style="bold")
        long = [option for option in options if cell_len(option) > screen.width - 2]
        short = [option.replace(" ", GLUE) for option in options if option not in long]
        for paragraph in filter(None, (*long, say("semicolon").join(short))):
            lines += screen.paragraph(paragraph, "  ", style="dim")
        return lines

    def _notes(self, most: int) -> list[str]:
        result = self.result
        if len(result.changes) == 1:  # its row already says what could have shown
            kept = (note for note in result.notes if note.code != "baseline-sensitivity")
            result = replace(result, notes=tuple(kept))
        texts = overview.first_notes(overview.notes(result, self.say, hiding=False), self.say, most)
        return [line for text in texts for line in self.screen.paragraph(text, "- ", style="dim")]

    def _pointer(self) -> list[str]:
        say, result = self.say, self.result
        whole = say("text.page", file=self.page) if self.page else say("text.no_page")
        explains = result.operators and not result.explanations
        text = say.sentences(whole, say("text.explain") if explains else None)
        return self.screen.paragraph(text, style="dim")
