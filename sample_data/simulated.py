"""Writes a synthetic run of `msprof op simulator --core-id=0` for simulator/add_custom.cpp."""

import json
from collections import defaultdict
from operator import itemgetter

MHZ = 1800
SOURCE = "sample_data/simulator/add_custom.cpp"
TOOLKIT = "/usr/local/Ascend/ascend-toolkit/latest/compiler/tikcpp/tikcfw/impl"
STAMP = "20260101180000000"
TILE = "XM:X0=0x2000010"  # one burst of 512 blocks of 32 bytes

# Name, pipe, cycles, detail, the toolkit's frame, and the user's lines from the inside out.
SET_UP = [("ST_XD_XN_IMM", "SCALAR", 360, "dtype:B64", "kernel_tpipe_impl.h:47", [22])]
BARRIER = ("BAR", "ALL", 0, "PIPE:ALL", "kernel_reg.h:101")
LOOP = [
    ("MOV_OUT_TO_UB", "MTE2", 720, f"Src:OUT,Dst:UB,{TILE}", "data_copy_impl.h:60", [11, 28]),
    (*BARRIER, [12, 28]),
    ("VADD", "VECTOR", 90, "Dtype:F32", "vec_binary_impl.h:65", [13, 28]),
    (*BARRIER, [14, 28]),
    ("MOV_UB_TO_OUT", "MTE3", 450, f"Src:UB,Dst:OUT,{TILE}", "data_copy_impl.h:95", [15, 28]),
    (*BARRIER, [16, 28]),
]
END = [("END", "FLOWCTRL", 0, "", "kernel_utils_base.h:51", [29])]


def executions():
    """Each as its address, start and instruction. A barrier ends with the one before it."""
    program, busy_until, now = [*SET_UP, *LOOP, *END], 0, 0
    loop = range(len(SET_UP), len(SET_UP) + len(LOOP))
    for place in [*range(loop.start), *(at for _ in range(32) for at in loop), loop.stop]:
        name, pipe, cycles, detail, frame, lines = program[place]
        cycles = busy_until - now if name == "BAR" else cycles
        stack = [f"{TOOLKIT}/{frame}", *(f"{SOURCE}:{line}" for line in lines)]
        yield 0x10D11000 + 4 * place, now, (name, pipe, cycles, detail, stack)
        busy_until = now + cycles
        now = busy_until if pipe in ("ALL", "SCALAR") else now + 18


def figures(spans):
    """A table's `call_count`, `cycles` and `running_time(us)` for these starts and lengths."""
    running = {tick for start, cycles in spans for tick in range(start, start + cycles)}
    return len(spans), sum(cycles for _, cycles in spans), f"{round(len(running) / MHZ, 2):.6f}"


def write_simulator(folder):
    by_address, by_line, events = defaultdict(list), defaultdict(list), []
    for address, start, (name, pipe, cycles, detail, stack) in executions():
        by_address[name, address, pipe, detail].append((start, cycles))
        for frame in stack:
            by_line[frame].append((start, cycles))
        args = {"code": "\n".join(stack), "detail": detail, "pc_addr": hex(address)}
        times = {"ts": round(start / MHZ, 3), "dur": round(cycles / MHZ, 3)}
        events.append({"args": args, "name": name, "ph": "X", **times})
    tables = {
        "instr": [(*key[:3], *figures(spans), f'"{key[3]}"') for key, spans in by_address.items()],
        "code": [(frame, *figures(spans)) for frame, spans in by_line.items()],
    }
    headers = {
        "instr": "instr,addr,pipe,call_count,cycles,running_time(us),detail",
        "code": "code,call_count,cycles,running_time(us)",
    }
    core = folder / f"OPPROF_{STAMP[:14]}_SYNTHETIC/add_custom/0/simulator/core0.veccore0"
    core.mkdir(parents=True, exist_ok=True)
    for kind, rows in tables.items():
        rows.sort(key=itemgetter(headers[kind].split(",").index("cycles")), reverse=True)
        lines = [headers[kind], *(",".join(map(str, row)) for row in rows), ""]
        (core / f"{core.name}_{kind}_exe_{STAMP}.csv").write_bytes("\n".join(lines).encode())
    trace = {"displayTimeUnit": "ns", "profilingType": "op", "traceEvents": events}
    (core / "trace.json").write_bytes(json.dumps(trace, separators=(",", ":")).encode())
