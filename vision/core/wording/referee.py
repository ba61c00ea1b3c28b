"""What the referee says: advice to the dealer, and what it cannot see."""

from vision.core.wording.grammar import Template

WORDS: dict[str, Template] = {
    "deal": "Deal {count} cards.",
    "look_first": "No set found, but the table is not read for sure: look before you deal.",
    "deck_out": "The deck is out: play on while there is a set.",
    "game_over": "The deck is out and no set is left: the game is over.",
    "refill": "Refill the table: deal {count}.",
    "refill_or_over": "Refill the table: deal {count}. If the deck is out, the game is over.",
    "add": "No set here: deal three more.",
    "add_or_over": "No set here: deal three more. If the deck is out, the game is over.",
    "hold_next": "{count} are out, so do not refill after the next set.",
    "hold": "{count} were out, so do not refill.",
    "play_on": "Play on.",
    "put_back": "Put the three cards back.",
    "out_of_sight": "The table is out of sight.",
    "name_three": "Name three of them with --cards.",
    "not_three": "{count} cards have left the table, not three.",
    "not_two_sets": "{count} cards have left the table, and they do not split into two sets.",
    "burnt_out": "{card} {is|are} too bright to read: dim the light",
    "wavering": "the reading of {card} keeps changing: add light or move the camera closer",
    "cards_too_small": (
        "the cards are too small to read well: move the camera closer or use a higher resolution"
    ),
    "no_cards_in_view": (
        "no cards in view: if there are some, they are too small or dark, so move closer or add light"
    ),
}
