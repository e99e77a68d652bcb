"""The main figures of CPU and GPU reports, which have no kernels to show."""

from collections.abc import Iterator
from typing import Final

from advisor.catalog.metrics import metrics
from advisor.model.result import Result
from advisor.report.content.names import short_paths
from advisor.report.content.table import Column, Table, columns, tabulate
from advisor.report.content.words import NOTHING, Words
from advisor.support.columns import numbers, texts

_READINGS: Final = (
    ("cpu", ("cpu_ipc", "cpu_retiring", "cpu_backend_bound", "cpu_vector", "cpu_sme")),
    ("gpu", ("gpu_verdict", "gpu_precision", "gpu_gflops", "gpu_peak_c", "gpu_errors")),
    ("gpu", ("gpu_fp32_gflops", "gpu_fp64_gflops", "gpu_link_bw", "gpu_device_copy_bw")),
)


def reading_tables(result: Result, say: Words, most: int) -> Iterator[Table]:
    paths = short_paths(result.profiles)
    for scope, names in _READINGS:
        frame = result.workload.table(scope)
        if frame.empty:
            continue
        heads = columns(say, name="name")
        heads += [
            Column(say(f"column.{n}"), "number", meaning=metrics()[n].meaning[say.lang])
            for n in names
        ]
        cells = [
            [
                say.value(v, m.unit)
                for v in (texts if m.kind == "text" else numbers)(frame, m.name).tolist()
            ]
            for m in (metrics()[name] for name in names)
        ]
        heads += columns(say, profile="name")
        owners = [paths[index] for index in numbers(frame, "profile").astype(int)]
        rows = [
            row
            for row in zip(texts(frame, "name"), *cells, owners, strict=True)
            if set(row[1:-1]) != {NOTHING}
        ]
        if rows:
            yield tabulate(heads, rows[:most], say.left_out(most, len(rows)))
