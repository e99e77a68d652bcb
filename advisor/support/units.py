"""Numbers as people read them. Rule messages and reports share these, so they agree."""

import math

MISSING = "n/a"


def number(value: float | None) -> str:
    """Three significant digits, and every digit before the point."""
    if value is None or not math.isfinite(value):
        return MISSING
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return f"{value:.3g}" if abs(value) >= 0.001 else f"{value:.6f}".rstrip("0").rstrip(".")


def percent(ratio: float | None) -> str:
    if ratio is None or not math.isfinite(ratio):
        return MISSING
    value = ratio * 100
    # One decimal near the ends, where rounding would claim "none" or "all".
    if 0 < abs(value) < 0.05:
        return "<0.1%"
    if 99.95 <= value < 100 - 1e-9:
        return ">99.9%"
    digits = 1 if abs(value) < 10 or 99 < value < 100 else 0
    return f"{value:,.{digits}f}".removesuffix(".0") + "%"


def duration(us: float | None) -> str:
    return _scaled(us, ((1e6, "s"), (1e3, "ms"), (1, "us")))


def size(count: float | None) -> str:
    return _scaled(count, ((2**30, "GiB"), (2**20, "MiB"), (2**10, "KiB"), (1, "B")))


def _scaled(value: float | None, steps: tuple[tuple[float, str], ...]) -> str:
    if value is None or not math.isfinite(value):
        return MISSING
    scale, unit = next((step for step in steps if abs(value) >= step[0]), steps[-1])
    return f"{number(value / scale)} {unit}"
