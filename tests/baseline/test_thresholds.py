"""The numbers of a comparison can be set, and each moves only what it describes."""

import pytest

from tests.baseline.launches import SCALAR, kernel, notes
from tests.baseline.test_known import known, waiting


@pytest.fixture
def config(tmp_path):
    def written(text):
        (tmp_path / "advisor.toml").write_text(text)
        return "--config", tmp_path / "advisor.toml"

    return written


@pytest.mark.parametrize(("noise", "verdict"), [(0.19, "fail"), (0.21, "pass")])
def test_the_noise_of_one_launch(gate, config, noise, verdict):
    options = config(f"[thresholds]\nnoise_launch_under_1ms = {noise}\n")
    assert gate(kernel("Mine", 500), kernel("Mine", 600), *options)["verdict"] == verdict


@pytest.mark.parametrize(("share", "hides"), [(0.39, "high"), (0.41, None)])
def test_the_time_that_may_change_its_shapes(gate, config, share, hides):
    base, new = (kernel("Rest", 600) + kernel("Mine", 400, inputs=shape) for shape in ("8", "9"))
    report = gate(base, new, *config(f"[thresholds]\nreshaped_max_share = {share}\n"))
    assert notes(report)["baseline-reshaped"] == hides


@pytest.mark.parametrize(("growth", "is_known"), [(0.9, False), (1.1, True)])
def test_how_much_a_known_finding_may_grow(gate, config, tmp_path, growth, is_known):
    rule = "{id: all, title: T, message: M, when: calls > 0, saving_us: duration_us}"
    (tmp_path / "all.yaml").write_text(rule)
    options = config(f"[thresholds]\nknown_growth = {growth}\n")
    base, new = kernel("Mine", 200, aiv=SCALAR), kernel("Mine", 400, aiv=SCALAR)
    report = gate(base, new, *options, "--rules", tmp_path / "all.yaml", "--select", "all")
    assert known(report, "all") == [is_known]


@pytest.mark.parametrize(
    ("text", "is_known"),
    [
        ("[rules.regression.params]\nhigh_share = 9\n", False),
        ("[thresholds]\nknown_wait_share = 1\n", True),
    ],
)
def test_idle_time_has_a_threshold_of_its_own(gate, config, text, is_known):
    """Each launch of 100 us waits 100 us, where the limit is 10 us * 1.5 and a share of 100 us."""
    report = gate(waiting(10), waiting(100), *config(text), fail_on="low")
    assert known(report, "host-bound") == [is_known]
