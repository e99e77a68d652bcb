"""What the Python API promises beyond the command line."""

import re

import pandas as pd
import pytest

import advisor
from advisor.catalog.metrics import metrics
from tests.baseline.launches import SCALAR, kernel
from tests.support import ROOT, SAMPLES, run, task, write_prof

MANUAL = (ROOT / "docs" / "python-api.md").read_text(encoding="utf-8")


def test_the_manual_names_every_export_and_only_fields_that_exist():
    unnamed = [name for name in advisor.__all__ if not re.search(rf"`{name}\b", MANUAL)]
    assert unnamed == ["__version__"]
    records = re.findall(r"^\| `([A-Z]\w+)` \|.*\|(.*)\|$", MANUAL, re.MULTILINE)
    assert len(records) > 15
    for name, fields in records:
        record = getattr(advisor, name)
        assert set(re.findall(r"`(\w+)", fields)) <= {*record.__annotations__, *dir(record)}, name


def test_tables_have_booleans_and_integers_and_no_internal_metric(tmp_path):
    busy = {"vec": 0.7, "mte2": 0.5}
    rows = [*[task("Short", 5, aiv=busy)] * 3, *[task("Long", 500, aiv=busy)] * 2]
    kernels = advisor.load(write_prof(tmp_path, rows)).kernels
    assert kernels[kernels.tiny].operator.tolist() == ["Short"]
    assert kernels[~kernels.tiny].operator.tolist() == ["Long"]
    assert [repr(calls) for calls in kernels.calls.tolist()] == ["2", "3"]
    assert kernels.steps.tolist() == [pd.NA, pd.NA]
    assert [name for name in kernels.columns[1:] if metrics()[name].internal] == []


def test_a_count_with_a_fraction_is_not_rounded(tmp_path):
    table = tmp_path / "op_summary.csv"
    table.write_text("Op Name,OP Type,Task Duration(us),Block Dim\nAdd,Add,30,2.5\n")
    assert advisor.load(table).kernels.block_dim.tolist() == [2.5]


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [("scalar", "pass"), ("scalar-loop, scalar-bound", "pass"), ("cube", "fail")],
)
def test_a_waiver_names_rules_as_ignore_does(tmp_path, rule, verdict):
    prof = write_prof(tmp_path, kernel("Mine", 200, aiv=SCALAR))
    waivers = [advisor.Waiver(rule, "Accepted")]
    assert advisor.check(prof, waivers=waivers, fail_on="high").verdict == verdict


@pytest.mark.parametrize(("glob", "verdict"), [("mine_mix_aic", "pass"), ("mine_*v", "fail")])
def test_a_waiver_takes_the_name_that_the_profiler_shows(tmp_path, glob, verdict):
    prof = write_prof(tmp_path, kernel("mine_mix_aic", 200, aiv=SCALAR))
    result = advisor.check(prof, waivers=[advisor.Waiver("*", "Accepted", glob)], fail_on="high")
    assert {finding.subject for finding in result.findings} == {"mine"}
    assert repr(result).startswith(f"<Result {verdict}: ")


@pytest.mark.parametrize("sample", ["flawed", "job", "host"])
def test_a_result_has_the_public_tables_and_renders_as_the_command_does(sample):
    result = advisor.check(SAMPLES / sample)
    assert result.workload.kernels.dtypes.equals(advisor.load(SAMPLES / sample).kernels.dtypes)
    assert (
        advisor.render(result, "html") == run("check", SAMPLES / sample, "--format", "html").stdout
    )


def test_a_stored_rule_may_name_a_parameter_like_a_helper_that_came_later(bench):
    bench.rule(params={"stray_calls": 50}, when="duration_us > stray_calls", severity="low")
    assert len(bench.check(kernel("A", 100))["findings"]) == 1
