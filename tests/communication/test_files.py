"""The files beside the launches, as people save and damage them."""

import json
import random
import re

import pytest

import advisor
from advisor.readers.formats.communication import records, text
from advisor.readers.tabular import named
from tests.communication.folders import ADDRESS, Op, column, compute, write_rank, write_tables
from tests.communication.test_memory import owners, peak, with_memory
from tests.readers.databases import write_database
from tests.support import check, run

STEP = [compute(1000), Op(9000, transit_us=250.5, packets=[("HCCS", 2_048_000, 14, 1800)])]
LINKS = [("0-1", "HCCS", 18e6, 1000)]
FILES = (
    "communication.json",
    "communication_matrix.json",
    "step_trace_time.csv",
    "memory_record.csv",
    "operator_memory.csv",
    "analysis.db",
)


def output(root, forms=("text",)):
    with_memory(root)
    for form in forms:
        folder = write_rank(root, 0, STEP, links=LINKS, form=form)
    return folder / "ASCEND_PROFILER_OUTPUT"


def damaged(root):
    return [dict(n.args) for n in advisor.load(root).notes if n.code == "companion-damaged"]


SAVED = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "german": lambda text: text.replace(",", ";").replace(".", ",").encode(),
    "title": lambda text: f"内存\n\n{text}\n".encode("gbk"),
    "lower": lambda text: (text.partition("\n")[0].lower() + text[text.index("\n") :]).encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_saved_tables_give_the_same(tmp_path, save):
    folder = with_memory(tmp_path)
    for file in folder.glob("*/*memory*.csv"):
        file.write_bytes(save(file.read_text()))
    assert (peak(folder), owners(folder)["aten::mm"]) == ((1800, 4100), 700)


def test_reformatted_json_gives_the_same(tmp_path):
    file = output(tmp_path) / "communication.json"
    file.write_text(json.dumps(json.loads(file.read_text()), indent=2), encoding="utf-16")
    assert column(tmp_path, "exposed_transfer_us") == [250.5]


@pytest.mark.parametrize("name", FILES[:5])
@pytest.mark.parametrize(
    "content", [b"", b"version https://git-lfs.github.com/spec/v1\n", b"[1]", None]
)
def test_a_damaged_file_is_named_and_costs_only_itself(tmp_path, name, content):
    file = output(tmp_path) / name
    file.write_bytes(file.read_bytes()[:-16] if content is None else content)
    workload = advisor.load(tmp_path)
    notes = [note for note in workload.notes if note.code == "companion-damaged"]
    assert [(note.args["file"], note.hides) for note in notes] == [(name, None)]
    kept = {
        "communication.json": "exposed_wait_us" in workload.table("device"),
        "communication_matrix.json": "link" in workload.tables,
        "memory_record.csv": "memory" in workload.tables,
    }
    assert [file for file, there in kept.items() if not there] == [name] * (name in kept)


def test_the_database_stands_in_for_damaged_text(tmp_path):
    (output(tmp_path, ("text", "database")) / "communication.json").write_text("{")
    assert column(tmp_path, "exposed_transfer_us") == [250.5]


def test_a_damaged_database_is_named_once(tmp_path):
    (
        write_rank(tmp_path, 0, STEP, form="database") / "ASCEND_PROFILER_OUTPUT/analysis.db"
    ).write_text("x")
    assert [note["file"] for note in damaged(tmp_path)] == ["analysis.db"]


@pytest.mark.parametrize("time", [-1, 1e300, "soon", None, b"\xff"])
def test_an_impossible_time_is_damage(tmp_path, time):
    folder = write_rank(tmp_path, 0, STEP, form="database")
    row = ("step1", "hcom_allReduce__586_1_1", "586", 1, time, 0, 0)
    write_tables(folder / "ASCEND_PROFILER_OUTPUT/analysis.db", {"CommAnalyzerTime (step)": [row]})
    assert "impossible" in str(damaged(tmp_path)[0]["cause"])


@pytest.mark.parametrize(
    ("module", "limit", "form", "says"),
    [
        (text, "MAX_JSON_BYTES", "text", "is larger than"),
        (named, "MAX_BYTES", "text", "is larger than"),
        (records, "MAX_ROWS", "database", "has more than"),
    ],
)
def test_past_a_limit_the_file_is_left_out(tmp_path, monkeypatch, module, limit, form, says):
    monkeypatch.setattr(module, limit, 0)
    assert says in str(damaged(write_rank(tmp_path, 0, STEP, form=form))[0]["cause"])


