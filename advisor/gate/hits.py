"""The engine's hits as arrays, with what the gate decides about each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from advisor.model.rule import Evaluation, RuleInfo
from advisor.support.columns import Bools, Floats, Ints, coded, numbers


@dataclass
class Hits:
    rules: Sequence[RuleInfo]
    scopes: Sequence[str]
    subjects: Sequence[str]

    # One element a hit. The first three index the lists above.
    rule: Ints
    scope: Ints
    subject: Ints
    key: Ints
    """Equal for the same kernel in different profiles."""
    row: Ints
    profile: Ints
    saving_us: Floats
    share: Floats
    severity: Ints
    at_worst: Ints
    """Its severity, had the data that would decide it been at its worst."""
    known: Bools
    waiver: Ints
    """The index of the waiver that covers it, or -1."""
    cause: Ints
    """The hit that explains it, or -1."""

    @classmethod
    def of(cls, evaluation: Evaluation, known: Bools | None) -> "Hits":
        frame = evaluation.hits
        scope, scopes = coded(frame, "scope")
        subject, subjects = coded(frame, "subject")
        whole = {
            n: np.array(frame[n], dtype=np.int64)
            for n in ("rule", "row", "profile", "severity", "at_worst")
        }
        return cls(
            rules=[outcome.rule for outcome in evaluation.outcomes],
            scopes=scopes,
            subjects=subjects,
            scope=scope,
            subject=subject,
            key=coded(frame, "key")[0],
            saving_us=numbers(frame, "saving_us"),
            share=numbers(frame, "share"),
            known=np.zeros(len(frame), dtype=bool) if known is None else known,
            waiver=np.full(len(frame), -1),
            cause=np.full(len(frame), -1),
            **whole,
        )

    def __len__(self) -> int:
        return len(self.rule)

    @property
    def gates(self) -> Bools:
        return ~self.known & (self.waiver < 0)

    def batches(self, which: Ints) -> list[Ints]:
        """Cuts these hits wherever the rule or the scope changes."""
        batch = self.rule[which] * len(self.scopes) + self.scope[which]
        return np.split(which, np.flatnonzero(np.diff(batch)) + 1) if len(which) else []
