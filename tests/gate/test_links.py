"""Which scopes can explain each other, and what a link between the others gets."""

import pytest

from tests.baseline.launches import kernel
from tests.support import check

ROWS = kernel("Cast", 100, gap_us=100) * 2 + kernel("Add", 100, gap_us=100)


def explained(report):
    return {(f["rule"], f["subject"]): f["explained_by"] for f in report["findings"]}


def unlinked(report):
    return [note["args"] for note in report["notes"] if note["code"] == "explains-unlinked"]


def test_a_family_explains_only_its_own_kernels(bench):
    bench.rule("casts", scope="family", when="family == 'cast'", severity="low", explains=["each"])
    bench.rule("each", when="calls > 0", severity="low")
    report = bench.check(ROWS)
    assert explained(report) == {
        ("casts", "cast"): None,
        ("each", "Cast"): "casts",
        ("each", "Add"): None,
    }
    assert unlinked(report) == []


@pytest.mark.parametrize(("share", "cause"), [(0.3, "adds"), (0.31, None)])
def test_a_kernel_explains_its_device_from_a_share_of_the_saving(bench, tmp_path, share, cause):
    bench.rule("adds", when="operator == 'Add'", saving_us="30", explains=["whole"])
    bench.rule("whole", scope="device", when="tasks > 0", saving_us="100")
    config = tmp_path / "advisor.toml"
    config.write_text(f"[thresholds]\ncause_min_share = {share}\n")
    assert explained(bench.check(ROWS, "--config", config))["whole", "device"] == cause


@pytest.mark.parametrize("key", ["explains", "explained_by"])
def test_a_link_that_can_never_hold_is_named(bench, key):
    bench.rule("gpus", scope="gpu", when="gpu_gflops > 0", severity="low")
    bench.rule("each", when="calls > 0", severity="low", **{key: ["gpus"]})
    assert unlinked(bench.check(ROWS)) == [{"rule": "each", "key": key, "name": "gpus"}]


def test_every_built_in_link_can_hold(project):
    project.write("advisor.toml", "")
    assert unlinked(check(project.profile(ROWS))) == []
