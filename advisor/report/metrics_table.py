"""What `advisor metrics` prints: which columns there are, and the format that they go to."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Final, TextIO

import pandas as pd

from advisor.catalog.metrics import Metric, groups, scope_metrics
from advisor.support.errors import ConfigError
from advisor.support.text import did_you_mean

_PROFILE: Final = Metric("profile", "text", "identity", (), {})
_ALWAYS: Final = ("calls", "start_ns", "duration_us", "input_shapes", "input_dtypes", "block_dim")
"""With the identity group, these tell rows apart whichever groups are chosen."""
_LOOK_AHEAD_ROWS: Final = 50_000


def group_ids() -> list[str]:
    """The groups that have a column in some table."""
    scopes = ("kernel", "core", "cpu", "gpu")
    usable = {metric.group for scope in scopes for metric in _metrics(scope)}
    return [id_ for id_ in groups() if id_ in usable]


def resolve_groups(names: Iterable[str]) -> list[str]:
    """Catalogue ids for what `--group` was given: ids or `--aic-metrics` names, in any case."""
    ids = group_ids()
    vendor = {groups()[id_].vendor_name or id_: id_ for id_ in ids}
    known = {name.lower(): id_ for name, id_ in vendor.items()} | {id_: id_ for id_ in ids}
    for name in (names := list(names)):
        if name.lower() not in known:
            cause = f"`{name}` is not a metric group{did_you_mean(name, [*vendor, *ids])}"
            raise ConfigError("--group", cause, f"The groups are {', '.join(ids)}.")
    return list(dict.fromkeys(known[name.lower()] for name in names))


def write_metrics(
    frames: Iterable[pd.DataFrame],
    scope: str,
    groups: Sequence[str],
    format: str,
    stream: TextIO,
    *,
    width: int = 80,
) -> None:
    """Writes frames of one scope as they come, under one set of columns."""
    chosen = resolve_groups(groups)
    rest = (frame for frame in frames if len(frame))
    first = list(_look_ahead(rest))
    following = next(rest, None)
    # The columns are fixed before the first row is written, so they allow for what is yet unread.
    filled = _filled(first) if following is None else None
    columns = _columns(scope, chosen, filled)
    every = chain(first, () if following is None else (following,), rest)
    if format == "text":
        from advisor.report.metrics_text import FEW_ROWS, write_absent, write_text

        as_blocks = bool(chosen) or sum(map(len, first)) <= FEW_ROWS
        write_text(every, columns, stream, as_blocks=as_blocks, width=width)
        if filled is not None:
            measured = {m.group for m in columns if m.name in filled}
            write_absent([group for group in chosen if group not in measured], stream, width)
    else:
        from advisor.report.metrics_data import write_csv, write_json

        (write_csv if format == "csv" else write_json)(every, columns, stream)


def _look_ahead(frames: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    rows = 0
    for frame in frames:
        yield frame
        rows += len(frame)
        if rows >= _LOOK_AHEAD_ROWS:
            return


def _filled(frames: Sequence[pd.DataFrame]) -> set[str]:
    return {str(name) for frame in frames for name in frame if frame[name].notna().any()}


def _metrics(scope: str) -> Iterable[Metric]:
    return scope_metrics(scope).values()


def _columns(scope: str, chosen: Sequence[str], filled: set[str] | None) -> list[Metric]:
    """`filled` names the columns that have values; None where that is not known yet."""
    wanted = (
        metric
        for metric in _metrics(scope)
        if not chosen or metric.group in ("identity", *chosen) or metric.name in _ALWAYS
    )
    return [_PROFILE, *(m for m in wanted if not m.side or filled is None or m.name in filled)]
