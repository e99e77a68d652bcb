"""Who launched what: the costliest callers of each kernel and chain, and the optimizer's steps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.policy import policy
from advisor.model.capture import CALLER_METRICS, Summary
from advisor.model.note import Note
from advisor.summarise.launches import Launches
from advisor.summarise.sequences import Chain, optimizer_row
from advisor.support.columns import Bools, Ints, Texts, coded, texts, with_columns

Tables = dict[str, pd.DataFrame]

_CALLER: Final = list(CALLER_METRICS)
_OF_HOST: Final = ("launch_caller", "host_event", "host_recorded", "traced_task", "clock")
# A trace rounds some starts to the next nanosecond. A table that held floats is further off.
_SLACKS_NS: Final = (1, 250)


def check_trace(launches: Launches, beside: Tables) -> tuple[Tables, tuple[Note, ...]]:
    """What lies beside the launches, less a trace of another run, and a note on its callers."""
    if not launches.start_ns.all():
        return beside, ()
    tasks, linked = beside.get("traced_task"), beside.get("launch_caller")
    if tasks is not None and not _is_same_run(launches.start_ns, np.asarray(tasks["start_ns"])):
        note = Note("trace-of-another-run", {"file": tasks["source_file"].iloc[0]})
        return {name: rows for name, rows in beside.items() if name not in _OF_HOST}, (note,)
    if linked is None:
        return beside, ()
    has_framework = "step" in texts(beside.get("host_recorded", linked[:0]), "event_kind")
    lacks_lines = has_framework and linked["caller_line"].isna().all()
    return beside, (Note("callers-without-lines"),) if lacks_lines else ()


def _is_same_run(starts: Ints, traced: Ints) -> bool:
    """Whether most launches during a trace are tasks of it. Another rank's meet only by chance."""
    slack = _SLACKS_NS[-1]
    during = starts[(traced[0] <= starts + slack) & (starts - slack <= traced[-1])]
    nearest = traced[np.searchsorted(traced, during - slack)]
    return bool(2 * (nearest <= during + slack).sum() > len(during))


def with_callers(
    tables: Tables,
    launches: Launches,
    kernels: pd.DataFrame,
    kept: Bools,
    chains: Sequence[Chain],
    linked: pd.DataFrame,
) -> Tables:
    """A device's tables with `caller`, and with its optimizers among the sequences."""
    link = _links(launches.start_ns, linked)
    shown = np.append(kept, False)[launches.kernel]
    if not (shown & (link >= 0)).any():
        return tables
    members, rows = {chain.row["key"]: chain.launches() for chain in chains}, []
    codes, names = coded(linked, "optimizer")
    optimizer, call = np.append(codes, -1)[link], np.append(linked["optimizer_call"], -1)[link]
    for code, name in enumerate(names):
        own = np.flatnonzero((optimizer == code) & (launches.kernel >= 0))
        if len(own) and shown[own].all():
            rows.append(optimizer_row(name, launches.take(own), call[own], kernels))
            members[rows[-1]["key"]] = own
    callers = _Callers(launches, link, linked)
    own = np.flatnonzero(shown)
    parts = [
        callers.of("kernel", texts(kernels, "key"), launches.kernel[own].astype(np.int64), own),
        callers.of_each("sequence", members),
    ]
    tables = tables | {
        "caller": pd.concat([part for part in parts if len(part)], ignore_index=True)
    }
    if rows:
        found = [tables["sequence"]] if "sequence" in tables else []
        tables["sequence"] = pd.concat([*found, pd.DataFrame(rows)], ignore_index=True)
    return tables


def with_collective_callers(summary: Summary, beside: Tables) -> Summary:
    """The summary with the caller of each launch of a collective."""
    rows, linked = summary.collectives, beside.get("launch_caller")
    if rows is None or linked is None:
        return summary
    link = _links(np.asarray(rows["start_ns"]), linked)
    columns = {name: linked[name].array.take(link, allow_fill=True) for name in _CALLER}
    return replace(summary, collectives=with_columns(rows, columns))


def _links(starts: Ints, linked: pd.DataFrame) -> Ints:
    """The row of each launch among the tasks whose caller is known, or -1."""
    times = np.asarray(linked["start_ns"], dtype=np.int64)
    found = []
    for slack in _SLACKS_NS:
        first = np.searchsorted(times, starts - slack)
        last = np.searchsorted(times, starts + slack, side="right") - 1
        found.append(np.where(first <= last, first, -1))
        # Tasks of several streams can start together, and then only a shared caller is certain.
        several = np.flatnonzero(first < last)
        for name in _CALLER if len(several) else ():
            changes = np.cumsum(np.diff(coded(linked, name)[0], prepend=0) != 0)
            found[-1][several[changes[first[several]] != changes[last[several]]]] = -1
    exact, near = found
    return near if (near >= 0).sum() > 2 * (exact >= 0).sum() else exact


class _Callers:
    def __init__(self, launches: Launches, link: Ints, linked: pd.DataFrame) -> None:
        self._durations, self._link = launches.duration_us, link
        self._coded = {name: coded(linked, name) for name in _CALLER}

    def of_each(self, scope: str, members: Mapping[str, Ints]) -> pd.DataFrame:
        """The callers of rows, given each one's launches by its key."""
        owner = np.repeat(np.arange(len(members)), [len(some) for some in members.values()])
        launches = np.concatenate([np.empty(0, np.int64), *members.values()])
        return self.of(scope, np.array(list(members), dtype=object), owner, launches)

    def of(self, scope: str, keys: Texts, owner: Ints, launches: Ints) -> pd.DataFrame:
        """The costliest callers of rows. `owner` gives the key of each of these launches."""
        known = self._link[launches] >= 0
        launches = launches[known]
        columns = {name: codes[self._link[launches]] for name, (codes, _) in self._coded.items()}
        times = {"calls": 1.0, "total_us": self._durations[launches]}
        rows = _summed(pd.DataFrame({"owner": owner[known], **columns, **times}))
        names = {name: [*values, None] for name, (_, values) in self._coded.items()}
        # A model has a hundred instances of one class, none of which is worth naming alone.
        most = policy().timeline.kept_callers
        crowded = (rows.groupby("owner")["owner"].transform("size") > most) & (rows["module"] >= 0)
        if crowded.any():
            instances = self._coded["module"][1]
            kind, kinds = pd.factorize(
                np.array([f"{n.rpartition('_')[0] or n}_*" for n in instances])
            )
            names["module"] = [*instances, *kinds.tolist(), None]
            folded = rows.assign(module=len(instances) + kind[rows["module"]])
            alike = folded.groupby(["owner", *_CALLER])["module"].transform("size") > 1
            rows = _summed(rows.mask(crowded & alike, folded, axis=0))
        rows["total_us"] = rows["total_us"].round(3)
        rows = rows.sort_values(["owner", "total_us"], ascending=[True, False], kind="stable")
        rows = rows.groupby("owner").head(most)
        caller = {name: np.array(names[name], dtype=object)[rows[name]] for name in _CALLER}
        of_key = keys[rows["owner"]]
        name = [", ".join(filter(None, parts)) for parts in zip(*caller.values(), strict=True)]
        key = [f"{scope}|{of}|{one}" for of, one in zip(of_key, name, strict=True)]
        identity = {"key": key, "name": name, "subject": name, "of_scope": scope, "of_key": of_key}
        return pd.DataFrame(identity | caller | {name: rows[name].to_numpy() for name in times})


def _summed(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each owner and caller, in the order in which they first ran."""
    return rows.groupby(["owner", *_CALLER], sort=False, as_index=False).sum()
