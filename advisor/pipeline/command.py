"""The command line that reproduces a result."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from advisor.model.settings import Settings
from advisor.readers.found import legible, without_host

_WITHOUT_EFFECT: Final = ("jobs", "scheduler")
_READING: Final = ("config_files", "ops", "exclude_ops", "steps", "runs")
_OF_TREND: Final = (*_READING, "matches", "rule_dirs", "soc", "suite", "cases", "lang", "title")


def reproducing_command(paths: Sequence[Path], baseline: Sequence[Path], settings: Settings) -> str:
    """The command for the same folder, with the options in force, wherever they came from.

    A comment names the options of the Python API that no flag can give.
    """
    words = ["advisor", "check", *map(_path, paths)]
    said = set(_WITHOUT_EFFECT)
    for name, flag, values in _options(baseline, settings):
        if flags := _flags(flag, values):
            said.add(name)
            words += flags
    unsaid = [name for name in settings.overridden if name not in said]
    unsaid += ["baseline"] if len(baseline) > 1 else []
    return " ".join(words) + (f"  # also set in Python: {', '.join(unsaid)}" if unsaid else "")


def update_command(
    paths: Sequence[Path], baseline: Path, cases: Sequence[str], settings: Settings
) -> str:
    """The command that saves this run, or the cases that these globs name, in the baseline file."""
    words = ["advisor", "baseline", *map(_path, paths)]
    for name, flag, values in _options((), settings):
        words += _flags(flag, values) if name in _READING else []
    words += [*_flags("--case", cases), *_flags("--update", [bool(cases)])]
    return " ".join([*words, "-o", _path(baseline)])


def trend_command(paths: Sequence[Path], settings: Settings) -> str:
    """The command that shows this trend again."""
    words = ["advisor", "trend", *map(_path, paths)]
    for name, flag, values in _options((), settings):
        words += _flags(flag, values) if name in _OF_TREND else []
    return " ".join(words)


def _flags(flag: str, values: Sequence[object]) -> list[str]:
    words = []
    for value in filter(lambda value: value is not None and value is not False, values):
        quoted = _path(value) if isinstance(value, Path) else _quoted(str(value))
        words += [flag] if value is True else [flag, quoted]
    return words


def _options(
    baseline: Sequence[Path], settings: Settings
) -> Iterator[tuple[str, str, Sequence[object]]]:
    """The field of Settings, its flag and its values."""
    yield "fail_on", "--fail-on", [settings.fail_on]
    yield "allow_incomplete", "--allow-incomplete", [settings.allow_incomplete]
    yield "baseline", "--baseline", baseline
    yield "config_files", "--config", settings.config_files[-1:]
    yield "matches", "--match", [f"{old}={new}" for old, new in settings.matches.items()]
    yield "ops", "--op", settings.ops
    yield "exclude_ops", "--exclude-op", settings.exclude_ops
    yield "steps", "--step", settings.steps
    yield "rule_dirs", "--rules", settings.rule_dirs if "rule_dirs" in settings.overridden else ()
    yield "select", "--select", settings.select
    yield "ignore", "--ignore", settings.ignore
    yield "soc", "--soc", [settings.soc]
    yield "runs", f"--{settings.runs}", [settings.runs != "separate"]
    yield "suite", "--suite", [settings.suite]
    yield "cases", "--case", settings.cases
    given = "source_root" in settings.overridden
    yield "source_root", "--source-root", [settings.source_root] if given else ()
    yield "explain", "--explain", [settings.explain]
    chosen = settings.lang != "en" or "lang" in settings.overridden
    yield "lang", "--lang", [settings.lang] if chosen else ()
    yield "title", "--title", [settings.title]
    yield "reference", "--reference", [settings.reference]


def _path(path: Path) -> str:
    if str(path) in ("-", "/dev/stdin"):
        return "-"
    path = _relative(path) if path.is_absolute() else path
    word = "/".join(map(_part, path.parts)) or "."
    return f"./{word}" if str(path).startswith("-") else word


def _relative(path: Path) -> Path:
    """The path from the working directory, or else its name: a report tells no absolute path."""
    whole = Path(os.path.normpath(path))
    for spelling in (whole, Path(os.path.realpath(path))):
        with suppress(ValueError, OSError):
            return spelling.relative_to(Path.cwd())
    # The bare name must not lead to something else.
    return Path("...", whole.name) if os.path.lexists(whole.name) else Path(whole.name)


def _part(name: str) -> str:
    """One quoted part of a path, with a wildcard for the host's name, which must stay private."""
    rest = without_host(name)
    return _quoted(rest) if rest == legible(name) else f"*_{_quoted(rest)}"


def _quoted(word: str) -> str:
    """The word for a shell. Empty quotes keep a CI runner from reading `##[` as a command."""
    return re.sub(r"(?<=#)(?=#\w*\[)", "''", shlex.quote(word))
