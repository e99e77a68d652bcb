"""Transfer against waiting, by one rank's records and by the ranks together."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import advisor
from tests.communication.folders import Op, column, compute, on_devices, write_rank
from tests.rules.steps import at, collective, matmul
from tests.support import write_prof

MB_18 = 18_432_000
"""Aligned, and 1 ms on a usual link."""


def split(path, **options):
    names = ("exposed_transfer_us", "exposed_wait_us")
    return list(zip(*(column(path, name, **options) for name in names), strict=True))


@pytest.mark.parametrize("form", ["text", "database"])
@pytest.mark.parametrize(
    ("op", "expected"),
    [
        (Op(9000, transit_us=250, packets=[("HCCS", 2_048_000, 14, 1800)]), (250, 8750)),
        # The profiler's transit time can be 0 for any amount of data.
        (Op(9000, transit_us=0, packets=[("HCCS", MB_18, 2, 2000)]), (2000, 7000)),
        (Op(1100, transit_us=0, packets=[("HCCS", MB_18, 7, 7000)]), (1100, 0)),
        # Copies on the chip and the handshake are no wait: 1.5 x 1000 + 100.
        (Op(1600, transit_us=1000, packets=[("HCCS", MB_18, 1, 1000)]), (1600, 0)),
        (Op(1601, transit_us=1000, packets=[("HCCS", MB_18, 1, 1000)]), (1000, 601)),
        (Op(3000, transit_us=0, notify_us=2980), (20, 2980)),
        (Op(3000, transit_us=0), (None, None)),
        (Op(3000, "send", transit_us=0, notify_us=2980), (None, None)),
        (Op(3000), (None, None)),
    ],
)
def test_a_ranks_own_records(tmp_path, form, op, expected):
    assert split(write_rank(tmp_path, 0, [compute(1000), op], form=form)) == [expected]


def test_waiting_gets_no_advice_to_overlap(tmp_path):
    found = on_devices(write_rank(tmp_path, 0, [compute(1000), Op(9000, transit_us=250)]))
    assert list(found) == ["waiting-for-peers"]
    waiting = found["waiting-for-peers"]
    assert (waiting.severity, waiting.saving_us) == ("medium", 8750)
    assert "async_op" not in waiting.fix


def test_transfer_and_waiting_are_each_promised_once(tmp_path):
    found = on_devices(write_rank(tmp_path, 0, [compute(1000), Op(9000, transit_us=3000)]))
    savings = {rule: one.saving_us for rule, one in found.items()}
    assert savings == {"waiting-for-peers": 6000, "exposed-communication": 3000}
    assert found["exposed-communication"].fix.startswith("Start collectives early")


def test_what_nothing_tells_apart_is_not_called_transfer(tmp_path):
    result = advisor.check(write_rank(tmp_path, 0, [compute(1000), Op(9000)]))
    (finding,) = (one for one in result.findings if one.scope == "device")
    assert (finding.rule, finding.severity) == ("exposed-communication", "medium")
    assert finding.fix.startswith("First separate transfer time from waiting")


def test_the_shortest_came_last_whatever_the_clocks_say(tmp_path):
    write_rank(tmp_path, 0, [compute(1000), Op(900)])
    write_rank(tmp_path, 1, [compute(1700), Op(200)], clock_us=5_000_000)
    assert split(tmp_path) == [(200, 700), (200, 0)]


def test_records_show_a_wait_for_ranks_that_were_not_given(tmp_path):
    for rank, us in enumerate((9000, 8500)):
        write_rank(tmp_path, rank, [compute(10000 - us), Op(us, transit_us=250)])
    assert split(tmp_path) == [(250, 8750), (250, 8250)]
    assert "late-rank" not in on_devices(tmp_path)


def test_with_every_rank_there_a_long_latency_is_no_wait(tmp_path):
    for rank in range(2):
        write_rank(tmp_path, rank, [compute(1000), Op(400, transit_us=5)], world=2)
    assert split(tmp_path) == [(400, 0), (400, 0)]


def test_other_groups_are_not_compared(tmp_path):
    write_rank(tmp_path, 0, [compute(1000), Op(900, group="111")])
    write_rank(tmp_path, 1, [compute(1000), Op(200, group="222")])
    assert split(tmp_path) == [(None, None)] * 2


def test_records_tell_groups_whose_names_end_alike(tmp_path):
    write_rank(tmp_path, 0, [compute(1000), Op(900, group="1586", transit_us=0)])
    write_rank(tmp_path, 1, [compute(1000), Op(200, group="2586", transit_us=0)])
    assert split(tmp_path) == [(None, None)] * 2


@pytest.mark.parametrize(("gap_us", "expected"), [(700, (200, 700)), (5000, (None, None))])
@pytest.mark.parametrize(
    "names", [("hcom_receive__586_0_1", "hcom_send__586_0_1"), ("hcom_allReduce_",) * 2]
)
def test_sends_and_plain_names_must_end_together(tmp_path, names, gap_us, expected):
    write_rank(tmp_path, 0, [compute(1000), Op(900, name=names[0])])
    write_rank(tmp_path, 1, [compute(1000, gap_us), Op(200, name=names[1])])
    assert split(tmp_path)[0] == expected


def test_a_replayed_graph_repeats_its_names(tmp_path):
    name = "hcom_allReduce__586_0_1"
    write_rank(tmp_path, 0, *([compute(1000), Op(us, name=name)] for us in (900, 300)))
    write_rank(tmp_path, 1, *([compute(1000), Op(us, name=name)] for us in (200, 400)))
    assert split(tmp_path) == [(500, 700), (500, 100)]


def test_waiting_behind_compute_is_not_exposed(tmp_path):
    name = {"Op Name": "hcom_allReduce__586_0_1"}
    driver = collective(890) | {"Op Name": "allreduceAicpuKernel"}
    early = [at(0, matmul(600)), at(100, collective(900) | name, 5), at(105, driver, 6)]
    late = [at(0, matmul(800)), at(800, collective(200) | name, 5)]
    for rank, rows in enumerate((early, late)):
        write_prof(tmp_path / f"PROF_{rank}", rows, rank=rank, device=rank)
    assert split(tmp_path) == [(200, 200), (200, 0)]
    assert column(tmp_path, "peer_wait_us", "collective") == [700, 0]


def test_records_of_another_run_are_not_used(tmp_path):
    own = write_rank(tmp_path / "a", 0, [compute(1000), Op(9000)])
    other = write_rank(tmp_path / "b", 0, [compute(1000), Op(9000, transit_us=1)], clock_us=10**7)
    file = "ASCEND_PROFILER_OUTPUT/communication.json"
    (other / file).rename(own / file)
    assert split(own) == [(None, None)]


@pytest.mark.parametrize("form", ["text", "database"])
def test_step_chooses_collectives_and_links(tmp_path, form):
    steps = [[compute(1000), Op(us, transit_us=100)] for us in (9000, 500)]
    folder = write_rank(tmp_path, 0, *steps, links=[("0-1", "HCCS", MB_18, 1000)], form=form)
    assert split(folder) == [(200, 9300)]
    assert split(folder, steps=[2]) == [(100, 400)]
    assert column(folder, "sent_bytes", "link") == [2 * MB_18]
    assert column(folder, "sent_bytes", "link", steps=[2]) == [MB_18]


def test_repeats_compare_the_ranks_of_each_run(tmp_path):
    for run, times in enumerate([(900, 200), (300, 700)]):
        for rank, us in enumerate(times):
            write_rank(tmp_path / str(run), rank, [compute(1000), Op(us)], clock_us=run * 10**9)
    assert split(tmp_path, runs="repeats") == [(500, 700), (500, 400)]


@settings(max_examples=8)
@given(st.lists(st.tuples(*[st.integers(1, 5000)] * 3), min_size=1, max_size=6))
def test_waiting_is_what_each_took_beyond_the_shortest(tmp_path_factory, times):
    root = tmp_path_factory.mktemp("job")
    for rank in range(3):
        write_rank(root, rank, [compute(200), *(Op(one[rank]) for one in times)])
    table = advisor.load(root).table("device")
    needed = sum(map(min, times))
    assert table["exposed_transfer_us"].tolist() == [needed] * 3
    assert table["exposed_wait_us"].tolist() == [
        sum(own) - needed for own in zip(*times, strict=True)
    ]
