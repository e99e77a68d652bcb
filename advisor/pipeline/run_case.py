"""Captures one benchmark for `advisor run`, and trusts no run until its capture has been read."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from advisor.capturing.folders import FOLDER_MODE, output_folder, writing
from advisor.capturing.process import RunError, run_profiler
from advisor.capturing.profilers import MAX_LAUNCHES, Plan, chip_has, counter_groups
from advisor.catalog.thresholds import thresholds
from advisor.model.capture import SIMULATOR, Summary
from advisor.model.settings import Benchmark, Settings
from advisor.pipeline.load import read_inputs, workloads
from advisor.runs.arrange import arrange, is_lost
from advisor.runs.cases import TOP
from advisor.support.errors import InputError, problem
from advisor.support.messages import Message
from advisor.support.run_folder import FAILED, mark_failed

Tell = Callable[[Message], None]
"""Shows what is being done, or a failure."""


class CaseRuns:
    """The runs of one benchmark. Its folder is marked as failed whenever it is not whole."""

    def __init__(
        self, benchmark: Benchmark, folder: Path, plan: Plan, settings: Settings, tell: Tell
    ) -> None:
        self._benchmark, self._folder, self._plan = benchmark, folder, plan
        self._settings, self._tell = settings, tell
        self._place = "" if benchmark.name == TOP else f"{benchmark.name}: "
        self._family: str | None = None
        self._first: Sequence[Summary] = ()
        self._tried: set[str] = set()
        folder.mkdir(FOLDER_MODE, parents=True, exist_ok=True)
        mark_failed(folder, "unfinished")

    @property
    def failed(self) -> bool:
        return (self._folder / FAILED).exists()

    @property
    def is_one_simulated_launch(self) -> bool:
        return [(one.kind, one.tasks) for one in self._first] == [(SIMULATOR, 1)]

    def capture(self, family: str | None) -> str | None:
        """Makes the runs that were asked for. Takes the chip's likely family, and gives its own."""
        plan = self._plan
        with self._guarded():
            group = plan.first_group(family)
            self._first = self._take(group, 1)
            if plan.first_group(self._family) != group:
                self._set_aside(group, "run.other-pipes")
                self._first = self._take(group := plan.first_group(self._family), 1)
            for number in range(2, plan.runs + 1):
                self._take(group, number)
            for name in plan.further_groups():
                if chip_has(name, self._family):
                    self._add(name, ())
                elif plan.groups != "all":
                    self._say("run.chip-lacks", group=name)
        return self._family

    def capture_wanted(self, wanted: dict[str, list[str]]) -> bool:
        """Whether any of these groups was still to be tried."""
        open_ = {name: id_ for name, id_ in counter_groups().items() if name not in self._tried}
        names = [name for name in open_ if open_[name] in wanted and chip_has(name, self._family)]
        if self.failed or not names:
            return False
        with self._guarded():
            for name in names:
                self._add(name, wanted[open_[name]])
        return True

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with writing(self._folder):
            mark_failed(self._folder, "unfinished")
            try:
                yield
            except RunError as error:
                mark_failed(self._folder, error.failure, error.number)
                self._tell(error.in_words(self._place))
            else:
                (self._folder / FAILED).unlink()

    def _add(self, group: str, rules: Sequence[str]) -> None:
        """Captures a further group. One that a check would take for another run is not judged."""
        self._tried.add(group)
        both = [*self._first, *self._take(group, 1, rules)]
        limits = thresholds(self._settings)
        before, after = (len(arrange(some, "separate", limits)[0]) for some in (self._first, both))
        if after > before:
            self._set_aside(group, "run.not-merged")

    def _take(self, group: str, number: int, rules: Sequence[str] = ()) -> Sequence[Summary]:
        """One run of the profiler, and what it captured."""
        plan, output = self._plan, output_folder(self._folder, group, number)
        repeated = plan.runs > 1 and group not in self._tried
        key = "run.because" if rules else "run.repeating" if repeated else "run.capturing"
        self._say(key, group=group, rules=", ".join(rules), number=number, count=plan.runs)
        output.mkdir(FOLDER_MODE)
        words, log = plan.command(group, output, self._settings), output.with_suffix(".log")
        status = run_profiler(words, self._benchmark, log, plan.timeout)
        if not any(map(Path.is_file, output.rglob("*"))):
            raise RunError("no-data", 0, log, problem("run-no-launch"))
        if status:
            raise RunError("profiler", status, log)
        (self._folder / FAILED).unlink()  # or it could not be read
        try:
            return self._read(output, log)
        except InputError as error:
            detail = problem("at", source=error.source, problem=error.problem)
            raise RunError("no-data", 0, log, detail) from None
        finally:
            mark_failed(self._folder, "unfinished")

    def _read(self, output: Path, log: Path) -> Sequence[Summary]:
        unfiltered = Settings(soc=self._settings.soc, jobs=self._settings.jobs)
        inputs = read_inputs([output], unfiltered, lambda _: None)
        for lost in filter(is_lost, inputs.summaries):
            cause = next(note.args["cause"] for note in lost.notes if note.code == "unreadable")
            raise InputError(lost.label, cast("Message", cause))
        launches = max(one.tasks for one in inputs.summaries)
        if not launches:
            raise RunError("no-data", 0, log, problem("run-no-launch"))
        if self._plan.profiler != "msprof" and not self._plan.launches and launches >= MAX_LAUNCHES:
            raise RunError("no-data", 0, log, problem("run-too-many-launches", most=MAX_LAUNCHES))
        if not self._first:
            (workload,) = workloads([inputs.arranged(unfiltered)], unfiltered)
            self._family = next(filter(None, (one.chip.family for one in workload.profiles)), None)
        return inputs.summaries

    def _set_aside(self, group: str, why: str) -> None:
        """The capture stays, under a hidden name, which no check reads."""
        output = output_folder(self._folder, group, 1)
        self._say(why, group=group, folder=output.rename(output.with_name(f".{output.name}")))

    def _say(self, key: str, **args: object) -> None:
        self._tell(Message(key, {"place": self._place, **args}))
