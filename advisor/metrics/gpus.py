"""Compares a GPU with its peers in one run, and with itself in other runs and other tools."""

from typing import Final

import numpy as np
import pandas as pd

from advisor.model.note import Note
from advisor.support.columns import Bools, Floats, group_ids, numbers, texts, with_columns

_PEER_SAMPLES: Final = 3
"""Fewer say too little about a GPU to hold another against it."""


def relate_gpus(gpus: pd.DataFrame) -> tuple[pd.DataFrame, list[Note]]:
    """Adds the metrics that need more than one row, with a note on what had to be assumed."""
    if gpus.empty:
        return gpus, []
    twins = _Twins(gpus)
    columns = _peer_columns(gpus) | _twin_columns(gpus, twins)
    return with_columns(gpus, columns), twins.notes()


def _peer_columns(gpus: pd.DataFrame) -> dict[str, Floats]:
    models = texts(gpus, "gpu_model")
    groups = group_ids(numbers(gpus, "profile"), numbers(gpus, "gpu_run"), models)
    working = pd.notna(models) & (numbers(gpus, "gpu_products") > 0)
    working &= numbers(gpus, "gpu_died") == 0
    # On a mixed machine the rates may be in another order than the names.
    steady = working & (numbers(gpus, "gpu_mixed") == 0)
    steady &= numbers(gpus, "gpu_samples") >= _PEER_SAMPLES
    rates = np.where(steady, numbers(gpus, "gpu_gflops"), np.nan)
    peaks = np.where(working, numbers(gpus, "gpu_peak_c"), np.nan)
    columns = {name: np.full(len(gpus), np.nan) for name in ("gpu_peer_gflops", "gpu_peer_c")}
    for row in range(len(gpus)):
        others = (groups == groups[row]) & (np.arange(len(gpus)) != row)
        columns["gpu_peer_gflops"][row] = _median(rates[others])
        columns["gpu_peer_c"][row] = _median(peaks[others])
    return columns


def _twin_columns(gpus: pd.DataFrame, twins: "_Twins") -> dict[str, Floats]:
    rates = numbers(gpus, "gpu_gflops")
    fp32, fp64 = numbers(gpus, "gpu_fp32_gflops"), numbers(gpus, "gpu_fp64_gflops")
    measured = ~np.isnan(rates)
    single = measured & (texts(gpus, "gpu_precision") == "fp32")
    double = measured & (texts(gpus, "gpu_precision") == "fp64")
    plain = numbers(gpus, "gpu_tensor_flag") == 0
    plain_rates = np.where(single & plain, rates, np.nan)

    single_beside_double = twins.look_up(double & plain, plain_rates)
    cuda_z = np.fmax(twins.look_up(single & plain, fp32), twins.look_up(double & plain, fp64))
    return {
        "gpu_plain_gflops": twins.look_up(single & ~plain, plain_rates),
        "gpu_cuda_z_gflops": cuda_z,
        "gpu_fp32_gflops": np.fmax(fp32, single_beside_double),
        "gpu_fp64_gflops": np.where(np.isnan(single_beside_double), fp64, rates),
    }


class _Twins:
    """Finds the rows that are of the same GPU as another, and remembers where it guessed."""

    def __init__(self, gpus: pd.DataFrame) -> None:
        self._names = texts(gpus, "gpu_model")
        # Drivers since 2021 put the maker's name before the model's.
        plain = [name and name.lower().removeprefix("nvidia ") for name in self._names]
        self._models = np.array(plain, dtype=object)
        self._cards = texts(gpus, "gpu_card")
        self._indexes = numbers(gpus, "gpu_index")
        self._widths = numbers(gpus, "gpu_matrix_width")
        self._mixed = numbers(gpus, "gpu_mixed") == 1
        self._one_model = len(set(plain) - {None}) <= 1
        self._assumed: set[str] = set()
        self._passed_over = False

    def look_up(self, wanted: Bools, values: Floats) -> Floats:
        """For each wanted row, the median of the values that the same GPU has in other rows."""
        found = np.full(len(values), np.nan)
        for row in np.flatnonzero(wanted).tolist():
            found[row] = _median(values[self._same_gpu(row, ~np.isnan(values))])
        return found

    def notes(self) -> list[Note]:
        notes = [Note("gpu-assumed-same", {"model": model}) for model in sorted(self._assumed)]
        return [*notes, Note("gpu-not-related")] if self._passed_over else notes

    def _same_gpu(self, row: int, offered: Bools) -> Bools:
        model, card = self._models[row], self._cards[row]
        # Missing is unequal to nothing here: only two known values can rule a row out.
        offered = offered & ~(abs(self._widths - self._widths[row]) > 0)
        same_model = (self._models == model) & (model is not None)
        certain: Bools = offered & same_model & (self._cards == card) & (card is not None)
        if certain.any():
            return certain
        offered &= pd.isna(self._cards) | (card is None)
        offered &= ~(abs(self._indexes - self._indexes[row]) > 0)
        unnamed = pd.isna(self._models) | (model is None)
        likely: Bools = offered & (same_model | (unnamed & self._one_model))
        likely &= ~self._mixed & ~self._mixed[row]
        if likely.any():
            names = [self._names[row], *self._names[likely]]
            self._assumed.add(next(filter(None, names), "GPU"))
        elif (offered & (same_model | unnamed)).any():
            self._passed_over = True
        return likely


def _median(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(np.median(known)) if len(known) else np.nan
