"""What a capture records about itself in info.json, sample.json, start_info and profiler_info."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Final

from advisor.catalog.chips import family_with_id
from advisor.model.capture import Facts
from advisor.model.note import Note
from advisor.readers.limits import MAX_METADATA_BYTES, MIB
from advisor.readers.sqlite import Database
from advisor.support.decoding import read_text
from advisor.support.errors import InputError

PROFILER_INFO: Final = re.compile(r"profiler_info(?:_(\d{1,9}))?\.json")
_METADATA: Final = "profiler_metadata.json"
_DESCRIPTION: Final = re.compile(rf"info\.json(\.\d+)?|{PROFILER_INFO.pattern}|{_METADATA}")
_MAX_RANKS: Final = 1_000_000
_MEMBERS_SHOWN: Final = 16


def device_facts(files: Sequence[Path]) -> Facts:
    """What the files of one device_N folder record."""
    info, sample, start, end = (
        _load(file for file in files if re.fullmatch(rf"{name}(\.\d+)?", file.name))
        for name in (r"info\.json", r"sample\.json", "start_info", "end_info")
    )
    devices = info.get("DeviceInfo")
    chip = _mapping(devices[0]) if isinstance(devices, list) and devices else {}
    platform = _whole(info.get("platform_version"))
    return Facts(
        chip_family=family_with_id(platform),
        cube_cores=_whole(chip.get("ai_core_num")) or None,
        vector_cores=_whole(chip.get("aiv_num")),
        clock_mhz=_number(chip.get("aic_frequency")) or None,
        device_id=_whole(chip.get("id", info.get("devices"))),
        rank=_whole(info.get("rank_id")),
        started_ns=_unix_ns(start.get("collectionTimeBegin")),
        ended_ns=_unix_ns(end.get("collectionTimeEnd")),
        level=_level(sample.get("profLevel", sample.get("prof_level"))),
        versions=_versions({"CANN": info.get("cannVersion"), "driver": info.get("drvVersion")}),
    )


def framework_facts(files: Sequence[Path]) -> Facts:
    """What the files of a torch_npu or MindSpore folder record."""
    named = {file: found for file in files if (found := PROFILER_INFO.fullmatch(file.name))}
    info = _load(named)
    config = _mapping(_mapping(info.get("config")).get("experimental_config"))
    rank_in_name = next((found[1] for found in named.values()), None)
    keys = {"CANN": "cann_version", "torch_npu": "torch_npu_version", "MindSpore": "ms_version"}
    job = job_facts(_load(file for file in files if file.name == _METADATA))
    return replace(
        job,
        rank=_whole(info.get("rank_id", rank_in_name or job.rank)),
        ended_ns=_unix_ns(_mapping(info.get("end_info")).get("collectionTimeEnd")),
        level=_level(config.get("_profiler_level", info.get("profiler_level"))),
        versions=_versions({name: info.get(key) for name, key in keys.items()}),
    )


def job_facts(metadata: Mapping[str, Any]) -> Facts:
    """A rank's place in its job. The ids of groups can hold addresses, and are never taken."""
    job = _mapping(metadata.get("distributed_args"))
    listed = {name: (len(ranks), own) for name, (ranks, own) in _groups(metadata).items()}
    rank = _whole(job.get("rank"))
    size = _whole(job.get("world_size")) or listed.get("default_group", (0, None))[0]
    stages, stage = listed.get("pp", (_whole(job.get("pipeline_model_parallel_size")) or 0, None))
    if stage is None and rank is not None and size:
        stage = rank * stages // size  # Megatron's order, in which the stage changes last
    return Facts(
        rank=rank,
        world_size=size if 0 < size <= _MAX_RANKS else None,
        pipeline_stage=stage if 1 < stages <= _MAX_RANKS and (stage or 0) < stages else None,
    )


def parallel_groups(metadata: Mapping[str, Any]) -> str:
    """The members of a rank's groups, such as `tp 0,1; dp 0,2,4,...,62`."""
    groups, parts = _groups(metadata), []
    for name in ("tp", "cp", "ep", "dp", "pp"):
        ranks = [str(_whole(rank)) for rank in groups.get(name, ([], None))[0]]
        if len(ranks) > 1 and all(map(str.isdecimal, ranks)):
            shown = ranks if len(ranks) <= _MEMBERS_SHOWN else [*ranks[:3], "...", ranks[-1]]
            parts.append(f"{name} {','.join(shown)}")
    return "; ".join(parts)


