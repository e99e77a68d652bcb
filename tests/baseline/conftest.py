import itertools

import pytest

from tests.support import check, write_prof


@pytest.fixture
def prof(tmp_path):
    """Writes launches to a new PROF folder."""
    numbers = itertools.count()
    return lambda rows, **more: write_prof(tmp_path / f"PROF_{next(numbers)}", rows, **more)


@pytest.fixture
def gate(prof):
    """The report on `new` against `base`, each a path or a list of launches."""

    def against(base, new, *args, fail_on="high"):
        base, new = (prof(side) if isinstance(side, list) else side for side in (base, new))
        return check(new, "--baseline", base, "--fail-on", fail_on, *args)

    return against
