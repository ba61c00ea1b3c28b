"""The free seats of the layout: the places beside each card where one more would be dealt.

A card that glare or blur has robbed of both its symbols and its edges still leaves paper in its seat, and one
under a hand leaves a hole in the layout that does not show the table.
"""

from __future__ import annotations

import numpy as np

from vision.recognise.table.faces import coloured_ink, is_paper
from vision.recognise.table.ground import Ground
from vision.recognise.table.plane import CARD_HALF
from vision.recognise.table.tabletop import SIGNS, Tabletop, within
from vision.recognise.views import lattice, median

PITCHES = (1.8, 3.7)  # bounds on the distance to the next card in line, in half cards
MAX_DRIFT = 0.6  # from that line
MAX_TAKEN = -0.2  # clearance from the nearest card; a seat that overlaps it by more is taken
SAME_SEAT = 0.45  # card sizes between centres
MIN_PARALLEL = 0.96  # cosine, between cards that share a seat
SHADE = 0.35  # log step below the neighbours' paper
MIN_IN_PICTURE = 0.15
MIN_PAPER = 0.6  # share of what is in the picture
MIN_INK = 0.008
MIN_STRANGENESS = 0.11  # distance in tone from the table
SHADOW_TONE = 1.3
MIN_COVERED = 0.45  # share of the seat
PAPER_WEIGHT = 3.5
MIN_HOLE_IN_VIEW = 0.6
_HOLE = lattice(0.95, 0.9, 11, 6)
_SEAT = lattice(0.85, 0.8, 30, 18)


def free_seats(table: Tabletop, in_play: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Their corners (n, 4, 2), and whether each is a hole: a place where two rows of cards lead."""
    axes, places = table.axes[in_play], table.places[in_play]
    pitches, in_rows = _rows(axes, places, table.spacing)
    steps = axes * pitches[:, None]
    # With one card too many, a card that lies in no row may be a won one, and counts for less.
    votes = np.where(np.tile(in_rows, 2).ravel() | (len(places) % 3 != 1), 1, 0.5)
    centres = (places[:, None] + np.concatenate([steps, -steps], 1)).reshape(-1, 2)
    outlines = np.repeat(SIGNS @ axes, 4, 0)
    free = table.clearances_from(table.plane.to_picture(centres[:, None] + outlines)).min(1) > MAX_TAKEN
    centres, outlines, votes = centres[free], outlines[free], votes[free]
    same = np.linalg.norm(centres[:, None] - centres, axis=2) < SAME_SEAT
    lengthwise = outlines[:, 0] - outlines[:, 1]
    lengthwise /= np.linalg.norm(lengthwise, axis=1, keepdims=True)
    same &= np.abs(lengthwise @ lengthwise.T) > MIN_PARALLEL
    first, neighbours = ~np.tril(same, -1).any(1), same.sum(1)
    centres = same @ centres / neighbours[:, None]
    return table.plane.to_picture(centres[:, None] + outlines)[first], (same @ votes >= 2)[first]


def _rows(axes: np.ndarray, places: np.ndarray, spacing: float) -> tuple[np.ndarray, np.ndarray]:
    """The usual step to the next card along each axis, in half cards, and (n, 2) which cards have one."""
    offsets = np.abs((places - places[:, None]) @ np.linalg.inv(axes))
    in_line = (offsets > PITCHES[0]) & (offsets < PITCHES[1]) & (offsets[..., ::-1] < MAX_DRIFT)
    steps = [offsets[..., axis][in_line[..., axis]] for axis in (0, 1)]
    usual = [median(s) if len(s) else 2 + spacing / half for s, half in zip(steps, CARD_HALF, strict=True)]
    return np.array(usual), in_line.max(1)


def covered(table: Tabletop, in_play: np.ndarray, seats: np.ndarray) -> np.ndarray:
    """Those of the seats that show something other than the bare table, such as a hand or glare."""
    if not len(seats):
        return seats
    ground, (_, colours, seen) = Ground(table), _paper_shares(table, seats, _HOLE)
    # A shadow would darken every channel alike, so each tone is also tried brighter.
    tones = np.exp(colours / 2).reshape(-1, 3)
    distances = np.minimum(*(ground.strangeness(tones * gain, in_play) for gain in (1, SHADOW_TONE)))
    strange = (distances.reshape(seen.shape) > MIN_STRANGENESS) & seen
    # A hand may be the colour of the table, but seldom hides all the paper.
    shown = (strange * np.where(is_paper(colours, SHADE), PAPER_WEIGHT, 1)).mean((1, 2))
    return seats[(shown > MIN_COVERED) & (seen.mean((1, 2)) > MIN_HOLE_IN_VIEW)]


def papered(table: Tabletop, seats: np.ndarray, needs_ink: bool) -> np.ndarray:
    """Those of the seats that are mostly paper."""
    if not len(seats):
        return seats
    # Most seats are bare table, which a few points are enough to show.
    seats = seats[_paper_shares(table, seats, _SEAT[1::3, 1::3])[0] > MIN_PAPER]
    if needs_ink and len(seats):
        _, colours, seen = _paper_shares(table, seats, _SEAT)
        seats = seats[[(coloured_ink(c)[1] & s).mean() > MIN_INK for c, s in zip(colours, seen, strict=True)]]
    return seats


def _paper_shares(table: Tabletop, corners: np.ndarray, pattern: np.ndarray) -> tuple[np.ndarray, ...]:
    """Each seat's share of paper, its colours against the paper, and which of its points are in view."""
    points, centres = within(corners, pattern), corners.mean(1)
    colours = table.views.sample(points, table.plane.card_size(centres) / 24)
    colours -= table.paper_at(centres)[:, None, None]
    seen = table.views.contains(points) & ~table.on_cards(points)
    shown = seen.mean((1, 2))
    shares = (is_paper(colours, SHADE) & seen).mean((1, 2)) / np.maximum(shown, 1e-6)
    return shares * (shown > MIN_IN_PICTURE), colours, seen
