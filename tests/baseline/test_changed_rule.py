"""A finding that only changed its rule between two runs is neither fixed nor new."""

import pytest

from tests.baseline.launches import HEALTHY, SCALAR, kernel
from tests.readers.op_runs import block, write_launch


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


BEFORE = {"when": "vec_ratio > 0.5", "part": "vector"}
AFTER = {"when": "scalar_ratio > 0.5", "part": "scalar"}


@pytest.mark.parametrize(
    ("before", "is_known"),
    [
        (BEFORE, True),
        ({"when": "vec_ratio > 0.5"}, False),
        (BEFORE | {"when": "icache_miss_rate > 0.1"}, False),
    ],
    ids=["gone", "of no part", "not measured again"],
)
def test_on_a_kernel_that_is_no_slower_only_a_part_that_shrank_excuses_another(
    jobs, before, is_known
):
    base = kernel("Mine", 400, aiv=HEALTHY | {"icache": 0.2})
    unmeasured = dict.fromkeys(("aic_icache_miss_rate", "aiv_icache_miss_rate"), "N/A")
    new = kernel("Mine", 400, aiv=SCALAR, **unmeasured)
    result = jobs.check({"before": before, "after": AFTER}, new, base)
    assert [(one.rule, one.known) for one in result.findings] == [("after", is_known)]


def test_the_gravest_of_the_blocks_findings_counts(jobs):
    def run(vec):
        blocks = [block(number, "vector0", 100, vec=vec, mte2=40) for number in range(2)]
        return write_launch(jobs.folder(), blocks)

    gone = {"scope": "core", "when": "vec_ratio > 0.5"}
    rules = {"mild": gone | {"severity": "low"}, "grave": gone, "now": {"when": "vec_ratio < 0.5"}}
    assert [one.known for one in jobs.check(rules, run(20), run(90)).findings] == [True]
