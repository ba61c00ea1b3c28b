"""Gives each set a slot, which chooses its colour and letter, for as long as it lies on the table."""

from __future__ import annotations

import itertools

from vision.core.table import Table

Ids = tuple[int, int, int]


def slots_for(table: Table, before: Table, slots: dict[Ids, int]) -> dict[Ids, int]:
    """The sets that `before` had too keep their `slots`. The others get the lowest that are free."""
    same = {r.id for r in table.cards if any((r.id, r.card) == (old.id, old.card) for old in before.cards)}
    if len(same) == len(table.cards) == len(before.cards):
        return slots
    kept = {ids: slot for ids, slot in slots.items() if same.issuperset(ids)}
    used = set(kept.values())
    free = (slot for slot in itertools.count() if slot not in used)
    return {ids: kept[ids] if ids in kept else next(free) for ids in table.sets}
