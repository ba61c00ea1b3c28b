"""Accuracy on the real photos after each is made worse in six ways.

    python benchmarks/accuracy_worsened.py [-v] [SHARED_FOLDER]

The photos and their scorer are read in place. The worsened copies exist only in memory.
"""

import argparse
import json
import sys
import zlib
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

import vision
from vision.load import load_photo

CONFIDENCE_BANDS = (0, 0.6, 0.8, 0.95, 0.99, 1)
SAME_PLACE = np.eye(2, 3)


def warm(picture, rng):
    return cv2.transform(picture, np.diag([0.55, 0.85, 1.0])), SAME_PLACE


def dim(picture, rng):
    noisy = picture / np.float32(3) + rng.standard_normal(picture.shape, np.float32) * 4
    return np.clip(noisy, 0, 255).astype(np.uint8), SAME_PLACE


def shadow_bands(picture, rng):
    rows, columns = np.indices(picture.shape[:2], np.float32) / max(picture.shape)
    angle = rng.uniform(0, np.pi)
    shaded = ((columns * np.cos(angle) + rows * np.sin(angle)) * 4 + rng.random()) % 1 < 0.4
    light = cv2.blur(np.where(shaded, 0.45, 1).astype(np.float32), (3, 3))
    return (picture * light[..., None]).astype(np.uint8), SAME_PLACE


def small(picture, rng):
    scale = min(1, 1024 / max(picture.shape))
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), SAME_PLACE * scale


def rotated(picture, rng):
    size = np.array(picture.shape[1::-1])
    turn = cv2.getRotationMatrix2D((size / 2).tolist(), rng.uniform(0, 360), 1)
    larger = np.abs(turn[:, :2]) @ size
    turn[:, 2] += (larger - size) / 2
    return cv2.warpAffine(picture, turn, larger.astype(int).tolist(), borderValue=(90, 90, 90)), turn


def mirrored(picture, rng):
    return cv2.flip(picture, 1), np.array([[-1, 0, picture.shape[1]], [0, 1, 0]])


WAYS = (warm, dim, shadow_bands, small, rotated, mirrored)


def worsened(picture, photo, way):
    """The worse picture as a JPEG, and the labels moved to match."""
    worse, move = way(picture, np.random.default_rng(zlib.crc32(photo["file"].encode())))
    labels = []
    for label in photo["cards"]:
        x, y = move @ (label["x"] * picture.shape[1], label["y"] * picture.shape[0], 1) / worse.shape[1::-1]
        labels.append(label | {"x": round(x, 4), "y": round(y, 4)})
    saved = cv2.imencode(".jpg", worse, [cv2.IMWRITE_JPEG_QUALITY, 60 if way is small else 90])[1]
    return saved.tobytes(), photo | {"cards": labels}


def scorer(shared):
    sys.dont_write_bytecode = True
    if str(shared) not in sys.path:
        sys.path.append(str(shared))
    import score

    return score


def judge_all_ways(shared, photo):
    cv2.setNumThreads(1)
    picture = load_photo(shared / "tables" / photo["file"]).pixels
    versions = [worsened(picture, photo, way) for way in WAYS]
    answers = [(labels, vision.analyse(jpeg).to_dict()) for jpeg, labels in versions]
    return [(*scorer(shared).judge(*pair), outcomes(scorer(shared), *pair)) for pair in answers]


def outcomes(score, photo, answer):
    """Each reported card's confidence, and whether it was right."""
    labels = {j: photo["cards"][i] for i, j in score.pair_up(photo["cards"], answer).items()}
    pairs = [(card, labels.get(j, {})) for j, card in enumerate(answer["cards"])]
    return [
        (c["confidence"], score.name(c) == label.get("card"))
        for c, label in pairs
        if not label.get("optional")
    ]


def report_calibration(cards):
    confidence, right = np.array(cards).T
    print(f"\n{'confidence':14}{'cards':>8}{'stated':>9}{'right':>9}")
    for low, high in pairwise(CONFIDENCE_BANDS):
        band = (confidence > low) & (confidence <= high)
        if band.any():
            stated, seen = confidence[band].mean(), right[band].mean()
            print(f"{f'{low} to {high}':14}{band.sum():8}{stated:9.2%}{seen:9.2%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "shared", nargs="?", type=Path, default=Path(__file__).resolve().parents[2] / "shared"
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="list every mistake")
    args = parser.parse_args()
    if not (args.shared / "tables" / "labels.json").exists():
        parser.error(f"no labelled photos in {args.shared / 'tables'}")
    photos = json.loads((args.shared / "tables" / "labels.json").read_text())
    photos = [photo for photo in photos if photo["group"] == "tables"]
    rows, cards = defaultdict(Counter), []
    with ProcessPoolExecutor() as pool:
        for photo, results in zip(
            photos, pool.map(partial(judge_all_ways, args.shared), photos), strict=True
        ):
            for way, (tally, mistakes, read) in zip(WAYS, results, strict=True):
                cards += read
                rows[way.__name__].update(tally)
                if args.verbose and mistakes:
                    print(way.__name__, photo["file"], "(silent)" * tally["silent"], "; ".join(mistakes))
    scorer(args.shared).report(rows)
    report_calibration(cards)


if __name__ == "__main__":
    main()
