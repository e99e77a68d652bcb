"""A trend's series: their times, steps, drift, parts and findings.

With 100 launches of about 1 ms, a comparison reports a slowdown from 5%.
"""

import random
from itertools import pairwise
from pathlib import Path

import pytest

import advisor
from tests.history.runs import column, launches, rounds, write_run
from tests.project import CALM
from tests.support import CORPUS, SAMPLES, needs_corpus


def trend_of(*times):
    return advisor.trend(rounds(*(launches("Add", us) for us in times)))


def test_a_step_is_a_change_beyond_noise_since_the_run_before():
    trend = trend_of(1000, 1020, 1530, 1530, 765)
    assert column(trend, "time_us") == [1000, 1020, 1530, 1530, 765]
    assert column(trend, "step") == [None, "unchanged", "regressed", "unchanged", "improved"]
    assert column(trend, "step_change") == [None, 0.02, 0.5, 0, -0.5]
    assert column(trend, "drift") == [None] * 5
    assert trend.series[["status", "change"]].to_numpy().tolist() == [["improved", -0.235]]


@pytest.mark.parametrize(
    ("times", "drift", "since", "change"),
    [
        ((1000, 1030, 1060, 1090), "regressed", 0, 0.09),
        ((1000, 970, 940, 910), "improved", 0, -0.09),
        ((500, 1000, 1040, 1080), "regressed", 1, 0.08),
        ((1000, 1030, 1000, 1030), None, None, None),
    ],
)
def test_drift_adds_up_what_no_step_showed(times, drift, since, change):
    trend = trend_of(*times)
    found = [column(trend, name)[-1] for name in ("drift", "drift_since", "drift_change")]
    assert found == [drift, since, change]


def test_a_gain_that_is_slowly_lost_again_is_two_drifts():
    trend = trend_of(1000, 960, 920, 943, 966, 989, 1012)
    assert column(trend, "drift") == [None, None, "improved", None, None, None, "regressed"]
    assert column(trend, "drift_change") == [None, None, -0.08, None, None, None, 0.1]


def test_a_dip_within_the_noise_does_not_split_a_drift():
    trend = trend_of(1000, 980, 1020, 1060, 1100)
    assert column(trend, "drift_since") == [None, None, None, None, 0]


def test_a_later_gain_does_not_hide_a_drift():
    assert column(trend_of(1000, 1040, 1080, 500), "drift") == [None, None, "regressed", None]


@pytest.mark.parametrize("seed", range(3))
def test_steps_agree_with_compare(seed):
    draw = random.Random(seed)
    kernels = [
        (f"Op{n}", draw.choice([5, 15, 60, 400, 3000]), draw.choice([1, 9])) for n in range(12)
    ]
    runs = [
        [
            row
            for name, us, calls in kernels
            for row in launches(name, round(us * draw.uniform(0.8, 1.25), 2), calls)
        ]
        for _ in range(3)
    ]
    trend = advisor.trend(rounds(*runs))
    for run, (before, after) in enumerate(pairwise(("rounds/r1", "rounds/r2", "rounds/r3")), 1):
        compared = {one.operator: one.status for one in advisor.compare(before, after).changes}
        assert {name: column(trend, "step", operator=name)[run] for name in compared} == compared
        assert len(set(compared.values())) > 1


def test_a_kernel_goes_on_after_a_run_without_it():
    add = launches("Add", 1000)
    trend = advisor.trend(rounds(add + launches("Mul", 200), add, add + launches("Mul", 400)))
    assert column(trend, "run", operator="Mul") == [0, 2]
    assert column(trend, "step_change", operator="Mul") == [None, 1]
    assert column(trend, "time_us", operator=None) == [120_000, 100_000, 140_000]
    assert column(trend, "step", operator=None) == [None, "inconclusive", "regressed"]


def test_kernels_that_come_and_go():
    add = launches("Add", 1000)
    trend = advisor.trend(rounds(add + launches("Cast", 20), add + launches("Mul", 20, inputs="4")))
    statuses = trend.series.dropna(subset="operator").set_index("operator")["status"].to_dict()
    assert statuses == {"Add": "unchanged", "Cast": "removed", "Mul": "added"}


