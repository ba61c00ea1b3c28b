"""The classifier: a few small networks, stored as plain arrays and run with NumPy."""

from __future__ import annotations

import zipfile
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from vision.recognise.symbols.features import FEATURES_VERSION

FORMAT = 1
FILE_NAME = "classifier.npz"
# A symbol's seat on its card, as (count, place along the row).
SEATS = ((1, 0), (2, 0), (2, 1), (3, 0), (3, 1), (3, 2))
JUNK, FRAGMENT, ROUGH, CLEAN = range(4)  # the gate's classes
SEAT_FRAGMENT, SEAT_JUNK = (
    2 * len(SEATS),
    2 * len(SEATS) + 1,
)  # after the seats, and the seats on a covered card
CLASSES = {"gate": 4, "heading": 2, "seat": SEAT_JUNK + 1, "colour": 3, "fill": 3, "shape": 3}
REMEDY = "reinstall setfinder or run 'setfinder train'"


class ModelError(RuntimeError):
    """The model is missing, damaged or made for another version."""


@dataclass(frozen=True)
class Network:
    mean: np.ndarray
    spread: np.ndarray
    weights: tuple[np.ndarray, ...]  # one matrix a layer, with the bias as its last row

    def logits(self, rows: np.ndarray) -> np.ndarray:
        if rows.shape[-1] != len(self.mean):
            raise ModelError(f"the model does not match this version of setfinder: {REMEDY}")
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


def model_folder() -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "models" if (package / "models").is_dir() else package.parent / "models"


@cache
def shipped_model() -> Model:
    return load_model(model_folder() / FILE_NAME)


def load_model(path: Path) -> Model:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            if stored["version"].tolist() != [FORMAT, FEATURES_VERSION]:
                raise ModelError(f"the model {path} was made for another version of setfinder: {REMEDY}")
            return {name: _network(stored[f"{name}_shape"], stored[name], n) for name, n in CLASSES.items()}
    except FileNotFoundError:
        raise ModelError(f"the model {path} is missing: {REMEDY}") from None
    except (OSError, ValueError, KeyError, TypeError, EOFError, IndexError, zipfile.BadZipFile, zlib.error):
        raise ModelError(f"the model {path} is damaged: {REMEDY}") from None


def save_model(model: Model, path: Path) -> None:
    arrays = {"version": np.array([FORMAT, FEATURES_VERSION])}
    for name, network in model.items():
        parts = (network.mean, network.spread, *network.weights)
        arrays[name] = np.concatenate([part.ravel() for part in parts]).astype(np.float16)
        arrays[f"{name}_shape"] = np.array(
            [len(network.mean), *(layer.shape[1] for layer in network.weights)]
        )
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez(file, **arrays)  # type: ignore[arg-type]
    draft.replace(path)


def _network(widths: np.ndarray, values: np.ndarray, classes: int) -> Network:
    if widths[-1] != classes or not np.isfinite(values).all():
        raise ValueError("not the network expected")
    sizes = [widths[0], widths[0], *((widths[:-1] + 1) * widths[1:])]
    mean, spread, *layers = np.split(values.astype(np.float32), np.cumsum(sizes)[:-1])
    shapes = zip(layers, widths[:-1], widths[1:], strict=True)
    return Network(
        mean, spread, tuple(layer.reshape(inputs + 1, outputs) for layer, inputs, outputs in shapes)
    )
