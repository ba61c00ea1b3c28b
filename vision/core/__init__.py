"""The rules of the game. Standard library only."""

from vision.core.cards import DECK, Card, CardError
from vision.core.rules import find_sets, is_set, reasons, third_card

__all__ = ["DECK", "Card", "CardError", "find_sets", "is_set", "reasons", "third_card"]
