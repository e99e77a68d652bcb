"""Whether each GPU of the baseline is still there, and as fast as it was."""

from collections.abc import Iterator, Mapping
from typing import Final

import numpy as np
import pandas as pd

from advisor.baseline.match import twins
from advisor.catalog.thresholds import Thresholds
from advisor.model.note import Note
from advisor.model.severity import Severity
from advisor.model.workload import Workload
from advisor.support.columns import divide, numbers, owners, texts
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
    base: Workload, new: Workload, pairs: Mapping[int, int], limits: Thresholds
) -> Iterator[Note]:
    """A note for each GPU that is gone, and for each slower one on the rate that fell most."""
    if base.table("gpu").empty:
        return
    earlier = _by_test(base.table("gpu"))
    later = twins(earlier, _by_test(new.table("gpu")), {old: i for i, old in pairs.items()})
    before, after = (np.array([numbers(t, rate) for rate in _RATES]).T for t in (earlier, later))
    losses = np.nan_to_num(divide(before - after, before))
    gpus = texts(earlier, "name"), owners(earlier), numbers(later, "profile"), losses
    for gpu, owner, new_owner, loss in zip(*gpus, strict=True):
        if np.isnan(new_owner):
            if owner in pairs.values():  # a whole report that is missing has its own note
                name = f"{gpu} ({base.profiles[owner].path})"
                yield Note("baseline-profile-missing", {"name": name}, "high")
        elif loss.max() >= limits["gpu_medium_loss"]:
            hides: Severity = "high" if loss.max() >= limits["gpu_high_loss"] else "medium"
            args = {"gpu": gpu, "rate": _RATES[loss.argmax()], "loss": percent(loss.max())}
            yield Note("baseline-gpu-slower", args, hides, new.profiles[int(new_owner)].path)


def _by_test(gpus: pd.DataFrame) -> pd.DataFrame:
    """The rows with the test in their `key`: only the same test of a GPU can be compared."""
    traits = texts(gpus, "key"), texts(gpus, "gpu_precision"), numbers(gpus, "gpu_tensor_flag")
    return gpus.assign(key=[str(test) for test in zip(*traits, strict=True)])
