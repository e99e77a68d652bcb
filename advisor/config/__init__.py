"""Settings from a configuration file, with flags or the Python API's options on top."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from advisor.config.files import nearest_file, read_with_parents
from advisor.config.options import checked_options, checked_path, layered
from advisor.model.settings import Settings


def load_settings(file: PathLike[str] | str | None, overrides: Mapping[str, Any]) -> Settings:
    """Reads `file`, or else the nearest configuration. `overrides` are fields of Settings."""
    given = checked_options(overrides)
    path = nearest_file() if file is None else checked_path("config", file)
    layers = {} if path is None else read_with_parents(path)
    stored = Settings(**layered(layers.values()))
    settings = Settings(**layered([*layers.values(), given]))
    changed = sorted(name for name in given if getattr(settings, name) != getattr(stored, name))
    return replace(settings, config_files=tuple(layers), overridden=tuple(changed))
