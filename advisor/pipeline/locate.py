"""Finds the line of the user's code on which each finding's annotation lands."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from advisor.config.files import source_location
from advisor.model.capture import SIMULATOR
from advisor.model.finding import Finding
from advisor.model.result import Result
from advisor.model.settings import SourceLocation
from advisor.readers.formats.simulator.folders import UNNAMED
from advisor.sources import Kernel, find_definitions
from advisor.support.source_paths import work_tree

Places = tuple[SourceLocation, ...]


def with_locations(result: Result) -> Result:
    """The result with the code of each finding that `[sources]` does not place."""
    unplaced = (_kernel(one) for one in result.findings if not one.location)
    kernels = set(filter(None, unplaced))
    if any(profile.kind == SIMULATOR for profile in result.profiles):
        kernels.discard(Kernel(UNNAMED, UNNAMED))
    found = find_definitions(result.settings.source_root, kernels)
    root = work_tree()

    def placed(result: Result) -> Result:
        findings = (_placed(one, found.places, root) for one in result.findings)
        return replace(result, findings=tuple(findings))

    cases = tuple(replace(case, result=placed(case.result)) for case in result.cases)
    return replace(placed(result), cases=cases, notes=(*result.notes, *found.notes))


def _kernel(finding: Finding) -> Kernel | None:
    if finding.operator is None or not finding.kernels:
        return None
    return Kernel(finding.kernels[0].name, finding.operator)


def _placed(finding: Finding, defined: Mapping[Kernel, Places], root: Path) -> Finding:
    if finding.location or not (defined or finding.definitions or finding.callers):
        return finding
    kernel = _kernel(finding)
    places = defined.get(kernel, ()) if kernel else ()
    if finding.definitions:
        places = _in_known_files(finding.definitions[0], places, root)
    # A path that was cut to its name leads nowhere, and a code host would drop the annotation.
    lines = (source_location(one.line) for one in finding.callers if one.line)
    callers = (one for one in lines if os.path.isfile(root / one.path))  # noqa: PTH113 (no error)
    location = places[0] if places else next(callers, None)
    return replace(finding, location=location, definitions=places) if location else finding


def _in_known_files(line: SourceLocation, definitions: Places, root: Path) -> Places:
    """A line of the simulator's. If built elsewhere, it is in the kernel's file of that name."""
    if os.path.isfile(root / line.path):  # noqa: PTH113 (it never raises)
        return (line,)
    files = dict.fromkeys(one.path for one in definitions)
    namesakes = (file for file in files if PurePosixPath(file).name == line.path)
    return tuple(replace(line, path=file) for file in namesakes) or (line,)
