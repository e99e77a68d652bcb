"""Whether each GPU of the baseline is still there, and as fast as it was."""

from collections.abc import Iterator, Mapping
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.tolerances import Tolerances
from advisor.model.note import Note
from advisor.model.severity import Severity
from advisor.model.workload import Workload
from advisor.support.columns import Texts, divide, find_twins, numbers, owners, texts
from advisor.support.units import percent

_RATES: Final = (
    "gpu_gflops",
    "gpu_fp32_gflops",
    "gpu_fp64_gflops",
    "gpu_device_copy_bw",
    "gpu_pinned_upload_bw",
    "gpu_pinned_download_bw",
)


def gpu_notes(
    base: Workload, new: Workload, pairs: Mapping[int, int], limits: Tolerances
) -> Iterator[Note]:
    """A note for each GPU that is gone, and for each slower one on the rate that fell most."""
    rows, earlier = new.table("gpu"), base.table("gpu")
    paired = np.array([pairs.get(index, -1) for index in owners(rows)], dtype=np.float64)
    twins = find_twins(numbers(earlier, "profile"), _tests(earlier), paired, _tests(rows))
    before, after = (np.array([numbers(t, rate) for rate in _RATES]).T for t in (earlier, rows))
    for gpu, owner, twin, rates in zip(
        texts(earlier, "name"), owners(earlier), twins, before, strict=True
    ):
        if twin >= 0:
            loss = np.nan_to_num(divide(rates - after[twin], rates))
            if loss.max() >= limits.gpu_medium_loss:
                hides: Severity = "high" if loss.max() >= limits.gpu_high_loss else "medium"
                args = {"gpu": gpu, "rate": _RATES[loss.argmax()], "loss": percent(loss.max())}
                yield Note(
                    "baseline-gpu-slower", args, hides, new.profiles[owners(rows)[twin]].path
                )
        elif owner in pairs.values():  # a whole report that is missing has its own note
            name = f"{gpu} ({base.profiles[owner].path})"
            yield Note("baseline-profile-missing", {"name": name}, "high")


def _tests(rows: pd.DataFrame) -> Texts:
    """Only the same test of the same GPU can be compared."""
    traits = texts(rows, "key"), texts(rows, "gpu_precision"), numbers(rows, "gpu_tensor_flag")
    return np.array([str(test) for test in zip(*traits, strict=True)], dtype=object)
