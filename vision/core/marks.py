"""Which sets are shown, how much of each, and in which colour."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from vision.core.table import Table

Rgb = tuple[int, int, int]

# Each is the farthest from those before it, under normal sight and all three kinds of dichromacy.
SET_COLOURS_RGB: tuple[Rgb, ...] = (
    (255, 214, 10),
    (64, 180, 255),
    (230, 90, 10),
    (120, 0, 255),
    (210, 240, 195),
    (165, 45, 135),
    (0, 105, 60),
    (210, 135, 135),
    (105, 105, 240),
    (0, 255, 120),
    (105, 180, 75),
    (240, 210, 255),
    (255, 0, 195),
    (135, 75, 0),
    (150, 0, 180),
    (255, 120, 180),
    (165, 30, 45),
    (135, 135, 75),
    (240, 150, 0),
    (135, 120, 195),
)
SET_LETTERS = "ABCDEFGHJKLMNPQRSTUV"  # I and O would pass for card numbers

REVEALED_CARDS = {"none": 0, "count": 0, "card": 1, "pair": 2, "all": 3}
MAX_SETS = len(SET_LETTERS)
FEW_SETS = 6  # drawn when there are too many for all


@dataclass(frozen=True)
class Mark:
    """One set to draw, or those of its cards that are revealed."""

    slot: int  # chooses the colour and the letter
    ids: tuple[int, ...]
    tentative: bool = False

    @property
    def label(self) -> str:
        return set_letter(self.slot) + "?" * self.tentative


def marks_for(table: Table, reveal: str = "all") -> list[Mark]:
    """Every set, sure ones first; a readable few of very many; or for a hint part of the surest one."""
    shown = REVEALED_CARDS[reveal]
    sets = sorted(table.sets, key=table.is_tentative)
    if reveal != "all":
        sets = _readable_few(table, 1) if shown else []
    elif len(sets) > MAX_SETS:
        sets = _readable_few(table, FEW_SETS)
    return [Mark(slot, ids[:shown], table.is_tentative(ids)) for slot, ids in enumerate(sets)]


def set_rgb(slot: int) -> Rgb:
    return SET_COLOURS_RGB[slot % len(SET_COLOURS_RGB)]


def set_letter(slot: int) -> str:
    """A to V, then A2 and so on."""
    lap, place = divmod(slot, len(SET_LETTERS))
    return f"{SET_LETTERS[place]}{lap + 1 if lap else ''}"


def is_light(rgb: Rgb) -> bool:
    """Whether dark type stands out more on this colour than white."""
    return sum(w * (c / 255) ** 2.2 for w, c in zip((0.21, 0.72, 0.07), rgb, strict=True)) > 0.2


def _readable_few(table: Table, count: int) -> list[tuple[int, int, int]]:
    """Sure sets before tentative ones, sharing as few cards as can be."""
    uses: Counter[int] = Counter()
    rest, chosen = list(table.sets), []
    for _ in range(min(count, len(rest))):
        best = min(rest, key=lambda ids: (table.is_tentative(ids), sum(uses[id] for id in ids)))
        rest.remove(best)
        chosen.append(best)
        uses.update(best)
    return sorted(chosen)
