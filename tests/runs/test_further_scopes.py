"""A scope that only the catalogue knows is identified, filtered, pooled and arranged."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from advisor.catalog import metrics as catalogue
from advisor.engine.loading import select_rules
from advisor.engine.rule import Rule
from advisor.engine.rule_file import RuleFile
from advisor.metrics.derive import derive
from advisor.model.capture import Capture, Chunk, Facts
from advisor.model.settings import Settings
from advisor.pipeline.check import judge
from advisor.runs.arrange import arrange
from advisor.summarise.capture import summarise
from advisor.support.errors import InputError

SCOPE = """
power:
  title: {en: Power, zh: 功率}
  meaning: {en: A rail, zh: 一路供电}
  shares: [calls, device_id]
  key: [rail]
  filtered: true
  highest: [peak_watts]
api:
  title: {en: API calls, zh: API 调用}
  meaning: {en: A function of the runtime, zh: 运行时的一个函数}
  shares: [calls, total_us, operator]
  links: {kernel: operator}
  known_by: total_time
"""
METRICS = """
- group: timing
  scopes: [power]
  metrics:
    rail: {unit: text, en: The rail., zh: 供电。}
    watts: {unit: W, en: The mean., zh: 平均值。}
    peak_watts: {unit: W, en: The peak., zh: 峰值。}
    crest: {unit: factor, formula: peak_watts / watts, en: Peak over mean., zh: 峰均比。}
