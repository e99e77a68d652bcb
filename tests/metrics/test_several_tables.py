"""A capture that yields more than one kind of table keeps them all."""

import pandas as pd

from advisor.model.capture import Capture, Chunk
from advisor.model.settings import Settings
from advisor.summarise.capture import summarise
from tests.readers.host.logs import BURN, HPC_PERF, judge, text_of


def test_a_further_table_does_not_replace_the_kernels():
    launch = {
        "name": pd.Categorical(["Add"]),
        "duration_us": [9.0],
        "start_ns": [1],
        "source_line": [2],
    }
    chunks = [
        Chunk("task", pd.DataFrame(launch), "tasks.csv"),
        Chunk("gpu", pd.DataFrame({"gpu_gflops": [5.0]}), "burn.log"),
    ]
    (summary,) = summarise(Capture("run", "table", ()), chunks, Settings())
    assert summary.tasks == 1
    assert summary.tables["kernel"]["total_us"].tolist() == [9]
    assert summary.tables["gpu"]["gpu_gflops"].tolist() == [5]


def test_a_file_with_two_tools_keeps_the_hardware_of_both(tmp_path):
    both = tmp_path / "both.log"
    both.write_text(text_of(BURN) + text_of(HPC_PERF))
    gpu, cpu, together = (
        judge(path).workload.profiles[0].facts.hardware for path in (BURN, HPC_PERF, both)
    )
    assert together == f"{gpu}, {cpu}"
