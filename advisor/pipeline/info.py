"""What `advisor info` finds out."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from advisor.metrics.chip.identify import identify_chip
from advisor.metrics.chip.named import require_named_chip
from advisor.model.capture import Summary
from advisor.model.info import CaptureInfo, DeviceInfo
from advisor.model.settings import Settings
from advisor.pipeline.check import load
from advisor.readers.msprof.info import read_info
from advisor.report.info import cluster_file
from advisor.support.errors import InputError, OutputError
from advisor.support.files import write_atomically
from advisor.support.own_files import own_kind


def describe(path: Path, settings: Settings) -> CaptureInfo:
    """What a capture tells of itself: in msprof's own records, or else by its kernels."""
    if recorded := read_info(path):
        require_named_chip(
            (Summary(d.label, "msprof", d.facts) for d in recorded.devices), settings
        )
        devices = [
            replace(device, chip=identify_chip(device.facts, pd.DataFrame(), settings))
            for device in recorded.devices
        ]
        return replace(recorded, devices=tuple(devices))
    workload = load([path], settings)
    profiles = workload.profiles
    return CaptureInfo(
        "profiles",
        tuple(DeviceInfo(p.path, p.facts, p.chip, kind=p.kind, tasks=p.tasks) for p in profiles),
        notes=tuple(n for n in workload.notes if n.hides or n.code == "record-damaged"),
    )


def save_cluster_file(path: Path, info: CaptureInfo) -> Path:
    """Writes query/cluster_info.json, the one file that advisor ever puts into a capture."""
    if info.level != "cluster":
        raise InputError(path, "info-not-a-cluster")
    target = path.resolve() / "query" / "cluster_info.json"
    if target.is_symlink() or target.parent.is_symlink():
        raise InputError(target, "info-target-link")
    if target.is_file() and target.stat().st_size and own_kind(target) != "export":
        raise OutputError(target, "info-target-taken")
    write_atomically(target, cluster_file(info))
    return target
