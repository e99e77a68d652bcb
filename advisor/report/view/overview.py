"""What a verdict rests on: the captures, the notes and the rules that could run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timezone

from advisor.catalog.metrics import groups
from advisor.model.capture import SIMULATOR
from advisor.model.note import UPDATE_PROMPT, Note
from advisor.model.result import Result
from advisor.model.rule import RuleStatus
from advisor.model.workload import Profile, Workload
from advisor.report.view.grounds import how_to_get
from advisor.report.view.pipes import pipe_name
from advisor.report.view.words import (
    Table,
    Translator,
    columns,
    elide,
    profile_names,
    shared_folder,
    tabulate,
    without_guesses,
)
from advisor.support import units
from advisor.support.messages import Message


def prompts(result: Result, tr: Translator) -> list[tuple[str, str]]:
    """The request for a new baseline, if there is one: a sentence, and the command."""
    return [
        (elide(tr("update", **note.args), 600), elide(str(note.args["command"]), 4000))
        for note in result.notes
        if note.code == UPDATE_PROMPT
    ]


def is_on_rounds(note: Note) -> bool:
    """Whether it says which of several runs leads the report, and which decides."""
    return note.code.startswith("round-")


def inputs(profiles: Sequence[Profile], tr: Translator) -> str:
    """The names of the first profiles, after the folder that they share."""
    folder = shared_folder(profiles)
    if len(cases := {profile.case for profile in profiles} - {None}) > 1:
        count = tr.count("n.case", len(cases))
        return tr.aside(elide(folder, 120), count) if folder else count
    listed = tr.join(_distinct(elide(p.path.removeprefix(folder), 120) for p in profiles), 3)
    return tr.aside(elide(folder, 120), listed) if folder else listed


def baseline_reference(result: Result, tr: Translator) -> str:
    """The commits that the baseline was measured at, that of the most cases first."""
    counts = Counter(profile.reference for profile in result.baseline if profile.reference)
    return tr.join([elide(reference, 80) for reference, _ in counts.most_common()], 3)


def devices(profiles: Sequence[Profile], tr: Translator) -> str:
    names = _distinct(_device(profile, tr) for profile in profiles)
    confirmed = {tr.aside(name, tr("chip.inferred")) for name in names}
    return tr.join([name for name in names if name not in confirmed], 3)


def _device(profile: Profile, tr: Translator) -> str | None:
    hardware = None if profile.chip.basis == "given" else profile.facts.hardware
    name = hardware or profile.soc or profile.chip.family
    if profile.kind == SIMULATOR:
        return tr("chip.simulator")
    if name is None:
        return tr("chip.unknown") if profile.tasks else None
    inferred = profile.chip.basis == "inferred"
    return tr.aside(elide(name, 80), tr("chip.inferred") if inferred else None)


def peak_doubt(result: Result, tr: Translator, *, brief: bool = False) -> str | None:
    """The warning that several chips fit the capture, with the way to settle it."""
    if not any(profile.chip.peak_in_doubt for profile in result.profiles):
        return None
    # Some chips of one name come with several memories.
    is_named = result.settings.soc or all(one.facts.hardware for one in result.profiles)
    remedy = "config" if is_named else "soc"
    return tr(f"chip.doubt.{remedy}.brief" if brief else f"chip.doubt.{remedy}")


def versions(profiles: Sequence[Profile], tr: Translator) -> str:
    pairs = (pair for profile in profiles for pair in profile.facts.versions.items())
    return tr.join(_distinct(elide(f"{name} {version}", 60) for name, version in pairs), 6)


def work(workload: Workload, tr: Translator) -> str | None:
    """How many tasks and how much compute time were judged."""
    profiles = workload.profiles
    time = sum(profile.compute_time_us for profile in profiles)
    tasks = sum(profile.tasks for profile in profiles)
    if not time:
        return None
    done = tr("work", tasks=tr.count("n.task", tasks), time=units.duration(time))
    read = [profile for profile in profiles if profile.tasks]
    several = len(read) > max(len(workload.ranks), len({one.case for one in read}))
    parts = (tr.count("n.profile", len(read)) if several else None, _ranks(workload, tr))
    return tr.aside(done, tr.join(_distinct(parts)))


def _ranks(workload: Workload, tr: Translator) -> str | None:
    if not workload.ranks:
        return None
    if workload.world_size:
        return tr("ranks.of", n=len(workload.ranks), size=workload.world_size)
    return tr.count("ranks.of_unknown", len(workload.ranks))


def facts(result: Result, tr: Translator) -> list[tuple[str, str]]:
    """Labels and values, for the top of a report."""
    profiles = result.profiles
    captured = _distinct(group for profile in profiles for group in profile.facts.metric_groups)
    starts = [profile.facts.started_ns for profile in profiles if profile.facts.started_ns]
    # A profile may show only a part of what another shows of the same chip.
    cores = _distinct(_cores(profile, tr) for profile in profiles)
    found = {
        "reference": elide(result.settings.reference or "", 200),
        "input": inputs(profiles, tr),
        "baseline": inputs(result.baseline, tr),
        "baseline_reference": baseline_reference(result, tr),
        "device": devices(profiles, tr),
        "cores": tr.join([one for one in cores if not any(one in o for o in cores if o != one)], 2),
        "work": work(result.workload, tr),
        "groups": tr.join([group_title(group, tr) for group in captured]),
        "software": versions(profiles, tr),
        "captured": _moment(min(starts)) if starts else None,
    }
    return [(tr(f"fact.{key}"), value) for key, value in found.items() if value]


def _cores(profile: Profile, tr: Translator) -> str:
    chip = without_guesses(profile.chip)
    parts = [
        chip.cube_cores and f"{chip.cube_cores} {'Cube' if chip.vector_cores else 'AI Core'}",
        chip.vector_cores and f"{chip.vector_cores} Vector",
        chip.clock_mhz and tr.value(chip.clock_mhz, "MHz"),
    ]
    return tr.join([part for part in parts if part])


def _moment(unix_ns: int) -> str | None:
    moment = datetime.fromtimestamp(max(unix_ns, 0) // 10**9, timezone.utc)
    # Some captures count from boot, not from 1970.
    return f"{moment:%Y-%m-%d %H:%M} UTC" if moment.year >= 2015 else None


def _distinct(items: Iterable[str | None]) -> list[str]:
    return [item for item in dict.fromkeys(items) if item]


def group_title(group: str, tr: Translator) -> str:
    return groups()[group].title[tr.lang] if group in groups() else group


def notes(result: Result, tr: Translator, *, hiding: bool) -> list[str]:
    """The notes that could hide a finding, or the others. One that profiles share is said once."""
    about: defaultdict[str, dict[str | None, str]] = defaultdict(dict)
    several = {case.name for case in result.cases if len(case.result.profiles) > 1}
    for note in result.notes:
        if (note.hides is not None) == hiding and not _is_said_elsewhere(note, result):
            label = note.profile if note.case is None or note.case in several else None
            label, note = label or note.case, replace(note, profile=None, case=None)
            text = shared = note.text(tr.lang)
            cause = note.args.get("cause")
            if isinstance(cause, Message) and "folder" in cause.args:  # each names its own
                cause = replace(cause, args={**cause.args, "folder": "DIR", "path": "DIR"})
                shared = replace(note, args={"cause": cause}).text(tr.lang)
            about[shared][label] = text
    every, folder = {profile.path for profile in result.profiles}, shared_folder(result.profiles)
    texts = []
    for shared, labels in about.items():
        text = elide(shared if len(labels) > 1 else next(iter(labels.values())), 800)
        names = [elide(label.removeprefix(folder), 80) for label in _distinct(labels)]
        about_some = names and set(labels) not in (every, {case.name for case in result.cases})
        texts.append(tr.pair(tr.join(names, 4), text) if about_some else text)
    return texts


def _is_said_elsewhere(note: Note, result: Result) -> bool:
    if len(result.cases) > 1 and note.code == "baseline-sensitivity":  # in the table of changes
        return True
    return note.code == UPDATE_PROMPT or (is_on_rounds(note) and not result.cases)


def first_notes(texts: Sequence[str], tr: Translator, most: int) -> list[str]:
    """The first `most` texts, and a count of the others."""
    rest = len(texts) - most
    return [*texts[:most], tr.count("more.notes", rest)] if rest > 0 else list(texts)


def profile_table(profiles: Sequence[Profile], tr: Translator, most: int) -> Table:
    heads = columns(tr, profile="name", kind="word", device="name", rank_id="number")
    heads += columns(tr, tasks="number", compute="number")
    folder = shared_folder(profiles)
    rows = [
        (
            profile.path.removeprefix(folder),
            profile.kind,
            _device(profile, tr),
            tr.value(profile.facts.rank, "id"),
            tr.value(profile.tasks or None),
            tr.value(profile.compute_time_us or None, "us"),
        )
        for profile in profiles[:most]
    ]
    return tabulate(heads, rows, tr.left_out(len(rows), len(profiles)))


def time_title(result: Result, tr: Translator) -> str:
    """The title of the operators' table, which says how many profiles it adds up."""
    read = sum(bool(profile.compute_time_us) for profile in result.profiles)
    key = "time.of_ranks" if read == len(result.workload.ranks) else "time.of_profiles"
    return tr.count(key, read) if read > 1 else tr("section.time")


