"""The page that sets our rules beside the vendor's checks."""

import re

from tests.support import ROOT

PAGE = (ROOT / "docs" / "vendor-checks.md").read_text("utf-8")
ROWS = [line.split("|")[1:-1] for line in PAGE.splitlines() if re.match(r"\| \d", line)]


def test_every_check_has_a_rule_or_a_reason():
    assert [int(number) for number, *_ in ROWS] == list(range(1, 32))
    assert all(rules.strip() or "Left out: " in remark for _, _, rules, remark in ROWS)


def test_every_rule_that_it_names_exists():
    named = set(re.findall(r"`([a-z\d-]+)`", PAGE))
    assert len(named) > 40
    assert named - {file.stem for file in (ROOT / "rules").glob("*/*.yaml")} == set()
