"""What the Python API promises beyond the command line."""

import dataclasses
import typing

import pytest

import advisor
from tests.baseline.launches import SCALAR, kernel
from tests.support import write_prof


def records_in(hint):
    if dataclasses.is_dataclass(hint):
        yield hint
        hint_parts = typing.get_type_hints(hint).values()
    else:
        hint_parts = typing.get_args(hint)
    for part in hint_parts:
        yield from records_in(part)


def test_every_record_in_a_result_has_a_public_name():
    records = set(records_in(advisor.Result))
    assert advisor.Occurrence in records
    assert records <= {getattr(advisor, name) for name in advisor.__all__}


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
