"""--op, --exclude-op and --step against a baseline."""

import pytest

from tests.baseline.launches import in_steps, kernel, notes, regressions
from tests.support import run, write_prof

MINE, REST = kernel("Mine", 100, 10), kernel("Rest", 900, 10)


def job(folder, *ranks):
    for rank, rows in enumerate(ranks):
        write_prof(folder / f"PROF_{rank}", rows, rank=rank, device=rank)
    return folder


@pytest.mark.parametrize(("before", "verdict"), [(REST, "pass"), (MINE + REST, "incomplete")])
def test_a_rank_that_never_ran_the_operator_hides_nothing(gate, tmp_path, before, verdict):
    base, new = job(tmp_path / "a", MINE + REST, before), job(tmp_path / "b", MINE + REST, REST)
    assert gate(base, new, "--op", "Mine")["verdict"] == verdict


def test_an_excluded_operator_pays_for_nothing_under_its_old_name(gate):
    base = MINE + kernel("Old", 900, 10)
    new = MINE + kernel("New", 900, 10) + kernel("Cast", 500, 10)
    report = gate(base, new, "--match", "Old=New", "--exclude-op", "New")
    assert regressions(report) == {"Cast": "high"}


@pytest.mark.parametrize(
    ("saved", "asked", "said"),
    [
        ([], ["--step", 2], {"steps-not-stored"}),
        (["--step", 2], [], {"baseline-filtered"}),
        (["--step", 2], ["--step", 3], {"baseline-filtered"}),
        (["--step", 2], ["--step", 2], set()),
    ],
)
def test_a_baseline_file_of_other_steps_says_so(gate, prof, tmp_path, saved, asked, said):
    capture, file = prof(in_steps(MINE, 3)), tmp_path / "baseline.json"
    assert run("baseline", capture, *saved, "-o", file).code == 0
    report = gate(file, capture, *asked, "--select", "regression")
    assert notes(report).keys() & {"steps-not-stored", "baseline-filtered"} == said
