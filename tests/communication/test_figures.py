"""The figures of a rank's collectives, and the limits at which ranks are held together."""

import pytest

import advisor
from tests.communication.folders import Op, column, compute, write_rank
from tests.communication.test_waiting import MB_18, split
from tests.readers.traces import call, write_traced
from tests.rules.steps import at, matmul


def collectives(folder):
    rows = advisor.load(folder).table("collective").to_dict("records")
    return {row["name"]: row for row in rows}


def moving(size, us=100, **more):
    return Op(us, transit_us=100, packets=[("RDMA", size, 1, 100)], **more)


def test_collectives_are_listed_by_kind_and_by_size_to_two_digits(tmp_path):
    sizes = [1, 512, 1000, 4096, 10**6, 1_151_000, 1_249_000, 1_251_000, 10**9]
    write_rank(tmp_path, 0, [compute(1000), *map(moving, sizes), Op(70, "broadcast")])
    rows = collectives(tmp_path)
    assert {name: row["calls"] for name, row in rows.items()} == {
        "allReduce 1 B": 1,
        "allReduce 510 B": 1,
        "allReduce 1 kB": 1,
        "allReduce 4.1 kB": 1,
        "allReduce 1 MB": 1,
        "allReduce 1.2 MB": 2,
        "allReduce 1.3 MB": 1,
        "allReduce 1 GB": 1,
        "broadcast": 1,
    }
    assert rows["allReduce 1 B"]["sent_bytes"] == rows["allReduce 1 B"]["rdma_bytes"] == 1
    unknown = ("sent_bytes", "rdma_bytes", "transfer_us", "peer_wait_us")
    assert {str(rows["broadcast"][name]) for name in unknown} == {"nan"}


def test_a_row_adds_up_its_collectives_and_names_the_longest(tmp_path):
    ops = [moving(2_000_000, us) for us in (400, 900.125, 500)]
    write_rank(tmp_path, 0, [compute(1000), *ops])
    (row,) = collectives(tmp_path).values()
    expected = {
        **dict.fromkeys(["key", "subject"], "allReduce 2 MB"),
        **dict.fromkeys(["total_us", "exposed_us"], 1800.125),
        "collective_kind": "allReduce",
        "transfer_us": 300,
        "peer_wait_us": 1500.125,
        "sent_bytes": 6_000_000,
        "longest_launch": "hcom_allReduce__586_1_1",
        "longest_us": 900.125,
    }
    assert {name: row[name] for name in expected} == expected
    assert split(tmp_path) == [(300, 1500.125)]


def test_a_collective_is_small_from_one_byte_to_under_a_megabyte(tmp_path):
    """Each takes 20 us more than its data."""
    ops = [moving(size, 120) for size in (1, 999_999, 1_000_000)]
    write_rank(tmp_path, 0, [compute(1000), *ops, Op(120, transit_us=100)])
    figures = [column(tmp_path, name) for name in ("small_collectives", "small_collective_us")]
    assert figures == [[2], [40]]


@pytest.mark.parametrize(
    ("us", "gap_us", "is_one"),
    [(200, 890, True), (200, 891, False), (100, 899, True), (100, 900, False)],
)
def test_the_ends_of_one_collective_are_close_and_overlap(tmp_path, us, gap_us, is_one):
    """The longer ends after 1,900 us. They may be 90 + 100 us apart, if the shorter is longer."""
    write_rank(tmp_path, 0, [compute(1000), Op(900, name="hcom_allReduce_")])
    write_rank(tmp_path, 1, [compute(1000, gap_us), Op(us, name="hcom_allReduce_")])
    assert split(tmp_path)[0] == ((us, 900 - us) if is_one else (None, None))


def test_a_name_that_one_rank_repeats_more_often_says_nothing(tmp_path):
    name = "hcom_allReduce__586_0_1"
    write_rank(tmp_path, 0, [compute(1000), Op(900, name=name), Op(10, name=name)])
    write_rank(tmp_path, 1, [compute(1000), Op(200, name=name)], clock_us=5_000_000)
    assert split(tmp_path) == [(None, None)] * 2


