"""visualize_data.bin, which `msprof op` writes for the IDE. Only it names the chip.

It is a row of blocks, each with a header. Those that are not needed, such as the ones that hold
source text, are never read.
"""

import os
import re
import struct
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct

from advisor.catalog.chips import variants_named
from advisor.model.note import Note
from advisor.readers.limits import KIB, MAX_METADATA_BYTES
from advisor.support.errors import ConfigError

PICTURE: Final = "visualize_data.bin"
MAX_BLOCKS: Final = 10_000

_HEADER: Final = struct.Struct("<QBB2x")
"""The payload's length, the block's type, and the zeros that end the payload."""
_SOURCE, _BY_LINE, _BY_INSTRUCTION, _BASIC_INFO, _MEMORY_MAP, _ROOFLINE = 1, 3, 4, 5, 8, 13
_SOURCE_PATH_BYTES: Final = 4096
_MEMORY_ROOF: Final = re.compile(rb'"bw":(\d{1,4}(?:\.\d+)?),"bw_name":"(?:HBM|GM) Read \+ Write"')
_LOAD: Final = re.compile(
    rb'"bandwidth":"(\d{1,4}\.\d+)",[^{}]{0,99}"memory_path":(?:2|12|16),"peak_ratio":"([1-9]\d?\.\d+)"'
)
"""A core's loads into L1 or UB, in GiB/s and as a percentage of their peak, if from 1 to 99."""
_USUAL_PEAKS: Final = {264, 256.86, 222, 220.06, 220, 214.11, 209, 178, 118}
_OTHER_PEAKS: Final = {296, 288, 274, 219.14, 219, 213.22, 195.52}
"""Those peaks with an A2's first and second memory, which `msprof op` asks the driver for.

They are from msopprof's device_defs.h and from real files. Some releases drop the decimals, and
some give a 910B4's UB 195.27 with either memory.
"""
_CORES: Final = re.compile(rb'\{\s*"Cores":\s*\[([^\]]*)\]')


class _BasicInfo(Struct):
    soc: str = ""


def recorded_chip(path: Path) -> tuple[str | None, list[Note]]:
    """The chip as `--soc` would name it, and a note if the file is damaged."""
    name, memory, peaks, notes = "", None, set[float](), []
    try:
        for kind, payload in _blocks(
            path, (_BASIC_INFO, _MEMORY_MAP, _ROOFLINE), MAX_METADATA_BYTES
        ):
            if kind == _BASIC_INFO:
                name = msgspec.json.decode(payload, type=_BasicInfo).soc
            elif kind == _MEMORY_MAP:
                loads = _LOAD.findall(payload)
                peaks = {round(100 * float(rate) / float(share), 2) for rate, share in loads}
            elif roof := _MEMORY_ROOF.search(payload):
                memory = round(1000 * float(roof[1]))
    except (ValueError, RecursionError, OSError, msgspec.DecodeError):
        notes.append(Note("picture-damaged", {"file": path.name}))
    return _chip_name(name, memory, peaks), notes


def _chip_name(name: str, memory: int | None, peaks: set[float]) -> str | None:
    """The chip table's name for it, with the memory that a roofline states or the peaks imply."""
    if not re.fullmatch(r"[\w-]{1,40}", name, re.ASCII):
        return None
    try:
        parts = variants_named(name)
    except ConfigError:
        return name
    # Only a family, which `Ascend910B` is too: the older chip of that name has no `msprof op`.
    if len({part.name for part in parts}) > 1 or parts[0].family == "910A":
        return None
    usual, other = peaks & _USUAL_PEAKS, peaks & _OTHER_PEAKS
    if not memory and parts[0].family == "A2" and bool(usual) != bool(other):
        return parts[0 if usual else -1].full_name
    return next((p.full_name for p in parts if memory and p.dram_gb_per_s == memory), parts[0].name)


def simulated_cores(path: Path) -> list[str]:
    """The cores that the simulator parsed. Empty where the file does not tell."""
    with suppress(ValueError, OSError):
        for _, start in _blocks(path, (_BY_LINE, _BY_INSTRUCTION), 64 * KIB):
            if found := _CORES.match(start):
                return re.findall(r"core\d{1,4}\.(?:vec|cube)core\d", found[1].decode())
    return []


def _blocks(path: Path, kinds: Container[int], most_bytes: int) -> Iterator[tuple[int, bytes]]:
    """The start of each block of these types. A damaged file ends in a ValueError."""
    if path.is_symlink() or not path.is_file():  # a link may lead out of the given folder
        return
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        for _ in range(MAX_BLOCKS):
            length, kind, padding = _HEADER.unpack(
                file.read(_HEADER.size).ljust(_HEADER.size, b"\xff")
            )
            end = file.tell() + length + _SOURCE_PATH_BYTES * (kind == _SOURCE)
            if end > size or padding > min(length, 3):
                break
            if kind in kinds:
                yield kind, file.read(min(length - padding, most_bytes))
            if file.seek(end) == size:
                return
    raise ValueError(path.name)
