"""Films a script: the table, the arms and their cards, the light, and a camera on a stand or in a hand."""

import math
import random
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from tests.live.simulator.players import draw_arm
from vision.training.faces import Style, draw_face
from vision.training.scene import UNIT_CORNERS, project, viewpoint
from vision.training.surfaces import SURFACES

CAMERAS = ("fixed", "cut-row", "fixed", "hand-held", "fixed")
TABLES = ("wood", "cloth", "plain", "grained", "pale", "check", "wood", "carpet", "floral")
SPAN = (660, 440)  # millimetres in view
WORLD, DETAIL = (1440, 1040), 1.6  # the table as seen from straight above: pixels, and pixels a millimetre
FROM_ABOVE = np.array([[DETAIL, 0, WORLD[0] / 2], [0, DETAIL, WORLD[1] / 2], [0, 0, 1]])
PAPER = np.array([0.9, 0.92, 0.93])
STYLE = Style()

# The most that the camera's x, y (millimetres), zoom (logarithm), roll and tilt (degrees) change.
ROAM = np.array([75, 50, 0.16, 10, 8])
KNOCK = (55, 35, 0.06, 9, 4)
SWAY = ((0.04, 0.1), (0.15, 0.35), (1.5, 3))  # hertz: a hand's drift, sway and tremor


