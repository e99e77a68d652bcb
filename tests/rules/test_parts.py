"""Every microsecond of a kernel has a part, and every part a rule."""

import random
from collections import defaultdict

import numpy as np
import pytest

import advisor
from advisor.engine.loading import load_rules
from advisor.model.severity import RANK
from tests.support import CORES, PIPES, run, task, write_prof

PARTS = {"launch", "cores", "scalar", "vector", "cube", "transfer", "overlap"}
# They are about the capture, or about a task that runs on no AI Core.
WITHOUT_A_PART = {"untrustworthy-capture", "frequency-drop", "aicpu-fallback"}
SUMMED = ["launch_part_us", "cores_part_us", "busiest_part_us", "overlap_part_us"]
# Each kernel is graded as if it were alone, however many share the profile.
ALONE = {"high_min_share": 0, "medium_min_share": 0} | dict.fromkeys(
    ["model_operators", "whole_model_operators"], 1000
)
# A finding lists at most this many kernels.
KERNELS = 100
THREE_INPUTS = {"Input Data Types": "FLOAT16;FLOAT16;FLOAT16", "Input Formats": "ND;ND;ND"}
KINDS = [
    *((operator, "kernel") for operator in ("custom", "matmul_custom", "attention_custom", "Add")),
    *((operator, "aclnnKernel") for operator in ("Add", "Unlisted")),
]


def metrics_of(folder, row):
    (kernel,) = run("metrics", write_prof(folder, [row]), "--format", "json").json
    return kernel


def test_the_parts_of_a_worked_example(tmp_path):
    """101 us, of which 100 on 30 of the 40 cores. The pipes take turns."""
    ratios = {"vec": 0.2, "scalar": 0.1, "mte2": 0.4, "mte3": 0.2}
    kernel = metrics_of(tmp_path, task("custom", 101, aiv=ratios, blocks=30))
    assert [kernel[name] for name in SUMMED] == pytest.approx([1, 25, 75 * 0.6, 75 * 0.4])
    assert (kernel["main_part"], kernel["vector_part_us"]) == ("transfer", pytest.approx(15))


def test_transfers_that_overlap_do_not_add_up(tmp_path):
    ratios = {"vec": 0.7, "scalar": 0.1, "mte2": 0.6, "mte3": 0.5}
    kernel = metrics_of(tmp_path, task("custom", 101, aiv=ratios))
    assert (kernel["main_part"], kernel["transfer_part_us"]) == ("vector", pytest.approx(60))


def test_a_last_wave_of_one_block_leaves_the_other_cores_idle(tmp_path):
    kernel = metrics_of(tmp_path, task("custom", 101, aiv={"vec": 0.9}, blocks=41))
    assert kernel["cores_part_us"] == pytest.approx(100 * 39 / 80)


def plausible(rng, operator):
    """The arguments of a launch. Ratios crowd at both ends, as real ones do."""
    sides = rng.choice([("aiv",), ("aiv",), ("aic",), ("aic", "aiv")])
    ratios = {
        side: {
            pipe: round(max(rng.betavariate(0.5, 0.8), 0.002), 3) if pipe != "icache" else 0
            for pipe in PIPES[side]
        }
        for side in sides
    }
    cores = CORES[sides[0]]
    blocks = rng.choice([cores, cores, rng.randint(1, cores), rng.randint(1, 200 * cores)])
    shape = f"{2 ** rng.randint(4, 12)},{2 ** rng.randint(4, 12)}"
    has_shapes = operator == "Add" or rng.random() < 0.5
    shapes = {"inputs": f"{shape};{shape}", "outputs": shape} if has_shapes else {}
    return {"op": operator, "us": round(10 ** rng.uniform(0.3, 4.5), 1), "blocks": blocks} | {
        **ratios,
        **shapes,
    }


def nudged(rng, launch):
    side = rng.choice([side for side in PIPES if side in launch])
    pipe = rng.choice(PIPES[side])
    ratio = min(max(launch[side][pipe] + rng.choice([-0.03, 0.03]), 0.002), 1)
    return launch | {side: launch[side] | {pipe: ratio}}


def told_apart(launch, n):
    """Launches of one operator and shapes would be one kernel. An Add keeps its name and cost."""
    if launch["op"] == "Add":
        return task(**launch) | {"Input Shapes": f'"{launch["inputs"]};{n + 1}"'} | THREE_INPUTS
    return task(**launch | {"op": f"{launch['op']}_{n}"})


