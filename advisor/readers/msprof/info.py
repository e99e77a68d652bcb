"""What msprof's get_msprof_info.py says about a folder (analysis/profiling_bean/basic_info)."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

from advisor.catalog.metrics import groups
from advisor.model.info import CaptureInfo, DeviceInfo
from advisor.readers.limits import MAX_METADATA_BYTES, MIB
from advisor.readers.msprof.metadata import PROFILER_INFO, device_facts
from advisor.readers.sqlite import integer, open_database
from advisor.support.errors import InputError
from advisor.support.text import natural_order

RANKS: Final = Path("sqlite", "cluster_rank.db")

_NOT_KNOWN: Final = "N/A"
_NO_MODEL: Final = 2**32 - 1

Rows = list[tuple[int, ...]]

_CHIP_FIELDS: Final = {
    "AI Core Number": "ai_core_num",
    "AI CPU Number": "ai_cpu_core_num",
    "Control CPU Number": "ctrl_cpu_core_num",
    "Control CPU Type": "ctrl_cpu_id",
    "Device Id": "id",
    "TS CPU Number": "ts_cpu_core_num",
}
_CPU_FIELDS: Final = ("Name", "Type", "Frequency", "Logical_CPU_Count")
_PIPE_VARIANTS: Final = re.compile("PipeUtilizationExct|Pipe(line)?ExecuteUtilization")
_SIZE_DEPTH: Final = 10
"""The vendor adds up files this far down."""
_COPY_AGAIN: Final = "Copy it again from the machine that was profiled."


def iterations(folder: Path, device: str) -> list[dict[str, Any]]:
    """The last iteration of each model that computes, as in msprof_query_data.py."""
    if not (device.isdecimal() and len(device) < 10):
        return []
    trace = folder / "sqlite" / "step_trace.db"
    marks = _rows(trace, "step_trace_data", "model_id", "index_id", "iter_id") or []
    computing = _computing_models(folder, marks) if marks else set()
    found = _last_of_each(mark for mark in marks if mark[0] in computing)
    found += _last_of_each(_rows(trace, "StepTime", "model_id", "index_id") or [])
    return [
        {"Device Id": int(device), "Iteration Number": last, "Model Id": model}
        for model, last in found or [(_NOT_KNOWN, _NOT_KNOWN)]
    ]


def cluster_nodes(root: Path, devices: Sequence[DeviceInfo]) -> tuple[dict[str, Any], ...]:
    """As in msprof_cluster_info.py. A cluster that was never imported is read from its folders."""
    if (root / RANKS).is_file():
        return _imported_nodes(root)
    nodes = []
    # The import sorts ranks as text.
    for device in sorted(devices, key=lambda d: str(-1 if d.facts.rank is None else d.facts.rank)):
        trace = root / device.label / "sqlite" / "trace.db"
        marks = _rows(trace, "training_trace", "model_id", "iteration_id") or []
        graphs = [mark for mark in marks if mark[0] != _NO_MODEL]
        rank = device.facts.device_id if device.facts.rank is None else device.facts.rank
        nodes.append(_node(rank, device.facts.device_id, device.label, graphs))
    return tuple(nodes)


def _imported_nodes(root: Path) -> tuple[dict[str, Any], ...]:
    with open_database(root / RANKS) as database:
        columns = (
            "CAST(rank_id AS INTEGER), rank_id = 'N/A', "
            "CAST(device_id AS INTEGER), CAST(dir_name AS TEXT)"
        )
        listed = database.has("ClusterRank", "rank_id", "device_id", "dir_name")
        ranks = database.query(f"SELECT {columns} FROM ClusterRank") if listed else []
    nodes = []
    for stated, unranked, device, folder in ranks:
        rank = device if unranked or stated in (None, -1) else stated
        trace = root / "sqlite" / "cluster_step_trace.db"
        marks = _rows(trace, f"ClusterStepTrace_{rank}", "model_id", "iteration_id")
        # The vendor leaves out a rank whose table is there but empty.
        if marks != []:
            nodes.append(_node(rank, device, folder or "", marks or []))
    if not nodes:
        raise InputError(
            RANKS, "lists no node", "Run `msprof --import=on --cluster` again, or delete it."
        )
    return tuple(nodes)


def _node(rank: int | None, device: int | None, folder: str, marks: Rows) -> dict[str, Any]:
    capture, _, device_folder = folder.rpartition("/")
    return {
        "Rank Id": rank,
        "Device Id": device,
        "Prof Dir": capture,
        "Device Dir": device_folder,
        "Models": [
            {"Model Id": _NOT_KNOWN if model == _NO_MODEL else model, "Iterations": last}
            for model, last in _last_of_each(marks) or [(_NOT_KNOWN, _NOT_KNOWN)]
        ],
    }


def _computing_models(folder: Path, marks: Rows) -> set[int]:
    """Those that the host launched tasks for or, failing that, that kept an AI Core busy."""
    for owner in (folder.parent / "host", folder):
        tasks = _rows(owner / "sqlite" / "ge_info.db", "TaskInfo", "model_id")
        if tasks is not None:
            return {model for (model,) in tasks}
    records = _rows(folder / "sqlite" / "hwts-rec.db", "HwtsIter", "iter_id", "ai_core_num") or []
    busy = {iteration for iteration, tasks_run in records if tasks_run > 0}
    return {model for model, _, iteration in marks if iteration in busy}


def _last_of_each(marks: Iterable[tuple[int, ...]]) -> list[tuple[int | str, int | str]]:
    return list({model: index for model, index, *_ in sorted(marks)}.items())


def _rows(file: Path, table: str, *columns: str) -> Rows | None:
    """The distinct rows. None if there is no such table; msprof leaves unused databases empty."""
    if not file.is_file() or file.is_symlink() or not file.stat().st_size:
        return None
    with open_database(file) as database:
        if not database.has(table, *columns):
            return None
        return database.query(f'SELECT DISTINCT {", ".join(map(integer, columns))} FROM "{table}"')


def read_info(path: Path) -> CaptureInfo | None:
    """None unless the path is a device_N or host folder, a PROF folder, or a folder of those."""
    try:
        return _read(path.resolve()) if path.is_dir() else None
    except OSError as error:
        cause = f"cannot be read ({error.strerror})"
        raise InputError(error.filename or path, cause, "Check the path.") from error


def _read(path: Path) -> CaptureInfo | None:
    if _named(path, "info.json"):
        return CaptureInfo("folder", (_describe(path, path.parent),))
    if folders := _device_folders(path):
        return CaptureInfo("capture", tuple(_describe(folder, path) for folder in folders))
    # A framework's folder has a PROF folder inside, as a cluster's has.
    names = [entry.name for entry in path.iterdir()]
    if "ASCEND_PROFILER_OUTPUT" in names or any(map(PROFILER_INFO.fullmatch, names)):
        return None
    found = [_describe(folder, path) for node in _folders(path) for folder in _device_folders(node)]
    devices = tuple(device for device in found if device.vendor["device_info"])
    if not devices and not (path / RANKS).is_file():
        return None
    return CaptureInfo("cluster", devices, cluster_nodes(path, devices))


def _folders(path: Path) -> list[Path]:
    found = [entry for entry in path.iterdir() if entry.is_dir() and not entry.is_symlink()]
    return sorted(found, key=lambda folder: natural_order(folder.name))


def _device_folders(path: Path) -> list[Path]:
    return [folder for folder in _folders(path) if _named(folder, "info.json")]


def _named(folder: Path, name: str) -> Path | None:
    """The file `name`, which on a device ends in the device's number."""
    pattern = re.compile(rf"{re.escape(name)}(\.\d+)?")
    files = (file for file in sorted(folder.iterdir()) if pattern.fullmatch(file.name))
    return next((file for file in files if file.is_file() and not file.is_symlink()), None)


