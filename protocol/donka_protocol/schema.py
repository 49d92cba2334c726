"""Turns plain msgpack values into dataclasses, checking them against the annotations.

The annotations are the schema, so each message is defined once, for both sides.
"""

import dataclasses
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    TypeAlias,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

Reader: TypeAlias = Callable[[Any], Any]


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
class Tagged:
    """A value that is sent or stored as a map with a `type`. A released tag never changes.

    Every subclass is a frozen dataclass, with no decorator of its own. One with an empty tag is a
    family: in an annotation it stands for any of its subclasses.
    """

    tag: ClassVar[str]

    def __init_subclass__(cls, tag: str, kw_only: bool = False) -> None:
        cls.tag = tag
        dataclass(frozen=True, kw_only=kw_only)(cls)


@dataclass(frozen=True)
class Between:
    """Annotates a number with its range, or a tuple with the range of its length."""

    low: int
    high: int

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"from {self.low} to {self.high}"


class Mismatch(ValueError):
    """A value does not fit its annotation. Says where, but never repeats untrusted input."""

    def __init__(self, problem: str, path: tuple[str, ...] = ()) -> None:
        super().__init__(f"{'.'.join(path)} {problem}".strip())
        self.problem, self.path = problem, path


class UnknownTag(Mismatch):
    """A well-formed map of a type that this version does not know."""


def as_map(value: Any) -> dict[str, Any]:
    """One level of a dataclass, for the `default` hook of msgpack or json."""
    fields: dict[str, Any] = vars(value)
    return {"type": value.tag, **fields} if isinstance(value, Tagged) else fields


def all_optional(kind: type) -> Any:
    """A dataclass with the same fields, each of which is None unless it is given."""
    hints = get_type_hints(kind, include_extras=True)
    optional = [(name, shape | None, None) for name, shape in hints.items()]
    return dataclasses.make_dataclass(f"Optional{kind.__name__}", optional, frozen=True)


@cache
def reader(shape: Any) -> Reader:
    """A function that checks and converts values of this shape. It raises `Mismatch`."""
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return partial(_bounded, reader(arguments[0]), arguments[1])
    if origin is Literal:
        return partial(_one_of, arguments)
    if origin is tuple:
        return partial(_tuple_of, reader(arguments[0]))
    if NoneType in arguments:
        members = [each for each in arguments if each is not NoneType]
        return partial(_optional, _choice(members) if len(members) > 1 else reader(*members))
    if origin in (Union, UnionType):
        return _choice(arguments)
    if shape in Tagged.__subclasses__() and not shape.tag:
        return _choice(shape.__subclasses__())
    if dataclasses.is_dataclass(shape):
        return _record(shape)
    if shape is object:
        return lambda value: value
    if shape is float:
        return _number
    return partial(_exactly if shape in _PRIMITIVES else _parsed, shape)


_PRIMITIVES = {str: "text", int: "a whole number", bool: "true or false", dict: "a map"}


def _exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:  # `isinstance` would take True for a number
        raise Mismatch(f"must be {_PRIMITIVES[kind]}")
    return value


def _number(value: Any) -> float:
    if type(value) not in (int, float) or not math.isfinite(value):
        raise Mismatch("must be a number")
    return float(value)


def _parsed(kind: Callable[[str], Any], value: Any) -> Any:
    """For a type that is made from text and raises `ValueError`, as `Card` does."""
    try:
        return kind(_exactly(str, value))
    except ValueError as error:
        raise Mismatch(str(error)) from None


def _bounded(inner: Reader, bounds: Between, value: Any) -> Any:
    value = inner(value)
    if isinstance(value, tuple):
        if not bounds.low <= len(value) <= bounds.high:
            raise Mismatch(f"must have {bounds} items")
    elif not bounds.low <= value <= bounds.high:
        raise Mismatch(f"must be {bounds}")
    return value


def _one_of(choices: tuple[str, ...], value: Any) -> Any:
    if value not in choices:
        raise Mismatch(f"must be one of {', '.join(choices)}")
    return value


def _tuple_of(item: Reader, value: Any) -> tuple[Any, ...]:
    if type(value) not in (list, tuple):
        raise Mismatch("must be a list")
    items = []
    for each in value:
        try:
            items.append(item(each))
        except UnknownTag:
            continue  # an event from a later version
    return tuple(items)


def _optional(inner: Reader, value: Any) -> Any:
    return None if value is None else inner(value)


def _choice(members: Iterable[type[Tagged]]) -> Reader:
    by_tag = {member.tag: _record(member) for member in members}

    def choose(value: Any) -> Any:
        tag = _exactly(dict, value).get("type")
        if type(tag) is not str:
            raise Mismatch("must be text", ("type",))
        if tag not in by_tag:
            raise UnknownTag("is unknown", ("type",))
        return by_tag[tag](value)

    return choose


def _record(kind: Any) -> Reader:
    hints = get_type_hints(kind, include_extras=True)
    fields = [
        (field.name, reader(hints[field.name]), field.default is not dataclasses.MISSING)
        for field in dataclasses.fields(kind)
    ]

    def build(value: Any) -> Any:
        given, found = _exactly(dict, value), {}
        for name, read_field, has_default in fields:
            if (raw := given.get(name)) is None and has_default:
                continue
            try:
                found[name] = read_field(raw)
            except Mismatch as error:
                problem = "is missing" if raw is None else error.problem
                raise Mismatch(problem, (name, *error.path)) from None
        return kind(**found)

    return build
