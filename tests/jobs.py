"""Jobs of one or more ranks, judged by rules that a test writes or against a baseline."""

import itertools

import yaml

import advisor
from tests.support import FIRST_START_NS, write_prof


class Jobs:
    def __init__(self, root):
        self.root = root
        self.numbers = itertools.count()

    def folder(self):
        path = self.root / f"job{next(self.numbers)}"
        path.mkdir()
        return path

    def ranks(self, *ranks):
        """A folder with one list of launches for each rank."""
        folder = self.folder()
        for rank, rows in enumerate(ranks):
            write_prof(folder / f"PROF_{rank}", rows, rank=rank, device=rank)
        return folder

    def runs(self, *runs):
        """A folder with one list of launches for each run of one device."""
        folder = self.folder()
        for number, rows in enumerate(runs):
            write_prof(folder / f"PROF_{number}", rows, start_ns=FIRST_START_NS + number * 10**12)
        return folder

    def check(self, rules, new, base=None, **options):
        """By these rules alone, high unless they say otherwise. A side is a path or launches."""
        folder = self.folder()
        for id_, fields in rules.items():
            rule = {"id": id_, "title": "T", "message": "M", "severity": "high"} | fields
            given = {name: value for name, value in rule.items() if value is not None}
            (folder / f"{id_}.yaml").write_text(yaml.safe_dump(given))
        own = {"rule_dirs": [folder], "select": list(rules), "fail_on": "high"}
        return advisor.check(self._path(new), self._path(base), **own | options)

    def compare(self, base, new, params=None, **options):
        """By the rule `regression` alone, with these of its parameters."""
        own = {"select": ["regression"], "fail_on": "high", "params": {"regression": params or {}}}
        return advisor.compare(self._path(base), self._path(new), **own | options)

    def _path(self, side):
        return self.runs(side) if isinstance(side, list) else side


def noted(result, code):
    """The arguments of each note with this code, and the severity that it could hide."""
    return [(dict(note.args), note.hides) for note in result.notes if note.code == code]


def changes(result, *fields):
    """These fields of each operator's change."""
    return {one.operator: tuple(getattr(one, name) for name in fields) for one in result.changes}


def losses(result):
    """The severity and the saving of each subject's finding."""
    return {one.subject: (one.severity, one.saving_us) for one in result.findings}


def known(result):
    return {one.subject: one.known for one in result.findings}
