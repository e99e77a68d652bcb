"""The settings of a run: configuration files, with flags or the Python API's options on top."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, Final

from msgspec import inspect, structs

from advisor.catalog.metrics import compile_over, scopes
from advisor.catalog.thresholds import threshold_problem
from advisor.config.files import KEYS, file_error, read_file, source_location
from advisor.expr import ExpressionError
from advisor.model.settings import CHIP_CORES, CHIP_FIGURES, MAX_WAIVERS, Budget, Settings
from advisor.support.config_files import MAX_FILES, nearest_file
from advisor.support.documents import MAX_FAULTS, DocumentError, Fault, convert, fault
from advisor.support.errors import ConfigError, problem, suggestion
from advisor.support.messages import Joined

Layer = dict[str, Any]
"""The fields of Settings that one file gives, or that the flags or options give."""

OPTIONS: Final = {
    field.name: field.type
    for field in structs.fields(Settings)
    if field.name not in ("benchmarks", "config_files", "overridden")
}
"""The type of each option, by name."""
_ADDED_UP: Final = ("ignore", "rule_dirs", "cost_files", "budgets", "waivers")


def load_settings(file: os.PathLike[str] | str | None, options: Mapping[str, Any]) -> Settings:
    """The settings of `file`, or else of the nearest configuration, under those of `options`."""
    given = _option_layer(options)
    path = nearest_file(KEYS) if file is None else _option("config", file, Path)
    layers = {} if path is None else _file_layers(path)
    stored, settings = _combined(layers.values()), _combined([*layers.values(), given])
    changed = sorted(name for name in given if getattr(settings, name) != getattr(stored, name))
    return structs.replace(settings, config_files=tuple(layers), overridden=tuple(changed))


def _option_layer(options: Mapping[str, Any]) -> Layer:
    """The options in the types of Settings. One that is None was not given."""
    layer = {}
    for name, value in options.items():
        if name not in OPTIONS:
            hint, known = suggestion(name, OPTIONS), ", ".join(OPTIONS)
            raise ConfigError(name, "unknown-option", hint=hint, known=known)
        if value is not None:
            layer[name] = _option(name, _spelt_out(name, value), OPTIONS[name])
    if first := next(_faults(layer), None):
        raise ConfigError(first.keys[0], first.message)
    return layer


def _spelt_out(name: str, value: Any) -> Any:
    """An option's value without the short forms that Python callers may use."""
    if isinstance(inspect.type_info(OPTIONS[name]), inspect.CollectionType):
        # A lone value is a list of one, so that a string never falls apart into its letters.
        lone = isinstance(value, str | Mapping) or not isinstance(value, Iterable)
        return [_without_none(item) for item in ([value] if lone else value)]
    if name == "sources" and isinstance(value, Mapping):
        return {
            glob: source_location(place) if isinstance(place, str | os.PathLike) else place
            for glob, place in value.items()
        }
    return value


def _without_none(item: Any) -> Any:
    if isinstance(item, Mapping):
        return {key: value for key, value in item.items() if value is not None}
    return item


def _option(name: str, value: Any, kind: Any) -> Any:
    items = value if isinstance(value, list) else [value]
    try:
        return convert(value, kind, (name,) if isinstance(value, list | Mapping) else ())
    except DocumentError as error:
        if any(isinstance(item, str) and not item for item in items):
            raise ConfigError(name, "empty-value") from None
        raise ConfigError(name, Joined((one.message for one in error.faults), " ")) from None


def _file_layers(path: Path, heirs: tuple[str, ...] = ()) -> dict[Path, Layer]:
    """The layers of the files that `path` extends, and last its own."""
    layer = read_file(path)
    if faults := list(islice(_faults(layer), MAX_FAULTS)):
        raise file_error(path, faults)
    parent = layer.pop("extend", None)
    if parent is None:
        return {path: layer}
    heirs = (*heirs, os.path.realpath(path))
    if not os.path.isfile(parent):  # noqa: PTH113 (it never raises)
        raise ConfigError(path, "extend-missing", parent=str(parent))
    if os.path.realpath(parent) in heirs:
        raise ConfigError(path, "extend-circle", parent=str(parent))
    if len(heirs) >= MAX_FILES:
        raise ConfigError(path, "extend-too-long", most=MAX_FILES)
    return {**_file_layers(parent, heirs), path: layer}


def _faults(layer: Layer) -> Iterator[Fault]:
    """The faults that the types of Settings cannot show."""
    for name, value in layer.get("chip", {}).items():
        if name not in CHIP_FIGURES:
            yield fault(("chip", name), "unknown-key", hint=suggestion(name, CHIP_FIGURES))
        elif name in CHIP_CORES and value % 1:
            whole = problem("a-whole-number")
            yield fault(("chip", name), "wrong-value", expected=whole, value=value)
    for name, value in layer.get("thresholds", {}).items():
        if message := threshold_problem(name, value):
            yield Fault(("thresholds", name), message)
    if any(not place.path for place in layer.get("sources", {}).values()):
        yield fault(("sources",), "empty-value")
    for index, budget in enumerate(layer.get("budgets", ())):
        yield from _budget_faults(index, budget)
    for index, waiver in enumerate(layer.get("waivers", ())):
        if not waiver.reason.strip():
            yield fault(("waivers", index, "reason"), "waiver-without-reason", rule=waiver.rule)


def _budget_faults(index: int, budget: Budget) -> Iterator[Fault]:
    if budget.scope not in scopes():
        hint = suggestion(budget.scope, scopes())
        yield fault(("budgets", index, "scope"), "unknown-scope", scope=budget.scope, hint=hint)
        return
    try:
        compile_over(budget.scope, budget.limit, "flag")
    except ExpressionError as error:
        keys = ("budgets", index, "limit")
        yield fault(keys, "budget-limit", limit=budget.limit, problem=error.problem)


def _combined(layers: Iterable[Layer]) -> Settings:
    """The layers as one. Later ones win, but some lists add up and all tables merge."""
    merged: Layer = {}
    for layer in layers:
        # Asking for a rule by name beats an earlier layer that ignores it.
        asked = layer.get("select", ())
        merged["ignore"] = tuple(id_ for id_ in merged.get("ignore", ()) if id_ not in asked)
        for name, value in layer.items():
            if name in _ADDED_UP:
                value = tuple(dict.fromkeys((*merged.get(name, ()), *value)))
            elif isinstance(value, dict):
                value = _merged_table(merged.get(name, {}), value)
            merged[name] = value
    if len(merged.get("waivers", ())) > MAX_WAIVERS:
        source = problem("the-configuration")
        raise ConfigError(source, "too-many-entries", key="waivers", most=MAX_WAIVERS)
    return Settings(**merged)


def _merged_table(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    """Both tables' entries. The later keys come first, since the first glob that matches wins."""
    both = {
        key: _merged_table(earlier.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in later.items()
    }
    return both | {key: value for key, value in earlier.items() if key not in later}
