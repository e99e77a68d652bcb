"""A short run of benchmarks/noise.py, against the claims of docs/baselines.md."""

import pytest

from benchmarks.noise import Scenario, failure_rates


@pytest.mark.parametrize(
    ("scenario", "trials", "level"),
    [
        (Scenario(300), 120, "medium"),
        (Scenario(10), 1000, "high"),
        (Scenario(10, (1,)), 1000, "high"),
        (Scenario(1), 2000, "high"),
        (Scenario(1, (1,)), 2000, "high"),
    ],
)
def test_under_one_percent_of_unchanged_profiles_fail(scenario, trials, level):
    assert failure_rates(scenario, trials, seed=7)[level] < 0.01


@pytest.mark.parametrize(
    ("scenario", "trials"),
    [
        (Scenario(1, (100,), (50, 50), slowdown=0.1), 300),
        (Scenario(1, (1,), (500, 500), slowdown=0.2), 300),
        (Scenario(300, slowdown=0.07), 20),
    ],
)
def test_real_slowdowns_are_caught(scenario, trials):
    assert failure_rates(scenario, trials, seed=7)["high"] > 0.9
