"""The whole result as JSON. catalog/schemas/report.schema.json describes it."""

import json
import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any, Final, get_args

import numpy as np

from advisor.model.capture import FileKind, InputAccount
from advisor.model.note import Note
from advisor.model.result import Result
from advisor.model.rule import RuleOutcome
from advisor.model.version import __version__
from advisor.model.workload import Profile
from advisor.support.messages import Lang

SCHEMA_VERSION: Final = 1
MAX_LISTED_FILES: Final = 1000


def render(result: Result) -> str:
    return to_json(_document(result))


def to_json(document: object) -> str:
    """Strict JSON, in which what is not a finite number is null."""
    return json.dumps(_plain(document), indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def _document(result: Result) -> dict[str, Any]:
    settings = result.settings
    return {
        "schema_version": SCHEMA_VERSION,
        "advisor_version": __version__,
        "verdict": result.verdict,
        "exit_code": result.exit_code,
        "fail_on": settings.fail_on,
        "title": settings.title,
        "reference": settings.reference,
        "lang": settings.lang,
        "command": result.command,
        "saving_us": result.saving_us,
        "saving_share": result.saving_share,
        "profiles": [_profile(profile) for profile in result.profiles],
        "baseline": [_profile(profile) for profile in result.baseline],
        "ranks": {"judged": result.workload.ranks, "world_size": result.workload.world_size},
        "files": _files(result.workload.account),
        "findings": result.findings,
        "fixed": result.fixed,
        "changes": result.changes,
        "notes": [_note(note, settings.lang) for note in result.notes],
        "unchecked": result.unchecked,
        "rules": [_rule(outcome) for outcome in result.rules],
        "operators": result.operators,
        "explanations": result.explanations,
    }


def _files(account: InputAccount) -> dict[str, Any]:
    names = {kind: account.files.get(kind, ()) for kind in get_args(FileKind)}
    return {
        kind: {"count": len(some), "names": some[:MAX_LISTED_FILES]} for kind, some in names.items()
    }


def _profile(profile: Profile) -> dict[str, Any]:
    facts = profile.facts
    return {
        "path": profile.path,
        "kind": profile.kind,
        "soc": profile.soc,
        "tasks": profile.tasks,
        "compute_time_us": profile.compute_time_us,
        "device_id": facts.device_id,
        "rank": facts.rank,
        "level": facts.level,
        "metric_groups": facts.metric_groups,
        "chip": profile.chip,
        "hardware": facts.hardware,
        "versions": dict(sorted(facts.versions.items())),
    }


def _note(note: Note, lang: Lang) -> dict[str, Any]:
    return {
        "code": note.code,
        "text": note.text(lang),
        "hides": note.hides,
        "profile": note.profile,
        "args": note.plain_args(),
    }


def _rule(outcome: RuleOutcome) -> dict[str, Any]:
    return {
        "id": outcome.id,
        "status": outcome.status,
        "title": outcome.rule.title,
        "variant": outcome.rule.variant or None,
        "checked": outcome.checked,
        "unchecked": outcome.unchecked,
        "missing": outcome.missing,
        "needs": outcome.needs,
        "error": outcome.error,
    }


def _plain(value: Any) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        # Twelve digits keep every measured one, and drop the noise of binary arithmetic.
        return float(f"{value:.12g}") if math.isfinite(value) else None
    if isinstance(value, str):
        # A file name that is not UTF-8 arrives with surrogates, which strict parsers refuse.
        return value.encode(errors="replace").decode()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return value
