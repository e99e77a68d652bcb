"""What an output may replace, and what is left under its name."""

import os
import shutil
import stat
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.project import CLEAN, FLAWED
from tests.support import run, write_prof, write_table

TABLE = "prof/mindstudio_profiler_output/op_summary_20260101120000.csv"
BURN = """me@node:~/advisor$ ./gpu_burn 60
GPU 0: Tesla T4 (UUID: GPU-0)
100.0%  proc'd: 900 (4000 Gflop/s)   errors: 0   temps: 60 C
Tested 1 GPUs:
\tGPU 0: OK
"""


def furnish(project):
    """Captures, a baseline, settings and links to them. Returns what each file holds."""
    project.profile(FLAWED)
    write_prof(project.root / "other", CLEAN)
    write_table(project.root / "loose" / "add.txt", CLEAN)
    project.write("prof/notes.md", "What advisor said: a pass.\n")
    project.write("other/device_0/extra.json", "{}")
    project.write("cut/op_summary_1.json", '[{"Op Na')
    project.write("logs/burn.txt", BURN)
    project.write("logs/node2.txt", "")
    project.write("gate.txt", "extend = 'parent.md'\n")
    project.write("parent.md", "extend = 'advisor.toml'\n")
    assert run("baseline", "other", "-o", "base.json").code == 0
    Path("table-link.json").symlink_to(TABLE)
    Path("base-link.md").symlink_to("base.json")
    Path("folder-link").symlink_to("prof")
    os.link("gate.txt", "gate-twin.txt")
    return contents(project.root)


def contents(root):
    return {p.relative_to(root): p.read_bytes() for p in root.rglob("*") if p.is_file()}


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("check logs", "logs/burn.txt"),
        ("check logs", "logs/node2.txt"),
        ("check logs/burn.txt", "logs/burn.txt"),
        ("check prof", "prof/notes.md"),
        ("check prof", "folder-link/notes.md"),
        ("check folder-link", "prof/notes.md"),
        ("check prof", "prof/nowhere/../notes.md"),
        ("check prof", "table-link.json"),
        ("check prof", "logs/burn.txt"),
        ("check prof", "loose/add.txt"),
        ("check prof", "other/device_0/extra.json"),
        ("check prof", "cut/op_summary_1.json"),
        ("check prof", "base.json"),
        ("check prof --baseline base.json", "base-link.md"),
        ("compare base.json prof", "base.json"),
        ("check prof --config gate.txt", "gate.txt"),
        ("check prof --config gate.txt", "gate-twin.txt"),
        ("check prof --config gate.txt", "parent.md"),
        ("baseline base.json", "base.json"),
        ("baseline prof/device_0", TABLE),
        (f"baseline {TABLE}", "prof/device_0/info.json.0"),
        ("baseline prof", "advisor.toml"),
        ("baseline prof", "rules/slow.yaml"),
    ],
)
def test_an_output_replaces_no_input(project, command, output):
    before = furnish(project)
    done = run(*command.split(), "-o", output)
    assert (done.code, done.stdout) == (2, "")
    assert f"{output}: " in done.stderr
    assert "Choose another name" in done.stderr
    assert contents(project.root) == before


def test_an_output_does_not_replace_a_cost_file(project):
    project.configure("cost-files = ['costs.json']")
    costs = project.write("costs.json", "{}")
    done = run("check", project.profile(CLEAN), "-o", "costs.json")
    assert (done.code, costs.read_text()) == (2, "{}")
    assert "is one of the inputs" in done.stderr


def test_no_command_changes_an_input(project, tmp_path_factory, monkeypatch):
    before = furnish(project)
    del before[Path("gate-twin.txt")]  # in a copy of the project, it is no longer a link
    ways = st.sampled_from(["{}", "./{}", "gone/../{}", "rules/../{}"])

    @settings(max_examples=50)
    @given(
        command=st.sampled_from(["check", "compare base.json", "baseline", "metrics", "info"]),
        path=st.sampled_from(["prof", "folder-link", "prof/device_0", TABLE, "logs", ".", "gone"]),
        name=st.sampled_from(sorted(map(str, before))),
        way=ways,
        link=st.sampled_from([None, os.symlink, os.link]),
    )
    def law(command, path, name, way, link):
        root = tmp_path_factory.mktemp("copy") / "project"
        monkeypatch.chdir(shutil.copytree(project.root, root, symlinks=True))
        output = "alias.json" if link else name
        if link:
            link(os.path.realpath(name), output)
        writes = command not in ("metrics", "info")
        options = ["-o", way.format(output)] if writes else ["--write"] * (command == "info")
        done = run(*command.split(), path, "--config", "gate.txt", *options)
        assert "unexpectedly" not in done.stderr
        renewed = command == "baseline" and name.startswith("base")
        kept = {p: held for p, held in before.items() if not (renewed and "base" in p.name)}
        assert {p: p.read_bytes() for p in kept} == kept

    law()


