"""Things on the table that are not in play. None gets a label, so one that is counted is a phantom."""

from dataclasses import replace

import cv2
import numpy as np

from benchmarks.hazards.shot import CARD_MM, placing, projected
from vision.core import DECK
from vision.training.faces import Style, draw_face, rounded_box
from vision.training.surfaces import SURFACES

PX_PER_MM = 4
SHEET_MM = 220  # the side of the square that a prop is drawn on
PURPLE, RED = (0.45, 0.15, 0.33), (0.15, 0.12, 0.75)
WORDS = ("Wow!", "Go", "Hello", "sleep", "DOOR", "yes", "80", "Oops")


class Sheet:
    """A prop seen from above: its colours as shares of the cards' paper, and where it is. In millimetres."""

    FROM_MM = placing(SHEET_MM * PX_PER_MM / 2, SHEET_MM * PX_PER_MM / 2, scale=PX_PER_MM)

    def __init__(self):
        self.pixels = np.zeros((SHEET_MM * PX_PER_MM,) * 2 + (4,), np.uint8)

    def fill(self, outline, colour, pose=None, opacity=1.0):
        points = projected(outline, self.FROM_MM if pose is None else self.FROM_MM @ pose)
        paint = (*np.multiply(colour, 255 * opacity).tolist(), 255 * opacity)
        cv2.fillPoly(self.pixels, [np.round(points * 16).astype(np.int32)], paint, cv2.LINE_AA, 4)

    def write(self, words, x, y, height, colour):
        origin = projected([(x, y)], self.FROM_MM)[0].astype(int).tolist()
        paint = (*np.multiply(colour, 255).tolist(), 255)
        cv2.putText(self.pixels, words, origin, 0, height * PX_PER_MM / 22, paint, 2, cv2.LINE_AA)

    def card(self, card, pose, rng):
        style = Style()
        ink, stock = draw_face(card, style, PX_PER_MM * 2, rng)
        face = stock[..., None] - ink[..., None] * np.append(1 - style.inks[card.colour], 0)
        to_mm = placing(scale=0.5 / PX_PER_MM) @ placing(-ink.shape[1] / 2, -ink.shape[0] / 2)
        face = cv2.blur(face.clip(0).astype(np.uint8), (2, 2))
        face = cv2.warpPerspective(face, self.FROM_MM @ pose @ to_mm, self.pixels.shape[1::-1])
        self.pixels = cv2.add((self.pixels * (1 - face[..., 3:] / np.float32(255))).astype(np.uint8), face)

    def pile(self, rng):
        """The shadow and the side of a pile whose top card will lie at the origin."""
        side, shadow = (placing(degrees=rng.uniform(0, 360))[:2, 0] * rng.uniform(5, 12) for _ in range(2))
        blank = rounded_box(*2 * CARD_MM[2], 4)
        for share in np.linspace(1, 0, 8):
            self.fill(blank + side + shadow * share, (0, 0, 0), opacity=0.6 - 0.4 * share)
        for share in np.linspace(1, 0, 14):
            pose = placing(*side * share + rng.normal(0, 0.4, 2), rng.normal(0, 0.8))
            self.fill(blank, np.full(3, rng.uniform(0.5, 0.85)), pose)


