"""Tells the files that advisor wrote from all others, by how they start and end.

The patterns spell out the words, since files of earlier releases must stay known when a message
changes. A log that only holds a report, or goes on after one, is not ours.
"""

import re
from pathlib import Path
from typing import Final, Literal

from advisor.support.decoding import open_text
from advisor.support.run_folder import HEADING

OwnKind = Literal["report", "baseline", "export", "log"]

_END_BYTES: Final = 1 << 16
_MADE_BY: Final = r"(?:Made by|本报告由) advisor \d"
_BADGE: Final = (
    r"(?:PASS|FAIL|INCOMPLETE|UNGATED|NEEDS WORK|PARTLY CHECKED|KNOWN PROBLEMS|LOOKS GOOD"
    r"|通过|未通过|检查不完整|未设门禁|需要优化|仅部分检查|存在已知问题|状况良好)  \S"
)
_POINTER: Final = r"(?:See\severything\s(?:with|in)\s|用 -o report\.html 查看|完整报告见)"
_ANNOTATION: Final = r"::(?:error|warning|notice) "
_INDENTED: Final = r"(?:  .*\n)"
_NOTES: Final = r"(?:note: .*\n)*\Z"
_ENDS_AS_JSON: Final = r"[\]}]\s*\Z"

# The kind, what the file starts with, and what its end holds.
_SHAPES: Final[tuple[tuple[OwnKind, str, str], ...]] = (
    ("baseline", r'\{\s*"advisor_baseline":', _ENDS_AS_JSON),
    ("report", r'\{\s*"schema_version": ?\d+,\s*"advisor_version":', _ENDS_AS_JSON),
    (
        "report",
        r'\{\s*"\$schema": ?"[^"]*",\s*"version": ?"2\.1\.0",\s*"runs": ?\[\s*\{\s*"tool": ?\{'
        r'\s*"driver": ?\{\s*"name": ?"advisor",',
        _ENDS_AS_JSON,
    ),
    (
        "report",
        r'\[\n  \{\n    "description": .*\n    "check_name": "[a-z0-9-]+",\n'
        r'    "fingerprint": "(?:[0-9a-f]{32}|[a-z-]+)",\n    "severity": ',
        _ENDS_AS_JSON,
    ),
    ("report", r'<\?xml [^>]*>\s*<testsuites name="advisor" ', r"</testsuites>\s*\Z"),
    ("report", r"<!doctype html>\n<html lang=", rf"{_MADE_BY}(?s:.*)</html>\s*\Z"),
    ("report", "## (?:✅|❌|⚠|\u2139)", rf"{_MADE_BY}.*\n\n`+sh\n(?:.+\n)+`+\s*\Z"),
    (
        "report",
        rf"(?:{_ANNOTATION}.*\n)*(?:{_ANNOTATION}|\Z)",
        rf"(?m:^){_ANNOTATION}title=advisor%3A [a-z]+::.*\n\Z",
    ),
    ("report", _BADGE, rf"\n{_POINTER}.*\n(?:.+\n){{0,3}}\Z"),
    ("report", rf"{_BADGE}(?s:.*)\n{_POINTER}.*\n(?:.+\n){{0,3}}\n(?:Explanation|算子详解)", ""),
    # advisor trend, whose HTML is like a report's
    ("report", r'\{\s*"advisor_trend":', _ENDS_AS_JSON),
    ("report", "## 📈 ", rf"{_MADE_BY}.*\n\n`+sh\n(?:.+\n)+`+\s*\Z"),
    ("report", r"(?:TREND|趋势)  \S", r"\n(?:For charts add|加) -o trend\.html.*\n(?:.+\n){0,3}\Z"),
    ("report", r"series,case,rank,operator,shapes,dtypes,slow_group,run,", ""),
    ("log", HEADING, ""),
    # advisor metrics
    ("export", r"profile,(?:[a-z0-9_]+,)*source_file,source_line[,\n]", ""),
    ("export", r'\[\n\{"profile": ".*, "source_line": ', ""),
    ("export", r"\[\n\]\n\Z", ""),
    ("export", r"(?:\S.*\n){2,12}  Identity\n    [a-z_]+  ", rf"\n\n(?:\S.*\n){{0,20}}{_NOTES}"),
    ("export", r"(?:\S.*\n){1,12}(?:operator|name)  ", rf"\nMore: --group NAME.*\n{_NOTES}"),
    # advisor info
    (
        "export",
        r'\{"status": [01], "info": ".*", "data": (?:""\}|"[^"]*cluster_info\.json"|\[\{"path": '
        r'|\[\{"Rank Id": |\{(?:"[^"]*": \{)?"collection_info": ).*\n\Z',
        "",
    ),
    ("export", r'\[\{"Rank Id": .*\]\Z', ""),
    ("export", r"Rank +Device +(?:Chip +Metric groups +Folder|芯片 +指标组 +目录) ", ""),
    (
        "export",
        r"\S.*\n  (?:Written by|Chip|Profiling level|Started|Size|数据来源|芯片|采集级别"
        rf"|采集开始时间|数据大小)  .*\n{_INDENTED}*?"
        r"  (?:Metric groups|Host system|指标组|Host 操作系统)  ",
        rf"\n{_INDENTED}{_NOTES}",
    ),
)
_CODE_QUALITY_NAME: Final = r"(?i)code[-_]?(quality|climate).*\.json$"


def is_own_output(path: Path) -> bool:
    """Whether it is a report, a baseline, a log of `run`, or what `metrics` or `info` printed."""
    return own_kind(path) is not None


def own_kind(path: Path) -> OwnKind | None:
    """None for any other file, and for one that cannot be read."""
    try:
        if not path.is_file():  # reading a pipe would use it up
            return None
        with open_text(path) as file:
            start = file.read(_END_BYTES)
            file.seek(max(path.stat().st_size - _END_BYTES, 0))
            end = file.read(_END_BYTES)
    except (OSError, ValueError):
        return None
    # GitLab's report without findings has nothing but its name to tell it from an empty table.
    if start == "[]\n" and re.search(_CODE_QUALITY_NAME, path.name):
        return "report"
    found = (k for k, first, last in _SHAPES if re.match(first, start) and re.search(last, end))
    return next(found, None)
