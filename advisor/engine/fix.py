"""Puts a fix together from the steps that fit its reader, chip and framework."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Final

import msgspec
from msgspec import Struct

from advisor.catalog.features import chips_with, has_feature
from advisor.engine.rule_file import Step
from advisor.model.workload import Profile
from advisor.support.columns import Cell
from advisor.support.messages import Lang, translate
from advisor.support.resources import DATA, load_builtin

_BULLET: Final = "- "
_READERS: Final = ("author", "caller")


@cache
def shared_steps() -> Mapping[str, tuple[Step, ...]]:
    """The lists of steps that a fix can name."""
    return msgspec.convert(load_builtin(DATA / "steps.yaml"), dict[str, tuple[Step, ...]])


class Audience(Struct, frozen=True):
    """Who reads a fix. None is unknown, and every step fits that."""

    readers: tuple[str, ...] = _READERS
    """The likelier first, where it can be either."""
    framework: str | None = None
    chip: str | None = None
    """Its name, or several with slashes between them."""
    family: str | None = None

    @classmethod
    def of(cls, profile: Profile, reader: Cell, reader_in_doubt: Cell) -> "Audience":
        readers = _READERS[::-1] if reader == "caller" else _READERS
        is_known = reader and not reader_in_doubt
        return cls(
            readers[: 1 if is_known else 2],
            profile.framework,
            profile.chip.name,
            profile.chip.family,
        )

    def can_take(self, step: Step) -> bool:
        if step.framework and self.framework not in (None, step.framework):
            return False
        return all(has_feature(name, self.family, self.chip) for name in step.needs)


def fitting_fix(steps: Iterable[Step], audience: Audience, lang: Lang) -> str:
    """The steps that this audience can take. Those for the less likely reader come last."""
    fitting = [step for step in steps if audience.can_take(step)]
    fitting = [step for step in fitting if step.alone] or fitting
    first, *others = audience.readers
    texts = [_text(step, lang) for step in fitting if step.reader in (None, first)]
    for reader in others:
        if theirs := [_text(step, lang) for step in fitting if step.reader == reader]:
            texts += [f"**{translate(f'advice.if-{reader}', lang)}**", *theirs] if texts else theirs
    return _joined(texts)


def whole_fix(steps: Sequence[Step], lang: Lang) -> str:
    """Every step, with a line before each that says where it is shown."""
    texts, before = [], ""
    for step in steps:
        label = _label(step, lang)
        if label != before:
            texts.append(f"**{label or translate('advice.for-all', lang)}**")
        texts.append(_text(step, lang))
        before = label
    return _joined(texts)


def _label(step: Step, lang: Lang) -> str:
    words = [
        translate(f"advice.for-{name}", lang) for name in (step.reader, step.framework) if name
    ]
    if step.needs:
        words.append(translate("advice.on-chips", lang, chips=", ".join(chips_with(step.needs))))
    if step.when:
        words.append(translate("advice.where", lang, test=" ".join(step.when.split())))
    return " · ".join(words)


def _text(step: Step, lang: Lang) -> str:
    return str(getattr(step, lang) or step.en or step.zh).strip()


def _joined(texts: Sequence[str]) -> str:
    """As Markdown: paragraphs, but for neighbouring bullets, which make one list."""
    whole = ""
    for text in texts:
        in_list = whole.rpartition("\n\n")[2].startswith(_BULLET) and text.startswith(_BULLET)
        whole += ("\n" if in_list else "\n\n") + text
    return whole.strip()