def _laid(shot, sheet, rng, reach, gap, scale=1.0):
    """Lay a prop of radius `reach` beside the cards, `gap` mm from them, widening the table to take it."""
    if len(shot.outlined) < 6:
        return None
    way = placing(degrees=180 * rng.integers(2) + rng.normal(0, 15))[:2, 0]
    card = max(shot.outlined, key=lambda card: card.point @ way)
    axes = np.linalg.lstsq(CARD_MM, card.corners - card.corners.mean(0))[0].T
    px_per_mm = np.linalg.norm(way @ axes)
    outermost = max((other.corners @ way).max() for other in shot.outlined)
    centre = card.point + way * (outermost - card.point @ way + (gap + reach) * px_per_mm)
    radius = (reach + 25) * np.linalg.norm(axes, axis=1)
    left, top = np.maximum(radius - centre, 0).astype(int).tolist()
    right, bottom = np.maximum(centre + radius - shot.size, 0).astype(int).tolist()
    near = shot.mask(projected(CARD_MM * 1.5, card.pose)) > shot.mask(*(c.corners for c in shot.outlined))
    table, paper = np.median(shot.picture[near], 0), shot.paper(card)
    wider = cv2.copyMakeBorder(shot.picture, top, bottom, left, right, cv2.BORDER_CONSTANT, value=table)
    shot = shot.moved(wider, placing(left, top)[:2])
    pose = np.vstack([np.c_[axes, centre + np.array([left, top])], (0, 0, 1)])
    warp = pose @ placing(degrees=rng.uniform(0, 360), scale=scale) @ np.linalg.inv(Sheet.FROM_MM)
    pixels = cv2.GaussianBlur(sheet.pixels, (0, 0), max(0.6, 0.5 * PX_PER_MM / px_per_mm))
    prop = cv2.warpPerspective(pixels, warp, shot.size) / np.float32(255)
    return shot.showing(shot.picture * (1 - prop[..., 3:]) + prop[..., :3] * paper)


def _absent(shot, rng):
    """The cards that are not on the table, shuffled."""
    names = {card.name for card in shot.cards}
    cards = [c for c in DECK if f"{c.count} {c.colour} {c.fill} {c.shape}" not in names] or DECK
    return [cards[k] for k in rng.permutation(len(cards))]


def box(shot, rng):
    """The game's box, with three cards printed on its lid."""
    sheet, scale = Sheet(), rng.uniform(0.45, 0.8)
    width = 3 * 62 * scale + 16
    sheet.fill(rounded_box(width, 130, 1), [PURPLE, RED, (0.55, 0.25, 0.1)][rng.integers(3)])
    sheet.write("GAME", -width / 3, -42, 16, (1, 1, 1))
    sheet.write("for 1 to 8 players", -width / 3, 56, 6, (0.2, 0.8, 0.95))
    fan = rng.uniform(0, 8)
    for k, card in zip((-1, 0, 1), _absent(shot, rng), strict=False):
        sheet.card(card, placing(k * 61 * scale, 4, 90 + fan * k, scale), rng)
    return _laid(shot, sheet, rng, np.hypot(width, 130) / 2, rng.uniform(0, 30))


def draw_pile(shot, rng):
    """A pile whose white back has three lettered panels in a row."""
    sheet = Sheet()
    sheet.pile(rng)
    sheet.fill(rounded_box(*2 * CARD_MM[2], 4), (1, 1, 1))
    ink = 1 - np.subtract(1, PURPLE) * rng.uniform(0.5, 1)
    for x, letter in zip((-21, 0, 21), "SET", strict=True):
        sheet.fill(rounded_box(18, 33, 2), ink, placing(x))
        sheet.fill(rounded_box(15, 30, 1), (0.97, 0.92, 0.94), placing(x))
        sheet.write(letter, x - 6, 7, 14, ink)
    return _laid(shot, sheet, rng, 55, rng.uniform(10, 80), rng.uniform(1, 1.08))


def face_up_pile(shot, rng):
    sheet = Sheet()
    sheet.pile(rng)
    sheet.card(_absent(shot, rng)[0], np.eye(3), rng)
    return _laid(shot, sheet, rng, 55, rng.uniform(25, 100), rng.uniform(1, 1.08))


def playing_card(shot, rng):
    """A diamond from an ordinary pack."""
    return _laid(shot, diamonds(rng.integers(1, 11)), rng, 55, rng.uniform(0, 30))


def diamonds(rank):
    sheet, pip, ink = Sheet(), np.array([(-7, 0), (0, -5.2), (7, 0), (0, 5.2)]), (0.15, 0.1, 0.85)
    sheet.fill(rounded_box(88, 63, 3), (1, 1, 1))
    rows = 0 if rank < 4 else 2 if rank < 6 else 3 if rank < 9 else 4
    middles = {1: [0], 2: [-27, 27], 3: [-27, 0, 27], 5: [0], 7: [-13], 8: [-13, 13], 9: [0], 10: [-18, 18]}
    places = [(x, y) for x in np.linspace(-27, 27, rows) for y in (-13, 13)]
    for x, y in places + [(x, 0) for x in middles.get(rank, [])]:
        sheet.fill(pip, ink, placing(x, y))
    for side in (-1, 1):
        sheet.fill(pip, ink, placing(-28 * side, 26 * side, scale=0.45))
        sheet.write(str(rank), -37 * side - 3, 26 * side + 3, 5, ink)
    return sheet


