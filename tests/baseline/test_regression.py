from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import advisor
from tests.baseline.launches import in_steps, kernel, notes, regressions, series, statuses
from tests.support import FIRST_START_NS, check, findings, task, write_prof

REST = kernel("Rest", 900, 10)


@pytest.fixture
def gate(gate):
    """The other rules would only take time."""
    return lambda *args, **more: gate(*args, "--select", "regression", **more)


def test_a_change_must_be_large_and_beyond_noise(gate):
    cases = [
        (5, 1, 7, "unchanged"),  # +40%, and single launches differ by 45%
        (5, 1, 8, "regressed"),
        (50, 1, 67, "unchanged"),
        (50, 1, 70, "regressed"),
        (500, 1, 555, "unchanged"),
        (500, 1, 565, "regressed"),
        (5000, 1, 5400, "unchanged"),
        (5000, 1, 5500, "regressed"),
        (50, 200, 55, "regressed"),
        (500, 200, 520, "unchanged"),  # beyond noise, but not large
        (5, 200, 5.5, "unchanged"),  # a whole run can shift by that much
        (500, 1, 400, "improved"),
    ]
    base, new, expected = [], [], []
    for letter, (us, calls, slowed, status) in zip("ABCDEFGHIJKL", cases, strict=True):
        base += kernel(f"Op{letter}", us, calls)
        new += kernel(f"Op{letter}", slowed, calls)
        expected.append((f"Op{letter}", status))
    assert statuses(gate(base, new)) == expected


def test_a_short_kernel_can_fail_the_gate(gate):
    report = gate(kernel("Mine", 5), kernel("Mine", 8))
    assert (report["exit"], regressions(report)) == (1, {"Mine": "high"})


def test_ignoring_the_rule_is_not_silent(prof):
    base, new = prof(kernel("Mine", 5)), prof(kernel("Mine", 8))
    report = check(new, "--baseline", base, "--fail-on", "high", "--ignore", "regression")
    assert (report["exit"], statuses(report)) == (0, [("Mine", "regressed")])
    assert "baseline-regression-off" in notes(report)


@pytest.mark.parametrize(("us", "severity"), [(119, "low"), (120, "medium"), (150, "high")])
def test_severity_follows_the_share_of_the_baselines_compute_time(gate, us, severity):
    # Ten launches lose 190, 200 and 500 of 10,000 us.
    report = gate(REST + kernel("Mine", 100, 10), REST + kernel("Mine", us, 10))
    assert regressions(report) == {"Mine": severity}


def shapes(op, us, count):
    return [row for size in range(1, count + 1) for row in kernel(op, us, inputs=str(size))]


@pytest.mark.parametrize("us", [100, 65], ids=["each beyond noise", "only together"])
def test_an_operators_small_kernels_add_up(gate, us):
    report = gate(REST + shapes("Mine", 50, 40), REST + shapes("Mine", us, 40))
    assert regressions(report) == {"Mine": "high"}
    assert findings(report, "regression")[0]["saving_us"] == pytest.approx(40 * (us - 50))


def operators(us, count=30):
    return [row for number in range(count) for row in kernel(f"Op{number}", us)]


@pytest.mark.parametrize(("us", "severity"), [(204, None), (208, "medium"), (216, "high")])
def test_many_small_slowdowns_add_up(gate, us, severity):
    report = gate(operators(200), operators(us))
    assert regressions(report) == ({"all kernels": severity} if severity else {})


def test_low_regressions_add_up(gate):
    report = gate(REST + operators(100, 15), REST + operators(145, 15))
    assert regressions(report) == {"all kernels": "high"} | {f"Op{n}": "low" for n in range(15)}


def test_an_added_kernel_counts(gate):
    report = gate(REST, REST + kernel("Cast", 100, 10))
    assert regressions(report) == {"Cast": "high"}
    assert ("Cast", "added") in statuses(report)


@pytest.mark.parametrize(("us", "lost"), [(150, None), (204, None), (300, 1000)])
def test_a_replaced_kernel_offsets_its_replacement(gate, us, lost):
    base = REST + kernel("Mul", 100, 10) + kernel("Plus", 100, 10)
    report = gate(base, REST + kernel("Fused", us, 10))
    assert [f["saving_us"] for f in findings(report, "regression")] == ([lost] if lost else [])
    assert ("Mul", "removed") in statuses(report)


