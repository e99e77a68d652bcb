"""Takes waived findings out of the gate, and reports the waivers that did nothing."""

from collections.abc import Container, Sequence
from datetime import date

import numpy as np

from advisor.gate.hits import Hits
from advisor.model.note import Note
from advisor.model.settings import Waiver
from advisor.model.workload import Workload
from advisor.support.columns import Bools, is_about


def apply_waivers(
    hits: Hits,
    workload: Workload,
    waivers: Sequence[Waiver],
    rule_ids: Sequence[Container[str]],
    today: date,
) -> list[Note]:
    """`rule_ids` has, for each waiver, the rules that it names."""
    notes = []
    for index, waiver in enumerate(waivers):
        named = {"rule": waiver.rule, "operator": waiver.operator}
        if not waiver.holds_on(today):
            notes.append(Note("waiver-expired", {**named, "date": str(waiver.expires)}))
            continue
        rules = np.array([rule.id in rule_ids[index] for rule in hits.rules], dtype=bool)
        covered = rules[hits.rule] & _about(hits, workload, waiver.operator)
        hits.waiver[covered & (hits.waiver < 0)] = index
        if not covered.any():
            notes.append(Note("waiver-unused", named))
    return notes


def _about(hits: Hits, workload: Workload, glob: str) -> Bools:
    found = np.zeros(len(hits), dtype=np.bool_)
    for index, scope in enumerate(hits.scopes):
        here = hits.scope == index
        found[here] = is_about(workload.table(scope), glob)[hits.row[here]]
    return found
