"""Where in a kernel's time a finding lies, and what its saving rests on, in words."""

import re
from typing import Final

from advisor.catalog.metrics import groups
from advisor.model.finding import DECLARE_COST, STATE_PEAK, Finding, NextCapture, Saving
from advisor.report.view.words import Translator, elide
from advisor.support import units

_NAME: Final = re.compile(r"\b[a-z][a-z0-9_]*\b")
_LONGEST_FORMULA: Final = 300


def part_name(finding: Finding, tr: Translator) -> str | None:
    return finding.part and tr(f"kernel_part.{finding.part}")


def time_in_part(finding: Finding, tr: Translator) -> str | None:
    """What a finding without a saving is about, such as `1.6 ms in transfers`."""
    if not finding.part or not finding.part_us:
        return None
    return tr(f"time_in.{finding.part}", time=units.duration(finding.part_us))


def basis(finding: Finding, tr: Translator) -> str:
    part = part_name(finding, tr)
    return tr.sentences(part and tr("basis.part", part=part), _grounds(finding, tr))


def _grounds(finding: Finding, tr: Translator) -> str | None:
    if finding.settled_by and (finding.could_be or finding.saving is None):
        data = _data(finding.settled_by, tr)
        if finding.could_be:
            return tr("basis.doubt", level=tr.badge(finding.could_be), data=data)
        return tr("basis.needs", data=data)
    if finding.saving is None:
        return tr("basis.none") if finding.part_us and finding.severity != "info" else None
    if not finding.saving.per_call_us or finding.scope == "change":
        return None
    grounds = tr(f"grounds.{finding.saving.grounds}")
    return tr("basis.saving", grounds=grounds, arithmetic=_arithmetic(finding, finding.saving, tr))


def _data(capture: NextCapture, tr: Translator) -> str:
    if capture.option == DECLARE_COST:
        return tr("data.cost")
    if capture.option == STATE_PEAK:
        return tr("data.peak")
    if capture.group in ("roofline", "blocks", "chip"):
        return tr(f"data.{capture.group}")
    group = groups()[capture.group]
    return tr("data.group", name=group.vendor_name or group.title[tr.lang])


def how_to_get(capture: NextCapture, tr: Translator) -> str:
    return tr("data.declare") if capture.option == DECLARE_COST else capture.option


def _arithmetic(finding: Finding, saving: Saving, tr: Translator) -> str:
    """The formula with each name's value, its result, and how often that is saved."""
    named = {one.name: tr.aside(one.name, tr.value(one.value, one.unit)) for one in saving.terms}
    text = elide(_NAME.sub(lambda m: named.get(m[0], m[0]), saving.formula), _LONGEST_FORMULA)
    if saving.formula not in named:
        text = f"{text} = {units.duration(saving.per_call_us)}"
    if saving.calls > 1:
        text = tr("basis.calls", arithmetic=text, n=f"{saving.calls:,}")
    # A device's saving is not summed over ranks, so the arithmetic is all of it.
    is_one_of_many = finding.kernel_count > 1 and finding.scope != "device"
    return tr("basis.first", arithmetic=text) if is_one_of_many else text
