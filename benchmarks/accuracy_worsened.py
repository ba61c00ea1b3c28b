"""Accuracy on the real tables after each is made worse in many ways.

    python -m benchmarks.accuracy_worsened [-v] [--every N] [--hazard NAME]... [--photo NAME]...

It uses the photos that `benchmarks.accuracy` found or fetched. A photo has misled if it is silent, or has an
unwarned card. The worsened copies exist only in memory, unless you ask to --keep those that misled.
"""

import argparse
import os
import zlib
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

import vision
from benchmarks.hazards import HAZARDS, KINDS, Shot
from benchmarks.hazards.camera import resized
from benchmarks.real_photos import at_hand
from benchmarks.scoring import COUNTS, mark, print_table
from vision.load import load_photo

CONFIDENCE_BANDS = (0, 0.6, 0.8, 0.95, 0.99, 1)
MAX_SIDE_PX = 1400  # larger photos are scaled down first, to save time


def clean_shot(photo):
    picture = load_photo(photo.path).pixels
    shot = Shot.of(picture, photo.labels, vision.analyse(picture))
    return resized(shot, min(1, MAX_SIDE_PX / max(shot.size)))


def worsened(shot, hazard, name):
    """The same photo always meets the same version of a hazard."""
    return HAZARDS[hazard](shot, np.random.default_rng(zlib.crc32(f"{hazard} {name}".encode())))


def mark_hazards(hazards, keep, photo):
    cv2.setNumThreads(1)
    shot, results = clean_shot(photo), {}
    for hazard in hazards:
        if worse := worsened(shot, hazard, photo.path.stem):
            results[hazard] = mark(worse.labels, vision.analyse(jpeg := worse.jpeg).to_dict())
            if keep and results[hazard].tally["misled"]:
                keep.mkdir(parents=True, exist_ok=True)
                (keep / f"{hazard}-{photo.path.stem}.jpg").write_bytes(jpeg)
    return results


def report_calibration(cards):
    confidence, right = np.array(cards).T
    print(f"\n{'confidence':14}{'cards':>8}{'stated':>9}{'right':>9}")
    for low, high in pairwise(CONFIDENCE_BANDS):
        band = (confidence > low) & (confidence <= high)
        if band.any():
            stated, seen = confidence[band].mean(), right[band].mean()
            print(f"{f'{low} to {high}':14}{band.sum():8}{stated:9.2%}{seen:9.2%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("--hazard", action="append", choices=[*KINDS, *HAZARDS], help="only this hazard, or this kind")
    add("--photo", action="append", help="only photos whose names start so")
    add("--every", type=int, default=1, metavar="N", help="only every Nth photo")
    add("--jobs", type=int, default=os.cpu_count(), help="how many processes to use")
    add("--keep", type=Path, metavar="FOLDER", help="save the pictures that misled")
    add("-v", "--verbose", action="count", default=0, help="list what misled; twice, every mistake")
    args = parser.parse_args()
    photos = [
        p for p in at_hand() if p.group == "tables" and p.path.name.startswith(tuple(args.photo or [""]))
    ]
    if not (photos := photos[:: args.every]):
        parser.error("no such photos here: python -m benchmarks.accuracy fetches them")
    asked = set(args.hazard or KINDS)
    hazards = [h.__name__ for kind, members in KINDS.items() for h in members if asked & {kind, h.__name__}]

    rows, cards = defaultdict(Counter, {hazard: Counter() for hazard in hazards}), []
    with ProcessPoolExecutor(args.jobs) as pool:
        results = pool.map(partial(mark_hazards, hazards, args.keep), photos)
        for photo, result in zip(photos, results, strict=True):
            for hazard, marks in result.items():
                cards += marks.confidences
                for row in (hazard, "all"):
                    rows[row].update(marks.tally)
                if marks.mistakes and args.verbose + marks.tally["misled"] > 1:
                    silent = " (silent)" * marks.tally["silent"]
                    print(f"{hazard} {photo.path.stem}{silent}: {'; '.join(marks.mistakes)}", flush=True)
    print_table(rows, (*COUNTS, "misled"))
    if cards:
        report_calibration(cards)


if __name__ == "__main__":
    main()
