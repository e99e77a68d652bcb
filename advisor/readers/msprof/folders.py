"""The folders that msprof, torch_npu and MindSpore write, and the one source to read in each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final

from msgspec import Struct

from advisor.model.capture import Facts
from advisor.readers.companions import with_companions
from advisor.readers.discovery.loose import Loose, find_loose
from advisor.readers.folders import Folder, Tree
from advisor.readers.found import Found, outside_link, unreadable
from advisor.readers.msprof import metadata
from advisor.readers.msprof.names import parse_name
from advisor.readers.msprof.sources import choose_source, has_exports
from advisor.readers.msprof.tallies import with_tallies
from advisor.readers.registry import format_named
from advisor.readers.tabular.copies import Copies, layouts_of
from advisor.support.errors import problem

MSPROF_OUTPUT: Final = "mindstudio_profiler_output"
FRAMEWORK_OUTPUT: Final = "ASCEND_PROFILER_OUTPUT"

_DEVICE: Final = re.compile(r"device_(\d{1,9})")
_RECORD: Final = re.compile(r"(info\.json|sample\.json|start_info)(\.\d+)?")
_INNER: Final = re.compile(rf"{MSPROF_OUTPUT}|{FRAMEWORK_OUTPUT}|device_\d+|host|summary")
_LISTED: Final = re.compile(rf"{MSPROF_OUTPUT}|{FRAMEWORK_OUTPUT}|host|summary")
_RAW: Final = re.compile("FRAMEWORK|mindstudio_profiler_log|sqlite|logs")
_TASK_DATA: Final = re.compile(r"stars_soc\.|hwts\.|ffts_profile\.|aicore\.|ai_core")


class Parts(Struct, frozen=True):
    """The folders within a profiler's folder."""

    listed: list[Folder]
    """Itself, and those that hold exports and records."""
    raw: list[Path]
    """Those of raw data and logs, which are never opened."""
    others: list[Path]
    """Those that the profiler did not write."""

    def within(self, inner: Path) -> "Parts":
        return Parts(
            [folder for folder in self.listed if folder.path.is_relative_to(inner)],
            [path for path in self.raw if path.is_relative_to(inner)],
            [path for path in self.others if path.is_relative_to(inner)],
        )


def is_profiler_folder(folder: Folder) -> bool:
    return _is_framework(folder) or _is_msprof(folder)


def parts_of(folder: Folder) -> Parts:
    parts = Parts([folder], [], [])
    inner = {part.path for part in (*_devices(folder), *_nested(folder))}
    for owner in parts.listed:  # which grows
        if owner.path in inner:
            inner |= {device.path for device in _devices(owner)}
        of_device = _DEVICE.fullmatch(owner.path.name) or owner.path.name == "host"
        for name, path in owner.folders.items():
            if path in inner or (_LISTED.fullmatch(name) and owner.path.name != name):
                parts.listed.append(owner.child(name))
            elif _RAW.fullmatch(name) or (of_device and owner is not folder):
                parts.raw.append(path)
            else:
                parts.others.append(path)
    return parts


def enclosing_folder(path: Path) -> Folder | None:
    """The profiler's folder of which this folder is an inner part."""
    inner = path.parent if path.name == "summary" else path
    if not _INNER.fullmatch(inner.name):
        return None
    folder = Tree(inner.parent).folder(inner.parent)
    if inner.name in (MSPROF_OUTPUT, FRAMEWORK_OUTPUT):
        return folder if is_profiler_folder(folder) else None
    return folder if _has_records(folder.child(inner.name)) else None


def find_captures(folder: Folder) -> list[Found]:
    """The captures of a profiler's folder: one, or in the old layout one for each device."""
    return _framework_captures(folder) if _is_framework(folder) else _msprof_captures(folder)


