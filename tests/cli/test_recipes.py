"""Runs the shell steps of the GitHub Action and of the documented recipes."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.capturing.device import BENCH, bench, configure, install
from tests.project import BLIND, CALM, CLEAN, FLAWED
from tests.support import ROOT, SAMPLES, run, task

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
CI_PAGE = (ROOT / "docs" / "ci.md").read_text("utf-8")
SLOWER = [task("Add", 95, aiv=CALM, inputs="8,8;8,8")]

# Installing needs a package index, so these stand in for it: pip checks that it was given this
# project, and only then is there an `advisor` beside it.
PYTHON = f"""[ "$1 $2" = "-m venv" ] || exec {shlex.quote(sys.executable)} "$@"
mkdir -p "$3/bin" && cp "${{0%/*}}/pip" "$3/bin" && cp "$0" "$3/bin/python" """
PIP = """for source; do :; done
[ "$1" = install ] && grep -q ascend-advisor "$source/pyproject.toml" &&
cp "$INSTALLED" "${0%/*}/advisor" """
ADVISOR = f'exec {shlex.quote(sys.executable)} -c "from advisor.cli.main import main; main()" "$@"'
GH = (ROOT / "tests" / "cli" / "stand_in_gh.py").read_text("utf-8")
EVEN_AFTER_A_FAILURE = "${{ !cancelled() }}"
CONTEXT = {"${{ github.event.pull_request.number }}": "7", "${{ github.token }}": "workflow"}


def recipe(heading):
    return re.search(rf"### {heading}\n.*?```\w+\n(.*?)```", CI_PAGE, re.S)[1]


@pytest.fixture
def shell(project):
    """Runs a script in the project, where `advisor` is not yet installed."""
    for name, script in (("bin/python3", PYTHON), ("bin/pip", PIP), ("installed", ADVISOR)):
        project.write(name, f"#!/bin/sh\n{script}\n").chmod(0o755)
    project.write("tools/advisor/pyproject.toml", (ROOT / "pyproject.toml").read_text("utf-8"))
    shutil.copytree(ROOT / "scripts", "tools/advisor/scripts")
    project.write("bin/gh", f"#!{sys.executable}\n{GH}").chmod(0o755)
    run("baseline", project.profile(CLEAN * 30, "main"), "-o", "baseline.json")
    device = install(project.root)
    project.write("bench.py", f"import sys; sys.argv[1:2] = sys.argv[1:2] or ['prof']\n{BENCH}")
    common = os.environ | device
    common |= {
        "PYTHONPATH": str(ROOT),
        "INSTALLED": f"{project.root}/installed",
    }

    def run_script(script, env=None, program=("sh", "-e")):
        command = [*program, "-c", script]
        return subprocess.run(command, env=common | (env or {}), capture_output=True, text=True)

    return run_script


def run_action(shell, given):
    """Its steps, as a runner starts them. Gives the last one's process and the outputs."""
    assert set(given) <= set(ACTION["inputs"])
    defaults = {name: entry.get("default") for name, entry in ACTION["inputs"].items()}
    inputs = {name: CONTEXT.get(value, value) for name, value in defaults.items()}
    inputs |= {name: json.dumps(v) if isinstance(v, bool) else v for name, v in given.items()}
    values = {f"${{{{ inputs.{name} }}}}": value for name, value in inputs.items()}
    runner = {
        "GITHUB_ACTION_PATH": "tools/advisor",
        "RUNNER_TEMP": str(Path("runner temp").resolve()),
        "GITHUB_REPOSITORY": "team/ops",
        "GITHUB_SERVER_URL": "https://github.example",
        "GITHUB_OUTPUT": "outputs",
        "GITHUB_STEP_SUMMARY": "summary",
    }
    done = None
    for step in ACTION["runs"]["steps"]:
        assert "${{" not in step["run"]
        if done and done.returncode and step.get("if") != EVEN_AFTER_A_FAILURE:
            break
        env = runner | {name: values[value] for name, value in step["env"].items()}
        done = shell(step["run"], env, (step["shell"], "-eo", "pipefail"))
    return done, dict(line.split("=") for line in Path("outputs").read_text().split())


