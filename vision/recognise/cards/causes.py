"""What can spoil the reading of a card, however confident the networks are."""

from __future__ import annotations

from typing import NamedTuple


class Cause(NamedTuple):
    code: str  # of its Message
    features: tuple[str, ...]  # these may be anything, whatever was read
