"""A short run of benchmarks/noise.py, against the claims of docs/validation.md."""

from dataclasses import replace

import pytest

from benchmarks.noise import Scenario, failure_rates, suite_failure_rate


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


SHORT_CASE = Scenario(1, (100,), (2, 10))
"""Short launches differ most between runs, so this is the hardest case of 100 launches."""


@pytest.mark.parametrize(
    ("scenario", "suites"),
    [
        (replace(SHORT_CASE, cases=30), 1000),
        (Scenario(1, cases=30), 1000),
        (Scenario(1, cases=300), 400),
    ],
)
def test_under_one_percent_of_unchanged_suites_fail(scenario, suites):
    assert suite_failure_rate(scenario, suites, seed=7) < 0.01


def test_the_limits_of_a_single_case_would_fail_most_large_suites():
    assert 1 - (1 - failure_rates(SHORT_CASE, 5000, seed=7)["high"]) ** 300 > 0.5


def test_half_as_long_again_is_caught_in_any_one_of_300_cases():
    slowed = replace(SHORT_CASE, slowdown=0.5, cases=300)
    assert failure_rates(slowed, 3000, seed=7)["high"] >= 0.99
