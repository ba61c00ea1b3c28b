"""Table tops, and the things that lie on them. Pictures are float32 BGR from 0 to 1."""

from __future__ import annotations

import colorsys
from collections.abc import Callable

import cv2
import numpy as np

from vision.training.faces import random_ink, rounded_box

Size = tuple[int, int]  # width, height
Rng = np.random.Generator


def noise(rng: Rng, size: Size, cell_x: float, cell_y: float | None = None) -> np.ndarray:
    """Smooth noise of about unit strength, with features `cell_x` by `cell_y` pixels."""
    grid = rng.standard_normal((int(size[1] / (cell_y or cell_x)) + 2, int(size[0] / cell_x) + 2), np.float32)
    return cv2.resize(grid, size, interpolation=cv2.INTER_CUBIC)


def any_colour(rng: Rng) -> np.ndarray:
    if rng.random() < 0.3:
        return random_ink(rng, rng.choice(["red", "green", "purple", "blue"]))
    return np.array(colorsys.hsv_to_rgb(rng.random(), rng.random() ** 2, rng.uniform(0.05, 0.95)))


def _pale_colour(rng: Rng) -> np.ndarray:
    return rng.uniform(0.72, 0.97) * (1 - rng.random(3) * (0.12, 0.06, 0.05))


def _tinted(shade: np.ndarray, colour: np.ndarray) -> np.ndarray:
    return cv2.merge([shade * float(channel) for channel in colour])


def _wood(rng: Rng, size: Size) -> np.ndarray:
    value, saturation = rng.uniform(0.35, 0.85), rng.uniform(0.35, 0.65)
    colour = np.array(colorsys.hsv_to_rgb(rng.uniform(20, 38) / 360, saturation, value)[::-1])
    rings = np.sin(noise(rng, size, 420, 70) * rng.uniform(5, 12))
    grain = (
        rings * rng.uniform(0.02, 0.08) + noise(rng, size, 45, 2) * 0.04 + noise(rng, size, 300, 25) * 0.04
    )
    grain[:: rng.integers(130, 400)] -= 0.35  # seams between planks
    return _tinted(1 + grain, colour)


def _grained(rng: Rng, size: Size) -> np.ndarray:
    """Open-pored wood or stone, whose dark streaks come in a symbol's size."""
    width = rng.uniform(2, 9)
    pores = np.maximum(
        noise(rng, size, width * rng.uniform(2, 9), width) + noise(rng, size, 3) * 0.4 - 0.7, 0
    )
    ground = _wood(rng, size) if rng.random() < 0.6 else _pale(rng, size) * rng.uniform(0.4, 1)
    return ground * np.exp(-_tinted(pores, rng.uniform(0.1, 0.6) * np.array([1.3, 1, rng.uniform(0.6, 1.2)])))


def _lines(rng: Rng, size: Size) -> np.ndarray:
    """Crossing wires, slats or tiles, whose gaps are parallelograms in rows."""
    ground = _pale_colour(rng) if rng.random() < 0.5 else any_colour(rng)
    canvas = np.full((size[1], size[0], 3), ground * 255, np.uint8)
    for _ in range(rng.integers(2, 5)):
        turn, step, fan = _turn(rng), rng.uniform(12, 70), rng.uniform(0.4, 1)
        ends = [
            np.array([(-700, k * step), (700, k * step * fan)]) @ turn + np.array(size) / 2
            for k in np.arange(-20, 21) + rng.normal(0, 0.1, 41)
        ]
        colour = (any_colour(rng) * 255).tolist()
        cv2.polylines(
            canvas,
            [end.astype(np.int32) for end in ends],
            False,
            colour,
            int(rng.integers(1, 6)),
            cv2.LINE_AA,
        )
    return canvas.astype(np.float32) / 255


def _plain(rng: Rng, size: Size) -> np.ndarray:
    return _tinted(1 + noise(rng, size, 150) * 0.05, any_colour(rng) * rng.uniform(0.15, 0.9))


def _pale(rng: Rng, size: Size) -> np.ndarray:
    return _tinted(1 + noise(rng, size, 200) * 0.015, _pale_colour(rng))


def _cloth(rng: Rng, size: Size) -> np.ndarray:
    weave = (noise(rng, size, 1.5, 9) + noise(rng, size, 9, 1.5)) * 0.04 + noise(rng, size, 260, 90) * 0.05
    return _tinted(1 + weave, np.array(colorsys.hsv_to_rgb(rng.random(), 0.55, rng.uniform(0.3, 0.55))))


def _carpet(rng: Rng, size: Size) -> np.ndarray:
    pile = noise(rng, size, rng.uniform(1.5, 8)) * rng.uniform(0.08, 0.35)
    return _tinted(1 + pile, any_colour(rng) * 0.5 + rng.uniform(0, 0.35))


def _check(rng: Rng, size: Size) -> np.ndarray:
    period, cover = rng.uniform(14, 150), rng.choice([0.04, 0.12, 0.5])
    columns, rows = ((np.arange(n) % period < cover * period).astype(np.float32) for n in size)
    dye = (rows[:, None] + columns) / 2
    return (_pale_colour(rng).astype(np.float32) - _tinted(dye, 0.8 * (1 - any_colour(rng)))).astype(
        np.float32
    )


