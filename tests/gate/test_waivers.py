"""Many waivers are matched at once, with the same result as one by one."""

from fnmatch import fnmatchcase

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import advisor
from advisor.support.globs import first_matches
from tests.baseline.launches import SCALAR, kernel
from tests.support import write_prof

NAMES = st.none() | st.text("ab[*算", max_size=3)


@settings(max_examples=200)
@given(st.lists(st.text("ab[]!*?算", max_size=4), max_size=5), st.lists(st.tuples(NAMES, NAMES)))
def test_globs_match_as_fnmatch_does(globs, rows):
    columns = np.array(rows, dtype=object).reshape(-1, 2).T
    first, used = first_matches(globs, *columns)
    matches = [
        [any(name is not None and fnmatchcase(name, glob) for name in row) for glob in globs]
        for row in rows
    ]
    expected = [row.index(True) if any(row) else -1 for row in matches]
    assert np.nan_to_num(first, nan=-1).tolist() == expected
    assert used == [any(row[index] for row in matches) for index in range(len(globs))]


def test_the_first_waiver_gives_the_reason_and_a_later_one_still_counts_as_used(tmp_path):
    rows = [row for op in ("Op1", "Op10", "Op2") for row in kernel(op, 200, aiv=SCALAR)]
    waivers = [
        advisor.Waiver("scalar-loop", "exact", "Op1"),
        advisor.Waiver("scalar-*", "by its start", "Op1*"),
        advisor.Waiver("scalar-loop", "too late", "Op10"),
        advisor.Waiver("scalar-loop", "no such operator", "Op"),
    ]
    result = advisor.check(write_prof(tmp_path, rows), select=["scalar-loop"], waivers=waivers)
    assert {found.subject: found.waiver for found in result.findings} == {
        "Op1": "exact",
        "Op10": "by its start",
        "Op2": None,
    }
    assert [n.args["operator"] for n in result.notes if n.code == "waiver-unused"] == ["Op"]
