"""Which steps of a fix a finding shows: by its reader, its chip and its framework."""

import pytest

from tests.project import CALM, Bench
from tests.support import check, task, write_table

STEPS = [
    {"en": "Everyone."},
    {"reader": "author", "en": "Author."},
    {"reader": "caller", "en": "Caller."},
    {"needs": ["DataCopyPad"], "en": "Pad."},
    {"needs": ["npu_mm_all_reduce_base"], "en": "Fused."},
    {"framework": "torch_npu", "en": "Torch."},
    {"framework": "mindspore", "en": "Spore."},
    {"when": "floor_us > 0", "en": "Floor."},
]
MODEL = [task(f"Other{number}", 30, aiv=CALM) for number in range(40)]
TORCH = "a_ascend_pt/ASCEND_PROFILER_OUTPUT/kernel_details.csv"


def shown(tmp_path, operator="my_kernel", name=None, *, rest=(), file="t.csv", soc="910B3"):
    bench = Bench(tmp_path)
    bench.rule(when="duration_us == 500", severity="low", fix=STEPS)
    # Without the counters of any one chip, so that --soc can name each.
    row = {"Op Name": name or operator, "OP Type": operator, "Task Duration(us)": 500}
    write_table(tmp_path / "in" / file, [row | {"Device_id": 0}, *rest])
    report = check(tmp_path / "in", "--rules", bench.rules, "--select", "mine", "--soc", soc)
    (finding,) = report["findings"]
    return [text.rstrip(".") for text in finding["fix"].split("\n\n")]


@pytest.mark.parametrize(
    ("operator", "name", "rest", "readers"),
    [
        ("my_kernel", None, (), ["Author"]),
        ("softmax", None, MODEL, ["Author"]),
        ("AddCustom", None, MODEL, ["Author"]),
        ("Add", "aclnnAdd_AddAiCore_Add", (), ["Caller"]),
        ("Add", "layer1/add", MODEL, ["Caller"]),
        ("Add", None, (), ["Author", "Caller"]),
        ("NeverHeardOf", None, MODEL, ["Caller", "Author"]),
    ],
)
def test_the_reader_follows_from_the_name(tmp_path, operator, name, rest, readers):
    steps = shown(tmp_path, operator, name, rest=rest)
    assert [one for one in steps if one in ("Author", "Caller")] == readers
    assert any(one.startswith("**If you") for one in steps) == (len(readers) == 2)


@pytest.mark.parametrize(
    ("soc", "steps"), [("910B3", ["Pad", "Fused"]), ("A3-9391", ["Pad"]), ("310P3", [])]
)
def test_a_step_needs_its_features(tmp_path, soc, steps):
    assert [one for one in shown(tmp_path, soc=soc) if one in ("Pad", "Fused")] == steps


@pytest.mark.parametrize(
    ("file", "name", "steps"),
    [
        (TORCH, None, ["Torch"]),
        (TORCH.replace("_pt", "_ms"), None, ["Spore"]),
        ("t.csv", "Default/network/my_kernel-op1", ["Spore"]),
        ("t.csv", None, ["Torch", "Spore"]),
    ],
)
def test_a_step_is_for_its_framework_or_an_unknown_one(tmp_path, file, name, steps):
    found = shown(tmp_path, name=name, file=file)
    assert [one for one in found if one in ("Torch", "Spore")] == steps


def test_a_step_whose_condition_lacks_data_is_left_out(tmp_path):
    steps = shown(tmp_path)
    assert steps[0] == "Everyone"
    assert "Floor" not in steps