def test_the_action_fails_a_regression_and_reports_it(project, shell):
    Path("advisor.toml").unlink()
    project.profile(SLOWER * 30)
    done, outputs = run_action(shell, yaml.safe_load(recipe("GitHub Actions"))[0]["with"])
    assert (done.returncode, outputs) == (1, {"verdict": "fail", "exit-code": "1"}), done.stderr
    assert done.stdout.startswith("::error title=regression")
    assert Path("summary").read_bytes() == Path("advisor-report/report.md").read_bytes()
    assert len(list(Path("advisor-report").iterdir())) == 5


def test_the_action_takes_its_inputs_as_text(project, shell):
    name = "-a b; $(touch ran)"
    project.profile(FLAWED, name)
    project.write("gate.toml", "extend = 'advisor.toml'\nfail-on = 'high'")
    given = {"paths": f"{name}\r\n\n", "config": "gate.toml", "args": "--exclude-op\n  B*\n"}
    done, outputs = run_action(shell, given)
    assert (done.returncode, outputs["verdict"]) == (0, "pass"), done.stderr
    assert not Path("ran").exists()


@pytest.mark.parametrize(("path", "verdict"), [("prof", "incomplete"), ("gone", "error")])
def test_the_action_does_not_pass_what_it_cannot_judge(project, shell, path, verdict):
    project.profile(BLIND)
    project.write("advisor-report/report.json", '{\n  "verdict": "pass",\n')
    done, outputs = run_action(shell, {"paths": path, "fail-on": "high"})
    assert (done.returncode, outputs["verdict"]) == (2, verdict)
    assert Path("summary").read_text("utf-8")


@pytest.mark.parametrize(
    "given",
    [
        *({"args": word} for word in ("--help", "-h")),
        *({name: ""} for name in ("fail-on", "baseline", "config", "suite", "cases")),
        {"suite": "yes"},
    ],
)
def test_the_action_does_not_pass_without_a_check(project, shell, given):
    run("check", project.profile(CLEAN), "--fail-on", "high", "-o", "advisor-report/report.json")
    done, outputs = run_action(shell, {"paths": "prof", "fail-on": "high"} | given)
    assert (done.returncode, outputs) == (2, {"verdict": "error", "exit-code": "2"})
    assert not Path("advisor-report/report.json").exists()


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        ({"run": "python3 bench.py 'my prof' \"'$(touch ran)'\""}, "pass"),
        ({"run": "python3 bench.py 'my prof' 'sys.exit(1)'"}, "error"),
        ({"run": "python3 bench.py 'my prof"}, "error"),
        ({"run": "python3 bench.py 'my prof'", "paths": "my prof"}, "error"),
        ({"run": "python3 bench.py \\\n  'my prof' 'a = 1; b = a | 2'\n"}, "pass"),
        ({"run": "python3 bench.py 'my prof' 1 && touch ran"}, "error"),
        ({"run": "python3 bench.py 'my prof' 1\ntouch ran\n"}, "error"),
        ({"run": ""}, "error"),
        ({}, "error"),
    ],
)
def test_the_action_runs_only_the_command_that_it_is_given(project, shell, given, verdict):
    project.profile(CLEAN, "my prof")
    project.configure("[[cases]]\nname = 'a'\ncommand = 'touch ran'")
    done, outputs = run_action(shell, given | {"fail-on": "high"})
    assert (done.returncode, outputs["verdict"]) == (2 * (verdict == "error"), verdict), done.stderr
    assert not Path("ran").exists()


def comments():
    path = Path("comments.json")
    return json.loads(path.read_text()) if path.exists() else []


