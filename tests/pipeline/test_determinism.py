"""The same input gives the same bytes."""

import os
import random
import subprocess
import sys

import advisor
from tests.baseline.launches import SCALAR, kernel
from tests.support import SAMPLES, write_prof

REPORT = """
import sys, advisor
result = advisor.compare(sys.argv[1], sys.argv[2], fail_on="low")
print(*(advisor.render(result, format_) for format_ in ("json", "html")))
"""


def test_whatever_the_hash_seed():
    command = [sys.executable, "-c", REPORT, SAMPLES / "healthy", SAMPLES / "flawed"]
    environments = [os.environ | {"PYTHONHASHSEED": seed, "PYTHONUTF8": "1"} for seed in "12"]
    first, second = (subprocess.check_output(command, env=env) for env in environments)
    assert b"regression" in first
    assert first == second


def test_whatever_the_order_of_paths_and_rows(tmp_path):
    """Every operator and rank costs the same, so only the tie-breaks decide."""
    rows = [row for op in "ABC" for size in "12" for row in kernel(op, 50, 2, inputs=size)]
    rows += [row for op in "XYZ" for row in kernel(op, 200, aiv=SCALAR)]
    paths = [write_prof(tmp_path / f"PROF_{rank}", rows, rank=rank) for rank in range(3)]

    def judged(order):
        result = advisor.check(order)
        listed = [(f.fingerprint, f.message, f.saving_us, f.profiles) for f in result.findings]
        return result.profiles, result.operators, result.notes, listed

    expected = judged(paths)
    for table in tmp_path.glob("*/*/op_summary_*.csv"):
        header, *lines = table.read_text().splitlines(keepends=True)
        random.Random(1).shuffle(lines)
        table.write_text("".join([header, *lines]))
    assert judged(paths[::-1]) == expected
