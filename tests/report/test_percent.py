"""A share is never rounded to "none" or "all"."""

import pytest

from advisor.support.units import percent


@pytest.mark.parametrize(
    ("ratio", "text"),
    [(0, "0%"), (0.0004, "<0.1%"), (0.9994, "99.9%"), (0.9996, ">99.9%"), (1, "100%")],
)
def test_only_the_ends_are_shown_as_the_ends(ratio, text):
    assert percent(ratio) == text
