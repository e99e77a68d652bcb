"""Output as people keep it: with their own words around it, spaced anew, cut off or damaged."""

import re
import tempfile
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import advisor
from tests.readers.host.logs import BURN, CUDA_Z, HPC_PERF, TOP_DOWN, fired, judge, rows, text_of
from tests.support import run

SAMPLES = [BURN, CUDA_Z, HPC_PERF, TOP_DOWN]
BEFORE = """\
Yesterday it said GPU 0: FAULTY, and we had Retiring : 5.00 % at an IPC 0.3.
我们测得 Single-precision Float: 5 Gflop/s，结果如下：
alice@node7:~$ ./run.sh
```
"""
AFTER = '```\nalice@node7:~$\nLook out for "(WARNING!)" and for SME (retired) : 9.00 %.\n'
CHANGES = {
    "prose": lambda text: BEFORE + text + AFTER,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "one line": lambda text: " ".join(text.split()),
    "no indentation": lambda text: re.sub(r"(?m)^[ \t]+", "", text),
    "tabs": lambda text: re.sub(" {2,}", "\t", text),
    "no-break spaces": lambda text: text.expandtabs().replace(" ", "\xa0"),
    "double spacing": lambda text: text.replace(" ", "  ").replace("\n", " \n\n"),
    "quoted": lambda text: re.sub(r"(?m)^", "> ", text),
    "time stamps": lambda text: re.sub(r"(?m)^", "2026-01-01T12:00:00.1234567Z ", text),
    "colours": lambda text: "\n".join(f"\x1b[32m{line}\x1b[0m" for line in text.split("\n")),
}

each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)


def outcome(path):
    result = judge(path)
    return result.verdict, fired(result), rows(result)


original = cache(outcome)


def verdict(path):
    try:
        return judge(path).verdict
    except advisor.InputError:
        return "refused"


@each_sample
@pytest.mark.parametrize("change", CHANGES)
def test_the_form_changes_nothing(save, sample, change):
    assert outcome(save(CHANGES[change](text_of(sample)))) == original(sample)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "gb18030"])
def test_encodings_of_windows(save, encoding):
    assert outcome(save(BEFORE + text_of(TOP_DOWN), encoding)) == original(TOP_DOWN)


def test_a_write_up_with_every_tool(save):
    together = judge(save("\n".join(map(text_of, SAMPLES))))
    assert fired(together) == fired(judge(SAMPLES))
    assert len(rows(together)) == 7


@pytest.mark.parametrize(
    ("sample", "before"),
    [
        (BURN, "Initialized"),
        (BURN, "Gflop/s"),
        (BURN, "Tested"),
        (BURN, "GPU 3: OK"),
        (CUDA_Z, "Memory Copy"),
        (CUDA_Z, "Device to Device"),
        (CUDA_Z, "4 Tiop/s"),
        (HPC_PERF, "SME"),
        (HPC_PERF, "Retiring"),
        (HPC_PERF, "Frontend"),
        (HPC_PERF, "Bandwidth bound"),
        (TOP_DOWN, "Retiring"),
        (TOP_DOWN, "├── Core Bound"),
        (TOP_DOWN, "└── Memory Bound"),
    ],
    ids=lambda value: getattr(value, "stem", value),
)
def test_output_that_is_cut_off_does_not_pass(save, sample, before):
    text = text_of(sample)
    assert verdict(save(text[: text.index(before)])) in ("incomplete", "refused")


@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), st.binary(max_size=6)), max_size=8),
)
def test_damage_gives_a_verdict_or_a_clear_error(sample, edits):
    data = bytearray(sample.read_bytes())
    for where, length, inserted in edits:
        start = int(where * len(data))
        data[start : start + length] = inserted
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "damaged.txt")
        path.write_bytes(data)
        assert verdict(path) in ("pass", "fail", "incomplete", "refused")


@pytest.mark.parametrize(
    "text",
    [
        "Burning the midnight oil. We Tested the GPU, and Backend Bound : 50 % is what we got.\n",
        "[gpu_burn] starting\nGPU 0: NVIDIA A100 (UUID: GPU-0)\nburn complete, 0 errors\n",
        BEFORE + AFTER,
    ],
)
def test_unrelated_text_is_refused(save, text):
    path = save(text)
    done = run("check", path, "--fail-on", "high")
    assert (done.code, done.stdout) == (2, "")
    assert path.name in done.stderr
    assert "DevKit, gpu-burn or CUDA-Z" in done.stderr