def test_more_calls_count(gate):
    report = gate(REST + kernel("Mine", 100, 10), REST + kernel("Mine", 100, 20))
    assert regressions(report) == {"Mine": "high"}
    assert "calls from 10 to 20" in findings(report, "regression")[0]["message"]


def test_one_row_lost_at_the_edge_of_the_baseline_is_not_a_call_more(gate):
    assert not regressions(gate(REST + kernel("Mine", 900, 9), REST + kernel("Mine", 900, 10)))


def test_more_but_shorter_calls_are_no_loss(gate):
    assert not regressions(gate(REST + kernel("Mine", 200, 10), REST + kernel("Mine", 100, 20)))


@pytest.mark.parametrize(("before", "after"), [(20, 200), (200, 20)])
def test_a_longer_loop_is_not_more_calls(gate, before, after):
    def benchmark(loops, us=100):
        return kernel("Fill", 900) + (kernel("Mine", us) + kernel("Copy", 30)) * loops

    report = gate(benchmark(before), benchmark(after))
    assert {status for _, status in statuses(report)} == {"unchanged"}
    assert "baseline-other-length" in notes(report)
    assert regressions(gate(benchmark(before), benchmark(after, 130))) == {"Mine": "high"}


def test_marked_steps_are_compared_step_by_step(gate):
    step = kernel("Mine", 100, 2) + kernel("Rest", 300)
    assert not regressions(gate(in_steps(step, 2), in_steps(step, 5)))
    twice = gate(in_steps(step, 4), in_steps(step + kernel("Mine", 100, 2), 2))
    assert regressions(twice) == {"Mine": "high"}


def test_a_move_to_the_ai_cpu_counts_even_within_noise(gate):
    moved = [task("Mine", 52, inputs="1024,1024", dtype="INT64", **{"Task Type": "AI_CPU"})]
    (found,) = findings(gate(REST + kernel("Mine", 50), REST + moved), "regression")
    assert "AI CPU" in found["message"]


@pytest.mark.parametrize(
    "times", [[900] + [100] * 19, [100] * 10 + [9000] + [100] * 9], ids=["warm-up", "one stall"]
)
def test_one_slow_launch_is_no_regression(gate, times):
    report = gate(kernel("Mine", 100, 20), series("Mine", times))
    assert (report["verdict"], statuses(report)) == ("pass", [("Mine", "unchanged")])


SCATTERED = [100, 260, 105, 180, 320, 140, 100, 210]


@pytest.mark.parametrize(
    "times",
    [SCATTERED, [100, 100, 100, 100, 500] * 4, ([100] * 39 + [900]) * 6, [300] * 30 + [100] * 70],
    ids=["all", "tail", "rare but recurring", "more than a warm-up"],
)
def test_scatter_is_inconclusive(gate, times):
    report = gate(kernel("Mine", 100, len(times)), series("Mine", times))
    assert (report["verdict"], statuses(report)) == ("incomplete", [("Mine", "inconclusive")])


def test_scatter_that_cannot_hide_a_failure_passes(gate):
    rest = kernel("Rest", 9000, 8)
    base = rest + kernel("Mine", 100, 8)
    # Those take 1.77 times as long on average, which is high at any share. These take 1.34 times.
    assert gate(base, rest + series("Mine", SCATTERED))["verdict"] == "incomplete"
    new = rest + series("Mine", [100, 160, 105, 140, 190, 120, 100, 160])
    assert gate(base, new)["verdict"] == "pass"
    assert gate(base, new, fail_on="low")["verdict"] == "incomplete"


def test_a_kernels_own_scatter_on_a_quiet_card_does_not_block_the_gate(gate):
    """One shape, found in the cache by half of its launches. It is 2.5% of the time."""
    rows = kernel("Rest", 585, 10) + series("Mine", [20, 40] * 2 + [30])
    report = gate(rows, rows, fail_on="medium")
    assert (report["verdict"], statuses(report)[0]) == ("pass", ("Mine", "inconclusive"))


def test_a_loss_split_between_steady_and_scattered_kernels_does_not_pass(gate):
    """400 and 2 x 80 us of about 10,200: 3.9% is certain, and the rest takes it past 5%."""

    def rows(steady_us, times):
        return REST + kernel("Mine", steady_us, 10) + series("Mine", times, inputs="8")

    assert gate(rows(95, [100, 250]), rows(135, [180, 330]))["exit"] != 0


