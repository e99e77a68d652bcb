"""Our own data files, in a wheel and in a checkout."""

from pathlib import Path
from typing import Any, Final, Literal

_PACKAGE: Final = Path(__file__).parent.parent
DATA: Final = _PACKAGE / "catalog" / "data"
SCHEMAS: Final = _PACKAGE / "catalog" / "schemas"


def bundled(name: Literal["rules", "templates"]) -> Path:
    """A wheel carries these inside the package; an editable install uses the checkout's."""
    inside = _PACKAGE / "_bundled" / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


def load_builtin(path: Path) -> Any:
    """One of our own YAML files, which the tests have checked."""
    return parse_builtin(path.read_bytes())


def parse_builtin(content: bytes) -> Any:
    import yaml  # `advisor --help` does not need it

    return yaml.load(content, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
