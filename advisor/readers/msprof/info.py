"""What msprof's get_msprof_info.py says about a folder (analysis/profiling_bean/basic_info)."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

from advisor.catalog.metrics import groups
from advisor.model.info import (
    CaptureInfo,
    DeviceInfo,
    FolderRecord,
    Host,
    HostCpu,
    ModelRun,
    Node,
    Processors,
)
from advisor.readers.limits import MIB
from advisor.readers.msprof.metadata import PROFILER_INFO, device_facts, read_record
from advisor.readers.sqlite import integer, open_database
from advisor.support.errors import InputError
from advisor.support.text import natural_order

_RANKS: Final = Path("sqlite", "cluster_rank.db")
_NO_MODEL: Final = 2**32 - 1
_PIPE_VARIANTS: Final = re.compile("PipeUtilizationExct|Pipe(line)?ExecuteUtilization")
_SIZE_DEPTH: Final = 10
"""The vendor adds up files this far down."""

_Rows = list[tuple[int, ...]]


def read_info(path: Path) -> CaptureInfo | None:
    """What a device_N or host folder, a PROF folder or a folder of those records; else None."""
    try:
        return _read(path.resolve()) if path.is_dir() else None
    except OSError as error:
        raise InputError(error.filename or path, "unreadable", reason=error.strerror) from error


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
    devices = tuple(device for device in found if device.record and device.record.processors)
    if not devices and not (path / _RANKS).is_file():
        return None
    return CaptureInfo("cluster", devices, _cluster_nodes(path, devices))


def _folders(path: Path) -> list[Path]:
    """The folders in a folder, without links, in natural order."""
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
    """What one device_N or host folder records."""
    label = folder.relative_to(root).as_posix()
    files = [_named(folder, n) for n in ("info.json", "sample.json", "start_info", "end_info")]
    info, sample, start, end = (_load(file, label) for file in files)
    processors = _processors(info, label)
    monotonic = info.get("clockMonotonicRaw")
    number = str(info.get("devices"))
    device = int(number) if number.isdecimal() and len(number) < 10 else None
    record = FolderRecord(
        started=start.get("clockMonotonicRaw" if monotonic else "collectionTimeBegin"),
        ended=end.get("clockMonotonicRaw" if monotonic else "collectionTimeEnd"),
        size_mib=round(_size(folder) / MIB, 6),
        processors=processors,
        host=_host(info, label),
        device=device,
        models=() if device is None else _models(folder),
        collection_version=info.get("version", "N/A"),
        driver_version=info.get("drvVersion", 0),
    )
    facts = device_facts([file for file in files if file])
    if processors is None or sample.get("ai_core_profiling") != "on":
        return DeviceInfo(label, facts, record=record)
    group = _PIPE_VARIANTS.sub("PipeUtilization", str(sample.get("ai_core_metrics") or ""))
    ids = {known.vendor_name: known.id for known in groups().values()}
    facts = replace(facts, metric_groups=(ids.get(group, group),) if group else ())
    mode = str(sample.get("ai_core_profiling_mode") or "") or None
    return DeviceInfo(label, facts, record=record, counter_mode=mode)


def _load(file: Path | None, label: str) -> dict[str, Any]:
    """A record's object. It may be empty: a run that was killed leaves no end_info."""
    if file is None or not (file.stat().st_size or file.name.startswith("info.json")):
        return {}
    return read_record(file, f"{label}/{file.name}")


def _objects(info: dict[str, Any], key: str, label: str) -> list[dict[str, Any]]:
    """The list of objects under a key of info.json."""
    found = info.get(key) or []
    if not isinstance(found, list) or not all(isinstance(item, dict) for item in found):
        raise InputError(f"{label}/info.json", "info-not-objects", key=key)
    return found


