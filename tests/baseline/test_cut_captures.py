"""Captures that start or end within a step, and runs that stopped early."""

import itertools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import advisor
from tests.baseline.launches import in_steps, kernel, notes, regressions, statuses
from tests.support import run, write_prof

STEP = kernel("First", 300) + (kernel("Mine", 100) + kernel("Rest", 400)) * 2 + kernel("Last", 200)
MORE = STEP[:-1] + kernel("Mine", 100) + STEP[-1:]


def in_step(rows, step):
    return [row | {"Step Id": step} for row in rows]


EDGES = {
    "one after": ([], in_step(STEP[:1], 9)),
    "a few after": ([], in_step(STEP[:3], 9)),
    "nearly a step after": ([], in_step(STEP[:-1], 9)),
    "out of order": ([], in_step(STEP[-1:], 9)),
    "a few before": (in_step(STEP[-2:], 0), []),
    "both": (in_step(STEP[-1:], 0), in_step(STEP[:2], 9)),
    "unmarked": (STEP[-2:], STEP[:1]),
}


def capture(step, steps, edges=([], [])):
    return edges[0] + in_steps(step, steps) + edges[1]


@pytest.fixture
def gate(gate):
    return lambda *args: gate(*args, "--select", "regression")


@pytest.fixture
def saved(prof, tmp_path):
    """A baseline file. An early one does not say which steps are whole."""

    def save(rows, early=False):
        file = tmp_path / "baseline.json"
        assert run("baseline", prof(rows), "-o", file).code == 0
        document = json.loads(file.read_text())
        for table in document["profiles"][0]["tables"].values():
            for name in {"partial_steps", "stray_calls"} & set(table["columns"]) if early else ():
                position = table["columns"].index(name)
                for row in (table["columns"], *table["rows"]):
                    del row[position]
        file.write_text(json.dumps(document))
        return file

    return save


@pytest.mark.parametrize(("name", "steps"), list(zip(EDGES, itertools.cycle([1, 3]))))
def test_stray_launches_are_no_step_and_no_calls(gate, name, steps):
    edges = EDGES[name]
    plain, frayed = capture(STEP, steps), capture(STEP, steps, edges)
    for base, new in ((plain, frayed), (frayed, plain)):
        report = gate(base, new)
        assert {status for _, status in statuses(report)} == {"unchanged"}
        assert (report["verdict"], "baseline-other-steps" in notes(report)) == ("pass", False)
    # 100 us more in a step of 1,500.
    assert regressions(gate(frayed, capture(MORE, steps))) == {"Mine": "high"}
    assert regressions(gate(plain, capture(MORE, steps, edges))) == {"Mine": "high"}


@pytest.mark.parametrize("early", [False, True])
@pytest.mark.parametrize(("steps", "edges"), [(1, "one after"), (2, "a few after"), (5, "both")])
def test_nor_in_a_baseline_file(gate, saved, early, steps, edges):
    step = STEP[:3] + kernel("A", 5) + kernel("B", 5) + kernel("C", 5) + STEP[3:]
    file = saved(capture(step, steps, EDGES[edges]), early)
    for new in (capture(step, 4), capture(step, steps, EDGES[edges])):
        assert {status for _, status in statuses(gate(file, new))} == {"unchanged"}
    more = step + kernel("Mine", 100)
    assert regressions(gate(file, capture(more, steps))) == {"Mine": "high"}


@pytest.mark.parametrize("early", [False, True])
def test_twice_the_calls_in_each_step_are_not_a_partial_step(gate, saved, early):
    set_up = in_step(kernel("Init", 50), 1)
    file = saved(set_up + in_steps(STEP, 2), early)
    assert gate(file, set_up + in_steps(STEP * 2, 2))["verdict"] == "fail"


def test_a_new_kernel_in_a_partial_step_counts(gate):
    new = capture(STEP, 2, ([], in_step(kernel("Save", 300), 3)))
    assert regressions(gate(capture(STEP, 2), new)) == {"Save": "high"}


