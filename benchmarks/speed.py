"""Times advisor beside plain loading and the vendor's advisor, each as a whole process.

It makes its inputs by repeating one step (about 9 GB in all), and exits 1 if a target is missed.
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from dataclasses import dataclass
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import profiles
import traces

SAMPLE_STEP = next(profiles.SAMPLES.glob("job/rank0*/*/kernel_details.csv"))
SAMPLE_TRACED = profiles.SAMPLES / "traced" / "train_ascend_pt"
VENDOR = "msprof-analyze==26.2.0"
MILLION = 1_000_000
FETCH_ALL = """import sqlite3, sys
for table in ("STRING_IDS", "TASK", "COMPUTE_TASK_INFO", "TASK_PMU_INFO"):
    sqlite3.connect(sys.argv[1]).execute(f"SELECT * FROM {table}").fetchall()"""


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_mib: float
    """Of the largest process."""


def measure(command, folder):
    began = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - began
        if child.returncode:
            errors.seek(0)
            sys.exit(f"{command} failed:\n{errors.read().decode(errors='replace')[-2000:]}")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit)


class Bench:
    def __init__(self, options, folder):
        self.options = options
        self.folder = folder
        self.step = profiles.Step(options.step)
        self.missed = 0

    def made(self, name, make, *args):
        """In another process: a child's peak memory is never less than its parent's was."""
        path = self.folder / name
        if not path.exists():
            with tempfile.TemporaryDirectory(dir=self.folder) as draft:
                if not os.fork():
                    make(Path(draft, name), *args)
                    os._exit(0)
                if os.wait()[1]:
                    sys.exit(f"{name} could not be made")
                Path(draft, name).rename(path)
        return path

    def million(self):
        return self.made("million_ascend_pt", profiles.torch_npu_folder, self.step, MILLION)

    def traced(self, megabytes):
        name = f"trace{megabytes}_ascend_pt"
        return self.made(name, traces.traced_folder, self.options.traced, megabytes)

    def vendor(self, analysis, folder):
        """One run of the vendor's advisor, which takes minutes."""
        if not self.options.vendor:
            home = self.folder / "vendor"
            subprocess.run([sys.executable, "-m", "venv", home], check=True)
            subprocess.run([home / "bin" / "pip", "install", "--quiet", VENDOR], check=True)
            self.options.vendor = home / "bin" / "msprof-analyze"
        output = self.folder / "vendor-output"
        shutil.rmtree(output, ignore_errors=True)
        command = [self.options.vendor, "advisor", analysis, "-d", folder, "-o", output, "--force"]
        (cost,) = self.race({f"msprof-analyze {analysis}": command}, runs=1)
        if not any(output.glob("*.html")):  # it exits 0 whatever happens
            sys.exit("msprof-analyze wrote no report")
        return cost

    def race(self, commands, runs=None):
        """The median run of each. They take turns, so that all meet the same noise."""
        rounds = [
            [measure(command, self.folder) for command in commands.values()]
            for _ in range(runs or self.options.runs)
        ]
        costs = [
            sorted(own, key=lambda cost: cost.wall_s)[(len(own) - 1) // 2]
            for own in zip(*rounds, strict=True)
        ]
        for name, cost in zip(commands, costs, strict=True):
            figures = f"{cost.wall_s:8.2f} s wall {cost.cpu_s:8.2f} s CPU {cost.peak_mib:7.0f} MiB"
            print(f"  {name:<34}{figures}", flush=True)
        return costs

    def target(self, name, value, at_most=float("inf"), at_least=0):
        holds = at_least <= value <= at_most
        self.missed += not holds
        limit = f"at least {at_least}" if at_least else f"at most {at_most}"
        print(f"  {'met   ' if holds else 'MISSED'} {name}: {value:.2f} ({limit})", flush=True)


def advisor(*args):
    return [Path(sys.executable).with_name("advisor"), *args]


def check(path, *options):
    return advisor("check", path, "-o", "report.html", *options)


def python(code, *args):
    return [sys.executable, "-c", code, *args]


def read_csv(folder):
    code = "import pandas, sys; pandas.read_csv(sys.argv[1])"
    return python(code, next(folder.glob("*/kernel_details.csv")))


def csv_case(bench):
    """1,000,000 tasks, CSV"""
    folder = bench.million()
    ours, plain = bench.race({"advisor": check(folder), "read_csv": read_csv(folder)})
    bench.target("advisor / read_csv", ours.wall_s / plain.wall_s, at_most=1.5)
    bench.target("peak MiB", ours.peak_mib, at_most=400)
    if not bench.options.no_vendor:
        theirs = bench.vendor("computation", folder)
        bench.target("msprof-analyze / advisor", theirs.wall_s / ours.wall_s, at_least=30)


def trace_case(bench):
    """A capture with a trace of 300 MB, and one of 3 GB"""
    small, large = bench.traced(300), bench.traced(3000)
    code = "import json, sys; json.load(open(sys.argv[1], 'rb'))"
    load = python(code, small / traces.OUTPUT / "trace_view.json")
    ours, plain, ten = bench.race({"300 MB": check(small), "json.load": load, "3 GB": check(large)})
    bench.target("300 MB / json.load", ours.wall_s / plain.wall_s, at_most=0.75)
    bench.target("300 MB, peak MiB", ours.peak_mib, at_most=512)
    bench.target("3 GB / 300 MB", ten.wall_s / ours.wall_s, at_most=11)
    bench.target("3 GB, peak MiB", ten.peak_mib, at_most=1536)
    if not bench.options.no_vendor:
        bench.vendor("schedule", small)


def slices_case(bench):
    """10,000,000 tasks, in slices"""
    folder = bench.made("PROF_slices", profiles.sliced_folder, bench.step, 10 * MILLION)
    ten, one = bench.race({"10,000,000": check(folder), "1,000,000": check(bench.million())})
    bench.target("ten million / one million", ten.wall_s / one.wall_s, at_most=11)
    bench.target("peak MiB", ten.peak_mib, at_most=1536)


def shapes_case(bench):
    """1,000,000 tasks with 100,000 distinct shapes"""
    folder = bench.made(
        "shapes_ascend_pt", profiles.torch_npu_folder, bench.step, MILLION, 0, 100_000
    )
    ours, plain = bench.race({"advisor": check(folder), "read_csv": read_csv(folder)})
    bench.target("advisor / read_csv", ours.wall_s / plain.wall_s, at_most=4)


def sqlite_case(bench):
    """1,000,000 tasks, SQLite with counters"""
    file = bench.made("msprof_20260101120000.db", profiles.database, bench.step, MILLION)
    ours, plain = bench.race({"advisor": check(file), "fetchall": python(FETCH_ALL, file)})
    bench.target("advisor / fetchall", ours.wall_s / plain.wall_s, at_most=0.5)
    bench.target("peak MiB", ours.peak_mib, at_most=512)


def operators_case(bench):
    """20,000 operators with findings"""
    folders = {
        f"{size:,}": bench.made(f"operators{size}_ascend_pt", profiles.operators_folder, size)
        for size in (20_000, 2_000)
    }
    many, few = bench.race({name: check(folder) for name, folder in folders.items()})
    bench.target("20,000 / 2,000", many.wall_s / few.wall_s, at_most=4)
    bench.target("peak MiB", many.peak_mib, at_most=600)


def suite_case(bench):
    """Suites, each against its baseline"""
    commands = {}
    for size in (1, 30, 300):
        before, after = (
            bench.made(f"suite{size}-{commit}", profiles.suite_folder, commit, size)
            for commit in ("main", "slower")
        )
        baseline = bench.folder / f"suite{size}.json"
        measure(advisor("baseline", before, "--suite", "-o", baseline), bench.folder)
        commands[f"suite of {size}"] = check(after, "--suite", "--baseline", baseline)
    one, thirty, three_hundred = bench.race(commands)
    bench.target("30 cases / one", thirty.wall_s / one.wall_s, at_most=2.5)
    bench.target("300 cases / 30", three_hundred.wall_s / thirty.wall_s, at_most=8)


def startup_case(bench):
    """Start-up"""
    folder = bench.made("one_ascend_pt", profiles.torch_npu_folder, bench.step, 1)
    commands = {
        "one kernel, from a table": check(folder),
        "one kernel, from msprof op": check(bench.made("OPPROF_one", profiles.msprof_op_folder)),
        "advisor --help": advisor("--help"),
        "import pandas": python("import pandas"),
    }
    table, msprof_op, help_, plain = bench.race(commands, runs=3 * bench.options.runs)
    bench.target("table / import pandas", table.wall_s / plain.wall_s, at_most=1.6)
    bench.target("msprof op / import pandas", msprof_op.wall_s / plain.wall_s, at_most=1.6)
    bench.target("--help / import pandas", help_.wall_s / plain.wall_s, at_most=0.5)


def ranks_case(bench):
    """256 ranks of 10,000 tasks"""
    folder = bench.made("job", profiles.job_folder, bench.step, 256, 10_000)
    one, two = bench.race({f"--jobs {jobs}": check(folder, "--jobs", jobs) for jobs in "12"})
    bench.target("--jobs 1 / --jobs 2", one.wall_s / two.wall_s, at_least=1.5)
    bench.target("peak MiB", max(one.peak_mib, two.peak_mib), at_most=1024)


CASES = {
    case.__name__.removesuffix("_case"): case
    for case in (
        *(csv_case, slices_case, shapes_case, sqlite_case, trace_case),
        *(operators_case, suite_case, startup_case, ranks_case),
    )
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--step", type=Path, default=SAMPLE_STEP, help="a kernel_details.csv")
    parser.add_argument("--traced", type=Path, default=SAMPLE_TRACED, help="a *_ascend_pt folder")
    parser.add_argument("--runs", type=int, default=5, help="the median of this many is shown")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the inputs for next time")
    parser.add_argument("--vendor", type=Path, help=f"an installed {VENDOR}; else pip fetches it")
    parser.add_argument("--no-vendor", action="store_true", help="leave out msprof-analyze")
    options = parser.parse_args()
    # pip does this when it installs, but not for a checkout, where Python may be told not to.
    compileall.compile_dir(Path(find_spec("advisor").origin).parent, quiet=1)
    libraries = ", ".join(f"{name} {version(name)}" for name in ("pandas", "pyarrow"))
    print(f"Python {sys.version.split()[0]}, {libraries}, {os.cpu_count()} cores", flush=True)
    with tempfile.TemporaryDirectory(prefix="advisor-bench-") as temporary:
        # Inputs that were made of other captures must not be timed in place of these.
        sources = zlib.crc32(bytes(options.step.resolve()) + bytes(options.traced.resolve()))
        bench = Bench(options, (options.keep or Path(temporary)).resolve() / f"{sources:08x}")
        bench.folder.mkdir(parents=True, exist_ok=True)
        for name in options.only:
            print(f"\n{CASES[name].__doc__}", flush=True)
            CASES[name](bench)
    sys.exit(1 if bench.missed else 0)


if __name__ == "__main__":
    main()
