"""From a failing input, no damage to counters, further rule or unrelated waiver gives a pass."""

import tempfile
from pathlib import Path

import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import advisor
from tests.baseline.launches import HEALTHY, SCALAR
from tests.support import task, write_prof

SHAPES = {"inputs": "4096,4096;4096,4096", "outputs": "4096,4096"}
LOADING = {"vec": 0.4, "scalar": 0.1, "mte2": 0.9, "mte3": 0.3}
STARVED = {"mac": 0.05, "scalar": 0.1, "mte1": 0.1, "mte2": 0.98, "fixpipe": 0.02}
FAULTS = [
    ("high", task("Loop", 2000, aiv=SCALAR)),
    ("high", task("mixed_loop", 2000, aic={"scalar": 0.9, "mac": 0.01}, aiv=SCALAR)),
    ("high", task("Add", 4000, aiv=LOADING, blocks=1, **SHAPES)),
    ("high", task("MatMul", 9000, aic=STARVED, **SHAPES)),
    ("medium", task("Add", 230, aiv=HEALTHY | {"vec": 0.75}, **SHAPES)),
    ("medium", task("Add", 230, aiv=HEALTHY, **SHAPES)),
]
"""A launch, and the level at which it fails."""
COUNTERS = [name for name in FAULTS[0][1] if name.startswith(("aic", "aiv"))]

faults = st.sampled_from(FAULTS)
levels = st.sampled_from(["info", "low", "medium", "high"])
# A pipe with a time and a ratio of 0 looks idle, which leaves no evidence of the damage.
damage = st.one_of(
    st.dictionaries(
        st.sampled_from(COUNTERS), st.sampled_from(["N/A", "", "#VALUE!", -1, 1e15]), min_size=1
    ),
    st.sampled_from([name for name in COUNTERS if "ratio" in name]).map(lambda name: {name: 0}),
    st.sampled_from(["N/A", 0]).map(lambda cell: dict.fromkeys(COUNTERS, cell)),
    st.sampled_from(["aic", "aiv", "ratio", "scalar", "mte2", "vec", "mac"]).map(
        lambda part: {name: "N/A" for name in COUNTERS if part in name}
    ),
)


def judge(fault, launches=None, rule=None, **options):
    """The fault's three launches take a quarter of the time."""
    level, launch = fault
    rest = [task("Rest", 900, aiv=LOADING)] * (launch["Task Duration(us)"] // 100)
    with tempfile.TemporaryDirectory() as folder:
        profile = write_prof(Path(folder, "prof"), [*(launches or [launch] * 3), *rest])
        if rule:
            Path(folder, "rules").mkdir()
            Path(folder, "rules/added.yaml").write_text(yaml.safe_dump(rule))
            options["rule_dirs"] = [Path(folder, "rules")]
        return advisor.check(profile, fail_on=level, **options)


def test_each_fault_fails():
    assert [judge(fault).verdict for fault in FAULTS] == ["fail"] * len(FAULTS)


@settings(max_examples=60)
@given(faults, damage, st.sets(st.integers(0, 2), min_size=1) | st.just({0, 1, 2}))
def test_no_damage_to_counters_gives_a_pass(fault, cells, damaged):
    launches = [fault[1] | cells if number in damaged else fault[1] for number in range(3)]
    assert judge(fault, launches).verdict != "pass"


@given(
    faults,
    levels,
    st.booleans(),
    st.lists(st.sampled_from(["scalar-loop", "far-from-roof", "too-few-cores"]), unique=True),
    st.booleans(),
)
def test_no_further_rule_gives_a_pass_even_if_it_is_waived(fault, level, catches, explains, waived):
    rule = {"id": "added", "title": "T", "message": "M", "when": "true", "severity": level}
    rule |= {"catch_all": catches, "explains": explains}
    waivers = [advisor.Waiver("added", "Accepted")] * waived
    assert judge(fault, rule=rule, waivers=waivers).verdict == "fail"


@given(faults, st.data())
def test_no_waiver_of_other_findings_gives_a_pass(fault, data):
    level, launch = fault
    result = judge(fault)
    # A cause may only have inherited its level, so take a finding that explains no other.
    causes = {found.explained_by for found in result.findings if found.severity == level}
    kept = next(f for f in result.findings if f.severity == level and f.rule not in causes)
    others = sorted({found.rule for found in result.findings} - {kept.rule} | {"gpu"})
    waived = data.draw(st.lists(st.sampled_from(others), unique=True))
    waivers = [advisor.Waiver(rule, "Accepted", launch["OP Type"]) for rule in waived]
    waivers.append(advisor.Waiver("*", "Accepted", "Rest"))
    assert judge(fault, waivers=waivers).verdict == "fail"
