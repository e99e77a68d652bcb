"""How often the regression gate fails by chance, and how often it catches a real slowdown.

    python benchmarks/noise.py [--trials N] [--seed N] [--only profiles|slowdowns|suites]

Launches are drawn with the noise measured between identical workloads (docs/validation.md), and go
through the product's own statistics, comparison and `regression` rule.
"""

import argparse
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from advisor.baseline.compare import compare
from advisor.catalog.thresholds import thresholds
from advisor.engine.evaluation import Engine
from advisor.engine.loading import select_rules
from advisor.model.capture import Facts
from advisor.model.settings import Settings
from advisor.model.severity import RANK
from advisor.model.workload import Chip, Profile, Workload
from advisor.pipeline.check import regression_rule
from advisor.summarise.launches import Launches
from advisor.summarise.medians import kernel_statistics

# From measure_noise.py. The root mean square of the log ratio between two runs:
# under 10, 20, 100 and 1000 us, and above.
EDGES_US = [10, 20, 100, 1000]
ONE_LAUNCH = np.array([0.098, 0.087, 0.047, 0.016, 0.006])
RUN_MEDIAN = np.array([0.052, 0.036, 0.017, 0.002, 0.004])
ALL_KERNELS = np.array([0.027, 0.026, 0.009, 0.005, 0.002])
TAILS = 4
"""Degrees of freedom of a launch's Student's t: the measured tails are far from normal."""

SURELY_PASSES = 0.04
"""A slowdown below the least that counts, `min_slowdown`."""

KERNELS_PER_OPERATOR = 5
KERNELS_PER_BATCH = 30_000
LAUNCHES_PER_BATCH = 3_000_000


@dataclass(frozen=True)
class Scenario:
    kernels: int
    launches: tuple[int, ...] = (1, 1, 1, 2, 3, 5, 10, 28, 112)
    """Each kernel draws its number of launches from these."""
    duration_us: tuple[float, float] = (2, 2000)
    """Each kernel draws its duration from this range, evenly on a log scale."""
    slowdown: float = 0.0
    """Of every kernel."""
    cases: int = 1
    """The size of the suite that the profile is a case of."""


def failure_rates(scenario: Scenario, trials: int, seed: int) -> dict[str, float]:
    """The share of baseline and candidate pairs that fail at `medium`, and at `high`."""
    worst = _all_ranks(scenario, trials, seed)
    return {level: float((worst >= RANK[level]).mean()) for level in ("medium", "high")}


def suite_failure_rate(scenario: Scenario, suites: int, seed: int) -> float:
    """The share of suites of such cases that fail at `high`. Each case is a run of its own."""
    worst = _all_ranks(scenario, suites * scenario.cases, seed).reshape(suites, -1).max(axis=1)
    return float((worst >= RANK["high"]).mean())


