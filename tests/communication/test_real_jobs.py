"""Published jobs, against figures that a separate script worked out from the same files."""

import csv
import shutil

import pytest

import advisor
from advisor.readers.formats.communication import text
from tests.communication.folders import Op, column, compute, named, on_devices, write_rank
from tests.support import CORPUS, needs_corpus, run

pytestmark = needs_corpus

TRACES = CORPUS / "traces"
LLM = TRACES / "comm-llm-pp2-dp2-4rank"
ALEXNET = TRACES / "trace-alexnet-text-level1-2rank"
MIB = 1 << 20


@pytest.fixture(scope="module")
def llm():
    return advisor.load(LLM)


def test_alexnets_first_all_reduce_waits_on_seven_even_links():
    workload = advisor.load(ALEXNET)
    rows = workload.table("collective").query("longest_launch == 'hcom_allReduce__586_0_1'")
    assert (rows["total_us"] / 1000).round(2).tolist() == [79.09, 73.48]
    assert (rows["transfer_us"] / 1000).round(2).tolist() == [0.24, 0.25]
    rates = workload.table("link").query("profile == 0")["link_gb_per_s"].round(2)
    assert (len(rates), rates.min(), rates.max()) == (7, 15.38, 16.0)
    assert list(
        on_devices(
            ALEXNET,
            select=[
                "late-rank",
                "slow-link",
                "waiting-for-peers",
                "exposed-communication",
                "unaligned-collectives",
            ],
        )
    ) == ["waiting-for-peers"]


def test_the_llms_stages_are_uneven(llm):
    devices = llm.table("device")
    assert (llm.world_size, devices["pipeline_stage"].tolist()) == (4, [0, 0, 1, 1])
    assert (devices["computing_us"] / 1000).round(1).tolist() == [231.3, 230.9, 400.4, 401.1]
    found = on_devices(LLM)
    assert named(found["pipeline-imbalance"]) == ["rank 2", "rank 3"]
    assert list(found)[:2] == ["pipeline-imbalance", "waiting-for-peers"]
    assert found["waiting-for-peers"].saving.formula == "waited_us - held_up_us"
    assert not found.keys() & {"slow-rank", "late-rank", "slow-link", "small-collectives"}


def test_the_llms_parts_agree_with_its_step_times(llm):
    for rank, row in llm.table("device").iterrows():
        with next(LLM.glob(f"rank_{rank}*/*/step_trace_time.csv")).open() as file:
            (stated,) = csv.DictReader(file)
        exposed = row["exposed_transfer_us"] + row["exposed_wait_us"]
        assert exposed == pytest.approx(float(stated["Communication(Not Overlapped)"]), abs=1)
        assert row["duration_us"] == pytest.approx(float(stated["Stage"]), abs=1)


def test_the_llms_sends_and_collectives(llm):
    rows = llm.table("collective")
    sends = rows["collective_kind"] == "batchSendRecv"
    sums = rows[sends].groupby("profile")[["calls", "total_us", "sent_bytes"]].sum()
    assert sums.loc[0].tolist() == pytest.approx([3, 313_878, 16.78e6], rel=2e-4)
    assert sums.loc[2, "total_us"] == pytest.approx(72_664, abs=1)
    moved = rows[~sends].groupby("profile")["sent_bytes"].sum() / 1e6
    assert moved.round(2).tolist() == [1749.78] * 4


def test_the_llms_database_gives_what_its_text_gives(llm, tmp_path):
    left_out = shutil.ignore_patterns("communication*.json", "step_trace_time.csv", "*memory*")
    from_database = advisor.load(shutil.copytree(LLM, tmp_path / "job", ignore=left_out))
    for scope, names in {
        "device": ["duration_us", "exposed_wait_us", "late_us", "small_collective_us"],
        "collective": ["total_us", "transfer_us", "sent_bytes"],
        "link": ["total_us", "sent_bytes"],
    }.items():
        expected = llm.table(scope)[names].to_numpy(float)
        assert from_database.table(scope)[names].to_numpy(float) == pytest.approx(
            expected, abs=0.3, nan_ok=True
        )


def test_the_llms_memory(llm):
    (row,) = llm.table("memory").itertuples()
    assert (round(row.peak_allocated_bytes / MIB, 2), row.peak_reserved_bytes / MIB) == (
        10282.75,
        10372,
    )
    largest = row.largest_block_bytes / 1024, row.largest_block_owner
    assert largest == (pytest.approx(640_564, abs=0.5), "aten::embedding_dense_backward")


def test_the_llms_groups(llm):
    assert llm.table("device")["parallel_groups"].iloc[2] == "dp 2,3; pp 0,2"


@pytest.mark.parametrize("name", ["trace-alexnet-text-level0", "trace-alexnet-db-level0"])
def test_alexnets_memory(name):
    workload = advisor.load(TRACES / name)
    (row,) = workload.table("memory").itertuples()
    assert (round(row.peak_allocated_bytes / MIB, 2), row.peak_reserved_bytes / MIB) == (
        1187.98,
        1452,
    )
    largest = workload.table("allocation").set_index("name")["largest_block_bytes"]
    assert largest["aten::mm"] / 1024 == largest.max() / 1024 == 147456.5


def test_the_form_of_2023():
    # Its kernel table is an excerpt, so only the reader sees every record.
    file = next(TRACES.glob("comm-2023-fixture/*/*/communication.json"))
    rows = text.READERS["collective_record"](file).set_index("name")
    collectives = rows.drop("hcom_send__822_0")
    assert (len(collectives), set(rows["step"])) == (27, {2})
    assert collectives["duration_us"].sum() == pytest.approx(151_358, abs=1)
    sent, by_rdma = collectives[["bytes", "rdma_bytes"]].sum() / 1e6
    assert (by_rdma, sent - by_rdma) == pytest.approx((131.07, 1321.32), abs=0.01)
    times = rows.loc["hcom_allReduce__459_0", ["duration_us", "notify_us", "transit_us"]]
    assert [round(us / 1000, 2) for us in times] == [102.72, 96.88, 5.37]


def test_groups_give_the_stage_and_never_their_address(tmp_path):
    folder = write_rank(tmp_path, 0, [compute(1000), Op(900, transit_us=10)])
    shutil.copy(TRACES / "meta-8rank-tp2-pp2-dp2/profiler_metadata.json", folder)
    facts = advisor.load(folder).profiles[0].facts
    assert (facts.world_size, facts.pipeline_stage) == (8, 0)
    assert column(folder, "parallel_groups") == ["tp 0,1; dp 0,2; pp 0,4"]
    run("baseline", folder, "-o", tmp_path / "baseline.json")
    texts = [run("check", folder, "--format", form).stdout for form in ("json", "html")]
    assert not any("192.0.2.1" in one for one in (*texts, (tmp_path / "baseline.json").read_text()))


def test_two_of_four_ranks_come_late():
    assert column(CORPUS / "models/late-ranks", "late_us") == [0, 12 * 900, 12 * 900, 0]
