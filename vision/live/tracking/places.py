"""What is seen in the place of one card: the bare table, an arm, or nothing, as it is out of view."""

from __future__ import annotations

from enum import Enum, IntEnum, auto
from functools import cached_property

import cv2
import numpy as np

from vision.live.tracking.geometry import Outlines, narrowed, size_of, widened
from vision.live.tracking.scene import CARD_MARGIN, SURROUND, Scene

INNER_SHARE = 0.85  # of a card's sides, to stay clear of its edge
MIN_IN_VIEW = 0.35  # share of a place, to judge it
MAX_REST_SHARE = 0.3  # of a place; if other cards leave less, they have taken it
MIN_TABLE_SHARE = 0.8  # of a bare place; the rest may be a knot or a crumb
MIN_SEALED_SHARE = 0.9  # of the surround, unchanged: no arm reaches a place without crossing it
SEALED_SLACK = 2.0  # times the usual difference of colour, for the shading of a place that nothing reaches
MAX_INTRUDER_SHARE = 0.25  # of a bare place, that has the colours of an arm which reaches it
MIN_NEW_SHARE = 0.1  # of a place that a card changes even on a white table
MAX_TOUCH_SHARE = 0.04  # of the rim of a card that has been let go
MIN_COVERING_SHARE = 0.15  # of the surround, crossed by any arm that is wide enough to hide a card
MIN_ARM_AREA = 0.4  # cards, outside all of them
NEAR_GROWTH = 3.5  # of a place, for the part of an arm that may be like the part that covers it
MAX_RARITY = 4  # how much rarer a colour may be round a place than in it, and still explain it
COLOUR_SLACK = 5  # levels
COLOUR_SLACK_SHARE = 0.05  # and of the brightness
SAMPLES = 160  # pixels that stand for a region's colours
GRAIN_WINDOW = (13, 13)  # thumbnail pixels, about a finger
MIN_GRAIN_TO_NOISE = 5  # ratio of powers
MIN_GRAIN_LEVELS = 1.2  # standard deviation from which a surface has a pattern to compare
MIN_GRAIN_KEPT = 0.45  # correlation under which that pattern has been covered
MIN_SHADOW_GRAIN_KEPT = 0.85  # correlation over which a change of brightness is only a shadow


class Footing(IntEnum):
    """How well a frame is placed on the known table."""

    LOST = auto()  # it shows something else, or the table from nobody knows where
    SMEARED = auto()  # the camera swings: known cards can be confirmed, and nothing more
    ROUGH = auto()  # a card that is a little off its place need not have moved
    EXACT = auto()


class Bareness(Enum):
    NOT_BARE = auto()
    AMBIGUOUS = auto()  # it looks like the table, and so does something that reaches it
    BARE = auto()


