"""The layout of a baseline file, and the limits of what it may hold."""

import json

import pytest

import advisor
from tests.baseline.launches import in_steps, kernel
from tests.jobs import noted
from tests.support import run

ROWS = in_steps(kernel("Zeta", 200.125, 2, gap_us=90) + kernel("Alpha", 50, gap_us=60), 2)


def saved(jobs, capture, *options):
    file = jobs.folder() / "baseline.json"
    assert run("baseline", capture, *options, "-o", file).code == 0
    return file


@pytest.fixture
def file(jobs):
    return saved(jobs, jobs.runs(ROWS))


def test_it_is_laid_out_as_the_manual_shows(file):
    lines = file.read_text().splitlines()
    assert lines[:2] == ['{"advisor_baseline": 1, "profiles": [', " {"]
    keys = [line.split('"')[1] for line in lines if line.startswith('  "')]
    assert keys == ["label", "kind", "lane", "tasks", "facts", "notes", "tables"]
    assert {'  "kind": "msprof",', '  "tasks": 6,', '  "notes": [],'} < set(lines)
    assert lines[-4:] == ["   ]}", "  }", " }", "]}"]
    start = '   "kernel": {"columns": ["operator","input_shapes","calls","duration_us","total_us",'
    at = next(number for number, line in enumerate(lines) if line.startswith(start))
    assert lines[at + 1].startswith('    ["Alpha","1024,1024",2,50,100,')
    assert lines[at + 2].startswith('    ["Zeta","1024,1024",4,200.125,800.5,')
    facts = json.loads(file.read_text())["profiles"][0]["facts"]
    assert f'  "facts": {json.dumps(facts, sort_keys=True)},' in lines
    assert not [value for value in facts.values() if value in (None, [], {})]


def test_it_holds_no_empty_column_and_no_line_numbers(jobs):
    file = saved(jobs, jobs.runs(ROWS + in_steps(kernel("Blind", 9, aiv=None), 1)))
    table = json.loads(file.read_text())["profiles"][0]["tables"]["kernel"]
    columns = dict(zip(table["columns"], zip(*table["rows"], strict=True), strict=True))
    assert not [name for name, cells in columns.items() if set(cells) == {None}]
    assert not columns.keys() & {"source_file", "source_line"}
    assert columns["aiv_vec_ratio"] == (0.9, None, 0.9)


def test_a_files_profile_keeps_its_facts_and_a_job_its_ranks(jobs):
    capture = jobs.ranks(ROWS, ROWS[:3])
    direct, stored = (advisor.load(path).profiles for path in (capture, saved(jobs, capture)))
    assert [(p.kind, p.tasks, p.facts) for p in stored] == [
        (p.kind, p.tasks, p.facts) for p in direct
    ]


def test_it_keeps_every_filter_once_when_it_is_saved_again(jobs):
    filters = "--op", "Z*", "--op", "Alpha", "--exclude-op", "Other", "--step", 2
    capture = jobs.runs(ROWS + in_steps(kernel("Other", 9), 2))
    file = saved(jobs, capture, *filters)
    said = "--op Alpha --op 'Z*' --exclude-op Other --step 2"
    assert noted(jobs.compare(file, capture), "baseline-filtered") == [({"filters": said}, None)]
    narrow = saved(jobs, saved(jobs, capture, *filters[:2]), *filters[:2])
    assert narrow.read_text().count("baseline-filtered") == 1


def edited(file, edit):
    document = json.loads(file.read_text())
    edit(document["profiles"][0])
    file.write_text(json.dumps(document))
    return file


def with_cell(file, scope, name, value):
    def edit(profile):
        table = profile["tables"][scope]
        table["rows"][0][table["columns"].index(name)] = value

    return edited(file, edit)


@pytest.mark.parametrize(
    ("scope", "name", "value"),
    [
        ("kernel", "calls", 0.5),
        ("kernel", "total_us", -0.5),
        ("kernel", "duration_us", -0.5),
        ("kernel", "operator", 7),
        ("kernel", "max_us", -2e100),
        ("sequence", "calls", None),
        ("device", "key", None),
    ],
)
def test_a_cell_that_no_capture_could_give_is_refused(file, scope, name, value):
    with pytest.raises(advisor.InputError, match=r"baseline\.json"):
        advisor.load(with_cell(file, scope, name, value))


@pytest.mark.parametrize(("name", "value"), [("calls", 1), ("duration_us", 0), ("max_us", 1e100)])
def test_a_cell_at_the_limit_is_read(file, name, value):
    assert advisor.load(with_cell(file, "kernel", name, value)).kernels[name].tolist()[0] == value


def test_a_row_that_is_no_list_is_refused(file):
    with pytest.raises(advisor.InputError, match=r"baseline\.json"):
        advisor.load(edited(file, lambda profile: profile["tables"]["kernel"]["rows"].append(7)))


def test_a_note_and_a_metric_group_of_a_later_release_are_kept_in_plain_words(file):
    def edit(profile):
        profile["notes"].append({"code": "novel", "args": {"count": 3}, "hides": "high"})
        profile["facts"]["metric_groups"].append("novel")
        profile["tables"]["change"] = {"columns": ["key"], "rows": [["a"]]}
        profile["tables"]["sequence"]["rows"] = []

    result = advisor.check(edited(file, edit), fail_on="high", select=["scalar-loop"])
    assert (result.verdict, result.notes[0].text()) == ("incomplete", "novel count=3")
    assert result.profiles[0].facts.metric_groups == ("pipe",)


def test_a_file_over_512_mib_is_refused_unread(file):
    with file.open("r+b") as opened:
        opened.truncate((512 << 20) + 1)
    with pytest.raises(advisor.InputError, match="512"):
        advisor.load(file)
