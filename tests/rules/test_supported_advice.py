"""No advice names what its reader's chip or framework lacks, or leaves out when it is correct."""

import re
from functools import cache
from itertools import product

import pytest

from advisor.catalog.chips import variants_named
from advisor.catalog.features import features, has_feature
from advisor.engine.fix import Audience, fitting_fix
from advisor.engine.loading import load_rules
from advisor.support.messages import messages
from tests.project import CALM
from tests.support import check, findings, run, task, write_prof, write_table

CHIPS = ("310", "310P3", "310B1", "910A", "910B3", "A3-9391", "950PR-958x")
# From the vendor's support tables, and kept by hand apart from the catalogue.
MISSING = {
    "MemoryAccess": "310 310P3 310B1 910A 950PR-958x",
    "L2Cache": "310 310P3 910A",
    "ResourceConflictRatio": "310B1",
    "msprof op": "310 310B1 910A",
    "DataCopyPad": "310P3 910A",
    "GetMatmulApiTiling": "310P3 310B1 910A",
    "SetHF32": "310P3 310B1 910A",
    "npu_fusion_attention": "310P3 310B1 910A",
    "scatter_update_": "310P3 310B1",
    "NPUGraph": "310B1 910A",
    "npu_mm_all_reduce_base": "A3-9391",
    "allow_internal_format": "950PR-958x",
    "tile_mix_vector_loop": "950PR-958x",
    "T.Pipelined": "310 310P3 310B1 910A 950PR-958x",
    "CFG_MDL": "310B1 910A",
    **dict.fromkeys(("Brcb", "Broadcast", "ICachePreLoad", "FasterGelu"), "310B1 910A"),
}
# An API, and what the vendor says must hold for it to work or to give the right numbers.
CONDITIONS = {
    "npu_format_cast": ["allow_internal_format = True"],
    "care_padding": ["arbitrary values", "other="],
    "EnableMultiCoreSplitK": ["zeroed", "atomic", "no bias"],
    "NpuFusedAdamW": ["bf16"],
    "set_workspace_multibuffer": ["limit_auto_multi_buffer_only_for_local_buffer=False"],
    "enableKdimReorderLoad": ["MDL"],
    "SetQuantVector": ["integer inputs"],
    "WholeReduceSum": ["ReduceRepeat"],
    "SetFixSplit(": ["-1)"],
    "GetCoreNumAiv": ["GetCoreNumAic"],
    "ASCEND_RT_VISIBLE_DEVICES": ["must ascend"],
    "torch.npu.graph(": ["`TASK_QUEUE_ENABLE` must not be 2"],
}
AUTHORS_WORDS = re.compile(r"Ascend C|AscendC|Triton|\btl\.|SetBlockDim|[Tt]iling|[Dd]ouble-buffer")


@cache
def rules():
    return [rule for rule in load_rules(()) if rule.family not in ("cpu", "gpu")]


def kernel_rules():
    return [rule for rule in rules() if {"kernel", "core"} & set(rule.scopes)]


def audience(chip, framework=None, readers=("author", "caller")):
    return Audience(readers, framework, chip, variants_named(chip)[0].family)


def all_that_is_said(rule, to, lang):
    """With every conditional step, whether or not its condition holds."""
    prose = [rule.prose(name, lang) for name in ("title", "message", "why")]
    return "\n".join([*prose, fitting_fix(rule.steps, to, lang)])


def names(text, name):
    return re.search(rf"(?<![A-Za-z0-9_]){re.escape(name)}(?![A-Za-z0-9_])", text)


@pytest.mark.parametrize("chip", CHIPS)
def test_no_rule_names_what_the_chip_lacks(chip):
    to = audience(chip)
    lacking = {name for name, chips in MISSING.items() if chip in chips.split()}
    lacking |= {name for name in features() if not has_feature(name, to.family, chip)}
    lacking -= {"SIMT"}  # its one rule applies only on the chip that has it
    texts = {(r.id, lang): all_that_is_said(r, to, lang) for r in rules() for lang in ("en", "zh")}
    assert not [(key, n) for key, text in texts.items() for n in lacking if names(text, n)]


@pytest.mark.parametrize(
    ("framework", "other"), [("mindspore", "torch"), ("torch_npu", "mindspore")]
)
def test_no_rule_names_the_other_framework(framework, other):
    to = audience("910B3", framework)
    said = {(r.id, lang): all_that_is_said(r, to, lang) for r in rules() for lang in ("en", "zh")}
    assert not [key for key, text in said.items() if other in text.lower()]


def test_no_note_names_a_feature_or_a_framework_by_itself():
    """A note cannot choose by chip, so it takes such a name as an argument."""
    asked = [*MISSING.keys() - {"msprof op"}, "torch.npu"]
    notes = {key: str(text) for key, text in messages().items() if key.startswith("note.")}
    assert notes
    assert not [(key, name) for key, text in notes.items() for name in asked if names(text, name)]


