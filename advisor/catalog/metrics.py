"""The metric catalogue: every column that a table can have, and the groups that they come in."""

import ast
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Final, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from advisor.catalog.thresholds import definitions
from advisor.expr import Expression, Kind, compile_expression
from advisor.support.resources import DATA, load_builtin

SIDES: Final = ("aic", "aiv")
"""The cube side and the vector side of a split core."""
PIPES: Final = {
    "mac": "Cube",
    "vec": "Vector",
    "scalar": "Scalar",
    "mte1": "MTE1",
    "mte2": "MTE2",
    "mte3": "MTE3",
    "fixpipe": "FixPipe",
}
"""The units of an AI Core: each one's name in metrics, and its name in reports."""
_KINDS: Final[dict[str, Kind]] = {"text": "text", "flag": "flag"}


class Scope(Struct, frozen=True, forbid_unknown_fields=True):
    """A table that rules judge: an entry of scopes.yaml."""

    title: dict[str, str]
    """Its heading in reports, by language."""
    meaning: dict[str, str]
    """What one row is, by language."""
    shares: tuple[str, ...] = ()
    """Metrics of other scopes that it has too, such as `calls` or `device_id`."""
    derived: bool = False
    """Its rows are computed from other tables, so they have no file and line."""
    key: tuple[str, ...] = ("name",)
    """The metrics that identify a row from run to run, where its reader gives no `key`."""
    labels: tuple[str, ...] = ("name", "operator")
    """The metrics that name a row in a report's tables."""
    filtered: bool = False
    """--op and --exclude-op choose rows by `operator` and `name`, and --step by `step`."""
    standalone: bool = False
    """Each capture is judged on its own: --latest and --repeats leave it as it is."""
    median_by: str | None = None
    """--repeats takes each row from the run in which this metric has its lower median. The default
    is the scope's first number that is no id, count or formula."""
    summed: tuple[str, ...] = ("calls", "total_us")
    """The metrics that --repeats adds up over the runs."""
    lowest: tuple[str, ...] = ()
    """The metrics of which --repeats keeps the lowest."""
    highest: tuple[str, ...] = ()
    """The metrics of which --repeats keeps the highest."""
    merged: bool = True
    """Runs with different metric groups join rows and counters. Otherwise the first stands."""
    whole_profile: bool = False
    """A row stands for its whole profile, so its findings can be linked to those of any scope."""
    links: dict[str, str] = {}
    """Other scopes whose findings can explain its own or be explained by them, each with the metric
    on which the two rows must agree."""
    found_in: tuple[str, str] | None = None
    """Its rows are what a search found, so to have none is a result. The search needs this scope
    and metric."""
    known_by: Literal["readings", "total_time", "waiting", "kernel_change"] = "readings"
    """What shows that a row is no worse than in the baseline. baseline/known.py describes each."""
    stored: bool = True
    """A baseline file holds its rows."""
    required: tuple[str, ...] = ("key", "subject", "name")
    """The metrics that every row in a baseline file must have."""
    sorted: bool = False
    """A baseline file sorts its rows by `key`, since their own order changes from run to run."""

    @property
    def common_metrics(self) -> tuple[str, ...]:
        """The metrics that it has without being named in their entries."""
        source = () if self.derived else ("source_file", "source_line")
        return ("name", "subject", "key", *source, *self.shares)


class Group(Struct, frozen=True):
    """Metrics that are captured and shown together: an entry of groups.yaml."""

    id: str
    title: Mapping[str, str]
    vendor_name: str | None = None
    """Its `--aic-metrics` value. Only groups of hardware counters have one."""
    option: str | None = None
    """How to capture it."""


class Metric(Struct, frozen=True):
    """A column of one or more tables: an entry in data/metrics/."""

    name: str
    unit: str
    group: str
    scopes: tuple[str, ...]
    meaning: Mapping[str, str]
    spellings: tuple[str, ...] = ()
    """Other headers for it, without a side's prefix or a unit."""
    sides: tuple[str, ...] = ()
    """The sides of a split core that have it."""
    derived: bool = False
    """Always computed by us, never read."""
    internal: bool = False
    """A helper of rules or code: not in the reference, `advisor metrics` or the public tables."""
    fractional: bool = False
    """A count that is a mean or an estimate, and so need not be whole."""
    formula: str | None = None
    """An expression that computes it from other metrics, where it has no value yet."""
    trait: Mapping[str, Any] | None = None
    """The operators for which this flag holds; see traits.py."""
    values: Mapping[str, tuple[str, ...]] | None = None
    """By scope, all that a text can be. None where it can be anything."""
    parent: str | None = None
    """The metric above it in a tree, such as the top-down analysis."""
    label: Mapping[str, str] | None = None
    """A short name by language, for pictures."""
    side: str | None = None
    """The side of an `aic_` or `aiv_` form."""
    plain_name: str | None = None
    """The name of an `aic_` or `aiv_` form without its side."""

    @property
    def kind(self) -> Kind:
        return _KINDS.get(self.unit, "number")


def side_name(name: str, side: str) -> str:
    """A metric's name for one side: `aiv_vec_ratio`, `aic_time_us`."""
    return f"{side}_{name.removeprefix('aicore_')}"


