"""Finds what gpu-burn printed, wherever its lines happen to break, and splits it into runs."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, takewhile
from typing import Final

from msgspec import Struct

from advisor.readers.formats.gpu_burn.worker import Worker
from advisor.readers.host_text import LineCounter, follows_prose

_OVERLAP: Final = 32 << 10

_PATTERNS: Final = {
    "record": (
        r"(?P<percent>\d{1,3}(?:\.\d{1,3})?)_?%_?proc.d_?:(?P<counts>[^e:]{1,8000})errors_?:"
        r"(?P<errors>[^a-z:]{1,8000}(?=temps)|[^a-z:\r\n]{0,8000})"
        r"(?:temps_?:(?P<temps>(?:[\s/-]{0,32}\d{1,3}\s{0,4}°?\s?C(?!ould)){0,256}))?"
    ),
    "stray_mark": r"\((?:WARNING|DIED)!\)",
    "tested": r"Tested_(?P<announced>\d{1,3})_GPUs?_?:",
    "verdict": r"GPU_(?P<judged>\d{1,3})_?:_?(?P<outcome>OK|FAULTY)\b",
    "listing": (
        r"GPU_(?P<listed>\d{1,3}):_(?:(?P<model>[^\r\n:]{1,160}?)\(UUID:_?(?P<uuid>[^)\s]{0,64})\)?"
        r"|(?P<bare_model>(?:NVIDIA|GeForce|Tesla|Quadro|TITAN)[-\w \t]{0,160})(?![^\r\n]))"
    ),
    "device": (
        r"Initialized_device_(?P<device_index>\d{1,3})_with_(?P<memory>\d{1,9})_MB_of_memory"
        r"(?:[^)]{0,400}\)(?:,_using_(?P<type>FLOATS|DOUBLES)(?P<tensor>,_using_Tensor_Cores)?)?)?"
    ),
    "size": r"Results_are_(?P<bytes>\d{1,12})_bytes_each(?:,_thus_performing_\d{1,9}_iterations)?",
    "length": r"Burning_for_(?P<seconds>\d{1,9})_sec(?:ond)?s\.?",
    "failure": r"(?:Couldn.t_init_(?:a_GPU_test|CUDA)|Failure_during_compute):[^\r\n%]{0,200}?"
    r"(?=[\r\n]|\Z|\d{1,3}\.\d%|(?<=[^\r\n]{200}))",
    "vague_failure": (
        r"No_CUDA_devices|Low_mem_for_result|cuInit_returned_[1-9]\d{0,5}"
        r"|terminate_called_after_throwing(?:[^\r\n]{0,80}\s{1,16}what\(\):[^\r\n]{0,200})?"
    ),
    "lost": r"read\[(?P<lost_index>\d{1,3})\]_error_-?\d",
    "abort": r"No_clients_are_alive!(?:_Aborting)?",
    # Matched only so that what follows on the same line is not taken for part of a sentence.
    "noise": r"Run_length_not_specified_in_the_command_line\.|Killing_processes\.\.",
}

_COUNT: Final = re.compile(r"(-?\d{1,12})(?:\s{0,32}\((\d{1,12}(?:\.\d{1,6})?)?[^)]{0,80}\))?")
_ERRORS: Final = re.compile(r"(-?\d{1,12})(?:\s{0,32}\((WARNING|DIED))?")
_DEGREES: Final = re.compile(r"(\d+)|--")
_UUID: Final = re.compile(r"(?:GPU-)?[0-9a-f]{8}-[0-9a-f-]{27}", re.IGNORECASE)


def _spaced(pattern: str) -> str:
    """The pattern with each `_` outside a group's name as blanks, and `_?` as optional ones."""
    return re.sub(
        r"(<\w+>)|_(\?)?", lambda m: m[1] or (r"\s{0,64}" if m[2] else r"\s{1,64}"), pattern
    )


_EVENT: Final = re.compile(
    "|".join(f"(?P<{kind}>{_spaced(pattern)})" for kind, pattern in _PATTERNS.items())
)
# No sentence looks like these, and missing one could hide a fault.
_UNMISTAKABLE: Final = ("record", "device", "tested", "lost")

Event = tuple[str, re.Match[str], int]
"""Its kind, its match and its line."""


def scan(blocks: Iterable[str]) -> Iterator[Event]:
    text, start, line, previous_end, verdicts_due = "", 0, 1, 0, 0
    for block in chain(blocks, [None]):
        text += block or ""
        # A match that starts in the overlap may go on in the next block.
        limit = len(text) - _OVERLAP if block else len(text)
        lines = LineCounter(text, line)
        for found in _EVENT.finditer(text, start):
            if found.start() >= limit:
                break
            start = found.end()
            kind = found.lastgroup or ""
            # These stand even after a word, as a logger puts one before every line.
            certain = kind in _UNMISTAKABLE or found["uuid"] or (verdicts_due and kind == "verdict")
            if certain or not follows_prose(found, previous_end):
                previous_end = start
                verdicts_due = _verdicts_due(kind, found, verdicts_due)
                yield kind, found, lines.at(found.start())
        start = max(start, limit)
        # What stands before the next match is kept, to tell whether that is in a sentence.
        cut = max(0, start - 64)
        text, line = text[cut:], lines.at(cut)
        start, previous_end = start - cut, max(0, previous_end - cut)


def _verdicts_due(kind: str, found: re.Match[str], due: int) -> int:
    if kind == "tested":
        return int(found["announced"])
    return max(0, due - 1) if kind == "verdict" else 0


class Card(Struct, frozen=True):
    """A line of nvidia-smi's listing."""

    model: str
    digest: str | None


