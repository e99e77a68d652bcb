"""What DevKit's two layouts share. The nodes of its trees come from the catalogue."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Final

from msgspec import Struct

from advisor.catalog.metrics import Metric, scope_metrics
from advisor.readers.host_text import Row
from advisor.support.text import squeeze

ROOTS: Final = ("cpu_retiring", "cpu_backend_bound", "cpu_frontend_bound", "cpu_bad_speculation")


class Report(Struct, frozen=True):
    position: int
    row: Row
    gap: str | None = None
    """The code of a note on what the report lacks."""


def nodes(*groups: str) -> Sequence[tuple[str, Metric]]:
    """Each node with the label that DevKit prints for it."""
    found = scope_metrics("cpu").values()
    return [(node.label["en"], node) for node in found if node.label and node.group in groups]


@cache
def nodes_by_label(*groups: str) -> Mapping[str, Sequence[Metric]]:
    """The nodes by squeezed label. Some labels occur under several parents."""
    by_label = defaultdict(list)
    for label, node in nodes(*groups):
        by_label[squeeze(label)].append(node)
    return dict(by_label)


def share(percent: str) -> float:
    """A percentage as a ratio. Dividing by 100 would leave 0.30% slightly off 0.003."""
    return float(f"{percent}e-2")