def test_a_collective_under_a_microsecond_is_still_the_shortest(tmp_path):
    for rank, us in enumerate((900, 0.5)):
        write_rank(tmp_path, rank, [compute(1000), Op(us, transit_us=0)], world=2)
    assert split(tmp_path) == [(0.5, 899.5), (0.5, 0)]


def test_data_that_moved_is_no_wait_though_a_peer_finished_sooner(tmp_path):
    write_rank(tmp_path, 0, [compute(1000), Op(900, transit_us=500)], world=2)
    write_rank(tmp_path, 1, [compute(1000), Op(200, transit_us=100)], world=2)
    assert split(tmp_path) == [(500, 400), (200, 0)]


def test_with_every_rank_there_records_speak_for_a_collective_without_peers(tmp_path):
    for rank in range(2):
        op = Op(9000, group=f"10{rank}", transit_us=250)
        write_rank(tmp_path, rank, [compute(1000), op], world=2)
    assert split(tmp_path) == [(250, 8750)] * 2


@pytest.mark.parametrize(("world", "sure"), [(2, True), (3, False), (None, False)])
def test_the_shortest_is_surely_transfer_only_if_every_rank_is_there(tmp_path, world, sure):
    for rank, us in enumerate((900, 200)):
        write_rank(tmp_path, rank, [compute(1000), Op(us)], world=world)
    result = advisor.check(tmp_path, select=["exposed-communication"])
    assert result.workload.table("device")["exposed_wait_us"].tolist() == [700, 0]
    unsure = [
        one.fix.startswith("First separate transfer time from waiting") for one in result.findings
    ]
    assert unsure == [not sure]


@pytest.mark.parametrize(("untold_us", "wait_us"), [(1000, 900), (1001, None)])
def test_half_of_the_exposed_time_must_be_told_apart(tmp_path, untold_us, wait_us):
    write_rank(tmp_path, 0, [compute(1000), Op(1000, transit_us=100), Op(untold_us)])
    assert column(tmp_path, "exposed_wait_us") == [wait_us]


@pytest.mark.parametrize(("wait_us", "late_us"), [(400, 400), (401, 0)])
def test_a_late_rank_waits_at_most_half_as_long_as_its_peer(tmp_path, wait_us, late_us):
    write_rank(tmp_path, 0, [compute(1000), Op(100 + wait_us), Op(100)])
    write_rank(tmp_path, 1, [compute(1000), Op(100), Op(900)])
    assert column(tmp_path, "late_us") == [late_us, 0]


def test_a_rank_is_as_late_as_to_the_group_that_it_held_up_most(tmp_path):
    write_rank(tmp_path, 0, [compute(1000), Op(100, group="101"), Op(100, group="102")])
    write_rank(tmp_path, 1, [compute(1000), Op(400, group="101"), Op(900, group="102")])
    assert column(tmp_path, "late_us") == [800, 0]


@pytest.mark.parametrize(("kind", "late_us"), [("send", [700, 0]), ("receive", [None, None])])
def test_ranks_that_send_and_receive_differently_are_other_stages(tmp_path, kind, late_us):
    write_rank(tmp_path, 0, [compute(1000), Op(200), Op(50, "send", "707")])
    write_rank(tmp_path, 1, [compute(1000), Op(900), Op(50, kind, "707")])
    assert column(tmp_path, "late_us") == late_us


def test_ranks_with_only_step_times_count_in_their_job(tmp_path):
    for rank in range(3):
        write_rank(tmp_path, rank, [compute(1000), Op(200)], kernels=rank > 0)
    workload = advisor.load(tmp_path)
    assert [dict(note.args) for note in workload.notes if note.code == "one-job"] == [{"count": 3}]
    assert [one.lane for one in workload.profiles] == [0, 1, 2]


def test_a_rank_with_records_meets_one_without_by_the_end_of_the_groups_name(tmp_path):
    write_rank(tmp_path, 0, [compute(1000), Op(900, transit_us=0)])
    write_rank(tmp_path, 1, [compute(1000), Op(200)])
    assert split(tmp_path) == [(200, 700), (200, 0)]


def test_records_tell_groups_apart_though_some_collectives_have_none(tmp_path):
    for rank, us in enumerate((900, 200)):
        ops = Op(us, group=f"{rank + 1}586", transit_us=0), Op(10, group="707")
        write_rank(tmp_path, rank, [compute(1000), *ops])
    assert split(tmp_path) == [(None, None)] * 2


