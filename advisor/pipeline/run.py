"""What `advisor run` does: it captures benchmarks into a new folder, and checks that folder."""

import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from msgspec import structs

from advisor import readers
from advisor.capturing.folders import new_folder, output_folder, time_stamp, writing
from advisor.capturing.profilers import PIPES, Plan, chip_has, counter_groups, require_msprof
from advisor.catalog.chips import variants_named
from advisor.engine.loading import select_rules
from advisor.engine.rule import Rule
from advisor.model.result import Result
from advisor.model.settings import Benchmark, Settings
from advisor.pipeline.cases import some_names
from advisor.pipeline.check import check, require_source_root
from advisor.pipeline.load import read_inputs
from advisor.pipeline.run_case import CaseRuns, Tell
from advisor.pipeline.wanted_groups import wanted_groups
from advisor.runs.cases import TOP, case_name, named_as_runs
from advisor.support.errors import ConfigError
from advisor.support.files import scratch_folder
from advisor.support.globs import names_case
from advisor.support.messages import Message
from advisor.support.run_folder import mark_failed, record_flags


def benchmarks_for(command: Sequence[str], settings: Settings) -> list[Benchmark]:
    """The command, or else the configuration's cases that --case selects."""
    if command:
        if settings.cases:
            raise ConfigError("--case", "case-with-command")
        return [Benchmark(TOP, tuple(command), Path())]
    names = [one.name for one in settings.benchmarks]
    if not names:
        raise ConfigError("advisor run", "nothing-to-run")
    if name := next(_misread(names), None):
        raise ConfigError(name, "case-named-as-run")
    for glob in settings.cases:
        if not any(names_case(glob, name) for name in names):
            raise ConfigError(f"--case {glob}", "case-not-configured", cases=some_names(names))
    globs = settings.cases or ("*",)
    return [one for one in settings.benchmarks if any(names_case(g, one.name) for g in globs)]


def _misread(names: Sequence[str]) -> Iterator[str]:
    """The cases whose folders a check would call otherwise, as a trial with empty ones shows."""
    with ExitStack() as stack:
        trial = scratch_folder(stack)
        with writing(trial):
            for name in names:
                (trial / name).mkdir(parents=True)
                mark_failed(trial / name, "unfinished")
        layout = stack.enter_context(readers.discover([trial])).layout
    found, groups = set(map(case_name, layout.folders.values())), {PIPES, *counter_groups()}
    for name in names:
        if name not in found or any(named_as_runs([p]) or p in groups for p in name.split("/")):
            yield name


def require_trusted(config: Path) -> None:
    """Anyone can leave a file in a folder such as /tmp, for the search upwards to find."""
    if config.lstat().st_uid not in (0, os.getuid(), Path().stat().st_uid):
        raise ConfigError(config, "cases-of-another-user")


def planned_commands(
    benchmarks: Sequence[Benchmark], plan: Plan, into: Path, settings: Settings
) -> Iterator[str]:
    """What --dry-run prints: lines for a shell."""
    family, folder = _named_family(settings), into / time_stamp()
    further = [one for one in plan.further_groups() if not family or chip_has(one, family)]
    takes = [(number, plan.first_group(family)) for number in range(1, plan.runs + 1)]
    yield Message("run.dry-launcher").text(settings.lang)
    for one in benchmarks:
        for number, group in (*takes, *((1, group) for group in further)):
            words = plan.command(group, output_folder(folder / one.name, group, number), settings)
            line = shlex.join([*words, *one.command])
            yield line if one.folder == Path() else f"(cd {shlex.quote(str(one.folder))} && {line})"
    if plan.asks_rules or (further and not family):
        yield Message("run.dry-chip" if further else "run.dry-auto").text(settings.lang)


def run(
    benchmarks: Sequence[Benchmark],
    plan: Plan,
    into: Path,
    baseline: Sequence[Path],
    settings: Settings,
    tell: Tell,
    locate: bool,
) -> Result | None:
    """The check of the new folder. None if every benchmark failed."""
    is_suite = benchmarks[0].name != TOP
    settings = structs.replace(
        settings,
        suite=settings.suite or is_suite,
        runs="repeats" if plan.runs > 1 else settings.runs,
    )
    # What is wrong with the options must not wait for the benchmarks.
    rules = select_rules(settings)
    require_source_root(settings)
    if any(Path(os.path.realpath(into)).is_relative_to(os.path.realpath(b)) for b in baseline):
        raise ConfigError(into, "into-baseline")
    read_inputs(baseline, settings, lambda _: None)
    list(planned_commands(benchmarks, plan, into, settings))
    require_msprof()

    with writing(into):
        folder = new_folder(into)
        record_flags(folder, ["--suite"] * is_suite + ["--repeats"] * (plan.runs > 1))
        cases = {
            one.name: CaseRuns(one, folder / one.name, plan, settings, tell) for one in benchmarks
        }
    tell(Message("run.into", {"folder": folder}))
    family = _named_family(settings)
    for number, (name, case) in enumerate(cases.items(), 1):
        if is_suite:
            tell(Message("run.case", {"name": name, "number": number, "count": len(cases)}))
        family = case.capture(family) or family
    if any(case.is_one_simulated_launch for case in cases.values()):
        # Its files do not name the kernel, and the simulator has already applied --op.
        given = tuple(name for name in settings.overridden if name != "ops")
        settings = structs.replace(settings, ops=(), overridden=given)

    while not all(case.failed for case in cases.values()):
        result = check([folder], baseline, settings, locate=locate)
        # A new group can raise another question, so this goes on until nothing more is asked.
        if not (plan.asks_rules and _capture_wanted(cases, result, rules)):
            return result
    return None


def _capture_wanted(cases: Mapping[str, CaseRuns], result: Result, rules: Sequence[Rule]) -> bool:
    """Whether any case was run again."""
    results = {one.name: one.result for one in result.cases} or {TOP: result}
    judged = [(cases[name], one) for name, one in results.items() if name in cases]
    return bool(sum(case.capture_wanted(wanted_groups(one, rules)) for case, one in judged))


def _named_family(settings: Settings) -> str | None:
    return variants_named(settings.soc)[0].family if settings.soc else None
