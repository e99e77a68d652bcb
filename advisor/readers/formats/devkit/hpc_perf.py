"""The text of `devkit report` for `tuner hpc-perf`.

Rows are told apart by their labels and order alone, as a copied report often loses its indentation
and even its line breaks.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Final

from advisor.readers.formats.devkit.trees import Report, nodes, nodes_by_label, share
from advisor.readers.host_text import Row, label_pattern, outside_prose
from advisor.support.text import squeeze

_FIGURES: Final = {
    "Elapsed Time": "cpu_elapsed_us",
    "CPU Utilization": "cpu_utilization",
    "Cycles per Instruction (CPI)": "cpu_cpi",
    "Instructions Retired": "cpu_instructions",
    "Average DRAM Bandwidth": "cpu_dram_gb_per_s",
    "Read": "cpu_dram_read_gb_per_s",
    "Write": "cpu_dram_write_gb_per_s",
    "Max Bandwidth": "cpu_dram_max_gb_per_s",
    "Bandwidth bound": "cpu_bandwidth_bound",
}
_FIGURE_OF: Final = {squeeze(label): metric for label, metric in _FIGURES.items()}
# By the end of a metric's name: the units that it can be printed in. The others are shares.
_UNITS: Final[Mapping[str, Mapping[str, float]]] = {
    "_us": {"s": 1e6, "ms": 1e3},
    "_gb_per_s": {"GB/s": 1, "MB/s": 1e-3},
    "_cpi": {"": 1},
    "_instructions": {"": 1},
}
_HINT: Final = re.compile(r"Instruction\s+Mix|Instructions\s+Retired|Backend\s+Bound\s{0,64}:")
_NUMBER: Final = r"\d{1,3}(?:,\d{3}){1,6}(?![\d.])|\d{1,20}(?:\.\d{1,9})?"
_TITLE: Final = r"(?:Instruction\s+Mix|Top-down|Memory\s+subsystem)(?=\s{1,64}[=A-Z])"
_GROUPS: Final = ("instruction-mix", "top-down")
# Any section may be absent, so only a text that stops within one is known to be cut off.
_LAST_ROW_OF: Final = {
    "instructionmix": "cpu_not_retired",
    "topdown": "cpu_bad_speculation",
    "memorysubsystem": "cpu_bandwidth_bound",
}
_NO_DATA: Final = re.compile(r"\bNo\s+data\b")


@cache
def _token() -> re.Pattern[str]:
    labels = [*_FIGURES, *(label for label, _ in nodes(*_GROUPS))]
    return re.compile(
        rf"\b(?:(?P<title>{_TITLE})|(?P<label>{label_pattern(labels)})\s{{0,120}}:\s{{0,120}}"
        rf"(?:N/A|(?P<number>{_NUMBER})(?:[^\S\r\n]{{0,32}}(?P<unit>%|[GM]B/s|m?s\b))?"
        r"(?:\s{0,32}\((?P<aside>[^()]{0,120})\))?))"
    )


def recognises(head: str) -> bool:
    """Whether the text has a report.

    Prose can quote a row or two, but hardly five, each at the start of a line.
    """
    return bool(_HINT.search(head)) and any(len(report.row) >= 7 for report in reports(head))


def reports(text: str) -> Iterator[Report]:
    report = Report(0, {})
    parent = None
    # Past its titles, a row that comes again is only someone's remark on the report.
    titles: set[str] = set()
    section = None
    for found in outside_prose(_token().finditer(text)):
        title = squeeze(found["title"] or found["label"])
        if found["title"] or title == "elapsedtime":
            if title in titles or (title == "elapsedtime" and not titles):
                yield from _finished(report, titles, section, found.start())
                report, titles = Report(found.start(), {}), set()
            titles.add(title)
            section = found
        if found["label"]:
            metric, parent = _metric(squeeze(found["label"]), parent)
            if metric and found["number"] and metric not in report.row:
                report.row.update(_values(metric, found))
    yield from _finished(report, titles, section, len(text))


def _finished(
    report: Report, titles: set[str], section: re.Match[str] | None, end: int
) -> Iterator[Report]:
    if len(report.row) >= (2 if titles else 5):
        row: Row = {"cpu_tool": "hpc-perf", "cpu_target": "program"}
        cut_off = section and _stops_within(section, end, report.row)
        yield Report(report.position, row | report.row, "devkit-cut-off" if cut_off else None)


def _stops_within(section: re.Match[str], end: int, row: Row) -> bool:
    last_row = _LAST_ROW_OF.get(squeeze(section["title"] or ""))
    if last_row is None or last_row in row:
        return False
    return not _NO_DATA.search(section.string, section.end(), end)


def _metric(label: str, parent: str | None) -> tuple[str | None, str | None]:
    """The row's metric, and the parent of a next row whose label occurs twice in the tree."""
    if label in _FIGURE_OF:
        return _FIGURE_OF[label], None
    candidates = nodes_by_label(*_GROUPS)[label]
    if len(candidates) == 1:
        return candidates[0].name, candidates[0].name
    return next((node.name for node in candidates if node.parent == parent), None), parent


def _values(metric: str, found: re.Match[str]) -> Row:
    """The figures of one row. Empty where its unit is wrong, as when the row is cut off."""
    number, unit = found["number"].replace(",", ""), found["unit"] or ""
    scales = next((units for end, units in _UNITS.items() if metric.endswith(end)), None)
    if scales is not None:
        return {metric: float(number) * scales[unit]} if unit in scales else {}
    if unit != "%":
        return {}
    row: Row = {metric: share(number)}
    busy = re.match(r"(\d+(?:\.\d+)?)\s+out\s+of\s+(\d+)", found["aside"] or "")
    if busy and metric == "cpu_utilization":
        row |= {"cpu_busy": float(busy[1]), "cpu_count": float(busy[2])}
    return row