def _all_ranks(scenario, trials, seed):
    random = np.random.default_rng(seed)
    launches = scenario.kernels * np.mean(scenario.launches)
    batch = max(min(KERNELS_PER_BATCH // scenario.kernels, int(LAUNCHES_PER_BATCH / launches)), 1)
    sizes = np.diff([*range(0, trials, batch), trials])
    return np.concatenate([_worst_ranks(scenario, size, random) for size in sizes])


def _worst_ranks(scenario, trials, random):
    """The trials are the ranks of one job, so that one comparison judges them all."""
    count = trials * scenario.kernels
    true_us = np.exp(random.uniform(*np.log(scenario.duration_us), count))
    calls = random.choice(scenario.launches, count)
    base = _kernels(true_us, calls, trials, random)
    new = _kernels(true_us * (1 + scenario.slowdown), calls, trials, random)
    # A lone kernel whose median hardly rose cannot fail, and leaving those out saves most time.
    rose = new["duration_us"].to_numpy() > (1 + SURELY_PASSES) * base["duration_us"].to_numpy()
    judged = np.flatnonzero(rose) if scenario.kernels == 1 else np.arange(trials)
    worst = np.zeros(trials, dtype=np.int64)
    if not len(judged):
        return worst
    settings = Settings(select=["regression"])
    sides = _workload(base, judged), _workload(new, judged)
    table = compare(*sides, settings, regression_rule(settings), cases=scenario.cases).table
    engine = Engine(select_rules(settings), {"change": table}, thresholds(settings))
    hits = engine.evaluation("en").hits
    np.maximum.at(worst, judged[hits["profile"]], hits["severity"])
    return worst


def _workload(kernels, trials):
    kept = kernels[kernels["profile"].isin(trials)].reset_index(drop=True)
    kept["profile"] = np.searchsorted(trials, kept["profile"])
    profiles = (
        Profile(f"trial {i}", "table", 0, 0, Chip(), Facts(rank=i)) for i in trials.tolist()
    )
    return Workload(tuple(profiles), {"kernel": kept})


def _kernels(true_us, calls, trials, random):
    count = len(true_us)
    profile, position = np.divmod(np.arange(count), count // trials)
    kernel = np.repeat(np.arange(count), calls)
    duration = _launch_times(true_us, kernel, profile, random)
    zeros, valid = np.zeros(len(kernel), dtype=np.int64), np.ones(len(kernel), dtype=bool)
    launches = Launches(kernel, zeros, zeros, zeros, zeros, duration, valid, ~valid, valid, zeros)
    median, statistics = kernel_statistics(launches, count, thresholds(Settings())["warmup_factor"])
    operator = pd.Categorical(np.char.add("Op", (position // KERNELS_PER_OPERATOR).astype(str)))
    shapes = pd.Categorical(position.astype(str))
    steady_us = statistics["total_us"] - statistics["warmup_us"]
    return pd.DataFrame(
        {
            **dict.fromkeys(("operator", "subject", "name"), operator),
            **dict.fromkeys(("key", "input_shapes"), shapes),
            **statistics,
            "profile": profile,
            "duration_us": duration[median],
            "reference_us": np.bincount(profile, steady_us)[profile],
        }
    )


def _launch_times(true_us, kernel, profile, random):
    """Three kinds of noise: shared by a run, shared by a kernel's launches, and a launch's own."""
    band = np.searchsorted(EDGES_US, true_us, side="right")
    shared = ALL_KERNELS[band] * random.standard_normal(profile[-1] + 1)[profile]
    shift = RUN_MEDIAN[band] * random.standard_normal(len(true_us))
    own_size = np.sqrt((ONE_LAUNCH**2 - RUN_MEDIAN**2) * (TAILS - 2) / TAILS)
    own = own_size[band][kernel] * random.standard_t(TAILS, len(kernel))
    # The measured figures are those of a difference, to which both runs contribute.
    return (true_us[kernel] * np.exp(((shared + shift)[kernel] + own) / np.sqrt(2))).round(3)


def _false_alarms(trials, seed):
    print("| Unchanged profile | Fails at medium | Fails at high |\n|---|--:|--:|")
    scenarios = {
        "300 kernels": Scenario(300),
        "300 kernels under 10 us, 1 launch each": Scenario(300, (1,), (2, 10)),
        "10 kernels": Scenario(10),
        "10 kernels, 1 launch each": Scenario(10, (1,)),
        "1 kernel": Scenario(1),
        "1 kernel, 1 launch": Scenario(1, (1,)),
        "1 kernel under 10 us, 1 launch": Scenario(1, (1,), (2, 10)),
        "1 kernel under 10 us, 700 launches": Scenario(1, (700,), (2, 10)),
    }
    for name, scenario in scenarios.items():
        rates = failure_rates(scenario, trials, seed)
        print(f"| {name} | {rates['medium']:.2%} | {rates['high']:.2%} |")


def _detections(trials, seed):
    slowdowns = (0.04, 0.07, 0.1, 0.2, 0.3, 0.5)
    print("\n| Fails at high when slowed by |", " | ".join(f"{s:.0%}" for s in slowdowns), "|")
    print("|---|" + "--:|" * len(slowdowns))
    scenarios = {
        f"{us} us, {launches} launch{'es' * (launches > 1)}": Scenario(1, (launches,), (us, us))
        for us in (5, 50, 500, 5000)
        for launches in (1, 10, 100)
    }
    for name, scenario in (scenarios | {"all of 300 kernels": Scenario(300)}).items():
        slowed = (replace(scenario, slowdown=slowdown) for slowdown in slowdowns)
        rates = (failure_rates(one, trials // 5, seed)["high"] for one in slowed)
        print(f"| {name} |", " | ".join(f"{rate:.0%}" for rate in rates), "|")


def _suites(trials, seed):
    print(
        "\n| Each case has | 30 unchanged cases fail | 300 fail | 1.5-fold caught in 30 | In 300 |"
    )
    print("|---|--:|--:|--:|--:|")
    scenarios = {
        "1 kernel of 2 us to 2 ms, 100 launches": Scenario(1, (100,)),
        "1 kernel under 10 us, 100 launches": Scenario(1, (100,), (2, 10)),
        "1 kernel of 2 us to 2 ms, 1 to 112 launches": Scenario(1),
        "1 kernel under 10 us, 1 launch": Scenario(1, (1,), (2, 10)),
    }
    for name, scenario in scenarios.items():
        suites = [replace(scenario, cases=cases) for cases in (30, 300)]
        alarms = [suite_failure_rate(one, trials // 5, seed) for one in suites]
        caught = [failure_rates(replace(one, slowdown=0.5), trials, seed)["high"] for one in suites]
        print(f"| {name} |", " | ".join(f"{rate:.1%}" for rate in alarms + caught), "|", flush=True)


if __name__ == "__main__":
    tables = {"profiles": _false_alarms, "slowdowns": _detections, "suites": _suites}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=5000, help="a fifth for slowdowns and suites")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=tables)
    options = parser.parse_args()
    for table in [options.only] if options.only else tables:
        tables[table](max(options.trials, 5), options.seed)
