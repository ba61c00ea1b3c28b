"""A Table as the page gets it, and as the page sends it back once a player has corrected it."""

from __future__ import annotations

from collections.abc import Mapping

from vision.app.messages import Json, Refusal, field, items
from vision.core.cards import Card
from vision.core.table import Corners, Gap, Reading, Table
from vision.overlay import headline, marks_for, remark, set_colour, set_letter
from vision.overlay.palette import ink_on

MAX_CARDS = 200  # more than two whole decks
MAX_SIDE_PX = 10**8


def table_view(table: Table, slots: Mapping[tuple[int, int, int], int] | None = None) -> Json:
    """The JSON of `analyse` with what the page needs to draw it. `slots` pins each set's colour."""
    doubtful = {reading.id for reading in table.cards if not reading.sure}
    drawn = {mark.ids for mark in marks_for(table)}
    slots = slots or {ids: k for k, ids in enumerate(sorted(table.sets, key=lambda ids: ids not in drawn))}
    sets = [
        {"ids": ids, "tentative": not doubtful.isdisjoint(ids), "drawn": ids in drawn, **_look(slots[ids])}
        for ids in sorted(table.sets, key=slots.__getitem__)
    ]
    return {
        **table.to_dict(),
        "cards": [{**reading.to_dict(), "doubt": reading.doubt} for reading in table.cards],
        "gaps": [{"corners": gap.corners, "doubt": gap.doubt} for gap in table.gaps],
        "flaws": table.flaws,
        "sets": sets,
        "hint": [id for mark in marks_for(table, "pair") for id in mark.ids],
        "headline": headline(table),
        "remark": remark(table, "count"),
    }


def table_from(view: Json) -> Table:
    """The reverse of `table_view`."""
    width, height = field(view, "width", int), field(view, "height", int)
    if not (0 < width <= MAX_SIDE_PX and 0 < height <= MAX_SIDE_PX):
        raise Refusal("A table needs the size of its photo.")
    cards, gaps = items(view, "cards", dict), items(view, "gaps", dict)
    if len(cards) + len(gaps) > MAX_CARDS:
        raise Refusal(f"A table may have at most {MAX_CARDS} cards.")
    readings = sorted(map(_reading, cards), key=lambda reading: reading.id)
    if len({reading.id for reading in readings}) < len(readings):
        raise Refusal("Two cards have the same id.")
    return Table(
        width,
        height,
        tuple(readings),
        tuple(Gap(_corners(gap), field(gap, "doubt", str)) for gap in gaps),
        tuple(items(view, "flaws", str)),
        field(view, "blue", bool, False),
    )


def _look(slot: int) -> Json:
    colour, ink = (f"#{bytes(bgr[::-1]).hex()}" for bgr in (set_colour(slot), ink_on(set_colour(slot))))
    return {"letter": set_letter(slot), "colour": colour, "ink": ink}


def _reading(card: Json) -> Reading:
    alternatives = tuple(map(_card, items(card, "alternatives", dict)))
    doubt = field(card, "doubt", str, "")
    return Reading(
        field(card, "id", int), _card(card), _corners(card), doubt=doubt, alternatives=alternatives
    )


def _card(card: Json) -> Card:
    return Card(field(card, "count", int), *(field(card, name, str) for name in ("colour", "fill", "shape")))


def _corners(place: Json) -> Corners:
    points = items(place, "corners", list)
    numbers = all(type(value) in (int, float) and abs(value) <= MAX_SIDE_PX for p in points for value in p)
    if not numbers or [len(point) for point in points] != [2] * 4:
        raise Refusal("A card needs four corners, each as [x, y].")
    return tuple((x, y) for x, y in points)