@pytest.mark.parametrize(
    ("gone", "came", "verdict", "noted"),
    [
        (REST, [], "incomplete", True),
        (kernel("Rest", 100, 10), [], "incomplete", True),
        (kernel("TransData", 900, 10), [], "pass", True),
        (REST, kernel("Fused", 80), "pass", True),
        (REST, kernel("Fused", 8000), "pass", False),
    ],
    ids=["stopped early", "only half", "overhead", "a far faster replacement", "a replacement"],
)
def test_a_run_that_lost_most_of_its_work_does_not_pass(gate, gone, came, verdict, noted):
    first = kernel("First", 100, 10)
    report = gate(first + gone, first + came)
    assert (report["verdict"], "baseline-kernels-gone" in notes(report)) == (verdict, noted)


@pytest.mark.parametrize(("expires", "verdict"), [(date.max, "pass"), (date.min, "fail")])
def test_a_waived_loss_does_not_come_back_in_the_sum(prof, expires, verdict):
    """400 and 200 us of 11,000: 5.5% together."""
    base = prof(REST + kernel("Mine", 100, 10) + kernel("Other", 100, 10))
    new = prof(REST + kernel("Mine", 140, 10) + kernel("Other", 120, 10))
    waivers = [advisor.Waiver("regression", "Accepted", "Mine", expires)]
    result = advisor.compare(base, new, select=["regression"], waivers=waivers, fail_on="high")
    assert result.verdict == verdict


def test_a_slowdown_beyond_the_scatter_fails(gate):
    slow = series("Mine", [10 * us for us in SCATTERED])
    assert gate(series("Mine", SCATTERED), slow)["verdict"] == "fail"


def repeats(folder, times):
    for number, us in enumerate(times):
        start_ns = FIRST_START_NS + number * 10**12
        write_prof(folder / f"PROF_{number}", kernel("Mine", us), start_ns=start_ns)
    return folder


@pytest.mark.parametrize(
    ("times", "status"),
    [
        ([538, 540, 542], "regressed"),  # +8%, which one run a side could not show
        ([480, 540, 600], "inconclusive"),
        ([499, 500, 501, 500, 500, 500], "unchanged"),
    ],
)
def test_repeats_say_how_far_runs_differ(gate, tmp_path, times, status):
    base, new = repeats(tmp_path / "base", [498, 500, 502]), repeats(tmp_path / "new", times)
    assert statuses(gate(base, new, "--repeats")) == [("Mine", status)]


@pytest.mark.parametrize(
    ("base", "new", "params", "severities"),
    [
        # By default the first and the third pass, the fifth is medium, and the others are high.
        (kernel("Mine", 500, 50), kernel("Mine", 520, 50), {"min_slowdown": 0.03}, ["medium"]),
        (operators(200), operators(216), {"min_slowdown": 0.2}, []),
        (kernel("Mine", 50), kernel("Mine", 60), {"noise_factor": 0.5}, ["high"]),
        (kernel("Mine", 50), kernel("Mine", 70), {"noise_factor": 2}, []),
        (operators(200), operators(208), {"high_share": 0.03}, ["high"]),
        (kernel("Mine", 500), kernel("Mine", 565), {"high_share": 0.3}, ["medium"]),
    ],
)
def test_params_take_effect_both_ways(prof, base, new, params, severities):
    paths = prof(base), prof(new)
    result = advisor.compare(*paths, params={"regression": params}, select=["regression"])
    assert [finding.severity for finding in result.findings] == severities


KERNELS = st.lists(
    st.tuples(st.sampled_from("ABC"), st.sampled_from(["8", "16", None]), st.integers(1, 900)),
    min_size=1,
    max_size=12,
)


@settings(max_examples=8)
@given(KERNELS, st.sampled_from([1, 0.5]))
def test_the_same_or_a_faster_profile_never_regresses(tmp_path_factory, launches, factor):
    folder = tmp_path_factory.mktemp("pair")
    base, new = (
        write_prof(folder / name, [task(op, us * scale, inputs=s) for op, s, us in launches])
        for name, scale in (("PROF_base", 1), ("PROF_new", factor))
    )
    result = advisor.compare(base, new, select=["regression"])
    assert not result.findings
    assert sum(change.new_calls for change in result.changes) == len(launches)
