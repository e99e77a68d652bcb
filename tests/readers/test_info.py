"""`advisor info`, and the answers that get_msprof_info.py gives."""

import json
import shutil

import pytest

from tests.readers.databases import execute
from tests.readers.saved import ROWS, snapshot
from tests.support import CORPUS, corpus_path, needs_corpus, run, write_prof, write_table

CPU = {"Id": 0, "Name": "HiSilicon", "Type": "V110", "Frequency": "100.0", "Logical_CPU_Count": "4"}
HOST = {"version": "1.0", "drvVersion": 467732, "OS": "Linux", "hostname": "secret", "CPU": [CPU]}
CHIP = {"ai_cpu_core_num": 6, "ctrl_cpu_core_num": 1, "ctrl_cpu_id": "A55", "ts_cpu_core_num": 0}
SAMPLE = {
    "ai_core_profiling": "on",
    "ai_core_profiling_mode": "task-based",
    "ai_core_metrics": "PipeUtilizationExct",
}


def write_capture(folder, device=0, rank=-1):
    own = write_prof(folder, ROWS, device=device, rank=rank) / f"device_{device}"
    info = json.loads((own / f"info.json.{device}").read_text()) | HOST
    info["DeviceInfo"][0] |= CHIP
    (folder / "host").mkdir(exist_ok=True)
    files = {
        own / f"info.json.{device}": info,
        own / f"start_info.{device}": {"collectionTimeBegin": "1704110400000000"},
        own / f"end_info.{device}": {"collectionTimeEnd": "1704110409000000"},
        own / "sample.json": SAMPLE,
        folder / "host" / "info.json": HOST | {"devices": "64"},
    }
    for path, content in files.items():
        path.write_text(json.dumps(content).ljust(1024))
    return folder


@pytest.fixture
def prof(tmp_path):
    return write_capture(tmp_path / "PROF_1")


@pytest.fixture
def cluster(tmp_path):
    write_capture(tmp_path / "PROF_a", device=5, rank=1)
    write_capture(tmp_path / "PROF_b", device=4, rank=0)
    return tmp_path


def node(rank, device, folder, models=(("N/A", "N/A"),)):
    place = {"Rank Id": rank, "Device Id": device, "Prof Dir": folder}
    listed = [{"Model Id": model, "Iterations": last} for model, last in models]
    return place | {"Device Dir": f"device_{device}", "Models": listed}


@needs_corpus
@pytest.mark.parametrize("folder", ["device_0", "host"])
@pytest.mark.parametrize("case", ["msprof-310b-addcmul-raw", "msprof-910b-matmul-raw-db"])
def test_the_vendor_s_own_answers_to_the_letter(case, folder):
    done = run("info", corpus_path(f"ascend/{case}/PROF_*/{folder}"), "--format", "json")
    assert done.stdout.strip() == (CORPUS / "info" / f"{case}.{folder}.json").read_text().strip()


@pytest.mark.parametrize("way", [["--format", "json"], ["-dir"], ["--collection-dir"]])
def test_a_device_folder_as_the_vendor_gives_it(prof, way):
    data = {
        "collection_info": {
            "Collection end time": "1704110409000000",
            "Collection start time": "1704110400000000",
            "Result Size": "0.003906 MB",  # four files of 1 KiB
        },
        "device_info": {
            "AI Core Number": 20,
            "AI CPU Number": 6,
            "Control CPU Number": 1,
            "Control CPU Type": "A55",
            "Device Id": 0,
            "TS CPU Number": 0,
        },
        "host_info": {
            "cpu_info": [{"CPU ID": "CPU0"} | {k: v for k, v in CPU.items() if k != "Id"}],
            "cpu_num": 4,
            "Host Computer Name": "secret",
            "Host Operating System": "Linux",
        },
        "model_info": {
            "iterations": [{"Device Id": 0, "Iteration Number": "N/A", "Model Id": "N/A"}]
        },
        "version_info": {
            "analysis_version": "1.0",
            "collection_version": "1.0",
            "drv_version": 467732,
        },
    }
    done = run("info", *way, prof / "device_0")
    assert done.stdout == json.dumps({"status": 0, "info": "", "data": data}) + "\n"


def test_the_last_iteration_of_each_model_that_computes(prof):
    for folder in ("device_0", "host"):
        (prof / folder / "sqlite").mkdir()
    execute(
        prof / "device_0" / "sqlite" / "step_trace.db",
        "CREATE TABLE step_trace_data (model_id, index_id, iter_id);"
        "INSERT INTO step_trace_data VALUES (1, 1, 1), (2, 1, 2), (2, 10, 3), (2, 9, 4)",
    )
    tasks = "CREATE TABLE TaskInfo (model_id); INSERT INTO TaskInfo VALUES (2)"
    execute(prof / "host" / "sqlite" / "ge_info.db", tasks)
    iterations = run("info", "-dir", prof / "device_0").json["data"]["model_info"]["iterations"]
    assert iterations == [{"Device Id": 0, "Iteration Number": 10, "Model Id": 2}]


