"""Where no card was read: whether the picture may show cards all the same, too small or blurred to read."""

from __future__ import annotations

import cv2
import numpy as np

from vision.recognise.symbols.reading import Symbols
from vision.recognise.table.faces import SHADOW_TINT
from vision.recognise.table.unread import Unread
from vision.recognise.views import LOG, Views, chroma, lightness

MIN_PICTURE_PX = 320  # in a smaller picture a table of cards is too small to be read
FOCUS_PX = 640  # the long side at which focus is judged
MIN_CONTRAST = 35  # grey levels; a picture with less is of a bare table
MIN_SHARPNESS = 0.24  # share of the contrast within 21 px that its sharpest edges make within 3 px
MAX_PICTURE_PX = 1300  # larger copies are not searched
CLOSE_UP_RADIUS = 0.1  # of the picture's short side; round so large a symbol its card is out of view
MIN_CLOSE_UP_TINT = 0.1  # between the shares of two channels that its ink takes
MAX_CLOSE_UP_ASPECT = 2.9
MIN_MARKS, MAX_MARKS = 3, 200
MARK_PX = 25  # a spot of ink is narrower than this in some copy of the picture
MIN_SPOT_TINT = 0.045  # log colour distance from the paper round it
MIN_SPOT_STEP = 0.02  # in log brightness
MAX_PAPER_TINT = 0.2  # from the picture's white
MAX_PAPER_SHADE = 0.45
MIN_PAPER = LOG[50]  # anything darker is mostly noise
PIECE_STEPS = (0.15, 0.4, 0.8)  # log steps below the brightest at which to cut out pieces of paper
MIN_MARK_PX = 10  # in area
# How much of the smallest rectangle round it a mark must fill, and how much of the table between them all do.
SPOTS, PIECES = (0.5, 0.03), (0.75, 0.25)
MIN_OWN_SHARE = 0.7  # of all that is marked between them
MIN_DETAIL = 20  # grey levels within 3 px
MIN_ISLAND_PX, MAX_ISLAND_SHARE = 100, 0.05
MIN_BUSY = 0.12  # share of the island
MIN_LONE_SHARE = 0.02  # of the picture
MIN_SQUARENESS = 0.9  # area over that of the smallest four-sided figure round it
LONE_PAPER = (0.2, 0.97)  # share of that area
MAX_ELONGATION = 3.5
MAX_AREA_RATIO = 2.5  # between cards of one table


def unseen_cards(views: Views, symbols: Symbols, inked: list[np.ndarray]) -> list[Unread]:
    """`inked` are outlines round ink that is like a symbol."""
    close = symbols.blobs.sizes > CLOSE_UP_RADIUS * min(views.width, views.height)
    close &= np.ptp(symbols.inks, axis=1) > MIN_CLOSE_UP_TINT
    close &= symbols.blobs.radii.max(1) < MAX_CLOSE_UP_ASPECT * symbols.blobs.radii.min(1)
    if close.any():
        return [_round(symbols.blobs.contours[close][0])._replace(code="unread_cut")]
    if _is_too_coarse(views):
        return [_round(views.box.reshape(2, 2))]
    for level, picture in reversed(list(enumerate(views.levels))):
        if max(picture.shape) > MAX_PICTURE_PX or min(picture.shape[:2]) < MARK_PX:
            continue
        colours = cv2.LUT(picture, LOG)
        masks = [(_spots_of_ink(colours), *SPOTS), *((mask, *PIECES) for mask in _pieces_of_paper(colours))]
        for mask, min_filled, min_density in masks:
            if len(points := _laid_out(mask.view(np.uint8), min_filled, min_density)):
                return [_round(points * 2**level)]
    return [Unread(corners, "unread") for corners in inked] or _lone_card(views) or _small_island(views)


def _small_island(views: Views) -> list[Unread]:
    """Fine detail in one small part of a calm picture, as of cards so far away that they run together."""
    level = next(
        k
        for k, picture in enumerate(views.levels)
        if max(picture.shape) <= MAX_PICTURE_PX or k == len(views.levels) - 1
    )
    grey = cv2.cvtColor(views.levels[level], cv2.COLOR_BGR2GRAY)
    busy = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > MIN_DETAIL
    left, top, width, height = cv2.boundingRect(busy.view(np.uint8))
    if (
        busy.sum() < max(MIN_ISLAND_PX, MIN_BUSY * width * height)
        or width * height > MAX_ISLAND_SHARE * busy.size
    ):
        return []
    return [_round(np.array([(left, top), (left + width, top + height)]) * 2**level)]