def coins(shot, rng):
    sheet = Sheet()
    for x, y in rng.uniform(-35, 35, (rng.integers(4, 9), 2)):
        metal = np.array([(0.25, 0.45, 0.65), (0.3, 0.6, 0.7), (0.6, 0.6, 0.6)][rng.integers(3)])
        radius = rng.uniform(8, 13)
        for share, shade in ((1, 0.5), (0.92, 1), (0.6, rng.uniform(0.8, 1.1))):
            sheet.fill(rounded_box(2, 2, 1) * radius * share, metal * shade, placing(x, y))
    return _laid(shot, sheet, rng, 55, rng.uniform(0, 30))


def note(shot, rng):
    """A piece of paper with the scores on it."""
    sheet, (length, breadth) = Sheet(), [(148, 105), (105, 74), (76, 76), (140, 55)][rng.integers(4)]
    sheet.fill(rounded_box(length, breadth, 0.2), np.full(3, rng.uniform(0.92, 1)))
    for y in np.arange(14 - breadth / 2, breadth / 2 - 4, 13):
        sheet.write(f"{rng.choice(WORDS)} {rng.integers(12)}", 6 - length / 2, y, 7, (0.25, 0.2, 0.2))
    return _laid(shot, sheet, rng, np.hypot(length, breadth) / 2, rng.uniform(0, 25))


def pale_strip(shot, rng):
    """The edge of a laptop or a pale floor shows along one side of the picture."""
    if not (card := shot.pick(rng)):
        return None
    width, (columns, rows) = int(card.size * rng.uniform(0.1, 0.3)), shot.size
    start, length = rng.uniform(0, 0.4) * rows, card.size * rng.uniform(2, 5)
    wider = replace(shot, picture=cv2.copyMakeBorder(shot.picture, 0, 0, 0, width, cv2.BORDER_REPLICATE))
    strip = np.array([(0, 0), (2, 0), (2, 1), (rng.uniform(0, 0.6), 1)]) * (width, length) + (columns, start)
    return wider.painted(shot.paper(card) * rng.uniform(0.85, 1.05), wider.mask(strip))


def cloth(shot, rng):
    """The cards lie on flowers, dots, chips or white speech bubbles."""
    if not shot.cards or len(shot.outlined) < len(shot.cards):
        return None
    card, pattern = shot.pick(rng), rng.choice(["floral", "dots", "terrazzo", "bubbles", "bubbles"])
    size = tuple(int(side * 110 / card.size) + 1 for side in shot.size)
    weave = _bubbles(rng, size) if pattern == "bubbles" else SURFACES[pattern](rng, size)
    cards = shot.mask(*(projected(CARD_MM * 0.98, card.pose) for card in shot.cards))
    return shot.painted(cv2.resize(weave, shot.size) * shot.paper(card), 1 - cards)


def _bubbles(rng, size):
    """Cards are about 110 px in size on it."""
    weave = np.full((*size[::-1], 3), rng.uniform(30, 150, 3), np.uint8)
    for x, y in np.mgrid[0 : size[0] : 130, 0 : size[1] : 110].reshape(2, -1).T:
        x, y = (rng.uniform(-25, 25, 2) + np.array([x, y])).astype(int).tolist()
        axes, angle = (int(rng.uniform(38, 62)), int(rng.uniform(22, 36))), rng.uniform(-25, 25)
        colour = [(245, 245, 245), (245, 245, 245), (220, 170, 70), (60, 200, 235)][rng.integers(4)]
        cv2.ellipse(weave, (x, y), axes, angle, 0, 360, colour, -1, cv2.LINE_AA)
        cv2.ellipse(weave, (x, y), axes, angle, 0, 360, (30, 30, 30), 2, cv2.LINE_AA)
        cv2.putText(weave, rng.choice(WORDS), (x - 32, y + 9), 0, 0.9, (30, 30, 30), 1, cv2.LINE_AA)
    return weave / np.float32(255)
