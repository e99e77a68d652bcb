"""The output of `devkit tuner top-down`: a block for each interval, then one for all of them."""

import re
from collections.abc import Iterator
from statistics import fmean
from typing import Final

from msgspec import Struct

from advisor.catalog.metrics import Metric, metrics
from advisor.readers.formats.devkit.trees import ROOTS, Report, nodes_by_label, share
from advisor.readers.host_text import Row
from advisor.support.text import squeeze

_TABLE: Final = re.compile(
    r"Top-down\s{1,64}Metrics\s{1,200}Bound\s?\(%\)(?:\s{1,200}Preferred\s+Sampling\s+Event)?"
)
# Where someone copied the tree without its heading.
_FIRST_ROOT: Final = re.compile(r"(?=\bBad\s{1,64}Speculation\s{1,200}\d{1,3}\.\d)")
_CLOSING_RULE: Final = re.compile(r"[\w-]\s{1,200}─{16}")
_TABLE_END: Final = re.compile(r"PMU\s+Event|TOP-DOWN\s+Summary|Top-down\s+metrics\s+of|Note:")
_TITLE: Final = re.compile(r"TOP-DOWN\s+Summary\s+Report-(ALL|\d{1,9})")
_TARGET: Final = re.compile(r"Top-down\s+metrics\s+of\s+(the\s+system|CPU|\S)")
_ELAPSED: Final = re.compile(r"\b(\d[\d,]{0,16})\s{1,64}milliseconds\s+time\s+elapsed")
_COUNTERS: Final = {"Cycles": "cpu_cycles", "Instructions": "cpu_instructions", "IPC": "cpu_ipc"}
_COUNTER: Final = re.compile(r"\b(Cycles|Instructions|IPC)\s{1,120}(\d[\d,]{0,26}(?:\.\d{1,6})?)")
# A row starts at a line's start, at a branch of the drawn tree, or, on one line, at a root.
_ROW_START: Final = re.compile(
    r"([├└][─\s]{0,8}|[|`+]--)|[\r\n]"
    r"|(?=Bad\s+Speculation|Retiring|(?:Front|Back)-?[Ee]nd\s+Bound)"
)
_ROW: Final = re.compile(r"\W{0,64}(\w.{0,60}?) (\d{1,3}\.\d{1,6})(?!\S)")
_TOTALS: Final = ("cpu_cycles", "cpu_instructions", "cpu_elapsed_us")


class _Block(Struct, frozen=True):
    position: int
    interval: int | None
    """None for the total, and for a block without a title."""
    is_total: bool
    figures: dict[str, float]
    remarks: Row
    whole: bool


def recognises(head: str) -> bool:
    return "Bound" in head and next(_blocks(head), None) is not None


def reports(text: str) -> Iterator[Report]:
    remarks: Row = {"cpu_tool": "top-down", "cpu_uncounted": "<not counted>" in text}
    intervals: list[_Block] = []
    for block in _blocks(text):
        goes_on = intervals and (block.interval or 0) > (intervals[-1].interval or 0)
        if intervals and not goes_on:
            if not block.is_total:
                yield _pooled(intervals, remarks)
            intervals = []
        if block.interval is None:
            gap = None if block.whole else "devkit-cut-off"
            yield Report(block.position, remarks | block.remarks | block.figures, gap)
        else:
            intervals.append(block)
    if intervals:
        yield _pooled(intervals, remarks)


def _blocks(text: str) -> Iterator[_Block]:
    headed = list(_TABLE.finditer(text))
    tables = headed or list(_FIRST_ROOT.finditer(text))
    starts = [0, *(table.end() for table in tables)]
    ends = [*(table.start() for table in tables[1:]), len(text)]
    for table, start, end in zip(tables, starts, ends, strict=False):
        before, after = text[start : table.start()], text[table.end() : end]
        tree, *rest = _TABLE_END.split(after, maxsplit=1)
        figures, others = _tree(tree)
        if not figures or not (headed or figures.keys() >= set(ROOTS)):
            continue
        # Store Bound is the last node of a full tree, and `-L 1` gives the roots alone.
        whole = "cpu_store_bound" in figures or figures.keys() == set(ROOTS)
        whole = whole or bool(rest or _CLOSING_RULE.search(tree))
        for label, number in _COUNTER.findall(before):
            figures[_COUNTERS[label]] = float(number.replace(",", ""))
        if elapsed := _ELAPSED.search(_TITLE.split(after, maxsplit=1)[0]):
            figures["cpu_elapsed_us"] = float(elapsed[1].replace(",", "")) * 1e3
        title = ["", *_TITLE.findall(before)][-1]
        remarks: Row = {"cpu_target": _target(before), "cpu_other_nodes": ", ".join(others) or None}
        interval = int(title) if title.isdigit() else None
        yield _Block(table.start(), interval, title == "ALL", figures, remarks, whole)


def _tree(table: str) -> tuple[dict[str, float], list[str]]:
    """The known nodes, and the others as text. The leaves differ from one CPU to the next."""
    figures: dict[str, float] = {}
    others = []
    last = None
    pieces = [None, *_ROW_START.split(table)]
    for branch, piece in zip(pieces[::2], pieces[1::2], strict=True):
        if row := _ROW.match(" ".join((piece or "").split())):
            node = _node(row[1], last)
            if node and node.name not in figures:
                figures[node.name], last = share(row[2]), node.name
            elif branch:
                others.append(f"{row[1]} {row[2]}%")
    return figures, others


def _node(label: str, last: str | None) -> Metric | None:
    """The one with this label under the last node or its nearest ancestor, or else a root.

    Indentation would say the same, but a copied report may have lost it.
    """
    candidates = nodes_by_label("top-down").get(squeeze(label), ())
    while not (node := next((n for n in candidates if n.parent == last), None)) and last:
        last = metrics()[last].parent
    return node


def _target(before: str) -> str | None:
    named = ["", *_TARGET.findall(before)][-1]
    return {"": None, "thesystem": "system", "cpu": "cpus"}.get(squeeze(named) or named, "program")


def _pooled(intervals: list[_Block], remarks: Row) -> Report:
    """A total of the intervals, for output without one. Shares and IPC are weighted by cycles."""
    row = remarks | intervals[0].remarks | {"cpu_other_nodes": None}
    for metric in dict.fromkeys(name for block in intervals for name in block.figures):
        having = [block.figures for block in intervals if metric in block.figures]
        weights = [figures.get("cpu_cycles") or 1 for figures in having]
        weighted = fmean(f[metric] * weight for f, weight in zip(having, weights, strict=True))
        total = sum(figures[metric] for figures in having)
        row[metric] = total if metric in _TOTALS else weighted / fmean(weights)
    return Report(intervals[0].position, row, "devkit-cut-short")
