"""Where in a kernel's time a finding lies, and what its saving rests on, in words."""

from typing import Final

from advisor.catalog.metrics import groups, metrics
from advisor.model.finding import DECLARE_COST, STATE_PEAK, Finding, NextCapture, Saving
from advisor.report.view.labels import formula, label, simplified
from advisor.report.view.words import Translator, elide
from advisor.support import units

_LONGEST_FORMULA: Final = 400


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
    """The formula with its values, and each step from there to the finding's saving."""
    terms = {one.name: one for one in saving.terms}

    def word(name: str) -> str:
        if name not in terms:
            return name
        value = tr.value(terms[name].value, terms[name].unit)
        is_parameter = name not in metrics() and not terms[name].unit
        return value if is_parameter else tr.aside(label(name, tr, finding.rule), value)

    values = {name: one.value for name, one in terms.items()}
    text = elide(formula(saving.formula, values, word), _LONGEST_FORMULA)
    if simplified(saving.formula, values) not in terms:
        text = f"{text} = {units.duration(saving.per_call_us)}"
    all_calls_us, own_us = saving.per_call_us * saving.calls, finding.kernels[0].saving_us or 0
    # The time of one call is rounded to a nanosecond.
    is_cut = all_calls_us - own_us > 0.001 * saving.calls
    if saving.calls > 1:
        time = units.duration(all_calls_us if is_cut else own_us)
        text = tr("basis.calls", arithmetic=text, n=f"{saving.calls:,}", time=time)
    if is_cut:
        text = tr("basis.cut", arithmetic=text, time=units.duration(own_us))
    if (rest_us := (finding.saving_us or 0) - own_us) > 0.002:
        times = {"rest": units.duration(rest_us), "time": units.duration(finding.saving_us)}
        text = tr("basis.rest", arithmetic=text, **times)
    return text
