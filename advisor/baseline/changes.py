"""Each row's status, and the time that it lost.

A row can lose time in two ways:

- Its launches are slower, or moved to the AI CPU. It loses the difference on each call that both
  sides have.
- It has more calls than expected, or is new. Work that was removed pays for that: first the kernels
  with other shapes that it replaces, then its operator's, and then its profile's. What is left is
  `extra_us`, if the profile's net gain of work is beyond the noise of the removed kernels. Where
  several kernels replace others only as a whole, they have one `joint_loss` (see sums.py).

The rule `regression` says which of these are regressions. The other rows are `inconclusive` where
noise.py is in doubt, `improved` where both a launch and the total are faster, and else `unchanged`.
"""

import numpy as np
import pandas as pd

from advisor.baseline.noise import is_faster
from advisor.baseline.reshaped import replaced_rows, unpaired_groups
from advisor.baseline.sides import counter_ratios, is_present
from advisor.baseline.sums import joint_noise_us, pooled_slowdown
from advisor.catalog.metrics import PIPES
from advisor.catalog.thresholds import Thresholds
from advisor.model.comparison import RegressionRule
from advisor.support.columns import Bools, Floats, Ints, Texts, divide, numbers, texts, with_columns


def kernel_changes(
    rows: pd.DataFrame,
    base: pd.DataFrame,
    new: pd.DataFrame,
    rule: RegressionRule,
    limits: Thresholds,
) -> pd.DataFrame:
    """The rows, which have their calls and noise, with their status and losses added."""
    comparable, both = rows["comparable"].to_numpy(), is_present(base) & is_present(new)
    calls, expected = numbers(rows, "calls"), numbers(rows, "expected_calls")
    base_us, new_us = (np.nan_to_num(numbers(rows, name)) for name in ("base_us", "duration_us"))
    slowdown, detectable = numbers(rows, "slowdown"), numbers(rows, "detectable")
    total_us, base_total_us = new_us * calls, base_us * expected

    faster = comparable & is_faster(slowdown, detectable)
    was_on_ai_cpu, is_on_ai_cpu = (np.ceil(numbers(side, "on_ai_cpu")) for side in (base, new))
    to_ai_cpu = comparable & ~faster & (is_on_ai_cpu > was_on_ai_cpu)
    slower_us = np.where(both, (new_us - base_us) * np.minimum(calls, expected), 0)

    added_us = np.maximum(calls - expected, 0) * new_us * comparable
    # A kernel split into more, shorter launches has paid for them.
    added_us -= np.minimum(added_us, np.where(faster, -slower_us, 0))
    added_us -= np.minimum(added_us, numbers(rows, "absorbed_us"))
    removed_us = np.maximum(expected - calls, 0) * base_us
    added, removed = ~is_present(base) & comparable, ~is_present(new)
    replaced = replaced_rows(rows, added, removed)
    group = unpaired_groups(rows, added, removed, replaced)
    own = np.arange(len(rows))
    successions = np.select([replaced >= 0, group >= 0], [replaced, len(rows) + group], own)
    extra_us = _unpaid_us(rows, added_us, removed_us, successions, limits)
    replaced_us = np.bincount(successions, removed_us)[successions]
    joint = added & (np.bincount(successions, added)[successions] > 1) & (replaced_us > 0)

    launch = {
        "comparable": comparable,
        "slowdown": slowdown,
        "detectable": detectable,
        "moved_to_ai_cpu": to_ai_cpu,
    }
    launch_regressed = rule.fires(**launch, extra_us=0)
    status = np.select(
        [
            ~is_present(base),
            ~is_present(new),
            rule.fires(**launch, extra_us=extra_us),
            rows["in_doubt"].to_numpy() | ~comparable,
            faster & (total_us * (1 + numbers(rows, "usual")) < base_total_us),
        ],
        ["added", "removed", "regressed", "inconclusive", "improved"],
        "unchanged",
    )
    work_us = base_total_us * ~rows["aside"].to_numpy()
    on_shared_card = _on_shared_card(rows, status == "inconclusive", work_us, limits)
    moved_pipe, moved_pipe_us = _moved_pipes(base, new, slowdown)
    could_hide = np.where(on_shared_card, np.inf, numbers(rows, "at_most"))
    columns = {
        "status": status.astype(object),
        "total_us": total_us,
        "base_total_us": base_total_us,
        "extra_us": extra_us,
        "replaced": replaced,
        "replaced_us": np.where((replaced >= 0) | joint, replaced_us, np.nan),
        "joint_loss": np.where(joint, group, -1),
        "lost_us": extra_us + np.where(launch_regressed, np.maximum(slower_us, 0), 0),
        "moved_to_ai_cpu": to_ai_cpu,
        "moved_pipe": moved_pipe,
        "moved_pipe_us": moved_pipe_us,
        "trusted": both & comparable & ~on_shared_card,
        "could_hide": np.clip(could_hide, 0, detectable),
    }
    return with_columns(rows, columns)


