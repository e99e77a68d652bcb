"""What the tests in real browsers share."""

import os

import pytest


def needs(lacking):
    """Skips the test if anything is lacking, or fails it where CI requires the browsers."""
    if lacking:
        stop = pytest.fail if os.environ.get("ADVISOR_REQUIRE_BROWSER") == "1" else pytest.skip
        stop(f"the browser tests need {' and '.join(lacking)}")
