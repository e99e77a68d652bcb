"""Puts a fix together from the steps that fit its reader, chip and framework."""

from collections.abc import Iterable, Sequence
from typing import Final

from msgspec import Struct

from advisor.catalog.features import chips_with, has_feature
from advisor.engine.rule_file import Step
from advisor.model.workload import Profile
from advisor.support.columns import Cell
from advisor.support.messages import Lang, translate

_BULLET: Final = "- "


class Audience(Struct, frozen=True):
    """Who reads a fix. None is unknown, and every step fits that."""

    reader: Cell = None
    framework: str | None = None
    chip: str | None = None
    """Its name, or several with slashes between them."""
    family: str | None = None

    @classmethod
    def of(cls, profile: Profile, reader: Cell) -> "Audience":
        return cls(reader, profile.framework, profile.chip.name, profile.chip.family)

    def can_take(self, step: Step) -> bool:
        pairs = (step.reader, self.reader), (step.framework, self.framework)
        agrees = all(None in pair or pair[0] == pair[1] for pair in pairs)
        return agrees and all(has_feature(name, self.family, self.chip) for name in step.needs)


def fitting_fix(steps: Iterable[Step], audience: Audience, lang: Lang) -> str:
    """The steps that this audience can take. Where the reader is unknown, each has a section."""
    fitting = [step for step in steps if audience.can_take(step)]
    readers = list(dict.fromkeys(step.reader for step in fitting if step.reader))
    if len(readers) < 2:
        return _joined([_text(step, lang) for step in fitting])
    second = readers[1]
    texts = [_text(step, lang) for step in fitting if step.reader != second]
    others = [_text(step, lang) for step in fitting if step.reader == second]
    return _joined([*texts, translate(f"advice.if-{second}", lang), *others])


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
