"""`advisor info` as the vendor's JSON and as text."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime, timezone
from typing import Any

from rich.cells import cell_len

from advisor.catalog.metrics import groups
from advisor.model.info import CaptureInfo, DeviceInfo
from advisor.report.view.words import without_guesses
from advisor.support.messages import Lang, translate
from advisor.support.text import printable


def answer(data: object) -> str:
    """The line that get_msprof_info.py prints."""
    return json.dumps({"status": 0, "info": "", "data": data}) + "\n"


def failure(message: str) -> str:
    return json.dumps({"status": 1, "info": message, "data": ""}) + "\n"


def cluster_file(info: CaptureInfo) -> str:
    return json.dumps(info.nodes)


def render_json(info: CaptureInfo) -> str:
    if info.level == "folder":
        return answer(info.devices[0].vendor)
    if info.level == "capture":
        return answer({device.label: device.vendor for device in info.devices})
    if info.level == "cluster":
        return answer(info.nodes)
    return answer([_profile(device) for device in info.devices])


def render_text(info: CaptureInfo, lang: Lang) -> str:
    if info.level == "cluster":
        return _aligned(_node_rows(info, lang))
    sections = []
    for device in info.devices:
        known = [(key, value) for key, value in _fields(device, lang) if value not in (None, "")]
        rows = [("", translate(f"info.{key}", lang), value) for key, value in known]
        sections.append(f"{printable(device.label)}\n{_aligned(rows)}")
    return "\n".join(sections)


def _profile(device: DeviceInfo) -> dict[str, Any]:
    identity = {"path": device.label, "kind": device.kind, "tasks": device.tasks}
    return identity | {
        "soc": device.chip.name,
        "chip": asdict(device.chip),
        "facts": asdict(device.facts),
    }


def _fields(device: DeviceInfo, lang: Lang) -> Iterator[tuple[str, object]]:
    facts, chip, vendor = device.facts, without_guesses(device.chip), device.vendor
    yield "kind", device.kind
    if vendor.get("device_info", True):
        yield "chip", _chip(device, lang)
        yield "device", facts.device_id
        yield "rank", facts.rank
        yield "cube_cores", facts.cube_cores or chip.cube_cores
        yield (
            "vector_cores",
            chip.vector_cores if facts.vector_cores is None else facts.vector_cores,
        )
        clock = facts.clock_mhz or chip.clock_mhz
        yield "clock", clock and f"{clock:g} MHz"
        yield "groups", _groups(device, lang)
    yield "level", facts.level
    yield "tasks", device.tasks
    yield "started", _time(facts.started_ns)
    yield "ended", _time(facts.ended_ns)
    if vendor:
        yield from _vendor_fields(vendor, lang)
    yield "hardware", facts.hardware
    yield "versions", ", ".join(f"{name} {version}" for name, version in facts.versions.items())


def _vendor_fields(vendor: Mapping[str, Any], lang: Lang) -> Iterator[tuple[str, object]]:
    """All but the host's name, because this text ends up on tickets."""
    chip, host = vendor["device_info"], vendor["host_info"]
    yield "size", vendor["collection_info"]["Result Size"]
    if chip:
        yield "ai_cpus", chip["AI CPU Number"]
        yield "control_cpus", _counted(chip["Control CPU Number"], [chip["Control CPU Type"]])
        yield "ts_cpus", chip["TS CPU Number"]
    steps = vendor["model_info"]["iterations"]
    yield "models", _models(((step["Model Id"], step["Iteration Number"]) for step in steps), lang)
    names = [cpu[key] for cpu in host["cpu_info"] for key in ("Name", "Type")]
    yield "host_cpus", _counted(host["cpu_num"], names) if host["cpu_info"] else None
    yield "system", host["Host Operating System"]


def _node_rows(info: CaptureInfo, lang: Lang) -> list[Sequence[object]]:
    devices = {device.label: device for device in info.devices}
    titles = ("rank", "device", "chip", "groups", "folder", "models")
    rows: list[Sequence[object]] = [[translate(f"info.{key}", lang) for key in titles]]
    # The vendor's list has rank 10 before rank 2.
    for node in sorted(info.nodes, key=lambda node: node["Rank Id"] or 0):
        folder = f"{node['Prof Dir']}/{node['Device Dir']}"
        device = devices.get(folder)
        seen = (_chip(device, lang), _groups(device, lang)) if device else ("-", "-")
        models = _models(
            ((model["Model Id"], model["Iterations"]) for model in node["Models"]), lang
        )
        # The vendor's file calls a device without a rank id by its own number.
        rank = "-" if device and device.facts.rank is None else node["Rank Id"]
        rows.append([rank, node["Device Id"], *seen, folder, models or "-"])
    return rows


def _chip(device: DeviceInfo, lang: Lang) -> str:
    if device.chip.name and device.chip.basis == "inferred":
        return translate("info.inferred", lang, chip=device.chip.name)
    return device.chip.name or translate("info.unknown", lang)


def _groups(device: DeviceInfo, lang: Lang) -> str:
    """By the names that `--aic-metrics` takes."""
    names = [
        groups()[id_].vendor_name if id_ in groups() else id_ for id_ in device.facts.metric_groups
    ]
    listed = ", ".join(filter(None, names)) or translate("info.none", lang)
    return f"{listed} ({device.counter_mode})" if device.counter_mode else listed


def _models(models: Iterable[tuple[object, object]], lang: Lang) -> str:
    return "; ".join(
        translate("info.model", lang, model=model, iterations=last)
        for model, last in models
        if last != "N/A"
    )


def _counted(count: object, names: Iterable[object]) -> str:
    words = " ".join(dict.fromkeys(str(name) for name in names if name))
    return f"{count} x {words}" if words else str(count)


def _time(unix_ns: int | None) -> str | None:
    if not unix_ns:
        return None
    return f"{datetime.fromtimestamp(unix_ns // 10**9, timezone.utc):%Y-%m-%d %H:%M:%S} UTC"


def _aligned(rows: Sequence[Sequence[object]]) -> str:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    padded = (
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        )
        for row in cells
    )
    return "".join(f"{line.rstrip()}\n" for line in padded)
