"""Budgets on simulated time."""

import pytest

from tests.readers.simulated_runs import write_run
from tests.support import check


@pytest.mark.parametrize(
    ("traced", "limit", "verdict"),
    [(True, 120, "pass"), (True, 80, "fail"), (False, 80, "incomplete"), (False, 40, "fail")],
)
def test_a_lower_bound_can_break_a_budget_but_not_keep_it(tmp_path, traced, limit, verdict):
    # It takes 100 us, and its longest instruction 50.
    folder, config = write_run(tmp_path / "run", traced=traced), tmp_path / "advisor.toml"
    config.write_text(f'[[budgets]]\noperator = "*"\nlimit = "duration_us <= {limit}"\n')
    assert check(folder, "--config", config, "--fail-on", "high")["verdict"] == verdict
