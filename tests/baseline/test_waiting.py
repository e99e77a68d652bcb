"""Growth of a device's communication and idle time against a baseline."""

import json

import pytest

import advisor
from advisor.baseline.compare import compare
from advisor.model.settings import Settings
from advisor.pipeline.check import load, regression_rule
from tests.baseline.launches import fused, in_steps, kernel
from tests.jobs import known, losses
from tests.support import check, run, task


def step(gap_us=0, collective_us=0, kernel_us=100, operators=10):
    """Ten kernels with a gap before each but the first, and then two collectives."""
    rows = [
        task(f"Op{number % operators}", kernel_us, inputs="8,8", gap_us=gap_us * bool(number))
        for number in range(10)
    ]
    collective = task(
        "hcom_allReduce_", collective_us / 2, gap_us=0, **{"Task Type": "COMMUNICATION"}
    )
    return rows + [collective] * 2 * bool(collective_us)


def steps(count=4, **parts):
    return in_steps(step(**parts), count)


def changed(rows, at, **cells):
    return [row | cells if index in at else row for index, row in enumerate(rows)]


# Each step computes for 1,000 us, so both parts have 50 us beside their room.
@pytest.mark.parametrize(
    ("base", "new", "lost"),
    [
        ({"collective_us": 400}, {"collective_us": 850}, {}),
        ({"collective_us": 400}, {"collective_us": 852}, {"communication": 452}),
        ({}, {"collective_us": 50}, {}),
        ({}, {"collective_us": 52}, {"communication": 52}),
        ({"gap_us": 100}, {"gap_us": 155.5}, {}),
        ({"gap_us": 100}, {"gap_us": 156}, {"idle time": 9 * 56}),
        ({}, {"gap_us": 20, "collective_us": 300}, {"idle time": 180, "communication": 300}),
        ({"gap_us": 100, "collective_us": 900}, {}, {}),
    ],
)
def test_growth_past_the_room_is_a_medium_regression(jobs, base, new, lost):
    result = jobs.compare(steps(**base), steps(**new))
    assert losses(result) == {subject: ("medium", 4 * us) for subject, us in lost.items()}
    assert result.verdict == "pass"


def test_it_fails_at_medium_and_says_how_much_would_have_passed(jobs):
    result = jobs.compare(steps(collective_us=400), steps(collective_us=4000), fail_on="medium")
    (finding,) = result.findings
    assert result.verdict == "fail"
    assert "from 1.6 ms to 16 ms" in finding.message
    assert "up to 3.4 ms" in finding.message
    assert "collectives" in finding.fix
    assert "pipe" not in finding.fix


@pytest.mark.parametrize(("collective_us", "severity"), [(198, "low"), (200, "medium")])
def test_its_severity_follows_the_elapsed_time(jobs, collective_us, severity):
    result = jobs.compare(steps(gap_us=1000), steps(gap_us=1000, collective_us=collective_us))
    assert losses(result) == {"communication": (severity, 4 * collective_us)}


@pytest.mark.parametrize(
    ("base", "new"),
    [
        ({"kernel_us": 100}, {"kernel_us": 55, "gap_us": 50}),
        ({"kernel_us": 100}, {"kernel_us": 55, "collective_us": 450}),
        ({"gap_us": 50}, {"collective_us": 450}),
        ({"collective_us": 450}, {"gap_us": 50}),
    ],
    ids=["faster kernels idle", "faster kernels hide less", "now early", "now late"],
)
def test_time_that_only_moved_to_another_part_is_not_lost(jobs, base, new):
    assert not jobs.compare(steps(**base), steps(**new)).findings


def test_only_what_the_other_parts_do_not_pay_for_is_lost(jobs):
    result = jobs.compare(steps(gap_us=50), steps(kernel_us=80, collective_us=1000))
    assert losses(result) == {"communication": ("medium", 4 * (1000 - 450 - 200))}
    assert "up to 2.8 ms" in result.findings[0].message


def test_a_stall_of_the_baseline_pays_for_nothing(jobs):
    base = changed(steps(), {25}, gap_us=500_000)
    assert losses(jobs.compare(base, steps(collective_us=300)))["communication"][1] == 1200


