"""Plays footage to a referee, and holds what it said against what happened."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from vision.live import Referee

MAX_DELAY = 15.0  # seconds after the last arm has withdrawn, within which a call has its last answer
MAX_SIDE_ERROR = 45  # degrees: nearer to the true player than to a neighbour


@dataclass
class Tally:
    counts: dict = field(default_factory=lambda: defaultdict(Counter))  # by kind, by camera, and "all"
    delays: list = field(default_factory=list)
    faults: list = field(default_factory=list)  # a line for each

    def add(self, other):
        for group, counts in other.counts.items():
            self.counts[group].update(counts)
        self.delays += other.delays

    def count(self, what, *groups):
        for group in ("all", *groups):
            self.counts[group][what] += 1

    def fault(self, what, footage, time, detail, *groups):
        self.count(what, footage.camera, *groups)
        self.faults.append(
            f"game {footage.seed} ({footage.camera}, {footage.surface}) {time:.1f} s: {what}, {detail}"
        )


def play(footage, tally, referee=None, frames=None):
    """Add one game to the tally, and return its events."""
    referee, events, quiet = referee or Referee(), [], list(footage.script.quiet)
    for time, frame in frames or footage.frames():
        events += referee.feed(frame, time)
        _check_outlines(footage, referee.table, time, tally)
        if quiet and time >= quiet[0][0]:
            _check_table(footage, referee, time, quiet.pop(0)[1], tally)
    events += referee.finish()
    _check_calls(footage, [event.to_dict() | {"call": event.call} for event in events if event.call], tally)
    return events


def _check_outlines(footage, table, time, tally):
    if footage.camera == "hand-held" and table.cards:
        true = footage.outlines(time)
        pairs = [(true[r.card], r.centre) for r in table.cards if r.card in true]
        errors = [np.linalg.norm(c.mean(0) - centre) / np.linalg.norm(c[1] - c[2]) for c, centre in pairs]
        tally.count("hand-held frames")
        if errors and np.percentile(errors, 75) > 0.25:
            tally.count("outlines off")


def _check_table(footage, referee, time, in_deck, tally):
    listed, true = {reading.card for reading in referee.table.cards}, set(footage.outlines(time))
    tally.count("still tables")
    if referee.table.sure:
        tally.count("sure")
        if listed != true:
            tally.fault("sure of a wrong table", footage, time, f"{len(listed)} listed, {len(true)} there")
    if referee.left is not None:
        tally.count("deck counted")
        if referee.left != in_deck:
            tally.fault("wrong deck count", footage, time, f"{referee.left} for {in_deck}")


def _check_calls(footage, lines, tally):
    taken = [line for line in lines if line["event"] == "taken"]
    withdrawn = [line["call"] for line in lines if line["event"] == "withdrawn"]
    standing = [line for line in taken if not any(line["call"] is call for call in withdrawn)]
    for call in withdrawn:
        if call.verdict.verdict != "unsure":
            tally.fault("withdrawn", footage, call.time, _names(call.verdict.cards))
    unexplained = list(standing)
    for true in footage.script.calls:
        groups, what = (true.kind, footage.camera), f"{true.kind}, {true.verdict}: {_names(true.cards)}"
        during = [line for line in standing if true.start <= line["time"] <= true.end + MAX_DELAY]
        same = [line for line in during if set(line["call"].verdict.cards) == true.cards]
        right = next((line for line in same if line["verdict"] == true.verdict), None)
        cards = [set(line["call"].verdict.cards) for line in during]
        near = [line for line, named in zip(during, cards, strict=True) if not named or named & true.cards]
        tally.count("calls", *groups)
        if right:
            unexplained.remove(right)
            tally.count("right", *groups)
            tally.delays.append(right["time"] - true.end)
            _check_side(footage, true, right, tally)
        elif unsure := [line for line in near if line["verdict"] == "unsure"]:
            unexplained = [line for line in unexplained if line is not unsure[0]]
            tally.fault("cannot tell", footage, true.end, f"{what}: {unsure[0]['reasons'][:1]}", true.kind)
        else:
            tally.fault("unanswered", footage, true.end, what, true.kind)
    for line in unexplained:
        what = "needless doubt" if line["verdict"] == "unsure" else "wrong"
        kinds = [true.kind for true in footage.script.calls if true.start <= line["time"]][-1:]
        tally.fault(
            what, footage, line["time"], f"{line['verdict']}: {_names(line['call'].verdict.cards)}", *kinds
        )


def _check_side(footage, true, line, tally):
    side = line.get("side")
    if side is not None and abs((side - true.side + 180) % 360 - 180) <= MAX_SIDE_ERROR:
        tally.count("right side", true.kind, footage.camera)
    else:
        tally.fault("side missed", footage, true.end, f"{true.kind}: {side} for {true.side % 360:.0f}")


def _names(cards):
    return ", ".join(sorted(map(str, cards)))
