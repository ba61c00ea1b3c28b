"""Joins symbols into cards."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision.recognise.heading import PITCH_RADII, unlikeness
from vision.recognise.model import SEATS, normalised
from vision.recognise.symbols import Symbols

MAX_ROW_DRIFT_RADII = 0.55  # how far a neighbour may lie off the row
MAX_UNLIKENESS = 0.42  # perspective changes a symbol's size along its card by less than this
MAX_UNEVENNESS = 0.25  # log ratio of the two gaps between three symbols
# Evidence, in natural log odds.
SEAT_FLOOR = -7.0  # no one symbol may veto a card
LINK_EVIDENCE = 1.5  # two like symbols side by side at the right distance
MISSING_EVIDENCE = -2.0  # a symbol that the card should have, but that was not found
# Symbols of one card share its light and blur, so n of them are worth only n ** POOLING independent ones.
POOLING = 0.5
USUAL_PITCH_RADII = (2.4, 2.9, 2.8)  # by shape
USUAL_HALF_SIZE_RADII = ((4.45, 1.5), (5.3, 1.6), (5.1, 1.48))  # of the card, by shape
HALF_LENGTH_PITCHES = 1.85
_MIRRORED_SEATS = [SEATS.index((count, count - 1 - place)) for count, place in SEATS]


@dataclass(frozen=True)
class Group:
    """The symbols of one card, and what they say together."""

    members: tuple[int, ...]
    count: int
    counts: np.ndarray  # (3,): log chances of each count
    looks: np.ndarray  # (3, 3): log chances of each colour, fill and shape
    odds: float  # log odds that it is a card at all
    covered: float
    ink: np.ndarray  # (3,): as in Symbols
    centre: np.ndarray
    frame: np.ndarray  # rows lead from the centre to where a short and a long edge should be

    @property
    def missing(self) -> int:
        return self.count - len(self.members)

    @cached_property
    def size(self) -> float:
        """The side of a square with the card's area."""
        return 2 * float(np.sqrt(abs(np.linalg.det(self.frame))))


@dataclass(frozen=True)
class _Seating:
    """One way in which some symbols, in row order, could sit on a card."""

    members: tuple[int, ...]
    count: int
    places: tuple[int, ...]
    score: float


def group_symbols(symbols: Symbols) -> list[Group]:
    rows = {members: _seatings(symbols, members, steps) for members, steps in _rows(symbols)}
    alone = {members[0]: options[0].score for members, options in rows.items() if len(members) == 1}
    gains = {members: options[0].score - sum(alone[k] for k in members) for members, options in rows.items()}
    taken: set[int] = set()
    groups = []
    for members in sorted(rows, key=lambda members: -gains[members]):
        if taken.isdisjoint(members):
            taken.update(members)
            groups.append(_group(symbols, rows[members]))
    return groups