def test_a_capture_covers_every_device_and_its_text_names_no_host(prof):
    write_capture(prof, device=1)
    (prof / "device_1" / "end_info.1").unlink()  # as a killed run leaves it
    data = run("info", prof, "--format", "json").json["data"]
    assert list(data) == ["device_0", "device_1", "host"]
    assert data["host"]["device_info"] == {}
    text = " ".join(run("info", prof).stdout.split())
    for part in ("Chip 910B3", "Vector cores 40", "1800 MHz", "PipeUtilization (task-based)"):
        assert text.count(part) == 2
    assert "secret" not in text
    assert "芯片" in run("info", prof, "--lang", "zh").stdout


def test_a_cluster_is_listed_and_nothing_is_written(cluster):
    before = snapshot(cluster)
    rows = [line.split()[:2] for line in run("info", cluster).stdout.splitlines()]
    assert rows == [["Rank", "Device"], ["0", "4"], ["1", "5"]]
    nodes = run("info", cluster, "--format", "json").json["data"]
    assert nodes == [node(0, 4, "PROF_b"), node(1, 5, "PROF_a")]
    assert snapshot(cluster) == before


@pytest.mark.parametrize("way", ["--write", "-dir"])
def test_only_the_cluster_file_is_written(cluster, way):
    before, target = snapshot(cluster), cluster / "query" / "cluster_info.json"
    done = run("info", way, cluster)
    nodes = json.dumps([node(0, 4, "PROF_b"), node(1, 5, "PROF_a")])
    assert snapshot(cluster) == before | {target: nodes.encode()}
    assert str(target) in (done.json["data"] if way == "-dir" else done.stderr)


def test_an_imported_cluster_is_read_from_its_databases(cluster):
    (cluster / "sqlite").mkdir()
    execute(
        cluster / "sqlite" / "cluster_rank.db",
        "CREATE TABLE ClusterRank (rank_id, device_id, dir_name);"
        "INSERT INTO ClusterRank VALUES (0, 4, 'PROF_b/device_4'), (-1, 5, 'PROF_a/device_5')",
    )
    execute(
        cluster / "sqlite" / "cluster_step_trace.db",
        "CREATE TABLE ClusterStepTrace_0 (model_id, iteration_id);"
        "INSERT INTO ClusterStepTrace_0 VALUES (3, 1), (3, 2), (4294967295, 7)",
    )
    nodes = run("info", cluster, "--format", "json").json["data"]
    assert nodes == [node(0, 4, "PROF_b", [(3, 2), ("N/A", 7)]), node(5, 5, "PROF_a")]


def test_the_cluster_file_is_written_nowhere_else(cluster, tmp_path_factory):
    assert "is not a cluster's parent" in run("info", cluster / "PROF_a", "--write").stderr
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (cluster / "query").symlink_to(elsewhere)
    assert run("info", cluster, "--write").code == 2
    assert not list(elsewhere.iterdir())


def test_a_bare_table_tells_what_its_kernels_reveal(tmp_path):
    done = run("info", write_table(tmp_path / "a.csv", ROWS), "--format", "json")
    (profile,) = done.json["data"]
    assert (profile["tasks"], profile["facts"]["chip_family"]) == (9, "A2")


@pytest.mark.parametrize(
    ("content", "says"),
    [("{", "not valid JSON"), ("[]", "not a JSON object"), ('{"CPU": 3}', "`CPU` is not a list")],
)
def test_a_failure_through_dir_has_status_1(prof, content, says):
    (prof / "device_0" / "info.json.0").write_text(content)
    done = run("info", "-dir", prof / "device_0")
    assert (done.code, done.json["status"], done.json["data"]) == (2, 1, "")
    assert says in done.json["info"]
    assert run("info", prof / "device_0").stdout == ""


def test_a_rank_without_kernels_is_named(tmp_path):
    write_table(tmp_path / "rank_0" / "ASCEND_PROFILER_OUTPUT" / "kernel_details.csv", ROWS)
    shutil.copytree(
        tmp_path / "rank_0", tmp_path / "rank_1", ignore=shutil.ignore_patterns("*.csv")
    )
    assert "rank_1: Not checked. It has no kernel_details.csv" in run("info", tmp_path).stderr
