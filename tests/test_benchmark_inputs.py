"""The inputs of benchmarks/speed.py give advisor the work that the benchmark says it times."""

import advisor
from benchmarks import profiles, traces
from tests.support import SAMPLES


def test_every_operator_has_a_finding(tmp_path):
    profiles.operators_folder(tmp_path / "run_ascend_pt", 300)
    found = advisor.check(tmp_path / "run_ascend_pt").findings
    assert len({one.subject for one in found if one.rule == "scalar-loop"}) == 300


def test_every_launch_of_a_repeated_trace_has_a_caller(tmp_path):
    """A trace that cannot be read is left out with a note, which would be very fast."""
    folder = tmp_path / "run_ascend_pt"
    traces.traced_folder(folder, SAMPLES / "traced" / "train_ascend_pt", 0.2)
    launches = len((folder / traces.OUTPUT / "kernel_details.csv").read_text().splitlines()) - 1
    callers = advisor.load(folder).tables["caller"]
    assert launches > 200
    assert callers["calls"][callers["of_scope"] == "kernel"].sum() == launches


def test_the_database_has_every_task_with_counters(tmp_path):
    step = profiles.Step(next(SAMPLES.glob("job/rank0*/*/kernel_details.csv")))
    profiles.database(tmp_path / "msprof_20260101120000.db", step, 500)
    read = advisor.load(tmp_path)
    assert read.tables["device"]["tasks"].tolist() == [500]
    assert read.kernels["mac_ratio"].max() > 0
