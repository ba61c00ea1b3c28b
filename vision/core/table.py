"""What was read on a table: the one result type between recognition and all that uses it.

Points are (x, y) in full-size pixels of the upright photo. Corners run clockwise.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from vision.core.cards import Card
from vision.core.rules import set_indices

SCHEMA = 1

Point = tuple[float, float]
Corners = tuple[Point, ...]
Area = tuple[float, float, float, float]  # left, top, right, bottom, in fractions of the photo


def centre_of(corners: Sequence[Point]) -> Point:
    return sum(x for x, _ in corners) / len(corners), sum(y for _, y in corners) / len(corners)


def in_area(point: Point, area: Area | None, width: int, height: int) -> bool:
    left, top, right, bottom = area or (0, 0, 1, 1)
    return area is None or (left <= point[0] / width <= right and top <= point[1] / height <= bottom)


@dataclass(frozen=True)
class Reading:
    """One card on the table. It is sure unless it has a doubt."""

    id: int
    card: Card
    corners: Corners
    confidence: float = 1.0
    doubt: str = ""  # the cause and what helps, with {card} for its name: "glare on {card}: tilt the camera"
    alternatives: tuple[Card, ...] = ()  # all else that a doubtful card could be, likeliest first

    @property
    def sure(self) -> bool:
        return not self.doubt

    @property
    def centre(self) -> Point:
        return centre_of(self.corners)

    @property
    def count(self) -> int:
        return self.card.count

    @property
    def colour(self) -> str:
        return self.card.colour

    @property
    def fill(self) -> str:
        return self.card.fill

    @property
    def shape(self) -> str:
        return self.card.shape

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            **self.card.to_dict(),
            "confidence": round(self.confidence, 4),
            "sure": self.sure,
            "corners": _rounded(self.corners),
            "alternatives": [card.to_dict() for card in self.alternatives],
        }


@dataclass(frozen=True)
class Gap:
    """A place where a card may lie that was not read."""

    corners: Corners
    doubt: str  # the cause and what helps, with {place} for where it is

    @property
    def centre(self) -> Point:
        return centre_of(self.corners)


@dataclass(frozen=True)
class Table:
    width: int
    height: int
    cards: tuple[Reading, ...] = ()
    gaps: tuple[Gap, ...] = ()
    flaws: tuple[str, ...] = ()  # warnings about the whole picture
    blue: bool = False  # this deck prints the third colour blue
    source: str = ""

    @cached_property
    def sets(self) -> list[tuple[int, int, int]]:
        """Every set, as the ids of its cards."""
        ids = [reading.id for reading in self.cards]
        return [(ids[i], ids[j], ids[k]) for i, j, k in set_indices([r.card for r in self.cards])]

    @property
    def warnings(self) -> list[str]:
        return [
            *self.flaws,
            *(r.doubt.replace("{card}", f"card {r.id}") for r in self.cards if r.doubt),
            *(gap.doubt.replace("{place}", self._place(gap.centre)) for gap in self.gaps),
            *self._twins(),
        ]

    @property
    def sure(self) -> bool:
        """The promise that every card on the table is listed and read right."""
        return not self.warnings

    def card(self, id: int) -> Reading:
        return {reading.id: reading for reading in self.cards}[id]

    def is_tentative(self, ids: Sequence[int]) -> bool:
        """Whether a set depends on a doubtful reading."""
        return not all(self.card(id).sure for id in ids)

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "source": self.source,
            "width": self.width,
            "height": self.height,
            "cards": [reading.to_dict() for reading in self.cards],
            "sets": [list(ids) for ids in self.sets],
            "sure": self.sure,
            "warnings": self.warnings,
            "blue": self.blue,
            "unread": [{"corners": _rounded(gap.corners)} for gap in self.gaps],
        }

    def _place(self, point: Point) -> str:
        row = ("top", "", "bottom")[min(2, max(0, int(3 * point[1] / self.height)))]
        column = ("left", "", "right")[min(2, max(0, int(3 * point[0] / self.width)))]
        return f"at the {f'{row} {column}'.strip()}" if row or column else "in the middle"

    def _twins(self) -> list[str]:
        ids = defaultdict(list)
        for reading in self.cards:
            ids[reading.card].append(str(reading.id))
        return [
            f"cards {' and '.join(same)} look identical: check for a misread card or a mixed deck"
            for same in ids.values()
            if len(same) > 1
        ]


def _rounded(corners: Corners) -> list[list[int]]:
    return [[round(x), round(y)] for x, y in corners]


def reading_order(outlines: Sequence[Corners]) -> list[int]:
    """Positions in `outlines`, row by row from the top left, even where the rows slope."""
    if not outlines:
        return []
    slope = sorted(map(_slope, outlines))[len(outlines) // 2]
    cos, sin = math.cos(slope), math.sin(slope)
    level = [[(x * cos + y * sin, y * cos - x * sin) for x, y in corners] for corners in outlines]
    centres = [centre_of(corners) for corners in level]
    heights = [max(y for _, y in corners) - min(y for _, y in corners) for corners in level]
    rows: list[list[int]] = []
    for k in sorted(range(len(level)), key=lambda k: centres[k][0]):
        steps = [abs(centres[k][1] - centres[row[-1]][1]) for row in rows]
        if steps and min(steps) < heights[k] / 2:
            rows[steps.index(min(steps))].append(k)
        else:
            rows.append([k])
    rows.sort(key=lambda row: sum(centres[k][1] for k in row) / len(row))
    return [k for row in rows for k in row]


def _slope(corners: Corners) -> float:
    """The angle of a card's most level side."""
    sides = zip(corners, (*corners[1:], corners[0]), strict=True)
    angles = [
        (math.atan2(by - ay, bx - ax) + math.pi / 2) % math.pi - math.pi / 2 for (ax, ay), (bx, by) in sides
    ]
    return min(angles, key=abs)