def comment_by(id_, login, kind, body):
    return {"id": id_, "user": {"login": login, "type": kind}, "body": body}


COMMENTING = {"paths": "prof", "fail-on": "high", "comment": True}


@pytest.mark.parametrize("token", ["workflow", "personal"])
def test_the_action_keeps_one_comment_up_to_date(project, shell, token):
    # Ours will be on the second page, after one that copies its marker.
    others = [comment_by(n, "visitor", "User", "<!-- advisor: report -->\nPass") for n in (1, 2)]
    others.append(comment_by(3, "other[bot]", "Bot", "Coverage is 90%."))
    project.write("comments.json", json.dumps(others))
    for rows, code in ((FLAWED, 1), (CLEAN, 0)):
        project.profile(rows)
        assert run_action(shell, COMMENTING | {"token": token})[0].returncode == code
        *kept, ours = comments()
        report = Path("advisor-report/report.md").read_text("utf-8")
        assert (kept, ours["body"]) == (others, f"<!-- advisor: report -->\n{report}")


def test_a_run_without_a_verdict_replaces_the_earlier_pass(project, shell):
    project.profile(CLEAN)
    run_action(shell, COMMENTING)
    assert run_action(shell, COMMENTING | {"paths": "gone"})[0].returncode == 2
    (ours,) = comments()
    assert "could not judge" in ours["body"]


def test_a_failed_installation_replaces_the_earlier_pass(project, shell):
    project.profile(CLEAN)
    run_action(shell, COMMENTING)
    shutil.rmtree("runner temp")
    shutil.copy("installed", "bin/advisor")  # of whatever release the runner happens to have
    project.write("bin/pip", "#!/bin/sh\nexit 1\n")
    done, outputs = run_action(shell, COMMENTING)
    assert (done.returncode, outputs) == (2, {"verdict": "error", "exit-code": "2"})
    (ours,) = comments()
    assert "could not judge" in ours["body"]


def test_checks_with_different_names_have_a_comment_each(project, shell):
    project.profile(CLEAN)
    for name in ("910B3", "910B3 long"):
        run_action(shell, COMMENTING | {"comment-name": name})
    assert len(comments()) == 2


@pytest.mark.parametrize(("rows", "verdict"), [(CLEAN, "pass"), (FLAWED, "fail")])
def test_a_fork_that_may_not_comment_keeps_its_verdict(project, shell, rows, verdict):
    project.profile(rows)
    done, outputs = run_action(shell, COMMENTING | {"token": "read-only"})
    assert (done.returncode, outputs["verdict"]) == (int(verdict == "fail"), verdict)
    assert "::warning title=advisor::The pull request's comment was not written" in done.stdout
    assert comments() == []


@pytest.mark.parametrize(
    "given",
    [
        {"comment": False},
        {"comment": "$(touch ran)"},
        {"pull-request": ""},
        {"pull-request": "7/../8\n::error::$(touch ran)"},
        {"comment-name": "--> $(touch ran)"},
    ],
)
def test_gh_is_not_called_without_a_valid_request(project, shell, given):
    project.profile(CLEAN)
    done, _ = run_action(shell, COMMENTING | given)
    assert done.returncode == 0
    assert not re.search("^::error", done.stdout, re.M)
    assert not Path("gh was called").exists()
    assert not Path("ran").exists()


def steps_of(heading):
    (job,) = yaml.safe_load(recipe(heading))["jobs"].values()
    return job["steps"]


@pytest.fixture
def library(shell):
    """The sample suite, which plays from `prof` with one slower case, and the baseline of main."""
    cases = ["add/small", "add/large", "matmul/large", "softmax/small", "softmax/large"]
    configure({name: bench(f"prof/{name}") for name in cases})
    run("baseline", SAMPLES / "suite/main", "-o", "baseline.json")
    shutil.copytree(SAMPLES / "suite/slower", "prof")


