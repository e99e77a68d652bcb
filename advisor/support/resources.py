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

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(content)

    # Every run reads them all, and this takes a third less time than `yaml.load`.
    def value(node: Any) -> Any:
        if node.id == "scalar":
            return node.value if node.tag.endswith(":str") else loader.construct_object(node)
        if node.id == "sequence":
            return list(map(value, node.value))
        loader.flatten_mapping(node)
        return {value(key): value(item) for key, item in node.value}

    return value(loader.get_single_node())
