"""One baseline file for a suite, and how it is kept up to date."""

import itertools
import json
import shlex
import shutil

import jsonschema
import pytest

from tests.suite.library import (
    TIMES,
    capture,
    codes,
    crashed,
    gate,
    launches,
    saved,
    verdicts,
    write_suite,
)
from tests.support import run, schema


@pytest.fixture
def base(tmp_path):
    return saved(write_suite(tmp_path / "main"), "--reference", "c0ffee")


def stored(file):
    return {one["case"]: one for one in json.loads(file.read_text())["profiles"]}


def test_a_suite_has_format_2_and_one_run_keeps_format_1(tmp_path, base):
    one_run = saved(tmp_path / "main/add/b1", "--reference", "c0ffee")
    for file, version in ((base, 2), (one_run, 1)):
        document = json.loads(file.read_text())
        jsonschema.validate(document, schema("baseline"))
        assert document["advisor_baseline"] == version
    assert list(stored(base)) == list(TIMES)


def test_an_update_touches_only_the_lines_of_its_cases(tmp_path, base):
    base.write_text(base.read_text().replace('"kind":', '"of_a_later_release": 1,\n  "kind":'))
    before = base.read_text().split("\n {\n")
    new = write_suite(tmp_path / "new", {"add/b1": 150, "add/b32": 15000})
    done = run("baseline", new, "--case", "add/b32", "--update", "-o", base, "--reference", "beef")
    assert "replaced: 1, added: 0, kept: 2" in done.stderr
    after = base.read_text().split("\n {\n")
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, True, False, True]
    report = gate(new, "--baseline", base, "--case", "add")
    assert verdicts(report) == {"add/b1": "fail", "add/b32": "pass"}
    assert [one["reference"] for one in report["baseline"]] == ["c0ffee", "beef"]


def test_an_update_from_one_new_case_adds_it_in_order(tmp_path, base):
    assert (
        run("baseline", write_suite(tmp_path / "new", {"add/b4": 9}), "--update", "-o", base).code
        == 0
    )
    assert list(stored(base)) == ["add/b1", "add/b4", "add/b32", "mul/b1"]


@pytest.mark.parametrize(
    ("path", "options", "says"),
    [
        ("new", ["--case", "add/b1"], "would be lost: add/b32, mul/b1"),
        ("new/add", ["--update"], "top folder"),
        ("new/add/b1", ["--update"], "top folder"),
        ("new/add", [], "top folder"),
        ("new/add/b1", [], "top folder"),
        ("new", [], "no readable capture of mul/b1"),
        ("new", ["--update"], "no readable capture of mul/b1"),
        ("new", ["--update", "--case", "div"], "matches no case"),
    ],
)
def test_what_would_lose_or_misname_a_case_is_refused(tmp_path, base, path, options, says):
    crashed(write_suite(tmp_path / "new") / "mul")
    before = base.read_text()
    done = run("baseline", tmp_path / path, "-o", base, *options)
    assert (done.code, says in " ".join(done.stderr.split())) == (2, True)
    assert base.read_text() == before


def test_a_cut_capture_does_not_replace_a_whole_case(tmp_path, base):
    table = next((write_suite(tmp_path / "new") / "mul").rglob("op_summary*"))
    table.write_text(table.read_text()[:-100])
    before = base.read_text()
    done = run("baseline", tmp_path / "new", "--update", "-o", base)
    assert (done.code, base.read_text()) == (2, before)
    assert "damaged capture of mul/b1" in " ".join(done.stderr.split())


def test_an_update_keeps_the_cases_that_a_filter_leaves_empty(tmp_path, base):
    before = stored(base)
    done = run("baseline", write_suite(tmp_path / "new"), "--update", "--op", "Mul", "-o", base)
    assert done.code == 0
    assert [name for name, case in stored(base).items() if case != before[name]] == ["mul/b1"]


def test_an_update_needs_a_whole_baseline_of_a_suite(tmp_path, base):
    base.write_text(base.read_text()[:-200])
    for file in (tmp_path / "absent.json", base, saved(tmp_path / "main/add/b1")):
        before = file.exists() and file.read_text()
        assert run("baseline", tmp_path / "main", "--update", "-o", file).code == 2
        assert (file.exists() and file.read_text()) == before


def test_a_new_file_accepts_a_removed_case_and_says_so(tmp_path, base):
    shutil.rmtree(tmp_path / "main/mul")
    assert "does not have them: mul/b1" in run("baseline", tmp_path / "main", "-o", base).stderr
    assert gate(tmp_path / "main", "--baseline", base)["exit"] == 0


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
@pytest.mark.parametrize("part", ["", "add/b1"])
def test_reports_show_the_commit_and_ask_to_keep_a_gain(tmp_path, monkeypatch, format, part):
    monkeypatch.chdir(tmp_path)
    base = saved(write_suite(tmp_path / "main") / part, "--reference", "c0ffee")
    new = write_suite(tmp_path / "new", TIMES | {"add/b1": 25}) / part
    shown = run("check", new, "--baseline", base, "--format", format).stdout
    assert "c0ffee" in shown
    assert "Add is 2 times as fast as its baseline" in shown
    assert "advisor baseline new" in shown
    assert part or "add/b1 Add is 2 times" in shown


