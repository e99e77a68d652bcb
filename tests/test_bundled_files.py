"""Our own YAML files have a quicker reader than users' files. It must read them as PyYAML does."""

import yaml

from advisor.support.resources import DATA, bundled, load_builtin


def test_every_bundled_file_is_read_as_pyyaml_reads_it():
    folders = DATA, bundled("rules"), bundled("templates") / "messages"
    files = [path for folder in folders for path in folder.rglob("*.yaml")]
    assert len(files) > 150
    for path in files:
        expected = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        # By repr, so that the order of keys counts, and 1 is neither 1.0 nor True.
        assert repr(load_builtin(path)) == repr(expected), path
