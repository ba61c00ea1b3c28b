"""The play area as a user gives it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from vision.core.table import Area

_FORM = "give LEFT,TOP,RIGHT,BOTTOM in fractions from 0 to 1, such as 0,0,0.5,1"


def parse_area(text: str) -> Area:
    """Read four fractions separated by commas, or raise ValueError with the cause."""
    return checked_area(re.split(r"\s*[,;]\s*|\s+", text.strip()))


def checked_area(edges: Iterable[float | str]) -> Area:
    try:
        left, top, right, bottom = map(float, edges)
    except (TypeError, ValueError):
        raise ValueError(f"an area is four numbers: {_FORM}") from None
    if not all(0 <= edge <= 1 for edge in (left, top, right, bottom)):
        raise ValueError(f"the area reaches outside the picture: {_FORM}")
    if left >= right or top >= bottom:
        raise ValueError("the area is empty: LEFT must be less than RIGHT, and TOP less than BOTTOM")
    return left, top, right, bottom