def prompted(new, base):
    """The arguments of each note that asks for a new baseline."""
    notes = gate(new, "--baseline", base)["notes"]
    return [note["args"] for note in notes if note["code"] == "baseline-outdated"]


def test_the_prompted_command_keeps_the_gain_and_accepts_no_slowdown(tmp_path, monkeypatch, base):
    monkeypatch.chdir(tmp_path)
    new = write_suite(tmp_path / "new", TIMES | {"add/b1": 25, "mul/b1": 120})
    (args,) = prompted(new, base)
    assert run(*shlex.split(args["command"])[1:]).code == 0
    report = gate(new, "--baseline", base)
    assert ("baseline-outdated" in codes(report), verdicts(report)["mul/b1"]) == (False, "fail")
    assert verdicts(gate(tmp_path / "main", "--baseline", base))["add/b1"] == "fail"


def test_no_prompt_would_drop_kernels_or_accept_a_slower_case_below(tmp_path, base):
    new = write_suite(tmp_path / "new", TIMES | {"add/b1": 25})
    assert "baseline-outdated" not in codes(gate(new, "--baseline", base, "--op", "Add"))
    base = saved(tmp_path / "main", "--op", "Add")
    assert "baseline-outdated" in codes(gate(new, "--baseline", base, "--op", "Add"))
    base = saved(write_suite(tmp_path / "nested", {"add": 50, "add/large": 500}))
    new = write_suite(tmp_path / "mixed", {"add": 25, "add/large": 1000})
    assert "baseline-outdated" not in codes(gate(new, "--baseline", base))


def test_a_diff_shows_a_chinese_name_as_it_is(tmp_path):
    main = write_suite(tmp_path / "main", {"加法/小": 50, "mul/b1": 60})
    base = saved(main)
    assert '"case": "加法/小"' in base.read_text("utf-8")
    assert verdicts(gate(main, "--baseline", base)) == {"加法/小": "pass", "mul/b1": "pass"}


def test_a_small_gain_or_a_baseline_that_is_no_file_prompts_nothing(tmp_path, base):
    for name, us, against in (("a", 4500, base), ("b", 2500, tmp_path / "main")):
        report = gate(write_suite(tmp_path / name, TIMES | {"add/b32": us}), "--baseline", against)
        assert report["changes"][-1]["status"] == "improved"
        assert "baseline-outdated" not in codes(report)


def test_the_prompt_names_the_largest_gain_and_updates_every_faster_case(tmp_path, base):
    new = write_suite(tmp_path / "new", TIMES | {"add/b1": 25, "mul/b1": 18})
    (args,) = prompted(new, base)
    assert (args["subject"], args["speedup"]) == ("mul/b1 Mul", "3.33")
    assert [name in args["command"] for name in TIMES] == [True, False, True]


def test_only_a_file_of_cases_is_of_format_2(tmp_path):
    main = write_suite(tmp_path / "main")
    assert '"advisor_baseline": 2' in saved(main).read_text()
    assert '"advisor_baseline": 1' in saved(main / "add/b1").read_text()


@pytest.mark.parametrize(("us", "count"), [(5000, 1), (5001, 0)])
def test_a_gain_prompts_from_a_speed_up_of_a_fifth(tmp_path, us, count):
    base = saved(write_suite(tmp_path / "main", {"add": 6000}))
    assert len(prompted(write_suite(tmp_path / "new", {"add": us}), base)) == count


@pytest.mark.parametrize(("rest_us", "count"), [(4950, 1), (4951, 0)])
def test_a_gain_prompts_from_a_hundredth_of_the_time(tmp_path, rest_us, count):
    for side, us in (("main", 100), ("new", 50)):
        capture(tmp_path / side, launches("Add", us) + launches("Rest", rest_us))
    assert len(prompted(tmp_path / "new", saved(tmp_path / "main"))) == count


def test_no_prompt_would_accept_a_medium_regression_beside_the_gain(tmp_path):
    """30 of 1,100 us are lost, which passes a gate at high."""
    for side, times in (("main", (1000, 100)), ("new", (500, 130))):
        capture(tmp_path / side, launches("Add", times[0]) + launches("Mul", times[1]))
    base = saved(tmp_path / "main")
    assert (
        gate(tmp_path / "new", "--baseline", base)["exit"],
        prompted(tmp_path / "new", base),
    ) == (0, [])


def test_over_twenty_faster_cases_are_updated_together_unless_one_is_slower(tmp_path):
    faster = {f"add/b{size}": 100 for size in range(21)}
    base = saved(write_suite(tmp_path / "main", dict.fromkeys([*faster, "mul/b1"], 200)))
    for mul_us, globs in ((200, {"*"}), (600, set(faster))):
        new = write_suite(tmp_path / f"new{mul_us}", faster | {"mul/b1": mul_us})
        (args,) = prompted(new, base)
        words = shlex.split(args["command"])
        named = {after for word, after in itertools.pairwise(words) if word == "--case"}
        assert (named <= globs, len(named)) == (True, min(len(globs), 20))
