"""Sorts blobs into symbols and junk, and reads each symbol by itself."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vision.recognise.blobs import Blobs, distinct
from vision.recognise.context import HEADINGS, heading_features, strip_features
from vision.recognise.features import columns, gate_features, ink_features, shape_features
from vision.recognise.model import CLEAN, FRAGMENT, ROUGH, SEATS, Model, normalised
from vision.recognise.views import Views

MIN_GATE_CHANCE = 0.08  # lenient: the wider look that follows is the better judge
MIN_TRACE_CHANCE = 0.5
MAX_CANDIDATES = 900  # the whole deck has 162 symbols, each found at several cuts
SAME_SYMBOL_RADII = 1.1
PITCH_RADII = (1.9, 4.1)  # bounds on the distance between neighbouring symbols, in their frame
MAX_SNAP_RADIANS = 0.3


@dataclass(frozen=True)
class Symbols:
    """n symbols. Their frames have x along the card's long side."""

    blobs: Blobs
    real: np.ndarray  # (n,): the chance that it is a symbol at all
    covered: np.ndarray  # (n,): the chance that part of its card is hidden
    seats: np.ndarray  # (n, 6): log chances of SEATS
    looks: np.ndarray  # (n, 3, 3): log chances of each colour, fill and shape

    def __len__(self) -> int:
        return len(self.blobs)

    def __getitem__(self, chosen: np.ndarray) -> Symbols:
        return Symbols(*(part[chosen] for part in vars(self).values()))

    def plus(self, other: Symbols) -> Symbols:
        arrays = zip(list(vars(self).values())[1:], list(vars(other).values())[1:], strict=True)
        return Symbols(Blobs.joined([self.blobs, other.blobs]), *map(np.concatenate, arrays))


def gate(views: Views, blobs: Blobs, model: Model) -> tuple[Blobs, Blobs]:
    """The best contour of each likely symbol, and the traces: blobs that look like part of one."""
    if not len(blobs):
        return blobs, blobs
    chances = np.exp(model["gate"].log_chances(gate_features(views, blobs)))
    whole = chances[:, CLEAN] + chances[:, ROUGH]
    likely = np.argsort(-whole)[: min(MAX_CANDIDATES, int((whole > MIN_GATE_CHANCE).sum()))]
    best = likely[distinct(blobs[likely], (whole + 2 * chances[:, CLEAN])[likely], SAME_SYMBOL_RADII)]
    return blobs[best], blobs[whole + chances[:, FRAGMENT] > MIN_TRACE_CHANCE]


def aligned(views: Views, blobs: Blobs, model: Model) -> Blobs:
    """Turn each frame along its card, and exactly towards a neighbour where one lies that way."""
    features = heading_features(views, blobs)
    logits = model["heading"].logits(features.reshape(-1, features.shape[2]))
    scores = (logits[:, 1] - logits[:, 0]).reshape(-1, HEADINGS)
    near_best = scores.argmax(1)[:, None] + np.arange(-2, 3)
    weights = np.exp(normalised(np.take_along_axis(scores, near_best % HEADINGS, 1)))
    blobs = blobs.turned((weights * near_best).sum(1) * np.pi / HEADINGS)

    offsets = blobs.offsets(blobs.centres)
    distance = np.linalg.norm(offsets, axis=2)
    bearing = (np.arctan2(offsets[..., 1], offsets[..., 0]) + np.pi / 2) % np.pi - np.pi / 2
    beside = (distance > PITCH_RADII[0]) & (distance < PITCH_RADII[1]) & (np.abs(bearing) < MAX_SNAP_RADIANS)
    beside &= unlikeness(blobs) < 0.3
    return blobs.turned((bearing * beside).sum(1) / np.maximum(beside.sum(1), 1))


def unlikeness(blobs: Blobs) -> np.ndarray:
    """(n, n): about the log ratio by which two blobs differ in size and stretch."""
    relative = blobs.frames[None] @ np.linalg.inv(blobs.frames)[:, None]
    a, b, c, d = relative.reshape(len(blobs), len(blobs), 4).transpose(2, 0, 1)
    scale, stretch = np.hypot(a + d, b - c) / 2, np.hypot(a - d, b + c) / 2
    return np.hypot(np.log(scale + 1e-6), stretch / (scale + 1e-6))


def measure(views: Views, blobs: Blobs) -> dict[str, np.ndarray]:
    """The input of each network that reads an aligned symbol."""
    ink = ink_features(views, blobs)
    seat = columns(strip_features(views, blobs), gate_features(views, blobs))
    return {"seat": seat, "colour": ink, "fill": ink, "shape": shape_features(views, blobs)}


def read_symbols(views: Views, blobs: Blobs, model: Model) -> Symbols:
    if not len(blobs):
        return Symbols(blobs, np.empty(0), np.empty(0), np.empty((0, len(SEATS))), np.empty((0, 3, 3)))
    blobs = aligned(views, blobs, model)
    read = {name: model[name].log_chances(rows) for name, rows in measure(views, blobs).items()}
    in_view, covered = np.split(normalised(read["seat"][:, :-1]), 2, axis=1)
    return Symbols(
        blobs,
        real=1 - np.exp(read["seat"][:, -1]),
        covered=np.exp(covered).sum(1),
        seats=np.logaddexp(in_view, covered),
        looks=np.stack([read["colour"], read["fill"], read["shape"]], 1),
    )
