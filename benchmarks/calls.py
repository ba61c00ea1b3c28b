"""The referee on simulated games: `python -m benchmarks.calls`. Exits 1 if a target is missed.

Games are seeded, and numbered from `--first`. Each has four scenes, one table, one light and one camera.
"""

from __future__ import annotations

import argparse
import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2

from tests.live.simulator.footage import CAMERAS, Footage
from tests.live.simulator.scenes import SCENES, game
from tests.live.simulator.scoring import Tally, play

COLUMNS = ("calls", "right", "cannot tell", "unanswered", "wrong", "right side")
MIN_DECIDED, MAX_WITHDRAWN, MIN_SIDES = 0.95, 0.05, 0.9  # shares of the calls


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=200, help="play whole games until there are so many")
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--game", type=int, nargs="+", help="play just these games")
    parser.add_argument("--kind", nargs="+", choices=SCENES, default=list(SCENES))
    parser.add_argument("--camera", choices=sorted(set(CAMERAS)))
    parser.add_argument("--save", type=Path, metavar="DIR", help="also write each game as a video")
    parser.add_argument("--jobs", type=int, default=1, help="how many games to play at a time")
    options = parser.parse_args()
    tally = Tally()
    with ProcessPoolExecutor(options.jobs) as pool:
        for part in pool.map(partial(play_game, options), options.game or enough_games(options)):
            print(*(f"{fault}\n" for fault in part.faults), sep="", end="", flush=True)
            tally.add(part)
    report(tally)
    return 0 if meets_targets(tally.counts["all"]) else 1


def enough_games(options: argparse.Namespace) -> Iterator[int]:
    calls = 0
    for seed in range(options.first, options.first + options.calls):
        yield seed
        calls += len(game(seed, options.kind).calls)
        if calls >= options.calls:
            return


def play_game(options: argparse.Namespace, seed: int) -> Tally:
    cv2.setNumThreads(1)
    footage, tally = Footage(game(seed, options.kind), seed, options.camera), Tally()
    if options.save:
        options.save.mkdir(parents=True, exist_ok=True)
        footage.save(options.save / f"game-{seed}.mp4")
    play(footage, tally)
    return tally


def report(tally: Tally) -> None:
    print(f"\n{'':16}" + "".join(f"{column:>13}" for column in COLUMNS))
    for group in (*SCENES, *dict.fromkeys(CAMERAS), "all"):
        if tally.counts[group]["calls"]:
            print(f"{group:16}" + "".join(f"{tally.counts[group][column]:13}" for column in COLUMNS))
    n = tally.counts["all"]
    print(f"\nverdicts withdrawn: {n['withdrawn']}; 'cannot tell' with no call: {n['needless doubt']}")
    if tally.delays:
        median, most = statistics.median(tally.delays), max(tally.delays)
        print(f"delay after the last arm: median {median:.1f} s, most {most:.1f} s")
    print(f"still tables: {n['still tables']}, sure of {n['sure']}, wrongly of {n['sure of a wrong table']}")
    print(f"deck counted on {n['deck counted']} of them, wrongly on {n['wrong deck count']}")
    print(
        f"hand-held frames: {n['hand-held frames']}, outlines a quarter of a card off in {n['outlines off']}"
    )
    print(
        f"targets: none wrong or unanswered, {MIN_DECIDED:.0%} right, under {MAX_WITHDRAWN:.0%} withdrawn, "
        f"{MIN_SIDES:.0%} with the right side"
    )


def meets_targets(n: Counter[str]) -> bool:
    return (
        not n["wrong"] + n["unanswered"]
        and n["right"] >= MIN_DECIDED * n["calls"]
        and n["withdrawn"] < MAX_WITHDRAWN * n["calls"]
        and n["right side"] >= MIN_SIDES * n["calls"]
    )


if __name__ == "__main__":
    sys.exit(main())
