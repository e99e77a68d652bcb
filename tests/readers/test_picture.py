"""The chip's name from visualize_data.bin."""

import random
import shutil

import pytest

import advisor
from tests.readers.op_runs import BUSY, write_launch
from tests.readers.simulated_runs import block
from tests.support import CORPUS, check, needs_corpus, run

SOURCE = block(1, b"int secret;")
INFO = block(5, {"name": "Add", "soc": "Ascend910B3"})
ROOFLINE = block(13, {"rooflines": [{"bw": 1.75, "bw_name": "GM Read + Write"}]})


def recorded(folder, content):
    (write_launch(folder, BUSY) / "visualize_data.bin").write_bytes(content)
    return folder


def chip_of(folder, **options):
    return advisor.load(folder, **options).profiles[0].chip


def test_the_name_is_found_behind_other_blocks(tmp_path):
    assert chip_of(write_launch(tmp_path, BUSY)).name == "A2"
    chip = chip_of(recorded(tmp_path, SOURCE + block(99, b"x") + INFO))
    assert (chip.name, chip.basis, chip.vector_cores) == ("910B3", "recorded", 40)
    # It is sold with two kinds of memory, of which the slower is kinder to kernels.
    assert (chip.dram_gb_per_s, chip.peak_in_doubt) == (1300, True)


@pytest.mark.parametrize(("soc", "peak"), [(None, 1750), ("A2", 1750), ("910B3@1300", 1300)])
def test_a_roofline_tells_the_memory(tmp_path, soc, peak):
    chip = chip_of(recorded(tmp_path, INFO + ROOFLINE), soc=soc)
    assert (chip.dram_gb_per_s, chip.peak_in_doubt) == (peak, False)


def load(path, share):
    """100 GiB/s along one path of the memory map."""
    return {"bandwidth": "100.000000", "display": 1, "memory_path": path, "peak_ratio": share}


@pytest.mark.parametrize(
    ("soc", "loads", "peak", "in_doubt"),
    [
        ("910B3", [load(12, "46.704965")], 1750, False),  # 100 / 214.11
        ("910B3", [load(12, "46.899916")], 1300, False),  # 100 / 213.22
        ("910B3", [load(12, "40.000000")], 1300, True),  # no known peak
        ("910B3", [load(12, "NA"), load(2, "0.000000")], 1300, True),
        ("910B4", [load(12, "51.211144")], 800, True),  # 100 / 195.27, with either memory
        ("910B4", [load(12, "51.211144"), load(2, "36.496350")], 1250, False),  # 100 / 274
    ],
)
def test_the_peak_that_loads_are_held_against_tells_the_memory(
    tmp_path, soc, loads, peak, in_doubt
):
    memory = block(8, {"core_memory_map": [{"memory_unit": loads}]})
    chip = chip_of(recorded(tmp_path, block(5, {"soc": f"Ascend{soc}"}) + memory))
    assert (chip.dram_gb_per_s, chip.peak_in_doubt) == (peak, in_doubt)


def test_another_chip_with_the_same_cores_and_clock_is_refused(tmp_path):
    done = run("check", recorded(tmp_path, INFO), "--soc", "A3-9372")
    assert done.code == 2
    assert "records 910B3" in done.stderr


def test_a_saved_baseline_keeps_the_chip(tmp_path):
    run("baseline", recorded(tmp_path / "run", INFO), "-o", tmp_path / "base.json")
    assert chip_of(tmp_path / "base.json").name == "910B3"


def test_of_several_kernels_one_whole_file_is_enough(tmp_path):
    recorded(tmp_path / "OPPROF_1/Add/0", INFO[:20])
    recorded(tmp_path / "OPPROF_1/Add/1", INFO)
    assert chip_of(tmp_path).name == "910B3"


@pytest.mark.parametrize(
    "content", [b"", INFO[:-8], b"\xff" * 40, block(5, b"{"), bytes(130_000)], ids=len
)
def test_damage_is_named_and_costs_only_the_name(tmp_path, content):
    plain = check(write_launch(tmp_path, BUSY), "--fail-on", "low")
    report = check(recorded(tmp_path, content), "--fail-on", "low")
    assert (report["verdict"], report["findings"]) == (plain["verdict"], plain["findings"])
    assert "visualize_data.bin is cut off" in str(report["notes"])


@pytest.mark.parametrize("soc", ["Ascend999Z", "910B", "<b>\n/home/someone"])
def test_a_name_that_is_not_one_listed_chip_changes_nothing(tmp_path, soc):
    plain = chip_of(write_launch(tmp_path, BUSY))
    assert chip_of(recorded(tmp_path, block(5, {"soc": soc}))) == plain


def test_damaged_bytes_never_cost_the_kernel(tmp_path):
    rng = random.Random(5)
    for _ in range(20):
        content = bytearray(block(6, {}) + INFO + ROOFLINE)
        for _ in range(rng.randint(1, 4)):
            content[rng.randrange(len(content))] = rng.randrange(256)
        assert list(advisor.load(recorded(tmp_path, content)).kernels["duration_us"]) == [102]


@needs_corpus
def test_the_real_run_is_on_a_910b3():
    workload = advisor.load(CORPUS / "traces/opbin-catlass-gemv-rm")
    (kernel,) = workload.kernels.itertuples()
    assert (kernel.operator, kernel.soc, kernel.block_dim) == ("FP32RMGemvAiv", "910B3", 20)
    assert kernel.duration_us == pytest.approx(269.18, abs=0.005)
    assert not workload.notes
    assert not workload.profiles[0].chip.peak_in_doubt


@needs_corpus
@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("opbin-matmul-leakyrelu-mix/visualize_data.bin", "910B4@800"),
        ("opbin-roofline/roofline_data.bin", "910B4@800"),
    ],
)
def test_real_files_are_read_to_their_last_byte(tmp_path, file, name):
    shutil.copyfile(CORPUS / "traces" / file, write_launch(tmp_path, BUSY) / "visualize_data.bin")
    workload = advisor.load(tmp_path)
    assert (workload.profiles[0].facts.hardware, workload.notes) == (name, ())
