"""Doubts about a place where a card may lie unread, and about the whole picture."""

from vision.core.wording.grammar import Template

WORDS: dict[str, Template] = {
    "unread_patch": "something card-shaped {place} could not be read: move it, or tilt the camera",
    "unread_cut": "{a card|cards} {place} may be cut by the edge of the picture: step back",
    "unread_glare": "glare {place} could hide a card: tilt the camera",
    "unread": "there may be {an unread card|unread cards} {place}: move {it|them} clear, or come closer",
    "no_colour": "the picture is black and white, so the colours are guesses: use a colour photo",
    "too_dark": "the picture is all black: uncover the lens or add light",
    "half_decoded": (
        "the file is cut short or damaged, so part of the picture is missing: copy or take it again"
    ),
}