@pytest.mark.parametrize("name", FILES)
def test_no_damage_crashes_or_changes_the_kernels(tmp_path, name):
    folder = output(tmp_path)
    if name == "analysis.db":
        folder = write_rank(tmp_path / "db", 0, STEP, links=LINKS, form="database") / folder.name
    whole, chance = (folder / name).read_bytes(), random.Random(17)
    filled = [at for at, byte in enumerate(whole) if byte]
    for _ in range(15):
        data = bytearray(whole)
        for at in chance.sample(filled, chance.randint(1, 3)):
            data[at] = chance.choice(b'09-e.,"\n\0\xff')
        (folder / name).write_bytes(data)
        assert advisor.load(folder.parent).kernels["total_us"].sum() == 1000


@pytest.mark.parametrize(
    ("metadata", "stage"),
    [
        ({"distributed_args": {"world_size": 8, "rank": 5, "pipeline_model_parallel_size": 4}}, 2),
        (
            {"distributed_args": {"world_size": 8, "rank": 5, "pipeline_model_parallel_size": 1}},
            None,
        ),
        (
            {
                "parallel_group_info": {
                    "a": {"group_name": "pp", "group_rank": 7, "global_ranks": [0, 1]}
                }
            },
            None,
        ),
        (
            {
                "parallel_group_info": {"a": {"group_name": [], "global_ranks": 3}},
                "distributed_args": 1,
            },
            None,
        ),
    ],
)
def test_the_stage_from_metadata(tmp_path, metadata, stage):
    folder = write_rank(tmp_path, 5, STEP)
    (folder / "profiler_metadata.json").write_text(json.dumps(metadata))
    assert advisor.load(folder).profiles[0].facts.pipeline_stage == stage


@pytest.mark.parametrize("form", ["text", "markdown", "html", "sarif", "junit"])
def test_every_report_can_be_written_in_chinese(tmp_path, form):
    output(tmp_path)
    write_rank(tmp_path, 1, STEP, kernels=False)
    done = run("check", tmp_path, "--format", form, "--lang", "zh", "--fail-on", "medium")
    assert (done.code, "等待其他 Rank" in done.stdout or "\\u7b49" in done.stdout) == (1, True)


def test_a_baseline_of_it_all_knows_every_finding(tmp_path):
    root, file = output(tmp_path / "job").parent, tmp_path / "baseline.json"
    assert run("baseline", root, "-o", file).code == 0
    assert check(root, "--baseline", file, "--fail-on", "low")["exit"] == 0
    assert peak(file) == (1800, 4100)


def test_the_stage_from_a_database(tmp_path):
    file = write_database(tmp_path / "ascend_pytorch_profiler_3.db", compute(1000))
    groups = {ADDRESS: {"group_name": "pp", "group_rank": 1, "global_ranks": [1, 3]}}
    rows = [("parallel_group_info", json.dumps(groups)), ("distributed_args", "{")]
    write_tables(file, {"META_DATA (name, value)": rows})
    assert advisor.load(file).profiles[0].facts.pipeline_stage == 1


def test_step_times_without_a_schedule_have_no_step(tmp_path):
    write_rank(tmp_path, 0, STEP)
    file = write_rank(tmp_path, 1, STEP, kernels=False) / "ASCEND_PROFILER_OUTPUT" / FILES[2]
    file.write_text(file.read_text().replace("\n1,", "\n,"))
    assert column(tmp_path, "duration_us") == [10000, 10000]
    assert column(tmp_path, "steps") == [1, None]


@pytest.mark.parametrize(("delimiter", "elapsed_us"), [(";", [10000, 6.75]), ("\t", [10000])])
def test_a_comma_before_three_digits_is_never_guessed(tmp_path, delimiter, elapsed_us):
    write_rank(tmp_path, 0, STEP)
    file = write_rank(tmp_path, 1, STEP, kernels=False) / "ASCEND_PROFILER_OUTPUT" / FILES[2]
    header = file.read_text().partition("\n")[0].replace(",", ";")
    file.write_text(
        f"{header}\n1;1,250;2,250;0;2,250;3,250;6,750\n;;;;;;\n".replace(";", delimiter)
    )
    assert column(tmp_path, "duration_us") == elapsed_us


def test_rounded_time_stamps_name_no_owner(tmp_path):
    file = with_memory(tmp_path) / "ASCEND_PROFILER_OUTPUT/operator_memory.csv"
    file.write_text(re.sub(r"\d{16}\.000\t", "1.78E+15", file.read_text()))
    assert "rounded" in str(damaged(tmp_path)[0]["cause"])