def paused(count, marked, pause_us=5000, **parts):
    one = changed(step(**{"gap_us": 30, "collective_us": 400} | parts), {0}, gap_us=pause_us)
    return in_steps(one, count) if marked else one * count


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize(("before", "after"), [(1, 10), (2, 20), (3, 10), (10, 1), (20, 3)])
def test_a_capture_of_another_length_is_no_regression(jobs, before, after, marked):
    assert not jobs.compare(paused(before, marked), paused(after, marked)).findings


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize(("before", "after"), [(2, 20), (20, 8)])
def test_nor_does_it_hide_one(jobs, before, after, marked):
    new = paused(after, marked, pause_us=9900, gap_us=600, collective_us=1200)
    found = losses(jobs.compare(paused(before, marked), new))
    assert found["communication"] == ("medium", after * 800)
    assert found["idle time"][0] == "medium"


def test_repeats_are_as_long_as_their_runs_together(jobs):
    base, new = jobs.runs(paused(1, True), paused(1, True)), jobs.runs(*[paused(6, True)] * 3)
    assert not jobs.compare(base, new, runs="repeats").findings


@pytest.mark.parametrize(("stalls", "found"), [(5, set()), (6, {"idle time"})])
def test_five_stalls_are_left_out(jobs, stalls, found):
    new = changed(steps(), range(11, 11 + stalls), gap_us=9000)
    assert set(losses(jobs.compare(steps(), new))) == found


def test_a_benchmark_is_not_bothered(jobs):
    base, new = steps(operators=4), steps(operators=4, gap_us=500, collective_us=900)
    assert not jobs.compare(base, new).findings


def test_each_rank_is_held_against_its_own(jobs):
    quick, slow = steps(collective_us=100), steps(collective_us=900)
    assert not jobs.compare(jobs.ranks(quick, slow), jobs.ranks(quick, slow)).findings
    (finding,) = jobs.compare(jobs.ranks(quick, slow), jobs.ranks(slow, slow)).findings
    assert (finding.saving_us, len(finding.profiles)) == (3200, 1)
    assert finding.profiles[0].endswith("PROF_0")


def test_a_waiver_names_the_part(prof, tmp_path):
    config = tmp_path / "advisor.toml"
    config.write_text(
        '[[waivers]]\nrule = "regression"\noperator = "communication"\nreason = "more ranks"\n'
    )
    sides = prof(steps(gap_us=20, collective_us=900)), "--baseline", prof(steps())
    report = check(*sides, "--config", config, "--select", "regression")
    waived = {one["subject"]: bool(one["waiver"]) for one in report["findings"]}
    assert waived == {"communication": True, "idle time": False}


def test_in_a_suite_only_its_case_fails(prof, tmp_path):
    for side, collective_us in (("base", 100), ("new", 900)):
        (tmp_path / side).mkdir()
        for case, us in (("train", collective_us), ("infer", 100)):
            (tmp_path / side / case).mkdir()
            prof(steps(collective_us=us)).rename(tmp_path / side / case / "PROF_0")
    result = advisor.compare(tmp_path / "base", tmp_path / "new", select=["regression"])
    assert [(one.case, one.subject) for one in result.findings] == [("train", "communication")]


def saved(folder, path, **device):
    """A baseline file. With `device`, that row has only the first release's columns."""
    assert run("baseline", folder, "-o", path).code == 0
    if device:
        document = json.loads(path.read_text())
        tables = document["profiles"][0]["tables"]
        row = dict(zip(tables["device"]["columns"], tables["device"]["rows"][0], strict=True))
        kept = "key calls tasks steps partial_steps compute_time_us duration_us total_us idle_us"
        kept += " startup_us communication_us exposed_communication_us"
        row = {name: row[name] for name in kept.split() if name in row} | device
        tables["device"] = {"columns": list(row), "rows": [list(row.values())]}
        path.write_text(json.dumps(document))
    return path