def sort_added_files(own: Sequence[Found], folders: Sequence[Folder]) -> tuple[list[Found], Loose]:
    """The profiler's captures with their further sources and copies, and the other files."""
    known = {file for one in own for file in (*one.capture.files, *one.passed_over)}
    files = [file for folder in folders for file in folder.files if file not in known]
    added = find_loose([file for file in files if not parse_name(file.name)])
    captures, copies = list(own), Copies()
    # Only the old layout has several, and a user's copy of one is then a capture of its own.
    if len(captures) == 1 and captures[0].is_launches:
        repeats = [one for one in added.captures if _adds_nothing(one, captures[0], copies)]
        added.captures = [one for one in added.captures if one not in repeats]
        unused = [file for one in repeats for file in (*one.capture.files, *one.passed_over)]
        exports = [file for file in files if parse_name(file.name)]
        captures = [captures[0].passing_over([*unused, *exports])]
    if len(captures) == 1 and captures[0].readable:
        joined = [
            one for one in added.captures if one.format and format_named(one.format).joins_capture
        ]
        added.captures = [one for one in added.captures if one not in joined]
        sources = tuple(source for one in (*captures, *joined) for source in one.capture.sources)
        captures = [captures[0].with_capture(sources=sources)]
    return captures, added


def _adds_nothing(added: Found, own: Found, copies: Copies) -> bool:
    """Whether a table or database in the profiler's folder is of the same run as `own`."""
    if not added.is_launches:
        return False
    tables = layouts_of(added.capture.files)
    if "database" in (added.format, own.format) or not tables[0].is_export:
        return True
    return copies.has_no_other_launch(tables, layouts_of(own.capture.files))


def with_metadata(found: Found, folder: Folder) -> Found:
    """Gives a source inside the folder what the folder records."""
    framework = folder if _is_framework(folder) else _framework_around(folder)
    devices = [device for run in (folder, *_nested(folder)) for device in _devices(run)]
    own = [device for device in devices if found.place.is_relative_to(device.path)]
    facts = metadata.merge_facts(
        metadata.framework_facts(framework.files) if framework else Facts(),
        metadata.shared_facts([_device_facts(device) for device in own or devices]),
        found.capture.facts,
    )
    home = framework if framework and len(_nested(framework)) == 1 else folder
    kind = _framework_kind(framework) if framework else "msprof"
    records = (file for one in (framework, *(own or devices)) if one for file in one.files)
    busy = sorted({_device_number(device) for device in own or devices if _may_have_run(device)})
    found = found.with_capture(kind=kind, facts=facts, devices=tuple(busy))
    found = found.with_notes(*metadata.damaged_records(records))
    found = with_companions(found, _exported_files(own[0] if own else home))
    return replace(found, home=own[0].path if own else home.path)


def _exported_files(home: Folder) -> list[Path]:
    """The files that may describe the run of this folder, the framework's first."""
    runs = _nested(home)
    places = [home.child(FRAMEWORK_OUTPUT), home.child(MSPROF_OUTPUT), home]
    places += [runs[0].child(MSPROF_OUTPUT), runs[0]] if len(runs) == 1 else []
    places += [home.child("summary"), home.child("timeline")]
    return [file for place in places for file in place.files]


def _is_framework(folder: Folder) -> bool:
    marked = FRAMEWORK_OUTPUT in folder.folders or "FRAMEWORK" in folder.folders
    return marked or any(metadata.PROFILER_INFO.fullmatch(file.name) for file in folder.files)


def _is_msprof(folder: Folder) -> bool:
    host = folder.child("host")
    recorded = any(_RECORD.fullmatch(file.name) for file in host.files)
    return MSPROF_OUTPUT in folder.folders or recorded or bool(_devices(folder))


def _has_records(folder: Folder) -> bool:
    marked = {"data", "summary", "timeline", "sqlite"} & folder.folders.keys()
    return bool(marked) or any(_RECORD.fullmatch(file.name) for file in folder.files)


def _devices(folder: Folder) -> list[Folder]:
    children = (folder.child(name) for name in folder.folders if _DEVICE.fullmatch(name))
    return [child for child in children if _has_records(child)]