@cache
def groups() -> Mapping[str, Group]:
    entries = load_builtin(DATA / "groups.yaml")
    return {id_: Group(id_, **entry) for id_, entry in entries.items()}


@cache
def scopes() -> Mapping[str, Scope]:
    """The scopes by name, in the order that reports show them."""
    return msgspec.convert(load_builtin(DATA / "scopes.yaml"), dict[str, Scope])


def link_metric(first: str, second: str) -> str | None:
    """What rows of two scopes must agree on, within a profile, for one to explain the other.

    It is a metric, or `row` or `profile`. None where the two scopes cannot be linked.
    """
    if first == second:
        return "row"
    if scopes()[first].whole_profile or scopes()[second].whole_profile:
        return "profile"
    return scopes()[first].links.get(second) or scopes()[second].links.get(first)


@cache
def metrics() -> Mapping[str, Metric]:
    """All metrics by name, in the order of `groups`, with the sided forms of each."""
    files = sorted((DATA / "metrics").glob("*.yaml"))
    found = [metric for path in files for part in load_builtin(path) for metric in _read(part)]
    order = list(groups())
    by_name = {m.name: m for m in sorted(found, key=lambda metric: order.index(metric.group))}
    assert len(by_name) == len(found), "a metric is defined twice"
    return by_name


def _read(section: dict[str, Any]) -> Iterator[Metric]:
    common = {id_: scope.common_metrics for id_, scope in scopes().items()}
    for name, entry in section["metrics"].items():
        sharing = [id_ for id_, names in common.items() if name in names]
        own_scopes = tuple(dict.fromkeys([*entry.get("scopes", section["scopes"]), *sharing]))
        values = entry.get("values")
        by_scope = values if isinstance(values, dict) else dict.fromkeys(own_scopes, values)
        metric = Metric(
            name=name,
            unit=entry["unit"],
            group=entry.get("group", section["group"]),
            scopes=own_scopes,
            meaning={"en": entry["en"], "zh": entry["zh"]},
            spellings=tuple(entry.get("spellings", ())),
            sides=tuple(entry.get("sides", section.get("sides", ()))),
            derived=entry.get("derived", section.get("derived", False)),
            internal=entry.get("internal", section.get("internal", False)),
            fractional=entry.get("fractional", False),
            formula=entry.get("formula"),
            trait=entry.get("trait"),
            values={scope: tuple(by_scope[scope]) for scope in own_scopes} if values else None,
            parent=entry.get("parent"),
            label=entry.get("label"),
        )
        yield metric
        for side in metric.sides:
            sided = side_name(name, side)
            yield replace(metric, name=sided, sides=(), formula=None, side=side, plain_name=name)


@cache
def scope_metrics(scope: str) -> Mapping[str, Metric]:
    return {name: metric for name, metric in metrics().items() if scope in metric.scopes}


@cache
def public_metrics(scope: str) -> Mapping[str, Metric]:
    """The metrics of a scope that users are shown."""
    return {name: metric for name, metric in scope_metrics(scope).items() if not metric.internal}


def median_metric(scope: str) -> str:
    """The metric that picks a row's median run under --repeats."""
    measured = (
        name
        for name, metric in scope_metrics(scope).items()
        if metric.kind == "number" and metric.unit not in ("id", "count") and not metric.formula
    )
    return scopes()[scope].median_by or next(measured, "calls")


@cache
def scope_kinds(scope: str) -> Mapping[str, Kind]:
    """The kind of each of this scope's metrics."""
    return {name: metric.kind for name, metric in scope_metrics(scope).items()}


@cache
def expression_kinds(scope: str) -> Mapping[str, Kind]:
    """The names that an expression over this scope may use: its metrics, and the thresholds."""
    return {**dict.fromkeys(definitions(), "number"), **scope_kinds(scope)}


def compile_over(scope: str, source: str, expected: Kind | None = None) -> Expression:
    """An expression over this scope's metrics and the thresholds."""
    return compile_expression(source, expression_kinds(scope), expected, scope_choices(scope))


@cache
def scope_choices(scope: str) -> Mapping[str, tuple[str, ...]]:
    return {name: m.values[scope] for name, m in scope_metrics(scope).items() if m.values}


@cache
def formulas(scope: str) -> Mapping[str, Expression]:
    return {
        name: compile_over(scope, metric.formula, metric.kind)
        for name, metric in scope_metrics(scope).items()
        if metric.formula
    }


@cache
def helper_trees(scope: str) -> Mapping[str, ast.expr]:
    """The formula of each internal metric that is only ever computed, as a syntax tree."""
    helpers = (m for m in scope_metrics(scope).values() if m.internal and m.derived and m.formula)
    return {metric.name: formulas(scope)[metric.name].tree for metric in helpers}


@cache
def counter_groups() -> dict[str, str]:
    """Each column that the hardware counts, with its group."""
    counted = {id_ for id_, group in groups().items() if group.vendor_name} | {"core-time"}
    return {n: m.group for n, m in metrics().items() if m.group in counted and not m.derived}
