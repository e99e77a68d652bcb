"""step_trace_time.csv, communication.json and communication_matrix.json."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final, TypeVar

import msgspec
import pandas as pd
from msgspec import Struct, field
from msgspec.structs import astuple

from advisor.readers.formats.communication import records
from advisor.readers.limits import MIB
from advisor.readers.sniffing import Sample, evident_damage
from advisor.readers.tabular.named import Wanted, read_named
from advisor.support.decoding import read_text
from advisor.support.errors import InputError

T = TypeVar("T")

MAX_JSON_BYTES: Final = 512 * MIB

_TOTAL: Final = "Total Op Info"
_STEP_COLUMNS: Final = {
    "device_id": Wanted("Device_id", "number", needed=False),
    "step": Wanted("Step", "text"),
    "computing_us": Wanted("Computing", "number"),
    "exposed_communication_us": Wanted("Communication(Not Overlapped)", "number"),
    "communication_us": Wanted("Communication", "number"),
    "idle_us": Wanted("Free", "number"),
}


class _Times(Struct, gc=False, kw_only=True):
    start: float = field(name="Start Timestamp(us)", default=0)
    elapsed: float = field(name="Elapse Time(ms)")
    transit: float = field(name="Transit Time(ms)", default=0)
    notify: float = field(name="Wait Time(ms)", default=0)


class _Transport(Struct, gc=False):
    packets: dict[str, tuple[float, float]] = field(name="Size Distribution", default={})


class _Collective(Struct, gc=False):
    times: _Times | None = field(name="Communication Time Info", default=None)
    transports: dict[str, _Transport] = field(name="Communication Bandwidth Info", default={})


class _Link(Struct, gc=False):
    transport: str = field(name="Transport Type")
    size: float = field(name="Transit Size(MB)")
    transit: float = field(name="Transit Time(ms)")


def _steps(path: Path) -> pd.DataFrame:
    return records.step_records(path, read_named(path, _STEP_COLUMNS))


def _collectives(path: Path) -> pd.DataFrame:
    times: list[tuple[Any, ...]] = []
    packets: list[tuple[Any, ...]] = []
    for step, _, name, group, one in _entries(path, _Collective):
        if one.times and name != _TOTAL:
            times.append((step, name, group, *astuple(one.times)))
            packets += [
                (step, name, group, transport, size, *sent)
                for transport, sizes in one.transports.items()
                for size, sent in sizes.packets.items()
            ]
    return records.collective_records(path, times, packets)


def _links(path: Path) -> pd.DataFrame:
    rows = [
        # The form of 2023 has one total for all kinds.
        (step, f"{section}-total" if name == _TOTAL else name, group, ends, *astuple(link))
        for step, section, name, group, links in _entries(path, dict[str, _Link])
        for ends, link in links.items()
    ]
    return records.link_records(path, rows)


def _entries(path: Path, entry: type[T]) -> Iterator[tuple[str, str, str, str, T]]:
    """Each entry of either file, after its step, section, name and group."""
    if path.stat().st_size > MAX_JSON_BYTES:
        raise InputError(path.name, "companion-too-large", mib=MAX_JSON_BYTES // MIB)
    if damage := evident_damage(Sample(path)):
        raise InputError(path.name, damage)
    form: Any = dict[str, dict[str, dict[str, entry]]]  # type: ignore[valid-type]
    try:
        steps = msgspec.json.decode(read_text(path), type=form, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(path.name, "companion-not-json", reason=str(error)) from error
    for step, sections in steps.items():
        for section, entries in sections.items():
            for key, one in entries.items():
                name, _, group = key.partition("@")
                yield step, section, name, group, one


READERS: Final = {"step_record": _steps, "collective_record": _collectives, "link_record": _links}
