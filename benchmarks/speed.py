"""The speed of reading a photo, as ratios to plain decoding in the same run.

    python -m benchmarks.speed [PHOTO...]

By default it takes the real tables of 11 megapixels or more. Needs Linux for the memory.
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

import vision
from benchmarks.real_photos import at_hand
from vision.core import DECK
from vision.training.scene import Stage, grid

COMMAND = Path(sys.executable).with_name("setfinder")
ROUNDS = 5
# Peak memory is inherited through fork, so a small fresh process starts the command and reports it.
PEAK = "import os,sys; print(os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)[2].ru_maxrss)"


def ratio(task, baseline):
    """The median times of the two, taken in turns after one warm-up, as a ratio."""
    times = np.zeros((ROUNDS + 1, 2))
    for row in times:
        for k, call in enumerate((task, baseline)):
            start = time.perf_counter()
            call()
            row[k] = time.perf_counter() - start
    return np.divide(*np.median(times[1:], axis=0))


def warm_ratio(photo):
    return ratio(partial(vision.analyse, photo), partial(cv2.imread, os.fspath(photo)))


def command_figures(photo, scratch):
    run = partial(subprocess.run, check=True, capture_output=True, text=True)
    ours = [COMMAND, "analyse", photo, "--out", scratch / "overlay.jpg"]
    plain = [sys.executable, "-c", "import cv2, sys; cv2.imread(sys.argv[1])", photo]
    peak_kb = int(run([sys.executable, "-c", PEAK, *ours]).stdout.split()[-1])
    return ratio(partial(run, ours), partial(run, plain)), peak_kb / 1024


def heavy_photos(scratch):
    """Rendered tables that could cost more than their size explains, after an ordinary one."""
    twelve = grid(DECK[::7])
    size = (2000, 1500)
    scenes = {
        "12 cards, 12 MP": (Stage.tidy(1, size).photograph(twelve), 2),
        "81 cards, 12 MP": (Stage.tidy(1, size, (1050, 720)).photograph(grid(DECK, 9)), 2),
        "floral cloth, 12 MP": (Stage.tidy(1, size, surface="floral").photograph(twelve), 2),
        "terrazzo, 12 MP": (Stage.tidy(1, size, surface="terrazzo").photograph(twelve), 2),
        "12 cards, 108 MP": (Stage.tidy(1, size).photograph(twelve), 6),
    }
    for name, (picture, enlargement) in scenes.items():
        path = scratch / "heavy.jpg"
        cv2.imwrite(os.fspath(path), cv2.resize(picture, None, fx=enlargement, fy=enlargement))
        yield name, path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", nargs="*", type=Path)
    photos = parser.parse_args().photos
    tables = (photo.path for photo in at_hand() if photo.group == "tables")
    photos = photos or sorted(path for path in tables if np.prod(Image.open(path).size) > 11e6)
    if not photos:
        parser.error("give some 12 MP photos, or fetch the real ones with python -m benchmarks.accuracy")
    compileall.compile_dir(Path(vision.__file__).parent, quiet=1)  # as an installation would
    row = "{:28}{:8.2f}{:9.2f}{:9.0f}".format
    print(f"{'':28}{'warm':>8}{'command':>9}{'peak MB':>9}")
    with tempfile.TemporaryDirectory() as folder:
        figures = []
        for photo in photos:
            figures.append((warm_ratio(photo), *command_figures(photo, Path(folder))))
            print(row(photo.name, *figures[-1]))
        print(row("median", *map(statistics.median, zip(*figures, strict=True))), end="\n\n")
        for name, photo in heavy_photos(Path(folder)):
            print(row(name, warm_ratio(photo), *command_figures(photo, Path(folder))))


if __name__ == "__main__":
    main()
