"""A picture with the truth about it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.artwork import CARD_SIZE

CARD_MM = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], np.float32) * np.float32(CARD_SIZE) / 2


@dataclass(frozen=True)
class TrueCard:
    name: str
    point: np.ndarray  # in pixels
    optional: bool = False
    corners: np.ndarray | None = None  # clockwise, starting along a long side; None if not known

    @property
    def count(self):
        return int(self.name[0])

    @property
    def size(self):
        return np.sqrt(cv2.contourArea(self.corners))

    @property
    def pose(self):
        """The homography from the card's own millimetres to the picture."""
        return cv2.getPerspectiveTransform(CARD_MM, self.corners)

    def warped(self, warp):
        corners = None if self.corners is None else projected(self.corners, warp)
        return replace(self, point=projected([self.point], warp)[0], corners=corners)


@dataclass(frozen=True)
class Shot:
    picture: np.ndarray
    cards: tuple
    quality: int = 90  # of the JPEG that it is saved as

    @staticmethod
    def of(picture, labels, table):
        """Labels are only points, so the outlines come from `table`, a reading of the clean picture."""
        size = np.array(picture.shape[1::-1])
        outlines = [np.float32(card.corners * size / (table.width, table.height)) for card in table.cards]
        cards = []
        for label in labels:
            point = size * (label["x"], label["y"])
            holding = [o for o in outlines if cv2.pointPolygonTest(o, point.tolist(), False) > 0]
            corners = min(holding, key=lambda o: np.linalg.norm(o.mean(0) - point), default=None)
            if corners is not None:
                sides = np.linalg.norm(corners - np.roll(corners, -1, 0), axis=1)
                corners = np.roll(corners, int(sides[0] + sides[2] < sides[1] + sides[3]), 0)
            cards.append(TrueCard(label["card"], point, label.get("optional", False), corners))
        return Shot(picture, tuple(cards))

    @property
    def size(self):
        return self.picture.shape[1::-1]

    @property
    def labels(self):
        return [
            {"x": x, "y": y, "card": card.name, "optional": card.optional}
            for card in self.cards
            for x, y in [(card.point / self.size).tolist()]
        ]

    @property
    def jpeg(self):
        return cv2.imencode(".jpg", self.picture, [cv2.IMWRITE_JPEG_QUALITY, self.quality])[1].tobytes()

    @property
    def outlined(self):
        return [card for card in self.cards if card.corners is not None and not card.optional]

    def pick(self, rng, suits=lambda card: True):
        cards = [card for card in self.outlined if suits(card)]
        return cards[rng.integers(len(cards))] if cards else None

    def paper(self, card):
        """The colour of a card's paper in this light."""
        return np.percentile(self.picture[self.mask(card.corners) > 0.9], 80, axis=0).astype(np.float32)

    def mask(self, *outlines):
        mask = np.zeros(self.picture.shape[:2], np.uint8)
        for outline in outlines:
            cv2.fillPoly(mask, [np.round(outline).astype(np.int32)], 255, cv2.LINE_AA)
        return mask / np.float32(255)

    def showing(self, picture):
        return replace(self, picture=np.clip(picture, 0, 255).astype(np.uint8))

    def painted(self, paint, mask):
        """With a colour or a picture laid on it as thickly as `mask` says."""
        return self.showing(self.picture + mask[..., None] * (np.float32(paint) - self.picture))

    def moved(self, picture, affine):
        """Another picture, into which `affine` (2, 3) takes the points of this one."""
        warp = np.vstack([affine, (0, 0, 1)])
        return replace(self, picture=picture, cards=tuple(card.warped(warp) for card in self.cards))


def projected(points, warp):
    return cv2.perspectiveTransform(np.float32(points)[None], np.float64(warp))[0]


def placing(x=0.0, y=0.0, degrees=0.0, scale=1.0):
    """The homography that scales and turns about the origin, and then shifts."""
    cos, sin = scale * np.cos(np.radians(degrees)), scale * np.sin(np.radians(degrees))
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])
