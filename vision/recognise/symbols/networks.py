"""The small networks that read symbols: what each decides, and how one is run with NumPy."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

# A symbol's seat on its card, as (count, place along the row).
SEATS = ((1, 0), (2, 0), (2, 1), (3, 0), (3, 1), (3, 2))
JUNK, FRAGMENT, ROUGH, CLEAN = range(4)  # the gate's classes
# The seat network's classes are the seats, the seats on a covered card, and then these two.
SEAT_FRAGMENT, SEAT_JUNK = 2 * len(SEATS), 2 * len(SEATS) + 1
LOOKS = ("colour", "fill", "shape")  # the features that one symbol shows
UNFAMILIAR = 3  # after the three colours or shapes: artwork that no real deck has
CLASSES = {"gate": 4, "heading": 2, "seat": SEAT_JUNK + 1, "colour": 4, "fill": 3, "shape": 4}


@dataclass(frozen=True)
class Network:
    mean: np.ndarray
    spread: np.ndarray
    weights: tuple[np.ndarray, ...]  # one matrix a layer, with the bias as its last row

    def logits(self, rows: np.ndarray) -> np.ndarray:
        signal = standardised(rows, self.mean, self.spread)
        for layer in self.weights[:-1]:
            signal = np.maximum(signal @ layer[:-1] + layer[-1], 0)
        return signal @ self.weights[-1][:-1] + self.weights[-1][-1]

    def log_chances(self, rows: np.ndarray) -> np.ndarray:
        return normalised(self.logits(rows))


Model = dict[str, Network]


def standardised(rows: np.ndarray, mean: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """Clipped, so that a value unlike any in training cannot outvote all the others."""
    return np.clip((rows - mean) / spread, -5, 5)


def normalised(logits: np.ndarray) -> np.ndarray:
    """Log chances that sum to one along the last axis."""
    shifted = logits - logits.max(-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
