"""The kernels that one source file defines, in Ascend C or in Triton."""

import re
from collections.abc import Iterator
from typing import Final

C_SUFFIXES: Final = (".cpp", ".cc", ".cxx", ".c", ".asc", ".cce", ".h", ".hpp", ".hh", ".inc")
PYTHON_SUFFIX: Final = ".py"

# Each alternative also matches without its end, so that no text is scanned twice.
_STRING: Final = r'"(?:\\[\s\S]|[^"\\\n])*"?' + r"|'(?:\\[\s\S]|[^'\\\n])*'?"
_NOT_C: Final = re.compile(
    r"//.*|/\*[\s\S]*?(?:\*/|\Z)"
    r'|\bR"(\w{0,16})\([\s\S]*?(?:\)\1"|\Z)'
    rf"|\b\d[\w']*|{_STRING}"
)
_DIRECTIVE: Final = re.compile(
    r"^[ \t]*#[ \t]*if[ \t]+(?:0|false)\b[\s\S]*?(?:^[ \t]*#[ \t]*(?:endif|el)|\Z)"
    r"|^[ \t]*#(?:\\\r?\n|.)*",
    re.MULTILINE,
)
# Template libraries put `__global__` into a macro, such as CATLASS_GLOBAL.
_C_HEAD: Final = re.compile(r"\b(?:__global__|[A-Z]+_GLOBAL(?=\s+void\b))\b([^;{]*)(\{?)")
_C_NAME: Final = re.compile(r"\b(?!__\w+__\b)([A-Za-z_]\w*(?:##\w+)*)\s*(?:<[^()]{0,200}>\s*)?\(")
_LONGEST_HEAD: Final = 1000
"""From `__global__` to the name."""

_REGISTRATION: Final = re.compile(r"^[ \t]*OP_ADD\( *(\w+)", re.MULTILINE)

_NOT_PYTHON: Final = re.compile(rf"#.*|(\"\"\"|''')(?:\\[\s\S]?|[^\\])*?(?:\1|\Z)|{_STRING}")
_PYTHON_HEAD: Final = re.compile(
    r"^[ \t]*@(?:(?:triton|pypto)[\w.]*\.)?jit\b[\s\S]*?(?:^[ \t]*def[ \t]+(\w+)|\Z)", re.MULTILINE
)

Definition = tuple[str, int]
"""A kernel's name, and the line that it stands on. A macro's is such as `add_##TYPE`."""


def c_kernels(text: str) -> Iterator[Definition]:
    """The `__global__` functions that have a body."""
    if "__global__" not in text and "_GLOBAL" not in text:
        return iter(())
    code = _DIRECTIVE.sub(_blank_directive, _NOT_C.sub(_blank, text))
    names = (_c_name(code, head) for head in _C_HEAD.finditer(code) if head[2])
    return _with_lines(code, names)


def registered_types(text: str) -> list[str]:
    """The operators that the host side of an operator project adds to the library."""
    return _REGISTRATION.findall(text) if "OP_ADD" in text else []


def python_kernels(text: str) -> Iterator[Definition]:
    """The functions under Triton's or PyPTO's `jit`."""
    if "jit" not in text or not re.search("triton|pypto", text):
        return iter(())
    code = _NOT_PYTHON.sub(_blank, text)
    return _with_lines(code, (head for head in _PYTHON_HEAD.finditer(code) if head[1]))


def _c_name(code: str, head: re.Match[str]) -> re.Match[str] | None:
    """The first name that opens a bracket after the return type. Attributes open some before it."""
    start, end = head.start(1), min(head.end(1), head.start(1) + _LONGEST_HEAD)
    return _C_NAME.search(code, max(start, code.find("void", start, end)), end)


def _blank(found: re.Match[str]) -> str:
    """Comments and strings go, and their line ends stay."""
    return found[0] if found[0][0].isdigit() else " " + "\n" * found[0].count("\n")


def _blank_directive(found: re.Match[str]) -> str:
    """A macro that defines a whole kernel stays, as is usual for one kernel a data type."""
    text = found[0]
    is_kernel = re.match(r"\s*#\s*define", text) and "__global__" in text and "{" in text
    return text.replace("\\", " ") if is_kernel else _blank(found)


def _with_lines(code: str, names: Iterator[re.Match[str] | None]) -> Iterator[Definition]:
    line, counted = 1, 0
    for name in filter(None, names):
        line += code.count("\n", counted, name.start(1))
        counted = name.start(1)
        yield name[1], line
