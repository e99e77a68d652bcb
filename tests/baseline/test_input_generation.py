"""What only makes a benchmark's inputs neither pays for its work nor dilutes it."""

import pytest

from tests.baseline.launches import in_steps, kernel
from tests.jobs import losses, noted

DRAW = kernel("DSARandomNormal", 100_000, inputs="2")
REST = kernel("Rest", 200, 10, inputs="4")


@pytest.mark.parametrize("gone", [DRAW, kernel("Fill", 100_000, inputs="2")], ids=["draw", "fill"])
def test_its_removal_pays_for_no_added_work(jobs, gone):
    result = jobs.compare(gone + REST, REST + kernel("Extra", 200, 10))
    assert losses(result) == {"Extra": ("high", 2000)}


def test_a_fill_within_the_loop_can_be_fused(jobs):
    base = REST + kernel("Fill", 50, 10) + kernel("Old", 100, 10)
    assert jobs.compare(base, REST + kernel("Fused", 140, 10)).verdict == "pass"


def test_it_is_no_part_of_the_total(jobs):
    total = jobs.compare(DRAW + REST, DRAW + kernel("Rest", 230, 10, inputs="4")).total
    assert (total.base_us, total.new_us, total.status) == (2000, 2300, "regressed")


@pytest.mark.parametrize(
    ("base", "new", "code"),
    [
        (REST + kernel("Mine", 100, 10), REST + kernel("Fill", 60), "baseline-kernels-gone"),
        (
            REST + kernel("Mine", 2000, 10),
            REST + kernel("Mine", 1000, 10, inputs="8"),
            "baseline-reshaped",
        ),
        (kernel("Mine", 200), kernel("Other", 100, inputs="8"), "baseline-nothing-in-common"),
        (
            in_steps(kernel("A", 200) + kernel("Mine", 200, 10), 1),
            in_steps(kernel("A", 200) + kernel("Mine", 200), 1),
            "baseline-kernels-gone",
        ),
    ],
    ids=["gone", "other shapes", "another workload", "calls gone"],
)
def test_it_makes_no_comparison_complete(jobs, base, new, code):
    draw = in_steps(DRAW, 1) if "Step Id" in base[0] else DRAW
    result = jobs.compare(draw + base, draw + new)
    assert (result.verdict, noted(result, code)[0][1]) == ("incomplete", "high")
