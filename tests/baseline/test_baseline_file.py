import json

import pytest
from jsonschema import Draft202012Validator

import advisor
from advisor import Facts
from advisor.baseline.file_format import StoredFacts
from tests.baseline.launches import SCALAR, kernel, notes
from tests.support import FIRST_START_NS, ROOT, run, write_prof

BASE = kernel("Zeta", 200.123, 5, aiv=SCALAR) + kernel("Alpha", 50, 5) + kernel("Gone", 30)
NEW = kernel("Zeta", 201, 5, aiv=SCALAR) + kernel("Alpha", 90, 5) + kernel("Added", 70)


@pytest.fixture
def save(tmp_path):
    def saved(path):
        file = tmp_path / f"{path.name}.json"
        done = run("baseline", path, "-o", file)
        assert done.code == 0, done.stderr
        return file

    return saved


@pytest.fixture(scope="module")
def saved_text(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    run("baseline", write_prof(folder / "PROF", BASE), "-o", folder / "baseline.json")
    return (folder / "baseline.json").read_text()


def verdicts(report):
    fields = ("rule", "subject", "severity", "known", "saving_us", "message", "fingerprint")
    found = [[finding[name] for name in fields] for finding in report["findings"]]
    return report["verdict"], found, report["changes"], report["fixed"], notes(report)


def test_a_file_gives_the_verdicts_of_its_profile_on_either_side(gate, prof, save):
    base, new = prof(BASE), prof(NEW)
    expected = verdicts(gate(base, new))
    assert expected[0] == "fail"
    assert verdicts(gate(save(base), new)) == expected
    assert verdicts(gate(base, save(new))) == expected


def test_todays_filters_apply_to_the_file(gate, prof, save):
    base, new = prof(BASE), prof(NEW)
    assert verdicts(gate(save(base), new, "--op", "Z*")) == verdicts(gate(base, new, "--op", "Z*"))


def test_filters_that_it_was_saved_with_are_named_once_they_differ(gate, prof, tmp_path):
    profile, file = prof(BASE), tmp_path / "narrow.json"
    run("baseline", profile, "--op", "Z*", "-o", file)
    assert "baseline-filtered" not in notes(gate(file, profile, "--op", "Z*"))
    assert any("--op 'Z*'" in note["text"] for note in gate(file, profile)["notes"])


def test_several_runs_need_a_choice(prof, tmp_path):
    runs = [prof(kernel("Mine", us), start_ns=FIRST_START_NS + us * 10**10) for us in (200, 300)]
    file = tmp_path / "baseline.json"
    refused = run("baseline", *runs, "-o", file)
    assert (refused.code, file.exists()) == (2, False)
    assert "--latest" in refused.stderr
    for option, start in (
        ("--latest", '["Mine","1024,1024",1,300,'),
        ("--repeats", '",2,200,500,'),
    ):
        assert run("baseline", *runs, option, "-o", file).code == 0
        assert start in file.read_text()


def test_it_names_no_host(prof, tmp_path):
    folder = prof(BASE).rename(tmp_path / "npu-box-7_4242_20260101120000000_ascend_pt")
    info = folder / "device_0" / "info.json.0"
    host = {"hostname": "npu-box-7", "netCard": [{"ip": "192.0.2.7"}], "pidName": "/home/me/train"}
    info.write_text(json.dumps(json.loads(info.read_text()) | host))
    assert run("baseline", folder, "-o", tmp_path / "saved.json").code == 0
    text = (tmp_path / "saved.json").read_text()
    assert not [word for word in ("npu-box", "192.0.2.7", "/home", str(tmp_path)) if word in text]


def test_it_is_sorted_with_a_kernel_a_line_and_meets_its_schema(prof, save, tmp_path):
    text = save(prof(BASE)).read_text()
    starts = [line.strip().split(",")[0] for line in text.splitlines() if "1024,1024" in line]
    assert starts == ['["Alpha"', '["Gone"', '["Zeta"']
    assert str(tmp_path) not in text
    assert "scalar-loop" not in text
    schema = json.loads((ROOT / "advisor/catalog/schemas/baseline.schema.json").read_text())
    Draft202012Validator(schema).validate(json.loads(text))


def test_every_fact_that_is_written_is_read_again():
    assert set(StoredFacts.__struct_fields__) == set(Facts.__annotations__)


def test_saving_a_baseline_again_changes_nothing(prof, save):
    first = save(prof(BASE))
    assert save(first).read_text() == first.read_text()


def test_what_a_later_release_adds_is_ignored(gate, prof, save):
    file = save(prof(BASE))
    candidate = prof(BASE)
    expected = verdicts(gate(file, candidate))
    document = json.loads(file.read_text())
    (profile,) = document["profiles"]
    profile["facts"]["novel"] = profile["novel"] = 1
    profile["tables"]["novel"] = {"columns": ["key"], "rows": [["a"]]}
    profile["tables"]["kernel"]["columns"].append("novel_ratio")
    for row in profile["tables"]["kernel"]["rows"]:
        row.append(0.5)
    file.write_text(json.dumps(document, indent=2, sort_keys=True))
    assert verdicts(gate(file, candidate)) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_the_same_after_another_tool_rewrote_it(gate, prof, save, encoding):
    profile = prof(BASE)
    file = save(profile)
    document = dict(reversed(json.loads(file.read_text(), parse_int=float).items()))
    file.write_bytes(json.dumps(document, indent=4).replace("\n", "\r\n").encode(encoding))
    assert gate(file, profile)["verdict"] == "pass"


def test_a_report_is_no_baseline(prof, tmp_path):
    profile, report = prof(BASE), tmp_path / "report.json"
    run("check", profile, "-o", report)
    done = run("compare", report, profile)
    assert done.code == 2
    assert "is a report" in done.stderr


def test_the_documented_file_is_accepted(gate, tmp_path):
    page = (ROOT / "docs" / "baselines.md").read_text("utf-8")
    file = tmp_path / "baseline.json"
    file.write_text(page.split("```json")[1].split("```")[0])
    report = gate(file, kernel("Gelu", 5, 20, inputs="32,1024"))
    assert [(change["base_us"], change["status"]) for change in report["changes"]] == [
        (2.5, "regressed")
    ]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('"advisor_baseline": 1', '"advisor_baseline": 3', "Upgrade"),
        ('"advisor_baseline": 1', '"advisor_baseline": "one"', "damaged"),
        ('"tables"', '<<<<<<< HEAD\n"tables"', "line"),
        ('"tasks": 11', '"tasks": "many"', "tasks"),
        (",200.123,", ',"slow",', "duration_us"),
        (",200.123,", ",null,", "duration_us"),
        (",200.123,", ",NaN,", "NaN"),
        (",200.123,", ",1e999,", "too large"),
        (",200.123,", ",-200,", "negative"),
        (",200.123,", ",", "one value for each column"),
        ('"total_us"', '"other"', "total_us"),
        ('"total_us"', '"calls"', "column twice"),
        ('"tasks": 11', '"tasks": 11.5', "tasks"),
    ],
)
def test_a_damaged_or_newer_file_is_a_clear_error(saved_text, tmp_path, old, new, says):
    assert old in saved_text
    file = tmp_path / "edited.json"
    file.write_text(saved_text.replace(old, new))
    done = run("compare", file, file)
    assert (done.code, done.stdout) == (2, "")
    assert file.name in done.stderr
    assert says in done.stderr.partition(file.name)[2]
    assert "`advisor baseline`" in done.stderr or says in ("Upgrade", "line")


def test_a_file_past_the_limit_is_refused(saved_text, tmp_path, monkeypatch):
    monkeypatch.setattr("advisor.baseline.file.MAX_BYTES", len(saved_text) - 1)
    (tmp_path / "baseline.json").write_text(saved_text)
    done = run("check", tmp_path / "baseline.json")
    assert (done.code, "is larger than" in done.stderr) == (2, True)


def test_a_file_of_pooled_runs_counts_as_that_many_when_it_is_pooled_again(jobs, tmp_path):
    file = tmp_path / "two.json"
    assert run("baseline", jobs.runs(BASE, BASE), "--repeats", "-o", file).code == 0
    kernels = advisor.load([file, jobs.runs(BASE)], runs="repeats").kernels
    assert set(kernels["runs"]) == {3}