def operator_table(result: Result, tr: Translator, most: int) -> Table:
    heads = columns(tr, operator="name", calls="number", time="number", share="number")
    heads += columns(tr, limiting_pipe="word")
    rows = [
        (
            o.operator,
            f"{o.calls:,}",
            units.duration(o.total_us),
            units.percent(o.share),
            pipe_name(o.limiting_pipe),
        )
        for o in result.operators[:most]
    ]
    return tabulate(heads, rows, tr.left_out(len(rows), len(result.operators)))


def unchecked_table(result: Result, tr: Translator) -> Table:
    """Each kind of missing data and the rules that need it, led by the one most worth capturing."""
    heads = columns(tr, missing="prose", missing_in="name", option="name", rules="prose")
    captured = {group for profile in result.profiles for group in profile.facts.metric_groups}
    options = {best.group: how_to_get(best, tr)} if (best := result.next_capture) else {}
    rules = dict.fromkeys(options, tuple[str, ...]()) | {u.group: u.rules for u in result.unchecked}
    places = {one.group: places_of(one.profiles, result, tr) for one in result.unchecked}
    partial = {group for group in captured if not places.get(group)}
    rows = [
        (
            tr.aside(group_title(group, tr), tr("in_part") if group in partial else None),
            places.get(group),
            options.get(group),
            tr.join(ids, 20),
        )
        for group, ids in rules.items()
    ]
    return tabulate(heads, rows)


