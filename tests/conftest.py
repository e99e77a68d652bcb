import pytest
from hypothesis import HealthCheck, settings

from tests.jobs import Jobs
from tests.project import Bench, Project

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=25,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A checkout with rules of its own, as the working directory."""
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


@pytest.fixture
def jobs(tmp_path):
    return Jobs(tmp_path)
