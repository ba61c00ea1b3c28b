"""The project's own card artwork as plain geometry, for every part that draws a card.

Lengths are millimetres on a card that lies on its long edge, with the origin at its centre
and y down. Symbols stand upright, side by side.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

Point = tuple[float, float]

CARD_SIZE = (88.0, 57.0)
CORNER_RADIUS = 4.5
SYMBOL_SIZE = (18.5, 39.0)
SYMBOL_PITCH = 24.0
STROKE_WIDTH = 1.1
STRIPE_PITCH = 1.7  # stripes are horizontal
STRIPE_WIDTH = 0.5
INKS = {"red": (226, 32, 44), "green": (0, 150, 72), "purple": (100, 42, 146), "blue": (30, 70, 190)}  # RGB

# One side of the squiggle in a box of -1..1; the other side is its half turn.
SQUIGGLE_KNOTS = (
    (-0.3, -1.0),
    (0.5, -0.8),
    (0.88, -0.42),
    (0.66, 0.0),
    (0.52, 0.32),
    (0.78, 0.64),
    (0.96, 0.86),
)


def symbol_centres(count: int) -> list[float]:
    """The x of each symbol on a card."""
    return [(k - (count - 1) / 2) * SYMBOL_PITCH for k in range(count)]


def symbol_outline(shape: str, size: tuple[float, float] = SYMBOL_SIZE) -> list[Point]:
    """A symbol's closed outline round the origin."""
    x, y = size[0] / 2, size[1] / 2
    if shape == "diamond":
        return [(0, -y), (x, 0), (0, y), (-x, 0)]
    if shape == "oval":
        cap = [(x * math.cos(k * math.pi / 24), y - x + x * math.sin(k * math.pi / 24)) for k in range(25)]
        return cap + [(-u, -v) for u, v in cap]
    return [(u * x, v * y) for u, v in half_turn_spline(SQUIGGLE_KNOTS)]


def half_turn_spline(knots: Sequence[Point], steps: int = 8) -> list[Point]:
    """The closed Catmull-Rom curve through the knots and their half turn."""
    ring = [complex(*knot) for knot in knots]
    ring += [-point for point in ring]
    curve = []
    for i in range(len(ring)):
        a, b, c, d = (ring[(i + k - 1) % len(ring)] for k in range(4))
        for t in (k / steps for k in range(steps)):
            z = b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2
            curve.append((z.real, z.imag))
    return curve