def _describe(folder: Path, root: Path) -> DeviceInfo:
    label = folder.relative_to(root).as_posix()
    files = {
        name: _named(folder, name)
        for name in ("info.json", "sample.json", "start_info", "end_info")
    }
    info, sample, start, end = (_load(file, label) for file in files.values())
    chip = next(iter(_objects(info, "DeviceInfo", label)), {})
    first, last = (
        ("clockMonotonicRaw",) * 2
        if info.get("clockMonotonicRaw")
        else ("collectionTimeBegin", "collectionTimeEnd")
    )
    vendor = {
        "collection_info": {
            "Collection end time": end.get(last),
            "Collection start time": start.get(first),
            "Result Size": f"{round(_size(folder) / MIB, 6)} MB",
        },
        "device_info": {title: chip.get(key, "") for title, key in _CHIP_FIELDS.items() if chip},
        "host_info": _host(info, label),
        "model_info": {"iterations": iterations(folder, str(info.get("devices")))},
        "version_info": {
            "analysis_version": "1.0",
            "collection_version": info.get("version", "N/A"),
            "drv_version": info.get("drvVersion", 0),
        },
    }
    facts = device_facts([file for file in files.values() if file])
    if not chip or sample.get("ai_core_profiling") != "on":
        return DeviceInfo(label, facts, vendor=vendor)
    group = _PIPE_VARIANTS.sub("PipeUtilization", str(sample.get("ai_core_metrics") or ""))
    ids = {known.vendor_name: known.id for known in groups().values()}
    facts = replace(facts, metric_groups=(ids.get(group, group),) if group else ())
    return DeviceInfo(
        label,
        facts,
        vendor=vendor,
        counter_mode=str(sample.get("ai_core_profiling_mode") or "") or None,
    )


