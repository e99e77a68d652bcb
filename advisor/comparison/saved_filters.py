"""A baseline file holds only the kernels that passed its filters, and says so."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from advisor.model.capture import Summary
from advisor.model.note import Note
from advisor.model.settings import Settings

_CODE: Final = "baseline-filtered"
_STEPS_CODE: Final = "steps-not-stored"


def with_filters_noted(summaries: Sequence[Summary], settings: Settings) -> Sequence[Summary]:
    first, *others = summaries
    note = Note(_CODE, {"filters": _filters(settings)})
    if not _filters(settings) or note in first.notes:
        return summaries
    return [replace(first, notes=(*first.notes, note)), *others]


def other_filters(baseline_notes: Sequence[Note], settings: Settings) -> list[Note]:
    """The notes on filters that are not today's."""
    if saved := [note for note in baseline_notes if note.code == _CODE]:
        return [note for note in saved if note.args.get("filters") != _filters(settings)]
    return [Note(_STEPS_CODE)] if any(n.code == _STEPS_CODE for n in baseline_notes) else []


def _filters(settings: Settings) -> str:
    options = {
        "--op": sorted(settings.ops),
        "--exclude-op": sorted(settings.exclude_ops),
        "--step": [str(step) for step in sorted(settings.steps)],
    }
    return " ".join(
        f"{option} {shlex.quote(value)}" for option, values in options.items() for value in values
    )
