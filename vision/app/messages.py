"""A request is a JSON message. Whatever is wrong with one becomes a refusal."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from vision.core.area import checked_area, parse_area
from vision.core.table import Area

Json = dict[str, Any]
Handler = Callable[[Json], Json]
T = TypeVar("T")


class Refusal(Exception):
    """A request that is not served. The text gives the cause and what to do; the status is HTTP's."""

    def __init__(self, text: str, status: int = 400) -> None:
        super().__init__(text)
        self.status = status


def field(message: object, name: str, kind: type[T], default: T | None = None) -> T:
    """A member of a JSON object, which must be of this kind. Without a default it must be there."""
    value = message.get(name, default) if isinstance(message, dict) else None
    if type(value) is not kind:
        raise Refusal(f"The request needs {name!r} as {kind.__name__}.")
    return value


def items(message: object, name: str, kind: type[T]) -> list[T]:
    """A list of one kind of value, empty if it is missing."""
    return [field({name: value}, name, kind) for value in field(message, name, list, [])]


def area_in(message: Json) -> Area | None:
    """The play area, as four fractions in a list or in the text that `--area` takes."""
    area = message.get("area")
    try:
        return None if area is None else parse_area(area) if isinstance(area, str) else checked_area(area)
    except (ValueError, OverflowError) as error:
        raise Refusal(str(error)) from None
