"""Converts a user's parsed document to a msgspec type, or lists its faults by their keys."""

import math
import reprlib
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import islice
from numbers import Integral
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Final, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta
from msgspec import inspect as kinds

from advisor.support.errors import problem, suggestion
from advisor.support.messages import Joined, Message
from advisor.support.text import printable

MAX_FAULTS: Final = 50
"""The search for faults stops here, since each costs a suggestion and a line number."""
VERSION: Final = 1

KeyPath = tuple[str | int, ...]
Version = Annotated[float, Meta(ge=VERSION, le=VERSION)]
"""A float, so that 1.0 is accepted too."""
NonEmpty = Annotated[str, Meta(min_length=1)]
T = TypeVar("T")


class Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a user's document. An attribute's docstring describes it in the JSON Schema."""


@dataclass(frozen=True)
class Fault:
    """Something wrong in a document, and the keys that lead to it."""

    keys: KeyPath
    message: Message


class DocumentError(Exception):
    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults


def fault(keys: KeyPath, code: str, /, **args: object) -> Fault:
    """The error `code` at these keys, which its text can name as `{key}`."""
    return Fault(keys, problem(code, key=dotted(keys), **args))


def dotted(keys: KeyPath) -> str:
    """A key path as users write it: `budgets[0].limit`."""
    parts = (f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys)
    return printable("".join(parts).removeprefix("."))


def convert(document: Any, kind: type[T], keys: KeyPath = ()) -> T:
    """The document as this type. DocumentError lists the first ways in which it does not fit.

    `keys` lead to the document, if it is part of something larger.
    """
    document = _plain(document)
    version = document.get("version") if isinstance(document, dict) and not keys else None
    if isinstance(version, int) and version > VERSION:
        # Its other keys may mean something that this release does not know.
        raise DocumentError(fault(("version",), "newer-version", version=version, ours=VERSION))
    try:
        return msgspec.convert(document, kind, dec_hook=_path)
    except (msgspec.ValidationError, UnicodeError):
        raise DocumentError(*islice(_faults(document, kind, keys), MAX_FAULTS)) from None


def fits(value: Any, kind: Any) -> bool:
    """Whether msgspec takes the value for this type."""
    try:
        msgspec.convert(value, kind, dec_hook=_path)
    except (msgspec.ValidationError, UnicodeError):
        return False
    return True


def _path(kind: type[Path], value: Any) -> Path:
    """Makes a Path, the one type in our documents that msgspec does not know."""
    if value == "" or "\0" in str(value):  # an empty Path is the working directory
        raise ValueError(value)
    return kind(value)


def _plain(value: Any) -> Any:
    """The value as JSON would hold it: dates as text, and integers past 64 bits as floats."""
    match value:
        case msgspec.Struct():  # which checks nothing when it is constructed
            return _plain(msgspec.structs.asdict(value))
        case Mapping():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case datetime():
            return value.date().isoformat()
        case date() | time():
            return value.isoformat()
        case Integral() if not isinstance(value, bool):  # NumPy's too
            return _integer(int(value))
        case float():
            return float(value)
    return value


def _integer(number: int) -> int | float:
    if number.bit_length() < 64:
        return number
    return float(number) if abs(number) <= sys.float_info.max else math.inf


def _faults(value: Any, kind: Any, keys: KeyPath) -> Iterator[Fault]:
    """The innermost values that do not fit.

    msgspec decides what fits. But it stops at the first fault, leaves the keys of a dict out of its
    path and speaks only English, so it is asked again about each part.
    """
    if fits(value, kind):
        return
    members = _members(kind)
    parts = (one for member in members for one in _faults_of_parts(value, member, keys))
    if first := next(parts, None):
        yield first
        yield from parts
    else:
        code = "wrong-value" if keys else "wrong-document"
        yield fault(keys, code, expected=_expected(members), value=reprlib.repr(value))


def _faults_of_parts(value: Any, member: Any, keys: KeyPath) -> Iterator[Fault]:
    info, parts = kinds.type_info(member), get_args(_bare(member))
    if isinstance(info, kinds.StructType) and isinstance(value, dict):
        yield from _faults_of_fields(value, info.cls, keys)
    elif isinstance(info, kinds.DictType) and isinstance(value, dict):
        if len(value) > (info.max_length or math.inf):
            yield fault(keys, "too-many-entries", most=info.max_length)
            return
        for key, item in value.items():
            if not fits(key, parts[0]):
                yield fault((*keys, str(key)), "wrong-key", expected=_expected([parts[0]]))
            yield from _faults(item, parts[1], (*keys, str(key)))
    elif isinstance(info, kinds.CollectionType) and isinstance(value, list):
        if len(value) > (info.max_length or math.inf):
            yield fault(keys, "too-many-entries", most=info.max_length)
            return
        for index, item in enumerate(value):
            yield from _faults(item, parts[0], (*keys, index))


def _faults_of_fields(
    value: dict[Any, Any], struct: type[msgspec.Struct], keys: KeyPath
) -> Iterator[Fault]:
    fields = {field.encode_name: field for field in msgspec.structs.fields(struct)}
    for key, item in value.items():
        if key in fields:
            yield from _faults(item, fields[key].type, (*keys, key))
        elif struct.__struct_config__.forbid_unknown_fields:
            yield fault((*keys, str(key)), "unknown-key", hint=suggestion(str(key), fields))
    for key, field in fields.items():
        if field.required and key not in value:
            yield fault((*keys, key), "missing-key")


def _bare(kind: Any) -> Any:
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind


def _members(kind: Any) -> list[Any]:
    """The types that a union chooses between, without None."""
    if get_origin(_bare(kind)) in (Union, UnionType):
        return [member for part in get_args(_bare(kind)) for member in _members(part)]
    return [] if kind is type(None) else [kind]


def _expected(members: Sequence[Any]) -> Message:
    """What a value of one of these types is, in words."""
    if float in map(_bare, members):
        members = [member for member in members if _bare(member) is not int]
    return Joined(map(_in_words, members), problem("or"))


def _in_words(member: Any) -> Message:
    info = kinds.type_info(member)
    match info.type if isinstance(info, kinds.Metadata) else info:
        case kinds.LiteralType():
            return problem("a-choice", values=", ".join(get_args(member)))
        case kinds.DateType():
            return problem("a-date")
        case kinds.CustomType():
            return problem("a-path")
        case kinds.IntType() | kinds.FloatType() as number:
            return _number_in_words(number)
        case kinds.BoolType():
            return problem("a-flag")
        case kinds.StrType(pattern=str(pattern), max_length=int(most)):
            return problem("a-short-pattern", pattern=pattern, most=most)
        case kinds.StrType(pattern=str(pattern)):
            return problem("a-pattern", pattern=pattern)
        case kinds.StrType():
            noun = problem("a-text")
        case kinds.CollectionType():
            noun = problem("a-list")
        case _:
            noun = problem("a-table")
    return problem("a-non-empty", noun=noun) if getattr(info, "min_length", None) else noun


def _number_in_words(info: kinds.IntType | kinds.FloatType) -> Message:
    if info.ge is not None and info.ge == info.le:
        return problem("text", text=info.ge)
    noun = problem("a-whole-number" if isinstance(info, kinds.IntType) else "a-number")
    limits = {"above": info.gt, "from": info.ge, "up-to": info.le}
    words = [problem(f"number-{name}", limit=n) for name, n in limits.items() if n is not None]
    return Joined([noun, *words], "")
