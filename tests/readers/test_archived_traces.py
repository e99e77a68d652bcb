"""A capture in an archive has the callers that its folder has."""

import shutil

import pytest

from tests.readers.test_traces import CALLS, EXPECTED, callers
from tests.readers.traces import write_traced


@pytest.mark.parametrize("form", ["zip", "gztar"])
def test_an_archive_gives_the_callers_of_its_trace(tmp_path, form):
    write_traced(tmp_path / "runs/run_ascend_pt", CALLS)
    assert callers(shutil.make_archive(tmp_path / "runs", form, tmp_path / "runs")) == EXPECTED