def test_one_rank_that_knows_the_size_of_the_job_speaks_for_all(tmp_path):
    for rank, world in enumerate((2, None)):
        write_rank(tmp_path, rank, [compute(1000), Op(400, transit_us=5)], world=world)
    assert split(tmp_path) == [(400, 0), (400, 0)]


def test_ranks_that_share_no_collective_have_no_lateness(tmp_path):
    """A duration of 0 is unknown, so it is not the shortest."""
    for rank, us in enumerate((900, 0)):
        write_rank(tmp_path, rank, [compute(1000), Op(us), Op(500, group=f"10{rank}")])
    assert (column(tmp_path, "late_us"), split(tmp_path)[0]) == ([None] * 2, (None, None))


def test_ranks_of_one_stage_are_peers_whatever_they_send(tmp_path):
    for rank, (us, kind) in enumerate([(200, "send"), (900, "receive")]):
        write_rank(tmp_path, rank, [compute(1000), Op(us), Op(50, kind, "707")], stage=0)
    assert column(tmp_path, "late_us") == [700, 0]


def test_a_capture_that_began_later_meets_its_peer_by_name(tmp_path):
    write_rank(tmp_path, 0, [compute(1000), Op(10), Op(900)])
    write_rank(tmp_path, 1, [compute(1000), Op(200, name="hcom_allReduce__586_1_1")])
    assert column(tmp_path, "exposed_wait_us") == [700, 0]


def beside(start_us, us):
    """Compute on a stream of its own."""
    return [at(start_us, matmul(us), 7)]


def test_a_rank_is_late_only_by_the_wait_that_no_compute_hid(tmp_path):
    """Of a wait of 700 us, 500 are hidden."""
    write_rank(tmp_path, 0, [compute(1000), Op(900), beside(1000, 500)])
    write_rank(tmp_path, 1, [compute(1700), Op(200)])
    assert column(tmp_path, "late_us") == [0, 200]


def test_losses_count_as_far_as_no_compute_hid_them(tmp_path):
    """Half of each is hidden. The small one loses 20 us, and the unaligned one 2,000."""
    aligned = Op(1000, transit_us=1000, packets=[("HCCS", MB_18, 7, 7000)])
    odd = Op(3000, transit_us=3000, packets=[("HCCS", MB_18 + 2, 7, 21_000)])
    ops = moving(4096, 120), moving(4096), aligned, odd
    write_rank(tmp_path, 0, [compute(1000), *ops, beside(1000, 60), beside(2220, 1500)])
    row = advisor.load(tmp_path).table("device").iloc[0]
    assert row["small_collective_us"] == 10
    assert row["unaligned_collective_us"] == pytest.approx(1000, abs=0.01)


@pytest.mark.parametrize(("packets", "count"), [([("RDMA", 1, 1, 100)], 1), ([], None)])
def test_small_collectives_are_counted_once_any_has_a_size(tmp_path, packets, count):
    write_rank(tmp_path, 0, [compute(1000), Op(120, transit_us=100, packets=packets)])
    assert column(tmp_path, "small_collectives") == [count]


@pytest.mark.parametrize(("us", "sure"), [(1000, 1), (1001, 0)])
def test_records_must_speak_for_half_of_the_time_while_ranks_are_missing(tmp_path, us, sure):
    for rank in range(2):
        write_rank(tmp_path, rank, [compute(1000), Op(1000, transit_us=1000), Op(us)], world=3)
    assert column(tmp_path, "only_transfer") == [sure] * 2


def test_a_collective_names_its_operator_module_and_line(tmp_path):
    kind = {"aiv": None, "Task Type": "COMMUNICATION"}
    write_traced(
        tmp_path,
        [call("Add", 9), call("hcom_allReduce_", 90, "c10d::sum", "Net_0", "a.py(3)", **kind)],
    )
    (row,) = collectives(tmp_path).values()
    who = [row[name] for name in ("framework_operator", "module", "caller_line")]
    assert who == ["c10d::sum", "Net_0", "a.py:3"]
