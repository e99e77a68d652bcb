"""The allocator's peak and its owners."""

import pytest

import advisor
from tests.communication.folders import column, compute, write_rank
from tests.readers.databases import write_database
from tests.support import FIRST_START_NS, check

MIB = 1 << 20
# Microseconds after the first launch. The second step starts at 1000.
RECORDS = [
    ("APP", 5, None, 9000),
    ("PTA", 10, 1100, 4000),
    ("PTA", 20, 1600, 4000),
    ("PTA", 30, 1800, 4000),
    ("PTA+GE", 30, 2100, 4500),
    ("PTA", 40, 1300, 4000),
    ("PTA", 1500, 1400, 4100),
]
BLOCKS = [
    ("aten::empty", 900, None, 8),
    ("aten::add", 50, 6, 9),
    ("aten::add", 100, 10, None),
    ("aten::mm", 500, 20, 40),
    ("cann::Graph_1", 300, 25, 50),
    ("aten::mm", 200, 30, None),
    ("aten::cat", 100, 1500, None),
]


def stamp(us):
    return "" if us is None else f"{FIRST_START_NS // 1000 + us}.000\t"


def with_memory(root, records=RECORDS, blocks=BLOCKS):
    folder = write_rank(root, 0, [compute(1000)], [compute(1000)])
    texts = {
        "memory_record.csv": [
            "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB),Device Type",
            *(f"{name},{stamp(us)},{used or ''},{held},NPU:0" for name, us, used, held in records),
            f"PTA,{stamp(35)},50000,50000,CPU",
        ],
        "operator_memory.csv": [
            "Name,Size(KB),Allocation Time(us),Release Time(us),Device Type",
            *(f"{name},{mib * 1024},{stamp(a)},{stamp(b)},NPU:0" for name, mib, a, b in blocks),
        ],
    }
    for name, lines in texts.items():
        (folder / "ASCEND_PROFILER_OUTPUT" / name).write_text("\n".join(lines) + "\n")
    return folder


def peak(folder, **options):
    row = advisor.load(folder, **options).table("memory").iloc[0]
    return row["peak_allocated_bytes"] / MIB, row["peak_reserved_bytes"] / MIB


def owners(folder, **options):
    table = advisor.load(folder, **options).table("allocation")
    return dict(zip(table["name"], table["held_bytes"] / MIB, strict=True))


def test_the_peak_is_the_frameworks_own(tmp_path):
    folder = with_memory(tmp_path)
    assert peak(folder) == (1800, 4100)
    assert column(folder, "source_line", "memory") == [5]


@pytest.mark.parametrize(
    ("steps", "largest"), [((), ("aten::empty", 900)), ([2], ("aten::cat", 100))]
)
def test_the_largest_block_need_not_be_held_at_the_peak(tmp_path, steps, largest):
    row = advisor.load(with_memory(tmp_path), steps=steps).table("memory").iloc[0]
    assert (row["largest_block_owner"], row["largest_block_bytes"] / MIB) == largest


def test_the_owners_add_up_to_the_peak(tmp_path):
    expected = {"(before the capture)": 1000, "aten::mm": 700, "aten::add": 100}
    assert owners(with_memory(tmp_path)) == expected


def test_step_chooses_the_peak(tmp_path):
    folder = with_memory(tmp_path)
    assert (peak(folder, steps=[1]), peak(folder, steps=[2])) == ((1800, 4000), (1400, 4100))
    assert owners(folder, steps=[2])["aten::mm"] == 200


def test_memory_is_only_remarked_on(tmp_path):
    rules = ["memory-peak", "unused-reserved-memory"]
    result = advisor.check(with_memory(tmp_path), select=rules, fail_on="low")
    assert (result.verdict, sorted(one.rule for one in result.findings)) == ("pass", rules)
    assert any("aten::mm then hold 700 MiB" in one.message for one in result.findings)


@pytest.mark.parametrize("records", [[], RECORDS[:1]])
def test_without_the_allocators_records_there_is_no_peak(tmp_path, records):
    workload = advisor.load(with_memory(tmp_path, records))
    assert (len(workload.table("memory")), workload.notes) == (
        0,
        advisor.load(write_rank(tmp_path / "plain", 0, [compute(1000)] * 2)).notes,
    )


def test_a_database_gives_what_the_text_gives(tmp_path):
    def ns(us):
        return us and FIRST_START_NS + us * 1000

    records = [
        {"component": name, "timestamp": ns(us), "totalAllocated": used * MIB}
        | {"totalReserved": held * MIB}
        for name, us, used, held in RECORDS[1:]
    ]
    blocks = [
        {"name": name, "size": mib * MIB, "allocationTime": ns(since), "releaseTime": ns(until)}
        for name, mib, since, until in BLOCKS
    ]
    file = tmp_path / "stored_ascend_pt/ASCEND_PROFILER_OUTPUT/ascend_pytorch_profiler_0.db"
    write_database(file, compute(1000), MEMORY_RECORD=records, OP_MEMORY=blocks)
    stored, text = file.parent.parent, with_memory(tmp_path)
    assert (peak(stored), owners(stored)) == (peak(text), owners(text))


@pytest.mark.parametrize(("mib", "code"), [(1800, 0), (1799, 1)])
def test_a_budget_gates_on_the_peak(tmp_path, mib, code):
    config = tmp_path / "advisor.toml"
    config.write_text(
        f'[[budgets]]\nscope = "memory"\nlimit = "peak_allocated_bytes <= {mib * MIB}"'
    )
    options = ("--config", config, "--select", "budget", "--fail-on", "high")
    assert check(with_memory(tmp_path), *options)["exit"] == code
