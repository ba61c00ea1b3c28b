"""What lies round the cards: the bare table, or a box's lid, or the side and shadow of a pile."""

from __future__ import annotations

import numpy as np

from vision.recognise.table.plane import CARD_HALF
from vision.recognise.table.tabletop import Tabletop, within
from vision.recognise.views import median

PAPER_TONE, MOSTLY = 0.06, 0.7
MIN_RELIEF = 0.065  # in tone; even the flattest table counts as showing this much
# Bands round a card, in card sizes from its edge: where a pile's side or shadow lies, and the table beyond.
NEAR, FAR = (0.05, 0.07, 0.09, 0.115, 0.14, 0.17), (0.42, 0.5)
_BANDS = np.array(
    [
        [
            [
                np.roll((side * (1 + out / CARD_HALF[axis]), along), axis)
                for along in np.linspace(-0.7, 0.7, 7)
            ]
            for out in NEAR + FAR
        ]
        for side in (1, -1)
        for axis in (0, 1)
    ],
    np.float32,
)


class Ground:
    """What lies round each card, as tones: square roots of each channel's share of the card's paper."""

    def __init__(self, table: Tabletop) -> None:
        points = within(table.corners, _BANDS)
        sizes = table.plane.card_size(table.centres)
        colours = table.views.sample(points, sizes / 40) - table.papers[:, None, None, None]
        self.tones = np.exp(colours / 2)  # (card, side, band, along, 3)
        self._reliefs: dict[int, float] = {}
        self.framed = table.views.contains(points)
        self.bare = self.framed & ~table.on_other_cards(points)

    def foreignness(self, k: int, layout: np.ndarray) -> float:
        """How far most of the ground that touches a card is from nearly all that touches the layout."""
        own = self.tones[k, :, 1][self.bare[k, :, 1]]
        return float(median(self.strangeness(own, layout))) if len(own) else 0.0

    def is_paper(self, k: int) -> bool:
        """Whether most of what touches a card is like its own paper."""
        return bool((_apart(self.tones[k, :, 1], np.ones(3)) < PAPER_TONE).mean() > MOSTLY)

    def strangeness(self, tones: np.ndarray, layout: np.ndarray) -> np.ndarray:
        """How far each tone (n, 3) is from nearly all that touches the layout."""
        usual = self.tones[layout, :, 1][self.bare[layout, :, 1]]
        usual = usual[:: 1 + len(usual) // 100]
        return (
            np.sort(_apart(tones[:, None], usual), 1)[:, len(usual) // 10] if len(usual) else 0 * tones[:, 0]
        )

    def thickness(self, k: int, layout: np.ndarray) -> float:
        peers = np.flatnonzero(layout)
        reliefs = sorted(filter(None, map(self._relief, peers[:: 1 + len(peers) // 16]))) or [0.0]
        return self._relief(k) / max(reliefs[len(reliefs) // 2], MIN_RELIEF)

    def _relief(self, k: int) -> float:
        if k not in self._reliefs:
            self._reliefs[k] = self._measured_relief(k)
        return self._reliefs[k]

    def _measured_relief(self, k: int) -> float:
        """How much a band that hugs the card differs from the table beyond, on its two strongest sides."""
        near, far = self.tones[k, :, : len(NEAR)], self.tones[k, :, len(NEAR) :].mean(1)
        beyond, framed = self.bare[k, :, len(NEAR) :].all(1), self.framed[k, :, -1]
        if not beyond.any():
            return 0.0
        # It must differ from the table right beyond it, unlike a hand, and from that on other sides too.
        outwards = np.where(beyond[:, None], _apart(near, far[:, None]), np.where(framed, 0, np.inf)[:, None])
        steps = np.minimum(outwards, _apart(near, median(far[beyond]))) * self.bare[k, :, : len(NEAR)]
        return float(np.sort(np.sort(steps, 2)[..., 2].max(1))[-2:].sum())


def _apart(tones: np.ndarray, others: np.ndarray) -> np.ndarray:
    steps = np.abs(tones - others)
    return np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2])
