"""Profiles and runs for the tests of the reports that people read."""

import json
import re
from html.parser import HTMLParser

import advisor
from advisor.model.note import Note
from tests.support import run, task, write_prof

SCALAR_LOOP = {"scalar": 0.97, "vec": 0.01, "mte2": 0.005, "mte3": 0.005}
BUSY_VECTOR = {"scalar": 0.1, "vec": 0.9, "mte2": 0.5, "mte3": 0.3}

HOSTILE = (
    "<script>window.hit=1</script>",
    '"><img src=x onerror=window.hit=1>',
    "</title></svg></details><h1>big",
    "a|b\\|c",
    "`tick``s`",
    "{{ 7*7 }}{% raw %}{0}",
    "[red]x[/red]",
    "\x1b[31mred\x1b]0;t\x07",
    "=SUM(A1)",
    "@octocat #12 !3 GH-4",
    "[a](https://example.invalid) www.example.invalid",
    "**bold** ~~gone~~ $x$ :smile:",
    "::error::boom ##[error]",
    "算子\u202e名称",
)


def slow(op, us=900, **more):
    return task(op, us, aiv=SCALAR_LOOP, **more)


def tuned(op, us=100, **more):
    return task(op, us, aiv=BUSY_VECTOR, **more)


def arguments(folder, rows, before=None):
    """For `advisor check`, on a profile of these launches and perhaps a baseline."""
    baseline = ["--baseline", write_prof(folder / "PROF_before", before)] if before else []
    return [write_prof(folder / "PROF_after", rows), *baseline]


def report(format, *args):
    done = run("check", *args, "--format", format)
    assert done.stdout, done.stderr
    return done.stdout


def configured(folder, toml):
    path = folder / "settings.toml"
    path.write_text(toml, encoding="utf-8")
    return ["--config", path]


def checked(folder, rows, before=None, **options):
    """A result, for the tests that vary it faster than a run could."""
    baseline = [write_prof(folder / "PROF_before", before)] if before else None
    return advisor.check([write_prof(folder / "PROF_after", rows)], baseline=baseline, **options)


def note(text, **more):
    """A note that says just this."""
    return Note("stored", {"text": text}, **more)


def first_cause(result):
    return next(finding for finding in result.findings if not finding.folded_under)


def hostile(folder):
    """Arguments with hostile text in names, shapes, paths, a rule, the title and reference."""
    text = " ".join(HOSTILE)
    rows = [slow(name, 900 + i, **{"Input Shapes": name}) for i, name in enumerate(HOSTILE)]
    before = [tuned(name, 300, **{"Input Shapes": name}) for name in HOSTILE]
    after = write_prof(folder / "<img src=x onerror=window.hit=1>|@all", rows)
    rule = {
        "id": "echo",
        "scope": "kernel",
        "title": text,
        "when": "duration_us > 1 and operator != '<img src=x>|`'",
        "severity": "high",
        "message": "{{ operator }} takes {{ input_shapes }}",
        "why": text,
        "fix": text,
        "source": "ours",
        "tests": [{"name": "fires", "given": {"duration_us": 2, "operator": "a"}, "fires": True}],
    }
    (folder / "rules").mkdir()
    (folder / "rules" / "echo.yaml").write_text(json.dumps(rule))
    options = ["--title", text, "--reference", text, "--explain", "*script*", "--fail-on", "high"]
    options += ["--rules", folder / "rules", "--select", "echo", "--select", "regression"]
    return [after, "--baseline", write_prof(folder / "PROF_before", before), *options]


class Page(HTMLParser):
    """The tags, attributes and text of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.pieces = [], [], []
        self._in_code = 0
        self.feed(re.sub(r"<style>.*?</style>", "", html, flags=re.DOTALL))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs
        self._in_code += tag == "code"

    def handle_endtag(self, tag):
        self._in_code -= tag == "code"

    def handle_data(self, data):
        self.pieces.append((data, self._in_code > 0))

    @property
    def text(self):
        return " ".join(" ".join(data for data, _ in self.pieces).split())

    @property
    def text_outside_code(self):
        return " ".join(data for data, in_code in self.pieces if not in_code)
