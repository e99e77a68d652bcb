"""What may happen to a file that lies where an output is to go."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Final

from advisor.support.errors import OutputError
from advisor.support.own_files import OwnKind, own_kind

if TYPE_CHECKING:
    from advisor.model.settings import Settings

_SETTINGS_SUFFIXES: Final = (".toml", ".yaml", ".yml")


def withdraw_reports(words: Sequence[str]) -> dict[Path, os.stat_result]:
    """Removes the earlier reports that a command line is to replace, and returns their status.

    This comes before all else, so that however the run ends, no old verdict stands for it. The
    words are not yet parsed, since they may be what is wrong.
    """
    outputs, others = _split(words)
    withdrawn = {}
    for output in outputs:
        target = _real(output)
        if own_kind(target) == "report" and not _is_among(target, others):
            with suppress(OSError):  # writing will say what is wrong with the place
                withdrawn[output] = target.stat()
                try:
                    target.unlink()
                except PermissionError:
                    os.truncate(target, 0)
    return withdrawn


def _split(words: Sequence[str]) -> tuple[list[Path], list[Path]]:
    """The values of -o, and every other word that could be a path."""
    outputs, others, rest = [], [], iter(words)
    for word in rest:
        if word == "--":
            others += list(rest)
        elif word in ("-o", "--output"):
            outputs.append(next(rest, ""))
        elif word.startswith(("-o", "--output=")):
            outputs.append(word.removeprefix("-o" if word[1] == "o" else "--output="))
        else:
            others.append(word.partition("=")[2] if word.startswith("--") else word)
    return list(map(Path, outputs)), list(map(Path, others))


def refuse_to_overwrite(
    output: Path, kind: OwnKind, captures: Sequence[Path], settings: Settings
) -> None:
    """Refuses an output, unless it replaces its own kind or a file unrelated to the run."""
    exists = os.path.isfile(_real(output))  # noqa: PTH113 (it never raises)
    if exists and (code := _objection(output, kind, captures, settings)):
        raise OutputError(output, code)
    if not exists and any(_is_among(folder, captures) for folder in _real(output).parents):
        from advisor.readers.discovery.membership import has_profilers_name

        if has_profilers_name(output):
            raise OutputError(output, "output-named-as-capture")


def _objection(
    output: Path, kind: OwnKind, captures: Sequence[Path], settings: Settings
) -> str | None:
    """The code of the error that forbids replacing this file, if one does."""
    from advisor.readers.discovery.membership import belongs_to_capture

    target = _real(output)
    named = [*captures, *settings.config_files, *settings.rule_dirs, *settings.cost_files]
    if _is_among(target, named):
        return "output-is-input"
    present = own_kind(target)
    if present == kind:
        return None
    if present == "baseline":
        return "output-is-baseline"
    # A link counts both where it lies and where it leads.
    places = {_real(output.parent) / output.name, target}
    if any(_is_among(folder, captures) for place in places for folder in place.parents):
        return f"output-in-input-not-{kind}"
    if target.stat().st_size and any(p.suffix.lower() in _SETTINGS_SUFFIXES for p in places):
        return "output-is-settings"
    if present is None and any(map(belongs_to_capture, places)):
        return "output-is-capture"
    return None


def _real(path: Path) -> Path:
    """The file that writing would replace, also by way of a folder that does not exist."""
    return Path(os.path.realpath(path))


def _is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether it is one of these files, also through a link or as standard input."""
    for other in others:
        with suppress(OSError, ValueError):
            if path.samefile("/dev/stdin" if str(other) == "-" else other):
                return True
    return False
