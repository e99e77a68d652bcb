"""Models, iterations and ranks, from the databases that msprof's parser leaves in `sqlite/`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Final

from advisor.model.info import DeviceInfo
from advisor.readers.sqlite_file import integer, open_database
from advisor.support.errors import InputError

RANKS: Final = Path("sqlite", "cluster_rank.db")

_NOT_KNOWN: Final = "N/A"
_NO_MODEL: Final = 2**32 - 1

Rows = list[tuple[int, ...]]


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
