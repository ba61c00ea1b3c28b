"""What is said of the score."""

from vision.core.wording.grammar import Template, listed

WORDS: dict[str, Template] = {
    "standing": "Game {game} of {games}: {dealer} deals",
    "standing_over": lambda winners: (
        f"Match over: {listed(winners)} {'wins' if len(winners) == 1 else 'tie'}"
    ),
    "already_scored": "That is already scored: {entry}.",
    "already_ended": "Game {game} has already been ended.",
    "already_removed": "That entry has already been taken out.",
    "scored_since": "Something has been scored since: {entry}. Look at the score, then try again.",
    "game_moved_on": "It is now game {game}. Look at the score, then try again.",
    "match_replaced": "Another match has been started since. Look at the score, then try again.",
    "imported": "Imported {count} {match|matches}.",
    "imported_nothing": "Nothing to import: that file holds no match that is not here already.",
    "import_damaged": "That is not a setfinder score file, or it is damaged. Choose an exported scores.json.",
    "import_newer": "That score file is from a newer setfinder. Update this one, then import it again.",
}
