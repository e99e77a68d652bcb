"""Writes small suites, in which each case launches one kernel."""

from tests.support import FIRST_START_NS, check, run, task, write_prof

MINUTE_NS = 60 * 10**9
CALM = {"vec": 0.9, "mte2": 0.4}
SCALAR_LOOP = {"scalar": 0.98, "vec": 0.01}
TIMES = {"add/b1": 50, "add/b32": 5000, "mul/b1": 60}


def launches(op, us, ratios=CALM):
    return [task(op, us, aiv=ratios)] * 20


def capture(folder, rows, minute=0, **more):
    start_ns = FIRST_START_NS + minute * MINUTE_NS
    return write_prof(folder / f"PROF_{minute + 1}", rows, start_ns=start_ns, **more)


def write_suite(folder, times=TIMES, minute=0, loops=()):
    """A case's operator is its first folder, and no shapes are recorded. `loops` are faulty."""
    for name, us in times.items():
        ratios = SCALAR_LOOP if name in loops else CALM
        capture(folder / name, launches(name.split("/")[0].title(), us, ratios), minute)
    return folder


def crashed(folder):
    """Empties the table of a capture in the folder."""
    next(folder.rglob("op_summary*")).write_text("")


def saved(folder, *options):
    file = folder.with_suffix(".json")
    done = run("baseline", folder, "-o", file, *options)
    assert done.code == 0, done.stderr
    return file


def gate(*args):
    return check(*args, "--fail-on", "high")


def verdicts(report):
    return {case["name"]: case["verdict"] for case in report["cases"]}


def codes(report):
    return [note["code"] for note in report["notes"]]
