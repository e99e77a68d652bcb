"""Our own data files, in a wheel and in a checkout."""

from collections.abc import Iterator
from functools import cache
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
    """As `yaml.safe_load`, in half the time, since every run reads them all."""
    import yaml  # `advisor --help` does not need it

    events = iter(getattr(yaml, "CSafeLoader", yaml.SafeLoader)(content).get_event, None)
    anchors: dict[str | None, Any] = {}

    def values() -> Iterator[Any]:
        """The values up to the end of the list or mapping that has been opened."""
        for event in events:
            kind = type(event)
            if kind is yaml.ScalarEvent:
                value = event.value if event.style else _unquoted(event.value)
            elif kind is yaml.MappingStartEvent:
                both = values()
                value = dict(zip(both, both, strict=True))
                value = value.pop("<<", {}) | value
            elif kind is yaml.SequenceStartEvent:
                value = list(values())
            elif kind is yaml.AliasEvent:
                value = anchors[event.anchor]
            elif isinstance(event, yaml.CollectionEndEvent):
                return
            else:
                continue
            anchors[event.anchor] = value
            yield value

    return next(values())


@cache
def _unquoted(text: str) -> Any:
    """The number, flag or text that YAML takes this for."""
    import yaml

    resolver: Any = yaml.resolver.Resolver()  # its stubs lack types
    tag = resolver.resolve(yaml.ScalarNode, text, (True, False))
    if tag.endswith((":str", ":merge")):
        return text
    return yaml.constructor.SafeConstructor().construct_object(yaml.ScalarNode(tag, text))
