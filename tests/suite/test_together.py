"""Cases are judged in one table, and none may change the result of another."""

import random
import shutil

import pytest

import advisor
from tests.suite.library import CALM, SCALAR_LOOP, capture
from tests.support import SAMPLES, task, write_table

CUBE = {"mac": 0.8, "mte2": 0.5}
COUNTERS = ("aiv_", "aic_", "aicore_")
FROM_SAMPLES = {
    "model": ("healthy", "flawed"),
    "job": ("job", "job"),
    "other-chip": ("unified", "decode"),
    "simulated": ("simulator", "simulator"),
    "host": ("host", "host"),
}


def kernel(pick, operator):
    size = pick.choice([1024, 4096])
    counters = pick.choice([{"aiv": CALM}, {"aiv": SCALAR_LOOP}, {"aic": CUBE}])
    us = pick.choice([8, 50, 900])
    return task(operator, us, inputs=f"{size},512", outputs=f"{size},512", **counters)


def changed(pick, row):
    """What a commit makes of a kernel: nothing, another one, or several."""
    operator, us = row["OP Type"], row["Task Duration(us)"]
    slower, faster = (row | {"Task Duration(us)": us * factor} for factor in (1.6, 0.5))
    renamed = row | dict.fromkeys(["Op Name", "OP Type"], f"{operator}V2")
    return pick.choice(
        [[row], [slower], [faster], [], [row, row], [renamed], [kernel(pick, operator)]]
    )


def write_case(pick, folder, rows, ranks):
    """With all columns, without counters, or with names alone. A bare table names no chip."""
    lacking = pick.choice([(), (), COUNTERS, (*COUNTERS, "Input", "Output", "OP Type")])
    rows = [{n: cell for n, cell in row.items() if not n.startswith(lacking)} for row in rows] * 6
    if ranks:
        for rank in range(ranks):
            capture(folder / f"rank{rank}", rows, rank=rank, device=rank)
    else:
        write_table(folder / "op_summary.csv", rows)


def write_sides(root, seed):
    """Six cases that share their operators' names, one that is gone, and one that is new."""
    pick = random.Random(seed)
    for number in range(8):
        before = [kernel(pick, name) for name in pick.sample(["Add", "Mul", "my_gelu"], 2)]
        after = [new for row in before for new in changed(pick, row)] or before
        ranks = pick.choice([0, 1, 1, 2])
        for side, rows, absent in (("old", before, 3), ("new", after, 7)):
            if number != absent:
                write_case(pick, root / side / f"case{number}", rows, ranks)


def assert_same_one_by_one(root, monkeypatch, **options):
    def compare():
        return advisor.compare(root / "old", root / "new", suite=True, fail_on="high", **options)

    together = compare()
    monkeypatch.setattr("advisor.pipeline.suite._BATCH", 1)
    alone = compare()
    for own, expected in zip(together.cases, alone.cases, strict=True):
        for name in ("findings", "rules", "notes", "changes", "total", "fixed", "steps"):
            assert getattr(own.result, name) == getattr(expected.result, name), (own.name, name)
    assert advisor.render(together, "json") == advisor.render(alone, "json")
    return together


@pytest.mark.parametrize(
    ("seed", "options"),
    [
        (1, {}),
        (
            2,
            {
                "matches": {"Add": "*V2"},
                "waivers": [advisor.Waiver("regression", "Accepted", case="case1*")],
                "budgets": [advisor.Budget("duration_us < 60", case="case[25]")],
            },
        ),
    ],
)
def test_cases_with_the_same_operators(tmp_path, monkeypatch, seed, options):
    write_sides(tmp_path, seed)
    result = assert_same_one_by_one(tmp_path, monkeypatch, **options)
    assert {case.status for case in result.cases} == {"compared", "new", "missing"}
    assert {finding.known for finding in result.findings} == {True, False}


def test_cases_of_every_kind(tmp_path, monkeypatch):
    for case, samples in FROM_SAMPLES.items():
        for side, sample in zip(("old", "new"), samples, strict=True):
            shutil.copytree(SAMPLES / sample, tmp_path / side / case)
    result = assert_same_one_by_one(tmp_path, monkeypatch)
    assert {case.name for case in result.cases} == set(FROM_SAMPLES)


def test_a_type_in_one_case_does_not_name_a_kernel_in_another(tmp_path):
    """At level 0, `trans_Cast_1` is taken for a Cast only if its own baseline has one."""
    typed, other = (task(name, 50, aiv=CALM, inputs="8,8") for name in ("Cast", "Mul"))
    named = {"Op Name": "trans_Cast_1", "Task Duration(us)": 50}
    for case, before, after in (("a", typed, typed), ("b", other, named)):
        write_table(tmp_path / "old" / case / "op_summary.csv", [before] * 6)
        write_table(tmp_path / "new" / case / "op_summary.csv", [after] * 6)
    result = advisor.compare(tmp_path / "old", tmp_path / "new", suite=True)
    assert {one.operator for one in result.changes if one.case == "b"} == {"Mul", "trans_Cast_1"}


def test_a_case_has_no_metric_that_it_lacks_alone():
    """Such as the time for which peers held up its device: other cases are no peers."""
    suite, alone = (advisor.load(SAMPLES / path) for path in ("suite/main", "suite/main/add/large"))
    assert suite.profiles[0].case == "add/large"
    for scope, rows in suite.tables.items():
        own, expected = (
            it.dropna(axis=1, how="all") for it in (rows[rows["profile"] == 0], alone.table(scope))
        )
        assert set(own) == set(expected), scope
