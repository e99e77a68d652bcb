"""Kunpeng DevKit's reports: a row for each `hpc-perf` report and each `top-down` collection."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from advisor.model.capture import Reading
from advisor.model.note import Note
from advisor.readers.formats.devkit import hpc_perf, top_down
from advisor.readers.formats.devkit.trees import ROOTS
from advisor.readers.host_text import LineCounter, Row, Rows, read_report, tool_format
from advisor.support.errors import InputError

_BANNER: Final = re.compile(r"\bVersion\s{0,64}:\s{0,64}DevKit\s{1,64}(\d[\w.]{0,24})")
_MODEL: Final = re.compile(r"CPU\s+Model\s{0,64}:[ \t]{0,64}([^\r\n:=]{1,120}?)(?=Command|[\r\n=])")
_COMMAND: Final = re.compile(r"Command\s{0,64}:\s{0,64}(devkit\s[^\r\n]{0,1000}?)(?:===|[\r\n]|\Z)")
_RANKS: Final = re.compile(r"\b(?:mpirun|mpiexec|srun)\s.*?(?<!\S)--?np?\s+(\d{1,6})\b")
_THREADS: Final = re.compile(r"\bOMP_NUM_THREADS=(\d{1,4})\b")
# Any other folder could name a user.
_ARCHIVE: Final = re.compile(r"(?:(?<!\S)/tmp/|(?<![\w.-]))\w[\w.-]{0,120}\.tar\b")


def recognises(head: str) -> bool:
    has_banner = "DevKit" in head and _BANNER.search(head) and _COMMAND.search(head)
    return bool(has_banner) or top_down.recognises(head) or hpc_perf.recognises(head)


def read(path: Path) -> Iterator[Reading]:
    text = read_report(path)
    rows = Rows("cpu", path)
    lines = LineCounter(text)
    workers = None
    for start, part in _parts(text):
        model = _model(part)
        reports = [*hpc_perf.reports(part), *top_down.reports(part)]
        # Only the banner of a collection shows how the program was launched.
        workers = _workers(part) or workers
        for report in sorted(reports, key=lambda report: report.position):
            row = report.row | {"cpu_model": model, "cpu_workers": workers}
            row["source_line"] = line = lines.at(start + report.position)
            rows.add(row, model or "CPU", str(row["cpu_tool"]))
            if gap := _gap(row, report.gap):
                yield Note(gap, {"line": line}, hides="high")
        workers = None if reports else workers
    if not rows:
        archive = _ARCHIVE.search(text)
        raise InputError(
            path, "devkit-no-figures", archive=archive[0] if archive else "ARCHIVE.tar"
        )
    banner = _BANNER.search(text)
    yield rows.facts({"DevKit": banner[1]} if banner else {})
    yield rows.chunk()


def _parts(text: str) -> Iterator[tuple[int, str]]:
    """What each command printed, with its position."""
    starts = [0, *(found.start() for found in _BANNER.finditer(text))]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        yield start, text[start:end]


def _model(part: str) -> str | None:
    found = _MODEL.search(part)
    model = " ".join(found[1].split()) if found else ""
    return None if model.lower() in ("", "unknown") else model


def _workers(part: str) -> int | None:
    command = _COMMAND.search(part)
    if not command or not (ranks := _RANKS.search(command[1])):
        return None
    threads = _THREADS.search(command[1])
    return int(ranks[1]) * int(threads[1] if threads else 1)


def _gap(row: Row, known: str | None) -> str | None:
    roots = sum(root in row for root in ROOTS)
    if known or roots == len(ROOTS):
        return known
    if roots:
        return "devkit-cut-off"
    return None if "cpu_scalar" in row else "devkit-nothing-to-judge"


FORMAT: Final = tool_format(recognises, read, order=31)
