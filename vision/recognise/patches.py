"""Card contours: patches of paper, the size and shape of a card, that no reading explains."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.recognise.sightings import Sighting, expected_log_size, overlap
from vision.recognise.views import LOG, Views, chroma, lightness

SEARCH_SIZE_PX = 320  # the long side of the smallest copy that will do
DIMMING = (0.2, 0.55, 0.95)  # log steps below the paper's brightness at which to cut
MAX_TINT = 0.13  # log colour distance from the cards' paper
AREA_RANGE = (0.55, 1.7)  # of a card nearby
MIN_CUT_AREA = 0.2  # the same, for a patch that runs out of the picture
MIN_SQUARENESS = 0.88  # area over that of the smallest four-sided figure round it
MAX_ELONGATION = 5.0
MIN_EDGE_STEP = 0.1  # in log brightness
MAX_CLEAN_STEP = 0.035
MIN_INK_STEP = 0.06
MIN_INK_TINT = 0.04
MIN_INK_SHARE = 0.025
FACE_PX = 26
FACE_CORNERS = (
    np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * (FACE_PX + 6) - 3
)  # leaves out the rim
MIN_CLEAN_SHARE = 0.35  # of the face; three striped symbols leave about half


@dataclass(frozen=True)
class Patch:
    corners: np.ndarray  # (4, 2), clockwise
    cut: bool  # by the edge of the picture


def unexplained_patches(views: Views, cards: list[Sighting]) -> list[Patch]:
    level = max([k for k, v in enumerate(views.levels) if max(v.shape) >= SEARCH_SIZE_PX], default=0)
    unit = 2**level
    colours = cv2.LUT(views.levels[level], LOG)
    paper = np.median([card.paper for card in cards], axis=0) if cards else np.log(views.white + 5)
    light = lightness(colours) - lightness(paper)
    tint = cv2.magnitude(*(plane - base for plane, base in zip(chroma(colours), chroma(paper), strict=True)))
    free = (tint < MAX_TINT).astype(np.uint8)
    for card in cards:
        grown = card.corners + (card.corners - card.corners.mean(0)) * 0.06
        cv2.fillConvexPoly(free, np.round((grown + 0.5) / unit - 0.5).astype(np.int32), 0)
    patches: list[Patch] = []
    for dimming in DIMMING:
        mask = cv2.morphologyEx(free & (light > -dimming), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            patch = _as_patch(contour, light, tint, unit, cards) if len(contour) > 24 else None
            if patch and all(overlap(patch.corners, other.corners) < 0.3 for other in [*patches, *cards]):
                patches.append(patch)
    return patches


def _as_patch(
    contour: np.ndarray, light: np.ndarray, tint: np.ndarray, unit: int, cards: list[Sighting]
) -> Patch | None:
    hull, area = cv2.convexHull(contour), cv2.contourArea(contour)
    left, top, width, height = cv2.boundingRect(hull)
    cut = left <= 1 or top <= 1 or left + width >= light.shape[1] - 1 or top + height >= light.shape[0] - 1
    if len(hull) < 4 or area <= 0.6 * cv2.contourArea(hull):
        return None
    centre, sides, _ = cv2.minAreaRect(hull)
    if cards:
        sizes = np.log([card.group.size for card in cards])
        usual = expected_log_size(
            np.array([centre]) * unit, np.array([c.group.centre for c in cards]), sizes
        )[0]
        share = cv2.contourArea(hull) * unit**2 / np.exp(2 * usual)
        fits = (MIN_CUT_AREA if cut else AREA_RANGE[0]) < share < AREA_RANGE[1]
    else:
        fits = not cut and area > light.size / 400 and max(sides) > 1.15 * min(sides)
    if not fits or max(sides) > MAX_ELONGATION * min(sides):
        return None
    corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
    if cv2.contourArea(hull) < MIN_SQUARENESS * cv2.contourArea(corners):
        return None
    if not _has_crisp_edges(light, contour[:, 0]) or not _has_a_cards_face(light, tint, corners, cut):
        return None
    clockwise = corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1]
    return Patch((clockwise + 0.5) * unit - 0.5, cut)


def _has_crisp_edges(light: np.ndarray, contour: np.ndarray) -> bool:
    """Unlike a pool of light."""
    x, y = contour[((contour > 1) & (contour < np.array(light.shape[::-1]) - 2)).all(1)].T
    slope = np.hypot(light[y, x + 1] - light[y, x - 1], light[y + 1, x] - light[y - 1, x])
    return bool(2 * (slope > MIN_EDGE_STEP).sum() > len(slope))


def _has_a_cards_face(light: np.ndarray, tint: np.ndarray, corners: np.ndarray, cut: bool) -> bool:
    """Much of it is clean, unlike a piece of floor. A cut one, whose shape says little, must show coloured ink."""
    to_face = cv2.getPerspectiveTransform(corners, FACE_CORNERS)
    face, hue = (cv2.warpPerspective(plane, to_face, (FACE_PX, FACE_PX)) for plane in (light, tint))
    ink = cv2.morphologyEx(face, cv2.MORPH_BLACKHAT, np.ones((FACE_PX // 2, FACE_PX // 2), np.uint8))
    clean = ink < MAX_CLEAN_STEP
    if clean.mean() < MIN_CLEAN_SHARE:
        return False
    coloured = (ink > MIN_INK_STEP) & (hue > hue[clean].mean() + MIN_INK_TINT)
    return not cut or bool(coloured.mean() > MIN_INK_SHARE and face[clean].mean() > -DIMMING[1])