def judge(folder, launches, prefix):
    """The kernel table, each kernel's gravest cause, and the level that a doubt could give it."""
    rows = [told_apart(one, n) | {"Op Name": f"{prefix}{n}"} for n, one in enumerate(launches)]
    result = advisor.check(write_prof(folder, rows), thresholds=ALONE)
    levels, at_worst = defaultdict(int), defaultdict(int)
    for finding in result.findings:
        if finding.scope == "kernel" and finding.rule not in WITHOUT_A_PART:
            # The title stands in for a message whose values are missing.
            assert finding.message != finding.title
            for kernel in finding.kernels:
                n = int(kernel.name.removeprefix(prefix))
                if not kernel.explained_by:
                    levels[n] = max(levels[n], RANK[kernel.severity])
                at_worst[n] = max(at_worst[n], RANK[finding.could_be or kernel.severity])
            assert finding.part in PARTS, finding.rule
    return result.workload.tables["kernel"], levels, at_worst


@pytest.mark.parametrize(("operator", "prefix"), KINDS)
def test_any_plausible_kernel_is_accounted_for(tmp_path, operator, prefix):
    rng = random.Random(f"{operator}{prefix}")
    launches = [plausible(rng, operator) for _ in range(KERNELS)]
    table, levels, _ = judge(tmp_path / "a", launches, prefix)

    assert len(table) == KERNELS
    assert (table[SUMMED] >= -1e-9).all().all()
    assert np.allclose(table[SUMMED].sum(axis=1), table["duration_us"])
    assert set(table["main_part"]) <= PARTS
    assert set(levels) == set(range(KERNELS))

    high = [n for n, level in levels.items() if level == RANK["high"]]
    assert high
    near = [nudged(rng, launches[high[n % len(high)]]) for n in range(KERNELS)]
    *_, after = judge(tmp_path / "b", near, prefix)
    assert min(after[n] for n in range(KERNELS)) >= RANK["medium"]

    slower = [launches[n] | {"us": 2 * launches[n]["us"]} for n in high]
    *_, after = judge(tmp_path / "c", slower, prefix)
    assert {after[n] for n in range(len(high))} == {RANK["high"]}

    proven = table["name"][table["slow_by_work"].fillna(False)]
    assert {int(name.removeprefix(prefix)) for name in proven} <= set(high)


def test_every_kernel_rule_names_its_part_and_the_grounds_of_its_saving():
    rules = [rule for rule in load_rules([]) if "kernel" in rule.scopes]
    about_parts = [rule for rule in rules if rule.id not in WITHOUT_A_PART]
    assert len(about_parts) > 40
    assert [rule.id for rule in about_parts if not rule.logic("kernel").part] == []
    grounds = {one.grounds for rule in about_parts for one in rule.estimates("kernel")}
    assert "estimate" not in grounds


def test_every_part_has_a_general_rule():
    general = [rule for rule in load_rules([]) if "general" in rule.file.tags]
    assert {rule.file.part for rule in general} == PARTS


def test_pipe_utilization_alone_gives_the_traffic_of_msprof_op(tmp_path):
    """Each of two cores loads at 10 GiB/s for 50 us, and stores at 20 for 10."""
    (tmp_path / "OpBasicInfo.csv").write_text(
        "Op Name,Op Type,Task Duration(us),Block Dim,Current Freq,Rated Freq\n"
        "copy,vector,101,2,1800,1800\n"
    )
    header = (
        "block_id,sub_block_id,aiv_time(us),aiv_vec_ratio,aiv_scalar_ratio,aiv_mte2_time(us),"
        "aiv_mte2_ratio,aiv_mte2_active_bw(GB/s),aiv_mte3_time(us),aiv_mte3_ratio,"
        "aiv_mte3_active_bw(GB/s)\n"
    )
    rows = "".join(f"{block},vector0,100,0.2,0.1,50,0.5,10,10,0.1,20\n" for block in (0, 1))
    (tmp_path / "PipeUtilization.csv").write_text(header + rows)
    (kernel,) = run("metrics", tmp_path, "--format", "json").json
    assert kernel["moved_bytes"] == pytest.approx(2 * (10 * 50 + 20 * 10) * 2**30 / 1e6, rel=1e-4)
