"""Runs that record no time or no rank, and the order of the notes on what was decided."""

import pytest

import advisor
from tests.baseline.launches import kernel
from tests.runs.test_decisions import (
    ROWS,
    UNTIMED,
    capture,
    load,
    of_group,
    places,
    said,
    unreadable,
)


def test_the_job_is_named_before_the_runs_that_latest_kept(tmp_path):
    for minute in (0, 1):
        for rank in (0, 1):
            capture(tmp_path / f"m{minute}r{rank}", minute, rank=rank, device=rank)
    codes = [code for code, _ in said(load(tmp_path, runs="latest"))]
    assert codes == ["one-job", "latest", "latest"]


@pytest.mark.parametrize("first", [ROWS, UNTIMED], ids=["one", "neither"])
def test_devices_without_a_time_are_runs_in_the_order_of_their_names(tmp_path, first):
    capture(tmp_path / "z9", rows=first)
    capture(tmp_path / "z10", rows=UNTIMED, device=1)
    assert places(load(tmp_path)) == {"z9": (0, 0), "z10": (0, 1)}


def test_runs_with_a_time_go_by_it_and_need_no_note_on_names(tmp_path):
    capture(tmp_path / "a", 1)
    capture(tmp_path / "b", 0)
    assert said(load(tmp_path, runs="latest")) == [("latest", {"count": 2, "kept": "a"})]


@pytest.mark.parametrize(("device", "forgiven"), [(0, True), (1, False)])
def test_without_ranks_an_unreadable_run_must_be_of_the_same_device(tmp_path, device, forgiven):
    capture(tmp_path / "new")
    unreadable(tmp_path / "old", begin_us=-9, end_us=-1, device=device)
    assert ("older-unreadable" in dict(said(load(tmp_path, runs="latest")))) == forgiven


@pytest.mark.parametrize(("hour", "forgiven"), [(12, True), (10, False)])
def test_the_last_time_in_a_folders_name_is_that_of_its_run(tmp_path, hour, forgiven):
    stamps = [f"20260101{one}0000000" for one in (22 - hour, 22 - hour, hour)]
    capture(tmp_path / "_".join(["new", *stamps]), rank=0)
    unreadable(tmp_path / "old_20260101110000000", rank=0)
    assert ("older-unreadable" in dict(said(load(tmp_path, runs="latest")))) == forgiven


def test_repeats_on_other_chips_are_refused_under_the_options_name(tmp_path):
    capture(tmp_path / "a")
    (info,) = capture(tmp_path / "b", 1).rglob("info.json.0")
    info.write_text(info.read_text().replace('"ai_core_num": 20', '"ai_core_num": 24'))
    with pytest.raises(advisor.InputError, match=r"^--repeats: would pool runs on different"):
        load(tmp_path, runs="repeats")


def test_the_pipes_give_the_times_though_they_were_captured_last(tmp_path):
    """The other group took twice as long, and the third ran as the pipes did."""
    capture(tmp_path / "a", 0, of_group("Mine", 100, **{"aiv_ub_read_bw(GB/s)": 12.5}))
    capture(tmp_path / "b", 1, of_group("Mine", 200))
    capture(tmp_path / "c", 2, kernel("Mine", 100))
    notes = said(load(tmp_path))
    assert [args for code, args in notes if code == "groups-disagree"] == [
        {"slow": "b", "main": "c"}
    ]
    assert dict(notes)["merged-groups"]["count"] == 3


def test_a_kernel_that_only_one_group_has_follows_the_others(tmp_path):
    capture(tmp_path / "a", 0, kernel("Mine", 100))
    capture(tmp_path / "b", 1, of_group("Extra", 10) + of_group("Mine", 100))
    kernels = load(tmp_path).kernels
    assert sorted(zip(kernels["operator"], kernels["vec_fp16_ratio"], strict=True)) == [
        ("Extra", 0.3),
        ("Mine", 0.3),
    ]


def test_another_groups_run_was_only_disturbed_if_its_fastest_launch_is_as_fast(tmp_path):
    capture(tmp_path / "a", 0, kernel("Mine", 100, 3))
    capture(tmp_path / "b", 1, of_group("Mine", 100) + of_group("Mine", 300) * 2)
    assert [code for code, _ in said(load(tmp_path))] == ["merged-groups"]
