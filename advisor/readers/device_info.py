"""What msprof's get_msprof_info.py says about a folder (analysis/profiling_bean/basic_info)."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

from advisor.catalog.metrics import groups
from advisor.model.info import CaptureInfo, DeviceInfo
from advisor.readers.device_files import PROFILER_INFO, device_facts
from advisor.readers.device_info_steps import RANKS, cluster_nodes, iterations
from advisor.readers.limits import MAX_METADATA_BYTES, MIB
from advisor.support.errors import InputError
from advisor.support.text import natural_order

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
