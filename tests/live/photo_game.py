"""A clip cut together from photos of one real game, where they are present."""

import itertools
import json
from pathlib import Path

import cv2
import numpy as np

from tests.live.film import SKINS, Arm
from vision.core import Card, is_set

PHOTOS = Path(__file__).parents[3] / "shared" / "tables"


def labels():
    return [photo for photo in json.loads((PHOTOS / "labels.json").read_text()) if photo["group"] == "game"]


def expected_calls():
    """(event, verdict, cards) for each move, by the labels."""
    tables = [{Card.parse(c["card"]) for c in photo["cards"] if not c.get("optional")} for photo in labels()]
    calls = []
    for before, after in itertools.pairwise(tables):
        left = frozenset(before - after)
        if calls and calls[-1][2] <= after:
            calls.append(("returned", *calls[-1][1:]))
        else:
            verdict = "unsure" if len(left) != 3 else "set" if is_set(*left) else "not a set"
            calls.append(("taken", verdict, left))
    return calls


def photo_frames(fps=10, hold=1.0, arms=False, size=(720, 960)):
    """Each photo for `hold` seconds: with hard cuts, or with shake and an arm across each cut."""
    rng, colours = np.random.default_rng(0), itertools.cycle(SKINS.values())
    for photo in labels():
        picture = cv2.imread(str(PHOTOS / photo["file"]), cv2.IMREAD_REDUCED_COLOR_2)
        scale = min(size[0] / picture.shape[1], 1.5 * size[1] / picture.shape[0])
        colour, count = next(colours), round(hold * fps)
        for k in range(count):
            shift = (np.array(size) - scale * np.array(picture.shape[1::-1])) / 2 + arms * rng.normal(
                0, 1.5, 2
            )
            frame = cv2.warpAffine(picture, np.column_stack([scale * np.eye(2), shift]), size)
            phase = (k + count // 6) % count / (count // 3)
            if arms and phase < 1:
                Arm((size[0] * (0.25 + phase / 2), size[1] / 4), colour, 130).draw(frame)
            yield frame