def test_a_saved_baseline_gives_the_same_loss(jobs, tmp_path):
    base = saved(jobs.runs(steps(collective_us=100)), tmp_path / "base.json")
    assert losses(jobs.compare(base, steps(collective_us=900))) == {
        "communication": ("medium", 3200)
    }


def test_start_up_that_an_earlier_release_counted_is_no_growth(jobs, tmp_path):
    # It took the eight pauses of 20 ms for start-up.
    capture = jobs.runs(paused(9, False, pause_us=20_000))
    base = saved(capture, tmp_path / "base.json", startup_us=8 * 20_000)
    assert not jobs.compare(base, capture).findings
    slower = jobs.compare(base, paused(9, False, pause_us=20_000, gap_us=3000))
    assert set(losses(slower)) == {"idle time"}


def test_nor_is_the_time_between_steps_that_it_left_out(jobs, tmp_path):
    capture = jobs.runs(paused(9, True))
    old = {"idle_us": 9 * 270, "duration_us": 9 * 1670, "startup_us": 0}
    base = saved(capture, tmp_path / "base.json", **old)
    assert all(one.known for one in advisor.compare(base, capture).findings)
    assert losses(jobs.compare(base, paused(9, True, gap_us=100)))["idle time"][0] == "medium"


def test_start_up_and_stalls_are_both_left_out(jobs):
    new = changed(steps(), [*range(1, 9), *range(21, 26)], gap_us=50_000)
    new = changed(new, range(1, 9), gap_us=900_000)
    assert not jobs.compare(steps(), new).findings


