"""`advisor info` as the vendor's JSON and as text."""

import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timezone
from typing import Final

from advisor.catalog.metrics import groups
from advisor.model.info import CaptureInfo, DeviceInfo, FolderRecord, ModelRun, Node
from advisor.report.ci.json import Chip
from advisor.report.terminal.layout import Screen
from advisor.report.view.words import Column, Table, without_guesses
from advisor.support.messages import Lang, translate
from advisor.support.text import printable

_NOT_KNOWN: Final = "N/A"
_PUBLISHED_FACTS: Final = (
    "chip_family",
    "cube_cores",
    "vector_cores",
    "clock_mhz",
    "device_id",
    "rank",
    "world_size",
    "started_ns",
    "ended_ns",
    "level",
    "metric_groups",
    "versions",
    "hardware",
)


def answer(data: object) -> str:
    """The line that get_msprof_info.py prints."""
    return json.dumps({"status": 0, "info": "", "data": data}) + "\n"


def failure(message: str) -> str:
    """The line that get_msprof_info.py prints for an error."""
    return json.dumps({"status": 1, "info": message, "data": ""}) + "\n"


def cluster_file(info: CaptureInfo) -> str:
    """The content of query/cluster_info.json."""
    return json.dumps([_node_json(node) for node in info.nodes])


def render_json(info: CaptureInfo) -> str:
    if info.level == "cluster":
        return answer([_node_json(node) for node in info.nodes])
    if info.level == "profiles":
        return answer([_profile_json(device) for device in info.devices])
    folders = {one.label: _folder_json(one.record) for one in info.devices if one.record}
    return answer(folders if info.level == "capture" else folders[info.devices[0].label])


def _folder_json(record: FolderRecord) -> dict[str, object]:
    """A folder under the vendor's keys, in the vendor's order."""
    chip, host = record.processors, record.host
    device_info = chip and {
        "AI Core Number": chip.ai_cores,
        "AI CPU Number": chip.ai_cpus,
        "Control CPU Number": chip.control_cpus,
        "Control CPU Type": chip.control_cpu_type,
        "Device Id": chip.device_id,
        "TS CPU Number": chip.ts_cpus,
    }
    cpus = [
        {
            "CPU ID": f"CPU{cpu.id}",
            "Name": cpu.name,
            "Type": cpu.type,
            "Frequency": cpu.frequency,
            "Logical_CPU_Count": cpu.logical_cpus,
        }
        for cpu in host.cpus
    ]
    iterations = [
        {"Device Id": record.device, "Iteration Number": last, "Model Id": model}
        for model, last in _model_pairs(record.models)
    ]
    return {
        "collection_info": {
            "Collection end time": record.ended,
            "Collection start time": record.started,
            "Result Size": _size(record),
        },
        "device_info": device_info or {},
        "host_info": {
            "cpu_info": cpus,
            "cpu_num": host.logical_cpus,
            "Host Computer Name": host.name,
            "Host Operating System": host.system,
        },
        "model_info": {"iterations": [] if record.device is None else iterations},
        "version_info": {
            "analysis_version": "1.0",
            "collection_version": record.collection_version,
            "drv_version": record.driver_version,
        },
    }


def _node_json(node: Node) -> dict[str, object]:
    capture, _, folder = node.folder.rpartition("/")
    models = [{"Model Id": model, "Iterations": last} for model, last in _model_pairs(node.models)]
    return {
        "Rank Id": node.rank,
        "Device Id": node.device,
        "Prof Dir": capture,
        "Device Dir": folder,
        "Models": models,
    }


def _model_pairs(runs: Sequence[ModelRun]) -> list[tuple[int | str, int | str]]:
    """Each model with its last iteration. For none, the vendor lists one that is not known."""
    if not runs:
        return [(_NOT_KNOWN, _NOT_KNOWN)]
    return [(_NOT_KNOWN if run.model is None else run.model, run.last_iteration) for run in runs]


def _profile_json(device: DeviceInfo) -> dict[str, object]:
    return {
        "path": device.label,
        "kind": device.kind,
        "tasks": device.tasks,
        "soc": device.chip.name,
        "chip": {name: getattr(device.chip, name) for name in Chip.__struct_fields__},
        "facts": {name: getattr(device.facts, name) for name in _PUBLISHED_FACTS},
    }


def render_text(info: CaptureInfo, lang: Lang) -> str:
    if info.level == "cluster":
        return _aligned(_node_rows(info, lang))
    sections = []
    for device in info.devices:
        known = [(key, value) for key, value in _fields(device, lang) if value not in (None, "")]
        rows = [(translate(f"info.{key}", lang), value) for key, value in known]
        sections.append(f"{printable(device.label)}\n{_aligned(rows, '  ')}")
    return "\n".join(sections)


