"""A user's checkout whose rules are simple enough that each expected finding can be worked out."""

import yaml

from tests.support import check, task, write_prof

RULES = {
    "slow": {
        "params": {"limit": 100},
        "when": "duration_us > limit",
        "severity": "high",
        "explains": ["loading"],
    },
    "loading": {"when": "mte2_ratio > 0.8", "severity": "medium"},
    "storing": {"when": "mte3_ratio > 0.8", "severity": "low"},
    "conflicts": {"when": "vec_bank_cflt_ratio > 0.1", "severity": "low"},
}
SELECT = f"select = {list(RULES)}\nrule-dirs = ['rules']\n"

CALM = {"vec": 0.7, "scalar": 0.1, "mte2": 0.5, "mte3": 0.2}
LOADING = CALM | {"mte2": 0.9}
STORING = CALM | {"mte3": 0.9}

CLEAN = [task("Add", 50, aiv=CALM, inputs="8,8;8,8")]
FLAWED = [
    task("Big", 200, aiv=LOADING, inputs="8,8"),  # slow, which explains loading
    task("Load", 60, aiv=LOADING, inputs="8,8"),  # loading
    task("Store", 40, aiv=STORING, inputs="8,8"),  # storing
    *CLEAN,
]
BLIND = [task("Add", 50, inputs="8,8;8,8")]  # no pipe ratios


class Project:
    def __init__(self, root):
        self.root = root
        (root / ".git").mkdir()
        for id_, rule in RULES.items():
            prose = {
                "title": f"Title of {id_}",
                "message": "It takes {{ duration_us | duration }}.",
            }
            self.write(f"rules/{id_}.yaml", yaml.safe_dump({"id": id_, **prose, **rule}))
        self.configure("")

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def configure(self, text):
        self.write("advisor.toml", SELECT + text)

    def profile(self, rows, name="prof"):
        return write_prof(self.root / name, rows)


def by_subject(report):
    """The severity of each finding, by rule and subject."""
    return {(found["rule"], found["subject"]): found["severity"] for found in report["findings"]}


class Bench:
    """Judges launches by rules that the test writes, and by no others."""

    def __init__(self, root):
        self.root = root
        self.rules = root / "rules"
        self.rules.mkdir()

    def rule(self, id_="mine", **fields):
        document = {"id": id_, "title": "A title", "message": "A message."} | fields
        path = self.rules / f"{id_}.yaml"
        path.write_text(yaml.safe_dump(document, sort_keys=False, allow_unicode=True), "utf-8")
        return path

    def check(self, rows, *options):
        own = ",".join(path.stem for path in self.rules.glob("*.yaml"))
        profile = write_prof(self.root / "prof", rows)
        return check(profile, "--rules", self.rules, "--select", own, *options)