@pytest.mark.parametrize(
    ("count", "stalls", "found"),
    [(1, 1, False), (1, 2, True), (4, 3, False), (4, 4, True), (9, 5, False), (9, 6, True)],
)
def test_a_few_long_collectives_are_a_peers_stalls(jobs, count, stalls, found):
    base = steps(count, collective_us=100)
    late = [12 * (number // 2) + 10 + number % 2 for number in range(stalls)]
    new = changed(base, late, **{"Task Duration(us)": 80_000})
    assert set(losses(jobs.compare(base, new))) == ({"communication"} if found else set())


def test_one_long_wait_in_a_fused_kernel_is_a_stall(jobs):
    base = in_steps(step() + kernel("MoeDistributeDispatchV2", 60), 4)
    one, two = (changed(base, at, **{"Task Duration(us)": 9000}) for at in ({21}, {21, 32}))
    assert not jobs.compare(base, one).findings
    assert set(losses(jobs.compare(base, two))) == {"communication"}


def step_changes(*paths):
    sides = (load([path], Settings()) for path in paths)
    return compare(*sides, Settings(), regression_rule(Settings())).steps


def test_the_parts_of_the_step_are_at_equal_work(jobs):
    def capture(count, times):
        return jobs.runs(in_steps(step(gap_us=10, collective_us=400) + fused(times), count))

    (change,) = step_changes(capture(2, [60, 70]), capture(6, [170, 200])).values()
    names = ("computing_us", "fused_wait_us", "exposed_communication_us", "idle_us", "duration_us")
    assert [change.before[name] for name in names] == [6 * us for us in (1120, 10, 400, 91, 1621)]
    assert [change.after[name] for name in names] == [6 * us for us in (1120, 250, 400, 91, 1861)]
    assert "sync_us" not in change.after


def test_the_waiting_of_a_rank_that_the_baseline_lacks_is_not_called_new(jobs, tmp_path):
    job = jobs.ranks(steps(gap_us=500), steps(gap_us=500))
    base = saved(job, tmp_path / "base.json")
    document = json.loads(base.read_text())
    document["profiles"][1]["tables"] = {}
    base.write_text(json.dumps(document))
    rules = {"idle": {"scope": "device", "when": "idle_us > 0"}}
    assert jobs.check(rules, job, base).verdict == "incomplete"
    rules = {"any": {"scope": "kernel", "when": "calls > 0"}}
    assert jobs.check(rules, job, base).verdict == "fail"


@pytest.mark.parametrize(
    ("before", "after", "lost"), [(0, 1, False), (1, 1, True), (1, 0, True), (0, 0, True)]
)
def test_python_stacks_excuse_idle_time_unless_the_baseline_had_them(
    jobs, tmp_path, before, after, lost
):
    base = saved(jobs.runs(steps()), tmp_path / "base.json", with_stacks=before)
    new = saved(jobs.runs(steps(gap_us=50)), tmp_path / "new.json", with_stacks=after)
    assert bool(jobs.compare(base, new).findings) == lost


def test_two_earlier_baselines_leave_out_their_stalls_too(jobs, tmp_path):
    def old(name, rows, **device):
        return saved(jobs.runs(rows), tmp_path / name, **{"startup_us": 0} | device)

    base, stalled = old("base.json", steps()), changed(steps(), range(11, 16), gap_us=9000)
    assert not jobs.compare(base, old("stalled.json", stalled)).findings
    assert not jobs.compare(base, old("cold.json", steps(gap_us=50), startup_us=1800)).findings
    assert losses(jobs.compare(base, old("slow.json", steps(gap_us=50)))) == {
        "idle time": ("medium", 1800)
    }


def test_the_baselines_own_long_waits_are_waiting_too(jobs):
    sides = (jobs.runs(in_steps(step() + fused([us]), 4)) for us in (170, 60))
    (change,) = step_changes(*sides).values()
    assert (change.before["fused_wait_us"], change.before["computing_us"]) == (440, 4240)


def test_parts_that_were_counted_differently_are_not_set_side_by_side(jobs, tmp_path):
    gapless, pausing = jobs.runs(steps()), jobs.runs(paused(4, True))
    old = saved(gapless, tmp_path / "old.json", startup_us=0)
    untimed = saved(gapless, tmp_path / "untimed.json", duration_us=None)
    assert step_changes(old, gapless)[0].base == 0
    assert not step_changes(old, pausing)
    assert not step_changes(untimed, gapless)
    assert not step_changes(gapless, untimed)


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize(("before", "after"), [(1, 2), (1, 3), (1, 10), (2, 20)])
def test_only_the_pauses_that_the_baseline_could_not_show_are_left_out(jobs, before, after, marked):
    # Gaps of 30 us become 900. Each is as long as the others of its kind, so none is a stall.
    result = jobs.compare(paused(before, marked), paused(after, marked, gap_us=900))
    assert losses(result) == {"idle time": ("medium", after * 9 * 870)}


def test_repeats_have_no_pause_between_their_runs(jobs):
    base = jobs.runs(*[paused(2, True)] * 2)
    rows, once = paused(6, True, gap_us=900), task("Once", 0.001, gap_us=0, **{"Step Id": 6})
    new = jobs.runs(rows, rows, [*rows, once])
    assert losses(jobs.compare(base, new, runs="repeats"))["idle time"][1] == 18 * 9 * 870


def test_each_rank_has_its_own_stalls(jobs):
    stalled = changed(steps(), {25}, gap_us=9000)
    result = jobs.compare(jobs.ranks(steps(), steps()), jobs.ranks(stalled, steps(gap_us=50)))
    assert losses(result) == {"idle time": ("medium", 4 * 450)}


def test_start_up_is_no_part_of_the_elapsed_time_that_grades_a_loss(jobs):
    base = changed(steps(), {3}, gap_us=900_000)
    assert losses(jobs.compare(base, steps(collective_us=100))) == {
        "communication": ("medium", 400)
    }


def test_collectives_are_known_until_communication_grows(jobs, tmp_path):
    def job(name, total_us, **parts):
        path = saved(jobs.runs(steps(**parts)), tmp_path / name)
        document = json.loads(path.read_text())
        table = {"columns": ["key", "subject", "name", "total_us"], "rows": [[*"aaa", total_us]]}
        document["profiles"][0]["tables"]["collective"] = table
        path.write_text(json.dumps(document))
        return path

    rules = {"long": {"scope": "collective", "when": "total_us > 500"}}
    base = job("base.json", 400, collective_us=100)
    idle = job("idle.json", 700, collective_us=175, gap_us=90)
    assert known(jobs.check(rules, idle, base)) == {"a": True}
    slow = job("slow.json", 1200, collective_us=300)
    assert known(jobs.check(rules, slow, base)) == {"a": False}


@pytest.mark.parametrize(("gap_us", "is_known"), [(140, True), (300, False)])
def test_a_cause_of_idle_time_is_known_until_idle_time_grows(jobs, tmp_path, gap_us, is_known):
    new = saved(jobs.runs(steps(gap_us=gap_us)), tmp_path / "new.json")
    document = json.loads(new.read_text())
    columns = ["key", "subject", "name", "idle_cause", "calls", "total_us"]
    document["profiles"][0]["tables"]["idle"] = {
        "columns": columns,
        "rows": [[*["gc"] * 4, 2, 900]],
    }
    new.write_text(json.dumps(document))
    rules = {"cause": {"scope": "idle", "when": "total_us > 0"}}
    assert known(jobs.check(rules, new, steps(gap_us=100))) == {"gc": is_known}


def test_a_gap_that_fits_neither_count_is_no_pause_between_steps(jobs):
    # Four gaps before the second collective, in a run that is three times as long.
    base = step(collective_us=100) * 2
    new = changed(base * 3, {11, 23, 35, 47}, gap_us=2000)
    assert losses(jobs.compare(base, new)) == {"idle time": ("medium", 8000)}


def test_a_fused_product_without_shapes_is_all_computing(jobs):
    rows = step() + fused([100.001, 300], name="MatmulAllReduce", inputs=None)
    (change,) = step_changes(*(jobs.runs(in_steps(rows, 2)) for _ in range(2))).values()
    assert change.before == change.after
    assert (change.after["fused_wait_us"], change.after["computing_us"]) == (0, 2800.002)


def test_a_shorter_capture_is_charged_only_the_pauses_that_it_has(jobs):
    # A fifth of the baseline's 19 pauses is 3.8, and four steps have 3.
    result = jobs.compare(paused(20, True), paused(4, True, gap_us=900))
    assert losses(result) == {"idle time": ("medium", 4 * 9 * 870 - 0.8 * 5000)}
    assert result.workload.table("change")["status"].tolist()[-1] == "regressed"


def test_a_stall_of_the_baseline_hides_no_growth(jobs):
    base = changed(steps(collective_us=100), {25}, gap_us=500_000)
    base = changed(base, {10}, **{"Task Duration(us)": 80_000})
    assert losses(jobs.compare(base, steps(gap_us=50, collective_us=900))) == {
        "communication": ("medium", 4 * 800),
        "idle time": ("medium", 4 * 450),
    }


@pytest.mark.parametrize(
    ("at", "cells"),
    [(range(13, 20), {"gap_us": 9000}), (range(10, 84, 12), {"Task Duration(us)": 9000})],
)
def test_but_it_leaves_room_for_a_few_more_stalls(jobs, at, cells):
    base, new = (changed(steps(9, collective_us=100), at[:count], **cells) for count in (5, 7))
    assert not jobs.compare(base, new).findings


def test_what_came_once_in_a_short_baseline_may_come_again(jobs):
    def every_third(count):
        return changed(steps(count), range(15, 10 * count, 30), gap_us=9000)

    assert not jobs.compare(every_third(3), every_third(6)).findings


def test_nor_does_one_long_wait_in_the_baselines_fused_kernel(jobs):
    base, new = (step() * 4 + fused(times) for times in ([60, 60, 70, 9060], [60, 560, 560, 560]))
    # The baseline keeps 10 us twice, and as much of its stall as the candidate has.
    stall_us = 500 - 1000 / 3
    lost_us = (1500 - stall_us) - (20 + stall_us)
    assert losses(jobs.compare(base, new)) == {"communication": ("medium", round(lost_us, 3))}


def test_the_same_stall_on_both_sides_leaves_its_room(jobs):
    base, new = (changed(steps(gap_us=us), {25}, gap_us=9000) for us in (0, 50))
    assert not jobs.compare(base, new).findings
