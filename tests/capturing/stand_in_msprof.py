"""Stands in for msprof: it holds its options to the vendor's rules, and runs the program.

The program "launches kernels" by writing the path of a recording into the file $NPU. That is then
replayed: its folder named as the metric group, if it has such folders, or else all of it.
$CHIP is the device's family, and $FAULT a way in which the profiler itself goes wrong,
or the kernel that `msprof op` fails to parse.
"""

import fnmatch
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

COMMON = "PipeUtilization ArithmeticUtilization Memory MemoryL0 MemoryUB ResourceConflictRatio"
GROUPS = {
    "310P": COMMON,
    "910A": COMMON,
    "310B": f"{COMMON} L2Cache PipelineExecuteUtilization",
    "A2": f"{COMMON} L2Cache MemoryAccess",
    "950": f"{COMMON} L2Cache",
}[os.environ.get("CHIP", "A2")].split()
OF_OP = "|".join([*COMMON.split(), "L2Cache", "Default", "BasicInfo", "Roofline"])
OUTPUT = r"""[^\x00-\x1f\x7f"'\\%<>|&$;`]{1,1024}"""
LAUNCHES = {
    "output": OUTPUT,
    "kernel-name": r"(?=.{1,1022}$)[A-Za-z0-9_*]+(\|[A-Za-z0-9_*]+)*",
    "launch-count": r"[1-9]\d{0,2}|[1-4]\d{3}|5000",
}
OPTIONS = {
    "msprof": {
        "output": OUTPUT,
        "task-time": "on|off|l0|l1",
        "ai-core": "on|off",
        "aic-mode": "task-based|sample-based",
        "aic-metrics": "|".join(GROUPS),
    },
    "op": LAUNCHES | {"aic-metrics": rf"({OF_OP})(,({OF_OP}))*"},
    "simulator": LAUNCHES | {"soc-version": "Ascend(910B[1-4]|310P[13]|910_9391|950PR_9599)"},
}
FAULT = os.environ.get("FAULT")


def parse(words):
    mode = (
        "simulator" if words[:2] == ["op", "simulator"] else "op" if words[0] == "op" else "msprof"
    )
    words, options = words[list(OPTIONS).index(mode) :], {}
    while words[0].startswith("--"):
        key, _, value = words.pop(0)[2:].partition("=")
        if key not in OPTIONS[mode] or not re.fullmatch(OPTIONS[mode][key], value):
            print(f"[ERROR] Argument --{key}: invalid value:{value}")
            sys.exit(255 if mode == "msprof" else 0)
        options[key] = value
    program = list(filter(None, words)) if mode == "msprof" else " ".join(words).split()
    assert os.access(program[0], os.X_OK)
    assert not Path(program[0]).is_symlink()
    return mode, options, program


def replay(recording, output, options):
    group = options["aic-metrics"]
    if any((recording / name).is_dir() for name in GROUPS):
        recording /= group
    target = output / f"PROF_000001_20260101120000000_{os.getpid():08}ABCDEFGH"
    shutil.copytree(next(recording.glob("PROF_*"), recording), target)
    if table := next(target.glob("op_summary*.csv"), None):
        (target / "mindstudio_profiler_output").mkdir()
        table.rename(target / "mindstudio_profiler_output" / table.name)
    if FAULT == "export":
        shutil.rmtree(target / "mindstudio_profiler_output")
    print("[INFO] Start export data.\n" * 40, end="")


def replay_launches(recording, output, options):
    """The recording has a folder KERNEL/NUMBER for each launch."""
    names = options.get("kernel-name", "").split("|")
    chosen = [
        launch
        for launch in sorted(recording.glob("*/*"))
        if any(
            launch.parent.name.startswith(name) or fnmatch.fnmatchcase(launch.parent.name, name)
            for name in names
        )
    ]
    target = output / "OPPROF_20260101120000_ABCDEFGHIJKLMNOP"
    target.mkdir()
    chosen = chosen[: int(options.get("launch-count", 1))]
    for launch in chosen:
        within = launch.relative_to(recording) if len(chosen) > 1 else ""
        if re.fullmatch(r"\d{1,3}", launch.name) and launch.parent.name != FAULT:
            shutil.copytree(launch, target / within, dirs_exist_ok=True)
        else:  # replayed, but never parsed
            (target / within / "dump").mkdir(parents=True)
            (target / within / "dump/DeviceProf1.bin").write_bytes(b"\0")


def main():
    with Path(os.environ["CALLS"]).open("a") as calls:
        print(json.dumps(sys.argv[1:]), file=calls)
    mode, options, program = parse(sys.argv[1:])
    if FAULT == "driver":
        print("[ERROR] Init platform by driver failed")
        return 255 if mode == "msprof" else 0
    output = Path(options["output"])
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("r") as npu:
        if subprocess.call(program, env=os.environ | {"NPU": npu.name}):
            print("[WARN] An exception has occurred in process App")
        recording = npu.read()
    if recording:
        (replay if mode == "msprof" else replay_launches)(Path(recording), output, options)
    elif mode == "msprof":
        print("[ERROR] Failed to find profiling data")
        return 255
    return 255 if FAULT == "late" else 0


sys.exit(main())
