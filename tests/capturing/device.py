"""A machine with a stand-in msprof, and a benchmark that plays recordings on it."""

import json
import os
import sys
from pathlib import Path

from tests.support import ROOT, run, write_prof

PYTHON = os.path.realpath(sys.executable)
BENCH = """import os, sys
recording, *code = sys.argv[1:]
if recording != "nothing":
    open(os.environ["NPU"], "w").write(os.path.abspath(recording))
exec(code[0] if code else "")
"""
CRASH = "print('loading'); raise SystemExit(3)"


def install(root):
    """Writes bin/msprof and bench.py, and gives the variables that they need."""
    source = (ROOT / "tests/capturing/stand_in_msprof.py").read_text("utf-8")
    (root / "bin").mkdir(exist_ok=True)
    (root / "bin/msprof").write_text(f"#!{PYTHON} -S\n{source}")
    (root / "bin/msprof").chmod(0o755)
    (root / "bench.py").write_text(BENCH)
    return {"CALLS": str(root / "calls"), "PATH": f"{root}/bin{os.pathsep}{os.defpath}"}


def bench(recording, *code):
    return [PYTHON, "-S", "bench.py", str(recording), *code]


def record(name, **groups):
    """A recording of these launches under each metric group, on a 910B3."""
    for group, rows in groups.items():
        write_prof(Path(name, group), rows)
    return name


def judge(*options, command=()):
    """`advisor run --fail-on high`, with the JSON report on stdout."""
    return run("run", "--fail-on=high", "--format=json", *options, *(command and ["--", *command]))


def calls():
    path = Path(os.environ["CALLS"])
    return list(map(json.loads, path.read_text().splitlines())) if path.exists() else []


def groups_asked():
    words = (word for call in calls() for word in call)
    return [word.partition("=")[2] for word in words if word.startswith("--aic-metrics=")]


def kept():
    """The folder of the last run."""
    return max(Path("advisor-runs").iterdir())


def configure(cases):
    entries = (f"[[cases]]\nname = '{n}'\ncommand = {json.dumps(c)}\n" for n, c in cases.items())
    Path("advisor.toml").write_text("".join(entries))
