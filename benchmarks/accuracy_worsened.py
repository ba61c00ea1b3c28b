"""Accuracy on the real photos after each is made worse in six ways.

    python -m benchmarks.accuracy_worsened [-v]

It uses the photos that `benchmarks.accuracy` found or fetched. The worsened copies exist only in memory.
"""

import argparse
import zlib
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise

import cv2
import numpy as np

import vision
from benchmarks.real_photos import at_hand
from benchmarks.scoring import mark, print_table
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
    worse, move = way(picture, np.random.default_rng(zlib.crc32(photo.path.name.encode())))
    labels = []
    for label in photo.labels:
        x, y = move @ (label["x"] * picture.shape[1], label["y"] * picture.shape[0], 1) / worse.shape[1::-1]
        labels.append(label | {"x": round(x, 4), "y": round(y, 4)})
    saved = cv2.imencode(".jpg", worse, [cv2.IMWRITE_JPEG_QUALITY, 60 if way is small else 90])[1]
    return saved.tobytes(), labels


def mark_all_ways(photo):
    cv2.setNumThreads(1)
    picture = load_photo(photo.path).pixels
    versions = [worsened(picture, photo, way) for way in WAYS]
    return [mark(labels, vision.analyse(jpeg).to_dict()) for jpeg, labels in versions]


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
    parser.add_argument("-v", "--verbose", action="store_true", help="list every mistake")
    args = parser.parse_args()
    photos = [photo for photo in at_hand() if photo.group == "tables"]
    if not photos:
        parser.error("no real photos here: fetch them with python -m benchmarks.accuracy")
    rows, cards = defaultdict(Counter), []
    with ProcessPoolExecutor() as pool:
        for photo, results in zip(photos, pool.map(mark_all_ways, photos), strict=True):
            for way, marks in zip(WAYS, results, strict=True):
                cards += marks.confidences
                rows[way.__name__].update(marks.tally)
                if args.verbose and marks.mistakes:
                    silent = "(silent)" * marks.tally["silent"]
                    print(way.__name__, photo.path.name, silent, "; ".join(marks.mistakes))
    print_table(rows)
    report_calibration(cards)


if __name__ == "__main__":
    main()
