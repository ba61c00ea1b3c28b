"""Things that hide a card's symbols."""

from dataclasses import replace

import cv2
import numpy as np

from benchmarks.hazards.shot import CARD_MM, placing, projected
from vision.training.faces import rounded_box

# By count: how far from the card's middle its last symbol begins, in millimetres.
LAST_SYMBOL_MM = {2: 0.0, 3: 12.5}


def _over_last_symbol(card, rng):
    """The pose of a card-sized thing that covers the card's end, up to the gap before its last symbol."""
    start = LAST_SYMBOL_MM[card.count] + rng.uniform(-1.5, 1)
    lying = placing(start + CARD_MM[2, 0], rng.normal(0, 2), rng.normal(0, 1.5))
    # Only the card's affine part: its perspective is too rough to reach beyond it.
    pose = np.vstack([np.linalg.lstsq(np.c_[CARD_MM, np.ones(4)], card.corners)[0].T, (0, 0, 1)])
    pose[:2, 2] = projected([(0, 0)], card.pose)[0]
    return pose @ placing(degrees=180 * rng.integers(2)) @ lying


def _covering(shot, rng, breadth):
    """A card of several symbols, and a pose over its end that hides no other card's middle."""
    for _ in range(20):
        if not (card := shot.pick(rng, lambda card: card.count > 1)):
            break
        pose = _over_last_symbol(card, rng) @ breadth
        outline = projected(CARD_MM, pose)
        under = [
            c for c in shot.cards if cv2.pointPolygonTest(outline, c.point.tolist(), True) > -card.size / 8
        ]
        under = [other for other in under if other is not card]
        if (outline > 0).all() and (outline < shot.size).all():
            yield card, pose, under


def _shaded_by(shot, outline, rng):
    shadow = cv2.blur(shot.mask(outline + rng.normal(0, 0.7, 2)), (3, 3))
    return shot.painted(0, shadow * rng.uniform(0.05, 0.3))


def _off_the_cover(card, pose):
    """The card with its label on the part that shows."""
    away = card.point - projected([(0, 0)], pose)[0]
    return replace(card, point=card.point + away / np.linalg.norm(away) * card.size / 5)


def overlap(shot, rng):
    """One card is moved over another's end symbol."""
    for card, pose, under in _covering(shot, rng, np.eye(3)):
        top = under[0] if under else shot.pick(rng, lambda other, card=card: other is not card)
        if len(under) > 1 or top is None or top.corners is None:
            continue
        move, outline = pose @ np.linalg.inv(top.pose), projected(CARD_MM, pose)
        face = cv2.warpPerspective(shot.picture, move, shot.size, flags=cv2.INTER_CUBIC)
        place = shot.mask(projected(CARD_MM * 1.08, top.pose)) * (1 - shot.mask(card.corners))
        bare = shot.mask(*(c.corners for c in shot.outlined)) == 0
        table = np.median(shot.picture[bare][::50], 0)
        worse = _shaded_by(shot.painted(table, place), outline, rng).painted(face, shot.mask(outline))
        others = [other for other in shot.cards if other is not card and other is not top]
        return replace(worse, cards=(*others, _off_the_cover(card, pose), top.warped(move)))
    return None


def white_sleeve(shot, rng):
    """Something as white as the card lies over its end symbol."""
    half_card = placing(-CARD_MM[2, 0] / 2) @ np.diag([0.5, rng.uniform(1, 1.2), 1])
    for card, pose, under in _covering(shot, rng, half_card):
        if not under:
            outline, white = projected(CARD_MM, pose), shot.paper(card) * rng.uniform(0.93, 1.05)
            worse = _shaded_by(shot, outline, rng).painted(white, shot.mask(outline))
            others = [other for other in shot.cards if other is not card]
            return replace(worse, cards=(*others, _off_the_cover(card, pose)))
    return None


def hand(shot, rng):
    """A hand lies over most of one card, and may hide all its symbols."""
    if not (card := shot.pick(rng, lambda card: card.count < 3)):
        return None
    palm = rounded_box(rng.uniform(50, 70), rng.uniform(60, 80), 22)
    outline = projected(
        palm, card.pose @ placing(rng.uniform(-14, 14), rng.uniform(-8, 8), rng.normal(0, 15))
    )
    skin = shot.paper(card) * (0.55, 0.65, 0.88) * rng.uniform(0.45, 1)
    return _shaded_by(shot, outline + 3, rng).painted(skin, cv2.blur(shot.mask(outline), (3, 3)))


def smudge(shot, rng):
    """One card is a blur, as from a drop on the lens. It must be read, or missed with a warning."""
    if not (card := shot.pick(rng)):
        return None
    width = int(card.size * rng.uniform(0.1, 0.22)) | 1
    blurred = cv2.blur(cv2.blur(shot.picture, (width, width)), (width, width))
    return shot.painted(blurred, cv2.blur(shot.mask(projected(CARD_MM * 0.85, card.pose)), (5, 5)))
