from contextvars import copy_context
from pathlib import Path

import pytest

from advisor.model.version import __version__
from advisor.pipeline.parallel import _on_worker
from advisor.support.source_paths import shown_path, work_tree


@pytest.mark.parametrize(
    ("path", "shown"),
    [
        ("{root}/src/model.py", "src/model.py"),
        ("{root}/src/../train.py", "train.py"),
        ("{root}/../beside/train.py", "train.py"),
        ("{root}-copy/src/model.py", "model.py"),
        ("{link}/src/model.py", "src/model.py"),
        ("/home/someone/job/train.py", "train.py"),
        (r"C:\Users\someone\job\train.py", "train.py"),
        (r"\\server\share\job\train.py", "train.py"),
        ("./src/model.py", "src/model.py"),
        ("home/someone/train.py", "train.py"),
        ("../train.py", "train.py"),
        ("/home/some\0one/train.py", "train.py"),
    ],
)
def test_a_path_is_relative_to_the_root_or_only_a_name(tmp_path, path, shown):
    root, link = tmp_path / "project", tmp_path / "link"
    (root / "src").mkdir(parents=True)
    (root / "src/model.py").touch()
    link.symlink_to(root)
    assert shown_path(path.format(root=root, link=link), root) == shown


def test_nothing_lies_within_the_root_of_the_file_system():
    assert shown_path("/home/someone/train.py", Path("/")) == "train.py"


def test_the_root_is_the_work_tree_or_else_the_working_directory(tmp_path, monkeypatch):
    inner = tmp_path.resolve() / "project/src"
    inner.mkdir(parents=True)
    monkeypatch.chdir(inner)
    assert work_tree() == inner
    (inner.parent / ".git").touch()
    assert work_tree() == inner.parent


def test_a_clusters_worker_uses_the_work_tree_of_its_client():
    task = (Path("/project"), lambda *_: work_tree(), None, None)
    assert copy_context().run(_on_worker, __version__, *task) == Path("/project")
    assert work_tree() != Path("/project")
