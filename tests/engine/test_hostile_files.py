"""Rule, cost and configuration files that would hang, crash or go unseen are refused instead."""

import errno
import os

import pytest

from tests.support import SAMPLES, run

RULE = "id: mine\ntitle: A title\nmessage: A message.\nwhen: 'true'\nseverity: low\n"


def refusal(*args):
    done = run(*args)
    assert (done.code, "unexpectedly" in done.stderr) == (2, False), done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (f"why: &a {'x' * 2**18}\nfix: [*a, *a, *a, *a]", "more than 1 MiB once its aliases"),
        ("? [a, b]\n: 1", "a list or a mapping for a key"),
        ("why: !!int ''", "not valid YAML"),
        (f"why: !!float '{'1:' * 400}1'", "not valid YAML"),
        (
            f"params: {{a: 0x{'f' * 9000}}}",
            "`params.a` must be a number from -1e+300 up to 1e+300 "
            "or a table of keys and values, not inf",
        ),
        ("params: {a: .nan}", "`params.a` must be a number"),
        ("params: {duration_us: 1}", "hides a metric"),
        ("applies: {core: 'true'}", "add `core` to the rule's `scope`"),
        ("".join(f"k{n}: 1\n" for n in range(5000)), "the first 50 faults"),
        (f"explains: {[f'r{n}' for n in range(500)]}", "the first 50 faults"),
    ],
    ids=lambda value: value[:12],
)
def test_a_rule_file(bench, more, cause):
    (bench.rules / "bad.yaml").write_text(RULE + more)
    errors = refusal("rules", "check", bench.rules)
    assert "bad.yaml" in errors
    assert cause in errors
    assert errors.count("\n") <= 52


def test_chains_within_chains(bench):
    source = "duration_us > 1"
    for _ in range(28):
        source = f"true == ({source}) == true"
    assert "chained within others" in refusal(
        "rules", "check", bench.rule(when=source, severity="low")
    )


def test_each_scope_needs_a_grade(bench):
    path = bench.rule(scope=["kernel", "core"], when="true", severity={"core": "high"})
    assert "for the scope `kernel`" in refusal("rules", "check", path)


@pytest.mark.parametrize(("key", "limit"), [("when", 2000), ("message", 4000)])
def test_the_length_of_an_expression_and_a_message(bench, key, limit):
    fields = {"when": "true", "severity": "low"}
    assert run("rules", "check", bench.rule(**fields | {key: "true".ljust(limit)})).code == 0
    longer = bench.rule(**fields | {key: "true".ljust(limit + 1)})
    assert f"longer than {limit} characters" in refusal("rules", "check", longer)


def test_the_number_of_rule_files(bench):
    for number in range(2001):
        (bench.rules / f"{number}.yaml").touch()
    assert "more than 2,000 YAML files" in refusal("rules", "check", bench.rules)


def test_links_in_a_rule_folder(bench):
    bench.rule(when="true", severity="low")
    (bench.rules / "again").symlink_to(".")
    (bench.rules / ".git").mkdir()
    for hidden in (".git/a.yaml", ".ci.yml"):
        (bench.rules / hidden).write_text("not a rule")
    assert run("rules", "check", bench.rules).code == 0
    (bench.rules / "loop.yaml").symlink_to("loop.yaml")
    assert "loop.yaml: is not a file" in refusal("rules", "check", bench.rules)
    (bench.rules / "shared").symlink_to(bench.root)
    assert "shared: is a link to a folder elsewhere" in refusal("rules", "check", bench.rules)


def test_an_unreadable_subfolder_is_not_passed_over(bench, monkeypatch):
    bench.rule(when="true", severity="low")
    (bench.rules / "locked").mkdir()
    scandir = os.scandir

    def guarded(path):  # permissions would not stop root
        if os.fspath(path).endswith("locked"):
            raise PermissionError(errno.EACCES, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", guarded)
    assert "locked: cannot be read (Permission denied)" in refusal("rules", "check", bench.rules)


@pytest.mark.parametrize(
    "command",
    [
        ["check"],
        ["check", SAMPLES / "healthy", "--rules"],
        ["check", SAMPLES / "healthy", "--baseline"],
        ["rules", "new", "mine", "--rules"],
    ],
    ids=lambda command: command[-1],
)
def test_a_path_that_cannot_be_looked_up(tmp_path, command):
    assert "File name too long" in refusal(*command, tmp_path / ("a" * 300))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a" + ".a" * 5000 + " = 1", "nested too deeply"),
        (f"rules.memory-bound.params.bound = {'9' * 400}", "up to 1e+100"),
        ("[[budgets]]\nlimit = 'calls < 1'\n" * 1001, "`budgets` has more than 1,000"),
        ("ignore = [\n" + "1,\n" * 300 + "]", "a.toml: `ignore[0]`"),
        ("a = " + "[" * 300 + "]" * 300, "nested too deeply"),
    ],
    ids=lambda value: value[:12],
)
def test_a_configuration(tmp_path, text, cause):
    (tmp_path / "a.toml").write_text(text)
    assert cause in refusal("check", SAMPLES / "healthy", "--config", tmp_path / "a.toml")


def test_a_working_directory_that_was_removed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    assert "the working directory: no longer exists" in refusal("check", SAMPLES / "healthy")