def places_of(paths: Sequence[str], result: Result, tr: Translator) -> str:
    names = {} if result.cases or not paths else profile_names(result.profiles, tr)
    return tr.join([names.get(path, path) for path in paths], 3)


def lacking_places(result: Result, tr: Translator) -> str | None:
    """The profiles that lack data which others have."""
    paths = _distinct(path for one in result.unchecked for path in one.profiles)
    if not paths:
        return None
    titles = [group_title(one.group, tr) for one in result.unchecked if one.profiles]
    return tr("missing_in", places=places_of(paths, result, tr), groups=tr.join(titles, 3))


def rule_ids(result: Result, status: RuleStatus) -> list[str]:
    return _distinct(outcome.id for outcome in result.rules if outcome.status == status)


def rule_table(result: Result, status: RuleStatus, tr: Translator, most: int) -> Table:
    heads = columns(tr, rule="name", looks_for="prose", checked="number", lacking="number")
    heads += columns(tr, missing="prose", error="prose")
    outcomes = [outcome for outcome in result.rules if outcome.status == status]
    rows = [
        (
            outcome.id,
            outcome.rule.title,
            tr.value(outcome.checked or None),
            tr.value(outcome.unchecked or None),
            tr.join(outcome.missing, 6),
            outcome.error,
        )
        for outcome in outcomes[:most]
    ]
    return tabulate(heads, rows, tr.left_out(len(rows), len(outcomes)))
