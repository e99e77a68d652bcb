"""The judgements that belong to no single rule."""

from functools import cache
from typing import Any

from advisor.support.resources import DATA, load_builtin


@cache
def policy() -> dict[str, Any]:
    loaded: dict[str, Any] = load_builtin(DATA / "policy.yaml")
    return loaded