@pytest.mark.parametrize("name", ["r.txt", "r.md", "r.html", "r.json", "r.sarif", "r.xml"])
def test_a_report_inside_the_capture_is_renewed(project, name):
    project.profile(FLAWED)
    assert run("check", "prof", "--fail-on", "high", "-o", f"prof/{name}").code == 1
    failed = Path("prof", name).read_bytes()
    done = run("check", "prof", "--fail-on", "high", "--exclude-op", "Big", "-o", f"prof/{name}")
    assert done.code == 0, done.stdout + done.stderr
    assert Path("prof", name).read_bytes() != failed


def test_a_file_that_is_nothing_to_the_run_is_replaced(project):
    notes = project.write("notes.md", "Old notes")
    assert run("check", project.profile(CLEAN), "--fail-on", "high", "-o", notes).code == 0
    assert notes.read_text("utf-8").startswith("## ✅")


@pytest.mark.parametrize("command", ["check", "baseline"])
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions_and_its_link(project, command, mode):
    project.profile(CLEAN)
    run(command, "prof", "-o", "real.json")
    Path("real.json").chmod(mode)
    Path("link.json").symlink_to("real.json")
    assert run(command, "prof", "-o", "link.json").code == 0
    assert Path("link.json").is_symlink()
    assert stat.S_IMODE(Path("real.json").stat().st_mode) == mode


@pytest.mark.parametrize(
    "fault",
    [
        ["gone"],
        [],
        ["prof", "--baseline", ""],
        ["prof", "--fail-on", "grave"],
        ["prof", "--no-such-flag"],
        ["prof", "--config", "broken.toml"],
        ["prof", "-o", "r.pdf"],
    ],
    ids=" ".join,
)
def test_an_error_leaves_no_earlier_pass(project, fault):
    project.profile(CLEAN)
    project.write("broken.toml", "[")
    outputs = ["-o", "out/r.json", "-oout/r.md", "--output=out/r.xml", "--output", "out/r.html"]
    assert run("check", "prof", "--fail-on", "high", *outputs).code == 0
    assert len(list(Path("out").iterdir())) == 4
    assert run("check", *fault, *outputs).code == 2
    assert list(Path("out").iterdir()) == []


def test_an_error_keeps_a_baseline_and_help_keeps_a_report(project):
    project.profile(CLEAN)
    run("baseline", "prof", "-o", "base.json")
    run("check", "prof", "-o", "r.json")
    before = contents(project.root)
    assert run("baseline", "gone", "-o", "base.json").code == 2
    assert run("check", "gone", "-o", "base.json").code == 2
    assert run("check", "prof", "--baseline", "r.json", "-o", "r.json").code == 2
    assert run("check", "prof", "-o", "r.json", "--help").code == 0
    assert contents(project.root) == before


def test_the_list_of_ranks_replaces_only_a_list_of_ranks(project):
    for rank in (0, 1):
        write_prof(project.root / "job" / f"PROF_{rank}", CLEAN, device=rank, rank=rank)
    assert [run("info", "job", "--write").code for _ in range(2)] == [0, 0]
    mine = project.write("job/query/cluster_info.json", '{"mine": 1}')
    assert (run("info", "job", "--write").code, mine.read_text()) == (2, '{"mine": 1}')


def test_a_new_rule_leaves_a_foreign_schema(project):
    mine = project.write("rules/rule.schema.json", '{"title": "ours"}')
    assert run("rules", "new", "team-rule", "--rules", "rules").code == 0
    assert mine.read_text() == '{"title": "ours"}'


def test_a_report_may_not_take_a_profilers_name_inside_the_input(project):
    capture = project.profile(CLEAN)
    done = run("check", capture, "-o", capture / "profiler_info.json")
    assert (done.code, (capture / "profiler_info.json").exists()) == (2, False)
