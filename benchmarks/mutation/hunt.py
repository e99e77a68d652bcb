"""A pytest plugin that runs the tests once, and then forks this process for each mutant."""

import ast
import gc
import inspect
import os
import re
import signal
import time
from collections import Counter, defaultdict
from itertools import chain, zip_longest

from _pytest.runner import runtestprotocol

from benchmarks.mutation.replay import could_differ, recording

CAUGHT = ("caught", "never ends")
ENDLESS_S = 30
"""The CPU time, beyond ten times a test's own, after which a mutant is in an endless loop."""
BLOCKED_S = 600
UNREPLAYED = 30
"""The tests that are run whatever a replay says, where the files that it reads may have changed."""


class Hunt:
    def __init__(self, mutants, slow_files, nearest, patience):
        self.mutants, self.slow_files, self.patience = mutants, slow_files, patience
        self.nearest = nearest
        self.fates = {}
        self.tests, self.seconds, self.words = [], [], []
        self.calls = defaultdict(dict)
        self.covering = defaultdict(list)
        self.catches = defaultdict(Counter)
        self.sound = {}

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            raise session.Interrupted("the tests could not be collected")
        self.survey([item for item in session.items if self.is_quick(item)])
        gc.freeze()
        start = cpu_seconds()
        print(f"{len(self.tests)} tests took {start:.0f} s of CPU.", flush=True)
        for mutant in self.mutants:
            self.fates[mutant] = fate = self.hunt(mutant)
            if fate != "caught":
                print(f"{fate}: {mutant}", flush=True)
        print(f"A mutant took {(cpu_seconds() - start) / len(self.mutants):.1f} s of CPU.")
        return True

    def is_quick(self, item):
        """Property tests and tests on real captures would be most of the time."""
        slow = hasattr(item.obj, "hypothesis") or item.path.name in self.slow_files
        return not slow and not item.get_closest_marker("skipif")

    def survey(self, items):
        """Learns which statements each test runs, and with which arguments."""
        functions = list({mutant.function for mutant in self.mutants})
        with recording(functions) as (calls, statements):
            for item in items:
                start = time.process_time()
                if passes(item):
                    for function, arguments in calls.items():
                        self.calls[function][len(self.tests)] = arguments
                    for statement in statements:
                        self.covering[statement].append(len(self.tests))
                    self.tests.append(item)
                    self.words.append(words_in(item.nodeid + inspect.getsource(item.obj)))
                    self.seconds.append(time.process_time() - start)
                else:
                    print(f"Left out, as it fails without a mutant: {item.nodeid}", flush=True)
                calls.clear()
                statements.clear()
                for function in functions:
                    function.forget()

    def hunt(self, mutant):
        if not self.covering[mutant.function, mutant.line]:
            return "not covered"
        while (answer := in_fork(self.first_to_fail, mutant)).isdecimal():
            test = int(answer)
            # A test that cannot run twice, or in a fork, would seem to catch every mutant.
            if test not in self.sound:
                self.sound[test] = in_fork(passes, self.tests[test]) == "True"
            if self.sound[test]:
                self.catches[mutant.function][test] += 1
                self.catches[mutant.function.file][test] += 1
                return "caught"
        return answer

    def likeliest_first(self, mutant):
        """The tests that reach it, taken in turn from several guesses at which will catch it."""
        function = mutant.function
        covering = [t for t in self.covering[function, mutant.line] if self.sound.get(t, True)]
        covering.sort(key=self.seconds.__getitem__)
        globs = self.nearest.get(function.file.relative_to("advisor").as_posix(), "").split()
        near = [t for t in covering if any(self.tests[t].path.match(f"{g}.py") for g in globs)]
        guesses = (
            [test for test, _ in self.catches[function].most_common()],
            self.by_shared_words(near, mutant),
            self.by_variety(near, function.file.parts[1]),
            self.by_shared_words(covering, mutant),
            [test for test, _ in self.catches[function.file].most_common()],
            [None] * len(near) + self.by_variety(covering, function.file.parts[1]),
        )
        in_turn, reach = dict.fromkeys(chain.from_iterable(zip_longest(*guesses))), set(covering)
        return [test for test in in_turn if test in reach]

    def by_shared_words(self, tests, mutant):
        """Those first whose source has rare words of the mutant, its function and its file."""
        function = mutant.function
        parts = function.file, function.tree.name, ast.unparse(function.tree), mutant
        weights = Counter(word for part in parts for word in words_in(str(part)))
        shared = {test: self.words[test] & weights.keys() for test in tests}
        users = Counter(word for words in shared.values() for word in words)
        return sorted(tests, key=lambda test: -sum(weights[w] / users[w] for w in shared[test]))

    def by_variety(self, tests, package):
        """The package's own tests first, and one case of each before a second of any."""
        turn, taken = {}, Counter()
        for test in tests:
            item = self.tests[test]
            taken[item.function] += 1
            turn[test] = package not in item.nodeid.split("/"), taken[item.function]
        return sorted(turn, key=turn.get)

    def first_to_fail(self, mutant):
        function, code, start = mutant.function, mutant.code(), time.process_time()
        unreplayed = UNREPLAYED if "Path" in function.live.__globals__ else 0
        for place, test in enumerate(self.likeliest_first(mutant)):
            if time.process_time() - start > self.patience:
                return "out of time"
            signal.setitimer(signal.ITIMER_PROF, ENDLESS_S + 10 * self.seconds[test])
            signal.alarm(BLOCKED_S)
            if place < unreplayed or could_differ(function, code, self.calls[function][test]):
                with function.running(code):
                    if not passes(self.tests[test]):
                        return test
        return "survives"


def words_in(text):
    """Their stems, so that `waived` meets `waivers`."""
    return {word[:5] for word in re.findall("[a-z]{3,}", text.lower())}


def in_fork(work, argument):
    """What `work` returns, as text."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writer, str(work(argument)).encode())
        finally:
            os._exit(0)
    os.close(writer)
    endless = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGPROF
    with os.fdopen(reader) as pipe:
        return "never ends" if endless else pipe.read() or "could not be run"


def passes(item):
    return not any(report.failed for report in runtestprotocol(item, log=False))


def cpu_seconds():
    return sum(os.times()[:4])
