"""CUDA-Z's text and HTML exports, and the rows that people type from its window."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from advisor.model.capture import Reading
from advisor.model.note import Note
from advisor.readers.host_text import (
    LineCounter,
    Row,
    Rows,
    label_pattern,
    outside_prose,
    read_report,
    tool_format,
)
from advisor.support.columns import Cell
from advisor.support.errors import InputError
from advisor.support.text import squeeze

_RATES: Final = {
    "Host Pinned to Device": "gpu_pinned_upload_bw",
    "Host Pageable to Device": "gpu_pageable_upload_bw",
    "Device to Host Pinned": "gpu_pinned_download_bw",
    "Device to Host Pageable": "gpu_pageable_download_bw",
    "Device to Device": "gpu_device_copy_bw",
    "Single-precision Float": "gpu_fp32_gflops",
    "Float Point": "gpu_fp32_gflops",
    "Double-precision Float": "gpu_fp64_gflops",
    "64-bit Integer": "gpu_int64_giops",
    "32-bit Integer": "gpu_int32_giops",
    "24-bit Integer": "gpu_int24_giops",
}
_METRIC_OF: Final = {squeeze(label): metric for label, metric in _RATES.items()}

_GAP: Final = r'[\s:|*=,;"]{1,120}'
_NUMBER: Final = r"(?P<number>\d[\d,.]{0,24}(?:e[-+]?\d{1,2})?)"
_NO_RATE: Final = r"--|Not\s+Supported|Unknown"
_RATE: Final = re.compile(
    # The headings are matched so that a row on the same line is not taken for part of a sentence.
    rf"\b(?:Memory\s+Copy|GPU\s+Core\s+Performance|(?P<label>{label_pattern(_RATES)}){_GAP}"
    rf"(?:{_NO_RATE}|{_NUMBER}\s{{0,32}}(?P<prefix>[kMGT]?)(?P<unit>i?B/s|(?:fl|i)op/?s)))",
    re.IGNORECASE,
)
_HINT: Final = re.compile(r"op/?s|B/s|CUDA-Z", re.IGNORECASE)
# After a title: its underline, and whatever starts each line, such as a quote mark or a time stamp.
_UNDERLINE: Final = r"[^a-z]{1,240}?"
_CORE_SECTION: Final = re.compile(rf"\bCore\s+Information{_UNDERLINE}(?=Name\b)")
_32_BIT_BUILD: Final = re.compile(rf"\bVersion{_GAP}[\d.]{{1,16}}\s+32\s+bit\b")
_MEMORY_SECTION: Final = re.compile(r"\bMemory\s+Information\b")
_TAG: Final = re.compile(r"</?[a-z!?][^<>]{0,400}>", re.IGNORECASE)
_ROW_END: Final = re.compile(r"</(?:tr|h\d|p)>(?![\r\n])", re.IGNORECASE)
_QUOTED_ROW: Final = re.compile(r'(?m)^"([^"\r\n]{1,64})"[,;\t]"([^"\r\n]{1,64})"')
_VALUE_FIRST: Final = re.compile(r"(?:B/s|op/?s)[\t ,;|]{1,40}\Z")
_PREFIXES: Final = " kmgt"


def recognises(head: str) -> bool:
    if not _HINT.search(head):
        return False
    text = _plain(head)
    labels = {squeeze(found["label"]) for found in _rates(text)}
    return len(labels) >= 2 or ("CUDA-Z" in text and _CORE_SECTION.search(text) is not None)


def read(path: Path) -> Iterator[Reading]:
    text = _plain(read_report(path))
    rows = Rows("gpu", path)
    lines = LineCounter(text)
    # Such a build prints 4096 MiB for anything larger.
    capped = _32_BIT_BUILD.search(text) is not None
    exports = _exports(text)
    tables = [(position, _export(path, export)) for position, export in exports]
    for position, row in tables or _typed_tables(path, text):
        if not any(metric in row for metric in _RATES.values()):
            raise InputError(path, "cuda-z-no-rates")
        if capped and row.get("gpu_memory_mib") == 4096:
            row["gpu_memory_mib"] = None
        row |= {"gpu_tool": "cuda-z", "source_line": lines.at(position), "gpu_run": len(rows) + 1}
        rows.add(row, str(row.get("gpu_model") or "GPU"), "CUDA-Z")
    export_lines = LineCounter(text)
    for position, export in exports:
        if not _is_whole(export):
            yield Note("cuda-z-cut-off", {"line": export_lines.at(position)}, hides="high")
    versions = {
        "CUDA-Z": _field(text, rf"CUDA-Z\s+Report{_UNDERLINE}Version", r"\d[\d.]{1,16}"),
        "NVIDIA driver": _field(text, r"Driver\s+Version", r"\d[\d.]{1,16}"),
    }
    yield rows.facts({name: version for name, version in versions.items() if version})
    yield rows.chunk()


def _plain(text: str) -> str:
    """The text without CSV quotes or HTML tags. CUDA-Z escapes nothing, so no parser helps."""
    if not re.search(r"<t[hd]\b", text, re.IGNORECASE):
        return _QUOTED_ROW.sub(r"\1\t\2", text)
    return html.unescape(_TAG.sub(" ", _ROW_END.sub("\r", text))).replace("\xa0", " ")


def _rates(text: str) -> Iterator[re.Match[str]]:
    return (found for found in outside_prose(_RATE.finditer(text)) if found["number"])


def _exports(text: str) -> list[tuple[int, str]]:
    starts = [found.start() for found in _CORE_SECTION.finditer(text)]
    ends = [*starts[1:], len(text)]
    return [(start, text[start:end]) for start, end in zip(starts, ends, strict=False)]


def _is_whole(export: str) -> bool:
    """Whether an export has the row that every version ends with, measured or not."""
    return any(squeeze(found["label"] or "") == "24bitinteger" for found in _RATE.finditer(export))


def _export(path: Path, text: str) -> Row:
    # `Clock Rate` is in both sections.
    core, memory = [*_MEMORY_SECTION.split(text, maxsplit=1), ""][:2]
    name = _field(core, "Name", r"\w[^\r\n]{0,120}?(?=[\r\n]|Compute\s+Capability)")
    row: Row = {
        "gpu_model": " ".join(name.split()) if name else None,
        "gpu_capability": _field(core, r"Compute\s+Capability", r"\d{1,2}\.\d"),
        "gpu_compute_mode": _field(core, r"Compute\s+Mode", r"[A-Za-z-]{1,32}"),
        "gpu_watchdog": _flag(core, r"Watchdog\s+Enabled"),
        "gpu_integrated": _flag(core, r"Integrated\s+GPU"),
        "gpu_multiprocessors": _quantity(path, core, "Multiprocessors"),
        "gpu_clock_mhz": _quantity(path, core, r"Clock\s+Rate", "Hz"),
        "gpu_memory_clock_mhz": _quantity(path, memory, r"Clock\s+Rate", "Hz"),
        "gpu_memory_mib": _quantity(path, memory, r"Total\s+Global", "i?B"),
        "gpu_bus_bits": _quantity(path, memory, r"Bus\s+Width"),
    }
    for found in _rates(text):
        row.setdefault(_METRIC_OF[squeeze(found["label"])], _scaled(path, found, "g"))
    return row


def _typed_tables(path: Path, text: str) -> list[tuple[int, Row]]:
    """The rows that someone typed. A label that comes again starts the next row."""
    tables: list[tuple[int, Row]] = []
    for found in _rates(text):
        metric = _METRIC_OF[squeeze(found["label"])]
        if not tables and _VALUE_FIRST.search(text, max(0, found.start() - 48), found.start()):
            raise InputError(path, "cuda-z-rate-first")
        if not tables or metric in tables[-1][1]:
            tables.append((found.start(), {}))
        tables[-1][1][metric] = _scaled(path, found, "g")
    return tables


def _field(text: str, label: str, value: str) -> str | None:
    found = re.search(rf"\b{label}{_GAP}({value})", text)
    return found[1] if found else None


def _flag(text: str, label: str) -> Cell:
    answer = _field(text, label, "Yes|No")
    return answer == "Yes" if answer else None


def _quantity(path: Path, text: str, label: str, unit: str = "") -> float | None:
    """A plain count, or a value in mega-units. CUDA-Z prints 0 for what it could not ask."""
    suffix = rf"\s{{0,32}}(?P<prefix>[kKMGT]?)(?P<unit>{unit})" if unit else ""
    found = re.search(rf"\b{label}{_GAP}{_NUMBER}{suffix}", text)
    if not found:
        return None
    return (_scaled(path, found, "m") if unit else _number(path, found)) or None


def _scaled(path: Path, found: re.Match[str], prefix: str) -> float:
    """A rate in the wanted unit.

    Bytes go by powers of 1024, even in the old versions that wrote MB.
    """
    base = 1024.0 if "b" in found["unit"].lower() else 1000.0
    steps = _PREFIXES.index(found["prefix"].lower() or " ") - _PREFIXES.index(prefix)
    return _number(path, found) * base**steps


def _number(path: Path, found: re.Match[str]) -> float:
    written = found["number"]
    # A comma alone could be a decimal one: `398,375` has two readings.
    grouped = re.fullmatch(r"\d{1,3}(,\d{3})+\.\d+", written)
    try:
        return float(written.replace(",", "") if grouped else written.rstrip(","))
    except ValueError:
        text = " ".join(found[0].split())
        raise InputError(path, "cuda-z-unclear-number", text=text) from None


FORMAT: Final = tool_format(recognises, read, order=32)
