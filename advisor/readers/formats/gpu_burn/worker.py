"""One GPU's column of gpu-burn's progress records, in bounded memory."""

import math
from array import array
from collections import defaultdict
from statistics import median
from typing import Final

from advisor.readers.host_text import Row

MAX_SAMPLES: Final = 8192
"""Past this, every other sample is dropped, so that the rest still cover the run evenly."""
_OPENING: Final = 10
_SHORT_OPENING: Final = 3
_PERCENT_PER_POINT: Final = 2

Points = list[tuple[float, float]]
"""Percent of the run, and a value."""


class Worker:
    def __init__(self) -> None:
        self.died = False
        self.errors = 0
        self.products = 0
        self._last_work = 0.0
        self._longest_wait = 0.0
        self._samples = 0
        self._first_rate: float | None = None
        self._last_rate: float | None = None
        self._opening: list[float] = []
        self._percents = array("d")
        self._rates = array("d")
        self._stride = 1
        self._first_temperature: int | None = None
        self._hottest: dict[int, tuple[int, float]] = {}

    def count(self, percent: float, products: int, rate: float | None) -> None:
        """Takes a sample if the count is new. A rate is printed again until the next batch ends."""
        if products == -1:
            self.died = True
        elif products and (products := products % 2**32) != self.products:
            self.products = products
            self._longest_wait = max(self._longest_wait, percent - self._last_work)
            self._last_work = percent
            if rate is not None:
                self._sample(percent, rate)

    def _sample(self, percent: float, rate: float) -> None:
        self._last_rate = rate
        if self._first_rate is None:
            # The first batch is timed from the program's start.
            self._first_rate = rate
            return
        if self._samples < _OPENING:
            self._opening.append(rate)
        if self._samples % self._stride == 0:
            self._percents.append(percent)
            self._rates.append(rate)
            if len(self._rates) == MAX_SAMPLES:
                self._percents, self._rates = self._percents[::2], self._rates[::2]
                self._stride *= 2
        self._samples += 1

    def miscompare(self, errors: int, mark: str) -> None:
        """Takes an error count. It has 32 bits and can wrap, and a dead worker's is garbage."""
        self.died = self.died or mark == "DIED"
        if not self.died:
            self.errors = max(self.errors, errors % 2**32, 1 if mark else 0)

    def heat(self, percent: float, degrees: int) -> None:
        if self._first_temperature is None:
            self._first_temperature = degrees
        point = int(percent) // _PERCENT_PER_POINT
        if point not in self._hottest or degrees > self._hottest[point][0]:
            self._hottest[point] = degrees, percent

    def rate_metrics(self) -> Row:
        row: Row = {
            "gpu_died": self.died,
            "gpu_errors": self.errors,
            "gpu_products": self.products,
            "gpu_samples": self._samples,
            "gpu_first_gflops": self._first_rate,
            "gpu_last_gflops": self._last_rate,
        }
        if self.products:
            row["gpu_last_work"] = self._last_work / 100
            row["gpu_longest_wait"] = self._longest_wait / 100
        if self._rates:
            # The opening is never more than the first quarter of a long run.
            opening = _OPENING if self._samples >= 4 * _OPENING else _SHORT_OPENING
            row["gpu_gflops"] = median(self._rates)
            row["gpu_opening_gflops"] = median(self._opening[:opening])
            row["gpu_closing_gflops"] = median(self._rates[-math.ceil(len(self._rates) / 4) :])
        return row

    def temperature_metrics(self) -> Row:
        peak = max((degrees for degrees, _ in self._hottest.values()), default=None)
        return {"gpu_first_c": self._first_temperature, "gpu_peak_c": peak}

    def rate_points(self) -> Points:
        spans: defaultdict[int, Points] = defaultdict(list)
        for percent, rate in zip(self._percents, self._rates, strict=True):
            spans[int(percent) // _PERCENT_PER_POINT].append((percent, rate))
        return [(span[-1][0], median(rate for _, rate in span)) for span in spans.values()]

    def temperature_points(self) -> Points:
        return [(percent, float(degrees)) for degrees, percent in self._hottest.values()]
