"""Reads plain data from outside, such as JSON, and names what is wrong with it."""

from __future__ import annotations

from typing import Any, TypeVar

Json = dict[str, Any]
T = TypeVar("T")


class FieldError(ValueError):
    """Data that lacks a field, or holds the wrong kind of value in one."""


def field(data: object, name: str, kind: type[T], default: T | None = None) -> T:
    """A member of a JSON object, which must be of this kind. Without a default it must be there."""
    value: Any = data.get(name, default) if isinstance(data, dict) else None
    if kind is float and type(value) is int:
        value = float(value) if abs(value) < 2**53 else None
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise FieldError(f"{name!r} is needed, as {kind.__name__}")
    return value


def items(data: object, name: str, kind: type[T]) -> list[T]:
    """A list of one kind of value, empty if it is missing."""
    return [field({name: value}, name, kind) for value in field(data, name, list, [])]
