"""Lays the outline of one of this table's cards over a hint as well as it will go, and says how well."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.recognise.cards.edges import trace_edges
from vision.recognise.table.faces import FACE, coloured_ink, is_lettered, is_paper
from vision.recognise.table.tabletop import SIGNS, Tabletop, within
from vision.recognise.views import compass, lattice, lightness, median

# The search runs on a small picture of the plane, turned to each angle. Sizes are in its pixels.
PX_PER_CARD = 16.7
CARD_PX, SYMBOLS_PX, SURROUND_PX = (21, 13), (17, 9), (25, 17)
REACH_PX = (8, 4)  # how far the card's centre may lie from the hint
WINDOW_PX = 48
ANGLES = 18
SHADE = 0.3  # log step below the hint's own paper that is paper still
# Of lying on a card that was read, where paper gains 1 and the table costs 1: as a rule, and if it may.
OVERLAP_COSTS = (1.5, 0.3)
SURROUND_WEIGHT = 0.6
MIN_INK_STEP = 0.045  # in log brightness, on a cut card: at the picture's edge fainter colour is common
MAX_BACK_SYMMETRY = 0.85  # lenient, since a face in such clear view would have been read
MAX_CLEAN_STEP = 0.07  # in log brightness, below the paper close by

_WINDOW = lattice(*(WINDOW_PX / PX_PER_CARD / 2,) * 2, WINDOW_PX, WINDOW_PX)
_TURNS = np.array([[(cos, sin), (-sin, cos)] for cos, sin in compass(2 * ANGLES)[:ANGLES]])
_COLUMNS, _ROWS = (side + 2 * reach for side, reach in zip(SURROUND_PX, REACH_PX, strict=True))
_TURNED = lattice(_COLUMNS / 2, _ROWS / 2, _COLUMNS, _ROWS) @ _TURNS[:, None] + (WINDOW_PX - 1) / 2
_TURNED = _TURNED.reshape(-1, _COLUMNS, 2).astype(np.float32)
_MARGIN = (np.abs(FACE) > (0.8, 0.72)).any(-1)
_AROUND = np.array(
    [
        [np.roll((s * out, t), k) for t in np.linspace(-0.8, 0.8, 9)]
        for k, out in enumerate((1.2, 1.32))
        for s in (1, -1)
    ]
)


@dataclass(frozen=True)
class Fit:
    """Shares run from 0 to 1, and count only what is in view."""

    corners: np.ndarray
    in_picture: float
    in_view: float  # in the picture, and not under a card that was read
    paper: float  # of its margin
    clean: float  # the same, and free of print
    spill: float  # of the side on which the paper most runs on beyond it
    edges: float  # how clearly they show, over what is usual on this table
    ink: float  # of the part where symbols stand: coloured
    dark: float  # the same, of any colour
    lettered: bool
    brightness: float  # log ratio of its paper to that of the cards nearby


def fit_card(table: Tabletop, hint: np.ndarray, dimming: float, may_overlap: bool) -> Fit:
    """`hint` is a point on the card, whose paper may be `dimming` darker than that of its neighbours."""
    views, paper = table.views, table.paper_at(hint)
    centre, angle = _best_pose(table, hint, paper, dimming, OVERLAP_COSTS[may_overlap])
    axes, size = table.card_axes(centre, angle), table.plane.card_size(centre[None])
    traced, edges = trace_edges(views, centre[None], axes[None])
    corners = centre + SIGNS @ axes
    if np.abs(traced[0] - corners).max() < 0.16 * size[0]:
        corners = traced[0]
    face, around = within(corners[None], FACE), within(corners[None], _AROUND)
    colours = views.sample(face, size / 35)[0] - paper
    framed = views.contains(face[0])
    seen = framed & ~table.on_cards(face[0])
    step, coloured = coloured_ink(colours)
    papery = is_paper(colours, dimming + SHADE)
    bare = seen & papery & (step < MAX_CLEAN_STEP)
    own = median(colours[bare]) if bare.any() else np.zeros(3, np.float32)
    open_sides = views.contains(around[0]) & ~table.on_cards(around[0])
    runs_on = is_paper(views.sample(around, size / 20)[0] - paper - own, SHADE) & open_sides
    shown = views.contains(around[0]).mean(1) > 0.25
    return Fit(
        corners,
        in_picture=float(framed.mean()),
        in_view=float(seen.mean()),
        paper=_share(papery, seen & _MARGIN),
        clean=_share(bare, seen & _MARGIN),
        spill=float((runs_on.sum(1) / (open_sides.sum(1) + 1)).max()),
        edges=_share(edges[0, [0, 2, 1, 3]], shown) / table.edge_strength,
        ink=_share(coloured & (framed.all() | (step > MIN_INK_STEP)), seen & ~_MARGIN),
        dark=_share(step > MAX_CLEAN_STEP, seen & ~_MARGIN),
        lettered=is_lettered(views, corners, MAX_BACK_SYMMETRY),
        brightness=float(lightness(own)),
    )


def _share(values: np.ndarray, among: np.ndarray) -> float:
    return float(values[among].mean()) if among.any() else 0.0


def _best_pose(
    table: Tabletop, hint: np.ndarray, paper: np.ndarray, dimming: float, overlap_cost: float
) -> tuple[np.ndarray, float]:
    """The centre and angle that put most paper under a card's margin, and least round it."""
    place = table.plane.from_picture(hint)
    points = table.plane.to_picture(place + _WINDOW)
    colours = table.views.sample(points[None], table.plane.card_size(hint[None]) / PX_PER_CARD)[0] - paper
    framed, taken = table.views.contains(points), table.on_cards(points)
    step = cv2.morphologyEx(lightness(colours), cv2.MORPH_BLACKHAT, np.ones((3, 3), np.uint8))
    papery = np.where(is_paper(colours, dimming) & (step < MAX_CLEAN_STEP), 1, -1) * (framed & ~taken)
    planes = np.dstack([papery - overlap_cost * taken, np.maximum(papery, 0)]).astype(np.float32)
    turned = cv2.remap(planes, _TURNED, None, cv2.INTER_LINEAR)
    symbols, card, surround = (
        cv2.blur(turned, box).reshape(ANGLES, _ROWS, _COLUMNS, 2)[
            :, SURROUND_PX[1] // 2 : -(SURROUND_PX[1] // 2), SURROUND_PX[0] // 2 : -(SURROUND_PX[0] // 2)
        ]
        * (box[0] * box[1])
        for box in (SYMBOLS_PX, CARD_PX, SURROUND_PX)
    )
    scores = (card - 0.8 * symbols)[..., 0] - SURROUND_WEIGHT * (surround - card)[..., 1]
    # Where the table is as pale as the cards every pose is as good, and the hint is taken for the middle.
    steps = np.mgrid[-REACH_PX[0] : REACH_PX[0] + 1, -REACH_PX[1] : REACH_PX[1] + 1].T
    turn, row, column = np.unravel_index((scores - 0.2 * np.abs(steps).sum(2)).argmax(), scores.shape)
    centre = table.plane.to_picture(place + steps[row, column] @ _TURNS[turn] / PX_PER_CARD)
    return centre, float(turn * np.pi / ANGLES)