@pytest.mark.parametrize("reader", ["author", "caller"])
def test_every_kernel_rule_opens_with_a_sentence_for_each_reader(reader):
    for rule, chip in product(kernel_rules(), CHIPS):
        if rule.id in ("aicpu-fallback", "untrustworthy-capture", "simt-bound"):
            continue  # theirs depends on the data types or the chip
        plain = [step for step in rule.steps if not step.when]
        fix = fitting_fix(plain, audience(chip, "mindspore", (reader,)), "en")
        assert re.match("[A-Z]", fix), (rule.id, chip)


def test_a_caller_is_never_told_to_change_the_kernel():
    to = audience("910B3", readers=("caller",))
    told = {rule.id: fitting_fix(rule.steps, to, "en") for rule in kernel_rules()}
    assert not [id_ for id_, fix in told.items() if AUTHORS_WORDS.search(fix)]


@pytest.mark.parametrize(("api", "conditions"), CONDITIONS.items())
def test_a_step_states_what_its_api_needs(api, conditions):
    steps = [" ".join(s.en.split()) for rule in rules() for s in rule.steps if api in s.en]
    assert steps
    assert all(condition in step for step in steps for condition in conditions)


def test_every_step_has_both_languages_and_the_same_code_names():
    def code(text):
        return set(re.findall(r"`([\w.]{4,})`", text))

    for rule in rules():
        for step in rule.steps:
            assert step.en, rule.id
            assert step.zh, rule.id
            assert len(rule.steps) == 1 or code(step.en) == code(step.zh), rule.id


def bare(operator, **columns):
    """A launch without counters, which --soc can give any chip."""
    return {"Op Name": operator, "OP Type": operator, "Task Duration(us)": 500} | columns


@pytest.mark.parametrize("chip", CHIPS)
def test_no_report_asks_for_a_capture_that_the_chip_lacks(tmp_path, chip):
    table = write_table(tmp_path / "t.csv", [bare("my_kernel", **{"Task Type": "AI_CORE"})])
    options = " ".join(str(one["option"]) for one in check(table, "--soc", chip)["unchecked"])
    for name in ("MemoryAccess", "ResourceConflictRatio"):
        assert (name in options) == (chip not in MISSING[name].split())


@pytest.mark.parametrize("form", ["text", "markdown", "html", "json", "sarif"])
@pytest.mark.parametrize("file", ["a_ascend_ms/ASCEND_PROFILER_OUTPUT/kernel_details.csv", "t.csv"])
def test_a_mindspore_report_never_names_torch(tmp_path, file, form):
    rows = [task(f"Op{n % 30}", 5, aiv=CALM, gap_us=200) for n in range(600)]
    write_table(tmp_path / file, [row | {"Op Name": f"Default/{row['OP Type']}"} for row in rows])
    text = run("check", tmp_path, "--format", form).stdout
    assert "host-bound" in text
    assert "torch" not in text.lower()


@pytest.mark.parametrize(
    ("operator", "dtypes", "says"),
    [
        ("Sort", "INT32", "Sort the keys as float32"),
        ("Sort", "INT64", "Sort the keys as float32"),
        ("Cumsum", "INT64;INT64", "Use int32 instead of int64"),
        ("Cumsum", "DOUBLE;INT64", "float32 instead of float64"),
        ("Cumsum", "BOOL;INT64", "Cast the 8-bit"),
        ("Cumsum", "FLOAT;INT64", "Build the result from other operators"),
        ("Mul", "COMPLEX64;COMPLEX64", "real and the imaginary parts"),
        ("IndexPut", "FLOAT;INT64", "Write through a mask"),
        ("Cumsum", "N/A", "to see its data types"),
    ],
)
def test_the_fix_on_the_ai_cpu_follows_from_the_data_types(tmp_path, operator, dtypes, says):
    row = bare(operator, **{"Task Type": "AI_CPU", "Input Data Types": dtypes})
    (finding,) = findings(check(write_prof(tmp_path / "p", [row])), "aicpu-fallback")
    assert says in finding["fix"].split("\n\n")[0]
    assert ("instead of int64" in finding["fix"]) == says.startswith("Use int32")


@pytest.mark.parametrize(
    ("sides", "call"), [({"aiv": CALM}, "Aiv"), ({"aic": {"mac": 0.4}, "aiv": CALM}, "Aic")]
)
def test_a_kernel_is_told_the_count_of_its_own_kind_of_core(tmp_path, sides, call):
    profile = write_prof(tmp_path / "p", [task("my_kernel", 900, blocks=9600, **sides)])
    (finding,) = findings(check(profile), "too-many-blocks")
    assert re.findall(r"SetBlockDim\(platform\.GetCoreNum(\w+)", finding["fix"]) == [call]
