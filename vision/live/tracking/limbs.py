"""Finds the arms in one frame: where each comes in, and where its hand is. All in thumbnail pixels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.live.tracking.geometry import narrowed, widened
from vision.live.tracking.scene import Scene

# Lengths are in card sizes.
MAX_ENTRY_GAP = 0.2  # half the gap between two parts of one entry, such as an arm and its shadow
MIN_ENTRY_WIDTH = 0.25
MAX_ENTRY_WIDTH = 3.2  # of a wide sleeve at a slant, with its shadow
TIP_LENGTH = 0.3
STUMP_LENGTH = 2.0  # of the part by the entry, which gives the direction of an arm that meets another
ARM_RADIUS = 0.6
MIN_RADIUS = 0.08  # of a part of an arm; the blurred edge of another is thinner
MAX_SAME_ENTRY = 1.6  # between two glances
NEARBY = 0.3  # round a changed place, for the colours of the table there
MIN_TABLE_COLOUR_SHARE = 0.05  # by which a colour is commoner on that table than on the arm
COLOUR_SAMPLES = 24
ALIKE_LEVELS = 14  # difference of colour that counts as much as lying an arm's radius off its axis


@dataclass(frozen=True)
class Limb:
    entry: np.ndarray
    tip: np.ndarray
    direction: np.ndarray  # towards the tip, of length 1
    colours: np.ndarray
    crossed: bool = False  # it meets another, which may hide its hand


def limbs_in(scene: Scene, earlier: Sequence[Limb]) -> list[Limb]:
    """`earlier` limbs, of the last glance, lend their colours to arms that have met since."""
    limbs = []
    for thing in scene.intruders:
        arm = _without_vacated(thing, scene)
        if not (entries := _entries(arm, scene)):
            continue
        rows, columns = np.nonzero(arm)
        points = np.column_stack([columns, rows]).astype(np.float32)
        colours = scene.thumbnail.soft[rows, columns].astype(np.int16)
        if len(entries) == 1:
            limbs.append(_limb(entries[0], points, colours, scene.card_size))
        else:
            limbs += _parted(entries, points, colours, scene, earlier)
    return limbs


def _without_vacated(thing: np.ndarray, scene: Scene) -> np.ndarray:
    """The place of a card that has just been taken has changed too, but is no part of the arm."""
    cells, arm = _colour_cells(scene.thumbnail.soft), thing.copy()
    table = widened(thing & scene.places, NEARBY * scene.card_size) & ~scene.places & ~thing
    like_table, like_arm = _palette(cells[table]), _palette(cells[thing & scene.between])
    arm[thing & scene.places] = (like_table <= like_arm + MIN_TABLE_COLOUR_SHARE)[cells[thing & scene.places]]
    return widened(narrowed(arm, MIN_RADIUS * scene.card_size), MIN_RADIUS * scene.card_size)


def _colour_cells(picture: np.ndarray) -> np.ndarray:
    blue, green, red = cv2.split(picture >> 4)
    return (blue.astype(np.int16) << 8) | (green << 4) | red


def _palette(cells: np.ndarray) -> np.ndarray:
    """For each cell of the colour cube, the share of some pixels that lie in it or next to it."""
    cube = np.bincount(cells, minlength=16**3).reshape(16, 16, 16) / max(1, len(cells))
    for _ in range(3):
        spread = cube.copy()
        spread[1:] += cube[:-1]
        spread[:-1] += cube[1:]
        cube = spread.transpose(1, 2, 0)
    return cube.ravel()


def _entries(thing: np.ndarray, scene: Scene) -> list[np.ndarray]:
    crossing = thing & scene.border
    if not crossing.any():
        return []
    count, labels = cv2.connectedComponents(widened(crossing, MAX_ENTRY_GAP * scene.card_size).view(np.uint8))
    rows, columns = np.nonzero(crossing)
    points, which = np.column_stack([columns, rows]), labels[rows, columns]
    parts = [points[which == label] for label in range(1, count)]
    return [
        _outer_end(part, scene)
        for part in parts
        if np.ptp(part, axis=0).max() > MIN_ENTRY_WIDTH * scene.card_size
    ]


def _outer_end(crossing: np.ndarray, scene: Scene) -> np.ndarray:
    """The middle of an entry. An arm that lies along the edge of the picture came in at its outer end."""
    if np.ptp(crossing, axis=0).max() > MAX_ENTRY_WIDTH * scene.card_size:
        outermost = crossing[np.hypot(*(crossing - np.array(scene.thumbnail.size) / 2).T).argmax()]
        crossing = crossing[np.hypot(*(crossing - outermost).T) < 2 * ARM_RADIUS * scene.card_size]
    return crossing.mean(0)


def _direction(entry: np.ndarray, points: np.ndarray) -> np.ndarray:
    towards = points.mean(0) - entry
    return towards / (math.hypot(*towards) or 1)


def _limb(
    entry: np.ndarray, points: np.ndarray, colours: np.ndarray, size: float, known: np.ndarray | None = None
) -> Limb:
    """`known` colours are given for an arm that meets another, whose own may be mixed up."""
    direction = _direction(entry, points)
    along = points @ direction
    tip = points[along >= along.max() - TIP_LENGTH * size].mean(0)
    return Limb(entry, tip, direction, _some(colours) if known is None else known, known is not None)


def _some(colours: np.ndarray) -> np.ndarray:
    return colours[np.linspace(0, len(colours) - 1, COLOUR_SAMPLES + 2).astype(int)[1:-1]]


def _parted(
    entries: list[np.ndarray], points: np.ndarray, colours: np.ndarray, scene: Scene, earlier: Sequence[Limb]
) -> list[Limb]:
    """Arms that touch or cross. Each pixel goes to the one whose line and colours it fits best."""
    size = scene.card_size
    distances = np.array([np.hypot(*(points - entry).T) / size for entry in entries])
    costs, palettes = [], []
    for k, entry in enumerate(entries):
        stump = (distances.argmin(0) == k) & (distances[k] <= distances[k].min() + STUMP_LENGTH)
        stump[distances[k].argmin()] = True
        same = [limb for limb in earlier if math.dist(limb.entry, entry) < MAX_SAME_ENTRY * size]
        palette = np.concatenate(
            [_some(colours[stump]), *(limb.colours[:COLOUR_SAMPLES] for limb in same[:1])]
        )
        right, down = _direction(entry, points[stump])
        aside = np.abs((points - entry) @ (down, -right)) / size
        unlike = np.abs(colours[:, None] - palette).max(2).min(1) / ALIKE_LEVELS
        costs.append(np.maximum(aside / ARM_RADIUS, 1) + np.minimum(unlike, 3) + distances[k] / 10)
        palettes.append(palette[-COLOUR_SAMPLES:])
    limbs, owners, (columns, rows) = [], np.argmin(costs, axis=0), points.astype(int).T
    for k, entry in enumerate(entries):
        part = np.zeros(scene.thumbnail.shape, bool)
        part[rows, columns] = owners == k
        own = widened(narrowed(part, MIN_RADIUS * size), MIN_RADIUS * size)[rows, columns]
        if own.any():
            limbs.append(_limb(entry, points[own], colours, size, palettes[k]))
    return limbs
