"""Turns savings into severities, by the levels of policy.yaml."""

from collections.abc import Iterable
from typing import Final, Protocol

import numpy as np
import pandas as pd
from msgspec import Struct, structs

from advisor.model.severity import RANK
from advisor.support.columns import Bools, Floats, Ints, divide

# So that a saving of exactly half counts as half, whatever binary arithmetic made of it.
_ROUNDING: Final = 1e-9


class Bar(Struct, frozen=True):
    """A level of the policy, worked out for the rows of one table."""

    rank: int
    loss: Floats
    share: float
    open_to: Bools
    across_subjects: bool


class Rows(Protocol):
    """What grading needs of a table."""

    profile: Ints
    reference_us: Floats

    @property
    def finding_ids(self) -> Ints: ...
    @property
    def levels(self) -> list[Bar]: ...


class Claims(Struct, frozen=True):
    """What could be saved on some rows of a table, with an element for each hit."""

    rows: Ints
    saving_us: Floats
    loss: Floats
    """The saving as a share of the row's own time."""
    cap: Ints
    """The highest rank that the grounds allow."""

    @staticmethod
    def joined(parts: Iterable["Claims"]) -> "Claims":
        none, nothing = np.zeros(0, dtype=np.int64), np.zeros(0)
        fields = zip((none, nothing, nothing, none), *map(structs.astuple, parts), strict=True)
        return Claims(*map(np.concatenate, fields))

    def meet(self, level: Bar) -> Bools:
        """Whether each counts towards this level."""
        loses = self.loss + _ROUNDING >= level.loss[self.rows]
        return np.asarray(loses & level.open_to[self.rows] & (self.cap >= level.rank))


def grades(table: Rows, claims: Claims) -> Ints:
    """The rank that each claim of one rule earns, by its own loss and its subject's saving."""
    graded = np.full(len(claims.rows), RANK["low"])
    ids, reference_us = table.finding_ids[claims.rows], table.reference_us[claims.rows]
    for level in table.levels:
        counts = claims.meet(level)
        together = np.bincount(ids, np.nan_to_num(claims.saving_us) * counts).astype(float)[ids]
        enough = divide(together, reference_us) + _ROUNDING >= level.share
        graded = np.maximum(graded, level.rank * (counts & enough))
    return np.asarray(np.minimum(graded, claims.cap))


def joint_grades(table: Rows, claims: Claims) -> Ints:
    """The rank that each claim earns together with those of all rules and subjects, or 0."""
    graded = np.zeros(len(claims.rows), dtype=np.int64)
    for level in table.levels:
        if level.across_subjects and (counts := claims.meet(level)).any():
            rows = claims.rows[counts]
            # Savings on one row overlap, so it counts once, with its largest.
            saving_us = np.zeros(len(table.profile))
            np.fmax.at(saving_us, rows, claims.saving_us[counts])
            share = _joint_shares(table, np.nan_to_num(divide(saving_us, table.reference_us)))
            reached = level.rank * (share[rows] + _ROUNDING >= level.share)
            graded[counts] = np.maximum(graded[counts], reached)
    return graded


def _joint_shares(table: Rows, share: Floats) -> Floats:
    """For each row, the sum over its profile's subjects, none counting for more than its own.

    So the largest gets the whole sum, and a trifle does not fail for standing beside a grave fault.
    """
    rows = pd.DataFrame({"share": share, "profile": table.profile})
    subjects = rows.groupby(table.finding_ids).agg({"share": "sum", "profile": "first"})
    ascending = subjects.sort_values("share").groupby("profile")["share"]
    joint = ascending.cumsum() + ascending.cumcount(ascending=False) * subjects["share"]
    return np.asarray(joint.reindex(table.finding_ids))
