"""Card contours: patches of paper or glare, about the size of a card, that no reading explains."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import cv2
import numpy as np

from vision.recognise.cards.candidates import CardCandidate, overlap
from vision.recognise.views import BURNT, LOG, Views, chroma, lightness

SEARCH_SIZE_PX = 240  # the long side of the smallest copy that will do
SEARCH_CARD_PX = 20  # and the size that the cards must keep in it
DIMMING = (0.2, 0.55, 0.95)  # log steps below the paper's brightness at which to cut
MAX_TINT = 0.13  # log colour distance from the cards' paper
UNKNOWN_PAPER_LEEWAY = 2.0  # times that, where no card was read
MAX_ELONGATION = 5.0
MIN_SQUARENESS = 0.88  # area over that of the smallest four-sided figure round it
# Areas are in cards. Beside the cards any piece of paper is suspect; elsewhere it must look like one.
BESIDE_CARDS = 1.75  # distance between centres, in card sizes
BESIDE_CUT_CARDS = 1.3  # what shows of a cut card lies nearer
BESIDE_AREA = (0.22, 3.5)
ELSEWHERE_AREA = (0.55, 1.7)
MIN_CUT_AREA = 0.08  # of a card that runs out of the picture
MIN_FILLED = 0.3  # of its hull; a finger or a symbol can take a deep bite
PALE_TABLE_SHARE = 0.3  # of the table; if more looks like paper, being paper says little
MIN_GLARE_STEP = 0.05  # in log brightness; paper that is itself burnt out shows no glare
MIN_EDGE_STEP = 0.3  # in brightness and colour together, within five pixels
MIN_CRISP_SHARE = 0.55  # of the contour
MAX_CLEAN_STEP = 0.035
MIN_CLEAN_SHARE = 0.35  # of the face; three striped symbols leave about half
MIN_INK_STEP = 0.06
MIN_INK_TINT = 0.04
MIN_INK_SHARE = 0.025
FACE_PX = 26
FACE_CORNERS = (
    np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * (FACE_PX + 6) - 3
)  # leaves out the rim

Kind = Literal["paper", "cut", "glare"]


@dataclass(frozen=True)
class Patch:
    corners: np.ndarray  # (4, 2), clockwise
    kind: Kind


def unexplained_patches(views: Views, cards: list[CardCandidate]) -> list[Patch]:
    paper = _PaperMap(views, cards)
    patches: list[Patch] = []
    bright, *shaded = (paper.paper(dimming) for dimming in DIMMING)
    for mask in (paper.glare, bright, *shaded):
        free = cv2.morphologyEx(mask.view(np.uint8) & paper.free, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        for contour in cv2.findContours(free, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            if len(contour) <= SEARCH_CARD_PX:
                continue
            patch = paper.patch(contour, glare=mask is paper.glare, bright=mask is bright)
            if patch and all(
                overlap(patch.corners, c) < 0.3
                for c in [p.corners for p in patches] + [c.corners for c in cards]
            ):
                patches.append(patch)
    return patches


class _PaperMap:
    """A small copy of the picture, compared with the paper of the cards nearest to each place."""

    def __init__(self, views: Views, cards: list[CardCandidate]) -> None:
        sizes = np.array([card.group.size for card in cards])
        shrink = min(
            max(views.width, views.height) / SEARCH_SIZE_PX,
            sizes.mean() / SEARCH_CARD_PX if cards else np.inf,
        )
        level = int(np.clip(np.log2(shrink), 0, len(views.levels) - 1))
        self.unit = 2**level
        self.sizes = sizes / self.unit
        self.centres = np.array([card.group.centre for card in cards]) / self.unit
        colours = cv2.LUT(views.levels[level], LOG)
        relative = colours - (self._local_paper(cards, colours.shape) if cards else views.log_white)
        self.light, self.tint = lightness(relative), cv2.magnitude(*chroma(relative))
        self.glare = (cv2.inRange(views.levels[level], (BURNT,) * 3, (255,) * 3) > 0) & (
            self.light > MIN_GLARE_STEP
        )
        self.free = np.ones(self.light.shape, np.uint8)
        for card in cards:
            grown = card.corners * 1.08 - card.group.centre * 0.08
            cv2.fillConvexPoly(self.free, np.round((grown + 0.5) / self.unit - 0.5).astype(np.int32), 0)

    def paper(self, dimming: float) -> np.ndarray:
        """Where the picture could show a card's paper, in a shadow no deeper than `dimming`."""
        return (self.tint < MAX_TINT * (1 if len(self.sizes) else UNKNOWN_PAPER_LEEWAY)) & (
            self.light > -dimming
        ) | self.glare

    @cached_property
    def pale_table(self) -> bool:
        return bool((self.paper(DIMMING[0]) & (self.free > 0)).sum() > PALE_TABLE_SHARE * self.free.sum())

    def _local_paper(self, cards: list[CardCandidate], shape: tuple[int, ...]) -> np.ndarray:
        x, y = np.meshgrid((np.arange(12) + 0.5) / 12 * shape[1], (np.arange(12) + 0.5) / 12 * shape[0])
        squared = (x[..., None] - self.centres[:, 0]) ** 2 + (y[..., None] - self.centres[:, 1]) ** 2
        weights = (squared + self.sizes**2) ** -2.0
        coarse = weights @ np.array([card.paper for card in cards]) / weights.sum(2, keepdims=True)
        return cv2.resize(coarse.astype(np.float32), shape[1::-1])

    def patch(self, contour: np.ndarray, glare: bool, bright: bool) -> Patch | None:
        """The patch that a contour shows, if it could be a card or hide one."""
        hull = cv2.convexHull(contour)
        filled, area = -cv2.contourArea(contour, oriented=True), cv2.contourArea(hull)
        centre, sides, _ = cv2.minAreaRect(hull)
        share, distance = self._compared_with_cards(np.array(centre), area)
        points = contour[:, 0]
        inner = points[((points > 1) & (points < np.array(self.light.shape[::-1]) - 2)).all(1)]
        cut = len(inner) < len(points)
        beside = distance < BESIDE_CARDS and (not cut or (distance < BESIDE_CUT_CARDS and share < 1))
        sliver = max(sides) > MAX_ELONGATION * min(sides) or share < BESIDE_AREA[0]
        if filled <= MIN_FILLED * area or len(hull) < 4 or share < MIN_CUT_AREA or (sliver and not cut):
            return None
        if not (
            distance < BESIDE_CARDS if glare else share < BESIDE_AREA[1] and self._has_crisp_edges(inner)
        ):
            return None
        corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
        corners = corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1].copy()
        patch = Patch((corners + 0.5) * self.unit - 0.5, "glare" if glare else "cut" if cut else "paper")
        if glare or (bright and beside and not self.pale_table):
            return patch
        if (
            sliver
            or area < MIN_SQUARENESS * cv2.contourArea(corners)
            or share > (1 if cut else ELSEWHERE_AREA[1])
        ):
            return None
        clean, inked = self._face(corners)
        whole = not cut and share > ELSEWHERE_AREA[0]
        if self.pale_table:
            return patch if whole and bright and inked else None
        blank = clean and filled > MIN_SQUARENESS * area
        return patch if (inked and (whole or bright)) or (blank and whole and bright) else None

    def _compared_with_cards(self, centre: np.ndarray, area: float) -> tuple[float, float]:
        """The area and distance, measured by the nearest card. With no card read, any fair size will do."""
        if not len(self.sizes):
            return float(self.light.size / 120 < area < self.light.size * 0.8), np.inf
        distances = np.hypot(*(self.centres - centre).T) / self.sizes
        return area / self.sizes[distances.argmin()] ** 2, distances.min()

    def _has_crisp_edges(self, points: np.ndarray) -> bool:
        """Unlike a pool of light."""
        x, y = points.T
        return bool((self._steps[y, x] > MIN_EDGE_STEP).sum() > MIN_CRISP_SHARE * len(points))

    @cached_property
    def _steps(self) -> np.ndarray:
        return cv2.morphologyEx(self.light - self.tint, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))

    def _face(self, corners: np.ndarray) -> tuple[bool, bool]:
        """Whether much of it is clean, unlike a piece of floor, and whether it shows coloured ink."""
        to_face = cv2.getPerspectiveTransform(corners, FACE_CORNERS)
        face, hue = (
            cv2.warpPerspective(plane, to_face, (FACE_PX, FACE_PX)) for plane in (self.light, self.tint)
        )
        ink = cv2.morphologyEx(face, cv2.MORPH_BLACKHAT, np.ones((FACE_PX // 2, FACE_PX // 2), np.uint8))
        clean = ink < MAX_CLEAN_STEP
        if clean.mean() < MIN_CLEAN_SHARE:
            return False, False
        coloured = (ink > MIN_INK_STEP) & (hue > hue[clean].mean() + MIN_INK_TINT)
        return True, bool(coloured.mean() > MIN_INK_SHARE)
