"""Card faces in many styles, so that the classifier learns the game and not one printing of it."""

from __future__ import annotations

import colorsys
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision import artwork
from vision.core import Card
from vision.core.cards import COLOURS, SHAPES

# Ranges of (hue in degrees, saturation, value) over which printings and cameras spread each ink.
INK_RANGES = {
    "red": ((-17, 19), (0.68, 1.0), (0.68, 1.0)),
    "green": ((100, 168), (0.5, 1.0), (0.3, 0.8)),
    "purple": ((250, 312), (0.45, 0.9), (0.18, 0.7)),
    "blue": ((212, 245), (0.55, 1.0), (0.35, 0.85)),
    "yellow": ((35, 66), (0.65, 1.0), (0.75, 1.0)),
    "cyan": ((186, 202), (0.7, 1.0), (0.7, 1.0)),
}
DRAWN_SHADINGS = ("stripes", "tint", "mesh", "dots")
# One side each of other squiggles that decks use: a slim tilde and a fat bean.
TILDE_KNOTS = ((-0.55, -1.0), (0.3, -0.82), (0.74, -0.42), (0.6, 0.0), (0.5, 0.35), (0.74, 0.68), (1.0, 0.88))
BEAN_KNOTS = (
    (-0.2, -1.0),
    (0.62, -0.78),
    (0.95, -0.38),
    (0.72, 0.04),
    (0.6, 0.34),
    (0.84, 0.6),
    (0.86, 0.88),
)
# Outlines from a half size, and a number from 0 to 1 that varies them.
UNFAMILIAR_FIGURES: dict[str, Callable[[np.ndarray, float], np.ndarray]] = {
    "rounded rectangle": lambda half, v: rounded_box(2 * half[0], 2 * half[1], half[0] * (0.3 + 0.42 * v)),
    "hexagon": lambda half, v: _mirrored([(1, 0.35 + 0.3 * v), (0, 1)]) * half,
    "hourglass": lambda half, v: _mirrored([(0.35 + 0.3 * v, 0), (1, 1)]) * half,
    "star": lambda half, v: _mirrored([(0.55, 0), (1, 0.45), (0.35 + 0.15 * v, 0.5), (0, 1)]) * half,
}
SUBPIXEL_BITS = 4


def _own_outlines() -> dict[str, np.ndarray]:
    return {shape: np.array(artwork.symbol_outline(shape)) for shape in ("oval", "diamond", "squiggle")}


def _own_inks() -> dict[str, np.ndarray]:
    return {name: np.array(rgb[::-1]) / 255 for name, rgb in artwork.INKS.items()}


@dataclass(frozen=True)
class Style:
    """One printing of the deck, in millimetres. The default is the project's own."""

    size: tuple[float, float] = artwork.CARD_SIZE
    radius: float = artwork.CORNER_RADIUS
    pitch: float = artwork.SYMBOL_PITCH
    pair_pitch: float = artwork.SYMBOL_PITCH  # some decks space two symbols wider than three
    stroke: float = artwork.STROKE_WIDTH
    stripe_pitch: float = artwork.STRIPE_PITCH
    stripe_cover: float = artwork.STRIPE_WIDTH / artwork.STRIPE_PITCH
    stripe_angle: float = 0.0
    shading: str = "stripes"  # or "speckles", "tint", "mesh" or "dots"
    outlines: dict[str, np.ndarray] = field(default_factory=_own_outlines)
    inks: dict[str, np.ndarray] = field(default_factory=_own_inks)  # BGR, 0 to 1
    unfamiliar: frozenset[str] = frozenset()  # colours and shapes drawn as in no real deck

    def symbol_centres(self, count: int) -> np.ndarray:
        return (np.arange(count) - (count - 1) / 2) * (self.pair_pitch if count == 2 else self.pitch)


def random_style(rng: np.random.Generator, screenshot: bool = False) -> Style:
    kind = "drawn" if screenshot else rng.choice(["printed", "european", "drawn"], p=[0.64, 0.18, 0.18])
    style = _style_of_kind(rng, kind)
    if kind == "drawn" and rng.random() < 0.25:
        style = with_unfamiliar_ink(
            style, rng.choice(COLOURS), rng.choice(["yellow", "cyan"], p=[0.7, 0.3]), rng
        )
    if kind == "drawn" and rng.random() < 0.3:
        figure = rng.choice(list(UNFAMILIAR_FIGURES), p=[0.46, 0.18, 0.18, 0.18])
        style = with_unfamiliar_shape(style, rng.choice(SHAPES), figure, rng)
    return style


