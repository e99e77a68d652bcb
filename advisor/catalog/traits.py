"""Operator traits: flags that follow from a kernel's name, and that a cost file can override."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated

import msgspec
import numpy as np
import pandas as pd
from msgspec import Meta

from advisor.catalog.metrics import metrics
from advisor.expr import Labels
from advisor.support.columns import Bools, Floats, coded, numbers
from advisor.support.documents import NonEmpty, Table

Operators = (
    Annotated[str, Meta(pattern=r"\S")] | Annotated[tuple[NonEmpty, ...], Meta(min_length=1)]
)
"""Names or globs: a list, or one text with spaces between them."""


class Trait(Table, frozen=True):
    """The kernels that have a trait. data/metrics/traits.yaml explains the fields."""

    families: tuple[str, ...] = ()
    operators: str = ""
    unlisted: str = ""
    among_peers: str = ""
    names: str = ""
    capitalised: bool = False


class TraitEntry(Table, frozen=True):
    """Traits that some operators have or lack, whatever their names suggest."""

    operators: Operators
    """Names or globs: a list, or one text with spaces between them."""
    add: tuple[str, ...] = ()
    """The traits that they have."""
    remove: tuple[str, ...] = ()
    """The traits that they do not have."""


@cache
def traits() -> Mapping[str, Trait]:
    return {name: msgspec.convert(m.trait, Trait) for name, m in metrics().items() if m.trait}


def trait_columns(kernels: pd.DataFrame, declared: Sequence[TraitEntry] = ()) -> dict[str, Floats]:
    """A flag for each trait. Of the declared entries, the first that names it and matches wins."""
    operator, name, family = (Labels(*coded(kernels, n)) for n in ("operator", "name", "family"))
    unlisted = _matches(family, "unknown")
    has_peers = numbers(kernels, "has_peers") == 1
    capitalised = operator.measure(lambda text: text[:1].isupper()) == 1
    flags = {
        trait_name: (family.measure(trait.families.__contains__) == 1)
        | _matches(operator, trait.operators)
        | (_matches(operator, trait.unlisted) & unlisted)
        | (_matches(operator, trait.among_peers) & has_peers)
        | _matches(name, trait.names)
        | (capitalised & trait.capitalised)
        for trait_name, trait in traits().items()
    }
    for entry in reversed(declared):
        meant = _matches(operator, entry.operators)
        for trait_name in (*entry.add, *entry.remove):
            flags[trait_name][meant] = trait_name in entry.add
    return {trait_name: flag.astype(np.float64) for trait_name, flag in flags.items()}


def _matches(text: Labels, globs: Operators) -> Bools:
    if not globs:
        return np.zeros(len(text.codes), dtype=bool)
    return np.asarray(text.matches(globs.split() if isinstance(globs, str) else globs) == 1)