def _unpaid_us(
    rows: pd.DataFrame, added_us: Floats, removed_us: Floats, successions: Ints, limits: Thresholds
) -> Floats:
    """The part of each row's added work that removed work does not pay for.

    `successions` has one number for the rows that replace each other.
    """
    if not (added_us.any() and removed_us.any()):
        return added_us
    # What only made the inputs pays for nothing but its like.
    aside = rows["aside"].to_numpy()
    pool = 2 * rows["profile"].to_numpy() + aside
    work = pd.DataFrame(
        {
            "net_us": added_us - removed_us,
            # Only a replacement is uncertain: that a kernel was added is no matter of noise.
            "variance": (removed_us * numbers(rows, "detectable")) ** 2,
            "drift_us": removed_us * np.maximum(numbers(rows, "drift"), pooled_slowdown(limits)),
        }
    )
    totals = work.groupby(pool).transform("sum")
    beyond_noise = numbers(totals, "net_us") > joint_noise_us(totals)
    for by in (successions, 2 * rows["operator_id"].to_numpy() + aside, pool):
        work = pd.DataFrame({"added": added_us, "removed": removed_us})
        added, removed = work.groupby(by).transform("sum").to_numpy().T
        added_us = added_us * np.nan_to_num(divide(np.maximum(added - removed, 0), added))
        removed_us = removed_us * np.nan_to_num(divide(np.maximum(removed - added, 0), removed))
    return np.where(beyond_noise, added_us, 0)


def _on_shared_card(
    rows: pd.DataFrame, inconclusive: Bools, time_us: Floats, limits: Thresholds
) -> Bools:
    """The inconclusive rows that another process disturbed. It would disturb much of a profile."""
    if not inconclusive.any():
        return inconclusive
    times = pd.DataFrame({"inconclusive": time_us * inconclusive, "all": time_us})
    part_us, whole_us = times.groupby(rows["profile"].to_numpy()).transform("sum").to_numpy().T
    return inconclusive & (divide(part_us, whole_us) >= limits["shared_card_share"])


def _moved_pipes(base: pd.DataFrame, new: pd.DataFrame, slowdown: Floats) -> tuple[Texts, Floats]:
    """The pipe whose busy time moved most in the direction of the change, and by how much."""
    names = [f"{pipe}_busy_us" for pipe in PIPES]
    moves = np.array([numbers(new, name) - numbers(base, name) for name in names])
    along = np.nan_to_num(moves * np.sign(slowdown))
    most, moved = along.argmax(axis=0), along.max(axis=0) > 0
    pipes = np.array(list(PIPES), dtype=object)[most]
    pipes[~moved] = None
    return pipes, np.where(moved, moves[most, np.arange(len(most))], np.nan)


def runs_differently(
    base: pd.DataFrame, new: pd.DataFrame, usual: Floats, limits: Thresholds
) -> Bools:
    """Whether anything but the time tells the two sides apart. What one side lacks does not."""
    altered = np.abs(numbers(new, "block_dim") - numbers(base, "block_dim")) > 0
    for name in ("runs_on", "input_dtypes", "input_formats"):
        before, after = texts(base, name), texts(new, name)
        altered |= (before != after) & pd.notna(before) & pd.notna(after)
    moves = np.abs(new[counter_ratios()].to_numpy() - base[counter_ratios()].to_numpy())
    tolerance = np.maximum(limits["known_ratio_change"], usual)
    return np.asarray(altered | (moves > tolerance[:, np.newaxis]).any(axis=1))