def with_unfamiliar_ink(style: Style, colour: str, ink: str, rng: np.random.Generator) -> Style:
    """The deck with `ink`, of INK_RANGES, in place of one of its colours."""
    return replace(
        style, inks=style.inks | {colour: random_ink(rng, ink)}, unfamiliar=style.unfamiliar | {colour}
    )


def with_unfamiliar_shape(style: Style, shape: str, figure: str, rng: np.random.Generator) -> Style:
    """The deck with `figure`, of UNFAMILIAR_FIGURES, in place of one of its shapes."""
    outline = UNFAMILIAR_FIGURES[figure](np.abs(style.outlines["oval"]).max(0), rng.random())
    return replace(style, outlines=style.outlines | {shape: outline}, unfamiliar=style.unfamiliar | {shape})


def _mirrored(quarter: ArrayLike) -> np.ndarray:
    """A whole outline, from the quarter that leads from the x axis to the y axis."""
    arc = np.array(quarter)
    return np.concatenate([arc, arc[::-1] * (-1, 1), -arc, arc[::-1] * (1, -1)])


def _style_of_kind(rng: np.random.Generator, kind: str) -> Style:
    drawn, european = kind == "drawn", kind == "european"
    height = rng.uniform(30, 46) if drawn else rng.uniform(34, 42)
    width = min(21, height / (rng.uniform(2.3, 2.9) if european else rng.uniform(1.85, 2.35)))
    stroke = rng.uniform(0.45, 0.9) if european else rng.uniform(0.7, 1.6)
    if drawn:
        stroke = width * rng.uniform(0.04, 0.2 if rng.random() < 0.6 else 0.31)
        width, height = width - stroke / 2, height - stroke / 2
    pitch = min(27, width * rng.uniform(1.1 if drawn else 1.15, 1.5 if drawn else 1.4) + stroke)
    length = max(rng.uniform(76, 98) if drawn else rng.uniform(84, 91), 2 * pitch + width + stroke + 7)
    third = "blue" if rng.random() < 0.15 else "purple"
    return Style(
        size=(length, rng.uniform(54, 64 if drawn else 59)),
        radius=rng.uniform(0.5, 11) if drawn else rng.uniform(3, 6),
        pitch=pitch,
        pair_pitch=pitch * (rng.uniform(1, 1.25) if drawn and rng.random() < 0.3 else 1),
        stroke=stroke,
        stripe_pitch=rng.uniform(1.8, 6) if drawn else rng.uniform(1.0, 1.9),
        stripe_cover=rng.uniform(0.13, 0.55) if drawn else rng.uniform(0.17, 0.42),
        stripe_angle=rng.choice([0, 45, 90, -45], p=[0.46, 0.12, 0.3, 0.12]) if drawn else 0,
        shading="speckles"
        if european
        else rng.choice(DRAWN_SHADINGS, p=[0.74, 0.1, 0.08, 0.08])
        if drawn
        else "stripes",
        outlines=_random_outlines(rng, width, height, european),
        inks={
            "red": random_ink(rng, "red"),
            "green": random_ink(rng, "green"),
            "purple": random_ink(rng, third),
        },
    )


def random_ink(rng: np.random.Generator, name: str) -> np.ndarray:
    hue, saturation, value = (rng.uniform(*bounds) for bounds in INK_RANGES[name])
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1])


def _random_outlines(
    rng: np.random.Generator, width: float, height: float, european: bool
) -> dict[str, np.ndarray]:
    half = np.array([width, height]) / 2
    knots = np.tensordot(rng.dirichlet([0.6] * 3), [artwork.SQUIGGLE_KNOTS, TILDE_KNOTS, BEAN_KNOTS], 1)
    knots += rng.normal(0, (0.05, 0.025), knots.shape)
    squiggle = np.array(artwork.half_turn_spline(knots.tolist()))
    squiggle[:, 0] += rng.uniform(-0.15, 0.2) * squiggle[:, 1]
    squiggle *= (
        half / np.abs(squiggle).max(0) * (rng.choice([-1, 1]) * rng.uniform(0.9, 1.05), rng.uniform(0.9, 1))
    )
    oval = np.array(
        artwork.symbol_outline("oval", (width * rng.uniform(0.92, 1), height * rng.uniform(0.93, 1)))
    )
    diamond = np.array(artwork.symbol_outline("diamond", (width * rng.uniform(0.98, 1.06), height * 1.03)))
    if european or rng.random() < 0.05:
        turn = np.linspace(0, 2 * np.pi, 48, endpoint=False)
        oval = np.stack([np.cos(turn), np.sin(turn)], 1) * half
    if european:
        diamond = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half * (rng.uniform(0.8, 0.95), 0.95)
    return {"oval": oval, "diamond": diamond, "squiggle": squiggle}