def _nested(folder: Folder) -> list[Folder]:
    """The msprof folders within a framework's."""
    names = [name for name in folder.folders if name.startswith("PROF_")]
    return [folder.child(name) for name in names] if names and _is_framework(folder) else []


def _framework_around(folder: Folder) -> Folder | None:
    parent = folder.path.parent
    marked = (parent / name for name in (FRAMEWORK_OUTPUT, "FRAMEWORK"))
    if folder.path.name.startswith("PROF_") and any(path.is_dir() for path in marked):
        return Tree(parent).folder(parent)
    return None


def _framework_kind(folder: Folder) -> str:
    databases = (file.name for file in folder.child(FRAMEWORK_OUTPUT).files)
    named = folder.path.name.endswith("_ascend_ms") or any("mindspore" in n for n in databases)
    return "mindspore" if named else "torch_npu"


def _device_number(device: Folder) -> int:
    return int(device.path.name.removeprefix("device_"))


def _may_have_run(device: Folder) -> bool:
    """A device that the program only opened has raw data, but none about tasks."""
    raw = device.child("data").files
    return not raw or any(_TASK_DATA.match(file.name) for file in raw)


def _device_facts(device: Folder) -> Facts:
    in_name = Facts(device_id=_device_number(device))
    return metadata.merge_facts(metadata.device_facts(device.files), in_name)


def _framework_captures(folder: Folder) -> list[Found]:
    runs = _nested(folder)
    places = [folder.child(FRAMEWORK_OUTPUT), folder]
    if len(runs) == 1:
        places += [runs[0].child(MSPROF_OUTPUT), runs[0]]
    if found := _search(folder, folder.path, places):
        return found
    within = [one for run in runs for one in _msprof_captures(run)]
    if any(one.readable for one in within):
        return within
    outputs = [file.name for file in folder.child(FRAMEWORK_OUTPUT).files]
    if outputs and not any(name.startswith(("op_statistic", "step_trace")) for name in outputs):
        why = problem("no-device-data")
    else:
        why = problem("not-analysed", framework=_framework_kind(folder), folder="")
    return [with_metadata(unreadable(folder.path, why), folder)]


def _msprof_captures(folder: Folder) -> list[Found]:
    places = [folder.child(MSPROF_OUTPUT), folder]
    devices = _devices(folder)
    old = any(parse_name(file.name) for d in devices for file in d.child("summary").files)
    if old and not has_exports([file for place in places for file in place.files]):
        return list(_old_layout_captures(folder, devices))
    summaries = [device.child("summary") for device in devices]
    return _search(folder, folder.path, places + summaries) or [_unexported(folder, folder.path)]


def _old_layout_captures(folder: Folder, devices: Sequence[Folder]) -> Iterator[Found]:
    for device in devices:
        place = device.path if len(devices) > 1 else folder.path
        yield from _search(folder, place, [device.child("summary")]) or [_unexported(folder, place)]


def _unexported(folder: Folder, place: Path) -> Found:
    code = "no-op-summary" if folder.child(MSPROF_OUTPUT).files else "not-exported"
    why = problem(code, folder="" if place == folder.path else "/..")
    return with_metadata(unreadable(place, why), folder)


def _search(folder: Folder, place: Path, places: Sequence[Folder]) -> list[Found]:
    """The profiler's own files if there are any, or else tables that were renamed."""
    links = [link for one in places for link in one.outside if _names_a_source(link)]
    if source := choose_source(place, [one.files for one in places]):
        found = [source]
    else:
        files = [file for one in places for file in one.files]
        found = with_tallies([one for one in find_loose(files).captures if one.is_launches], files)
        found = found or [outside_link(link) for link in links[:1]]
    if errors := [one.error for one in places if one.error and not found]:
        found = [unreadable(place, problem("cannot-list", reason=errors[0]))]
    return [with_metadata(one, folder) for one in found]


def _names_a_source(link: Path) -> bool:
    return bool(parse_name(link.name) or _INNER.fullmatch(link.name) or link.suffix == ".db")
