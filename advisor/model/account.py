"""The account of the input: what became of every file under the given paths."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

FileKind = Literal["read", "passed_over", "companion", "other", "suspect"]
"""A file is read, repeats what was read, is something else that the profiler writes, has nothing
to do with a profile, or stands where launches should be and cannot be used."""


@dataclass(frozen=True)
class InputAccount:
    files: Mapping[FileKind, tuple[str, ...]] = field(default_factory=dict)
    """Their names in reports. One that ends in a slash is a folder of the profiler's raw data."""
    remedies: tuple[str, ...] = ()
    """What to run on captures that cannot be read. They hold real paths, so no report has them."""
