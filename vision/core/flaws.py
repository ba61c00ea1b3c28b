"""What can be wrong with a whole picture before any card is read."""

from vision.core.message import Message

NO_COLOUR = Message("no_colour")
TOO_DARK = Message("too_dark")
HALF_DECODED = Message("half_decoded")