def _rows(symbols: Symbols) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each run of symbols that could share a card, with their steps along it."""
    if not len(symbols):
        return
    offsets = symbols.blobs.offsets(symbols.blobs.centres)
    along, drift = offsets[..., 0], np.abs(offsets[..., 1])
    apart, drift = np.sqrt(np.abs(along * along.T)), np.minimum(drift, drift.T) / 2 + (drift + drift.T) / 4
    alike = unlikeness(symbols.blobs) < MAX_UNLIKENESS
    beside = alike & (drift < MAX_ROW_DRIFT_RADII) & (apart > PITCH_RADII[0]) & (apart < PITCH_RADII[1])
    next_but_one = alike & (drift < 1.5 * MAX_ROW_DRIFT_RADII) & (apart >= PITCH_RADII[1]) & (apart < 7)
    for middle in range(len(symbols)):
        yield (middle,), (0,)
        for a, b in itertools.combinations(np.flatnonzero(beside[middle]).tolist(), 2):
            ratio = -along[middle, a] / along[middle, b]
            if ratio > 0 and abs(np.log(ratio)) < MAX_UNEVENNESS:
                yield (a, middle, b), (0, 1, 2)
    for pairs, step in ((beside, 1), (next_but_one, 2)):
        for a, b in np.argwhere(np.triu(pairs)).tolist():
            yield (a, b), (0, step)


def _direction(symbols: Symbols, members: tuple[int, ...]) -> np.ndarray:
    if len(members) == 1:
        return symbols.blobs.frames[members[0], 0]
    return symbols.blobs.centres[members[-1]] - symbols.blobs.centres[members[0]]


def _seats_along(symbols: Symbols, members: tuple[int, ...]) -> list[list[float]]:
    """Each member's log chances of SEATS, with places counted in the row's direction."""
    direction = _direction(symbols, members)
    return [
        (
            symbols.seats[k]
            if symbols.blobs.frames[k, 0] @ direction > 0
            else symbols.seats[k, _MIRRORED_SEATS]
        ).tolist()
        for k in members
    ]


def _seatings(symbols: Symbols, members: tuple[int, ...], steps: tuple[int, ...]) -> list[_Seating]:
    """Every seating of a row, best first."""
    seats, links = _seats_along(symbols, members), len(members) - 1
    kinship = 0.0
    if links:
        agreement = np.exp(np.maximum(symbols.looks[list(members)], -4).sum(0)).sum(1)
        kinship = links * LINK_EVIDENCE + float(np.log(agreement * 3**links).sum()) / 2
    options = []
    for count in range(steps[-1] + 1, 4):
        for first in range(count - steps[-1]):
            places = tuple(first + step for step in steps)
            fit = sum(max(SEAT_FLOOR, s[SEATS.index((count, p))]) for s, p in zip(seats, places, strict=True))
            options.append(
                _Seating(members, count, places, fit + kinship + MISSING_EVIDENCE * (count - len(members)))
            )
    return sorted(options, key=lambda option: -option.score)


def _group(symbols: Symbols, options: list[_Seating]) -> Group:
    best = options[0]
    members = list(best.members)
    weight = len(members) ** POOLING
    looks = normalised(symbols.looks[members].mean(0) * weight)
    real = np.clip(symbols.real[members], 1e-6, 1 - 1e-6)
    odds = np.log(real / (1 - real)).mean() * weight + (len(members) - 1) * LINK_EVIDENCE
    centre, frame = _pose(symbols, best, int(looks[2].argmax()))
    return Group(
        best.members,
        best.count,
        _count_chances(symbols, best, weight),
        looks,
        odds=float(odds),
        covered=float(symbols.covered[members].mean()),
        ink=symbols.inks[members].mean(0),
        centre=centre,
        frame=frame,
    )


def _count_chances(symbols: Symbols, seating: _Seating, weight: float) -> np.ndarray:
    """Each symbol's view of the count, weighed with how many symbols were found."""
    votes = np.logaddexp.reduceat(symbols.seats[list(seating.members)], [0, 1, 3], axis=1).mean(0) * weight
    unfound = np.arange(1, 4) - len(seating.members)
    return normalised(votes + MISSING_EVIDENCE * np.where(unfound < 0, -2 * unfound, unfound))


def _pose(symbols: Symbols, seating: _Seating, shape: int) -> tuple[np.ndarray, np.ndarray]:
    members, direction = list(seating.members), _direction(symbols, seating.members)
    frames = symbols.blobs.frames[members]
    frame = (frames * np.sign(frames[:, 0] @ direction)[:, None, None]).mean(0)
    card_frame = frame * np.array(USUAL_HALF_SIZE_RADII[shape])[:, None]
    pitch = frame[0] * USUAL_PITCH_RADII[shape]
    if len(members) > 1:
        pitch = direction / (seating.places[-1] - seating.places[0])
        card_frame[0] = (card_frame[0] + pitch * HALF_LENGTH_PITCHES) / 2
    off_centre = np.mean(seating.places) - (seating.count - 1) / 2
    return symbols.blobs.centres[members].mean(0) - pitch * off_centre, card_frame
