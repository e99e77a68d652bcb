"""Which chip a capture is judged against."""

import json

import pytest

import advisor
from advisor.support.resources import DATA, load_builtin
from tests.metrics.tables import unified, without
from tests.support import corpus_path, needs_corpus, run, task, write_prof, write_table

SHAPES = {"inputs": "4096,4096;4096,4096", "outputs": "4096,4096"}
ADD = task("Add", 100, aiv={"vec": 0.1, "mte2": 0.9}, **SHAPES)


def chip_of(path, **options):
    return advisor.load(path, **options).profiles[0].chip


def notes_of(path, **options):
    return {note.code for note in advisor.load(path, **options).notes}


@pytest.fixture
def prof(tmp_path):
    return write_prof(tmp_path / "PROF_1", [ADD])


def test_a_recorded_chip_takes_the_slower_of_its_memories(prof):
    chip = chip_of(prof)
    assert (chip.name, chip.basis, chip.peak_in_doubt) == ("910B3/A3-9372", "recorded", True)
    assert chip.dram_gb_per_s == 1300
    assert chip.cube_fp16_tflops == pytest.approx(20 * 1800e6 * 8192 / 1e12)


def test_a_bare_table_reveals_its_cores_and_clock(tmp_path):
    chip = chip_of(write_table(tmp_path / "op_summary.csv", [ADD]))
    assert (chip.basis, chip.vector_cores, chip.clock_mhz) == ("inferred", 40, 1800)


@pytest.mark.parametrize(
    ("cores", "mhz", "name"), [(8, 1080, "310P3"), (10, 1080, "310P1"), (32, 1000, "910A")]
)
def test_unified_chips_are_told_apart_by_their_counters(tmp_path, cores, mhz, name):
    row = unified("MatMul", 300, cores=cores, mhz=mhz, mac=0.5)
    assert chip_of(write_table(tmp_path / "op_summary.csv", [row])).name == name


@pytest.mark.parametrize("soc", ["910B3", "Ascend910B3", "ascend 910b3"])
def test_soc_picks_among_the_chips_that_fit(prof, soc):
    chip = chip_of(prof, soc=soc)
    assert (chip.name, chip.basis, chip.cube_cores, chip.clock_mhz) == ("910B3", "given", 20, 1800)


def test_soc_can_settle_the_memory(prof):
    chip = chip_of(prof, soc="910B3@1750")
    assert (chip.dram_gb_per_s, chip.l2_gb_per_s, chip.peak_in_doubt) == (1750, 7780, False)


def test_a_configured_figure_wins_over_soc_and_sets_the_floor(prof, tmp_path):
    config = tmp_path / "advisor.toml"
    config.write_text('soc = "910B3"\n[chip]\ndram_gb_per_s = 2000\n')
    (row,) = run("metrics", prof, "--config", config, "--format", "json").json
    assert row["memory_floor_us"] == pytest.approx(3 * 4096 * 4096 * 2 / 2000e3, rel=1e-4)


@pytest.mark.parametrize(
    ("soc", "says"),
    [("910B9", "unknown chip"), ("910B3@999", "910B3@1750"), ("910B", "npu-smi does: 910B3")],
)
def test_a_wrong_soc_is_refused_with_the_way_out(prof, soc, says):
    done = run("check", prof, "--soc", soc)
    assert done.code == 2
    assert says in done.stderr


def test_an_unlisted_chip_keeps_its_cores_and_is_said_to_have_no_peak(prof):
    info = prof / "device_0" / "info.json.0"
    recorded = json.loads(info.read_text())
    recorded["DeviceInfo"][0] |= {"ai_core_num": 10, "aiv_num": 20}
    info.write_text(json.dumps(recorded))
    chip = chip_of(prof)
    assert (chip.cube_cores, chip.dram_gb_per_s) == (10, None)
    assert "dram_gb_per_s" in run("check", prof).stdout
    assert "peak-unknown" not in notes_of(prof, chip={"dram_gb_per_s": 800})


def test_a_capture_that_reveals_no_chip_says_so(tmp_path):
    row = without(task("Add", 100, **SHAPES), "aic", "aiv")
    path = write_table(tmp_path / "op_summary.csv", [row])
    assert "chip-unknown" in notes_of(path)
    assert "chip-unknown" not in notes_of(path, soc="910B3")


def test_every_chip_names_its_sources():
    table = load_builtin(DATA / "chips.yaml")
    for name, entry in [*table["chips"].items(), *table["families"].items()]:
        assert entry["sources"], name
        assert set(entry["sources"]) <= set(table["sources"]), name


@needs_corpus
@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("msprof-310b-addcmul-raw", "310B1"),
        ("msprof-910b-oam-matmul-basic", "910B3"),
        ("msprof-910b3-triton-kernels/softmax_*", "910B3"),
        ("msprof-950-simt-scatter-raw/PROF_*_20260523022602686_*", "950PR-957x"),
        ("op-ako-attn-bwd-9rounds/round_008", "910B2"),
        ("pt-310p-qwen-prefill-excerpt", "310P3"),
        ("pt-analyze-advisor-backend", "910B1"),
    ],
)
def test_the_chip_that_the_author_states_is_among_those_named(pattern, name):
    assert name in chip_of(corpus_path(f"ascend/{pattern}")).name.split("/")
