"""How far captures of identical workloads differ: the figures that benchmarks/noise.py draws from.

python benchmarks/measure_noise.py --same CAPTURE CAPTURE... [--same CAPTURE CAPTURE...]...
"""

import argparse
import itertools
from pathlib import Path

import numpy as np
import pandas as pd

from advisor.baseline.noise import BANDS, band_noise
from advisor.catalog.thresholds import thresholds
from advisor.model.settings import Settings
from advisor.pipeline.metrics import stream_tasks

MANY_LAUNCHES = 20


def _durations(path):
    """By kernel and launch number, so that each launch meets its counterpart."""
    tasks = pd.concat(stream_tasks([path], Settings(), []), ignore_index=True)
    tasks = tasks.reindex(columns=["name", "input_shapes", "runs_on", "start_ns", "duration_us"])
    tasks = tasks[tasks["runs_on"] != "communication"].sort_values("start_ns", kind="stable")
    described = tasks[["name", "input_shapes"]].astype("string").fillna("")
    kernel = described["name"] + "|" + described["input_shapes"]
    index = [kernel.rename("kernel"), kernel.groupby(kernel).cumcount().rename("launch")]
    return tasks["duration_us"].set_axis(pd.MultiIndex.from_arrays(index))


def _band_start(duration_us):
    starts = np.array(list(BANDS.values()))
    return starts[np.searchsorted(starts, duration_us, side="right") - 1]


def _launch_pairs(workloads):
    limits, frames = thresholds(Settings()), []
    for paths in workloads:
        for base, new in itertools.permutations(map(_durations, paths), 2):
            both = pd.concat({"base": base, "new": new}, axis=1).dropna().reset_index()
            frames.append(both.assign(pair=len(frames)))
    launches = pd.concat(frames)
    launches["from_us"] = _band_start(launches["base"])
    allowed = launches["base"] * (1 + band_noise("launch", launches["base"].to_numpy(), limits))
    return launches.assign(beyond=launches["new"] > allowed)


def _rms_by_band(rows):
    squares = np.log(rows["new"] / rows["base"]) ** 2
    return squares.groupby(rows["from_us"].to_numpy()).mean() ** 0.5


def measured(workloads):
    launches = _launch_pairs(workloads)
    by_kernel = launches.groupby(["pair", "kernel"])
    medians = by_kernel[["base", "new"]].median()[by_kernel.size() >= MANY_LAUNCHES]
    medians["from_us"] = _band_start(medians["base"])
    totals = launches.groupby(["pair", "from_us"])[["base", "new"]].sum().reset_index()
    return pd.DataFrame(
        {
            "launch pairs": launches.groupby("from_us").size(),
            "one launch": _rms_by_band(launches),
            "median of a run": _rms_by_band(medians),
            "all kernels": _rms_by_band(totals),
            "beyond the band": launches.groupby("from_us")["beyond"].mean(),
        }
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--same", type=Path, nargs="+", action="append", required=True)
    print(measured(parser.parse_args().same).round(4).to_string())