class Places:
    """Answers for a frame that has been read."""

    def __init__(
        self, scene: Scene, table: np.ndarray, cards: Outlines, footing: Footing, *, fresh: bool
    ) -> None:
        """`table` masks what was known to be table, and `cards` were read for sure, wherever they lie.

        A `fresh` background is this very frame, and so shows no change even where there is an arm.
        """
        self.scene, self.fresh, self._cards, self._mask = scene, fresh, cards, scene.thumbnail.mask
        self.footing, self._table = footing, table & ~scene.places

    def is_new(self, place: np.ndarray) -> bool:
        """Whether this place has lately been in view without what lies there now."""
        inside = self._mask([place], INNER_SHARE)
        return bool(
            inside.any()
            and self.scene.shared[inside].all()
            and self.scene.changed[inside].mean() > MIN_NEW_SHARE
        )

    def in_view(self, place: np.ndarray) -> float:
        """The share of a place that the frame shows."""
        small = self.scene.thumbnail.small(place)
        if (small >= 0).all() and (small < self.scene.thumbnail.size).all():
            return 1.0
        return min(1.0, float(self._mask([place]).sum()) / size_of(small) ** 2)

    def is_touched(self, place: np.ndarray) -> bool:
        """Whether an arm lies against this place, or over it."""
        if not self.scene.intruders or not self.scene.is_familiar:
            return False
        rim = self._mask([place], CARD_MARGIN**2) & ~self._mask([place], CARD_MARGIN)
        return bool((rim & self.scene.intruded).sum() > MAX_TOUCH_SHARE * rim.sum())

    def bareness(self, place: np.ndarray) -> Bareness:
        """Whether all that is seen in a card's place is the table, or other cards."""
        scene, inside = self.scene, self._mask([place], INNER_SHARE)
        if self.in_view(place) < MIN_IN_VIEW or not inside.any():
            return Bareness.NOT_BARE
        rest = inside & ~self._mask(self._cards, 1 / INNER_SHARE)
        if rest.sum() <= MAX_REST_SHARE * inside.sum():
            return Bareness.BARE
        colours, surround = self._colours(rest), self._mask([place], SURROUND) & ~scene.places
        unchanged = (surround & scene.shared & ~scene.changed).sum()
        leniency = SEALED_SLACK if not self.fresh and unchanged > MIN_SEALED_SHARE * surround.sum() else 1
        palettes = (self._colours(self._table & ~scene.changed & where) for where in (surround, scene.shared))
        if all(_explained(colours, palette, leniency) < MIN_TABLE_SHARE for palette in palettes):
            return Bareness.NOT_BARE
        near, least = self._mask([place], NEAR_GROWTH) & ~scene.places, MIN_ARM_AREA * scene.card_size**2
        arms = [arm & self._foreign & scene.between for arm in self._intruders if (arm & inside).any()]
        wide = [
            a for a in arms if a.sum() > least or (a & surround).sum() > MIN_COVERING_SHARE * surround.sum()
        ]
        parts = (arm & near if (arm & near).any() else arm for arm in wide)
        alike = any(_explained(colours, self._colours(part), leniency) > MAX_INTRUDER_SHARE for part in parts)
        return Bareness.AMBIGUOUS if alike else Bareness.BARE

    def _colours(self, where: np.ndarray) -> np.ndarray:
        pixels = np.flatnonzero(where)
        chosen = pixels[np.linspace(0, len(pixels) - 1, min(SAMPLES, len(pixels))).astype(int)]
        return self.scene.thumbnail.soft.reshape(-1, 3)[chosen].astype(np.int16)

    @cached_property
    def _intruders(self) -> list[np.ndarray]:
        """The grain alone shows an arm only where it can be followed out of the zone."""
        patches, scene = self.scene.patches_in(self._foreign, self.scene.intruded), self.scene
        return [patch for patch in patches if (patch & (scene.border | scene.intruded)).any()]

    @cached_property
    def _foreign(self) -> np.ndarray:
        """The changes, told by the table's grain too: a shadow keeps it, and any arm hides it."""
        scene = self.scene
        patterned, kept = _grain(
            scene.comparison.expected, scene.thumbnail.soft, scene.shared & narrowed(scene.between, 1)
        )
        covered, shaded = patterned & (kept < MIN_GRAIN_KEPT), patterned & (kept > MIN_SHADOW_GRAIN_KEPT)
        return (scene.changed | covered) & ~shaded & ~widened(scene.ghosts, GRAIN_WINDOW[0] // 2)


def _explained(colours: np.ndarray, palette: np.ndarray, leniency: float = 1) -> float:
    """The share of some colours that a palette accounts for. A speck in it explains no great area."""
    if not len(palette):
        return 0.0
    slack = (leniency * (COLOUR_SLACK + COLOUR_SLACK_SHARE * colours.max(1, keepdims=True))).astype(np.int16)

    def share_alike(others: np.ndarray) -> np.ndarray:
        blue, green, red = (np.abs(colours[:, k, None] - others[:, k]) for k in range(3))
        return (np.maximum(np.maximum(blue, green), red) <= slack).mean(1)

    return float(np.minimum(1, MAX_RARITY * share_alike(palette) / share_alike(colours)).mean())


def _grain(before: np.ndarray, now: np.ndarray, table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the table had a pattern above the noise, and its correlation with what is there now."""
    weight = table.astype(np.float32)
    total = cv2.blur(weight, GRAIN_WINDOW) + 1e-3

    def nearby(values: np.ndarray) -> np.ndarray:
        return cv2.blur(values * weight, GRAIN_WINDOW) / total

    old, new = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32) for picture in (before, now))
    old, new = old - nearby(old), new - nearby(new)
    old_power, new_power = nearby(old * old), nearby(new * new)
    kept = nearby(old * new) / np.sqrt(np.abs(old_power * new_power) + 1e-3)
    noise = np.median((old_power * (1 - kept))[table][::16]) if table.any() else 0
    return table & (old_power > max(MIN_GRAIN_LEVELS**2, MIN_GRAIN_TO_NOISE * noise)), kept
