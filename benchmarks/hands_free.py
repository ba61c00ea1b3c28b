"""Hands-free scoring on simulated games: `python -m benchmarks.hands_free`.

Four players sit one at each side. A scorer who knows the truth answers whatever the sitting asks, and
corrects each point that it gives to the wrong player. Every game starts with no seat known.
"""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterable
from unittest import mock

import numpy as np

from tests.live.simulator.footage import Footage
from tests.live.simulator.scenes import game
from tests.live.simulator.script import TrueCall
from tests.live.simulator.told import Told
from vision.app.claim import CONTESTED
from vision.app.sitting import Sitting
from vision.app.store import Store
from vision.core.verdict import SET
from vision.live import Referee

PLAYERS = ("North", "East", "South", "West")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4)
    parser.add_argument("--scenes", type=int, default=14, help="in each game")
    parser.add_argument("--told", action="store_true", help="read the script, not pictures: much faster")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for seed in range(options.games):
        footage = Footage(game(seed, scenes=options.scenes), seed)
        if options.told:
            told = Told(footage, unseen_arms=0.1, mistaken_arms=0.05)
            with mock.patch("vision.live.referee.TableFollower", return_value=told):
                play(told.frames(), footage.script.calls, counts)
        else:
            play(footage.frames(), footage.script.calls, counts)
    for what, count in sorted(counts.items()):
        print(f"{count:5}  {what}")


def play(frames: Iterable[tuple[float, np.ndarray]], truth: list[TrueCall], counts: Counter[str]) -> None:
    store, referee = Store(), Referee()
    sitting = Sitting(store, store.begin(PLAYERS), hands_free=True)
    for time, frame in frames:
        for event in referee.feed(frame, time):
            said = sitting.hear(event)
            if said and said.code == "taken_back":
                counts["hands-free points taken back by themselves"] += 1
            answer(sitting, event.kind == "taken", truth, counts)
    counts["true sets"] += sum(true.verdict == SET for true in truth)


def answer(sitting: Sitting, called: bool, truth: list[TrueCall], counts: Counter[str]) -> None:
    automatic = [claim for claim in sitting.claims[-1:] if called and claim.automatic]
    for claim in automatic + sitting.waiting:
        true = [call for call in truth if call.cards == set(claim.cards) and call.start <= claim.time]
        player = PLAYERS[round(true[-1].side / 90) % 4] if true else ""
        if claim.automatic:
            counts[f"scored hands-free, {'rightly' if claim.player == player else 'WRONGLY'}"] += 1
        elif claim.state != CONTESTED and player:
            proposal = {"": "no name", player: "the right name"}.get(sitting.proposed(claim), "a WRONG name")
            counts[f"asked ({claim.verdict}), with {proposal}"] += 1
        if claim.state == CONTESTED or (claim.player and not player):
            sitting.take_back(claim)
        if not player:
            sitting.dismiss(claim)
        elif claim.player != player and not claim.void:
            sitting.give(claim, player)


if __name__ == "__main__":
    main()