class Footage:
    def __init__(self, script, seed, camera=None, size=(960, 640), fps=None):
        chance = random.Random(f"footage {seed}")
        self.script, self.seed, self.size = script, seed, size
        self.camera, self.surface = camera or CAMERAS[seed % len(CAMERAS)], TABLES[seed % len(TABLES)]
        self.fps = fps or chance.choice([10, 12, 15])
        self._tilt, self._roll = chance.uniform(0, 25), chance.uniform(-4, 4)
        self._waves = np.array([[(chance.uniform(*f), chance.uniform(0, 7)) for f in SWAY] for _ in range(5)])
        self._knocks = [np.array([chance.uniform(-1, 1) * most for most in KNOCK]) for _ in script.knocks]
        darkness = chance.choice([0, 0.2, 0.35, 0.5])
        self._shadow = chance.uniform(-45, 45), chance.uniform(-45, 45), darkness, chance.choice([1, 3, 9])
        self._exposure, self._noise = chance.uniform(0.55, 0.95), chance.uniform(1.5, 4)
        self._lamp_from = chance.uniform(0, 2 * math.pi)
        self._sprites = {}

    def __len__(self):
        return round(self.script.now * self.fps)

    def view(self, time):
        """The homography from the table's millimetres to the frame."""
        pose = np.zeros(5)  # x, y, zoom, roll and tilt
        for at, knock in zip(self.script.knocks, self._knocks, strict=True):
            pose = knock if time >= at else pose
        if self.camera == "hand-held":
            pose = (
                pose
                + np.sin(2 * np.pi * self._waves[..., 0] * time + self._waves[..., 1])
                @ (1, 0.35, 0.03)
                * ROAM
            )
        if self.camera == "cut-row":  # level, and knocked only along the row
            pose = pose * (1, 0, 0, 0, 0) - (0, 0, 0, 0.8 * self._roll, 0)
        scale = min(self.size[0] / SPAN[0], self.size[1] / SPAN[1]) * math.exp(pose[2])
        view = viewpoint(self.size, scale, self._tilt + pose[4], self._roll + pose[3])
        view = view @ np.array([[1, 0, pose[0]], [0, 1, pose[1]], [0, 0, 1]])
        if self.camera == "cut-row":  # a quarter of the bottom row lies outside
            view = (
                np.array([[1, 0, 0], [0, 1, self.size[1] - project(view, [(0, 85)])[0, 1]], [0, 0, 1]]) @ view
            )
        return view

    def lying(self, time):
        return [stay for stay in self.script.stays if stay.start <= time < stay.end]

    def outlines(self, time):
        """The true corners in the frame of each card in play."""
        view, stays = self.view(time), [stay for stay in self.lying(time) if stay.place is not None]
        return {
            s.placement.card: project(view @ _pose(s.placement), UNIT_CORNERS * STYLE.size) for s in stays
        }

    def frames(self):
        """Each frame with its time."""
        rng, (width, height) = np.random.default_rng(self.seed), self.size
        grain = rng.normal(128, self._noise, (height + 32, width + 32, 3)).astype(np.uint8)
        shown = seen_from = None
        for time in (k / self.fps for k in range(len(self))):
            lying, view = sorted(self.lying(time), key=lambda stay: stay.start), self.view(time)
            if lying != shown:
                shown, seen_from, world = lying, None, self._bare.copy()
                for stay in lying:
                    self._paste(world, FROM_ABOVE, stay.placement)
            if not np.array_equal(view, seen_from):
                seen_from, warp = view, view @ np.linalg.inv(FROM_ABOVE)
                still = cv2.warpPerspective(world, warp, self.size, borderMode=cv2.BORDER_REFLECT)
            picture = still.copy()
            for reach in self.script.reaches:
                self._draw_reach(picture, view, reach, time)
            lit = sum(at <= time for at in self.script.lamps) % 2
            top, left = rng.integers(0, 32, 2)
            picture = cv2.multiply(picture, self._lights[lit], scale=1 / 200)
            yield time, cv2.addWeighted(picture, 1, grain[top : top + height, left : left + width], 1, -128)

    def save(self, path):
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), self.fps, self.size)
        for _, frame in self.frames():
            writer.write(frame)
        writer.release()
        return path

    @cached_property
    def _bare(self):
        small = SURFACES[self.surface](
            np.random.default_rng(self.seed), (WORLD[0] * 2 // 3, WORLD[1] * 2 // 3)
        )
        return cv2.resize(cv2.convertScaleAbs(small, alpha=255), WORLD)

    @cached_property
    def _lights(self):
        """The light on each pixel, where 200 is full, with the side lamp off and on."""
        x, y = np.meshgrid(*[np.linspace(-0.5, 0.5, 16)] * 2)
        towards = 0.5 + x * math.cos(self._lamp_from) + y * math.sin(self._lamp_from)
        room = (self._exposure * (1 - 0.3 * (x * x + y * y)))[..., None] * (0.96, 0.99, 1)
        lamp = 0.85 * room + towards.clip(0, 1)[..., None] * (1.2 - self._exposure) * np.array([0.6, 0.85, 1])
        return [cv2.resize((200 * light).astype(np.uint8), self.size) for light in (room, lamp)]

    def _draw_reach(self, picture, view, reach, time):
        point = reach.point(time) if reach.path[0][0] <= time < reach.path[-1][0] else None
        if point is None:
            return
        for placement, start, end in reach.loads:
            if start <= time < end:
                swing = 25 * min(time - start, end - time, 0.5)
                self._paste(
                    picture, view, replace(placement, x=point[0], y=point[1], angle=placement.angle + swing)
                )
        draw_arm(picture, view, reach.player, reach.shoulder, point, self._shadow)

    def _paste(self, picture, view, placement):
        sprite = self._sprite(placement.card)
        rows, columns = sprite.shape[:2]
        to_mm = np.array([[1, 0, (1 - columns) / 2], [0, 1, (1 - rows) / 2], [0, 0, DETAIL]])
        warp = view @ _pose(placement) @ to_mm
        corners = project(warp, (UNIT_CORNERS + 0.5) * (columns, rows))
        (left, top), (right, bottom) = (
            np.clip(edge, 0, picture.shape[1::-1]).astype(int) for edge in (corners.min(0), corners.max(0))
        )
        if right > left and bottom > top:
            into_box = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]])
            seen = cv2.warpPerspective(sprite, into_box @ warp, (right - left, bottom - top))
            patch = picture[top:bottom, left:right]
            patch[:] = patch * (1 - seen[..., 3:]) + seen[..., :3]

    def _sprite(self, card):
        """The card's colours, and how much of what lies below it hides or shades."""
        if card not in self._sprites:
            planes = draw_face(card, STYLE, 3 * DETAIL, np.random.default_rng(0))
            ink, stock = (
                cv2.resize(p, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA) / 255 for p in planes
            )
            face = 255 * PAPER * stock[..., None] * (1 - ink[..., None] * (1 - STYLE.inks[card.colour]))
            shade = np.maximum(stock, 0.3 * np.roll(cv2.blur(stock, (3, 3)), (1, 1), (0, 1)))
            self._sprites[card] = np.dstack([face, shade]).astype(np.float32)
        return self._sprites[card]


def _pose(placement):
    cos, sin = math.cos(math.radians(placement.angle)), math.sin(math.radians(placement.angle))
    return np.array([[cos, -sin, placement.x], [sin, cos, placement.y], [0, 0, 1]])
