"""A comparison as people paste it: the total, the table and the pipes."""

import json
import re

import pytest

from tests.baseline.launches import in_steps, kernel
from tests.support import run, task


@pytest.fixture
def compared(jobs):
    def report(base, new, *args):
        return run(
            "compare", jobs.runs(base), jobs.runs(new), "--select", "regression", *args
        ).stdout

    return report


def sizes(**times):
    return [row for name, us in times.items() for row in kernel("Mine", us, 10, inputs=name[1:])]


@pytest.mark.parametrize("format_", ["text", "markdown", "html"])
def test_the_total_comes_before_any_kernel(compared, format_):
    text = compared(sizes(n8=200, n16=400), sizes(n8=200, n16=200), "--format", format_)
    total = re.search(r"Total of median launches: 6 ms (->|→) 4 ms \\?\(1.50x as fast", text)
    assert total
    assert total.start() < text.index("Before and after")


def test_the_total_is_at_the_candidates_length(compared):
    base, new = in_steps(sizes(n8=200), 2), in_steps(sizes(n8=300), 4)
    total = json.loads(compared(base, new, "--format", "json"))["total"]
    assert (total["base_us"], total["new_us"], total["status"]) == (8000, 12_000, "regressed")


def test_the_total_claims_no_gain_from_work_that_is_gone(compared):
    assert "6 ms -> 2 ms (inconclusive)" in compared(sizes(n8=200, n16=400), sizes(n8=200))


def test_what_changed_is_on_top_and_the_rest_follows_by_shape(compared):
    base, new = sizes(n128=900, n16=500, n8=200, n32=200), sizes(n128=900, n16=500, n8=200, n32=300)
    table = (
        compared(base, new, "--format", "markdown")
        .split("**Before and after")[1]
        .split("**Busy time")[0]
    )
    assert re.findall(r"^\| `Mine` +\| `(\d+)` +\| +10 ", table, re.M) == ["32", "8", "16", "128"]


@pytest.mark.parametrize("format_", ["text", "markdown", "html"])
def test_noise_is_not_shown_as_a_factor(compared, format_):
    text = compared(kernel("Mine", 5), kernel("Mine", 6.75), "--format", format_)
    assert "0.74x" not in text
    assert "1 within noise" in text


def test_every_pipe_of_both_sides_is_shown(compared):
    base = [task("Mix", 1000, aic={"mac": 0.5}, aiv={"vec": 0.8, "mte2": 0.2})]
    new = [task("Mix", 500, aic={"mac": 1.0}, aiv={"vec": 0.4, "mte2": 0.6})]
    (change,) = json.loads(compared(base, new, "--format", "json"))["changes"]
    times = {(one["side"], one["pipe"]): (one["base_us"], one["new_us"]) for one in change["pipes"]}
    assert times == {
        ("aic", "mac"): pytest.approx((500, 500), rel=0.01),
        ("aiv", "vec"): pytest.approx((800, 200), rel=0.01),
        ("aiv", "mte2"): pytest.approx((200, 300), rel=0.01),
    }
    assert re.search(r"MTE2 (200|199) us -> (300|299) us", compared(base, new))
    for format_ in ("markdown", "html"):
        assert re.search(r"(800|799) us → (200|199) us", compared(base, new, "--format", format_))


@pytest.mark.parametrize("format_", ["text", "markdown", "html"])
def test_a_factor_is_at_least_one_and_says_which_way(compared, format_):
    text = compared(sizes(n8=100, n16=900), sizes(n8=7000, n16=300), "--format", format_)
    assert "70x slower" in text
    assert "3.00x faster" in text
    assert not re.search(r"\b0\.\d+x", text)


def test_a_sum_of_small_slowdowns_is_counted_as_its_finding_is(compared):
    base, new = (
        [row for n in range(20) for row in kernel(f"Op{n}", us, 100)] for us in (1000, 1045)
    )
    assert "1 total regressed, 20 unchanged" in compared(base, new)
