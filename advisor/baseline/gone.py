"""Work of the baseline that the candidate lacks. A run that stopped early looks like a saving.

New work stands in for `fusion_gain` times its own time, and a new kernel for `rewrite_gain` times
of one that had the same inputs. Overhead and the generation of inputs are no work. A profile is not
whole if that leaves a kernel with nothing in its place, or if calls worth over `gone_max_share` of
its time are missing.
"""

import numpy as np
import pandas as pd

from advisor.baseline.notes import weightiest
from advisor.catalog.thresholds import Thresholds
from advisor.model.note import Note
from advisor.support.columns import Bools, Floats, coded, divide, numbers, texts
from advisor.support.units import percent


def gone_work(rows: pd.DataFrame, limits: Thresholds) -> tuple[set[int], list[Note]]:
    """The profiles that are not whole, and a note on them or on a large saving."""
    more_calls = numbers(rows, "calls") - numbers(rows, "expected_calls")
    # Without step marks, fewer calls may be a shorter loop.
    lacking = (texts(rows, "status") == "removed") | rows["marks_steps"].to_numpy()
    aside = rows["aside"].to_numpy()
    lacking &= rows["comparable"].to_numpy() & ~aside
    gone_us = np.nan_to_num(np.maximum(-more_calls, 0) * numbers(rows, "base_us")) * lacking
    if not gone_us.any():
        return set(), []
    came_us = np.nan_to_num(np.maximum(more_calls, 0) * numbers(rows, "duration_us"))
    whole_us = _total(rows, "profile", numbers(rows, "base_total_us") * ~aside)

    def share(time_us: Floats) -> Floats:
        return np.nan_to_num(divide(_total(rows, "profile", time_us), whole_us))

    # To be rid of overhead is the aim.
    is_work = ~(rows["overhead"] | rows["makes_inputs"]).to_numpy()
    work_us, came_us = gone_us * is_work, came_us * is_work
    rewritten_us = _rewritten_us(rows, work_us, came_us)
    work_us = np.maximum(work_us - limits["rewrite_gain"] * rewritten_us, 0)
    stopped = share(work_us - limits["fusion_gain"] * came_us) > limits["gone_max_share"]
    vanished = _vanished(rows, work_us, limits["fusion_gain"] * came_us, limits["min_slowdown"])
    not_whole = set(rows["profile"][stopped | vanished].tolist())

    named, size = gone_us > 0, share(gone_us - came_us).max()
    if size <= limits["gone_max_share"]:
        if not not_whole:
            return not_whole, []
        named, size = vanished, share(gone_us * vanished).max()
    args = {"operators": weightiest(rows, named, gone_us), "share": percent(size)}
    return not_whole, [Note("baseline-kernels-gone", args, "high" if not_whole else None)]


def _vanished(
    rows: pd.DataFrame, work_us: Floats, stands_for_us: Floats, tolerance: float
) -> Bools:
    """The removed kernels whose work nothing stands in for."""
    status = texts(rows, "status")
    removed = status == "removed"
    calls = _total(rows, "operator_id", numbers(rows, "calls"))
    # Shapes that follow the step go with their steps, and the operator's calls keep pace.
    due = _total(rows, "operator_id", numbers(rows, "base_calls")) * numbers(rows, "length")
    follow_steps = rows["shorter"].to_numpy() & (calls >= (1 - tolerance) * due)
    # They can also follow the data. A library's call has helper kernels.
    may_lack_shapes = (rows["variable_work"] | rows["helper"]).to_numpy() | follow_steps
    excused = ((calls > 0) & may_lack_shapes) | rows["warms_up"].to_numpy()
    lacking_us = work_us * (removed & ~excused)
    if not lacking_us.any():
        return np.zeros(len(rows), dtype=np.bool_)
    own_us = _total(rows, "operator_id", lacking_us)
    left = np.maximum(1 - divide(_total(rows, "operator_id", stands_for_us), own_us), 0)
    lacking_us = lacking_us * np.nan_to_num(left)

    # With other shapes an operator replaces only itself. With more inputs it may have fused others.
    codes, shapes = coded(rows, "input_shapes")
    inputs = np.append(pd.Series(shapes, dtype=object).str.count("[^;]+").to_numpy(float), 0)[codes]
    had = pd.Series(np.where(removed, inputs, -1)).groupby(rows["operator_id"].to_numpy())
    only_reshaped = (status == "added") & (inputs <= had.transform("max").to_numpy())
    unreplaced = _total(rows, "profile", lacking_us - stands_for_us * ~only_reshaped).round(6) > 0
    return np.asarray(unreplaced & (lacking_us > 0))


def _rewritten_us(rows: pd.DataFrame, gone_us: Floats, came_us: Floats) -> Floats:
    """For each removed kernel, the time of a new one with its inputs. The costliest meet first."""
    status = texts(rows, "status")
    added_us = np.where((status == "added") & rows["input_shapes"].notna(), came_us, 0)
    inputs = [rows["profile"].to_numpy(), coded(rows, "input_shapes")[0]]
    time = pd.Series(np.where(status == "added", added_us, gone_us))
    place = time.groupby([*inputs, status]).rank(method="first", ascending=False).to_numpy()
    twin_us = pd.Series(added_us).groupby([*inputs, place]).transform("sum")
    return np.where(status == "removed", twin_us, 0)


def _total(rows: pd.DataFrame, by: str, values: Floats) -> Floats:
    """For each row, the sum over its group."""
    ids = rows[by].to_numpy()
    return np.asarray(np.bincount(ids, values)[ids], dtype=np.float64)
