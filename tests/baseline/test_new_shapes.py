"""A kernel with new shapes is held against the one that it replaces."""

import json
import re

import pytest

import advisor
from tests.baseline.launches import in_steps, kernel
from tests.support import SAMPLES, run

REST = kernel("Rest", 1000, 10)


def shaped(times):
    return [row for inputs, us in times.items() for row in kernel("Mine", us, 4, inputs=inputs)]


@pytest.fixture
def compared(jobs):
    def report(base, new, format):
        sides = (jobs.runs(in_steps(rows + REST * 5, 1)) for rows in (base, new))
        return run("compare", *sides, "--select", "regression", "--format", format).stdout

    return report


def lost(report):
    (finding,) = json.loads(report)["findings"]
    return {one["shapes"]: one["saving_us"] for one in finding["kernels"]}


def test_each_loses_what_it_grew_by(compared):
    base = shaped({"64,1000": 1000, "1000,64": 1000, "1000,1000": 2000})
    new = shaped({"1001,64": 3000, "1001,1001": 2000, "64,1001": 1100})
    assert lost(compared(base, new, "json")) == {"1001,64": 8000, "64,1001": 400}


def test_the_message_tells_one_kernels_loss_from_its_operators(compared):
    base = shaped({"64,1000": 1000, "1000,64": 1000})
    report = compared(base, shaped({"64,1001": 3000, "1001,64": 1250}), "json")
    message = json.loads(report)["findings"][0]["message"]
    assert "from 4 ms to 12 ms. With its other kernels, the operator lost 9 ms" in message


def test_a_kernel_that_is_new_does_not_take_the_place_of_a_nearer_one(compared):
    new = shaped({"8,8": 500, "64,1001": 1100})
    assert lost(compared(shaped({"64,1000": 1000}), new, "json")) == {"8,8": 2000, "64,1001": 400}


def test_a_gain_in_one_shape_is_subtracted_where_the_reader_sees_it(compared):
    base = shaped({"64,1000": 1000, "1000,64": 1000})
    report = compared(base, shaped({"64,1001": 3000, "1001,64": 750}), "json")
    assert lost(report) == {"64,1001": 7000}
    message = json.loads(report)["findings"][0]["message"]
    assert re.search(r"from 4 ms to 12 ms\. After subtracting 1 ms .* the loss is 7 ms", message)


@pytest.mark.parametrize(
    ("count", "inputs"), [(3, "{},64;4"), (40, "{},65")], ids=["another input", "too many"]
)
def test_shapes_without_partners_lose_time_only_together(compared, count, inputs):
    base = shaped({f"{size},64": 1000 for size in range(count)})
    new = shaped({inputs.format(size): 1000 if size else 21000 for size in range(count)})
    report = compared(base, new, "json")
    assert lost(report) == {None: 80000}
    (finding,) = json.loads(report)["findings"]
    assert finding["severity"] == "high"
    assert f"from {4 * count} ms to {4 * count + 80} ms. The old and new" in finding["message"]
    assert f"1 total regressed, 1 unchanged, {count} added" in compared(base, new, "markdown")


def test_shapes_without_partners_that_gained_do_not_share_anothers_loss(compared):
    base = shaped({"64,1000": 1000, "8": 500, "16": 500})
    new = shaped({"64,1001": 3000, "8;4": 250, "16;4": 250})
    assert lost(compared(base, new, "json")) == {"64,1001": 6000}


@pytest.mark.parametrize(("glob", "gates"), [("layer*", False), ("layer8", True)])
def test_a_joint_loss_is_waived_by_the_names_of_all_its_kernels(jobs, glob, gates):
    new = [
        row | {"Op Name": f"layer{size}"} for size in (8, 16) for row in shaped({f"{size};4": 3000})
    ]
    sides = (jobs.runs(in_steps(rows + REST * 5, 1)) for rows in (shaped({"8": 1000}), new))
    waivers = [advisor.Waiver("regression", "Accepted", operator=glob)]
    (finding,) = advisor.compare(*sides, select=["regression"], waivers=waivers).findings
    assert finding.gates == gates


def test_the_two_share_a_row_of_the_table(compared):
    text = compared(shaped({"64,1000": 1000}), shaped({"64,1001": 3000}), "markdown")
    assert re.search(r"64,1000->1001\W+4\W+1 ms\W+3 ms\W+new shapes\W+regressed\W+\+8 ms", text)
    assert "1 regressed, 1 unchanged" in text


def test_the_samples_count_agrees_with_their_findings():
    sides = SAMPLES / "healthy", SAMPLES / "flawed"
    text = run("compare", *sides, "--select", "regression", "--format", "markdown").stdout
    # Three got slower, five have new shapes (three of them MatMulV3), and a Cast is new.
    assert "7 operators regressed (9 kernels), 15 unchanged" in text
    assert len(re.findall(r"\| `regression` +\|", text)) == 7