def _fields(device: DeviceInfo, lang: Lang) -> Iterator[tuple[str, object]]:
    """The key of each label, with its value."""
    facts, chip, record = device.facts, without_guesses(device.chip), device.record
    yield "kind", device.kind
    if record is None or record.processors:
        vector_cores = chip.vector_cores if facts.vector_cores is None else facts.vector_cores
        clock = facts.clock_mhz or chip.clock_mhz
        yield "chip", _chip(device, lang)
        yield "device", facts.device_id
        yield "rank", facts.rank
        yield "cube_cores", facts.cube_cores or chip.cube_cores
        yield "vector_cores", vector_cores
        yield "clock", clock and f"{clock:g} MHz"
        yield "groups", _groups(device, lang)
    yield "level", facts.level
    yield "tasks", device.tasks
    yield "started", _time(facts.started_ns)
    yield "ended", _time(facts.ended_ns)
    if record:
        yield from _recorded_fields(record, lang)
    yield "hardware", facts.hardware
    yield "versions", ", ".join(f"{name} {version}" for name, version in facts.versions.items())


def _recorded_fields(record: FolderRecord, lang: Lang) -> Iterator[tuple[str, object]]:
    """The record's fields but for the host's name, because this text ends up on tickets."""
    chip, host = record.processors, record.host
    yield "size", _size(record)
    if chip:
        yield "ai_cpus", chip.ai_cpus
        yield "control_cpus", _counted(chip.control_cpus, [chip.control_cpu_type])
        yield "ts_cpus", chip.ts_cpus
    yield "models", _models(record.models, lang)
    names = [name for cpu in host.cpus for name in (cpu.name, cpu.type)]
    yield "host_cpus", _counted(host.logical_cpus, names) if host.cpus else None
    yield "system", host.system


def _node_rows(info: CaptureInfo, lang: Lang) -> list[Sequence[object]]:
    """The titles, and a row for each node by rank."""
    devices = {device.label: device for device in info.devices}
    titles = ("rank", "device", "chip", "groups", "folder", "models")
    rows: list[Sequence[object]] = [[translate(f"info.{key}", lang) for key in titles]]
    for node in sorted(info.nodes, key=lambda node: node.rank or 0):
        device = devices.get(node.folder)
        seen = (_chip(device, lang), _groups(device, lang)) if device else ("-", "-")
        rank = "-" if device and device.facts.rank is None else node.rank
        rows.append([rank, node.device, *seen, node.folder, _models(node.models, lang) or "-"])
    return rows


def _size(record: FolderRecord) -> str:
    return f"{record.size_mib} MB"


def _chip(device: DeviceInfo, lang: Lang) -> str:
    if device.chip.name and device.chip.basis == "inferred":
        return translate("info.inferred", lang, chip=device.chip.name)
    return device.chip.name or translate("info.unknown", lang)


def _groups(device: DeviceInfo, lang: Lang) -> str:
    """The captured metric groups, by the names that `--aic-metrics` takes."""
    names = [
        groups()[id_].vendor_name if id_ in groups() else id_ for id_ in device.facts.metric_groups
    ]
    listed = ", ".join(filter(None, names)) or translate("info.none", lang)
    return f"{listed} ({device.counter_mode})" if device.counter_mode else listed


def _models(runs: Sequence[ModelRun], lang: Lang) -> str:
    pairs = _model_pairs(runs) if runs else []
    return "; ".join(translate("info.model", lang, model=m, iterations=last) for m, last in pairs)


def _counted(count: object, names: Iterable[object]) -> str:
    """A number of processors with their distinct names, such as `4 x HiSilicon V110`."""
    words = " ".join(dict.fromkeys(str(name) for name in names if name))
    return f"{count} x {words}" if words else str(count)


def _time(unix_ns: int | None) -> str | None:
    if not unix_ns:
        return None
    return f"{datetime.fromtimestamp(unix_ns // 10**9, timezone.utc):%Y-%m-%d %H:%M:%S} UTC"


def _aligned(rows: Sequence[Sequence[object]], indent: str = "") -> str:
    """The rows in columns, of which none is cut."""
    from advisor.report.terminal.tables import table_lines  # slow to import, and JSON needs none

    table = Table([Column("", "word")] * len(rows[0]), [list(map(str, row)) for row in rows])
    lines = table_lines(table, Screen(), header=False, indent=indent)
    return "".join(f"{line}\n" for line in lines)
