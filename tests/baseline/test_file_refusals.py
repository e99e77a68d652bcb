"""What a baseline file keeps when it is saved again, and the words with which one is refused."""

import json

import pytest

import advisor
from tests.baseline.launches import kernel
from tests.baseline.test_file_format import edited, saved, with_cell
from tests.jobs import noted
from tests.suite.library import write_suite

DAMAGED = "is a damaged baseline: "


@pytest.fixture
def file(jobs):
    return saved(jobs, jobs.runs(kernel("A", 100, 2)), "--reference", "c0ffee")


def refusal(path):
    with pytest.raises(advisor.InputError) as caught:
        advisor.load(path)
    assert caught.value.source == str(path)
    return caught.value.problem.text("en")


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [("name", 7, "text"), ("max_us", "slow", "number"), ("max_us", 2e100, "too large")],
)
def test_a_wrong_cell_is_named_by_its_table_and_column(file, name, value, words):
    said = refusal(with_cell(file, "kernel", name, value))
    assert said.startswith(DAMAGED)
    assert "kernel." + name in said.replace("`", " ").split()
    assert words in said


def test_a_file_that_cannot_be_read_says_why(file, monkeypatch):
    def refuse(_):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr("advisor.baseline.file.read_text", refuse)
    assert refusal(file).startswith("cannot be read (Input/output error).")


def test_a_file_of_exactly_the_largest_size_is_read(file, monkeypatch):
    monkeypatch.setattr("advisor.baseline.file.MAX_BYTES", file.stat().st_size)
    assert len(advisor.load(file).kernels) == 1


def test_the_limit_is_named_in_whole_mebibytes(file):
    with file.open("r+b") as opened:
        opened.truncate(513 << 20)
    assert refusal(file).startswith("is larger than 512 MiB.")


@pytest.mark.parametrize("key", ["schema_version", "verdict"])
def test_one_of_a_reports_keys_does_not_make_a_report(tmp_path, key):
    (tmp_path / "other.json").write_text(json.dumps({key: 1}))
    assert "is a report" not in refusal(tmp_path / "other.json")


def test_a_baseline_with_a_reports_keys_is_still_a_baseline(file):
    file.write_text(json.dumps({"schema_version": 1, "verdict": 1} | json.loads(file.read_text())))
    assert len(advisor.load(file).kernels) == 1


def test_saving_again_keeps_the_commit_unless_another_is_given(jobs, file):
    again, other = saved(jobs, file), saved(jobs, file, "--reference", "decade")
    assert [advisor.load(one).profiles[0].reference for one in (again, other)] == [
        "c0ffee",
        "decade",
    ]


def test_saving_again_keeps_a_number_too_large_to_be_whole(jobs, file):
    again = saved(jobs, with_cell(file, "kernel", "max_us", 1e20))
    assert advisor.load(again).kernels["max_us"].tolist() == [1e20]


def test_a_name_that_cannot_be_shown_is_written_with_escapes(jobs, file):
    again = saved(jobs, edited(file, lambda profile: profile.update(label="a\u202eb")))
    assert '"label": "a\\u202eb"' in again.read_text("utf-8")


def test_cases_are_written_in_natural_order(jobs):
    suite = write_suite(jobs.folder(), {"b10": 50, "b2": 50})
    document = json.loads(saved(jobs, suite, "--suite").read_text())
    assert [one["case"] for one in document["profiles"]] == ["b2", "b10"]


def chip_notes(result):
    return noted(result, "baseline-other-chip") + noted(result, "baseline-other-clock")


def with_facts(jobs, **facts):
    """A baseline whose counters say nothing of the chip."""
    file = saved(jobs, jobs.runs(kernel("A", 100, aiv=None, blocks=1)))
    return edited(file, lambda profile: profile.update(facts=facts))


@pytest.mark.parametrize("flipped", [False, True])
def test_a_family_is_no_other_chip_than_one_of_its_members(jobs, flipped):
    sides = with_facts(jobs, chip_family="A2"), jobs.runs(kernel("A", 100))
    assert chip_notes(jobs.compare(*sides[:: -1 if flipped else 1])) == []


def test_chips_that_are_not_listed_differ_by_their_cores(jobs):
    base, new = (with_facts(jobs, chip_family="A2", cube_cores=count) for count in (5, 7))
    assert chip_notes(jobs.compare(base, new)) == [
        ({"base": "5 AI Cores", "new": "7 AI Cores"}, "high")
    ]


def test_a_number_is_written_as_whole_only_while_every_digit_counts(jobs, file):
    edge = with_cell(with_cell(file, "kernel", "max_us", 2**53), "kernel", "min_us", 2**53 - 1)
    cells = set(saved(jobs, edge).read_text().split(","))
    assert {"9007199254740991", "9007199254740992.0"} <= cells


def test_a_file_is_known_though_its_first_512_bytes_end_within_a_character(file):
    text = file.read_text()
    before = text.index('"c0ffee') + 1
    file.write_text(text.replace("c0ffee", "a" * (511 - before) + "中"), "utf-8", newline="")
    assert advisor.load(file).profiles[0].reference.endswith("a中")


def test_a_side_that_records_no_clock_has_its_chips_usual_one(jobs):
    base, new = (with_facts(jobs, clock_mhz=mhz) for mhz in (None, 1700))
    assert chip_notes(jobs.compare(base, new, soc="910B3")) == [
        ({"base": 1800, "new": 1700}, "high")
    ]