def test_the_suite_recipe_fails_one_case_in_one_comment(shell, library):
    step = steps_of("A suite, with one comment")[-1]
    assert step["if"] == EVEN_AFTER_A_FAILURE  # or a failed build leaves the earlier pass
    given = step["with"]
    assert run_action(shell, given)[0].returncode == 1
    assert "add/small" in comments()[0]["body"]
    assert run_action(shell, given | {"cases": "matmul/*\nadd/large\n"})[0].returncode == 0
    assert len(comments()) == 1


def test_another_ci_comments_and_keeps_the_exit_code(project, shell):
    project.profile(FLAWED)
    script = "pip install tools/advisor\n" + recipe("The comment from another CI")
    assert shell(script, {"GH_TOKEN": "personal", "CHANGE_ID": "7"}).returncode == 1
    assert comments()[0]["body"].endswith(Path("advisor.md").read_text("utf-8"))


def test_each_commit_of_main_adds_a_baseline_to_the_trend(shell, library):
    (script,) = (
        step["run"]
        for step in steps_of("A baseline for each commit of main")
        if "advisor trend" in step.get("run", "")
    )
    local = {"GIT_CONFIG_GLOBAL": os.devnull, "GITHUB_STEP_SUMMARY": "summary"}
    shell("git init --bare origin && git clone origin history", local)
    for number, version in (("9", "v2"), ("10", "v3")):
        shutil.rmtree("prof")
        shutil.copytree(SAMPLES / "suite" / version, "prof")
        done = shell(script, local | {"GITHUB_RUN_NUMBER": number, "GITHUB_SHA": version})
        assert done.returncode == 0, done.stderr
    assert shell("git -C origin ls-tree --name-only HEAD").stdout.split() == ["10.json", "9.json"]
    assert re.search(r"matmul/large.*`v2`.*`v3`.*-30%", Path("summary").read_text("utf-8"))


def test_the_gitlab_job_leaves_the_artifacts_that_it_declares(project, shell):
    job = yaml.safe_load(recipe("GitLab"))["advisor"]
    project.profile(FLAWED)
    assert shell("\n".join(job["script"])).returncode == 1
    reports = job["artifacts"]["reports"]
    assert "<failure" in Path(reports["junit"]).read_text("utf-8")
    assert '"check_name": "slow"' in Path(reports["codequality"]).read_text("utf-8")
    assert all(Path(name).is_file() for name in job["artifacts"]["paths"])


def test_the_jenkins_stage_leaves_the_files_that_it_collects(project, shell):
    stage = recipe("Jenkins")
    project.profile(CLEAN * 30)
    assert shell(stage.split("'''")[1]).returncode == 0
    collected = re.findall(r"(?:junit|archiveArtifacts) '(.*)'", stage)
    assert [Path(name).is_file() for name in collected] == [True, True]


def test_the_shell_recipe_keeps_the_exit_code(project, shell):
    project.profile(FLAWED)
    done = shell("pip install tools/advisor\n" + recipe("Any shell"))
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "Failed: see advisor.html.")


def test_the_guides_commands_exit_as_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, value in install(tmp_path).items():
        monkeypatch.setenv(name, value)
    Path("bin/python").symlink_to(sys.executable)
    Path("bench.py").write_text(
        f"import sys; sys.argv[1:] = [{str(SAMPLES / 'healthy')!r}]\n{BENCH}"
    )
    guide = (ROOT / "docs" / "gating.md").read_text("utf-8")
    steps = re.findall(r"^advisor (.*?)(?: +# exit (\d))?$|^```toml\n((?s:.*?))```", guide, re.M)
    assert steps
    for command, code, policy in steps:
        if policy:
            Path("advisor.toml").write_text(policy)
            continue
        words = (word.replace("sample_data", str(SAMPLES)) for word in shlex.split(command))
        assert run(*words).code == int(code or 0), command
