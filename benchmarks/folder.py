"""How `setfinder analyse FOLDER` scales: speed on one core and on all, and memory by the number of photos.

    python benchmarks/folder.py [PHOTO...]

The folders are filled with links to the given photos, by default the samples. Needs Linux.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples"


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_mb: float  # of the largest process


def measure(photos: list[Path], count: int, cores: set[int]) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        folder, out = Path(scratch, "photos"), Path(scratch, "overlays")
        folder.mkdir()
        for k, photo in zip(range(count), itertools.cycle(photos)):
            (folder / f"{k}{photo.suffix}").symlink_to(photo.resolve())
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "vision", "analyse", folder, "--out", out],
            stdout=subprocess.DEVNULL,
            preexec_fn=lambda: os.sched_setaffinity(0, cores),
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status or len(os.listdir(out)) != count:
            sys.exit("not every photo got its overlay")
    run = Run(seconds, usage.ru_maxrss / 1024)
    print(f"{count:7}{len(cores):7}{count / seconds:10.1f}{run.peak_mb:9.0f}", flush=True)
    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("photos", nargs="*", type=Path, default=sorted(SAMPLES.glob("*.jpg")))
    parser.add_argument("--counts", nargs=2, type=int, default=(100, 1000), metavar=("FEW", "MANY"))
    args = parser.parse_args()
    few, many = args.counts
    cores = os.sched_getaffinity(0)
    print(" photos  cores  photos/s  peak MB")
    alone = measure(args.photos, few, {min(cores)})
    small = measure(args.photos, few, cores)
    large = measure(args.photos, many, cores)
    print(f"speed on {len(cores)} cores / on one: {alone.seconds / small.seconds:.2f}")
    print(f"peak memory with {many} photos / with {few}: {large.peak_mb / small.peak_mb:.2f}")


if __name__ == "__main__":
    main()