"""


def forget_catalogue():
    for value in vars(catalogue).values():
        if hasattr(value, "cache_clear"):
            value.cache_clear()


@pytest.fixture(autouse=True)
def power_scope(tmp_path, monkeypatch):
    data = shutil.copytree(catalogue.DATA, tmp_path / "data")
    with (data / "scopes.yaml").open("a", encoding="utf-8") as file:
        file.write(SCOPE)
    (data / "metrics" / "power.yaml").write_text(METRICS, encoding="utf-8")
    monkeypatch.setattr(catalogue, "DATA", data)
    forget_catalogue()
    yield
    forget_catalogue()


def power(watts, rails=("core",), **columns):
    frame = pd.DataFrame({"rail": pd.Categorical(rails), "watts": watts, "calls": 1.0, **columns})
    return Chunk("power", frame, "power.csv")


def launches(us, **columns):
    frame = pd.DataFrame({"name": "Add", "duration_us": us, "source_line": 2, **columns})
    return Chunk("task", frame.astype({"name": "category"}), "tasks.csv")


def summaries(*runs, **options):
    """Each run is a list of chunks, and the first is the oldest."""
    found = []
    for number, chunks in enumerate(runs, 1):
        capture = Capture(f"run{number}", "table", (), facts=Facts(started_ns=number))
        found += summarise(capture, chunks, Settings(**options))
    return found


def workload(*runs, mode="separate", **options):
    arranged, notes = arrange(summaries(*runs, **options), mode, 0.5)
    return derive(arranged, notes, Settings())


def test_rows_get_their_identity_their_source_and_their_formulas():
    chunk = power([10.0, 20.0, 40.0], ["core", "hbm", "core"], peak_watts=80.0)
    rows = workload([chunk]).table("power")
    for name in ("key", "name", "subject"):
        assert rows[name].tolist() == ["core", "hbm", "core #2"]
    assert rows["source_file"].tolist() == ["power.csv"] * 3
    assert rows["crest"].tolist() == [8, 4, 2]


@pytest.mark.parametrize("with_kernels", [False, True])
def test_repeats_take_the_median_run_and_add_up_the_calls(with_kernels):
    runs = [
        [power([watts], peak_watts=peak), *([launches([us])] if with_kernels else [])]
        for watts, peak, us in [(100.0, 110.0, 7.0), (300.0, 350.0, 8.0), (200.0, 210.0, 9.0)]
    ]
    pooled = workload(*runs, mode="repeats")
    assert pooled.table("power")[["watts", "peak_watts", "calls"]].to_numpy().tolist() == [
        [200, 350, 3]
    ]
    assert list(pooled.kernels.get("duration_us", ())) == ([8] if with_kernels else [])


def test_latest_keeps_the_newest_of_each_kind():
    runs = [[launches([7.0])], [launches([8.0])], [power([1.0])], [power([2.0])]]
    newest = workload(*runs, mode="latest")
    assert newest.kernels["duration_us"].tolist() == [8]
    assert newest.table("power")["watts"].tolist() == [2]
    assert [profile.run for profile in newest.profiles] == [0, 0]


def test_a_baseline_pairs_like_with_like():
    base = workload([power([1.0])], [launches([7.0])])
    new, settings = workload([launches([7.0])], [power([1.0])]), Settings(select=["regression"])
    (result,) = judge([new], [base], select_rules(settings), settings, "")
    assert [
        note.code for note in result.notes if note.code.startswith("baseline") and note.hides
    ] == []
    assert [change.status for change in result.changes] == ["unchanged"]


def api_call(us, operator="Add"):
    frame = pd.DataFrame({"name": ["launch"], "operator": operator, "total_us": us, "calls": 1.0})
    return Chunk("api", frame.astype({"name": "category", "operator": "category"}), "api.csv")


def rule(id_, scope, when, explains=()):
    file = RuleFile(id=id_, scope=scope, title="T", message="M", when=when, severity="high")
    return Rule(file, Path("rule.yaml"), explains=explains)


@pytest.mark.parametrize(
    ("base_us", "new_us", "known", "fixed"),
    [(90, 112, [True], 0), (90, 113, [False], 0), (112, 90, [], 0), (113, 90, [], 1)],
)
def test_a_scope_says_how_its_findings_are_known_and_fixed(base_us, new_us, known, fixed):
    """A total time may move by 25%, from 90 to 112.5 us."""
    base, new = (workload([launches([7.0]), api_call(float(us))]) for us in (base_us, new_us))
    (result,) = judge([new], [base], [rule("slow", "api", "total_us > 100")], Settings(), "")
    assert ([found.known for found in result.findings], len(result.fixed)) == (known, fixed)


@pytest.mark.parametrize(("operator", "cause"), [("Add", "call"), ("Mul", None)])
def test_a_scope_says_what_its_findings_link_to(operator, cause):
    rules = [rule("call", "api", "calls > 0", ("each",)), rule("each", "kernel", "calls > 0")]
    loaded = workload([launches([7.0]), api_call(5.0, operator)])
    (result,) = judge([loaded], [], rules, Settings(), "")
    assert [found.explained_by for found in result.findings if found.rule == "each"] == [cause]


def test_rows_go_to_the_device_that_they_name():
    chunks = [
        launches([7.0, 8.0], device_id=[0.0, 1.0]),
        power([5.0, 6.0], ["core", "core"], device_id=[1.0, 0.0]),
    ]
    found = {one.facts.device_id: one.tables["power"] for one in summaries(chunks)}
    assert {id_: (*rows["key"], *rows["watts"]) for id_, rows in found.items()} == {
        0: ("core", 6),
        1: ("core", 5),
    }


def test_filters_choose_rows_by_name():
    rows = workload([power([1.0, 2.0], ["core", "hbm"])], exclude_ops=["c*"]).table("power")
    assert rows["name"].tolist() == ["hbm"]


def test_the_rows_do_not_hide_that_launches_are_missing():
    placeholder = launches([7.0], task_type=pd.Categorical(["PLACE_HOLDER_SQE"]))
    with pytest.raises(InputError, match="holds no kernel launch"):
        summaries([placeholder, power([1.0])])
    (summary,) = summaries([launches([7.0], step=1.0), power([1.0])], steps=[2])
    assert [(note.code, note.hides) for note in summary.notes] == [("steps-absent", "high")]