@dataclass
class Run:
    line: int
    cards: dict[int, Card] = field(default_factory=dict)
    memory_mib: dict[int, int] = field(default_factory=dict)
    """By CUDA device."""
    workers: list[Worker] = field(default_factory=list)
    verdicts: dict[int, str] = field(default_factory=dict)
    lost: set[int] = field(default_factory=set)
    announced: int = 0
    percent: float | None = None
    seconds: int | None = None
    next_seconds: int | None = None
    """A length printed after the last record, which may be the next run's."""
    doubles: bool | None = None
    tensor: bool | None = None
    result_bytes: int | None = None
    failure: str | None = None
    aborted: bool = False
    stray_line: int | None = None
    """Where an error mark stands outside any record that could be read."""
    _last_lists: tuple[str, str, str] = ("", "", "")

    @property
    def judged(self) -> bool:
        return bool(self.announced or self.verdicts)

    @property
    def ended(self) -> bool:
        return self.aborted or self.judged

    @property
    def began(self) -> bool:
        """A listing alone may be the user's own `nvidia-smi -L`."""
        signs = (self.workers, self.memory_mib, self.seconds, self.failure, self.stray_line)
        return self.ended or any(signs)

    def is_over_at(self, kind: str, found: re.Match[str]) -> bool:
        """Whether this event belongs to the next run."""
        if kind == "record":
            return self.ended or float(found["percent"]) < (self.percent or 0)
        if kind == "listing":
            # The user's own listing can come just before gpu-burn's.
            tried = self.workers or self.memory_mib or self.failure
            return self.ended or bool(
                self.workers or (tried and int(found["listed"]) in self.cards)
            )
        if kind == "device":
            return self.judged or int(found["device_index"]) in self.memory_mib
        if kind == "verdict":
            known = self.verdicts.get(int(found["judged"]))
            return known not in (None, found["outcome"])
        return self.judged and kind in ("tested", "length", "failure")

    def take(self, kind: str, found: re.Match[str], line: int) -> None:
        if kind == "record":
            self._take_record(found, line)
        elif kind in ("listing", "device", "size", "length"):
            self._take_header(kind, found)
        elif kind == "tested":
            self.announced = int(found["announced"])
        elif kind == "verdict":
            self.verdicts[int(found["judged"])] = found["outcome"]
        elif kind == "stray_mark":
            self.stray_line = self.stray_line or line
        elif kind == "lost":
            self.lost.add(int(found["lost_index"]))
        elif kind != "noise":
            self._take_failure(kind, found[0])

    def _take_header(self, kind: str, found: re.Match[str]) -> None:
        if kind == "listing":
            self.cards[int(found["listed"])] = _card(found)
        elif kind == "device":
            self.memory_mib[int(found["device_index"])] = int(found["memory"])
            if found["type"]:
                self.doubles, self.tensor = found["type"] == "DOUBLES", bool(found["tensor"])
        elif kind == "size":
            self.result_bytes = int(found["bytes"])
        elif self.seconds is None and not self.workers:
            self.seconds = int(found["seconds"])
        else:
            self.next_seconds = int(found["seconds"])

    def _take_failure(self, kind: str, message: str) -> None:
        # Any program can print a vague one, so it counts only within a run.
        if kind != "vague_failure" or ((self.began or self.cards) and not self.ended):
            self.failure = self.failure or _without_paths(message)
        self.aborted = self.aborted or kind == "abort"

    def _take_record(self, found: re.Match[str], line: int) -> None:
        """Reads a progress record.

        Most records repeat two of their three lists, which are then not read again.
        """
        percent = float(found["percent"])
        counts, errors, temps = found["counts"], found["errors"], found["temps"] or ""
        last_counts, last_errors, last_temps = self._last_lists
        if counts != last_counts:
            items = _COUNT.findall(counts)
            self.workers += [Worker() for _ in range(len(items) - len(self.workers))]
            for worker, (products, rate) in zip(self.workers, items, strict=False):
                worker.count(percent, int(products), float(rate) if rate else None)
        if errors != last_errors:
            items = _ERRORS.findall(errors)[: len(self.workers)]
            for worker, (wrong, mark) in zip(self.workers, items, strict=False):
                worker.miscompare(int(wrong), mark)
            if errors.count("!") > sum(bool(mark) for _, mark in items):
                self.stray_line = self.stray_line or line
        if temps != last_temps or percent != self.percent:
            for worker, degrees in zip(self.workers, _DEGREES.findall(temps), strict=False):
                if degrees:
                    worker.heat(percent, int(degrees))
        self._last_lists = counts, errors, temps
        self.percent, self.next_seconds = percent, None


def split_runs(events: Iterable[Event]) -> Iterator[Run]:
    run: Run | None = None
    for kind, found, line in events:
        if run is None:
            run = Run(line)
        elif run.is_over_at(kind, found):
            if run.began:
                yield run
            # A run's length is printed before anything shows that the last one was cut off.
            run = Run(line, seconds=None if run.judged else run.next_seconds)
        run.take(kind, found, line)
    if run and run.began:
        yield run


def _card(found: re.Match[str]) -> Card:
    model = " ".join(_UUID.sub("", found["model"] or found["bare_model"]).split())
    uuid = found["uuid"] or ""
    digest = hashlib.sha256(uuid.encode()).hexdigest()[:8] if _UUID.fullmatch(uuid) else None
    return Card(model, digest)


def _without_paths(message: str) -> str:
    """A source file's path can name a user, and so can a prompt that follows on the same line."""
    words = takewhile(lambda word: "@" not in word, _UUID.sub("", message).split())
    return " ".join("<path>" if "/" in word or "\\" in word else word for word in words).rstrip(":")
