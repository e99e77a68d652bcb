"""Where the data files are, in a wheel and in a checkout."""

from pathlib import Path
from typing import Final, Literal

_PACKAGE: Final = Path(__file__).parent.parent
DATA: Final = _PACKAGE / "catalog" / "data"
SCHEMAS: Final = _PACKAGE / "catalog" / "schemas"


def bundled(name: Literal["rules", "templates"]) -> Path:
    """A wheel carries these inside the package; an editable install uses the checkout's."""
    inside = _PACKAGE / "_bundled" / name
    return inside if inside.is_dir() else _PACKAGE.parent / name