def _groups(metadata: Mapping[str, Any]) -> dict[str, tuple[list[Any], int | None]]:
    """By the name of each group, its members and this rank's place among them."""
    return {
        str(one.get("group_name")): (ranks, _whole(one.get("group_rank")))
        for one in map(_mapping, _mapping(metadata.get("parallel_group_info")).values())
        if isinstance(ranks := one.get("global_ranks"), list)
    }


def stored_job_facts(database: Database) -> Facts:
    """The same from a database, which holds each entry as JSON."""
    entries = {}
    if database.has("META_DATA", "name", "value"):
        sql = "SELECT CAST(value AS TEXT) FROM META_DATA WHERE name = ? AND length(value) <= ?"
        for name in ("distributed_args", "parallel_group_info"):
            for (text,) in database.query(f"{sql} LIMIT 1", name, MAX_METADATA_BYTES):
                with suppress(ValueError, RecursionError):
                    entries[name] = json.loads(text)
    return job_facts(entries)


def merge_facts(*sources: Facts) -> Facts:
    """Each fact from the first source that knows it."""
    known: dict[str, Any] = {}
    for source in reversed(sources):
        values = {field.name: getattr(source, field.name) for field in fields(Facts)}
        versions = {**known.get("versions", {}), **source.versions}
        known |= {name: value for name, value in values.items() if value not in (None, ())}
        known["versions"] = versions
    return Facts(**known)


def shared_facts(devices: Sequence[Facts]) -> Facts:
    """What holds for a capture of these devices."""
    merged = merge_facts(*devices)
    return merged if len(devices) < 2 else replace(merged, device_id=None, rank=None)


def damaged_records(files: Iterable[Path]) -> Iterator[Note]:
    """A note for each damaged record.

    Facts are optional, but a verdict may rest on a chip that had to be guessed.
    """
    for file in files:
        if _DESCRIPTION.fullmatch(file.name) and _parse(file) is None:
            code = "metadata-damaged" if file.name == _METADATA else "record-damaged"
            yield Note(code, {"file": file.name})


def _load(files: Iterable[Path]) -> dict[str, Any]:
    """The first of these files. A broken one tells nothing."""
    return next((_parse(path) or {} for path in files), {})


def _parse(path: Path) -> dict[str, Any] | None:
    try:
        return read_record(path, path.name)
    except (OSError, InputError):
        return None


def read_record(path: Path, name: str) -> dict[str, Any]:
    """The object in one of the profiler's JSON records. An error calls the file `name`."""
    if path.stat().st_size > MAX_METADATA_BYTES:
        raise InputError(name, "record-too-large", mib=MAX_METADATA_BYTES // MIB)
    try:
        document = json.loads(read_text(path), parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise InputError(name, "record-not-json", reason=str(error)) from error
    if not isinstance(document, dict):
        raise InputError(name, "record-not-object")
    return document


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _number(value: object) -> float | None:
    try:
        number = float(str(value))
    except ValueError:
        return None
    return number if math.isfinite(number) and number >= 0 else None


def _whole(value: object) -> int | None:
    return int(str(value)) if re.fullmatch(r"[0-9]{1,19}", str(value)) else None


def _unix_ns(value: object) -> int | None:
    """A time in nanoseconds. msprof counts microseconds, the frameworks nanoseconds."""
    time = _whole(value) or 0
    time = time if time > 10**17 else time * 1000
    return time if 0 < time < 2**63 else None


def _level(value: object) -> str | None:
    found = re.fullmatch(r"l(?:evel)?([0-3])", str(value).lower())
    return f"l{found[1]}" if found else None


def _versions(found: dict[str, object]) -> dict[str, str]:
    texts = {name: str(value) for name, value in found.items() if value}
    return {name: text for name, text in texts.items() if re.fullmatch(r"[\w.+-]{1,64}", text)}
