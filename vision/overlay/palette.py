"""Colours, as BGR unless named otherwise, and the letters of the sets."""

from __future__ import annotations

Colour = tuple[int, int, int]

# Each is the farthest from those before it, under normal sight and all three kinds of dichromacy.
SET_COLOURS_RGB: tuple[Colour, ...] = (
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

NIGHT = (32, 26, 23)
SLATE = (58, 49, 44)
MUTED = (196, 184, 176)
WHITE = (255, 255, 255)
PAPER = (246, 250, 251)
CAUTION = (120, 214, 255)
GOOD = (190, 224, 80)
BAD = (90, 122, 255)


def set_colour(slot: int) -> Colour:
    return SET_COLOURS_RGB[slot % len(SET_COLOURS_RGB)][::-1]


def set_letter(slot: int) -> str:
    """A to V, then A2 and so on."""
    lap, place = divmod(slot, len(SET_LETTERS))
    return f"{SET_LETTERS[place]}{lap + 1 if lap else ''}"


def ink_on(colour: Colour) -> Colour:
    """Dark or white type, whichever stands out more."""
    luminance = sum(w * (c / 255) ** 2.2 for w, c in zip((0.07, 0.72, 0.21), colour, strict=True))
    return NIGHT if luminance > 0.2 else WHITE
