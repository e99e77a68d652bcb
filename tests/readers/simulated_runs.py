"""Writes the files of `msprof op simulator`, and visualize_data.bin."""

import json
import struct

TOOLKIT = "/opt/cann/aarch64-linux/tikcpp/tikcfw/impl/kernel_reg.h:101"
END = ("END", "FLOWCTRL", 1, 0)
IDLE = [("ST_XD_XN_IMM", "SCALAR", 1, 0.3), ("MOVEMASK", "VECTOR", 4, 0.01), END]


def busy(us=100):
    return [("VADD", "VECTOR", 64, us / 2), ("MOV_UB_TO_OUT", "MTE3", 1, us / 10), END]


def write_core(folder, name, rows, *, us=None, lines=(), stacks=None, stamp="", address=str):
    """A row is its name, pipe, calls, time and perhaps detail; a line its place, calls and time.

    With `us` there is a trace of that length, in which `stacks` are by the number of the row.
    """
    core = folder / name
    core.mkdir(parents=True, exist_ok=True)
    table = ["instr,addr,pipe,call_count,cycles,running_time(us),detail"]
    events = []
    for number, (instr, pipe, calls, time, *detail) in enumerate(rows):
        figures = f"{calls},{round(time * 1800)},{time:.6f}"
        table.append(f'{instr},{address(4096 + 4 * number)},{pipe},{figures},"{"".join(detail)}"')
        args = {
            "pc_addr": hex(4096 + 4 * number),
            "code": "\n".join((stacks or {}).get(number, ())),
        }
        events.append({"ph": "X", "name": instr, "ts": 6, "dur": us, "args": args})
    code = ["code,call_count,cycles,running_time(us)"]
    code += [f"{place},{calls},{round(time * 1800)},{time:.6f}" for place, calls, time in lines]
    for kind, text in (("instr", table), ("code", code)):
        (core / f"{name}_{kind}_exe{stamp}.csv").write_text("\n".join(text) + "\n")
    if us is not None:
        (core / "trace.json").write_text(json.dumps({"traceEvents": events}))
    return core


def write_run(folder, *, working=1, cores=1, us=100, traced=True):
    for number in range(cores):
        rows, time = (busy(us), us) if number < working else (IDLE, 1)
        write_core(
            folder / "simulator", f"core{number}.veccore0", rows, us=time if traced else None
        )
    return folder


def block(kind, payload):
    data = payload if isinstance(payload, bytes) else json.dumps(payload, separators=",:").encode()
    padding = -len(data) % 4
    header = struct.pack("<QBB", len(data) + padding, kind, padding) + b"ZZ"
    return header + b"/home/someone/a.cpp".ljust(4096, b"\0") * (kind == 1) + data + bytes(padding)
