"""No built-in message shows a value that is missing."""

import numpy as np
import pandas as pd
import pytest

from advisor.catalog.metrics import scope_kinds
from advisor.catalog.thresholds import thresholds
from advisor.engine.evaluation import Engine
from advisor.engine.evidence import Evidence
from advisor.engine.loading import load_rules
from advisor.metrics.derive import complete_rows
from advisor.model.settings import Settings

LIMITS = thresholds(Settings())
EVERY_ROW = {"profile": 0, "subject": "a", "name": "a", "key": "a", "calls": 1.0, "share": 1.0}


def with_one_left_out(scope, given):
    """A table of this row, and of the same with one metric after another missing."""
    always = EVERY_ROW | ({"runs_on": "ai_core"} if scope == "kernel" else {})
    may_lack = [name for name in given if name not in (*always, "duration_us")]
    rows = [given | {name: None} for name in may_lack] + [given]
    frame = pd.DataFrame([always | row for row in rows])
    numeric = {name: float for name in given if scope_kinds(scope)[name] != "text"}
    frame = frame.astype(numeric)
    frame["total_us"] = frame.get("total_us", frame.get("duration_us", np.nan) * frame["calls"])
    stated = {name: frame[name].to_numpy() for name in given}
    return complete_rows(scope, frame, stated, LIMITS), [*may_lack, "nothing"]


@pytest.mark.parametrize("rule", load_rules([]), ids=lambda rule: rule.id)
def test_wherever_a_rule_fires_its_message_is_whole(rule):
    said = []
    for test in (test for test in rule.file.tests if test.fires is True):
        scope = test.scope or rule.scopes[0]
        table, lacks = with_one_left_out(scope, dict(test.given))
        engine = Engine([rule], {scope: table}, LIMITS)
        rows = engine.evaluation("en").hits["row"].to_numpy()
        for lang in ("en", "zh"):
            messages = Evidence(engine, lang).messages(0, scope, rows)
            said += [(lacks[row], text) for row, text in zip(rows, messages, strict=True)]
    assert said
    assert [one for one in said if "n/a" in one[1] or not one[1]] == []