def test_a_step_after_a_longer_warm_up_is_whole(gate):
    warm_up = in_step(kernel("Init", 10, 5), 1)
    report = gate(warm_up + in_steps(STEP, 2), warm_up + in_steps(STEP, 4))
    assert "has 2 whole steps and this has 4" in " ".join(note["text"] for note in report["notes"])


def new_kernels(count, us, inputs="8"):
    return [row for number in range(count) for row in kernel(f"New{number}", us, inputs=inputs)]


SET_UP = kernel("First", 100, 10)
WORK = [row for name in "ABC" for row in kernel(name, 1000, 10)]


@pytest.mark.parametrize(
    ("came", "verdict"),
    [
        (new_kernels(1, 3), "incomplete"),
        (new_kernels(5, 25), "incomplete"),
        (new_kernels(5, 3, inputs="1024,1024"), "incomplete"),
        # 30,000 us are gone: 20 x 1,500.
        (new_kernels(1, 1499), "incomplete"),
        (new_kernels(1, 1500), "pass"),
        (kernel("First", 100, 15), "pass"),
        # With the same inputs, it stands for one of the three, and for 20,000 us more: 20 x 1,000.
        (new_kernels(1, 999, inputs="1024,1024"), "incomplete"),
        (new_kernels(1, 1000, inputs="1024,1024"), "pass"),
        (new_kernels(3, 20, inputs="1024,1024"), "pass"),
    ],
)
def test_new_kernels_stand_in_only_for_what_they_could_have_replaced(gate, came, verdict):
    report = gate(in_steps(SET_UP + WORK, 1), in_steps(SET_UP + came, 1))
    assert (report["verdict"], "baseline-kernels-gone" in notes(report)) == (verdict, True)


def test_a_step_that_stopped_after_its_first_layer_does_not_pass(gate):
    layer = kernel("Mine", 100) + kernel("Rest", 400)
    assert gate(in_steps(layer * 8, 1), in_steps(layer, 1))["verdict"] == "incomplete"
    assert gate(layer * 8, layer)["verdict"] == "pass"  # a shorter loop


LOSSES = {
    "slower": [row | {"Task Duration(us)": 200} if row in STEP[1:2] else row for row in STEP],
    "more calls": MORE,
    "added": STEP + kernel("Cast", 200),
}


def damaged(text, kind, at, whole_rows):
    """Rows cut off at either end leave no trace, so `whole_rows` of them always stay."""
    header, *rows = text.splitlines(keepends=True)
    row = int(at * len(rows))
    kept = max(row, whole_rows)
    cells = rows[row].split(",")
    cells[header.split(",").index("Task Duration(us)")] = "#VALUE!"
    return header + "".join(
        {
            "end lost": rows[:kept],
            "start lost": rows[-kept:],
            "cut in a row": [*rows[:row], rows[row][:60]],
            "no duration": [*rows[:row], ",".join(cells), *rows[row + 1 :]],
            "zeroed": [*rows[:row], "\0" * 300, *rows[row + 1 :]],
        }[kind]
    )


@settings(max_examples=30)
@given(
    loss=st.sampled_from(list(LOSSES)),
    side=st.sampled_from([0, 1]),
    steps=st.integers(1, 3),
    kind=st.sampled_from(["end lost", "start lost", "cut in a row", "no duration", "zeroed"]),
    at=st.integers(0, 20),
)
def test_no_damage_turns_a_failing_comparison_into_a_pass(
    tmp_path_factory, loss, side, steps, kind, at
):
    folder, sides = tmp_path_factory.mktemp("pair"), (STEP, LOSSES[loss])
    paths = [write_prof(folder / f"PROF_{n}", in_steps(s, steps)) for n, s in enumerate(sides)]
    options = {"select": ["regression"], "fail_on": "high"}
    assert advisor.compare(*paths, **options).verdict == "fail"
    (table,) = paths[side].rglob("op_summary*")
    # Less than one step of the candidate may lack the very launch that is new.
    table.write_text(damaged(table.read_text(), kind, at / 21, len(sides[1]) if side else 1))
    try:
        verdict = advisor.compare(*paths, **options).verdict
    except advisor.InputError:
        verdict = "error"
    assert verdict != "pass"