def _lone_card(views: Views) -> list[Unread]:
    """A four-sided piece of paper with something on it, such as a card held up under a thumb."""
    picture = views.levels[-1]
    for mask in _pieces_of_paper(cv2.LUT(picture, LOG)):
        contours = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        large = [contour for contour in contours if cv2.contourArea(contour) > MIN_LONE_SHARE * mask.size / 4]
        hull = cv2.convexHull(np.concatenate(large)) if large else None
        if (
            hull is None
            or len(hull) < 4
            or not hull.min()
            or (hull.max((0, 1)) + 1 >= mask.shape[::-1]).any()
        ):
            continue
        area, corners = cv2.contourArea(hull), cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
        square = area > MIN_SQUARENESS * cv2.contourArea(corners)
        if square and area > MIN_LONE_SHARE * mask.size and LONE_PAPER[0] < mask.sum() / area < LONE_PAPER[1]:
            return [_round(corners * 2 ** (len(views.levels) - 1))._replace(code="unread_patch")]
    return []


def _round(points: np.ndarray) -> Unread:
    (left, top), (right, bottom) = points.min(0), points.max(0)
    return Unread(
        np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float), "unread_table"
    )


def _is_too_coarse(views: Views) -> bool:
    """Whether the picture shows something, but is too small or blurred to show what."""
    long_side = max(views.width, views.height)
    grey = cv2.cvtColor(views.region(views.box, min(1, FOCUS_PX / long_side))[0], cv2.COLOR_BGR2GRAY)
    sharpest, contrast = (
        np.percentile(
            cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((width, width), np.uint8))[::2, ::2], rank
        )
        for width, rank in ((3, 99.8), (21, 99))
    )
    return bool(
        contrast > MIN_CONTRAST and (long_side < MIN_PICTURE_PX or sharpest < MIN_SHARPNESS * contrast)
    )


def _spots_of_ink(colours: np.ndarray) -> np.ndarray:
    """Coloured spots on pale ground, which is all that blur leaves of cards on a pale table."""
    colours = cv2.blur(colours, (3, 3))
    paper = cv2.morphologyEx(colours, cv2.MORPH_CLOSE, np.ones((MARK_PX, MARK_PX), np.uint8))
    light, ink = lightness(paper), colours - paper
    white = paper.reshape(-1, 3)[light.argmax()]
    pale = (light > light.max() - MAX_PAPER_SHADE) & (cv2.magnitude(*chroma(paper - white)) < MAX_PAPER_TINT)
    pale &= light > MIN_PAPER
    step = -lightness(ink)
    return pale & (step > MIN_SPOT_STEP) & (cv2.magnitude(*chroma(ink)) > MIN_SPOT_TINT + SHADOW_TINT * step)


def _pieces_of_paper(colours: np.ndarray) -> list[np.ndarray]:
    light = lightness(colours)
    return [light > max(light.max() - step, MIN_PAPER) for step in PIECE_STEPS]


def _laid_out(mask: np.ndarray, min_filled: float, min_density: float) -> np.ndarray:
    """The points of several marks that are alike and lie together with little between them, or none."""
    marks = []
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(contour) > 3 and (area := cv2.contourArea(contour)) >= MIN_MARK_PX:
            short, long = sorted(cv2.minAreaRect(contour)[1])
            if area > min_filled * short * long and long < MAX_ELONGATION * short:
                marks.append(contour)
    if not MIN_MARKS <= len(marks) <= MAX_MARKS:
        return np.empty((0, 2))
    areas, centres = np.array([cv2.contourArea(m) for m in marks]), np.array([m.mean((0, 1)) for m in marks])
    near = np.linalg.norm(centres - centres[:, None], axis=2) < np.sqrt(areas / min_density)[:, None] * 1.5
    alike = near & (np.abs(np.log(areas / areas[:, None])) < np.log(MAX_AREA_RATIO))
    chosen = np.flatnonzero(alike[alike.sum(1).argmax()])
    points = np.concatenate([marks[k] for k in chosen])
    left, top, width, height = cv2.boundingRect(points)
    own = sum(areas[k] + cv2.arcLength(marks[k], True) / 2 for k in chosen)
    alone = own > MIN_OWN_SHARE * cv2.countNonZero(mask[top : top + height, left : left + width])
    return (
        points[:, 0]
        if len(chosen) >= MIN_MARKS and alone and own > min_density * width * height
        else np.empty((0, 2))
    )
