"""Late ranks, heavy stages, slow links, and small or unaligned packets."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import advisor
from tests.communication.folders import ADDRESS, Op, column, compute, named, on_devices, write_rank
from tests.rules.steps import matmul, vector
from tests.rules.test_idle import call
from tests.support import check, run

MB_18 = 18_432_000


def late_job(root, delays_us, layers=4):
    """Each rank idles for its delay before every layer but the first. Transfers take 100 us."""
    for rank, delay in enumerate(delays_us):
        layer = [compute(2000, delay), Op(100 + max(delays_us) - delay)]
        write_rank(root, rank, [compute(2000), Op(100), *layer * layers])
    return root


@pytest.mark.parametrize(
    ("delays_us", "late"),
    [((0, 0, 900, 0), ["rank 2"]), ((900, 900, 0, 900), ["rank 0", "rank 1", "rank 3"])],
)
def test_the_finding_belongs_to_the_late_ranks(tmp_path, delays_us, late):
    found = on_devices(late_job(tmp_path, delays_us))
    cause, symptom = found["late-rank"], found["waiting-for-peers"]
    assert (named(cause), cause.severity, cause.saving_us) == (late, "medium", 3600)
    assert "host" in cause.fix
    assert (symptom.folded_under, symptom.saving_us) == (cause.fingerprint, 3600)
    assert "exposed-communication" not in found


def test_without_its_cause_the_waiting_still_fails(tmp_path):
    report = check(
        late_job(tmp_path, (0, 900)),
        "--ignore",
        "late-rank",
        "--select",
        "waiting-for-peers",
        "--fail-on",
        "medium",
    )
    assert report["exit"] == 1


def test_a_late_ranks_idle_time_is_not_promised_again(tmp_path):
    found = on_devices(late_job(tmp_path, (0, 3000)))
    assert [rule for rule, one in found.items() if not one.explained_by] == ["late-rank"]


@pytest.mark.parametrize("cause", ["data_loading", "gc", "allocator"])
def test_nor_is_the_cause_of_that_idle_time(tmp_path, cause):
    events = [call(cause, 2100 + 5100 * layer, 3000) for layer in range(4)]
    (output,) = late_job(tmp_path, (0, 3000)).glob("rank1*/ASCEND*")
    (output / "trace_view.json").write_text(json.dumps(events))
    found = [one for one in advisor.check(tmp_path).findings if one.scope != "kernel"]
    assert [one.saving_us for one in found if one.scope == "idle"] == [12000]
    assert [one.rule for one in found if one.saving_us and not one.folded_under] == ["late-rank"]
    assert f"goes to {cause}" in found[0].message


@pytest.mark.parametrize("compiles", [False, True])
def test_a_wait_that_only_the_first_step_has_is_start_up(tmp_path, compiles):
    step = [compute(2000), Op(100)] * 2
    write_rank(tmp_path, 0, [*step, compute(2000), Op(50100)], step, step)
    last = [*step, compute(2000, 50000 * compiles), Op(100)]
    write_rank(tmp_path, 1, last, step, step)
    assert column(tmp_path, "startup_wait_us") == column(tmp_path, "exposed_wait_us") == [50000, 0]
    assert not on_devices(tmp_path)


def test_start_up_hides_no_late_rank(tmp_path):
    write_rank(tmp_path, 0, [compute(2000), Op(900100)], *[[compute(2000), Op(1600)]] * 2)
    write_rank(tmp_path, 1, [compute(2000), Op(100)], *[[compute(2000, 1500), Op(100)]] * 2)
    found = on_devices(tmp_path)
    grades = [(found[r].severity, found[r].saving_us) for r in ("late-rank", "waiting-for-peers")]
    assert grades == [("medium", 3000)] * 2


def test_in_a_single_step_a_late_start_is_promised_once(tmp_path):
    write_rank(tmp_path, 0, [compute(2000), Op(9100)])
    write_rank(tmp_path, 1, [compute(2000), Op(100)], clock_us=9000)
    savings = {rule: one.saving_us for rule, one in on_devices(tmp_path).items()}
    assert savings == {"late-rank": 2100, "waiting-for-peers": 6900}


def test_a_rank_that_another_stage_kept_waiting_is_not_late(tmp_path):
    # Rank 3 holds up rank 1, which receives from it. Each then comes last in its own stage.
    times = [(2000, 100, 1000), (2000, 1000, 100), (2000, 100, 1000), (2900, 100, 100)]
    for rank, (own, across, within) in enumerate(times):
        ops = [Op(across, "batchSendRecv", f"10{rank % 2}"), Op(within, group=f"20{rank // 2}")]
        write_rank(tmp_path, rank, [compute(own), *ops], world=4, stage=rank // 2)
    assert column(tmp_path, "late_us") == [0, 0, 0, 900]


def test_ranks_that_take_turns_are_not_late(tmp_path):
    first, last = [compute(2000), Op(1000)], [compute(2900), Op(100)]
    write_rank(tmp_path, 0, first + last)
    write_rank(tmp_path, 1, last + first)
    assert column(tmp_path, "late_us") == [0, 0]
    assert on_devices(tmp_path)["waiting-for-peers"].explained_by is None


def test_a_rank_that_was_kept_waiting_is_not_late(tmp_path):
    # Rank 0 holds up rank 1 in their pair, and so both reach the other pair late.
    times = [(2900, 100, 100), (2000, 1000, 100), (2000, 100, 1000), (2000, 100, 1000)]
    for rank, (own, pair, across) in enumerate(times):
        ops = [Op(pair, group=f"10{rank // 2}"), Op(across, group=f"20{rank % 2}")]
        write_rank(tmp_path, rank, [compute(own), *ops])
    assert column(tmp_path, "late_us") == [900, 0, 0, 0]


def test_no_symptom_of_a_slow_rank_saves_more_than_it_does(tmp_path):
    write_rank(tmp_path, 0, [compute(2000), Op(100), compute(2000), Op(1500)])
    write_rank(tmp_path, 1, [compute(2500), Op(100), compute(2500, 400), Op(100)])
    found = on_devices(tmp_path)
    chain = [
        (found[rule].explained_by, found[rule].saving_us)
        for rule in ("slow-rank", "late-rank", "waiting-for-peers")
    ]
    assert chain == [(None, 1000), ("slow-rank", 1000), ("late-rank", 1000)]


def pipeline(root, head_us=4000, without_kernels=(), form="text"):
    """Two stages of two ranks. The first waits in a receive while the second runs its head."""
    for rank in range(4):
        stage, group = rank // 2, f"30{rank % 2}"
        head = [[matmul(head_us, rows=65536)]] * stage
        ops = [Op(100 + head_us * (1 - stage), "batchSendRecv", group, transit_us=100)]
        step = [compute(6000), *head, *ops]
        kernels = rank not in without_kernels
        write_rank(root, rank, step, step, world=4, stage=stage, kernels=kernels, form=form)
    return root


def test_a_heavier_stage_is_no_slow_or_late_rank(tmp_path):
    found = on_devices(pipeline(tmp_path))
    assert list(found) == ["pipeline-imbalance", "waiting-for-peers"]
    cause, symptom = found.values()
    # Even stages would compute for 8 ms in each of two steps, in place of 10.
    assert (named(cause), cause.severity, cause.saving_us) == (["rank 2", "rank 3"], "medium", 4000)
    assert (symptom.explained_by, symptom.saving_us) == ("pipeline-imbalance", 4000)


def test_a_heavier_stage_leads_the_waiting_that_it_only_partly_explains(tmp_path):
    for rank, (head_us, wait_us) in enumerate([(0, 9000), (2000, 7000)]):
        work = [compute(6000), *[[matmul(head_us, rows=65536)]] * rank]
        write_rank(tmp_path, rank, [*work, Op(wait_us, "receive", transit_us=100)], stage=rank)
    cause, waiting = on_devices(tmp_path).values()
    assert (cause.rule, cause.saving_us) == ("pipeline-imbalance", 1000)
    assert (waiting.explained_by, waiting.saving_us) == (None, 6900)


def test_a_stage_saves_no_more_than_the_slow_rank_that_explains_it(tmp_path):
    write_rank(tmp_path, 0, [compute(6000)], stage=0)
    write_rank(tmp_path, 1, [compute(8000), [matmul(4000, rows=65536)]], stage=1)
    symptom = on_devices(tmp_path)["pipeline-imbalance"]
    # Its excess over the mean stage is 3 ms, and the slower kernels lose 2.
    assert (symptom.explained_by, symptom.saving_us) == ("slow-rank", 2000)
    assert symptom.saving.formula == "min(stage_computing_us - mean_stage_us, cause_saving_us)"


def test_a_collective_tells_what_went_over_rdma(tmp_path):
    op = Op(900, transit_us=900, packets=[("RDMA", 2e6, 2, 400), ("HCCS", 1e6, 7, 500)])
    folder = write_rank(tmp_path, 0, [compute(2000), op])
    assert [column(folder, n, "collective") for n in ("sent_bytes", "rdma_bytes")] == [
        [11e6],
        [4e6],
    ]


def test_even_stages_are_quiet(tmp_path):
    assert not on_devices(pipeline(tmp_path, head_us=300))


@pytest.mark.parametrize("form", ["text", "database"])
def test_ranks_without_kernel_tables_take_part_and_leave_it_incomplete(tmp_path, form):
    root = pipeline(tmp_path, without_kernels=(2, 3), form=form)
    assert column(root, "name") == [f"rank {rank}" for rank in range(4)]
    assert column(root, "duration_us") == [20200] * 4
    assert column(root, "computing_us") == [12000, 12000, 20000, 20000]
    assert column(root, "exposed_communication_us", steps=[2]) == [4100, 4100, 100, 100]
    result = advisor.check(root, fail_on="high", select=["pipeline-imbalance"])
    assert (result.verdict, named(result.findings[0])) == ("incomplete", ["rank 2", "rank 3"])
    assert [note.code for note in result.notes if note.hides] == ["unreadable"] * 2


def test_the_only_rank_with_a_kernel_table_keeps_its_place(tmp_path):
    workload = advisor.load(pipeline(tmp_path, without_kernels=(0, 2, 3)))
    assert [one.lane for one in workload.profiles] == [0, 1, 2, 3]
    assert [dict(note.args) for note in workload.notes if note.code == "one-job"] == [{"count": 4}]


def test_step_times_alone_are_an_error(tmp_path):
    done = run("check", pipeline(tmp_path, without_kernels=range(4)))
    assert (done.code, "kernel_details.csv" in done.stderr) == (2, True)


def test_a_baseline_knows_the_stages_and_no_address(tmp_path):
    root, file = pipeline(tmp_path / "job"), tmp_path / "baseline.json"
    assert run("baseline", root, "-o", file).code == 0
    assert on_devices(file)["pipeline-imbalance"].saving_us == 4000
    assert on_devices(root, baseline=file)["pipeline-imbalance"].known
    assert column(file, "parallel_groups") == ["pp 0,1"] * 4
    reports = [run("check", root, "--format", form).stdout for form in ("json", "html")]
    assert not any(ADDRESS[:9] in text for text in (file.read_text(), *reports))


def test_a_rank_that_loses_its_table_never_passes_against_a_baseline(tmp_path):
    base, new = pipeline(tmp_path / "base"), pipeline(tmp_path / "new", without_kernels=[1])
    for sides in ((base, new), (new, base)):
        assert (
            advisor.compare(*sides, fail_on="high", select=["regression"]).verdict == "incomplete"
        )


def with_links(root, *us, form="text"):
    links = [("0-0", "LOCAL", MB_18, 40), ("0-8", "RDMA", MB_18, 2500), ("0-9", "HCCS", 2e6, 900)]
    links += [(f"0-{end}", "HCCS", MB_18, time) for end, time in enumerate(us, 1)]
    return write_rank(
        root, 0, [compute(7000), Op(max(us), transit_us=max(us))], links=links, form=form
    )


@pytest.mark.parametrize("form", ["text", "database"])
def test_only_the_slowest_link_of_a_collective_costs_time(tmp_path, form):
    found = on_devices(with_links(tmp_path, 1000, 2000, 3000, 1000, 1000, form=form))
    cause, symptom = found["slow-link"], found["exposed-communication"]
    assert (cause.severity, cause.saving_us) == ("medium", 2000)
    assert (
        "HCCS 0-3 in allreduce carries 6.14 GB/s, while similar links carry 18.4" in cause.message
    )
    assert (symptom.explained_by, symptom.saving_us) == ("slow-link", 2000)


def test_other_types_and_small_loads_make_no_slow_link(tmp_path):
    assert "slow-link" not in on_devices(with_links(tmp_path, 1000, 1400, 1000))


def test_a_ranks_only_link_is_held_against_other_ranks(tmp_path):
    for rank, us in enumerate((1000, 1000, 4000)):
        links = [(f"{rank}-{rank + 1}", "RDMA", MB_18, us)]
        write_rank(tmp_path, rank, [compute(7000), Op(4000)], links=links)
    finding = on_devices(tmp_path)["slow-link"]
    assert (named(finding), finding.saving_us) == (["rank 2"], 3000)


@pytest.mark.parametrize(("compute_us", "saving_us"), [(2000, 40 * 48), (90000, None)])
def test_small_collectives_count_at_what_they_are_worth(tmp_path, compute_us, saving_us):
    small = Op(50, transit_us=2, packets=[("HCCS", 4096, 2, 4)])
    found = on_devices(write_rank(tmp_path, 0, [compute(compute_us), *[small] * 40]))
    assert getattr(found.get("small-collectives"), "saving_us", None) == saving_us
    assert all(one.explained_by for rule, one in found.items() if rule != "small-collectives")


@pytest.mark.parametrize(("odd_us", "saving_us"), [(3000, 2000), (1000, None)])
def test_unaligned_packets_count_for_what_they_lose(tmp_path, odd_us, saving_us):
    aligned = Op(1000, transit_us=1000, packets=[("HCCS", MB_18, 7, 7000)])
    odd = Op(odd_us, transit_us=odd_us, packets=[("HCCS", MB_18 + 2, 7, 7 * odd_us)])
    found = on_devices(write_rank(tmp_path, 0, [compute(9000), aligned, odd]))
    saved = getattr(found.get("unaligned-collectives"), "saving_us", None)
    assert saved == (saving_us and pytest.approx(saving_us, abs=0.01))


@pytest.mark.parametrize(("count", "saving_us"), [(1, 4_299_000), (4300, None)])
def test_a_stalled_packet_is_not_a_long_transfer(tmp_path, count, saving_us):
    op = Op(4_300_000, transit_us=4_300_000, packets=[("RDMA", 15e6, count, 4_300_000)])
    found = on_devices(write_rank(tmp_path, 0, [compute(9000), op]))
    assert getattr(found.get("link-retransmission"), "saving_us", None) == saving_us


@pytest.mark.parametrize(
    ("times_us", "late_us"),
    [([(1000, 1000), (100, 100)], [0, 1800]), ([(1000, 100), (100, 1000)], [0, 0])],
)
def test_a_rank_can_be_late_to_a_fused_kernel(tmp_path, times_us, late_us):
    for rank, times in enumerate(times_us):
        dispatches = [vector("MoeDistributeDispatchV2", us) for us in times]
        write_rank(tmp_path, rank, [compute(2000), dispatches])
    assert column(tmp_path, "late_us") == late_us


@given(st.lists(st.tuples(st.integers(0, 4000), st.integers(200, 6000)), min_size=4, max_size=4))
@settings(max_examples=10)
def test_no_symptom_saves_more_than_its_cause(tmp_path_factory, ranks):
    root, last_us = tmp_path_factory.mktemp("job"), max(map(sum, ranks))
    for rank, (idle_us, us) in enumerate(ranks):
        work = [[matmul(us, rows=rank + 1, gap_us=idle_us)], Op(100 + last_us - idle_us - us)]
        write_rank(root, rank, [compute(200), *work], world=4, stage=rank // 2)
    found = on_devices(root)
    for row in (row for one in found.values() for row in one.kernels):
        if row.explained_by in found:
            assert (row.saving_us or 0) <= found[row.explained_by].saving_us


def test_no_loss_of_step_time_is_high_however_large(tmp_path):
    found = advisor.check(late_job(tmp_path, (0, 900_000))).findings
    grades = {one.rule: one.severity for one in found if one.scope in ("device", "sequence")}
    assert grades["late-rank"] == "medium"
    assert "high" not in grades.values()
