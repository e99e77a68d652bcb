"""Which waits for peers belong to the start of a job."""

import pytest

from tests.communication.folders import Op, column, compute, write_rank
from tests.rules.steps import collective


@pytest.mark.parametrize(
    ("first_us", "later_us", "start_up_us"),
    [(1000, 0, 1000), (999, 0, 0), (20_000, 10_000, 0), (20_001, 10_000, 20_001)],
)
def test_it_is_long_and_over_twice_the_wait_of_later_steps(
    tmp_path, first_us, later_us, start_up_us
):
    steps = ([compute(1000), Op(100 + us, transit_us=100)] for us in (first_us, later_us))
    assert column(write_rank(tmp_path, 0, *steps), "startup_wait_us") == [start_up_us]


@pytest.mark.parametrize(("late", "start_up_us"), [(1, 50_000), (2, 0)])
def test_without_marks_the_first_step_has_its_share_of_the_collectives(jobs, late, start_up_us):
    """Three steps have two each."""

    def rank(wait_us):
        ops = [
            collective(100 + wait_us * (n == late), **{"Op Name": f"hcom_allReduce__586_{n}_1"})
            for n in range(6)
        ]
        return [row for n in (0, 2, 4) for row in compute(1000) + ops[n : n + 2]]

    assert column(jobs.ranks(rank(50_000), rank(0)), "startup_wait_us") == [start_up_us, 0]


def test_a_start_up_that_no_peer_saw_leaves_the_other_waits_to_count(tmp_path):
    """Rank 0 comes last by 700 us, of which 300 went to a receive from another stage."""
    for rank, (own_us, receive_us) in enumerate([(100, 400), (800, 100)]):
        first = [compute(1000), Op(50_100, group=f"10{rank}", transit_us=100)]
        later = [compute(1000), Op(receive_us, group=f"20{rank}"), Op(own_us)]
        write_rank(tmp_path, rank, first, later)
    assert column(tmp_path, "late_us") == [400, 0]


def test_an_unshared_start_up_makes_no_rank_less_late(tmp_path):
    for rank, (first_us, later_us) in enumerate([(50_100, 100), (20_100, 800)]):
        first = [compute(1000), Op(first_us, group=f"10{rank}", transit_us=100)]
        write_rank(tmp_path, rank, first, [compute(1000), Op(later_us)])
    assert column(tmp_path, "late_us") == [700, 0]