def _load(file: Path | None, label: str) -> dict[str, Any]:
    """A run that was killed leaves its end_info out, or empty."""
    size = file.stat().st_size if file else 0
    if file is None or (not size and not file.name.startswith("info.json")):
        return {}
    where = f"{label}/{file.name}"
    if size > MAX_METADATA_BYTES:
        raise InputError(where, f"is larger than {MAX_METADATA_BYTES // MIB} MiB", _COPY_AGAIN)
    try:
        document = json.loads(file.read_bytes(), parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise InputError(where, f"is not valid JSON ({error})", _COPY_AGAIN) from error
    if not isinstance(document, dict):
        raise InputError(where, "is not a JSON object", _COPY_AGAIN)
    return document


def _objects(info: dict[str, Any], key: str, label: str) -> list[dict[str, Any]]:
    found = info.get(key) or []
    if not isinstance(found, list) or not all(isinstance(item, dict) for item in found):
        raise InputError(f"{label}/info.json", f"`{key}` is not a list of objects", _COPY_AGAIN)
    return found


def _host(info: dict[str, Any], label: str) -> dict[str, Any]:
    cpus = [cpu for cpu in _objects(info, "CPU", label) if cpu.get("Id") is not None]
    counts = [str(cpu.get("Logical_CPU_Count")).strip() for cpu in cpus]
    if not all(re.fullmatch("[0-9]{1,9}", count) for count in counts):
        raise InputError(
            f"{label}/info.json", "a `Logical_CPU_Count` is not a whole number", _COPY_AGAIN
        )
    return {
        "cpu_info": [
            {"CPU ID": f"CPU{cpu['Id']}"} | {key: cpu.get(key) for key in _CPU_FIELDS}
            for cpu in cpus
        ],
        "cpu_num": sum(map(int, counts)),
        "Host Computer Name": info.get("hostname"),
        "Host Operating System": info.get("OS"),
    }


def _size(folder: Path) -> int:
    size = 0
    for parent, children, files in os.walk(folder):
        size += sum(Path(parent, file).lstat().st_size for file in files)
        if len(Path(parent).parts) - len(folder.parts) + 1 >= _SIZE_DEPTH:
            children.clear()
    return size
