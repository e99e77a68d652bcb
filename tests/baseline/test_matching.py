import json
import shutil

import pytest

from tests.baseline.launches import SCALAR, kernel, level0, notes, regressions, series, statuses
from tests.support import SAMPLES, run, task, write_prof


def test_a_change_shows_shape_calls_times_speedup_and_pipe(gate):
    # On the core for 200 and 400 us: mte2 is busy 100 us, then 300; vec 180 us on both sides.
    slow = {"vec": 0.45, "scalar": 0.05, "mte2": 0.75, "mte3": 0.15}
    report = gate(kernel("Mine", 201, 3), kernel("Mine", 401, 3, aiv=slow))
    (change,) = report["changes"]
    assert (change["shapes"], change["base_calls"], change["new_calls"]) == ("1024,1024", 3, 3)
    assert (change["base_us"], change["new_us"], change["added_us"]) == (201, 401, 600)
    assert change["speedup"] == pytest.approx(201 / 401, abs=1e-6)
    assert (change["moved_pipe"], change["moved_pipe_us"]) == ("mte2", 200)


def test_the_markdown_of_a_large_comparison_fits_a_comment(prof):
    base, new = (
        prof([task(f"Op{n}x", us, aiv=SCALAR, inputs=f"{n},4096;" * 20 + "8") for n in range(150)])
        for us in (200, 400)
    )
    done = run("compare", base, new, "--fail-on", "high", "--format", "markdown")
    assert done.code == 1
    assert "150 regressed" in done.stdout
    assert len(done.stdout) <= 65_536


def test_shapes_keep_the_kernels_of_one_operator_apart(gate):
    small = kernel("Mine", 100, 9, inputs="8")
    report = gate(small + kernel("Mine", 500), small + kernel("Mine", 1000))
    assert statuses(report) == [("Mine", "regressed"), ("Mine", "unchanged")]


def test_it_is_still_the_same_kernel(gate):
    new = {
        "Hashed": kernel("Hashed_" + "0123456789abcdef" * 2 + "_high_performance_7", 200, 4),
        "Mixed": kernel("Mixed_mix_aic", 200, 4),
        "Retiled": kernel("Retiled", 200, 4, blocks=20),
        "Retyped": kernel("Retyped", 200, 4, dtype="BF16"),
        "Split": kernel("Split", 200, 2, blocks=20) + kernel("Split", 200, 2, blocks=32),
    }
    base = [row for name in new for row in kernel(name, 200, 4)]
    report = gate(base, [row for rows in new.values() for row in rows])
    assert statuses(report) == [(name, "unchanged") for name in new]


@pytest.mark.parametrize("flipped", [False, True])
def test_level_0_names_meet_level_1_types(gate, flipped):
    named = [
        *level0("aclnnMm_MatMulCommon_MatMulV2", [100, 100, 900]),
        *level0("trans_TransData_12", [200]),
        *level0("Conv2D4", [300]),
    ]
    typed = [
        *kernel("MatMulV2", 100, 2, inputs="8"),
        *kernel("MatMulV2", 900),
        *kernel("TransData", 200),
        *kernel("Conv2D", 300),
    ]
    report = gate(*((typed, named) if flipped else (named, typed)))
    assert statuses(report) == [(op, "unchanged") for op in ("Conv2D", "MatMulV2", "TransData")]
    assert report["exit"] == 0


def test_without_shapes_a_slower_large_launch_is_not_lost_behind_the_median(gate):
    report = gate(level0("Mm", [100, 100, 100, 900] * 5), level0("Mm", [100, 100, 100, 1800] * 5))
    assert report["verdict"] != "pass"


def test_match_pairs_a_renamed_kernel(gate):
    base, new = kernel("Old", 200, 5), kernel("New", 300, 5)
    unpaired = gate(base, new)
    assert unpaired["verdict"] == "incomplete"
    assert any("--match Old=New" in note["text"] for note in unpaired["notes"])
    assert regressions(gate(base, new, "--match", "Old=New")) == {"New": "high"}


def test_a_match_that_pairs_nothing_is_reported(gate):
    report = gate(kernel("Mine", 200), kernel("Mine", 200), "--match", "Typo=Mine")
    assert "baseline-match-unused" in notes(report)
    assert statuses(report) == [("Mine", "unchanged")]


def test_a_changed_shape_is_not_a_silent_pass(gate):
    same = kernel("Same", 100)
    report = gate(same + kernel("Mine", 900), same + kernel("Mine", 50, inputs="8,8"))
    assert (report["verdict"], notes(report)["baseline-reshaped"]) == ("incomplete", "high")


def test_equal_shapes_need_not_mean_equal_work(gate):
    rows = series("IncreFlashAttention", range(100, 300, 10))
    report = gate(rows, rows)
    assert (report["verdict"], notes(report)["baseline-variable-work"]) == ("pass", None)


def recorded(folder, **chip):
    info = folder / "device_0" / "info.json.0"
    content = json.loads(info.read_text())
    content["DeviceInfo"][0] |= chip
    info.write_text(json.dumps(content))
    return folder


@pytest.mark.parametrize(
    ("chip", "code"),
    [
        ({"ai_core_num": 24, "aiv_num": 48}, "baseline-other-chip"),
        ({"aic_frequency": "1700"}, "baseline-other-clock"),
    ],
)
def test_other_hardware_is_incomplete_rather_than_a_regression(gate, prof, chip, code):
    base = recorded(prof(kernel("Mine", 200, 5, aiv=SCALAR, blocks=24)), **chip)
    report = gate(base, kernel("Mine", 400, 5, aiv=SCALAR))
    assert (report["verdict"], notes(report)[code]) == ("incomplete", "high")
    assert statuses(report) == [("Mine", "inconclusive")]


def test_an_unknown_chip_is_not_another_chip(gate, prof):
    (table,) = prof([task("Mine", 200, inputs="1024,1024")]).rglob("op_summary*")
    bare = table.rename(table.parents[2] / "bare.csv")
    assert gate(bare, kernel("Mine", 200))["verdict"] == "pass"


def job(folder, times):
    for rank, us in times.items():
        write_prof(folder / f"PROF_{rank}", kernel("Mine", us, 5), device=rank, rank=rank)
    return folder


def test_ranks_are_compared_with_themselves(gate, tmp_path):
    base = job(tmp_path / "base", {0: 200, 1: 400})
    assert not regressions(gate(base, job(tmp_path / "same", {0: 200, 1: 400})))
    swapped = gate(base, job(tmp_path / "swapped", {0: 400, 1: 200}))
    assert statuses(swapped) == [("Mine", "improved"), ("Mine", "regressed")]


@pytest.mark.parametrize(
    ("ranks", "code"), [((0,), "baseline-profile-missing"), ((0, 1, 2), "baseline-lacks-profile")]
)
def test_a_rank_on_one_side_only_is_incomplete(gate, tmp_path, ranks, code):
    base = job(tmp_path / "base", {0: 200, 1: 200})
    report = gate(base, job(tmp_path / "new", dict.fromkeys(ranks, 200)))
    assert (report["verdict"], notes(report)[code]) == ("incomplete", "high")


def test_host_reports_say_that_their_rates_were_not_compared(gate, tmp_path):
    copy = shutil.copytree(SAMPLES / "host", tmp_path / "host")
    assert "baseline-host-findings-only" in notes(gate(SAMPLES / "host", copy))


def test_one_profile_meets_one_whatever_their_ranks(prof):
    base, new = (prof(kernel("Mine", 200), rank=rank, device=rank) for rank in (0, 3))
    assert run("compare", base, new, "--fail-on", "high").code == 0
