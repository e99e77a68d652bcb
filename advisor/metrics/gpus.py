"""Compares a GPU with its peers in one run, and with itself in other runs and other tools."""

import numpy as np
import pandas as pd

from advisor.catalog.thresholds import Thresholds
from advisor.model.note import Note
from advisor.support.columns import Bools, Floats, numbers, owners, texts, with_columns


def relate_gpus(gpus: pd.DataFrame, limits: Thresholds) -> tuple[pd.DataFrame, list[Note]]:
    """Adds the metrics that need more than one row, with a note on what had to be assumed."""
    same = _SameGpu(gpus)
    columns = _peer_columns(gpus, limits) | _other_run_columns(gpus, same)
    return with_columns(gpus, columns), same.notes()


def _peer_columns(gpus: pd.DataFrame, limits: Thresholds) -> dict[str, Floats]:
    """The median rate and peak temperature of the other GPUs of each one's model and run."""
    models = texts(gpus, "gpu_model")
    working = pd.notna(models) & (numbers(gpus, "gpu_products") > 0)
    working &= numbers(gpus, "gpu_died") == 0
    # On a mixed machine the rates may be in another order than the names.
    steady = working & (numbers(gpus, "gpu_mixed") == 0)
    steady &= numbers(gpus, "gpu_samples") >= limits["fewest_gpu_samples"]
    rates = np.where(steady, numbers(gpus, "gpu_gflops"), np.nan)
    peaks = np.where(working, numbers(gpus, "gpu_peak_c"), np.nan)
    figures = pd.DataFrame({"gpu_peer_gflops": rates, "gpu_peer_c": peaks})
    peers = figures.groupby([owners(gpus), numbers(gpus, "gpu_run"), models], dropna=False)
    return {name: np.asarray(peers[name].transform(_median_of_others)) for name in figures.columns}


def _other_run_columns(gpus: pd.DataFrame, same: "_SameGpu") -> dict[str, Floats]:
    """What each GPU reached in other runs and other tools."""
    rates = numbers(gpus, "gpu_gflops")
    fp32, fp64 = numbers(gpus, "gpu_fp32_gflops"), numbers(gpus, "gpu_fp64_gflops")
    measured = ~np.isnan(rates)
    single = measured & (texts(gpus, "gpu_precision") == "fp32")
    double = measured & (texts(gpus, "gpu_precision") == "fp64")
    plain = numbers(gpus, "gpu_tensor_flag") == 0
    plain_rates = np.where(single & plain, rates, np.nan)

    single_beside_double = same.look_up(double & plain, plain_rates)
    cuda_z = np.fmax(same.look_up(single & plain, fp32), same.look_up(double & plain, fp64))
    return {
        "gpu_plain_gflops": same.look_up(single & ~plain, plain_rates),
        "gpu_cuda_z_gflops": cuda_z,
        "gpu_fp32_gflops": np.fmax(fp32, single_beside_double),
        "gpu_fp64_gflops": np.where(np.isnan(single_beside_double), fp64, rates),
    }


class _SameGpu:
    """Finds the other rows that are about the same GPU, and remembers where it guessed."""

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
            found[row] = _median(values[self._rows_of(row, ~np.isnan(values))])
        return found

    def notes(self) -> list[Note]:
        notes = [Note("gpu-assumed-same", {"model": model}) for model in sorted(self._assumed)]
        return [*notes, Note("gpu-not-related")] if self._passed_over else notes

    def _rows_of(self, row: int, offered: Bools) -> Bools:
        """Those of the `offered` rows that surely, or else probably, are about this row's GPU."""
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


def _median_of_others(values: "pd.Series[float]") -> list[float]:
    return [_median(np.delete(values.to_numpy(), row)) for row in range(len(values))]


def _median(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(np.median(known)) if len(known) else np.nan
