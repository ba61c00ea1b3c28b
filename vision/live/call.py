"""A call: cards that have left the table, the verdict on them, and its proof."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from vision.core.table import Reading, Table
from vision.core.verdict import NOT_A_SET, Verdict

if TYPE_CHECKING:
    import numpy as np


@dataclass(frozen=True, eq=False)
class Proof:
    """The table just before a call. All corners are in the pixels of `picture`."""

    picture: np.ndarray = field(repr=False)  # BGR; other calls may share it, so draw on a copy
    table: Table
    cards: tuple[Reading, ...]  # those of the call that the picture shows, in the verdict's order


@dataclass
class Call:
    verdict: Verdict
    time: float
    before: Table
    fully_dealt: bool  # whether the dealer had nothing left to deal when the first card was taken
    returned: bool = False
    picked: bool = False  # pointed at on the screen, and still on the table
    number: int = 0  # from 1, and unique for one referee
    side: float | None = None  # where the arm came from, in degrees clockwise from the top of the picture
    withdrawn: bool = False  # what happened next has shown that these were not the caller's cards
    proof: Proof | None = field(default=None, repr=False, compare=False)

    @property
    def is_to_go_back(self) -> bool:
        """Whether this was a false call, not a swap, and its cards are still off the table."""
        false = self.verdict.verdict == NOT_A_SET and bool(self.before.sets)
        return false and not (self.returned or self.withdrawn or self.picked)
