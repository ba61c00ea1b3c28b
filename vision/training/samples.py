"""Renders the sample tables: `python -m vision.training.samples FOLDER`."""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.core import DECK, Card, find_sets
from vision.training.camera import Camera
from vision.training.scene import Placement, Stage, grid

SIZE = (1600, 1200)


@dataclass(frozen=True)
class Sample:
    seed: int  # far below the seeds of training
    sets: int
    surface: str
    tilt: float = 16
    span: float = 490
    untidiness: float = 1.0
    camera: Camera = Camera(blur=0.8, unevenness=0.07, sharpening=0.4)  # noqa: RUF009


SAMPLES = {
    "wood": Sample(11, 3, "wood"),
    "cloth": Sample(12, 4, "cloth", untidiness=1.7),
    "tilt": Sample(13, 2, "wood", tilt=50, span=540),
    "shadow": Sample(
        14, 3, "check", camera=Camera(cast=(0.72, 0.88, 1.0), shadow=0.34, blur=0.8, grain=0.012)
    ),
    "no-set": Sample(15, 0, "wood"),
}


def deal(rng: np.random.Generator, sets: int) -> list[Card]:
    while True:
        cards = [DECK[k] for k in rng.choice(len(DECK), 12, replace=False)]
        if len(find_sets(cards)) == sets:
            return cards


def render(sample: Sample) -> tuple[np.ndarray, list[dict[str, Any]]]:
    """The picture, and each card's name and centre in fractions of it."""
    rng = np.random.default_rng(sample.seed)
    stage = Stage.tidy(sample.seed, SIZE, (sample.span, 1), sample.surface, sample.tilt)
    stage = replace(stage, camera=sample.camera, edge_shadow=0.45, sheen=0.015)
    placements = []
    for neat in grid(deal(rng, sample.sets)):
        dx, dy, angle = rng.normal(0, (2, 2, 2.5)) * sample.untidiness
        placements.append(Placement(neat.card, neat.x * 1.02 + dx, neat.y * 1.15 + dy, angle))
    centres = [np.round(stage.corners(p).mean(0) / SIZE, 4).tolist() for p in placements]
    labels = [{"x": x, "y": y, "card": str(p.card)} for p, (x, y) in zip(placements, centres, strict=True)]
    return stage.photograph(placements), labels


def write_samples(folder: Path) -> None:
    entries = []
    for name, sample in SAMPLES.items():
        picture, cards = render(sample)
        cv2.imwrite(str(folder / f"{name}.jpg"), picture, [cv2.IMWRITE_JPEG_QUALITY, 85])
        entries.append(
            {
                "file": f"{name}.jpg",
                "rendered": True,
                "seed": sample.seed,
                "sets": sample.sets,
                "cards": cards,
            }
        )
    (folder / "labels.json").write_text(json.dumps(entries, indent=1) + "\n")


if __name__ == "__main__":
    write_samples(Path(sys.argv[1]))