def _printed(rng: Rng, size: Size, motif: Callable[[Rng], list[np.ndarray]]) -> np.ndarray:
    ground = _pale_colour(rng) if rng.random() < 0.7 else any_colour(rng)
    canvas = np.full((size[1], size[0], 3), ground * 255, np.uint8)
    palette = [any_colour(rng) * 255 for _ in range(rng.integers(2, 6))]
    motifs = [motif(rng) for _ in range(24)]
    radius = rng.uniform(5, 30)
    for _ in range(min(700, int(size[0] * size[1] / radius**2 / rng.uniform(5, 25)))):
        place, turn = rng.random(2) * size, _turn(rng) * radius * rng.uniform(0.3, 1.3)
        parts = [(part @ turn + place).astype(np.int32) for part in motifs[rng.integers(24)]]
        cv2.fillPoly(canvas, parts, palette[rng.integers(len(palette))].tolist(), cv2.LINE_AA)
    return canvas.astype(np.float32) / 255


def _turn(rng: Rng) -> np.ndarray:
    angle = rng.uniform(0, 2 * np.pi)
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _chip(rng: Rng) -> list[np.ndarray]:
    sides = rng.integers(3, 10)
    angles = (np.arange(sides) + rng.uniform(-0.4, 0.4, sides)) * 2 * np.pi / sides
    ring = np.stack([np.cos(angles), np.sin(angles)], 1) * rng.uniform(0.7, 1, (sides, 1))
    return [ring * (1, rng.uniform(0.4, 1))]


def _flower(rng: Rng) -> list[np.ndarray]:
    along = np.linspace(0, 1, 9)
    side = np.stack([along, np.sin(np.pi * along ** rng.uniform(0.6, 1.7)) * rng.uniform(0.12, 0.3)], 1)
    leaf = np.concatenate([side, side[::-1] * (1, -1)])
    if rng.random() < 0.5:
        return [leaf * 1.6]
    petals = rng.integers(4, 8)
    spun = [(leaf @ (1, 1j) + 0.15) * np.exp(2j * np.pi * k / petals) for k in range(petals)]
    return [np.stack([petal.real, petal.imag], 1) for petal in spun]


def _dot(_: Rng) -> list[np.ndarray]:
    return [rounded_box(1.4, 1.4, 0.7)]


def _blotches(rng: Rng, size: Size) -> np.ndarray:
    canvas = _pale(rng, size) if rng.random() < 0.6 else _plain(rng, size)
    for _ in range(3):
        canvas[noise(rng, size, rng.uniform(6, 40)) > rng.uniform(0.8, 1.7)] = any_colour(rng)
    return cv2.blur(canvas, (3, 3))


SURFACES: dict[str, Callable[[Rng, Size], np.ndarray]] = {
    "wood": _wood,
    "grained": _grained,
    "lines": _lines,
    "plain": _plain,
    "pale": _pale,
    "cloth": _cloth,
    "carpet": _carpet,
    "check": _check,
    "terrazzo": lambda rng, size: _printed(rng, size, _chip),
    "floral": lambda rng, size: _printed(rng, size, _flower),
    "dots": lambda rng, size: _printed(rng, size, _dot),
    "blotches": _blotches,
}


def add_clutter(canvas: np.ndarray, rng: Rng) -> np.ndarray:
    """Return the surface with writing, cables, keys and odd objects on it."""
    canvas = cv2.convertScaleAbs(canvas, alpha=255)
    size = np.array(canvas.shape[1::-1])
    for _ in range(rng.integers(3, 14)):
        colour = (any_colour(rng) * 255).tolist()
        place, scale, kind = rng.random(2) * size, rng.uniform(8, 50), rng.integers(5)
        if kind == 0:
            text = "".join(rng.choice(list("SETOoD08abdegpq 69"), 7))
            cv2.putText(canvas, text, place.astype(int).tolist(), int(rng.integers(5)), scale / 20, colour, 2)
        elif kind == 1:
            path = place + np.cumsum(np.cumsum(rng.normal(0, scale / 6, (25, 2)), 0), 0)
            cv2.polylines(
                canvas, [path.astype(np.int32)], False, colour, int(rng.integers(1, 7)), cv2.LINE_AA
            )
        elif kind == 2:
            turn, key = _turn(rng) * scale, rounded_box(0.8, rng.uniform(0.5, 1.2), 0.12)
            keys = [
                ((np.add(key, (i, j * 1.4))) @ turn + place).astype(np.int32)
                for i in range(7)
                for j in range(3)
            ]
            cv2.fillPoly(canvas, keys, colour, cv2.LINE_AA)
        else:
            thing = _chip(rng)[0] if kind == 3 else rounded_box(1.0, rng.uniform(1, 7), rng.uniform(0, 0.5))
            points = (thing @ _turn(rng) * scale * rng.uniform(0.5, 2.5) + place).astype(np.int32)
            cv2.fillPoly(canvas, [points], colour, cv2.LINE_AA)
    return canvas.astype(np.float32) / 255
