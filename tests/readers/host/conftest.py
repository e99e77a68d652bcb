from itertools import count

import pytest


@pytest.fixture
def save(tmp_path):
    """Writes a text to a new file, with its line ends as they are."""
    numbers = count()

    def write(text, encoding="utf-8"):
        path = tmp_path / f"output-{next(numbers)}.txt"
        path.write_bytes(text.encode(encoding))
        return path

    return write
