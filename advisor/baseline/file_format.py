"""The format of a baseline file. docs/generate.py writes baseline.schema.json from it."""

from typing import Annotated, Any, Final

from msgspec import Meta, Struct, field

from advisor.model.severity import Severity
from advisor.support.documents import NonEmpty

VERSION: Final = 2

_MOST = 2**63 - 1
# Tools that rewrite JSON may turn 20 into 20.0.
Count = Annotated[int, Meta(ge=0, le=_MOST)] | Annotated[float, Meta(ge=0, lt=_MOST, multiple_of=1)]
# The reader checks a whole column at once; the types here are for other tools.
_ROW = {"type": "array", "items": {"type": ["number", "string", "null"]}}


class StoredFacts(Struct, frozen=True):
    """What the capture records about itself. What is unknown is left out."""

    chip_family: str | None = None
    cube_cores: Count | None = None
    vector_cores: Count | None = None
    clock_mhz: (
        Annotated[int, Meta(ge=0, le=10**6)] | Annotated[float, Meta(ge=0, le=1e6)] | None
    ) = None
    device_id: Count | None = None
    rank: Count | None = None
    world_size: Count | None = None
    pipeline_stage: Count | None = None
    started_ns: Count | None = None
    ended_ns: Count | None = None
    level: str | None = None
    metric_groups: tuple[str, ...] = ()
    versions: dict[str, str] = field(default_factory=dict)
    hardware: str | None = None


class StoredNote(Struct, frozen=True):
    """A decision that was taken, or data that could not be used."""

    code: str
    args: dict[str, str | int | float] = field(default_factory=dict)
    hides: Severity | None = None
    profile: str | None = None


class StoredTable(Struct, frozen=True):
    """The rows of one scope."""

    columns: tuple[str, ...]
    """Names of metrics, each once."""
    rows: list[Annotated[Any, Meta(extra_json_schema=_ROW)]]
    """A value for each column, with null for missing."""


class StoredProfile(Struct, frozen=True):
    """One device of one capture, or one host report."""

    label: str
    """Its name in reports."""
    kind: str
    """What wrote the capture."""
    lane: Count
    """Its rank or device within a job."""
    tasks: Count
    """The launches that were read."""
    facts: StoredFacts
    notes: tuple[StoredNote, ...]
    tables: dict[str, StoredTable]
    """By scope."""
    case: NonEmpty | None = None
    """Its case, in a suite."""
    reference: str | None = None
    """The commit that was measured."""


class BaselineFile(Struct, frozen=True):
    """Measurements of one or more profiles. Readers ignore unknown keys, tables and columns."""

    advisor_baseline: Annotated[float, Meta(ge=1, le=VERSION, multiple_of=1)]
    """The format of this file: 2 for a suite, and otherwise 1."""
    profiles: Annotated[tuple[StoredProfile, ...], Meta(min_length=1)]