def test_very_slow_launches_are_a_series_of_their_own():
    add = launches("Add", 100, 45)
    trend = advisor.trend(rounds(add * 2, add + launches("Add", 9000, 10) + add))
    assert column(trend, "time_us", slow_group=True) == [9000]
    assert column(trend, "time_us", operator="Add", slow_group=False) == [100, 100]
    assert "Add 8,8 (slow launches)" in advisor.render(trend, "text")


def test_a_longer_capture_is_no_slower():
    runs = [launches("Add", 1000, calls) + launches("Mul", 500, calls) for calls in (20, 60)]
    trend = advisor.trend(rounds(*runs))
    assert column(trend, "time_us", operator=None) == [90_000, 90_000]
    assert column(trend, "step", operator=None) == [None, "unchanged"]


@pytest.mark.parametrize("ops", [[], ["Gelu"]])
def test_match_follows_a_kernel_through_its_renaming(ops):
    named = [("Activate", 1000), ("Activate", 1000), ("Gelu", 2000), ("Gelu", 2000)]
    folder = rounds(*(launches("Add", 50) + launches(*one) for one in named))
    trend = advisor.trend(folder, matches={"Activate": "Gelu"}, ops=ops)
    assert column(trend, "step", operator="Gelu") == [None, "unchanged", "regressed", "unchanged"]


def test_another_clock_is_no_step():
    rounds(launches("Add", 1000), launches("Add", 2000))
    info = Path("rounds/r2/device_0/info.json.0")
    info.write_text(info.read_text().replace("1800", "900"))
    trend = advisor.trend("rounds")
    assert column(trend, "step") == [None, "inconclusive"]
    assert [note.profile for note in trend.notes if note.code == "trend-incomparable"] == ["r2"]


def test_each_rank_has_a_series():
    for hour, times in enumerate([(1000, 1000), (1000, 1500)]):
        for rank, us in enumerate(times):
            write_run(f"jobs/j{hour}/rank{rank}", launches("Add", us), hour, rank=rank, device=rank)
    trend = advisor.trend("jobs")
    assert [column(trend, "step", rank=rank)[1] for rank in (0, 1)] == ["unchanged", "regressed"]


def test_the_part_and_the_top_finding_are_those_of_each_run():
    loop = {"vec": 0.01, "scalar": 0.98, "mte2": 0.01, "mte3": 0.01}
    loading = CALM | {"vec": 0.2, "mte2": 0.95}
    trend = advisor.trend(
        rounds(launches("Mine", 900, aiv=loop), launches("Mine", 90, aiv=loading))
    )
    tops = [advisor.check(f"rounds/r{number}").findings for number in (1, 2)]
    causes = [next(one for one in found if not one.explained_by) for found in tops]
    assert column(trend, "finding") == [one.rule for one in causes]
    assert column(trend, "severity") == [one.severity for one in causes]
    assert causes[0].rule == "scalar-loop"
    assert column(trend, "part") == ["scalar", "transfer"]


def test_the_sample_suite_has_what_its_description_says():
    trend = advisor.trend(SAMPLES / "suite")
    assert [run.name for run in trend.runs] == ["v1", "v2", "v3", "main", "slower"]
    assert column(trend, "step", case="matmul/large")[2] == "improved"
    assert column(trend, "step", case="add/small")[4] == "regressed"
    assert set(column(trend, "step", case="softmax/large")) == {None, "unchanged"}
    assert column(trend, "drift", case="softmax/large")[4] == "regressed"


@needs_corpus
def test_nine_real_rounds():
    trend = advisor.trend(CORPUS / "ascend/op-ako-attn-bwd-9rounds")
    times = column(trend, "time_us")
    # The author reports round 6 as 94 times as fast as round 1. The kernel's name changes there.
    assert times[0] / times[5] == pytest.approx(94, abs=1)
    assert column(trend, "step")[4:8] == ["unchanged", "improved", "improved", "improved"]
