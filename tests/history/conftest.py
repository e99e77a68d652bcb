import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_checkout(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir(exist_ok=True)
    monkeypatch.chdir(tmp_path)
