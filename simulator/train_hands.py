"""Fits the network of `vision.live.tracking.hands` on simulated games: `python -m simulator.train_hands`."""

from __future__ import annotations

import argparse
import copy
import random
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

import cv2
import numpy as np

from simulator import cards
from simulator.camera import Camera
from simulator.footage import Footage
from simulator.scenes import SCENES
from simulator.script import Script
from vision.live.tracking import hands
from vision.live.tracking.geometry import STILL
from vision.live.tracking.plane import plane_of, points_on
from vision.live.tracking.scene import Scene, motion
from vision.live.tracking.thumbnail import Thumbnail
from vision.recognise.model import model_folder, save_network
from vision.training.fit import Recipe, fit_network

FIRST_SEED = 1_000_000  # far from the benchmarks' games
SIZE = (640, 360)
KINDS = ("two-at-once", "two-at-once", "two-at-once", "rival", "gathered", "two-hands", "held")
RECIPE = Recipe((96, 32), 0.01, 0.2)
RESTS_MM, HOVERS_MM = 22, 48  # from a card's middle; a hand between the two teaches nothing
SAME_DEGREES, OTHER_DEGREES = 9, 24  # likewise for sides
KEPT_SHARE = 0.06  # of the examples without a hand; six times as many towards an arm, which are the hard ones
MEMORY_SECONDS = 2  # by which the background and the places may be out of date


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    seeds = range(FIRST_SEED, FIRST_SEED + parser.parse_args().games)
    with ProcessPoolExecutor() as pool:
        rows, labels = map(np.concatenate, zip(*pool.map(examples, seeds), strict=True))
    fit = fit_network(RECIPE, 2, rows, labels, seed=0)
    save_network(fit.network, model_folder() / hands.FILE_NAME)
    print(
        f"{fit.rows:,} rows, {labels.mean():.0%} with a hand; {fit.accuracy:.1%} of the held-out ones right"
    )


def examples(seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows of one game, and whether a hand rests there."""
    cv2.setNumThreads(1)
    footage, rng, rows, labels = _footage(seed), np.random.default_rng(seed), [], []
    for time, scene in _scenes(footage):
        stays = [s for s in footage.script.stays if s.start - 0.3 <= time < s.end + MEMORY_SECONDS]
        outlines = np.array([cards.corners(footage.camera.level(), s.placement) for s in stays], float)
        touched = [k for k, outline in enumerate(outlines) if scene.share(scene.changed, outline) > 0.02]
        if not touched:
            continue
        plane = plane_of(outlines, max(SIZE))
        points = points_on(plane, outlines.mean(1))[touched] + rng.normal(0, 0.06, (len(touched), 2)) @ (
            1,
            1j,
        )
        places = np.array([(stays[k].placement.x, stays[k].placement.y, 0) for k in touched])
        rests, near, towards_an_arm = _truth(footage, time, places)
        kept = rests | (~near & (rng.random(near.shape) < KEPT_SHARE * (1 + 5 * towards_an_arm)))
        grids = hands.features(scene, plane, points[kept.any(1)])[kept[kept.any(1)]]
        rows += [grid[:: rng.choice([-1, 1])].ravel() for grid in grids]
        labels += rests[kept].tolist()
    return np.array(rows, np.float16), np.array(labels, int)


def _footage(seed: int) -> Footage:
    """Players sit anywhere but behind the camera, which may be aimed off the layout's middle."""
    chance = random.Random(f"hands {seed}")
    script = Script(seed, chance.sample([0, 45, 90, 140, 220, 270, 315], 4), upright=seed % 3 == 0)
    script.deal(12, at_once=True)
    script.wait(0.3)
    SCENES[chance.choice(KINDS)](script)
    aim = chance.uniform(-60, 60), chance.uniform(-120, 40)
    camera = Camera(SIZE, chance.uniform(30, 90), chance.uniform(600, 950), chance.uniform(-4, 4), aim)
    return Footage(script, seed, "fixed", camera=camera)


def _scenes(footage: Footage) -> Iterator[tuple[float, Scene]]:
    """Each frame with an arm in it, against a recent one without. The two are not quite in line."""
    still, rng = copy.copy(footage), np.random.default_rng(footage.seed)
    still.script = copy.copy(footage.script)
    still.script.reaches = []
    backgrounds: deque[Thumbnail] = deque(maxlen=MEMORY_SECONDS * footage.fps)
    earlier = None
    for (time, frame), (_, bare) in zip(footage.frames(), still.frames(), strict=True):
        now = Thumbnail(frame)
        backgrounds.append(Thumbnail(bare))
        if earlier and any(reach.start < time < reach.end for reach in footage.script.reaches):
            slip = STILL + np.outer([*rng.normal(0, 0.6, 2), 0], (0, 0, 1))
            background = backgrounds[rng.integers(len(backgrounds))].soft
            yield time, Scene(now, background, slip, np.empty((0, 4, 2)), motion(now, earlier, STILL))
        earlier = now


def _truth(footage: Footage, time: float, places: np.ndarray) -> np.ndarray:
    """(3, places, sides): where a hand rests, where it nearly does, and the sides that an arm comes from."""
    rests, near, sides = truth = np.zeros((3, len(places), len(hands.SIDES)), bool)
    for reach in (reach for reach in footage.script.reaches if reach.start < time < reach.end):
        x, y, _ = reach.player.shoulder(reach.hand)
        turns = np.abs((hands.SIDES - np.degrees(np.arctan2(x, -y)) - footage.camera.roll + 180) % 360 - 180)
        distances = np.linalg.norm(places - reach.point(time), axis=1)[:, None]
        rests |= (distances < RESTS_MM) & (turns < SAME_DEGREES)
        near |= (distances < HOVERS_MM) & (turns < OTHER_DEGREES)
        sides |= turns < SAME_DEGREES
    return truth


if __name__ == "__main__":
    main()
