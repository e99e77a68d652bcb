import pytest

from tests.capturing.device import install


@pytest.fixture(autouse=True)
def device(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, value in install(tmp_path).items():
        monkeypatch.setenv(name, value)