def _processors(info: dict[str, Any], label: str) -> Processors | None:
    chip = next(iter(_objects(info, "DeviceInfo", label)), None)
    if not chip:
        return None
    return Processors(
        device_id=chip.get("id", ""),
        ai_cores=chip.get("ai_core_num", ""),
        ai_cpus=chip.get("ai_cpu_core_num", ""),
        control_cpus=chip.get("ctrl_cpu_core_num", ""),
        control_cpu_type=chip.get("ctrl_cpu_id", ""),
        ts_cpus=chip.get("ts_cpu_core_num", ""),
    )


def _host(info: dict[str, Any], label: str) -> Host:
    keys = ("Id", "Name", "Type", "Frequency", "Logical_CPU_Count")
    listed = _objects(info, "CPU", label)
    cpus = tuple(HostCpu(*map(cpu.get, keys)) for cpu in listed if cpu.get("Id") is not None)
    counts = [str(cpu.logical_cpus).strip() for cpu in cpus]
    if not all(re.fullmatch("[0-9]{1,9}", count) for count in counts):
        raise InputError(f"{label}/info.json", "info-cpu-count")
    return Host(info.get("hostname"), info.get("OS"), cpus, sum(map(int, counts)))


def _size(folder: Path) -> int:
    """The bytes of a folder's files."""
    size = 0
    for parent, children, files in os.walk(folder):
        size += sum(Path(parent, file).lstat().st_size for file in files)
        if len(Path(parent).parts) - len(folder.parts) + 1 >= _SIZE_DEPTH:
            children.clear()
    return size


def _models(folder: Path) -> tuple[ModelRun, ...]:
    """The last iteration of each model that computes, as in msprof_query_data.py."""
    trace = folder / "sqlite" / "step_trace.db"
    marks = _rows(trace, "step_trace_data", "model_id", "index_id", "iter_id") or []
    computing = _computing_models(folder, marks) if marks else set()
    found = _last_iterations(mark for mark in marks if mark[0] in computing)
    found += _last_iterations(_rows(trace, "StepTime", "model_id", "index_id") or [])
    return tuple(ModelRun(model, last) for model, last in found)


def _computing_models(folder: Path, marks: _Rows) -> set[int]:
    """The models that the host launched tasks for or, failing that, that kept an AI Core busy."""
    for owner in (folder.parent / "host", folder):
        tasks = _rows(owner / "sqlite" / "ge_info.db", "TaskInfo", "model_id")
        if tasks is not None:
            return {model for (model,) in tasks}
    records = _rows(folder / "sqlite" / "hwts-rec.db", "HwtsIter", "iter_id", "ai_core_num") or []
    busy = {iteration for iteration, tasks_run in records if tasks_run > 0}
    return {model for model, _, iteration in marks if iteration in busy}


def _last_iterations(marks: Iterable[tuple[int, ...]]) -> list[tuple[int, int]]:
    """Each model with its highest iteration, from rows that start with those two."""
    return list({model: index for model, index, *_ in sorted(marks)}.items())


def _cluster_nodes(root: Path, devices: Sequence[DeviceInfo]) -> tuple[Node, ...]:
    """The nodes as in msprof_cluster_info.py, or from the folders if they were never imported."""
    if (root / _RANKS).is_file():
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


def _imported_nodes(root: Path) -> tuple[Node, ...]:
    with open_database(root / _RANKS) as database:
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
        raise InputError(_RANKS, "info-no-node")
    return tuple(nodes)


def _node(rank: int | None, device: int | None, folder: str, marks: _Rows) -> Node:
    models = (
        ModelRun(None if model == _NO_MODEL else model, last)
        for model, last in _last_iterations(marks)
    )
    return Node(rank, device, folder, tuple(models))


def _rows(file: Path, table: str, *columns: str) -> _Rows | None:
    """The distinct rows. None if there is no such table; msprof leaves unused databases empty."""
    if not file.is_file() or file.is_symlink() or not file.stat().st_size:
        return None
    with open_database(file) as database:
        if not database.has(table, *columns):
            return None
        return database.query(f'SELECT DISTINCT {", ".join(map(integer, columns))} FROM "{table}"')
