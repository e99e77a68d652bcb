"""What a comparison with a baseline takes for noise, and what it takes for a regression."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Final

import numpy as np

from advisor.model.settings import Settings
from advisor.support.columns import Floats, Ints
from advisor.support.resources import DATA, bundled, load_builtin

RULE: Final = "regression"


@dataclass(frozen=True)
class Tolerances:
    # The params of the rule, which users can override.
    min_slowdown: float
    pooled_factor: float
    noise_factor: float
    medium_share: float
    high_share: float

    # data/comparison.yaml explains these.
    bands: list[dict[str, float]]
    counter_overhead_us: float
    spread_errors: float
    scatter_spread: float
    scatter_us: float
    scatter_range: float
    scatter_impossible: float
    scatter_warming: float
    shared_card_share: float
    tail_share: float
    tail_launches: float
    mixed_factor: float
    mixed_tolerance: float
    stray_share: float
    same_start_share: float
    loop_share: float
    same_length_share: float
    length_tolerance: float
    lost_row_calls: float
    clock_tolerance: float
    gpu_medium_loss: float
    gpu_high_loss: float
    reshaped_share: float
    gone_share: float
    fusion_gain: float
    rewrite_gain: float
    overhead_families: list[str]
    wobble_ratio: float
    wobble_growth: float
    wobble_idle: float
    stalls: int
    wobble_communication: float
    wobble_reading: float

    @property
    def pooled_slowdown(self) -> float:
        """The smallest slowdown that counts in a sum over kernels."""
        return self.pooled_factor * self.min_slowdown

    def band(self, part: str, duration_us: Floats) -> Floats:
        edges = [band["from_us"] for band in self.bands[1:]]
        values = np.array([band[part] for band in self.bands])
        return np.asarray(values[np.searchsorted(edges, duration_us, side="right")])

    def rank(self, share: Floats) -> Ints:
        """The severity rank of a regression that costs this share of the compute time."""
        return np.select([share >= self.high_share, share >= self.medium_share], [3, 2], 1)


def tolerances(settings: Settings | None = None) -> Tolerances:
    given = settings.params.get(RULE, {}) if settings else {}
    # The engine reports a param that the rule does not have.
    params = {name: given.get(name, value) for name, value in _rule_params().items()}
    return replace(_defaults(), **params)  # type: ignore[arg-type]


@cache
def _rule_params() -> dict[str, float]:
    params = load_builtin(bundled("rules") / "gate" / f"{RULE}.yaml")["params"]
    return {name: param["value"] for name, param in params.items()}


@cache
def _defaults() -> Tolerances:
    return Tolerances(**_rule_params(), **load_builtin(DATA / "comparison.yaml"))  # type: ignore[arg-type]
