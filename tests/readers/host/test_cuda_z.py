import re

import pytest

import advisor
from tests.readers.host.logs import CUDA_Z, burn_log, fired, judge, notes, rows, text_of, with_row

EXPORT = text_of(CUDA_Z)
TYPED = "Single Precision Float\t1,200.5 Gflop/s\nDouble Precision Float\t600 Gflop/s\n"


def as_html(export, doctype):
    """With the tags that CUDA-Z's generateHTMLReport writes."""
    parts = [doctype, "<html><head><title>CUDA-Z Report</title></head><body>"]
    parts.append("<h1>CUDA-Z Report</h1>")
    for line in export.splitlines()[3:]:
        label, colon, value = line.strip().partition(": ")
        if line.startswith("\t"):
            parts.append(f"<tr><th>{label}</th><td>{value}</td></tr>")
        elif colon:
            parts.append(f"<b>{label}:</b> {value}<br/>")
        elif label.endswith("Information"):
            parts.append(f"</table>\n<h2>{label}</h2>\n<table>")
        elif label.strip("-"):
            parts.append(f'<tr><th colspan="2">{label}</th></tr>')
    return "\n".join([*parts, "</body></html>"])


def test_an_export():
    (gpu,) = rows(judge(CUDA_Z))
    wanted = {"clock_mhz": 1695, "memory_clock_mhz": 9751, "pinned_upload_bw": 3}
    wanted |= {"fp32_gflops": 28800, "fp64_factor": 60, "int24_giops": 16400}
    wanted |= {"peak_fp32_gflops": 2 * 82 * 128 * 1.695}
    assert {name: gpu[f"gpu_{name}"] for name in wanted} == pytest.approx(wanted)


@pytest.mark.parametrize(
    "doctype", ["<!DOCTYPE html>", '<?xml version="1.0"?>\n<!DOCTYPE html PUBLIC "-//W3C//DTD">']
)
def test_html_reads_like_text(save, doctype):
    result = judge(save(as_html(EXPORT, doctype)))
    assert (result.verdict, rows(result)) == ("pass", rows(judge(CUDA_Z)))


@pytest.mark.parametrize(
    ("label", "value", "rule", "severity"),
    [
        ("Device to Host Pinned", 1500, "gpu-lopsided-link", "low"),
        ("Host Pageable to Device", 2000, "gpu-pageable-copies", "info"),
        ("Single-precision Float", 17, "gpu-fp32-under-peak", "medium"),
        ("Double-precision Float", 150, "gpu-weak-fp64", "low"),
        ("Device to Device", 170, "gpu-slow-memory", "low"),
    ],
)
def test_a_poor_rate(save, label, value, rule, severity):
    sound = {"gpu-slow-link": "low", "gpu-weak-fp64": "info"}
    assert fired(judge(save(with_row(EXPORT, label, value)))) == sound | {rule: severity}


def test_old_units_and_exponents(save):
    old = EXPORT.replace("3072 MiB/s", "3072 MB/s").replace("28.8 Tflop/s", "2.88e+07 Mflop/s")
    assert rows(judge(save(old))) == rows(judge(CUDA_Z))


def test_a_rate_that_was_not_measured_is_missing(save):
    unmeasured = EXPORT.replace("480 Gflop/s", "Not Supported").replace("16.4 Tiop/s", "--")
    result = judge(save(unmeasured))
    assert result.verdict == "pass"
    assert not {"gpu_fp64_gflops", "gpu_int24_giops"} & rows(result)[0].keys()


@pytest.mark.parametrize(("build", "memory"), [("32 bit", None), ("64 bit", 4096)])
def test_a_32_bit_build_cannot_count_past_4_gib(save, build, memory):
    export = EXPORT.replace("64 bit", build).replace("23.6914 GiB", "4096 MiB")
    assert rows(judge(save(export)))[0].get("gpu_memory_mib") == memory


@pytest.mark.parametrize("separator", ["\t", ": ", " | ", "   "])
def test_a_typed_table(save, separator):
    (gpu,) = rows(judge(save(TYPED.replace("\t", separator))))
    assert (gpu["gpu_fp32_gflops"], gpu["gpu_fp64_gflops"]) == (1200.5, 600)


def test_a_typed_table_saved_by_a_spreadsheet(save):
    quoted = re.sub(r"(.+)\t(.+)", r'"\1","\2"', TYPED)
    assert rows(judge(save(quoted))) == rows(judge(save(TYPED)))


def test_rates_before_their_labels_are_refused(save):
    swapped = re.sub(r"(.+)\t(.+)", r"\2\t\1", TYPED + "32-bit Integer\t398 Giop/s\n")
    with pytest.raises(advisor.InputError, match="each label before its rate"):
        judge(save(swapped))


def test_a_comma_with_two_readings_is_refused(save):
    with pytest.raises(advisor.InputError, match="1,200 Gflop/s"):
        judge(save(TYPED.replace("1,200.5", "1,200")))


@pytest.mark.parametrize(("rate", "severity"), [(19000, "low"), (20000, None)])
def test_it_is_held_against_gpu_burn_and_the_assumption_is_stated(save, rate, severity):
    result = judge([CUDA_Z, save(burn_log([rate] * 5))])
    assert fired(result).get("gpu-benchmarks-disagree") == severity
    assert notes(result) == ["gpu-assumed-same"]


def test_it_is_not_held_against_another_model(save):
    result = judge([CUDA_Z, save(burn_log([4000] * 5, models=["Tesla T4"]))])
    assert "gpu-benchmarks-disagree" not in fired(result)
    assert notes(result) == []
