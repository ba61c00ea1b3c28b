"""Marks the answer of `analyse` against a photo's labels, and prints the totals."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import combinations

import cv2
import numpy as np

FEATURES = ("count", "colour", "fill", "shape")
COUNTS = ("photos", "cards", "missed", "misread", "phantom", "unwarned", "silent")
SHARES = {"right": "cards", "exact": "photos", "sure": "photos"}  # each with what it is a share of


@dataclass
class Marks:
    """One photo's marks. docs/accuracy-and-speed.md defines the measures in `tally`."""

    tally: Counter = field(default_factory=Counter)
    mistakes: list = field(default_factory=list)
    confidences: list = field(default_factory=list)  # of each reported card, with whether it was right

    def fault(self, kind, words, unwarned=False):
        self.tally.update({kind: 1, "unwarned": int(unwarned)})
        self.mistakes.append(words + " (unwarned)" * unwarned)


def mark(labels, answer):
    """`answer` is the JSON of a table. A label is a point on a card, in fractions of the upright photo."""
    marks = Marks()
    label_of = _matched(labels, answer)
    for k, card in enumerate(answer["cards"]):
        label, read = label_of.get(k, {}), _name(card)
        if label.get("optional"):
            continue
        marks.confidences.append((card["confidence"], read == label.get("card")))
        if not label:
            marks.fault("phantom", f"card {card['id']}, {read}, is no card", card["sure"])
        elif read == label["card"]:
            marks.tally["right"] += 1
        else:
            offered = label["card"] in [_name(other) for other in card["alternatives"]]
            marks.fault("misread", f"card {card['id']} is {label['card']}, not {read}", not offered)
    required = [label for label in labels if not label.get("optional")]
    for label in required:
        if label not in label_of.values():
            marks.fault("missed", f"{label['card']} at {label['x']:.2f}, {label['y']:.2f} is missed")
    if sorted(map(sorted, answer["sets"])) != _sets(answer["cards"]):
        marks.mistakes.append("its sets do not follow from its cards")
    exact, sure = not marks.mistakes, answer["sure"]
    marks.tally.update(
        photos=1,
        cards=len(required),
        exact=int(exact),
        sure=int(exact and sure),
        silent=int(sure and not exact),
        misled=int(bool(marks.tally["unwarned"]) or (sure and not exact)),
    )
    return marks


def _name(card):
    return " ".join(str(card[feature]) for feature in FEATURES)


def _matched(labels, answer):
    """The label of each reported card, by index. Where outlines overlap, the most central label wins."""
    claims = []
    for k, card in enumerate(answer["cards"]):
        outline = np.array(card["corners"], np.float32)
        for n, label in enumerate(labels):
            point = label["x"] * answer["width"], label["y"] * answer["height"]
            if cv2.pointPolygonTest(outline, point, False) > 0:
                claims.append((np.linalg.norm(outline.mean(0) - point), n, k))
    matches = {}
    for _, n, k in sorted(claims):
        if n not in matches.values():
            matches.setdefault(k, n)
    return {k: labels[n] for k, n in matches.items()}


def _sets(cards):
    """Worked out here, so that the product's rules do not mark themselves."""
    return sorted(
        sorted(card["id"] for card in trio)
        for trio in combinations(cards, 3)
        if {len({card[feature] for card in trio}) for feature in FEATURES} in ({3}, {1, 3})
    )


def print_table(rows, counts=COUNTS):
    """`rows` maps a name to the sum of some photos' tallies."""
    width = max(map(len, rows), default=0) + 1
    print(" " * width + "".join(f"{heading:>9}" for heading in (*counts, *SHARES)))
    for name, tally in rows.items():
        cells = [f"{tally[count]:9}" for count in counts]
        cells += [f"{tally[part] / tally[of]:9.1%}" if tally[of] else " " * 9 for part, of in SHARES.items()]
        print(name.ljust(width) + "".join(cells))
