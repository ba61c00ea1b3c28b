"""Simulated players, and how their arms are drawn. Lengths are millimetres on the table."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.training.scene import project

SKINS = [(176, 196, 236), (140, 170, 222), (98, 138, 188), (70, 100, 150), (40, 56, 88)]  # BGR
CLOTHS = [
    (232, 236, 238),
    (22, 20, 20),
    (44, 36, 200),
    (70, 140, 20),
    (130, 50, 110),
    (150, 90, 40),
    (125,) * 3,
]
SEATS = np.array([660, 540])  # how far the shoulders are from the table's centre, across and along


@dataclass(frozen=True)
class Player:
    side: float  # degrees clockwise from the top
    skin: tuple
    cloth: tuple
    sleeve: float  # from the fingertips to the cuff
    striped: bool
    width: float  # of the wrist
    spread: float  # of the fingers, from 0 for a fist to 1
    grip: float  # how far the fingertips reach past the middle of a card that they hold
    speed: float  # millimetres a second
    dwell: float  # seconds on each card

    @classmethod
    def at(cls, side, chance):
        return cls(
            side + chance.uniform(-12, 12),
            chance.choice(SKINS),
            chance.choice(CLOTHS),
            chance.choice([130, 190, 320, 2000]),
            chance.random() < 0.25,
            chance.uniform(42, 72),
            chance.choice([0, 0.4, 0.7, 1]),
            chance.uniform(-18, 45),
            chance.uniform(600, 1900),
            chance.uniform(0.08, 0.35),
        )

    def shoulder(self, hand):
        """`hand` is -1 for the left and 1 for the right."""
        out = np.array([np.sin(np.radians(self.side)), -np.cos(np.radians(self.side))])
        return out * SEATS + hand * 110 * np.array([out[1], -out[0]])


def draw_arm(picture, view, player, shoulder, point, shadow):
    """Draw an arm that holds `point`, with its shadow: (x, y, darkness, softness)."""
    back = (shoulder - point) / np.linalg.norm(shoulder - point)
    across, tip = np.array([-back[1], back[0]]), point - player.grip * back

    def seen(points, shift=(0, 0)):
        along_and_across = np.array(points, float)
        on_table = tip + shift + along_and_across[:, :1] * back + along_and_across[:, 1:] * across
        return np.round(project(view, on_table)).astype(np.int32)

    hand, forearm = _hand(player), _limb(player, 120)
    sleeve = [_limb(player, player.sleeve, 9)] if player.sleeve < 900 else []
    _darken(picture, [seen(part, shadow[:2]) for part in (*hand, forearm, *sleeve)], *shadow[2:])
    for parts, colour in (([*hand, forearm], player.skin), (sleeve, player.cloth)):
        for share, shade in ((1, 0.8), (0.8, 0.92), (0.45, 1)):
            for part in parts:
                middle = (part[:, 1] + part[::-1, 1]) / 2
                narrowed = np.column_stack([part[:, 0], middle + share * (part[:, 1] - middle)])
                cv2.fillPoly(picture, [seen(narrowed)], [shade * value for value in colour], cv2.LINE_AA)
    if player.striped and sleeve:
        for start in range(int(player.sleeve) + 15, 800, 45):
            band = _limb(player, start, 9, start + 16)
            cv2.fillPoly(picture, [seen(band)], [255 - value for value in player.cloth], cv2.LINE_AA)


def _tube(stations):
    """The outline round (distance from the fingertips, offset across, half width) stations."""
    return np.array([(a, b - r) for a, b, r in stations] + [(a, b + r) for a, b, r in reversed(stations)])


def _limb(player, start, padding=0, end=900):
    return _tube([(at, 0, player.width / 2 + padding + 0.035 * (at - 120)) for at in (start, end)])


def _hand(player):
    half, knuckles = 0.72 * player.width, 62 * bool(player.spread)
    palm = [(knuckles, 0, 0.6 * half), (knuckles + 16, 0, half), (105, 0, half), (150, 0, player.width / 2)]
    fingers = [
        _tube([(short, tip, 3), (short + 7, tip, 8), (85, root * half, 9)])
        for root, short in ((-0.75, 22), (-0.25, 5), (0.25, 0), (0.75, 8), (0.95, 58))
        for tip in [root * half * (0.9 + 0.7 * player.spread) + 16 * (root > 0.9)]
    ]
    return [_tube(palm), *fingers * bool(player.spread)]


def _darken(picture, outlines, darkness, softness):
    if not darkness:
        return
    height, width = picture.shape[:2]
    light = np.full((height // 4, width // 4), 255, np.uint8)
    for outline in outlines:
        cv2.fillPoly(light, [outline // 4], round(255 * (1 - darkness)))
    light = cv2.resize(cv2.blur(light, (softness, softness)), (width, height))
    cv2.multiply(picture, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), picture, 1 / 255)
