"""A finding that only changed its rule between two runs is neither fixed nor new."""

import pytest

from tests.baseline.launches import kernel


def judge(jobs, after_us, *, part="overlap", severity="medium", saving_us=100):
    earlier = {"when": "duration_us == 400", "part": "overlap", "saving_us": "100"}
    later = {"when": "duration_us != 400", "part": part, "saving_us": str(saving_us)}
    rules = {"earlier": earlier | {"severity": "medium"}, "later": later | {"severity": severity}}
    return jobs.check(rules, kernel("Mine", after_us), kernel("Mine", 400))


@pytest.mark.parametrize(
    ("later", "fixed"),
    [
        ({}, []),
        ({"severity": "low", "saving_us": 81}, []),
        ({"severity": "low", "saving_us": 79}, ["earlier"]),
        ({"part": "scalar"}, ["earlier"]),
    ],
)
def test_it_is_fixed_only_if_little_of_its_part_is_left(jobs, later, fixed):
    assert [one.rule for one in judge(jobs, 300, **later).fixed] == fixed


@pytest.mark.parametrize(
    ("later", "known"),
    [
        ({"saving_us": 125}, True),
        ({"saving_us": 126}, False),
        ({"severity": "high"}, False),
        ({"part": "scalar"}, False),
    ],
)
def test_on_a_slower_kernel_it_is_known_unless_it_is_graver(jobs, later, known):
    assert [one.known for one in judge(jobs, 460, **later).findings] == [known]