def draw_face(
    card: Card | None, style: Style, px_per_mm: float, rng: np.random.Generator
) -> list[np.ndarray]:
    """Two uint8 pictures with the card in their middle: where there is ink, and where there is card."""
    length, breadth = style.size
    shape = round((breadth + 4) * px_per_mm), round((length + 4) * px_per_mm)
    middle = (np.array(shape[::-1]) - 1) / 2

    def fixed(points: np.ndarray) -> np.ndarray:
        return np.round((points * px_per_mm + middle) * 2**SUBPIXEL_BITS).astype(np.int32)

    stock, ink = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
    cv2.fillPoly(stock, [fixed(rounded_box(length, breadth, style.radius))], 255, cv2.LINE_AA, SUBPIXEL_BITS)
    if card is not None:
        outlines = [fixed(style.outlines[card.shape] + (x, 0)) for x in style.symbol_centres(card.count)]
        if card.fill != "open":
            cv2.fillPoly(ink, outlines, 255, cv2.LINE_AA, SUBPIXEL_BITS)
        if card.fill == "striped":
            ink = (ink * _shading(style, shape, px_per_mm, rng)).astype(np.uint8)
        stroke = style.stroke * px_per_mm
        line = np.zeros(shape, np.uint8)
        # OpenCV's soft lines come out about a pixel wider than asked.
        strength = int(255 * min(1, stroke / 1.4))
        cv2.polylines(line, outlines, True, strength, max(1, round(stroke - 1)), cv2.LINE_AA, SUBPIXEL_BITS)
        ink = np.maximum(ink, line)
    return [ink, stock]


def draw_back(style: Style, px_per_mm: float, shape: tuple[int, ...]) -> np.ndarray:
    """The ink on a card's back: a dark panel with pale lettering."""
    ink = np.zeros(shape, np.uint8)
    middle = np.array(shape[::-1]) / 2
    panel = rounded_box(style.size[0] - 7, style.size[1] - 7, 2) * px_per_mm + middle
    cv2.fillPoly(ink, [panel.astype(np.int32)], 255)
    cv2.putText(ink, "CARD", (middle * (0.35, 1.3)).astype(int).tolist(), 0, px_per_mm * 0.8, 0, 4)
    return ink


def rounded_box(length: float, breadth: float, radius: float) -> np.ndarray:
    turn = np.linspace(0, np.pi / 2, 7)
    arc = np.stack([np.cos(turn), np.sin(turn)], 1) * radius + (length / 2 - radius, breadth / 2 - radius)
    return _mirrored(arc)


def _shading(style: Style, shape: tuple[int, int], px_per_mm: float, rng: np.random.Generator) -> np.ndarray:
    """The share of ink at each pixel inside a striped symbol."""
    if style.shading == "tint":
        return np.array(style.stripe_cover)
    if style.shading == "speckles":
        grain = max(1.0, 0.45 * style.stripe_pitch * px_per_mm)
        dots = rng.random((int(shape[0] / grain), int(shape[1] / grain))) < style.stripe_cover + 0.05
        return cv2.resize(dots.astype(np.float32), shape[::-1])
    period = style.stripe_pitch * px_per_mm
    if period < 2.2:
        return np.array(style.stripe_cover)
    if style.shading == "stripes":
        return _lines(shape, period, style.stripe_cover, style.stripe_angle)
    if style.shading == "mesh":
        return np.maximum(
            *(_lines(shape, period, style.stripe_cover / 2, style.stripe_angle + a) for a in (0, 90))
        )
    return np.minimum(
        *(_lines(shape, period, style.stripe_cover**0.5, style.stripe_angle + a) for a in (0, 90))
    )


def _lines(shape: tuple[int, int], period: float, cover: float, degrees: float) -> np.ndarray:
    across = np.arange(shape[0], dtype=np.float32)[:, None]
    if degrees:
        angle = np.radians(degrees)
        across = across * np.cos(angle) + np.arange(shape[1], dtype=np.float32) * np.sin(angle)

    def ink_up_to(position: np.ndarray) -> np.ndarray:
        return position // period * period * cover + np.minimum(position % period, period * cover)

    return np.clip(ink_up_to(across + 1) - ink_up_to(across), 0, 1)
