"""CONTRIBUTING.md's steps for a format and a scope, followed on a copy of the source."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.readers.saved import MATMUL
from tests.support import ROOT, write_prof

READER = '''
"""A power log: a line for each rail, with its watts."""

import pandas as pd

from advisor.model.capture import Chunk
from advisor.readers.registry import Format


def recognise(file):
    return file.text.startswith("POWER LOG")


def read(capture, _chunk_bytes):
    (path,) = capture.files
    rows = pd.read_csv(path, sep=" ", skiprows=1, names=["name", "rail_watts"], dtype={1: float})
    yield Chunk("rail", rows.assign(source_line=rows.index + 2), path.name)


FORMAT = Format(recognise, read, joins_capture=True)
'''
ADDED = {
    "advisor/readers/formats/power_log.py": READER,
    "advisor/catalog/data/scopes.yaml": """
rail:
  title: {en: Power rails, zh: 供电轨}
  meaning: {en: A rail of the board, zh: 板卡的一路供电}
""",
    "advisor/catalog/data/groups.yaml": "power: {title: {en: Power, zh: 功耗}}\n",
    "advisor/catalog/data/metrics/power.yaml": """
- group: power
  scopes: [rail]
  metrics:
    rail_watts: {unit: W, en: The power drawn., zh: 功耗。}
""",
    "rules/power/hot-rail.yaml": """
id: hot-rail
scope: rail
title: {en: A rail draws too much, zh: 供电轨功耗过高}
when: rail_watts > 300
severity: high
message: {en: "It draws {{ rail_watts | number }} W.", zh: "功耗为 {{ rail_watts | number }} W。"}
""",
}

# One interpreter for all commands: starting it takes longer than they do.
DRIVER = """
import json, sys
from tests.support import run
done = {name: run(*command.split()) for name, command in json.loads(sys.argv[1]).items()}
print(json.dumps({name: vars(one) for name, one in done.items()}))
"""
JUDGE = "--fail-on high --format json"
COMMANDS = {
    "alone": f"check hot/PROF_1/board.txt {JUDGE}",
    "beside kernels": f"check hot/PROF_1 {JUDGE} -o r.html -o r.md -o r.txt -o r.sarif -o r.xml",
    "repeats": f"check hot --repeats {JUDGE}",
    "table": "metrics hot/PROF_1 --per rail --format json",
    "save": "baseline hot/PROF_1 -o base.json",
    "known": f"check hot/PROF_2 --baseline base.json {JUDGE}",
    "new": f"check hot/PROF_1 --baseline cool {JUDGE}",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("work")


@pytest.fixture(scope="module")
def done(tmp_path_factory, folder):
    source = tmp_path_factory.mktemp("source")
    for part in ("advisor", "rules", "templates"):
        shutil.copytree(ROOT / part, source / part)
    for name, text in ADDED.items():
        (source / name).parent.mkdir(exist_ok=True)
        with (source / name).open("a", encoding="utf-8") as file:
            file.write(text)
    watts = {"hot/PROF_1": 350, "hot/PROF_2": 340, "hot/PROF_3": 320, "cool": 200}
    for hour, (name, core) in enumerate(watts.items()):
        capture = write_prof(folder / name, [MATMUL] * 4, start_ns=(494_000 + hour) * 3600 * 10**9)
        (capture / "board.txt").write_text(f"POWER LOG\ncore {core}\nhbm 40\n")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(source), str(ROOT)])}
    command = [sys.executable, "-c", DRIVER, json.dumps(COMMANDS)]
    printed = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert printed.returncode == 0, printed.stderr
    return json.loads(printed.stdout)


def report(done, name):
    assert done[name]["stdout"], done[name]["stderr"]
    return json.loads(done[name]["stdout"])


def hot_rails(report):
    return [(f["subject"], f["message"]) for f in report["findings"] if f["rule"] == "hot-rail"]


def test_its_file_is_judged_alone(done):
    alone = report(done, "alone")
    assert (alone["verdict"], alone["profiles"][0]["kind"]) == ("fail", "power-log")
    assert hot_rails(alone) == [("core", "It draws 350 W.")]


def test_its_file_joins_a_capture_whose_kernels_stay(done, folder):
    both = report(done, "beside kernels")
    assert [(one["kind"], one["tasks"]) for one in both["profiles"]] == [("msprof", 4)]
    assert hot_rails(both) == [("core", "It draws 350 W.")]
    for name in ("r.html", "r.md", "r.txt", "r.sarif", "r.xml"):
        assert "It draws 350 W" in (folder / name).read_text(encoding="utf-8")


def test_repeats_take_the_median_run(done):
    assert hot_rails(report(done, "repeats")) == [("core", "It draws 340 W.")]


def test_its_scope_is_a_table_of_advisor_metrics(done):
    rows = [(row["name"], row["rail_watts"], row["source_line"]) for row in report(done, "table")]
    assert rows == [("core", 350, 2), ("hbm", 40, 3)]


def test_a_baseline_knows_its_findings(done):
    assert done["save"]["code"] == 0
    assert (report(done, "known")["verdict"], report(done, "new")["verdict"]) == ("pass", "fail")
